//! Writes a script for Lean: the statement, the proof from its evidence, and the theorems.

pub mod candidates;
pub mod tree;

use kernel::Verdict;

use super::Assistant::Lean;
use super::outline::headings;
use super::template::{needed_parts, part};
use super::theorems::Theorem;
use super::{Argument, Script};

pub const STATEMENT: &str = include_str!("statement.lean");
pub const FUNCTIONS: &str = include_str!("functions.lean");
pub const GAMES: &str = include_str!("games.lean");
pub const EVALUATION: &str = include_str!("evaluation.lean");
pub const SHAPES: &str = include_str!("shapes.lean");

/// The fixed text that comes before a user's names. The proof binds none of them.
pub const FIXED: &[&str] = &[STATEMENT, FUNCTIONS];

/// The most moves that a kernel is asked to look at, unless the user insists.
pub const MOST_MOVES: usize = 100_000;

/// About how many moves the kernel looks at in one declaration, whose cache it keeps to the end.
pub const MOVES_IN_BATCH: usize = 1_000;

/// How many times a move costs where the kernel also shows that it repeats.
pub const STEADY_FACTOR: usize = 3;

pub fn write(script: &Script, argument: Argument) -> String {
    let Argument { scope, definitions, proof, theorems, functions, is_by_steps, .. } = argument;
    let rules = vec![script.model.definitions(Lean), part(STATEMENT, "play")];
    let rules = [rules, definitions, vec![claims(&theorems)]].concat().join("\n\n");
    let shared = ["no win is a loss", "over_or_move", "mem_fromTo", "goals and evaluation"]
        .map(|it| part(GAMES, it));
    let proof =
        [&shared[..if is_by_steps { 1 } else { shared.len() }], &proof].concat().join("\n\n");
    let has_players = !is_by_steps || script.model.game.is_partisan();
    let needed = |user| needed_parts(&[FUNCTIONS, functions], user);
    let for_rules = needed(&rules);
    let for_proof = needed(&proof).into_iter().filter(|f| !for_rules.contains(f));
    let [statement_heading, proof_heading, theorems_heading] = headings(Lean);
    let mut blocks = vec![script.header(scope), part(STATEMENT, "options"), statement_heading];
    blocks.push(part(STATEMENT, "results"));
    blocks.extend(has_players.then(|| part(STATEMENT, "players")));
    blocks.extend(for_rules.iter().cloned());
    blocks.extend([rules, proof_heading]);
    blocks.extend(for_proof);
    blocks.extend([proof, theorems_heading, conclusion(theorems)]);
    blocks.join("\n\n") + "\n"
}

/// The tactic that has the kernel try `count` numbers, each of which costs about so many moves.
pub fn evaluate(count: usize, moves: usize) -> String {
    let size = (MOVES_IN_BATCH / moves.max(1)).clamp(1, count.max(1));
    format!("by evaluate {} batches_of {size}", count.div_ceil(size))
}

/// Defines some natural numbers.
pub fn constants(values: &[(&str, usize)]) -> String {
    Vec::from_iter(values.iter().map(|(name, value)| format!("def {name} : Nat := {value}")))
        .join("\n")
}

pub fn given_start(script: &Script, proof: impl FnOnce(&Verdict) -> String) -> Option<Theorem> {
    let verdict = script.checked.verdict()?;
    Some(Theorem::given_start(&script.model, verdict, Lean, proof(verdict)))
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
        let is_short = (statement.chars().chain(proof.chars())).count() + name.len() < 86;
        format!("theorem {name} : {statement} :={}{proof}\n\n", if is_short { " " } else { "\n  " })
    });
    let asked = theorems.iter().map(|theorem| format!("#print axioms {}", theorem.name));
    stated.collect::<String>() + &asked.collect::<Vec<_>>().join("\n")
}
