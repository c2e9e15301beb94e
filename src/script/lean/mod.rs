//! Writes a script for Lean: the statement, the proof from its evidence, and the theorems.

use kernel::kinds::periodic::{Facts, Window};
use kernel::{Verdict, Winner};

use super::Assistant::Lean;
use super::definitions::definition;
use super::model::Model;
use super::outline::headings;
use super::template::{needed_parts_of, part};
use super::term::Term;
use super::theorems::{AboutSizes, about_start};
use super::{Evidence, Script};
use crate::kinds::automatic::script::automata::READING;
use crate::kinds::periodic::script::lean::{cases, marks};

pub use crate::kinds::finite::script::lean::ROW_COST;
pub use crate::kinds::periodic::script::lean::marks::cost;

const STATEMENT: &str = include_str!("statement.lean");
const FUNCTIONS: &str = include_str!("functions.lean");
const GAMES: &str = include_str!("games.lean");
const SIZES: &str = include_str!("sizes.lean");

/// The fixed text that comes before a user's names. The proof binds none of them.
pub const FIXED: &[&str] = &[STATEMENT, FUNCTIONS];

/// The most moves that a kernel is asked to look at, unless the user insists.
pub const MOST_MOVES: usize = 100_000;

/// About how many moves the kernel looks at in one declaration, whose cache it keeps to the end.
pub const MOVES_IN_BATCH: usize = 1_000;

#[derive(Clone)]
pub struct Theorem {
    pub name: &'static str,
    pub statement: String,
    pub proof: String,
}

pub fn write(script: &Script) -> String {
    let model = &script.model;
    let mut rules = vec![model.definitions(Lean), part(STATEMENT, "play")];
    let (proof, theorems) = match &script.evidence {
        Evidence::Automata(automata) => {
            rules.extend(automata.statement.iter().cloned());
            (automata.proof.clone(), automata.theorems.clone())
        }
        Evidence::Cases(about, table, facts) => {
            periodic(script, about, facts, cases::proof(model, table))
        }
        Evidence::Marks(about, marks, facts) => {
            periodic(script, about, facts, marks::proof(model, marks, &facts.arena))
        }
        Evidence::Heaps(plan) => {
            rules.push(plan.statement(crate::kinds::grundy::script::lean::STATEMENT, Lean));
            (
                crate::kinds::grundy::script::lean::proof(script, plan),
                crate::kinds::grundy::script::lean::theorems(script, plan),
            )
        }
        Evidence::Linear(induction) => {
            crate::kinds::automatic::script::linear::lean::proof(script, induction)
        }
        Evidence::Rows(rows) => {
            let theorem = given_start(script, |verdict| {
                crate::kinds::finite::script::lean::about_start(verdict.winner)
            });
            (crate::kinds::finite::script::lean::proof(model, rows), Vec::from_iter(theorem))
        }
    };
    let proof = [part(GAMES, "lemmas"), proof].join("\n\n");

    let rules = [rules, vec![claims(&theorems)]].concat().join("\n\n");
    let needed = |user| needed_parts_of(&[FUNCTIONS, READING], user);
    let for_rules = needed(&rules);
    let for_proof = needed(&proof).into_iter().filter(|f| !for_rules.contains(f));
    let [statement_heading, proof_heading, theorems_heading] = headings(Lean);
    let mut blocks = vec![script.header(Lean), part(STATEMENT, "options"), statement_heading];
    blocks.push(part(STATEMENT, "results"));
    blocks.extend(for_rules.iter().cloned());
    blocks.extend([rules, proof_heading]);
    blocks.extend(for_proof);
    blocks.extend([proof, theorems_heading, conclusion(theorems)]);
    blocks.join("\n\n") + "\n"
}

