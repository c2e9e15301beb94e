//! Independent heaps, by their nim values.

mod count;
pub mod draw;
pub mod explain;
pub mod script;
pub mod search;

use std::ops::RangeInclusive;

use kernel::kinds::grundy::Facts;
use kernel::{Checked, Failure, Int, Label, Limits, Position, Value};

use super::{Solved, Tally};

use crate::opening;

pub struct Grundy<'a> {
    pub checked: &'a Checked,
    pub facts: &'a Facts,
}

impl Solved for Grundy<'_> {
    fn checked(&self) -> &Checked {
        self.checked
    }

    fn is_complete(&self) -> bool {
        true
    }

    fn value(&self, position: &Position) -> Option<Value> {
        self.facts.value(position)
    }

    fn winning_moves(
        &self,
        position: &Position,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Label>, Failure> {
        self.known_value(position)?;
        opening::grundy::winning_moves(self.facts, self.checked.game(), position, most, limits)
    }

    fn repetition(&self) -> Option<(usize, usize)> {
        self.facts.repeats.map(|it| (it.period, it.preperiod))
    }

    fn nim_value(&self, position: &Position) -> Option<u16> {
        self.facts.nim_sum(&position.values)
    }

    fn count(&self, sizes: &[RangeInclusive<Int>], _: &Limits) -> Result<Option<Tally>, Failure> {
        Ok(Some(count::starts(self.facts, sizes)))
    }
}
