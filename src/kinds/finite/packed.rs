//! A solved game whose positions are bits in a box.

use std::ops::{Range, RangeInclusive};

use kernel::certificate::Bits;
use kernel::kinds::finite::dense::Facts;
use kernel::kinds::finite::dense::grid::Axis;
use kernel::lanes::ones;
use kernel::{Checked, Failure, Int, Limits, Position, Referee, Value, Winner};
use serde_json::{Value as Json, json};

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

/// The most bits that go into a page.
const BOARD_BITS: usize = 1_200_000;

pub struct Packed<'a> {
    pub checked: &'a Checked,
    pub facts: &'a Facts,
}

impl Packed<'_> {
    /// The bits of the starts in these ranges, if those make whole stretches of rows.
    fn rows(&self, sizes: &[RangeInclusive<Int>], limits: &Limits) -> Option<Vec<Range<usize>>> {
        let (game, Facts { grid, bits }) = (self.checked.game(), self.facts);
        if !game.assumptions.is_empty() || !has_fixed_memory(game) || grid.along >= sizes.len() {
            return None;
        }
        // Along an axis that runs downwards, the largest size comes first.
        let ends = sizes
            .iter()
            .zip(&grid.axes)
            .map(|(it, axis)| if axis.sign > 0 { it.start() } else { it.end() });
        let corner = Referee::new(game, limits).start(&Vec::from_iter(ends.cloned())).ok()??;
        let (mut rows, mut len) = (vec![grid.place(&corner)?], 0);
        for (slot, (size, axis)) in sizes.iter().zip(&grid.axes).enumerate() {
            let [low, high] = [size.start(), size.end()].map(|it| axis.steps(it.to_i64()?));
            let steps = low?.abs_diff(high?) + 1;
            if slot == grid.along {
                len = steps;
            } else {
                rows = rows
                    .iter()
                    .flat_map(|row| (0..steps).map(move |it| row + it * axis.stride))
                    .collect();
            }
        }
        let rows = Vec::from_iter(rows.into_iter().map(|row| row..row + len));
        let is_inside = |row: &Range<usize>| bits.outside.count(row.clone()) == 0;
        (bits.outside.words.is_empty() || rows.iter().all(is_inside)).then_some(rows)
    }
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

    fn count(
        &self,
        sizes: &[RangeInclusive<Int>],
        limits: &Limits,
    ) -> Result<Option<Tally>, Failure> {
        Ok(self.rows(sizes, limits).map(|rows| {
            let lost: usize = rows.iter().map(|row| self.facts.bits.lost.count(row.clone())).sum();
            let won = rows.iter().map(Range::len).sum::<usize>() - lost;
            vec![(Winner::First, won.into()), (Winner::Second, lost.into())]
        }))
    }

    fn lost_starts(
        &self,
        sizes: &[RangeInclusive<Int>],
        limits: &Limits,
    ) -> Option<Box<dyn Iterator<Item = Position> + '_>> {
        let Facts { grid, bits } = self.facts;
        let lost = move |row: Range<usize>| {
            let word = move |at: usize| ones(bits.lost.window(at)).map(move |bit| at + bit);
            row.clone().step_by(64).flat_map(word).take_while(move |place| *place < row.end)
        };
        Some(Box::new(
            self.rows(sizes, limits)?.into_iter().flat_map(lost).map(|it| grid.position(it)),
        ))
    }

    fn board(&self, _: bool) -> Vec<Json> {
        let Facts { grid, bits } = self.facts;
        let digits = |bits: &Bits| {
            let digit = |at| char::from_digit(bits.window(4 * at) as u32 % 16, 16);
            String::from_iter((0..16 * bits.words.len()).filter_map(digit))
        };
        let axes = grid.axes.iter().map(|Axis { from, sign, len, stride, .. }| {
            json!({"from": from, "sign": sign, "len": len, "stride": stride})
        });
        let table = || {
            let (lost, outside) = (digits(&bits.lost), digits(&bits.outside));
            json!({"form": "box", "axes": Json::from_iter(axes), "lost": lost, "outside": outside})
        };
        Vec::from_iter((grid.bits() <= BOARD_BITS).then(table))
    }

    fn pictures(&self) -> Vec<Picture> {
        let game = self.checked.game();
        let at_start = |piles: &[Int]| {
            let start = Referee::new(game, &Limits::default()).start(piles).ok().flatten();
            Cell::of_value(start.and_then(|start| self.value(&start)))
        };
        let value = |position: &Position| self.value(position);
        maps::pictures(game, &Map { at_start: &at_start, value: &value, has_all_starts: false })
    }
}
