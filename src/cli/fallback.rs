//! Settling for less than was asked, and saying so on standard error.

use super::meter::Meter;
use crate::check::{Checked, Failure, console};
use crate::emit::{Format, has_script};
use crate::rules::{Diagnostic, Limits};
use crate::solve::{Method, Request, Solution, solve};

/// Says why only the given start is settled, where more was tried.
pub fn note_obstacle(solution: &Solution) {
    if let Some(obstacle) = &solution.obstacle {
        note(&format!("only this start is settled: {obstacle}"));
    }
}

/// The certificate itself, unless the format is a script that its kind cannot have: then a finite
/// certificate for the same start.
pub fn fit_for_script(
    checked: Checked,
    format: Format,
    limits: Limits,
) -> Result<Checked, Failure> {
    if !matches!(format, Format::Lean | Format::Coq) || has_script(&checked) {
        return Ok(checked);
    }
    let reason = "this kind of certificate has no proof script";
    if checked.verdict().is_none() {
        let help = "a script can prove one start: give it with --n, --heaps or --set when solving";
        let message = format!("{reason}, and the game has no start");
        return Err(Failure::Unsolved(Box::new(Diagnostic::new(message).help(help))));
    }
    note(&format!("{reason}, so the script proves only this start, from its finite graph"));
    let request = Request { method: Some(Method::Finite), limits, ..Request::default() };
    let _meter = Meter::start(&request.progress);
    Ok(solve(checked.game(), &request)?.checked)
}

fn note(text: &str) {
    // As a diagnostic, which makes any quoted rules harmless to a terminal.
    console::remark(&format!("note: {}", Diagnostic::new(text)));
}
