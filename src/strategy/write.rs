//! The solver's own strategy, as a `.strategy` file.

use std::fmt::Display;

use kernel::{Checked, Diagnostic, Failure, Game, Limits, Play, Remedy, Winner, comma_separated};

use super::{Judgement, judge};
use crate::kinds::solved;
use crate::solve::Request;

/// With more lines than this, a strategy has no short form.
const MOST_LINES: usize = 60;

pub fn none(why: &str) -> Failure {
    Failure::unsolved(refusal(why))
}

fn refusal(why: &str) -> Diagnostic {
    Diagnostic::new(format!("there is no strategy file to write: {why}"))
}

pub fn undescribed() -> Failure {
    none("no short description of the safe positions was found")
}

/// The file is judged before it is given out: with moves that take nothing, its lines may let play go round.
pub fn file(checked: &Checked, all_cases: bool, limits: &Limits) -> Result<String, Failure> {
    let winner = match checked.winner() {
        None => return Err(crate::emit::no_start("a strategy")),
        Some(Winner::Draw) => return Err(none("the start is drawn, and a strategy claims a win")),
        Some(winner) => winner,
    };
    let lines = solved(checked).strategy_lines(all_cases)?;
    let text = format!("claim {winner} wins\n{}\n", lines.join("\n"));
    if checked.game().heaps.is_some() {
        return Ok(text);
    }
    let request = Request { limits: *limits, ..Request::default() };
    let strategy = crate::read::Strategy::read(checked.game(), &text, limits);
    match strategy.ok().and_then(|strategy| judge(checked.game(), &strategy, &request).ok()) {
        Some(Judgement::Holds { .. }) => Ok(text),
        Some(Judgement::Fails { .. }) => {
            Err(none("the safe positions alone do not say how to force the win"))
        }
        Some(Judgement::FailsElsewhere(_)) | None => {
            Err(none("its lines could not be checked within the limits"))
        }
    }
}

/// A `safe` line for each condition, and then the `plays`, unless they are too many.
pub fn lines(
    safe: impl IntoIterator<Item = impl Display>,
    plays: impl IntoIterator<Item = String>,
    all_cases: bool,
) -> Result<Vec<String>, Failure> {
    let lines = Vec::from_iter(safe.into_iter().map(|it| format!("safe if {it}")).chain(plays));
    if lines.len() > MOST_LINES && !all_cases {
        let refusal = refusal(&format!("it would have {} lines", lines.len()));
        return Err(Failure::unsolved(refusal.remedy(Remedy::AllCases)));
    }
    if lines.is_empty() { Err(undescribed()) } else { Ok(lines) }
}

pub fn play_line(name: &str, values: &[impl Display], condition: Option<String>) -> String {
    let condition = condition.map(|condition| format!("if {condition}"));
    let words = [format!("play {name}"), comma_separated(values)].into_iter().chain(condition);
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

/// `take n % 4 if n % 4 != 0`.
pub fn play_text(game: &Game, play: &Play) -> String {
    let condition = play.condition.as_ref().map(ToString::to_string);
    play_line(&game.moves[play.rule].name, &play.values, condition).split_off("play ".len())
}
