//! A solved game whose positions are bits in a box.

use std::ops::RangeInclusive;

use kernel::certificate::Bits;
use kernel::kinds::finite::dense::Facts;
use kernel::kinds::finite::dense::grid::Axis;
use kernel::{Checked, Failure, Int, Limits, Position, Referee, Value, Winner};

use super::explain::{self, large};
use super::search::has_fixed_memory;
use crate::document::blocks::{Document, Text, text};
use crate::draw::picture::Picture;
use crate::draw::picture::cell::Cell;
use crate::draw::picture::maps::{self, Map};
use crate::english::shape::Shape;
use crate::english::words::counted;
use crate::kinds::{Solved, Tally};
use crate::read::Strategy;

/// The most positions that are offered to play from, and the most that are searched for them.
const LATE: usize = 12;
const READ_FOR_LATE: usize = 4096;

pub struct Packed<'a> {
    pub checked: &'a Checked,
    pub facts: &'a Facts,
}

impl Solved for Packed<'_> {
    fn checked(&self) -> &Checked {
        self.checked
    }

    fn summary(&self, lines: &mut Document, _: bool) {
        let table = format!(" Checked: a table of {}.", counted(self.facts.count(), "position"));
        lines.paragraph(text![explain::scope(self.checked), table]);
    }

    fn theorem(&self, statement: &mut Document, verdict: &mut Option<Text>, _: bool) {
        explain::theorem(self.checked, statement, verdict);
    }

    fn argue(&self, proof: &mut Document, shape: &Shape, _: Option<&Strategy>, _: bool) {
        large::by_table(proof, shape, self.checked, self.facts.count());
    }

    fn is_complete(&self) -> bool {
        true
    }

    fn is_packed(&self) -> bool {
        true
    }

    fn value(&self, position: &Position) -> Option<Value> {
        self.facts.value(position)
    }

    /// By the set bits of each row.
    fn count(
        &self,
        sizes: &[RangeInclusive<Int>],
        limits: &Limits,
    ) -> Result<Option<Tally>, Failure> {
        let (game, Facts { grid, bits }) = (self.checked.game(), self.facts);
        if !game.assumptions.is_empty() || !has_fixed_memory(game) || grid.along >= sizes.len() {
            return Ok(None);
        }
        let corner = Vec::from_iter(sizes.iter().map(|it| it.start().clone()));
        let start = Referee::new(game, limits).start(&corner)?;
        let steps = |(size, axis): (&RangeInclusive<Int>, &Axis)| {
            let [a, b] = [size.start(), size.end()].map(|it| axis.steps(it.to_i64()?));
            Some((a?.min(b?), a?.abs_diff(b?) + 1, a?))
        };
        let spans: Option<Vec<_>> = sizes.iter().zip(&grid.axes).map(steps).collect();
        let (Some(spans), Some(corner)) = (spans, start.and_then(|it| grid.place(&it))) else {
            return Ok(None);
        };
        let strides = || grid.axes.iter().map(|axis| axis.stride);
        let first =
            corner - spans.iter().zip(strides()).map(|(it, by)| (it.2 - it.0) * by).sum::<usize>();
        let mut rows = vec![first];
        for (slot, ((_, len, _), stride)) in spans.iter().zip(strides()).enumerate() {
            if slot != grid.along {
                rows = rows
                    .iter()
                    .flat_map(|row| (0..*len).map(move |it| row + it * stride))
                    .collect();
            }
        }
        let len = spans[grid.along].1;
        let set = |bits: &Bits| rows.iter().map(|row| bits.count(*row..row + len)).sum::<usize>();
        if !bits.outside.words.is_empty() && set(&bits.outside) > 0 {
            return Ok(None);
        }
        let lost = set(&bits.lost);
        Ok(Some(vec![
            (Winner::First, (rows.len() * len - lost).into()),
            (Winner::Second, lost.into()),
        ]))
    }

    /// The first lost positions in the order, where the game is not over.
    fn late_positions(&self) -> Vec<Position> {
        let Facts { grid, .. } = self.facts;
        let mut referee = explain::referee(self.checked.game());
        let places = (0..grid.bits()).filter(|it| it % grid.width < grid.axes[grid.along].len);
        (places.take(READ_FOR_LATE).map(|place| grid.position(place)))
            .filter(|position| self.value(position) == Some(Value::Loss))
            .filter(|position| matches!(referee.expand(position, |_| {}), Ok(None)))
            .take(LATE)
            .collect()
    }

    fn pictures(&self) -> Vec<Picture> {
        let game = self.checked.game();
        let at_start = |piles: &[Int]| {
            let start = Referee::new(game, &Limits::default()).start(piles).ok().flatten();
            match start.and_then(|start| self.value(&start)) {
                Some(Value::Loss) => Cell::Lost,
                Some(_) => Cell::Won,
                None => Cell::Unknown,
            }
        };
        let value = |position: &Position| self.value(position);
        maps::pictures(game, &Map { at_start: &at_start, value: &value, has_all_starts: false })
    }
}
