//! A grid of positions over two numbers, in which the losing ones form lines and patterns.

use kernel::kinds::automatic::Facts;
use kernel::term::Comparison::Equal;
use kernel::{Game, Int, Player, Position};

use super::Picture;
use super::canvas::{Canvas, LINE, MARGIN, Point, WIDTH, shortened, text_width, tick_step};
use super::cell::{Cell, legend};
use crate::document::blocks::{Text, math, text};
use crate::english::words::{player, series};
use crate::kinds::finite::draw::listed::{View, is_telling};

/// The most cells along a side, and the largest that a cell is drawn.
const SIDE: usize = 32;
const PITCH: f64 = 26.0;
/// With fewer starts in it, a grid shows no pattern.
const FEWEST_STARTS: usize = 4;
/// Where there are more than two piles, the sizes at which the others are tried.
const HELD: [usize; 5] = [5, 3, 2, 1, 0];

struct Grid {
    names: [String; 2],
    from: [usize; 2],
    columns: usize,
    /// Row by row, from the bottom.
    cells: Vec<Cell>,
}

/// The starts of a game on two piles, or one slice of those on more.
pub fn starts(game: &Game, facts: &Facts) -> Option<Picture> {
    let names = game.slot_names();
    let [across, up, others @ ..] = &names[..game.pile_slots()] else { return None };
    let given = game.start_sizes().map(|sizes| sizes[2..].to_vec());
    let slices = given.into_iter().chain(HELD.map(|size| vec![Int::from(size); others.len()]));
    let mut grids = slices.filter_map(|held| {
        let cell = |x: usize, y: usize| {
            Cell::of_start(facts, &[&[x.into(), y.into()], &held[..]].concat())
        };
        let grid = Grid::new([across, up], [0, 0], cell)?;
        let known = grid.cells.iter().filter(|cell| **cell != Cell::Unknown).count();
        (known >= FEWEST_STARTS).then_some((grid, held))
    });
    let first = grids.next()?;
    let has_losses = |(grid, _): &(Grid, _)| grid.cells.contains(&Cell::Lost);
    let (grid, held) =
        if has_losses(&first) { first } else { grids.find(has_losses).unwrap_or(first) };
    let held =
        series(others.iter().zip(&held).map(|(name, size)| math![&**name, Equal, size]), "and");
    let slice = if held.is_empty() { held } else { text![" with ", held] };
    let caption = text!["Who wins from each start ", grid.pair(), slice, "."];
    let canvas = grid.draw(|cell| cell.at_start(game, facts.starts.are_all));
    Some(Picture { title: "Who wins from each pair of sizes".into(), canvas, caption })
}

/// The positions of a game with one pile and one memory.
pub fn pile_and_memory(game: &Game, facts: &Facts) -> Option<Picture> {
    let names = game.slot_names();
    let ([pile, memory], 1) = (names.as_slice(), game.pile_slots()) else { return None };
    let cell = |x: usize, y: usize| {
        let position = Position { values: vec![x.into(), y.into()], turn: Player::First };
        let range = game.memory[0].range.as_ref();
        let fits = range.is_none_or(|it| (&it.low..=&it.high).contains(&&position.values[1]));
        Cell::of_value(facts.value(&position).filter(|_| fits))
    };
    let grid = Grid::new([pile, memory], [0, 0], cell).filter(|grid| is_telling(&grid.cells))?;
    let first = player(game, Player::First);
    let (mover, turn) = match game.is_partisan() {
        true => (&*first, format!(", with {first} to move")),
        false => ("the player to move", String::new()),
    };
    let caption = text!["The positions ", grid.pair(), " in the course of play", turn, "."];
    let canvas = grid.draw(|cell| cell.in_play(mover));
    Some(Picture { title: "The positions to leave to the opponent".into(), canvas, caption })
}

pub fn listed(view: &View) -> Option<Picture> {
    let [across, up] = view.axes.as_slice() else { return None };
    let grid =
        Grid::new([&across.name, &up.name], [across.from, up.from], |x, y| view.cell(&[x, y]));
    let grid = grid.filter(|grid| is_telling(&grid.cells))?;
    let caption = text![view.subject(grid.pair()), ". ", view.moral()];
    let canvas = grid.draw(|cell| view.meaning(cell));
    Some(Picture { title: "The positions to leave to the opponent".into(), canvas, caption })
}

impl Grid {
    /// Ends with the last row and column in which something is known; `None` if nothing is.
    fn new(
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

    fn pair(&self) -> Text {
        text!["(", math![&*self.names[0]], ", ", math![&*self.names[1]], ")"]
    }

    fn draw(&self, meaning: impl Fn(Cell) -> String) -> Canvas {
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
