//! Linear rules, whose losing positions an automaton recognises.

mod count;
pub mod draw;
pub mod explain;
pub mod modes;
pub mod race;
pub mod script;
pub mod search;

use std::cell::RefCell;
use std::ops::RangeInclusive;

use kernel::kinds::automatic::Facts;
use kernel::{Checked, Exceeded, Failure, Int, Label, Limit, Limits, Position, Value};
use rustc_hash::FxHashMap;

use super::{Solved, Tally, try_every_move};
use race::{Countdown, Race};

use crate::opening;

/// Finding the winning moves with automata costs as much as trying this many.
const CHOICES_TRIED: u64 = 20_000;
const MOST_REMEMBERED: usize = 1_000_000;

pub struct Automatic<'a> {
    checked: &'a Checked,
    facts: &'a Facts,
    /// Nearby positions lead to the same ones, and an automaton is slow to read them again and again.
    remembered: RefCell<FxHashMap<Position, Value>>,
}

impl<'a> Automatic<'a> {
    pub fn new(checked: &'a Checked, facts: &'a Facts) -> Automatic<'a> {
        Automatic { checked, facts, remembered: RefCell::default() }
    }

    /// For a race, a strategy in the distance to the goal.
    pub fn countdown(&self, all_cases: bool) -> Option<Countdown> {
        Race::recognise(self.checked.game(), self.facts)?.countdown(all_cases)
    }
}

impl Solved for Automatic<'_> {
    fn checked(&self) -> &Checked {
        self.checked
    }

    fn is_complete(&self) -> bool {
        self.facts.complete
    }

    fn value(&self, position: &Position) -> Option<Value> {
        self.facts.value(position).filter(|_| self.is_complete())
    }

    fn winning_moves(
        &self,
        position: &Position,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Label>, Failure> {
        let (game, mut remembered) = (self.checked.game(), self.remembered.borrow_mut());
        if remembered.len() > MOST_REMEMBERED {
            remembered.clear();
        }
        let few = Limits { choices: limits.choices.min(CHOICES_TRIED), ..*limits };
        let value = |at: &Position| match remembered.get(at) {
            Some(value) => Ok(*value),
            None => self.known_value(at).inspect(|it| _ = remembered.insert(at.clone(), *it)),
        };
        match try_every_move(game, position, most, &few, value) {
            Err(Failure::Limit(Exceeded { limit: Limit::Choices, .. })) => {
                opening::automatic::winning_moves(self.facts, game, position, most, limits)
            }
            labels => labels,
        }
    }

    fn count(
        &self,
        sizes: &[RangeInclusive<Int>],
        limits: &Limits,
    ) -> Result<Option<Tally>, Failure> {
        count::starts(self.facts, sizes, limits).map(Some)
    }
}
