//! One start, by its finite graph.

mod draw;
pub mod explain;
mod packed;
pub mod script;
pub mod search;
mod strategy;

use kernel::kinds::finite::{Listing, Mark};
use kernel::{Checked, Failure, Int, Position, Value};
use serde_json::{Map, Value as Json, json};

use super::{Solved, missing};
use crate::board::{key, worth};
use crate::document::blocks::{Document, Text};
use crate::draw::picture::Picture;
use crate::english::shape::Shape;
use crate::read::Strategy;
use crate::script::{Argument, Refusal, Script};
use explain::SafePositions;

pub use packed::Packed;

/// The most safe positions that are read to choose a picture.
const READ_FOR_PICTURES: usize = 5000;
/// The most rows that go into a page.
const BOARD_ROWS: usize = 10_000;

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

    fn board(&self, _: bool) -> Vec<Json> {
        let (game, marks) = (self.checked.game(), &self.listing.marks);
        let row = |(row, mark): (usize, &Mark)| {
            let mut position = Position::default();
            let label = self.listing.row(game, row, &mut position).ok()?;
            let entry =
                json!([mark.value().map(worth), mark.rank, label.map(|it| game.label_text(&it))]);
            Some((key(&position.values, position.turn), entry))
        };
        if marks.len() > BOARD_ROWS {
            return Vec::new();
        }
        let rows = Map::from_iter(marks.iter().enumerate().filter_map(row));
        let start = self.checked.verdict().map(|it| key(&it.start.values, it.start.turn));
        vec![json!({"form": "rows", "rows": rows, "start": start})]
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
