//! The proof of a period for Lean and Coq: by the case table where that is small, or else by marks.

pub mod cases;
mod coq;
mod lean;
mod marks;
mod sizes;

use kernel::Failure;
use kernel::kinds::periodic::{Evidence, Facts};

use crate::script::{Argument, Assistant, Script};
use marks::Marks;

pub const COQ_FILES: &[&str] = &[coq::cases::CASES, coq::marks::RAYS, coq::marks::PERIODIC];

pub fn argument(script: &mut Script, facts: &Facts) -> Result<Argument, Failure> {
    let game = script.checked.game();
    if game.repetition(&script.options.limits).is_ok_and(|found| found.narrowed) {
        script.model.narrow();
    }
    let (model, about) = (&script.model, &sizes::about_sizes(&facts.winners));
    if let Evidence::Strategy(strategy) = &facts.evidence
        && let Some(table) = cases::case_table(game, model, facts, strategy)
    {
        return Ok(match script.to {
            Assistant::Lean => {
                lean::argument(script, about, facts, lean::cases::proof(model, &table))
            }
            Assistant::Coq => coq::cases::argument(script, about, &table, facts),
        });
    }
    script.afford(match script.to {
        Assistant::Lean => lean::marks::cost(facts, about),
        Assistant::Coq => coq::marks::cost(facts, about),
    })?;
    let marks = match &facts.evidence {
        Evidence::Strategy(strategy) => Marks::of_strategy(game, facts, strategy),
        Evidence::Table(table) => Marks::of_table(facts, table),
    };
    Ok(match script.to {
        Assistant::Lean => {
            lean::argument(script, about, facts, lean::marks::proof(model, &marks, &facts.arena))
        }
        Assistant::Coq => coq::marks::argument(script, about, &marks, &facts.arena),
    })
}
