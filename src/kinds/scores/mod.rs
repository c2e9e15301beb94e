//! A game with scores, by the lead of every position in its finite graph.

mod explain;
pub mod script;
pub mod search;

use kernel::kinds::scores::{Facts, value_of};
use kernel::{Checked, Failure, Game, Int, Label, Limits, Position, Value};
use serde_json::{Value as Json, json};

use super::Solved;
use crate::document::blocks::{Document, Text};
use crate::english::shape::Shape;
use crate::read::Strategy;

pub struct Scored<'a> {
    pub checked: &'a Checked,
    pub facts: &'a Facts,
}

/// Fails if the game has scores, which `what` would ignore.
pub fn refuse(game: &Game, what: &str) -> Result<(), Failure> {
    match game.has_scores() {
        true => Err(Failure::malformed(format!("{what} is not available for a game with scores"))),
        false => Ok(()),
    }
}

/// The first `most` moves that win for a player who is so far `ahead` already.
pub fn winning_moves(
    facts: &Facts,
    game: &Game,
    position: &Position,
    ahead: &Int,
    most: usize,
) -> Result<Vec<Label>, Failure> {
    let choices = facts.choices(game, position)?.into_iter();
    let winning = choices.filter(|choice| (ahead + &choice.worth).is_positive());
    Ok(winning.take(most).map(|choice| choice.label).collect())
}

/// A value is that of a game which begins at the position, with no points earned.
impl Solved for Scored<'_> {
    fn checked(&self) -> &Checked {
        self.checked
    }

    fn summary(&self, lines: &mut Document, all_cases: bool) {
        self.summarise(lines, all_cases);
    }

    fn theorem(&self, statement: &mut Document, _: &mut Option<Text>, _: bool) {
        statement.sentence(self.claim());
    }

    fn argue(&self, proof: &mut Document, _: &Shape, _: Option<&Strategy>, all_cases: bool) {
        self.recurrence(proof);
        self.values(proof, all_cases);
        self.best_play(proof, all_cases);
    }

    fn is_complete(&self) -> bool {
        true
    }

    fn value(&self, position: &Position) -> Option<Value> {
        self.lead(position).map(|lead| value_of(&lead))
    }

    fn winning_moves(
        &self,
        position: &Position,
        most: usize,
        _: &Limits,
    ) -> Result<Vec<Label>, Failure> {
        winning_moves(self.facts, self.checked.game(), position, &Int::ZERO, most)
    }

    fn length(&self, _: &Position) -> Result<Option<u32>, Failure> {
        refuse(self.checked.game(), "a length of play").map(|()| None)
    }

    /// The certificate may be huge, and its recurrence is short, so the page works the leads out.
    fn board(&self, _: bool) -> Vec<Json> {
        vec![json!({"form": "leads"})]
    }

    fn totals(&self, position: &Position) -> Option<[Int; 2]> {
        Some(self.facts.entry(position)?.totals.clone())
    }

    fn best_move(&self, position: &Position, _: &[(Label, Position)]) -> Option<Label> {
        Some(self.facts.best(self.checked.game(), position).ok()??.label)
    }
}
