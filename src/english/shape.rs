//! Recognises familiar shapes in the typed rules. Names play no part in it.

use kernel::game::{Effect, Move, Target, Variable};
use kernel::term::{Comparison, Cond, Num, Operator};
use kernel::{Game, Int, Player};

use super::constants::{conjuncts, constant, constant_members, decided};

/// What a memory is known to stand for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// The amount that the last move took, which is positive; 0 at the start.
    LastTake,
    /// 0 until the move with this index, which it allows only once, is made; then 1.
    Spent(usize),
    /// All that the player to move, or the other one, has taken, modulo this number.
    Haul { of_mover: bool, modulus: Int },
}

pub struct Shape<'g> {
    pub game: &'g Game,
    /// For each memory, in order.
    meanings: Vec<Option<Meaning>>,
}

impl<'g> Shape<'g> {
    pub fn new(game: &'g Game) -> Shape<'g> {
        let mut shape = Shape { game, meanings: Vec::new() };
        shape.meanings = game.memory.iter().map(|memory| shape.recognise(memory)).collect();
        shape
    }

    /// The name of the only pile, if moves do nothing to it but subtract: a pile of stones.
    pub fn stones(&self) -> Option<&'g str> {
        let [pile] = self.game.piles.as_slice() else { return None };
        let mut effects = self.game.moves.iter().flat_map(|rule| assignments(rule, 0)).peekable();
        let subtracts = effects.peek().is_some()
            && effects.all(|(operator, _)| operator == Some(Operator::Subtract));
        (pile.indices.is_none() && subtracts).then_some(&*pile.name)
    }

    /// Whether there are several piles that moves change, and only with `-=`: piles of stones.
    pub fn has_piles(&self) -> bool {
        let moving = self.game.piles.iter().filter(|pile| !is_fixed(self.game, pile));
        moving.map(Variable::width).sum::<usize>() > 1
            && pile_effects(self.game).all(|(operator, _)| operator == Some(Operator::Subtract))
    }

    /// That a player has taken an even or an odd number, if the memory's holding this value says so.
    pub fn haul_parity(&self, slot: usize, value: &Int) -> Option<String> {
        let Meaning::Haul { of_mover, modulus } = self.meaning(slot)? else { return None };
        let who = if *of_mover { "the player to move" } else { "the waiting player" };
        let parity = ["even", "odd"].get(value.to_usize()?)?;
        (*modulus == Int::from(2)).then(|| format!("{who} has taken an {parity} number"))
    }

    /// The counters of the player to move and of the waiting one, if each player has one: every move
    /// does `mine = theirs` and gives `theirs` a value. Those with a meaning have better words.
    pub fn own_counters(&self) -> Option<[&'g Variable; 2]> {
        let Game { memory, moves, .. } = self.game;
        let plain =
            || memory.iter().filter(|it| starts_at_zero(it) && self.meaning(it.slot).is_none());
        let mut pairs = plain().flat_map(|mine| plain().map(move |theirs| [mine, theirs]));
        pairs.find(|[mine, theirs]| {
            let hands_over = |rule: &Move| {
                assigned(rule, mine.slot).is_some_and(|value| is_slot(value, theirs.slot))
                    && assigned(rule, theirs.slot).is_some()
            };
            mine.slot != theirs.slot && !moves.is_empty() && moves.iter().all(hands_over)
        })
    }

    /// Whether the move has one choice, and takes just that from the pile.
    pub fn takes_its_choice(&self, rule: &Move) -> bool {
        self.stones().is_some()
            && rule.choices.len() == 1
            && matches!(assignments(rule, 0)[..], [(_, amount)] if is_choice(amount))
    }

    /// Whether a move is known by the amount that it takes, without its name.
    pub fn by_amount(&self) -> bool {
        let apart = match self.game.moves.as_slice() {
            [_] => true,
            [one, other] => owner(one).is_some_and(|player| owner(other) == Some(player.other())),
            _ => false,
        };
        apart && self.game.moves.iter().all(|rule| self.takes_its_choice(rule))
    }

