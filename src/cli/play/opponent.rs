//! The move that the certificate recommends, for the machine or as a hint.

use super::menu::Survey;
use crate::check::periodic::{Evidence, Place};
use crate::check::{Checked, Facts, Failure};
use crate::rules::{Int, Label, Limits, Position, Referee, Value};

/// A move that wins and brings the end nearer, or holds a draw, or else puts off the loss.
/// The game must not be over.
pub fn best_move(
    checked: &Checked,
    position: &Position,
    survey: &Survey,
    limits: &Limits,
) -> Result<Label, Failure> {
    let value = checked.known_value(position)?;
    let best = match value {
        Value::Loss => {
            let moves = survey.moves.iter().rev();
            moves.max_by_key(|(_, next)| distance(checked, next)).map(|(label, _)| label.clone())
        }
        // Without distances there are no cycles, so any winning move makes progress.
        Value::Win if distance(checked, position).is_none() => {
            checked.winning_moves(position, 1, limits)?.pop()
        }
        Value::Win | Value::Draw => {
            let mut best = None;
            Referee::new(checked.game(), limits).expand(position, |step| {
                if checked.value(step.next) == Some(value.reversed()) {
                    let distance = distance(checked, step.next);
                    if best.as_ref().is_none_or(|(least, _)| distance < *least) {
                        best = Some((distance, step.label()));
                    }
                }
            })?;
            best.map(|(_, label)| label)
        }
    };
    best.ok_or_else(|| Failure::malformed("the certificate offers no move"))
}

/// What the checker saw fall with some winning move from every won position, where play may cycle.
fn distance(checked: &Checked, position: &Position) -> Option<(Int, usize)> {
    match checked.facts() {
        Facts::Periodic(facts) => {
            let Evidence::Table(table) = &facts.evidence else { return None };
            let size = position.values.first()?;
            let place =
                Place { size: facts.window.fold(size), state: facts.arena.state_of(position)? };
            Some((size.clone(), facts.rank_at(table, place)))
        }
        Facts::Finite(listing) => {
            Some((Int::ZERO, listing.marks[listing.find(position)?].rank.try_into().ok()?))
        }
        Facts::Automatic(_) | Facts::Grundy(_) => None,
    }
}
