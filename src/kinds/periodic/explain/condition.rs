//! A condition on a position: what it means, and the words that are printed from that.

use std::collections::BTreeSet;

use kernel::kinds::periodic::certificate::Sizes;
use kernel::kinds::periodic::{Arena, Place};
use kernel::term::Comparison::{AtLeast, Equal, Unequal};
use kernel::{Game, Int, Player};

use super::plan::CaseAnalysis;
use crate::document::blocks::{Text, Token, math, text};
use crate::english::shape::Meaning;
use crate::english::words::{code, entries, numbers, player, series};

/// It holds where all the tests of some alternative do.
#[derive(Clone, Debug)]
pub struct Condition(pub Vec<Vec<Test>>);

/// That a feature of the position has one of these values.
#[derive(Clone, Debug)]
pub struct Test {
    pub feature: Feature,
    pub values: BTreeSet<Int>,
}

#[derive(Clone, Copy, Debug)]
pub enum Feature {
    /// The remainder of the pile on division by this.
    Residue(usize),
    /// The memory in this slot.
    Memory(usize),
}

impl Feature {
    pub fn at(self, arena: &Arena, place: Place) -> Int {
        match self {
            Feature::Residue(modulus) => (place.size % modulus).into(),
            Feature::Memory(slot) => arena.states()[place.state].0[slot - 1].clone(),
        }
    }

    /// The values that it can have in play, other than these.
    pub fn other_values(self, arena: &Arena, values: &BTreeSet<Int>) -> BTreeSet<Int> {
        let is_other = |value: &Int| !values.contains(value);
        match self {
            Feature::Residue(modulus) => (0..modulus).map(Int::from).filter(is_other).collect(),
            Feature::Memory(slot) => {
                let held = arena.states().iter().map(|(memory, _)| memory[slot - 1].clone());
                held.filter(is_other).collect()
            }
        }
    }
}

impl Test {
    pub fn holds(&self, arena: &Arena, place: Place) -> bool {
        self.values.contains(&self.feature.at(arena, place))
    }
}

impl Condition {
    pub fn holds(&self, arena: &Arena, place: Place) -> bool {
        self.0.iter().any(|tests| tests.iter().all(|test| test.holds(arena, place)))
    }
}

/// What this value says, of the memory that a move spends.
pub fn has_been_played(game: &Game, rule: usize, value: &Int) -> Text {
    let been = if value.is_zero() { " has not been played" } else { " has been played" };
    text![code(&game.moves[rule].name), been]
}

pub fn is_to_move(game: &Game, turn: Player) -> Text {
    text![player(game, turn), " is to move"]
}

impl CaseAnalysis<'_> {
    /// `n is odd and c = 1; or c = 2`.
    pub(super) fn condition(&self, condition: &Condition) -> Text {
        let all = |tests: &Vec<Test>| series(tests.iter().filter_map(|it| self.test(it)), "and");
        Text::join(condition.0.iter().map(all), "; or ")
    }

    /// `None` if every position that can arise passes.
    pub(super) fn test(&self, test: &Test) -> Option<Text> {
        let held = Vec::from_iter(test.values.iter().cloned());
        let barred = Vec::from_iter(test.feature.other_values(&self.facts.arena, &test.values));
        (!barred.is_empty()).then(|| match test.feature {
            Feature::Residue(modulus) => self.residues(modulus, &held, &barred),
            Feature::Memory(slot) => self.memory(slot, &held, &barred),
        })
    }

    fn residues(&self, modulus: usize, held: &[Int], barred: &[Int]) -> Text {
        let (pile, modulo) = (self.pile(), Token::Modulo(modulus.into()));
        match (held, barred) {
            ([only], [_]) => {
                text![math![pile], if only.is_zero() { " is even" } else { " is odd" }]
            }
            (_, [other]) => math![pile, Token::Incongruent, other, modulo],
            _ => text![math![pile, Token::Congruent], " ", numbers(held, "or"), " ", math![modulo]],
        }
    }

    fn memory(&self, slot: usize, held: &[Int], barred: &[Int]) -> Text {
        if let [value] = held
            && let Some(parity) = self.shape.haul_parity(slot, value)
        {
            return parity.into();
        }
        let name = &*self.shape.game.slot_names()[slot];
        match (self.shape.meaning(slot), held) {
            (Some(Meaning::Spent(rule)), [value]) => has_been_played(self.shape.game, *rule, value),
            (Some(Meaning::LastTake), [only]) if only.is_zero() => text!["no move has been made"],
            (Some(Meaning::LastTake), [least, ..]) if least.is_zero() => {
                text!["the last move, if any, did not take ", numbers(barred, "or")]
            }
            (Some(Meaning::LastTake), _) => text!["the last move took ", numbers(held, "or")],
            _ => match (entries(held).len() <= entries(barred).len(), held, barred) {
                (true, [value], _) => math![name, Equal, value],
                (true, ..) => text![math![name], " is ", numbers(held, "or")],
                (false, _, [value]) => math![name, Unequal, value],
                (false, ..) => text![math![name], " is not ", numbers(barred, "or")],
            },
        }
    }

    /// `n = 4`, `n ≡ 3`, or `n ≡ 3 (mod 13), n ≥ 16`.
    pub fn sizes(&self, sizes: Sizes, with_modulus: bool) -> Text {
        let pile = self.pile();
        let (residue, from) = match sizes {
            Sizes::Only(size) => return math![pile, Equal, &self.shown(size)],
            Sizes::Residue { from, .. } if self.period == 1 => {
                return math![pile, AtLeast, &self.shown(from)];
            }
            Sizes::Residue { residue, from } => (residue, from),
        };
        let congruence = match with_modulus {
            true => math![pile, Token::Congruent, residue, Token::Modulo(self.period.into())],
            false => math![pile, Token::Congruent, residue],
        };
        // A race needs no bound against distances that cannot arise.
        let arises = |size| self.facts.arena.positions(size).len() > 0;
        if !(residue..from).step_by(self.period).any(|size| size >= self.zero() || arises(size)) {
            congruence
        } else {
            text![congruence, ", ", math![pile, AtLeast, &self.shown(from)]]
        }
    }
}