    pub fn meaning(&self, slot: usize) -> Option<&Meaning> {
        let index = self.game.memory.iter().position(|memory| memory.slot == slot)?;
        self.meanings[index].as_ref()
    }

    /// Whether the condition says that the amount differs from the one just taken.
    pub fn forbids_repeat(&self, condition: &Cond) -> bool {
        let is_last = |number: &Num| matches!(number, Num::Variable(_, slot) if self.meaning(*slot) == Some(&Meaning::LastTake));
        sides(condition, Comparison::Unequal).any(|(one, other)| is_choice(one) && is_last(other))
    }

    /// Whether the condition says that the move has not yet been made.
    pub fn allows_once(&self, rule: usize, condition: &Cond) -> bool {
        tested_for_zero(condition).is_some_and(|at| self.meaning(at) == Some(&Meaning::Spent(rule)))
    }

    fn recognise(&self, memory: &Variable) -> Option<Meaning> {
        if !starts_at_zero(memory) {
            return None;
        }
        let moves = &self.game.moves;
        let positive = |rule: &Move| {
            let amounts = constant_members(self.game, &rule.choices[0].1);
            amounts.is_some_and(|amounts| amounts.iter().all(Int::is_positive))
        };
        let records = |rule: &Move| {
            self.takes_its_choice(rule)
                && positive(rule)
                && assigned(rule, memory.slot).is_some_and(is_choice)
        };
        if !moves.is_empty() && moves.iter().all(records) {
            return Some(Meaning::LastTake);
        }
        let haul =
            self.game.memory.iter().filter(|other| starts_at_zero(other)).find_map(|other| {
                let as_mover = self.haul(memory.slot, other.slot).map(|modulus| (true, modulus));
                as_mover
                    .or_else(|| self.haul(other.slot, memory.slot).map(|modulus| (false, modulus)))
            });
        haul.map(|(of_mover, modulus)| Meaning::Haul { of_mover, modulus })
            .or_else(|| self.spent_by(memory.slot).map(Meaning::Spent))
    }

    /// The modulus, if the only move does `mine = theirs, theirs = (mine + k) % modulus`.
    fn haul(&self, mine: usize, theirs: usize) -> Option<Int> {
        let [rule] = self.game.moves.as_slice() else { return None };
        let Num::Binary(Operator::Remainder, sum, modulus, _) = assigned(rule, theirs)? else {
            return None;
        };
        let Num::Binary(Operator::Add, left, right, _) = &**sum else { return None };
        let adds = |old, amount| is_slot(old, mine) && is_choice(amount);
        let fits = self.takes_its_choice(rule)
            && is_slot(assigned(rule, mine)?, theirs)
            && (adds(left, right) || adds(right, left));
        constant(modulus).filter(|_| fits).cloned()
    }

    /// The only move that changes the memory, if it needs it to be 0 and sets it to 1.
    fn spent_by(&self, slot: usize) -> Option<usize> {
        let moves = self.game.moves.iter().enumerate();
        let mut changers = moves.filter(|(_, rule)| !assignments(rule, slot).is_empty());
        let (index, rule) = changers.next().filter(|_| changers.next().is_none())?;
        let needs_zero = guards(rule).into_iter().any(|part| tested_for_zero(part) == Some(slot));
        (needs_zero && assigned(rule, slot).and_then(constant) == Some(&Int::ONE)).then_some(index)
    }
}

/// Whether no move changes the pile or memory, as with a goal.
pub fn is_fixed(game: &Game, variable: &Variable) -> bool {
    game.moves.iter().all(|rule| assignments(rule, variable.slot).is_empty())
}

