//! Writes a script for Coq.

use super::Assistant::Coq;
use super::definitions::{SECTION, documented};
use super::outline::headings;
use super::template::{needed_parts, part};
use super::theorems::{Theorem, result};
use super::{Argument, Script};
use crate::kinds::Method;

pub const STATEMENT: &str = include_str!("statement.v");
pub const DECIDE: &str = include_str!("decide.v");
pub const FUNCTIONS: &str = include_str!("functions.v");
pub const GAMES: &str = include_str!("games.v");
pub const MARKS: &str = include_str!("marks.v");
const THEOREMS: &str =
    "given_start first_player_wins second_player_wins neither_player_wins values_repeat";

/// The most moves that a kernel is asked to look at, unless the user insists.
pub const MOST_MOVES: usize = 5_000_000;

/// All the fixed text that a script may have.
pub fn fixed() -> Vec<&'static str> {
    let of_kinds = Method::ALL.iter().flat_map(|method| method.coq_files()).copied();
    of_kinds.chain([STATEMENT, DECIDE, FUNCTIONS, GAMES, MARKS, THEOREMS]).collect()
}

/// The theorem about the start, by a tactic that is given its result, and then the others.
pub fn with_given_start(script: &Script, tactic: &str, others: Vec<Theorem>) -> Vec<Theorem> {
    let given = script.checked.verdict().map(|verdict| {
        let proof = format!("{tactic} {}", result(verdict.winner, Coq));
        Theorem::given_start(&script.model, verdict, Coq, proof)
    });
    given.into_iter().chain(others).collect()
}

pub fn write(script: &Script, argument: Argument) -> String {
    let Argument { scope, definitions, proof, theorems, .. } = argument;
    let model = &script.model;
    // The statement holds only the machinery that the rules call, and the proof gets the rest.
    let (rules, candidates) = (model.definitions(Coq), model.candidates(Coq));
    let statements = format!("{rules} {} {}", definitions.join(" "), claims(&theorems));
    let stated = needed_parts(&[FUNCTIONS], &statements);
    let user = format!("{rules} {candidates} {} fromTo forEach absOf", proof.join(" "));
    let mut helpers = needed_parts(&[FUNCTIONS], &user);
    helpers.retain(|function| !stated.contains(function));
    let (stated_decide, helper_decide) = match needed_parts(&[DECIDE], &statements) {
        unused if unused.is_empty() => (unused, vec![part(DECIDE, "decide")]),
        used => (used, Vec::new()),
    };
    let [statement, proof_heading, conclusion] = headings(Coq);
    let blocks = [
        vec![
            script.header(scope),
            statement,
            part(STATEMENT, "imports"),
            part(STATEMENT, "results"),
        ],
        stated_decide,
        stated,
        vec![rules, part(STATEMENT, "play")],
        definitions,
        vec![claims(&theorems), proof_heading],
        helper_decide,
        helpers,
        vec![candidates, part(GAMES, "lists"), part(GAMES, "legal"), part(GAMES, "games")],
        proof,
        vec![conclusion, part(STATEMENT, "exclusive")],
        conclusions(&theorems),
        Vec::from_iter((!model.free.is_empty()).then(|| format!("End {SECTION}."))),
        vec![part(STATEMENT, "assumptions")],
    ];
    blocks.concat().join("\n\n") + "\n"
}

fn claims(theorems: &[Theorem]) -> String {
    let claims = theorems.iter().map(|theorem| format!("({})", theorem.statement));
    let claims = joined(claims, " /\\\n  ", "True");
    documented("What is claimed.", &format!("Definition Claims : Prop :=\n  {claims}."), Coq)
}

fn conclusions(theorems: &[Theorem]) -> Vec<String> {
    let names = theorems.iter().map(|theorem| theorem.name.to_string());
    let all = names.rev().reduce(|rest, name| format!("(conj {name} {rest})"));
    let claims_hold = Theorem {
        name: "claims_hold",
        statement: "Claims".to_string(),
        proof: format!("exact {}", all.as_deref().unwrap_or("I")),
    };
    let proved = theorems.iter().chain([&claims_hold]).map(|theorem| {
        let Theorem { name, statement, proof } = theorem;
        format!("Theorem {name} : {statement}.\nProof. {proof}. Qed.")
    });
    proved.collect()
}

pub fn joined(items: impl Iterator<Item = String>, separator: &str, empty: &str) -> String {
    let items: Vec<String> = items.collect();
    if items.is_empty() { empty.to_string() } else { items.join(separator) }
}
