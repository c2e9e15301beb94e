//! What was proved, in the same words for every kind: a scope, claims, and a verdict on the start.

use std::fmt;

use crate::{Failure, Flaw, Game, Int, Label, Position, Value};

/// What a kind's checker establishes when it accepts a proof.
pub(crate) trait Theorem {
    /// The scope: whether the winner is known for every start that `assume` allows.
    fn settles_all_starts(&self) -> bool;

    /// What was proved, as sentences.
    fn claims(&self, game: &Game) -> Vec<String>;

    /// Who wins from a position, if that was proved. The player to move counts as the first.
    fn winner(&self, position: &Position) -> Option<Winner>;

    /// With scores, what the player to move and the other one earn from here in the best play.
    fn totals(&self, _position: &Position) -> Option<[Int; 2]> {
        None
    }

    /// Fails where [`Theorem::winner`] has no answer only because it would pass a limit.
    fn can_judge(&self, _position: &Position) -> crate::Result<()> {
        Ok(())
    }

    /// The move that the proof makes at a start which it settles, if it names moves.
    fn opening(&self, _game: &Game, _start: &Position) -> Result<Option<Label>, Failure> {
        Ok(None)
    }
}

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
    /// A first move that wins, or that holds the draw, unless the game is over at once. Where the
    /// proof names no moves, it comes from [`confirm_opening`](crate::Checked::confirm_opening).
    pub opening: Option<Label>,
    /// With scores, what the first and the second player earn in the best play.
    pub totals: Option<[Int; 2]>,
}

impl Verdict {
    /// With scores, the first player's total less the second's.
    pub fn lead(&self) -> Option<Int> {
        self.totals.as_ref().map(|[first, second]| first - second)
    }

    /// Every proof must settle the start.
    pub(crate) fn of(
        theorem: &dyn Theorem,
        game: &Game,
        start: Position,
    ) -> Result<Verdict, Failure> {
        let unsettled =
            || Flaw::StartUnsettled.at(format!("the start {}", game.position_text(&start)));
        theorem.can_judge(&start)?;
        let winner = theorem.winner(&start).ok_or_else(unsettled)?;
        let (opening, totals) = (theorem.opening(game, &start)?, theorem.totals(&start));
        Ok(Verdict { winner, opening, totals, start })
    }
}