/// What any move does to any pile, as it is written.
fn pile_effects(game: &Game) -> impl Iterator<Item = (Option<Operator>, &Num)> {
    game.moves.iter().flat_map(|rule| &rule.effects).filter_map(|effect| match effect {
        Effect::Assign { target, operator, value, .. }
            if target.first_slot() < game.pile_slots() =>
        {
            Some((*operator, value))
        }
        _ => None,
    })
}

/// Whether some move might take a pile below 0, for all that its effects show at a glance.
pub fn may_turn_negative(game: &Game) -> bool {
    let natural = |value: &Int| !value.is_negative();
    let natural_choices = game.moves.iter().flat_map(|rule| &rule.choices).all(|(_, set)| {
        constant_members(game, set).is_some_and(|members| members.iter().all(natural))
    });
    pile_effects(game).any(|(operator, value)| {
        let is_natural = match value {
            Num::Local(_) => natural_choices,
            _ => constant(value).is_some_and(natural),
        };
        operator == Some(Operator::Subtract) || !is_natural
    })
}

/// Whether the params leave the move in the game.
pub fn can_be_played(game: &Game, rule: &Move) -> bool {
    guards(rule).into_iter().all(|part| decided(game, part) != Some(false))
}

/// The conditions that must all hold for the move.
pub fn guards(rule: &Move) -> Vec<&Cond> {
    rule.guard.iter().flat_map(conjuncts).collect()
}

/// The only player who may make the move.
pub fn owner(rule: &Move) -> Option<Player> {
    guards(rule).into_iter().find_map(|part| match part {
        Cond::Turn(player) => Some(*player),
        _ => None,
    })
}

/// What the move does to the variable, or the array, with this first slot.
pub fn assignments(rule: &Move, slot: usize) -> Vec<(Option<Operator>, &Num)> {
    let effects = rule.effects.iter().filter_map(|effect| match effect {
        Effect::Assign { target, operator, value, .. } if target.first_slot() == slot => {
            Some(match (target, operator, value) {
                // `n = n - k` is `n -= k`.
                (Target::Variable(..), None, Num::Binary(Operator::Subtract, old, amount, _))
                    if is_slot(old, slot) =>
                {
                    (Some(Operator::Subtract), &**amount)
                }
                _ => (*operator, value),
            })
        }
        _ => None,
    });
    effects.collect()
}

/// The value that the move's one plain assignment gives to a variable.
fn assigned(rule: &Move, slot: usize) -> Option<&Num> {
    match assignments(rule, slot)[..] {
        [(None, value)] => Some(value),
        _ => None,
    }
}

/// The slot of the variable that the condition says is 0.
pub fn tested_for_zero(condition: &Cond) -> Option<usize> {
    tested_value(condition).filter(|(_, value)| value.is_zero()).map(|(slot, _)| slot)
}

/// The slot of the variable that the condition says is a constant, and that constant.
pub fn tested_value(condition: &Cond) -> Option<(usize, &Int)> {
    sides(condition, Comparison::Equal).find_map(|sides| match sides {
        (Num::Variable(_, slot), value) => Some((*slot, constant(value)?)),
        _ => None,
    })
}

/// Both orders of the two sides, if the condition is this symmetric comparison.
fn sides(condition: &Cond, wanted: Comparison) -> impl Iterator<Item = (&Num, &Num)> {
    let pair = match condition {
        Cond::Compare(left, links) if links.len() == 1 && links[0].0 == wanted => {
            Some((&**left, &links[0].1))
        }
        _ => None,
    };
    pair.into_iter().flat_map(|(left, right)| [(left, right), (right, left)])
}

fn starts_at_zero(memory: &Variable) -> bool {
    memory.indices.is_none() && memory.start.first().and_then(constant).is_some_and(Int::is_zero)
}

pub fn is_choice(number: &Num) -> bool {
    matches!(number, Num::Local(local) if local.index == 0)
}

fn is_slot(number: &Num, wanted: usize) -> bool {
    matches!(number, Num::Variable(_, slot) if *slot == wanted)
}