/// The proof around either evidence for a period, and the theorems that it gives.
fn periodic(
    script: &Script,
    about_sizes: &[AboutSizes],
    facts: &Facts,
    evidence: String,
) -> (String, Vec<Theorem>) {
    let model = &script.model;
    // Marks are compared across a move, so they must already repeat a step before the window.
    let window =
        Window { threshold: facts.window.threshold + facts.arena.max_step, ..facts.window };
    let proof =
        [pile_and_window(model, window), part(SIZES, "window"), evidence, part(SIZES, "theorems")];
    let mut theorems = Vec::from_iter(given_start(script, |verdict| {
        let (result, size) = (result(verdict.winner), &verdict.start.values[0]);
        format!("shown_right {result} {size} (by decide +kernel) (by decide +kernel)")
    }));
    theorems.extend(about_sizes.iter().map(|about| for_all_sizes(model, about, window)));
    (proof.join("\n\n"), theorems)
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
        format!(
            "def windowStart : Nat := {}\ndef thePeriod : Nat := {}",
            window.threshold, window.period
        ),
    ]
    .join("\n\n")
}

/// The tactic that has the kernel try `count` numbers, each of which costs about so many moves.
pub fn evaluate(count: usize, moves: usize) -> String {
    let size = (MOVES_IN_BATCH / moves.max(1)).clamp(1, count.max(1));
    format!("by evaluate {} batches_of {size}", count.div_ceil(size))
}

fn result(winner: Winner) -> &'static str {
    match winner {
        Winner::First => ".nextWins",
        Winner::Second => ".previousWins",
        Winner::Draw => ".noWinner",
    }
}

pub fn given_start(script: &Script, proof: impl FnOnce(&Verdict) -> String) -> Option<Theorem> {
    let verdict = script.checked.verdict()?;
    let statement = about_start(&script.model, verdict).text(Lean);
    Some(Theorem { name: "given_start", statement, proof: proof(verdict) })
}

fn for_all_sizes(model: &Model, about: &AboutSizes, window: Window) -> Theorem {
    let lemma = if about.exact { "result_exactly" } else { "result_whenever" };
    let condition = about.condition(&Term::Variable("n".to_string())).text(Lean);
    let check = evaluate(window.end(), cost_of_size(about));
    let (all, asked) =
        if model.allowed.is_some() { ("", "") } else { ("fun n => ", " n True.intro") };
    Theorem {
        name: about.name,
        statement: about.statement(model, Lean),
        proof: format!(
            "{all}{lemma} {} (fun n => {condition})\n    (by it_repeats) ({check}){asked}",
            result(about.winner)
        ),
    }
}

/// What it takes to hold a theorem against the evidence at one size, counted in moves.
pub fn cost_of_size(about: &AboutSizes) -> usize {
    2 + about.sizes.count() / 20
}

fn claims(theorems: &[Theorem]) -> String {
    let claims: Vec<String> = theorems.iter().map(|it| format!("({})", it.statement)).collect();
    let all = if claims.is_empty() { "True".to_string() } else { claims.join(" ∧\n  ") };
    format!("/-- What is claimed of this game. -/\ndef Claims : Prop :=\n  {all}")
}

fn conclusion(mut theorems: Vec<Theorem>) -> String {
    let proof = match Vec::from_iter(theorems.iter().map(|theorem| theorem.name)).as_slice() {
        [] => "True.intro".to_string(),
        [only] => only.to_string(),
        names => format!("⟨{}⟩", names.join(", ")),
    };
    theorems.push(Theorem { name: "claims_hold", statement: "Claims".to_string(), proof });
    let exclusive = Theorem {
        name: "win_lose_exclusive",
        statement: "∀ p, ¬ (Win p ∧ Lose p)".to_string(),
        proof: "fun _ h => h.1.not_lose h.2".to_string(),
    };
    theorems.insert(0, exclusive);
    let stated = theorems.iter().map(|Theorem { name, statement, proof }| {
        format!("theorem {name} : {statement} :=\n  {proof}\n\n")
    });
    let asked = theorems.iter().map(|theorem| format!("#print axioms {}", theorem.name));
    stated.collect::<String>() + &asked.collect::<Vec<_>>().join("\n")
}
