//! Two ranged piles as a grid of winners.

use kernel::{Int, Winner};
use unicode_width::UnicodeWidthStr;

use super::{Key, TableRow};

/// Room for a letter and a length below 1000.
const CELL_WITH_LENGTH: usize = 4;

pub struct Axis {
    pub name: String,
    pub low: Int,
    pub high: Int,
}

pub struct Grid {
    pub down: Axis,
    pub across: Axis,
    pub columns: usize,
}

/// A grid that is being written, line by line.
pub struct Drawing<'a> {
    grid: &'a Grid,
    lengths: bool,
    corner: String,
    margin: usize,
    width: usize,
    /// The size of the first pile on the line that is not yet written, and its cells so far.
    open: Option<(Int, Vec<String>)>,
}

impl<'a> Drawing<'a> {
    pub fn new(grid: &'a Grid, lengths: bool) -> Drawing<'a> {
        let corner = format!("{} \\ {}", grid.down.name, grid.across.name);
        let margin = corner.width().max(grid.down.high.to_string().len());
        let width =
            grid.across.high.to_string().len().max(if lengths { CELL_WITH_LENGTH } else { 1 });
        Drawing { grid, lengths, corner, margin, width, open: None }
    }

    pub fn heading(&self) -> String {
        let size = |column: usize| (&self.grid.across.low + &column.into()).to_string();
        self.line(&self.corner, (0..self.grid.columns).map(size))
    }

    /// Takes the next row, and returns the line that it closes, if any.
    pub fn add(&mut self, row: &TableRow) -> String {
        let sizes: Vec<&Int> = row.keys.iter().flatten().flat_map(Key::numbers).collect();
        let (&[down, across], Some(answer)) = (&sizes[..], &row.answer) else {
            unreachable!("each row of a grid has two piles and a winner");
        };
        let moves_on = self.open.as_ref().is_some_and(|(size, _)| size != down);
        let closed = if moves_on { self.close() } else { String::new() };
        let letter = match answer.winner {
            Winner::First => self.first_letter(),
            Winner::Second => 'S',
            Winner::Draw => 'D',
        };
        let (_, cells) = self.open.get_or_insert_with(|| (down.clone(), Vec::new()));
        cells.resize((across - &self.grid.across.low).to_usize().unwrap_or(0), String::new());
        cells.push(answer.length.map_or(letter.to_string(), |length| format!("{letter}{length}")));
        closed
    }

    /// The last line and the legend.
    pub fn ending(&mut self) -> String {
        let lengths = if self.lengths { " The number is the length of the game." } else { "" };
        format!(
            "{}\n{} first player wins, S second player wins, D draw, blank excluded.{lengths}\n\
             --format csv lists the winning openings.\n",
            self.close(),
            self.first_letter()
        )
    }

    /// Most starts are won by the first player, so a dot lets the others stand out.
    fn first_letter(&self) -> char {
        if self.lengths { 'F' } else { '.' }
    }

    fn close(&mut self) -> String {
        let open = self.open.take();
        open.map(|(size, cells)| self.line(&size.to_string(), cells.into_iter()))
            .unwrap_or_default()
    }

    fn line(&self, label: &str, cells: impl Iterator<Item = String>) -> String {
        let padded =
            |text: &str, width: usize| " ".repeat(width.saturating_sub(text.width())) + text;
        let cells: String = cells.map(|cell| format!(" {}", padded(&cell, self.width))).collect();
        format!("{} {cells}\n", padded(label, self.margin))
    }
}
