//! Writes a script for Coq.

use kernel::Winner;

use super::definitions::documented;
use super::model::Model;
use super::outline::headings;
use super::template::{needed_parts, part};
use super::term::Assistant::Coq;
use super::term::Term;
use super::theorems::{self, AboutSizes};
use super::{Evidence, Script};
use crate::kinds::periodic::script::coq::{cases, marks};

pub use crate::kinds::finite::script::coq::ROW_COST;
pub use crate::kinds::periodic::script::coq::marks::cost;

const STATEMENT: &str = include_str!("statement.v");
const DECIDE: &str = include_str!("decide.v");
const FUNCTIONS: &str = include_str!("functions.v");
const GAMES: &str = include_str!("games.v");

/// All the fixed text of a script.
pub const FIXED: &[&str] = &[
    STATEMENT,
    DECIDE,
    FUNCTIONS,
    GAMES,
    cases::CASES,
    crate::kinds::finite::script::coq::FINITE,
    crate::kinds::automatic::script::linear::coq::LINEAR,
    crate::kinds::grundy::script::coq::STATEMENT,
    crate::kinds::grundy::script::coq::SUMS,
    crate::kinds::grundy::script::coq::CHOICES,
    crate::kinds::grundy::script::coq::OCTAL,
    marks::MARKS,
    marks::RAYS,
    marks::PERIODIC,
    "given_start first_player_wins second_player_wins neither_player_wins values_repeat",
];

/// The most moves that a kernel is asked to look at, unless the user insists.
pub const MOST_MOVES: usize = 5_000_000;

/// What one kind of evidence adds to a script.
pub struct Argument {
    /// Lists of sizes that the claims mention by name.
    pub lists: Vec<String>,
    pub blocks: Vec<String>,
    pub about_sizes: Vec<Theorem>,
    /// The tactic that proves the result of one start, once it is given that result.
    pub about_start: &'static str,
}

pub struct Theorem {
    pub name: &'static str,
    pub statement: String,
    pub tactic: String,
}

pub fn write(script: &Script) -> String {
    let model = &script.model;
    let argument = match &script.evidence {
        Evidence::Cases(sizes, table, facts) => cases::argument(script, sizes, table, facts),
        Evidence::Marks(sizes, marks, facts) => marks::argument(model, sizes, marks, &facts.arena),
        Evidence::Automata(_) => unreachable!("only Lean has a library of automata"),
        Evidence::Heaps(plan) => crate::kinds::grundy::script::coq::argument(model, plan),
        Evidence::Linear(induction) => {
            crate::kinds::automatic::script::linear::coq::argument(model, induction)
        }
        Evidence::Rows(rows) => crate::kinds::finite::script::coq::argument(model, &rows.rows),
    };
    let about_start = script.checked.verdict().map(|verdict| Theorem {
        name: "given_start",
        statement: theorems::about_start(model, verdict).text(Coq),
        tactic: format!("{} {}", argument.about_start, result(verdict.winner)),
    });
    let theorems: Vec<Theorem> = about_start.into_iter().chain(argument.about_sizes).collect();

    // The statement holds only the machinery that the rules call, and the proof gets the rest.
    let (rules, candidates) = (model.definitions(Coq), model.candidates(Coq));
    let statements = format!("{rules} {}", claims(&theorems));
    let stated = needed_parts(FUNCTIONS, &statements);
    let opened = if matches!(script.evidence, Evidence::Linear(_)) {
        crate::kinds::automatic::script::linear::coq::OPENED
    } else {
        ""
    };
    let mut helpers =
        needed_parts(FUNCTIONS, &format!("{rules} {candidates} {opened} fromTo forEach absOf"));
    helpers.retain(|function| !stated.contains(function));
    let (stated_decide, helper_decide) = match needed_parts(DECIDE, &statements) {
        unused if unused.is_empty() => (unused, vec![part(DECIDE, "decide")]),
        used => (used, Vec::new()),
    };
    let [statement, proof, conclusion] = headings(Coq);
    let is_periodic = matches!(script.evidence, Evidence::Cases(..) | Evidence::Marks(..));
    let blocks = [
        vec![script.header(Coq), statement, part(STATEMENT, "imports"), part(STATEMENT, "results")],
        stated_decide,
        stated,
        vec![rules, part(STATEMENT, "play")],
        argument.lists,
        vec![claims(&theorems), proof],
        helper_decide,
        helpers,
        vec![candidates, part(GAMES, "lists"), part(GAMES, "games")],
        Vec::from_iter(is_periodic.then(|| pile_of(model))),
        argument.blocks,
        vec![conclusion, part(STATEMENT, "exclusive")],
        conclusions(&theorems),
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
        tactic: format!("exact {}", all.as_deref().unwrap_or("I")),
    };
    let proved = theorems.iter().chain([&claims_hold]).map(|theorem| {
        let Theorem { name, statement, tactic } = theorem;
        format!("Theorem {name} : {statement}.\nProof. {tactic}. Qed.")
    });
    proved.chain([part(STATEMENT, "assumptions")]).collect()
}

fn pile_of(model: &Model) -> String {
    format!("Definition pileOf (p : Position) : Z := {} p.", model.fields[0].name)
}

/// The tactic that opens the definitions of this game, and these others.
pub fn unfold_rules(model: &Model, others: &[String]) -> String {
    let fields = model.fields.iter().map(|field| field.name.as_str());
    let names = (model.allowed.iter().map(|_| "Allowed").chain(fields))
        .chain(others.iter().map(String::as_str));
    format!(
        "Ltac unfoldRules := cbv beta iota delta\n  \
         [Legal after ending stuck start candidates otherPlayer noResult endsIn absOf pileOf {}].",
        names.collect::<Vec<_>>().join(" ")
    )
}

pub fn result(winner: Winner) -> &'static str {
    match winner {
        Winner::First => "nextWins",
        Winner::Second => "previousWins",
        Winner::Draw => "noWinner",
    }
}

/// A condition on the size of the pile, as a function.
pub fn of_size(model: &Model, condition: impl FnOnce(&Term) -> Term) -> String {
    let name = &model.fields[0].name;
    format!("(fun {name} : Z => {})", condition(&Term::Variable(name.clone())).text(Coq))
}

/// The starts that are asked about.
pub fn asked(model: &Model) -> String {
    of_size(model, |size| {
        Term::And(model.allowed.iter().map(|_| Term::apply("Allowed", [size.clone()])).collect())
    })
}

/// The lemma that has the shape of this theorem; each kind of evidence has one of each name.
pub fn shape(theorem: &AboutSizes) -> &'static str {
    if theorem.exact { "resultExactly" } else { "resultWhenever" }
}

pub fn joined(items: impl Iterator<Item = String>, separator: &str, empty: &str) -> String {
    let items: Vec<String> = items.collect();
    if items.is_empty() { empty.to_string() } else { items.join(separator) }
}
