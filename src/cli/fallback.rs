//! Settling for less than was asked, and saying so on standard error.

use crate::read::Strategy;
use kernel::{Checked, Diagnostic, Exceeded, Failure, Game, Limit};

use super::meter::Meter;
use crate::console;
use crate::emit::{Format, Options, emit};
use crate::kinds::solved;
use crate::script::{Assistant, Refusal, script};
use crate::solve::{Method, Request, Solution, solve};

/// A few seconds of work, and four times the moves of the largest script.
const MOST_MOVES_FOR_A_SCRIPT: u64 = 20_000_000;

/// Says why only the given start is settled, where more was tried.
pub fn note_obstacle(solution: &Solution) {
    if let Some(obstacle) = &solution.obstacle {
        note(&format!("only this start is settled: {obstacle}"));
    }
}

/// What was proved, in this format. Where a script cannot cover all starts, it proves the given
/// one: from the nim values of small heaps, or else from a finite certificate. `origin` names the
/// rules in a message.
pub fn written(
    checked: &Checked,
    author: Option<&Strategy>,
    format: Format,
    options: &Options,
    origin: &str,
) -> Result<String, Failure> {
    let to = match format {
        Format::Lean => Assistant::Lean,
        Format::Coq => Assistant::Coq,
        _ => return Meter::stage("writing", || emit(checked, author, format, options)),
    };
    let script = |checked: &Checked, options: &Options| {
        Meter::stage("writing", || script(checked, to, options))
    };
    let shortfall = match script(checked, options) {
        Err(Refusal::Uncovered(shortfall)) => shortfall,
        result => return Ok(result?),
    };
    if checked.verdict().is_none() {
        let help = "a script can prove one start: give it with --n, --heaps or --set when solving";
        let message = format!("{shortfall}; and the game has no start");
        return Err(Diagnostic::new(message).help(help).into());
    }
    let options = Options { shortfall: Some(shortfall.clone()), ..options.clone() };
    if let Some(lesser) = solved(checked).lesser_script()
        && let Ok(text) = script(checked, &options)
    {
        note(&format!("{shortfall}; so the script proves only {lesser}"));
        return Ok(text);
    }
    note(&format!("{shortfall}; so the script proves only this start, from its finite graph"));
    let finite = solve_for_script(checked.game(), &options).map_err(|why| why.in_text(origin))?;
    Ok(script(&finite.checked, &options)?)
}

/// Solves the start on its graph, unless that is far larger than any script could hold.
fn solve_for_script(game: &Game, options: &Options) -> Result<Solution, Failure> {
    let mut limits = options.limits;
    if !options.any_size {
        limits.moves = limits.moves.min(MOST_MOVES_FOR_A_SCRIPT);
    }
    let request = Request { method: Some(Method::Finite), limits, ..Request::default() };
    match Meter::during(&request.progress, || solve(game, &request)) {
        Err(Failure::Limit(Exceeded { limit: Limit::Moves, .. })) if limits != options.limits => {
            let message = format!(
                "the script would be too large to check: the graph of this start takes over \
                 {MOST_MOVES_FOR_A_SCRIPT} steps"
            );
            let help = "give a smaller start, or try all the same with --any-size";
            Err(Failure::unsolved(Diagnostic::new(message).help(help)))
        }
        result => result,
    }
}

fn note(text: &str) {
    // As a diagnostic, which makes any quoted rules harmless to a terminal.
    console::remark(&format!("note: {}", Diagnostic::new(text)));
}
