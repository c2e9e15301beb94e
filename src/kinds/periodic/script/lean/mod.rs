//! The proof of a period in Lean, around either evidence for it.

pub mod marks;

use kernel::kinds::periodic::{Facts, Window};

use super::sizes::AboutSizes;
use crate::script::Assistant::Lean;
use crate::script::definitions::definition;
use crate::script::lean::{constants, evaluate, given_start};
use crate::script::model::Model;
use crate::script::template::part;
use crate::script::term::Term;
use crate::script::theorems::{Theorem, result};
use crate::script::{Argument, Script};

const SIZES: &str = include_str!("sizes.lean");

pub fn argument(
    script: &Script,
    about: &[AboutSizes],
    facts: &Facts,
    evidence: String,
) -> Argument {
    let model = &script.model;
    // Marks are compared across a move, so they must already repeat a step before the window.
    let window =
        Window { threshold: facts.window.threshold + facts.arena.max_step, ..facts.window };
    let proof = vec![
        pile_and_window(model, window),
        part(SIZES, "window"),
        evidence,
        part(SIZES, "theorems"),
    ];
    let mut theorems = Vec::from_iter(given_start(script, |verdict| {
        let (result, size) = (result(verdict.winner, Lean), &verdict.start.values[0]);
        format!("shown_right {result} {size} (by decide +kernel) (by decide +kernel)")
    }));
    theorems.extend(about.iter().map(|about| for_all_sizes(model, about, window)));
    Argument { proof, theorems, ..Argument::default() }
}

/// What the fixed proofs need to know of one game.
fn pile_and_window(model: &Model, window: Window) -> String {
    let pile = &model.fields[0].name;
    let asked = match model.allowed {
        Some(_) => {
            "abbrev Asked (n : Nat) : Prop := Allowed n\n\
             instance (n : Nat) : Decidable (Allowed n) := by unfold Allowed; infer_instance"
        }
        None => "abbrev Asked (n : Nat) : Prop := True",
    };
    [
        definition("pileOf", "(p : Position)", "Int", &Term::Field(pile.clone()), Lean),
        asked.to_string(),
        constants(&[("windowStart", window.threshold), ("thePeriod", window.period)]),
    ]
    .join("\n\n")
}

fn for_all_sizes(model: &Model, about: &AboutSizes, window: Window) -> Theorem {
    let lemma = if about.exact { "result_exactly" } else { "result_whenever" };
    let condition = about.condition(&Term::Variable("n".to_string())).text(Lean);
    let check = evaluate(window.end(), cost_of_size(about));
    let (all, asked) =
        if model.allowed.is_some() { ("", "") } else { ("fun n => ", " n True.intro") };
    let proof = format!(
        "{all}{lemma} {} (fun n => {condition})\n    (by it_repeats) ({check}){asked}",
        result(about.winner, Lean)
    );
    about.theorem(model, Lean, proof)
}

/// What it takes to hold a theorem against the evidence at one size, counted in moves.
fn cost_of_size(about: &AboutSizes) -> usize {
    2 + about.sizes.count() / 20
}
