//! What is known of one position, and the shape that shows it in colour or in grey.

use std::collections::BTreeSet;

use kernel::kinds::automatic::Facts;
use kernel::kinds::finite::Mark;
use kernel::kinds::periodic::Standing;
use kernel::{Game, Int, Value, Winner};

use super::canvas::{Canvas, LINE, MARGIN, Point, shortened};
use crate::english::words::result;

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

    pub fn of_mark(mark: Mark) -> Cell {
        match mark.value() {
            None if mark.at_most == Value::Draw => Cell::NotWon,
            None => Cell::NotLost,
            value => Cell::of_value(value),
        }
    }

    pub fn of_standing(standing: Standing) -> Cell {
        match standing {
            Standing::Settled(Winner::Second) => Cell::Lost,
            Standing::Settled(Winner::First) => Cell::Won,
            Standing::Settled(Winner::Draw) => Cell::Drawn,
            Standing::Excluded | Standing::Unsettled => Cell::Unknown,
        }
    }

    pub fn of_start(facts: &Facts, piles: &[Int]) -> Cell {
        let (starts, numeration) = (&facts.starts, facts.space.numeration);
        let sets = [(&starts.second_wins, Cell::Lost), (&starts.first_wins, Cell::Won)];
        let holder = sets.iter().find(|(dfa, _)| dfa.accepts(numeration, piles));
        holder.map_or(Cell::Unknown, |(_, cell)| *cell)
    }

    /// Whether a player who leaves this position does not lose.
    pub fn is_safe(self) -> bool {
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
