//! What is known of one position, and the shape that shows it in colour or in grey.

use std::collections::BTreeSet;

use kernel::{Game, Value, Winner};

use super::canvas::{Canvas, LINE, MARGIN, Point, shortened};
use crate::english::words::result;

/// A picture is too empty to teach if it has fewer safe cells, or fewer known cells in a hundred.
const LEAST_SAFE: usize = 2;
const LEAST_PERCENT: usize = 10;

/// For the player to move, who at a start is the first player.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cell {
    Lost,
    Won,
    Drawn,
    NotWon,
    NotLost,
    Unknown,
}

impl Cell {
    pub fn of_value(value: Option<Value>) -> Cell {
        match value {
            Some(Value::Loss) => Cell::Lost,
            Some(Value::Win) => Cell::Won,
            Some(Value::Draw) => Cell::Drawn,
            None => Cell::Unknown,
        }
    }

    /// Whether a player who leaves this position does not lose.
    fn is_safe(self) -> bool {
        matches!(self, Cell::Lost | Cell::Drawn | Cell::NotWon)
    }

    pub fn draw(self, canvas: &mut Canvas, corner: Point, size: Point) {
        let (centre, radii) = (corner + size * 0.5, size * 0.5 - Point(0.7, 0.7));
        match self {
            Cell::Lost => canvas.rect("solid", corner, size),
            Cell::Won => canvas.rect("pale", corner, size),
            Cell::Drawn => canvas.ellipse("round", centre, radii),
            Cell::NotWon => canvas.rect("ring", centre - radii, radii * 2.0),
            Cell::NotLost => canvas.ellipse("dashed", centre, radii),
            Cell::Unknown => {}
        }
    }

    /// The style of a number that is written on the shape.
    pub fn ink(self) -> &'static str {
        match self {
            Cell::Lost => "small paper bold",
            Cell::Unknown => "small soft",
            _ => "small",
        }
    }

    /// In words, for a start.
    pub fn at_start(self, game: &Game, all_settled: bool) -> String {
        match self {
            Cell::Lost => result(game, Winner::Second, false),
            Cell::Won => result(game, Winner::First, false),
            Cell::Unknown if all_settled => "not a start that the rules allow".into(),
            Cell::Unknown => "not covered by this proof".into(),
            _ => result(game, Winner::Draw, false),
        }
    }

    /// In words, for a position in the course of play.
    pub fn in_play(self, mover: &str) -> String {
        match self {
            Cell::Lost => format!("{mover} loses"),
            Cell::Won => format!("{mover} wins"),
            Cell::Drawn => "the game is a draw".into(),
            Cell::NotWon => format!("{mover} cannot force a win"),
            Cell::NotLost => format!("{mover} can avoid losing"),
            Cell::Unknown => "not needed in this proof".into(),
        }
    }
}

/// Adds a line below the drawing for each shape that is in use.
pub fn legend(canvas: &mut Canvas, cells: &[Cell], meaning: impl Fn(Cell) -> String) {
    canvas.bottom += MARGIN;
    for &cell in BTreeSet::from_iter(cells) {
        let (corner, size) = (Point(MARGIN, canvas.bottom + 2.0), Point(LINE - 4.0, LINE - 4.0));
        cell.draw(canvas, corner, size);
        if matches!(cell, Cell::Won | Cell::Unknown) {
            canvas.rect("rule", corner, size);
        }
        canvas.paragraph("", MARGIN + LINE + 2.0, &shortened(&meaning(cell), 120));
        canvas.bottom += 2.0;
    }
}

pub fn is_telling(cells: &[Cell]) -> bool {
    let known = cells.iter().filter(|cell| **cell != Cell::Unknown).count();
    cells.iter().filter(|cell| cell.is_safe()).count() >= LEAST_SAFE
        && known * 100 >= cells.len() * LEAST_PERCENT
}
