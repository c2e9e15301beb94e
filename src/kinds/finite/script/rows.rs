//! The rows of a finite certificate, as terms, and what it takes a kernel to verify them.

use kernel::kinds::finite::{Listing, Mark};
use kernel::{Failure, Game, Int, Limits, Player, Position, Referee, Value};

use crate::script::effort;
use crate::script::model::Model;
use crate::script::term::Term;

pub struct RowTerms {
    pub position: Term,
    /// The value of [`Model::numbers`] at the position.
    pub numbers: Vec<Int>,
    pub mark: Mark,
    /// The move that makes good the lower bound, unless there is none to make or the game is over.
    pub action: Option<Term>,
}

/// Only a row with an upper bound, or with no move of its own, has the kernel try every choice.
pub fn choices(game: &Game, listing: &Listing, limits: &Limits) -> Result<usize, Failure> {
    let (mut referee, mut position) = (Referee::new(game, limits), Position::default());
    let mut choices = 0usize;
    for (row, mark) in listing.marks.iter().enumerate() {
        let before = referee.work();
        let label = listing.row(game, row, &mut position)?;
        if let Some(label) = &label {
            referee.play(&position, label)?;
        }
        let (mut repeats, mut actions) = (1, 0);
        if label.is_none() || mark.at_most < Value::Win {
            referee.expand(&position, |_| {})?;
            actions = effort::actions(game, &position, limits);
            // The referee tries equal heaps once, and the kernel each of them.
            if game.heaps.is_some() {
                let sizes = position.values.chunk_by(Int::eq).count();
                repeats = position.values.len().div_ceil(sizes.max(1));
            }
        }
        let work = usize::try_from(referee.work() - before).unwrap_or(usize::MAX);
        choices = choices.saturating_add(work.saturating_mul(repeats).max(actions));
    }
    Ok(choices)
}

pub fn read(game: &Game, model: &Model, listing: &Listing) -> Result<Vec<RowTerms>, Failure> {
    let partisan = game.is_partisan();
    let row = |(row, mark): (usize, &Mark)| {
        let mut position = Position::default();
        let action = listing.row(game, row, &mut position)?.map(|label| model.action(&label));
        let turn = partisan.then(|| Int::from(i32::from(position.turn == Player::First)));
        let numbers = position.values.iter().cloned().chain(turn).collect();
        Ok(RowTerms { position: model.position(&position), numbers, mark: *mark, action })
    };
    listing.marks.iter().enumerate().map(row).collect()
}

/// The name that both libraries have for a row with these bounds.
pub fn status(mark: Mark) -> &'static str {
    match (mark.at_least, mark.at_most) {
        (Value::Win, _) => "rowWon",
        (_, Value::Loss) => "rowLost",
        (Value::Draw, Value::Draw) => "rowDrawn",
        (Value::Draw, Value::Win) => "rowNotLost",
        (Value::Loss, _) => "rowNotWon",
    }
}
