//! The proof of a period for Lean and Coq: as an argument where the strategy is small, or else by marks.

mod coq;
mod lean;
mod marks;
mod sizes;
mod steps;

use kernel::kinds::periodic::{Evidence, Facts};

use crate::kinds::argument;
use crate::script::{Argument, Assistant, Refusal, Script};
use marks::Marks;

pub const COQ_FILES: &[&str] = &[coq::marks::RAYS, coq::marks::PERIODIC];

pub fn argument(script: &mut Script, facts: &Facts) -> Result<Argument, Refusal> {
    let (game, about) = (script.checked.game(), &sizes::about_sizes(&facts.winners));
    if let Some(argued) = steps::argued(game, facts, about, &script.options.limits) {
        return argument::script::argument(script, &argued);
    }
    if game.repetition(&script.options.limits).is_ok_and(|found| found.narrowed) {
        script.model.narrow();
    }
    let model = &script.model;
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
