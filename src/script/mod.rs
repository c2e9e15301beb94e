//! Proof scripts for Lean 4 and Coq.
//!
//! The statement is translated from the rules, once for both (`translate`, `model`, `definitions`,
//! `theorems`). The evidence depends on the kind of certificate:
//!
//! - periodic: the case table where that is small (`cases`), or else `marks` for the kernel to verify;
//! - finite: its `rows`;
//! - automatic: a direct induction where all is `linear`, or else `lean::automata`;
//! - grundy: the nim values of `heaps`.
//!
//! The folders `lean` and `coq` hold what each assistant does with them.

pub mod coq;
pub mod definitions;
pub mod lean;
pub mod model;
pub mod names;
mod outline;
pub mod template;
pub mod term;
pub mod theorems;
pub mod translate;

use kernel::kinds::{automatic, periodic};
use kernel::term::Cond;
use kernel::{Checked, Diagnostic, Facts, Failure, Game, Limits};

use crate::emit::Options;
use crate::kinds::automatic::script::{automata, linear};
use crate::kinds::finite::script::rows::{self, Rows};
use crate::kinds::periodic::script::cases::{self, CaseTable};
use crate::kinds::periodic::script::marks::Marks;
use model::Model;
use names::Names;
use theorems::AboutSizes;

pub use term::Assistant;

/// A search for a condition on the losing positions, for a certificate that carries none. The caller
/// lends it, since nothing here searches for descriptions. The assistant verifies what it finds.
pub type Describer = fn(&Game, &automatic::Facts, &Limits) -> Option<Cond>;

/// Everything that goes into a script, for either assistant.
pub struct Script<'a> {
    pub checked: &'a Checked,
    pub model: Model<'a>,
    pub evidence: Evidence<'a>,
    /// Why one start is proved, where more is known.
    pub shortfall: Option<&'a str>,
}

pub enum Evidence<'a> {
    Cases(Vec<AboutSizes>, CaseTable, &'a periodic::Facts),
    Marks(Vec<AboutSizes>, Marks, &'a periodic::Facts),
    Rows(Rows),
    Linear(Box<linear::Induction>),
    Heaps(crate::kinds::grundy::script::NimEvidence),
    /// For Lean alone.
    Automata(automata::Proof),
}

/// Why there is no script.
pub enum Refusal {
    /// The assistant cannot be given a proof for all starts. A finite certificate may serve for one.
    Uncovered(String),
    Failed(Failure),
}

impl Refusal {
    /// The reason is a clause that can follow "because".
    pub fn uncovered(to: Assistant, reason: &str) -> Refusal {
        let name = to.spell("Lean", "Coq");
        Refusal::Uncovered(format!("a {name} script cannot cover all starts, because {reason}"))
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Refusal {
        Refusal::Failed(failure)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Failure {
        match refusal {
            Refusal::Uncovered(message) => unsolved(message),
            Refusal::Failed(failure) => failure,
        }
    }
}

pub fn script(
    checked: &Checked,
    to: Assistant,
    options: &Options,
    describer: Describer,
) -> Result<String, Refusal> {
    let game = checked.game();
    let names = Names::new(to.spell(lean::FIXED, coq::FIXED), to);
    let mut model = Model::new(game, &names);
    if matches!(checked.facts(), Facts::Periodic(_))
        && game.repetition(&options.limits).is_ok_and(|found| found.narrowed)
    {
        model.narrow();
    }
    let most_moves = to.spell(lean::MOST_MOVES, coq::MOST_MOVES);
    let afford = |moves: usize| match moves > most_moves && !options.any_size {
        true => Err(too_large(moves, most_moves, to)),
        false => Ok(()),
    };
    let evidence = match checked.facts() {
        Facts::Periodic(facts) => periodic_evidence(game, &model, facts, to, afford)?,
        Facts::Finite(listing) if checked.verdict().is_some() => {
            let choices = rows::choices(game, listing, &options.limits)?;
            let reading = listing.marks.len() * to.spell(lean::ROW_COST, coq::ROW_COST);
            afford(choices.saturating_add(reading))?;
            Evidence::Rows(Rows { rows: rows::read(game, &model, listing)?, choices })
        }
        Facts::Finite(_) => {
            return Err(crate::emit::no_start("a script from a finite certificate").into());
        }
        Facts::Automatic(facts) => {
            match linear::induction(&model, facts, &options.limits, describer) {
                Ok(induction) => Evidence::Linear(Box::new(induction)),
                Err(reason) if to == Assistant::Coq => return Err(Refusal::uncovered(to, reason)),
                Err(_) => {
                    let proof = automata::prove(&model, facts, checked.verdict(), options.any_size);
                    Evidence::Automata(
                        proof.map_err(|why| Refusal::uncovered(to, &why.to_string()))?,
                    )
                }
            }
        }
        Facts::Grundy(facts) => Evidence::Heaps(crate::kinds::grundy::script::plan(
            checked, &model, facts, to, options, afford,
        )?),
    };
    let write = to.spell::<fn(&Script) -> String>(lean::write, coq::write);
    Ok(write(&Script { checked, model, evidence, shortfall: options.shortfall.as_deref() }))
}

fn periodic_evidence<'a>(
    game: &Game,
    model: &Model,
    facts: &'a periodic::Facts,
    to: Assistant,
    afford: impl Fn(usize) -> Result<(), Failure>,
) -> Result<Evidence<'a>, Failure> {
    let theorems = || theorems::about_sizes(&facts.winners);
    let cost = to.spell::<fn(&periodic::Facts) -> usize>(lean::cost, coq::cost);
    Ok(match &facts.evidence {
        periodic::Evidence::Strategy(strategy) => {
            match cases::case_table(game, model, facts, strategy) {
                Some(table) => Evidence::Cases(theorems(), table, facts),
                None => {
                    afford(cost(facts))?;
                    Evidence::Marks(theorems(), Marks::of_strategy(game, facts, strategy), facts)
                }
            }
        }
        periodic::Evidence::Table(table) => {
            afford(cost(facts))?;
            Evidence::Marks(theorems(), Marks::of_table(facts, table), facts)
        }
    })
}

fn unsolved(message: impl Into<String>) -> Failure {
    let help = "a script can prove one start: solve the game from it with --method finite";
    Failure::unsolved(Diagnostic::new(message).help(help))
}

fn too_large(moves: usize, most_moves: usize, to: Assistant) -> Failure {
    let name = to.spell("Lean", "Coq");
    let message = format!(
        "the script would be too large to check: {name} would have to verify about {moves} moves, \
         and the limit is {most_moves}"
    );
    Failure::unsolved(Diagnostic::new(message).help("--any-size writes it all the same"))
}
