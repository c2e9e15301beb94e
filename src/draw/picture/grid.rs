//! A grid of positions over two numbers, in which the losing ones form lines and patterns.

use super::canvas::{Canvas, LINE, MARGIN, Point, WIDTH, shortened, text_width, tick_step};
use super::cell::{Cell, legend};
use crate::document::blocks::{Text, math, text};

/// The most cells along a side, and the largest that a cell is drawn.
const SIDE: usize = 32;
const PITCH: f64 = 26.0;

pub struct Grid {
    names: [String; 2],
    from: [usize; 2],
    columns: usize,
    /// Row by row, from the bottom.
    pub cells: Vec<Cell>,
}

impl Grid {
    /// Ends with the last row and column in which something is known; `None` if nothing is.
    pub fn new(
        names: [&String; 2],
        from: [usize; 2],
        cell: impl Fn(usize, usize) -> Cell,
    ) -> Option<Grid> {
        let all: Vec<Cell> =
            (0..SIDE * SIDE).map(|index| cell(index % SIDE, index / SIDE)).collect();
        let known = || (0..all.len()).filter(|index| all[*index] != Cell::Unknown);
        let columns = known().map(|index| index % SIDE).max()? + 1;
        let rows = all.chunks(SIDE).take(known().max()? / SIDE + 1);
        let cells = rows.flat_map(|row| &row[..columns]).copied().collect();
        Some(Grid { names: names.map(String::clone), from, columns, cells })
    }

    pub fn pair(&self) -> Text {
        text!["(", math![&*self.names[0]], ", ", math![&*self.names[1]], ")"]
    }

    pub fn draw(&self, meaning: impl Fn(Cell) -> String) -> Canvas {
        let (columns, rows) = (self.columns, self.cells.len() / self.columns);
        let indent = MARGIN + text_width(&(self.from[1] + rows).to_string()) + 6.0;
        let pitch = ((WIDTH - MARGIN - indent) / columns.max(rows) as f64).floor().min(PITCH);
        let left = indent.max((WIDTH - columns as f64 * pitch) / 2.0).floor();
        let floor = MARGIN + LINE + rows as f64 * pitch;
        let corner = |x: usize, y: usize| Point(left + x as f64 * pitch, floor - y as f64 * pitch);
        let mut canvas = Canvas::default();
        for (y, row) in self.cells.chunks(columns).enumerate() {
            let mut x = 0;
            // Runs of squares are drawn as one, to keep the file small.
            for run in row.chunk_by(|one, next| one == next && *one <= Cell::Won) {
                run[0].draw(&mut canvas, corner(x, y + 1), Point(run.len() as f64 * pitch, pitch));
                x += run.len();
            }
        }
        let upright = (0..=columns).map(|x| (corner(x, 0), corner(x, rows)));
        canvas.lines("rule", upright.chain((0..=rows).map(|y| (corner(0, y), corner(columns, y)))));
        let widest = text_width(&(self.from[0] + columns).to_string());
        for x in (0..columns).step_by(tick_step(pitch, widest + 8.0)) {
            canvas.text("small soft", corner(x, 0) + Point(pitch / 2.0, 9.0), self.from[0] + x);
        }
        for y in (0..rows).step_by(tick_step(pitch, 23.0)) {
            canvas.text("small soft end", corner(0, y) - Point(4.0, pitch / 2.0), self.from[1] + y);
        }
        let [across, up] = [0, 1].map(|axis| shortened(&self.names[axis], 16));
        canvas.text("name start", corner(0, rows) - Point(12.0, 11.0), up);
        canvas.text("name", Point(left + columns as f64 * pitch / 2.0, floor + 24.0), across);
        canvas.bottom = floor + 26.0;
        legend(&mut canvas, &self.cells, meaning);
        canvas
    }
}
