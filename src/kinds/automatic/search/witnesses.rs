//! Finds a few moves, as expressions in the position, of which one always serves.
//!
//! The checker's decision procedure gives a position that no move so far serves. A move from there
//! is generalised in the way that serves the most samples, until no such position is left.

use std::collections::BTreeSet;
use std::sync::Arc;

use kernel::automata::decide::Decider;
use kernel::automata::formula::{Formula, Linear};
use kernel::automata::moves::Transition;
use kernel::automata::symbolic::some_case;
use kernel::game::Variable;
use kernel::kinds::automatic::Facts;
use kernel::kinds::automatic::space::falls;
use kernel::term::{Array, Cond, Node, Num, Operator, Set};
use kernel::{Evaluator, Game, Int, Label, Limits, Play, Position, Referee, Span, Value};

use crate::opening::labels;

const MOST_MOVES: usize = 10;
/// How many moves from one position are generalised, and in how many ways each.
const LABELS: usize = 4;
const WAYS: usize = 400;
/// How many positions are drawn, and the bounds on their numbers.
const SAMPLES: usize = 150;
const SAMPLE_SIZES: [i64; 4] = [6, 20, 200, 200];

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// To leave a losing position, wherever the mover wins.
    Win,
    /// To move at all, wherever that is possible.
    Move,
}

pub struct Witnesses<'a> {
    pub game: &'a Game,
    pub facts: &'a Facts,
    pub limits: &'a Limits,
    /// See [`remainders`].
    pub remainders: Vec<(Num, Int)>,
    /// Whether the proof can use a move.
    pub usable: &'a dyn Fn(&Play) -> bool,
}

impl Witnesses<'_> {
    pub fn moves(&self, aim: Aim) -> Option<Vec<Play>> {
        let (space, mut found) = (&self.facts.space, Vec::new());
        let mut decider = Decider::new(space.numeration, self.limits);
        let mut samples = self.samples(aim);
        let tracks = || Vec::from_iter((0..space.tracks.len()).map(Linear::var));
        for (mode, (sets, rules)) in self.facts.sets.iter().zip(&self.facts.rules).enumerate() {
            let serves = |step: &Transition| self.serves(aim, mode, step);
            let mut open = sets.claims(tracks()).and(&rules.some_move(serves));
            for index in 0.. {
                if index == found.len() {
                    let Some(numbers) = decider.example(0..space.tracks.len(), &open).ok()? else {
                        break;
                    };
                    let mut labels = Vec::new();
                    for step in &rules.moves {
                        let wanted = step.guard.and(&serves(&step.value));
                        labels.extend(
                            labels::of_case(&mut decider, step, &wanted, &numbers, LABELS).ok()?,
                        );
                    }
                    let position = space.position(mode, &numbers);
                    let plays = labels.iter().flat_map(|label| self.ways(label, &position));
                    found.push(self.best(aim, plays, &mut samples).filter(|_| index < MOST_MOVES)?);
                }
                let mut symbolic = space.at(self.game, mode, self.limits);
                let served = some_case(&symbolic.prescribed(&found[index..=index]).ok()?, serves);
                open = Formula::of(&Arc::new(decider.automaton(&open.and(&served.not())).ok()?));
            }
        }
        Some(found)
    }

    fn serves(&self, aim: Aim, mode: usize, step: &Transition) -> Formula {
        let Facts { space, sets, rules, complete, .. } = self.facts;
        if aim == Aim::Move {
            return Formula::Constant(true);
        }
        space.within(&step.next, rules[mode].next_turn, |next, tracks| match complete {
            true => sets[next].loses(tracks),
            false => {
                falls(&sets[mode].rank, &sets[next].rank, &tracks).and(&sets[next].loses(tracks))
            }
        })
    }

    fn samples(&self, aim: Aim) -> Vec<Position> {
        let (space, mut random) = (&self.facts.space, fastrand::Rng::with_seed(1));
        let drawn = (0..SAMPLES * 4).map(|index| {
            // `Rng::usize` differs on 32 bits.
            let size = SAMPLE_SIZES[random.u64(..SAMPLE_SIZES.len() as u64) as usize];
            let number = |_| Int::from(random.i64(0..size));
            space.position(
                index % space.modes.len(),
                &Vec::from_iter(space.tracks.iter().map(number)),
            )
        });
        let matters = |value| aim == Aim::Move || value == Value::Win;
        drawn.filter(|it| self.facts.value(it).is_some_and(matters)).take(SAMPLES).collect()
    }

    /// The first of the moves that serve the most samples, which are then taken out.
    fn best(
        &self,
        aim: Aim,
        plays: impl Iterator<Item = Play>,
        samples: &mut Vec<Position>,
    ) -> Option<Play> {
        let mut referee = Referee::new(self.game, self.limits);
        let mut evaluator = Evaluator::new(&self.game.source, self.limits);
        let mut fails = |play: &Play, position: &Position| {
            let next = values(&mut evaluator, &play.values, position).and_then(|values| {
                referee.play(position, &Label { rule: play.rule, values, heap: None }).ok()?
            });
            !next.is_some_and(|it| aim == Aim::Move || self.facts.value(&it) == Some(Value::Loss))
        };
        let best = plays.min_by_key(|play| samples.iter().filter(|it| fails(play, it)).count())?;
        samples.retain(|position| fails(&best, position));
        Some(best)
    }

    /// Moves that come to this label at this position, the plainest first.
    fn ways(&self, label: &Label, position: &Position) -> Vec<Play> {
        let mut evaluator = Evaluator::new(&self.game.source, self.limits);
        let constants = label.values.iter().cloned().map(Num::from).collect();
        let mut plays = vec![Play { rule: label.rule, values: constants, condition: None }];
        for (place, (_, set)) in self.game.moves[label.rule].choices.iter().enumerate() {
            let earlier = plays.clone();
            for base in self.bases(set) {
                let Some(here) = values(&mut evaluator, std::slice::from_ref(&base), position)
                else {
                    continue;
                };
                for value in self.following(&base, &here[0], &label.values[place]) {
                    let varied = earlier.iter().cloned().map(|mut play| {
                        play.values[place] = value.clone();
                        play
                    });
                    plays.extend(varied.filter(self.usable));
                }
            }
            plays.truncate(WAYS);
        }
        plays
    }

    /// Expressions in `base` that come to `wanted` where it is `here`: a shift, and residues.
    fn following(&self, base: &Num, here: &Int, wanted: &Int) -> Vec<Num> {
        let (span, amount) = (self.span(), wanted - here);
        let moduli = self.remainders.iter().map(|(_, modulus)| modulus);
        let moduli = BTreeSet::from_iter(moduli.filter(|it| !wanted.is_negative() && wanted < it));
        let residues = moduli.into_iter().filter_map(|modulus| {
            let sum = shifted(base.clone(), amount.remainder(modulus)?, span);
            Some(binary(Operator::Remainder, &sum, &Num::from(modulus.clone()), span))
        });
        [shifted(base.clone(), amount.clone(), span)].into_iter().chain(residues).collect()
    }

    /// What a variable may follow: a number, the difference of two, whatever the losing positions
    /// take a remainder of, or an end of its range.
    fn bases(&self, set: &Set) -> Vec<Num> {
        let all = Vec::from_iter(self.game.variables().flat_map(slots));
        let numbers = Vec::from_iter(self.facts.space.tracks.iter().map(|slot| &all[*slot]));
        let mut bases = Vec::from_iter(numbers.iter().copied().cloned());
        for (i, a) in numbers.iter().enumerate() {
            let others = numbers.iter().enumerate().filter(|(j, _)| i != *j);
            bases.extend(others.map(|(_, b)| binary(Operator::Subtract, a, b, self.span())));
        }
        bases.extend(self.remainders.iter().map(|(dividend, _)| dividend.clone()));
        if let Set::Range(low, high) = set {
            let ends = [low, high].into_iter().filter(|end| !Node::Num(end).reads_local(|_| true));
            bases.extend(ends.map(|end| (**end).clone()));
        }
        bases
    }

    /// Any place will do, for a sum cannot be in error.
    fn span(&self) -> Span {
        self.game.piles[0].span
    }
}

