//! Proof scripts for Lean 4 and Coq.
//!
//! The statement is translated from the rules, once for both (`translate`, `model`, `definitions`,
//! `theorems`). The evidence is the case table where that is small (`cases`), and otherwise marks
//! that the kernel verifies (`marks`). The folders `lean` and `coq` hold what each does with them.

mod cases;
mod coq;
mod definitions;
mod lean;
mod marks;
mod model;
mod names;
mod outline;
mod template;
mod term;
mod theorems;
mod translate;

use super::Options;
use crate::check::{Checked, Facts, Failure, periodic};
use crate::rules::Diagnostic;
use cases::CaseTable;
use marks::Marks;
use model::Model;
use names::Names;
use theorems::AboutSizes;

pub use term::Assistant;

/// Everything that goes into a script, for either assistant.
struct Script<'a> {
    checked: &'a Checked,
    model: Model<'a>,
    evidence: Evidence<'a>,
}

enum Evidence<'a> {
    Cases(Vec<AboutSizes>, CaseTable),
    Marks(Vec<AboutSizes>, Marks, &'a periodic::Facts),
}

pub fn script(checked: &Checked, to: Assistant, options: &Options) -> Result<String, Failure> {
    let game = checked.game();
    let model = Model::new(game, &Names::new(to.spell(lean::FIXED, coq::FIXED), to));
    let most_moves = to.spell(lean::MOST_MOVES, coq::MOST_MOVES);
    let afford = |moves: usize| match moves > most_moves && !options.any_size {
        true => Err(too_large(moves, most_moves, to)),
        false => Ok(()),
    };
    let Facts::Periodic(facts) = checked.facts() else { todo!() };
    let theorems = || theorems::about_sizes(&facts.winners);
    let cost = to.spell::<fn(&periodic::Facts) -> usize>(lean::cost, coq::cost);
    let evidence = match &facts.evidence {
        periodic::Evidence::Strategy(strategy) => {
            match cases::case_table(game, &model, facts, strategy) {
                Some(table) => Evidence::Cases(theorems(), table),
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
    };
    let write = to.spell::<fn(&Script) -> String>(lean::write, coq::write);
    Ok(write(&Script { checked, model, evidence }))
}

fn too_large(moves: usize, most_moves: usize, to: Assistant) -> Failure {
    let name = to.spell("Lean", "Coq");
    let message = format!(
        "the script would be too large to check: {name} would have to verify about {moves} moves, \
         and the limit is {most_moves}"
    );
    Failure::Unsolved(Box::new(Diagnostic::new(message).help("--any-size writes it all the same")))
}
