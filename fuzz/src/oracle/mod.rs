//! Holds everything that a `Checked` says against brute force on small starts.

mod argument;
mod automatic;
mod finite;
pub mod grundy;
mod periodic;
mod scores;
pub mod truth;

use kernel::{Checked, Facts, Game, Position, Value, Winner};
use truth::Truth;

use crate::brute::period_and_preperiod;

/// Panics on a contradiction. Returns how many claims brute force was able to judge.
pub fn compare(checked: &Checked) -> usize {
    let truth = match checked.facts() {
        Facts::Periodic(facts) => periodic::compare(checked, facts),
        Facts::Finite(listing) => finite::compare(checked, listing),
        Facts::FiniteBox(facts) => finite::compare_box(checked, facts),
        Facts::Scores(facts) => return scores::compare(checked, facts),
        Facts::Automatic(facts) => automatic::compare(checked, facts),
        Facts::Grundy(facts) => grundy::compare(checked, facts),
        Facts::Argument(facts) => argument::compare(checked, facts),
    };
    assert_eq!(checked.verdict().is_some(), checked.game().start_sizes().is_some());
    if let Some(verdict) = checked.verdict() {
        let (value, start) = (value_of(verdict.winner), &verdict.start);
        truth.require_value(value, "the verdict", start);
        let names_moves = matches!(checked.facts(), Facts::Periodic(_) | Facts::Finite(_));
        match &verdict.opening {
            Some(opening) => truth.require_good_move(opening, value, start),
            None if value == Value::Win && names_moves => {
                truth.require(!truth.has_moves(start), "that no opening is needed", start);
            }
            None => {}
        }
    }
    truth.compared.get()
}

fn value_of(winner: Winner) -> Value {
    match winner {
        Winner::First => Value::Win,
        Winner::Second => Value::Loss,
        Winner::Draw => Value::Draw,
    }
}

/// Brute force from these starts, and then from the given one.
fn explore(checked: &Checked, starts: impl IntoIterator<Item = Position>) -> Truth<'_> {
    let given = checked.verdict().map(|verdict| verdict.start.clone());
    Truth::new(checked.game(), starts.into_iter().chain(given))
}

/// How many sizes of a pile or heap to try: well past each modest number that the rules mention.
fn horizon(game: &Game) -> usize {
    let numbers = game.source.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok());
    48 + 2 * numbers.filter(|number: &usize| *number <= 150).max().unwrap_or(0)
}

/// The period and the preperiod that are claimed for a sequence are the least.
#[track_caller]
fn require_least<T: PartialEq>(period: usize, preperiod: usize, entry: impl Fn(usize) -> T) {
    if period + preperiod < 300 {
        let sequence = Vec::from_iter((0..2 * preperiod + 4 * period).map(entry));
        assert_eq!((period, preperiod), period_and_preperiod(&sequence));
    }
}
