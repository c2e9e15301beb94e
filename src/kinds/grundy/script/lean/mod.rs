//! Nim values as Lean data, with the theorems about heaps that the files of this folder give.

mod rules;

use kernel::kinds::grundy::Repeats;
use kernel::{Winner, comma_separated};
use num_bigint::BigUint;

use super::{Form, NimEvidence, OnOneHeap};
use crate::script::Assistant::Lean;
use crate::script::lean::{EVALUATION, SHAPES, constants, evaluate, given_start};
use crate::script::template::part;
use crate::script::theorems::Theorem;
use crate::script::{Argument, Script};

pub const STATEMENT: &str = include_str!("statement.lean");
const SUMS: &str = include_str!("sums.lean");
const TABLE: &str = include_str!("table.lean");
const OCTAL: &str = include_str!("octal.lean");
const CHOICES: &str = include_str!("choices.lean");
const REPEATING: &str = include_str!("repeating.lean");

pub fn argument(script: &Script, plan: &NimEvidence) -> Argument {
    let rules = OnOneHeap::new(&script.model, plan);
    let every_heap = evaluate(plan.values.len(), plan.heap_cost);
    let by_choices = || {
        let window = part(CHOICES, "window").replace("THE_HEAPS", &every_heap);
        [part(EVALUATION, "candidates"), rules.choices(), window]
    };
    let mut blocks = sums(&rules, plan.most_parts());
    blocks.push(table(plan));
    match &plan.form {
        Form::Octal { reach, runs, .. } => blocks.extend([
            part(OCTAL, "ways"),
            rules::amounts(runs),
            constants(&[("longestStep", *reach)]),
            part(OCTAL, "bridge"),
            rules.offers(runs),
            part(OCTAL, "theorem").replace("THE_HEAPS", &every_heap),
        ]),
        &Form::Repeating { threshold, modulus, step, common, .. } => {
            blocks.extend(by_choices());
            blocks.extend([
                constants(&[
                    ("rulesRepeatFrom", threshold),
                    ("theModulus", modulus),
                    ("longestStep", step),
                    ("commonPeriod", common),
                ]),
                part(SHAPES, "shapes"),
                part(REPEATING, "theorem")
                    .replace("THE_RESIDUES", &evaluate(modulus, plan.heap_cost)),
            ]);
        }
        Form::Bounded => blocks.extend(by_choices()),
    }
    Argument {
        definitions: vec![plan.statement(STATEMENT, Lean)],
        proof: blocks,
        theorems: theorems(script, plan),
        ..Argument::default()
    }
}

/// The last block is the theorem about normal play.
pub fn sums(rules: &OnOneHeap, most_parts: usize) -> Vec<String> {
    let [leaving, lemmas, theorem] = ["leaving", "lemmas", "theorem"].map(|it| part(SUMS, it));
    vec![leaving, rules.definitions(most_parts), lemmas, theorem]
}

/// The packed values, and the proof that they are those of `nimValue`.
fn table(plan: &NimEvidence) -> String {
    let bits = plan.values.iter().fold(1, |all, value| all | value).ilog2() as usize + 1;
    let mut packed = BigUint::ZERO;
    for (heap, value) in plan.values.iter().enumerate() {
        for bit in (0..bits).filter(|bit| value >> bit & 1 == 1) {
            packed.set_bit((heap * bits + bit) as u64, true);
        }
    }
    let (window, listed) = (plan.values.len(), plan.listed().len());
    let mut blocks = vec![
        format!("def packedValues : Nat := {packed:#x}"),
        constants(&[("valueBits", bits), ("windowEnd", window), ("listedCount", listed)]),
        part(TABLE, "packed"),
    ];
    match plan.repeats() {
        Some(Repeats { preperiod, period, .. }) => blocks.extend([
            constants(&[("thePreperiod", preperiod), ("thePeriod", period)]),
            part(TABLE, "periodic").replace("THE_REPEATS", &evaluate(window - listed, 1)),
        ]),
        None => blocks.push(part(TABLE, "bounded")),
    }
    blocks.join("\n\n")
}

fn theorems(script: &Script, plan: &NimEvidence) -> Vec<Theorem> {
    let (scope, right) = match plan.largest_heap() {
        None => {
            (String::new(), "fun heaps => (by_nim_sum heaps fun _ _ n z _ => every_heap_right n z)")
        }
        Some(largest) => (
            format!(" (∀ n ∈ heaps, n ≤ {largest}) →"),
            "fun heaps h => (by_nim_sum heaps fun x m n z l =>\n    \
             right_in_window n z (Nat.lt_succ_of_le (Nat.le_trans l (h x m))))",
        ),
    };
    let theorem = |name, result: &str, sign: &str, half: usize| Theorem {
        name,
        statement: format!(
            "∀ heaps : List Nat,{scope}\n    \
             ({result} (start (heaps.map Int.ofNat)) ↔ nimSum (heaps.map nimValue) {sign} 0)"
        ),
        proof: format!("{right}.{half}"),
    };
    let mut theorems = vec![
        theorem("second_player_wins", "Lose", "=", 1),
        theorem("first_player_wins", "Win", "≠", 2),
    ];
    theorems.extend(plan.repeats().map(|Repeats { preperiod, period, .. }| Theorem {
        name: "values_repeat",
        statement: format!("∀ n, {preperiod} ≤ n → nimValue (n + {period}) = nimValue n"),
        proof: "nimValue_repeats".to_string(),
    }));
    theorems.extend(given_start(script, |verdict| {
        let name = theorems[usize::from(verdict.winner == Winner::First)].name;
        let within = if scope.is_empty() { "" } else { " (by decide +kernel)" };
        let heaps = comma_separated(&verdict.start.values);
        format!("({name} [{heaps}]{within}).mpr (by decide +kernel)")
    }));
    theorems
}
