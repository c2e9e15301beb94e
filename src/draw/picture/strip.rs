//! A strip of sizes, wrapped into rows. Where it has a period, the columns line up.

use kernel::{Game, Player};

use super::canvas::{Canvas, LINE, MARGIN, Point, WIDTH, text_width, tick_step};
use super::cell::Cell;
use crate::document::blocks::{Text, math, text};
use crate::english::words::player;

/// The most columns and rows in which every cell has room for its number.
const NUMBERED_COLUMNS: usize = 14;
const NUMBERED_ROWS: usize = 14;
/// The shape of a strip that has no period.
pub const TENS: usize = 10;
pub const HUNDRED: usize = 100;

pub fn has_room_for_numbers(columns: usize, rows: usize) -> bool {
    columns <= NUMBERED_COLUMNS && rows <= NUMBERED_ROWS
}

pub fn up_to_last_known(cells: impl Iterator<Item = Cell>) -> Option<Vec<Cell>> {
    let mut cells = Vec::from_iter(cells);
    cells.truncate(cells.iter().rposition(|cell| *cell != Cell::Unknown)? + 1);
    Some(cells)
}

/// The length of a row: as many periods as fit, and at least one.
pub fn whole_periods(period: usize) -> usize {
    period * (12 / period).max(1)
}

pub fn who_wins(game: &Game, count: usize) -> Text {
    let (pile, first) = (&game.slot_names()[0], player(game, Player::First));
    let mover =
        if first == "the first player" { String::new() } else { format!(", when {first} begins") };
    text![
        "Who wins from each start, for ",
        math![&**pile],
        format!(" from 0 to {}{mover}.", count - 1)
    ]
}

/// Every cell bears its own size.
pub fn numbered(from: usize, columns: usize, cells: &[Cell]) -> Canvas {
    let (mut canvas, pitch) =
        (Canvas::default(), Point((WIDTH - 2.0 * MARGIN) / columns as f64, 24.0));
    for (index, cell) in cells.iter().enumerate() {
        let corner = Point(MARGIN, MARGIN) + place(index, columns, pitch);
        let size = pitch - Point(2.0, 2.0);
        cell.draw(&mut canvas, corner, size);
        canvas.text(cell.ink(), corner + size * 0.5, from + index);
        canvas.bottom = corner.1 + pitch.1;
    }
    canvas
}

/// The sizes are read off the edges, which leaves the cells free for `values`, if there are any.
pub fn ruled(columns: usize, cells: &[Cell], values: &[u16]) -> Canvas {
    let (mut canvas, origin) = (Canvas::default(), Point(34.0, MARGIN + LINE));
    let across = (WIDTH - MARGIN - origin.0) / columns as f64;
    let tallest = if values.is_empty() { 400.0 / (cells.len() / columns) as f64 } else { 24.0 };
    let pitch = Point(across, across.max(12.0).min(tallest));
    let size = pitch - Point(1.0, 1.0) * if values.is_empty() { 1.0 } else { 2.0 };
    for column in (0..columns).step_by(tick_step(across, text_width("+00") + 2.0)) {
        let middle = origin.0 + column as f64 * across + size.0 / 2.0;
        canvas.text("small soft", Point(middle, origin.1 - 9.0), format!("+{column}"));
    }
    let labelled = columns * tick_step(pitch.1, 12.0);
    for (index, cell) in cells.iter().enumerate() {
        let corner = origin + place(index, columns, pitch);
        if index % labelled == 0 {
            canvas.text("small soft end", corner + Point(-5.0, size.1 / 2.0), index);
        }
        cell.draw(&mut canvas, corner, size);
        if let Some(value) = values.get(index) {
            canvas.text(cell.ink(), corner + size * 0.5, value);
        }
        canvas.bottom = corner.1 + pitch.1;
    }
    canvas
}

fn place(index: usize, columns: usize, pitch: Point) -> Point {
    Point((index % columns) as f64 * pitch.0, (index / columns) as f64 * pitch.1)
}
