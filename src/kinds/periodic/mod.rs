//! One pile whose rules repeat.

mod count;
pub mod draw;
pub mod explain;
pub mod script;
pub mod search;

use std::ops::RangeInclusive;

use kernel::kinds::periodic::certificate::Table;
use kernel::kinds::periodic::{Evidence, Facts, Place};
use kernel::{Checked, Failure, Int, Limits, Position, Value, Winner};

use super::{Solved, Tally};

pub struct Periodic<'a> {
    pub checked: &'a Checked,
    pub facts: &'a Facts,
}

impl Periodic<'_> {
    fn table(&self) -> Option<&Table> {
        let Evidence::Table(table) = &self.facts.evidence else { return None };
        Some(table)
    }
}

impl Solved for Periodic<'_> {
    fn checked(&self) -> &Checked {
        self.checked
    }

    fn is_complete(&self) -> bool {
        self.table().is_some()
    }

    fn value(&self, position: &Position) -> Option<Value> {
        let (table, place) = (self.table()?, place(self.facts, position)?);
        self.facts.arena.can_arise(place).then(|| self.facts.value_at(table, place))
    }

    fn distance(&self, position: &Position) -> Option<(Int, usize)> {
        let rank = self.facts.rank_at(self.table()?, place(self.facts, position)?);
        Some((position.values[0].clone(), rank))
    }

    fn repetition(&self) -> Option<(usize, usize)> {
        let winners = &self.facts.winners;
        winners.settles_all().then_some((winners.period, winners.preperiod))
    }

    fn count(&self, sizes: &[RangeInclusive<Int>], _: &Limits) -> Result<Option<Tally>, Failure> {
        let (winners, low) = (&self.facts.winners, sizes[0].start());
        let end = (sizes[0].end() + &Int::ONE).max(low.clone());
        let count = |winner| {
            &count::count_below(winners, winner, &end) - &count::count_below(winners, winner, low)
        };
        Ok(Some([Winner::First, Winner::Second, Winner::Draw].map(|it| (it, count(it))).to_vec()))
    }
}

/// Where a position of any size falls in the certificate's window.
pub fn place(facts: &Facts, position: &Position) -> Option<Place> {
    let size = facts.window.fold(position.values.first()?);
    Some(Place { size, state: facts.arena.state_of(position)? })
}
