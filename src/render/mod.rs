//! Writes a format, with the two things that `emit` needs from the solver and may not import.

#[cfg(test)]
mod tests;

use kernel::{Checked, Failure};

use crate::emit::{Format, Options, emit};
use crate::read::Strategy;
use crate::solve::{Request, losing_by_mode};
use crate::strategy::write::none;
use crate::strategy::{Judgement, judge};

/// Writes what was checked, following the strategy of its `author` if it has one. A strategy file is
/// judged first: with moves that take nothing, its lines may let play go round.
pub fn render(
    checked: &Checked,
    author: Option<&Strategy>,
    format: Format,
    options: &Options,
) -> Result<String, Failure> {
    let text = emit(checked, author, format, options, losing_by_mode)?;
    if format != Format::Strategy {
        return Ok(text);
    }
    let request = Request { limits: options.limits, ..Request::default() };
    let strategy = Strategy::read(checked.game(), &text, &request.limits);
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
