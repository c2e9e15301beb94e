//! The move that the certificate recommends, for the machine or as a hint.

use kernel::{Checked, Failure, Label, Limits, Position, Referee, Value};

use super::menu::Survey;
use crate::kinds::solved;

/// A move that wins and brings the end nearer, or holds a draw, or else puts off the loss.
/// The game must not be over.
pub fn best_move(
    checked: &Checked,
    position: &Position,
    survey: &Survey,
    limits: &Limits,
) -> Result<Label, Failure> {
    let solved = solved(checked);
    let best = match solved.known_value(position)? {
        _ if checked.game().has_scores() => solved.best_move(position, &survey.moves),
        Value::Loss => {
            let moves = survey.moves.iter().rev();
            moves.max_by_key(|(_, next)| solved.distance(next)).map(|(label, _)| label.clone())
        }
        // Without distances there are no cycles, so any winning move makes progress.
        Value::Win if solved.distance(position).is_none() => {
            solved.winning_moves(position, 1, limits)?.pop()
        }
        Value::Win | Value::Draw => {
            let (moves, _) = Referee::new(checked.game(), limits).moves(position)?;
            solved.best_move(position, &moves)
        }
    };
    best.ok_or_else(|| Failure::malformed("the certificate offers no move"))
}
