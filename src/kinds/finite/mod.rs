//! One start, by its finite graph.

mod draw;
pub mod explain;
mod packed;
pub mod script;
pub mod search;
mod strategy;

use kernel::kinds::finite::{Listing, Mark};
use kernel::{Checked, Failure, Int, Position, Value};

use super::{Solved, missing};
use crate::board::advice::{Adviser, Side};
use crate::document::blocks::{Document, Text, Topic};
use crate::draw::picture::Picture;
use crate::english::shape::Shape;
use crate::read::Strategy;
use crate::script::{Argument, Refusal, Script};
use explain::SafePositions;

pub use packed::Packed;

/// The most safe positions that are read to choose a picture.
const READ_FOR_PICTURES: usize = 5000;
/// The most that are searched for late ones, and the most of those that are offered.
const READ_FOR_LATE: usize = 200_000;
const LATE: usize = 12;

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

    fn summary(&self, lines: &mut Document, all_cases: bool) {
        let summary = explain::summary(self.checked, self.listing, all_cases);
        summary.into_iter().for_each(|line| lines.paragraph(line));
    }

    fn theorem(&self, statement: &mut Document, verdict: &mut Option<Text>, _: bool) {
        explain::theorem(self.checked, statement, verdict);
    }

    fn argue(&self, proof: &mut Document, shape: &Shape, _: Option<&Strategy>, all_cases: bool) {
        explain::argue(proof, shape, self.checked, self.listing, all_cases);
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

    fn side(&self, start: &Position) -> Option<Side> {
        self.mark(start).map(|mark| Side::between(mark.at_least, mark.at_most))
    }

    fn adviser(&self, _: bool) -> Adviser<'_> {
        Box::new(|at| {
            let row = self.listing.find(at.position)?;
            let listed =
                self.listing.row(self.checked.game(), row, &mut Position::default()).ok()?;
            let topics = at.before.into_iter().flat_map(|(from, played)| {
                [Topic::Move(from.clone(), played.clone()), Topic::Facing(at.position.clone())]
            });
            Some(at.advice(listed.or_else(|| self.best_move(at.position, at.moves)), topics))
        })
    }

    fn late_positions(&self) -> Vec<Position> {
        let mut safe = SafePositions::new(self.checked, self.listing, READ_FOR_LATE).safe;
        safe.retain(|safe| safe.mark.rank > 0);
        safe.sort_by_key(|safe| safe.mark.rank);
        safe.dedup_by_key(|safe| safe.mark.rank);
        safe.into_iter().take(LATE).map(|safe| safe.position).collect()
    }

    fn pictures(&self) -> Vec<Picture> {
        let plan = SafePositions::new(self.checked, self.listing, READ_FOR_PICTURES);
        let views = [draw::listed::picture, draw::layers::first_moves];
        views.iter().filter_map(|view| view(self.checked, &plan)).collect()
    }

    fn graph(&self, all_cases: bool) -> Result<String, Failure> {
        draw::graph::strategy(self.checked, self.listing, all_cases)
    }

    fn how_followed(&self) -> &'static str {
        "The strategy holds. It was followed on the finite graph of this start, and says nothing of others."
    }

    fn strategy_lines(&self, all_cases: bool) -> Result<Vec<String>, Failure> {
        strategy::lines(self.checked.game(), self.listing, all_cases)
    }

    fn script(&self, script: &mut Script) -> Result<Argument, Refusal> {
        Ok(script::argument(script, self.listing)?)
    }
}
