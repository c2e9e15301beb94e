//! The proof of one start for Lean and Coq, by its rows.

mod coq;
mod lean;
mod rows;

use kernel::Failure;
use kernel::kinds::finite::Listing;

use crate::emit::no_start;
use crate::script::{Argument, Assistant, Script};

pub const COQ_FILES: &[&str] = &[coq::FINITE];

pub fn argument(script: &Script, listing: &Listing) -> Result<Argument, Failure> {
    script.checked.verdict().ok_or_else(|| no_start("a script from a finite certificate"))?;
    let game = script.checked.game();
    let choices = rows::choices(game, listing, &script.options.limits)?;
    let reading = listing.marks.len() * script.to.spell(lean::ROW_COST, coq::ROW_COST);
    script.afford(choices.saturating_add(reading))?;
    let rows = rows::read(game, &script.model, listing)?;
    let argument = match script.to {
        Assistant::Lean => lean::argument(script, &rows, choices),
        Assistant::Coq => coq::argument(script, &rows),
    };
    let scope = "Only the given start is proved. This file says nothing of other starts.";
    Ok(Argument { scope: Some(scope.to_string()), ..argument })
}
