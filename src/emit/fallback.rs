//! Solving again where a format needs more than the certificate has, or can hold only less.

use kernel::{Checked, Diagnostic, Exceeded, Failure, Game, Limit, Limits, Remedy};

use super::{Format, Options, emit, needs_complete};
use crate::document::Background;
use crate::kinds::solved;
use crate::script::{Assistant, Refusal, script};
use crate::solve::{Detail, Method, Request, Solution, solve};

/// A few seconds of work, and four times the moves of the largest script.
const MOST_MOVES_FOR_A_SCRIPT: u64 = 20_000_000;

/// What was proved, in this format. Where a script cannot cover all starts, it proves the given
/// one: from the nim values of small heaps, or else from a finite certificate. `note` is told why.
pub fn written(
    checked: &Checked,
    background: &Background,
    format: Format,
    options: &Options,
    note: &mut dyn FnMut(Diagnostic),
) -> Result<String, Failure> {
    kernel::progress::stage("writing");
    if needs_complete(format, options) && !solved(checked).is_complete() {
        let request =
            Request { detail: Detail::Complete, limits: options.limits, ..Request::default() };
        return emit(&solve(checked.game(), &request)?.checked, background, format, options);
    }
    if solved(checked).is_packed() && checked.verdict().is_some() {
        let listed = match format {
            Format::Lean | Format::Coq => Some(solve_for_script(checked.game(), options)?),
            Format::Dot if options.full_graph => None,
            Format::Dot | Format::Strategy => {
                Some(solve(checked.game(), &listing(options.limits))?)
            }
            _ => None,
        };
        if let Some(listed) = listed {
            return written(&listed.checked, background, format, options, note);
        }
    }
    let to = match format {
        Format::Lean => Assistant::Lean,
        Format::Coq => Assistant::Coq,
        _ => return emit(checked, background, format, options),
    };
    let script = |checked: &Checked, options: &Options| script(checked, to, options);
    if to == Assistant::Lean && !options.any_size && solved(checked).is_slow_in_lean() {
        let method = Some(Method::Automatic);
        let request = Request { method, limits: options.limits, ..Request::default() };
        if let Ok(automatic) = solve(checked.game(), &request)
            && let Ok(text) = script(&automatic.checked, options)
        {
            let message = "Lean would be slow to check the argument, so the script uses automata";
            note(Diagnostic::new(message).remedy(Remedy::AnySize));
            return Ok(text);
        }
    }
    let shortfall = match script(checked, options) {
        Err(Refusal::Uncovered(shortfall)) => shortfall,
        result => return Ok(result?),
    };
    if checked.verdict().is_none() {
        let message = format!("{shortfall}; and the game has no start");
        return Err(Diagnostic::new(message)
            .help("a script can prove one start, if it is given when solving")
            .remedy(Remedy::GiveStart)
            .into());
    }
    let options = Options { shortfall: Some(shortfall.message.clone()), ..options.clone() };
    let mut proves_only = |what: &str| {
        let message = format!("{shortfall}; so the script proves only {what}");
        note(Diagnostic { message, ..(*shortfall).clone() });
    };
    if let Some(lesser) = solved(checked).lesser_script()
        && let Ok(text) = script(checked, &options)
    {
        proves_only(lesser);
        return Ok(text);
    }
    proves_only("this start, from its finite graph");
    let finite = solve_for_script(checked.game(), &options)?;
    Ok(script(&finite.checked, &options)?)
}

fn listing(limits: Limits) -> Request {
    Request { method: Some(Method::Finite), limits, listed: true, ..Request::default() }
}

/// Solves the start on its graph, unless that is far larger than any script could hold.
fn solve_for_script(game: &Game, options: &Options) -> Result<Solution, Failure> {
    let mut limits = options.limits;
    if !options.any_size {
        limits.moves = limits.moves.min(MOST_MOVES_FOR_A_SCRIPT);
    }
    match solve(game, &listing(limits)) {
        Err(Failure::Limit(Exceeded { limit: Limit::Moves, .. })) if limits != options.limits => {
            let message = format!(
                "the script would be too large to check: the graph of this start takes over \
                 {MOST_MOVES_FOR_A_SCRIPT} steps"
            );
            let refusal = Diagnostic::new(message).help("give a smaller start");
            Err(Failure::unsolved(refusal.remedy(Remedy::AnySize)))
        }
        result => result,
    }
}
