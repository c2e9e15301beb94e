//! Finds winning moves where a certificate values positions but names no moves.
//!
//! `prove-check` prints an opening, so this is built without the solver. It needs no trust: the
//! kernel confirms the move.

pub mod argument;
pub mod automatic;
pub mod grundy;
pub mod labels;
#[cfg(test)]
mod tests;
pub mod witness;

use kernel::certificate::Certificate;
use kernel::{Checked, Facts, Failure, Game, Limits, Referee, Value, Winner};

/// [`kernel::check`], with an opening in the verdict whenever the first player wins by moving.
pub fn check(
    certificate: Certificate,
    expected: Option<&Game>,
    limits: &Limits,
) -> Result<Checked, Failure> {
    let mut checked = kernel::check(certificate, expected, limits)?;
    let Some(won) = checked.verdict().filter(|verdict| verdict.winner == Winner::First) else {
        return Ok(checked);
    };
    let (game, start) = (checked.game(), &won.start);
    let mut found = match checked.facts() {
        Facts::Automatic(facts) => automatic::winning_moves(facts, game, start, 1, limits)?,
        Facts::Grundy(facts) => grundy::winning_moves(facts, game, start, 1, limits)?,
        Facts::Argument(facts) => argument::replies(facts, game, start, limits)?
            .into_iter()
            .take(1)
            .map(|it| it.1)
            .collect(),
        Facts::FiniteBox(facts) => {
            let mut first = None;
            Referee::new(game, limits).expand(start, |step| {
                if first.is_none() && facts.value(step.next) == Some(Value::Loss) {
                    first = Some(step.label());
                }
            })?;
            Vec::from_iter(first)
        }
        _ => Vec::new(),
    };
    if let Some(label) = found.pop() {
        checked.confirm_opening(label, limits)?;
    }
    Ok(checked)
}