/// The dividend and the modulus of each remainder in the condition, without repeats.
pub fn remainders(condition: &Cond) -> Vec<(Num, Int)> {
    let mut found = Vec::new();
    for node in Node::Cond(condition).descendants() {
        if let Node::Num(Num::Binary(Operator::Remainder, dividend, modulus, _)) = node
            && let Num::Literal(modulus, _) = &**modulus
        {
            found.push(((**dividend).clone(), modulus.clone()));
        }
    }
    found.sort_by_key(|(dividend, modulus)| (dividend.to_string(), modulus.clone()));
    found.dedup_by_key(|(dividend, modulus)| (dividend.to_string(), modulus.clone()));
    found
}

fn values(evaluator: &mut Evaluator, numbers: &[Num], position: &Position) -> Option<Vec<Int>> {
    evaluator.enter(&position.values, position.turn).ok()?;
    numbers.iter().map(|number| evaluator.number(number).ok()).collect()
}

fn slots(variable: &Variable) -> Vec<Num> {
    let (name, slot, len) = (variable.name.clone(), variable.slot, variable.width());
    let Some(indices) = &variable.indices else { return vec![Num::Variable(name, slot)] };
    let array = Array { name, slot, low: indices.low.clone(), len };
    let index = |offset| Box::new(Num::from(&indices.low + &Int::from(offset)));
    (0..len).map(|offset| Num::Element(array.clone(), index(offset), variable.span)).collect()
}

fn binary(operator: Operator, a: &Num, b: &Num, span: Span) -> Num {
    Num::Binary(operator, Box::new(a.clone()), Box::new(b.clone()), span)
}

fn shifted(base: Num, amount: Int, span: Span) -> Num {
    let operator = if amount.is_negative() { Operator::Subtract } else { Operator::Add };
    binary(operator, &base, &Num::from(amount.abs()), span)
}
