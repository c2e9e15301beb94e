//! The nim values in rows of whole periods.

use kernel::kinds::grundy::{Facts, Repeats};

use crate::document::blocks::text;
use crate::draw::picture::Picture;
use crate::draw::picture::cell::{Cell, legend};
use crate::draw::picture::strip::{has_room_for_numbers, ruled, whole_periods};

/// The customary table of a periodic nim sequence, in which the exceptions stand out.
pub fn nim_values(facts: &Facts) -> Option<Picture> {
    let Repeats { preperiod, period, .. } = facts.repeats?;
    let columns = whole_periods(period);
    let rows = preperiod.div_ceil(columns) + 2;
    if !has_room_for_numbers(columns, rows) || preperiod == 0 {
        return None;
    }
    let values = (0..rows * columns).map(|heap| facts.nim_value(&heap.into()));
    let values: Vec<u16> = values.collect::<Option<_>>()?;
    let last_row = &values[(rows - 1) * columns..];
    let is_usual = |heap: usize| values[heap] == last_row[heap % columns];
    let shape = |heap| if is_usual(heap) { Cell::Won } else { Cell::NotWon };
    let cells: Vec<Cell> = (0..values.len()).map(shape).collect();
    let mut canvas = ruled(columns, &cells, &values);
    legend(&mut canvas, &cells, |cell| {
        if cell == Cell::Won { "the value that the column settles on" } else { "an exception" }
            .into()
    });
    let caption = text![format!(
        "The nim values in rows of {columns}: a heap's size is the number on the left plus the \
         number on top. The last exception is the heap of {}; after it, each column keeps its \
         value for ever.",
        preperiod - 1
    )];
    Some(Picture { title: "The nim values, a period to a row".into(), canvas, caption })
}
