//! One start, by its finite graph.

pub mod draw;
pub mod explain;
pub mod script;
pub mod search;

use kernel::kinds::finite::{Listing, Mark};
use kernel::{Checked, Failure, Int, Position, Value};

use super::{Solved, missing};

pub struct Finite<'a> {
    pub checked: &'a Checked,
    pub listing: &'a Listing,
}

impl Finite<'_> {
    fn mark(&self, position: &Position) -> Option<Mark> {
        self.listing.find(position).map(|row| self.listing.marks[row])
    }
}

impl Solved for Finite<'_> {
    fn checked(&self) -> &Checked {
        self.checked
    }

    fn is_complete(&self) -> bool {
        self.listing.complete
    }

    fn value(&self, position: &Position) -> Option<Value> {
        self.mark(position).filter(|_| self.is_complete())?.value()
    }

    fn length(&self, position: &Position) -> Result<Option<u32>, Failure> {
        let mark = self.mark(position).filter(|_| self.is_complete());
        let mark = mark.ok_or_else(|| missing(self.checked.game(), position))?;
        Ok((mark.value() != Some(Value::Draw)).then_some(mark.rank))
    }

    fn distance(&self, position: &Position) -> Option<(Int, usize)> {
        Some((Int::ZERO, self.mark(position)?.rank.try_into().ok()?))
    }
}
