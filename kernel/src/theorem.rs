//! Who wins from the start that the rules give. Every kind of certificate must settle that.

use std::fmt;

use crate::{Failure, Flaw, Game, Label, Position, Value};

/// Who wins from a start when both play their best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Winner {
    /// The player who makes the first move wins.
    First,
    /// The other player wins.
    Second,
    /// Neither can force a win.
    Draw,
}

impl Winner {
    /// The winner of a start that has this value for the first player.
    pub fn of_start(value: Value) -> Winner {
        match value {
            Value::Win => Winner::First,
            Value::Loss => Winner::Second,
            Value::Draw => Winner::Draw,
        }
    }
}

impl fmt::Display for Winner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Winner::First => "first",
            Winner::Second => "second",
            Winner::Draw => "draw",
        })
    }
}

/// What was established about the start that the rules give.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub start: Position,
    pub winner: Winner,
    /// A first move that wins, or that holds the draw, unless the game is over at once.
    pub opening: Option<Label>,
}

impl Verdict {
    /// `settle` gives the winner of a start and the opening, unless the claims leave that open.
    pub(super) fn of(
        game: &Game,
        start: Option<Position>,
        settle: impl FnOnce(&Position) -> Result<Option<(Winner, Option<Label>)>, Failure>,
    ) -> Result<Option<Verdict>, Failure> {
        let Some(start) = start else { return Ok(None) };
        let unsettled =
            || Flaw::StartUnsettled.at(format!("the start {}", game.position_text(&start)));
        let (winner, opening) = settle(&start)?.ok_or_else(unsettled)?;
        Ok(Some(Verdict { start, winner, opening }))
    }
}
