//! Proof scripts for Lean 4 and Coq.
//!
//! The statement is translated from the rules, once for both (`translate`, `model`, `definitions`,
//! `theorems`). The kind of certificate supplies an [`Argument`], and `lean` or `coq` puts the two
//! together. Those folders also hold the lemmas that several kinds use.

pub mod coq;
pub mod definitions;
pub mod effort;
pub mod lean;
pub mod model;
pub mod names;
pub mod outline;
pub mod starts;
pub mod template;
pub mod term;
pub mod theorems;
pub mod translate;

use kernel::kinds::argument::lemmas::LEMMAS;
use kernel::{Checked, Diagnostic, Facts, Failure, Remedy};

use crate::emit::Options;
use crate::kinds::{scores, solved};
use model::Model;
use names::Names;
use theorems::Theorem;

pub use term::Assistant;

/// The script that is asked for.
pub struct Script<'a> {
    pub checked: &'a Checked,
    pub model: Model<'a>,
    pub to: Assistant,
    pub options: &'a Options,
}

/// What a kind of certificate adds to the statement of the rules.
#[derive(Default)]
pub struct Argument {
    /// What is proved, where that is not every start.
    pub scope: Option<String>,
    /// What the theorems mention, beside the rules.
    pub definitions: Vec<String>,
    pub proof: Vec<String>,
    pub theorems: Vec<Theorem>,
    /// For Lean, a file of further functions, each of which is copied if it is mentioned.
    pub functions: &'static str,
    /// For Lean, that the proof does without the lemmas about goals and evaluation.
    pub is_by_steps: bool,
}

/// Why there is no script.
pub enum Refusal {
    /// The assistant cannot be given a proof for all starts. A finite certificate may serve for one.
    Uncovered(Box<Diagnostic>),
    Failed(Failure),
}

impl Script<'_> {
    /// The reason is a clause that can follow "because".
    pub fn uncovered(&self, reason: &str) -> Refusal {
        Refusal::Uncovered(self.shortfall(reason).into())
    }

    /// The same, where only the size stands in the way.
    pub fn oversized(&self, reason: &str) -> Refusal {
        Refusal::Uncovered(self.shortfall(reason).remedy(Remedy::AnySize).into())
    }

    fn shortfall(&self, reason: &str) -> Diagnostic {
        let name = self.to.spell("Lean", "Coq");
        Diagnostic::new(format!("a {name} script cannot cover all starts, because {reason}"))
    }

    /// Refuses to have the assistant look at too many moves, unless the user insists.
    pub fn afford(&self, moves: usize) -> Result<(), Failure> {
        let most_moves = self.to.spell(lean::MOST_MOVES, coq::MOST_MOVES);
        if moves > most_moves && !self.options.any_size {
            return Err(too_large(moves, most_moves, self.to));
        }
        Ok(())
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
            Refusal::Uncovered(why) => Failure::unsolved(why.help(
                "a script can prove one start: solve the game from it with the finite method",
            )),
            Refusal::Failed(failure) => failure,
        }
    }
}

pub fn script(checked: &Checked, to: Assistant, options: &Options) -> Result<String, Refusal> {
    let mut fixed = to.spell(lean::FIXED.to_vec(), coq::fixed());
    fixed.extend(LEMMAS.iter().map(|lemma| lemma.name));
    if checked.game().has_scores() {
        fixed.push(to.spell(scores::script::LEAN, scores::script::COQ));
    }
    let names = Names::new(&fixed, to);
    let model = match checked.facts() {
        Facts::Argument(facts) => Model { free: &facts.free, ..Model::new(&facts.general, &names) },
        _ => Model::new(checked.game(), &names),
    };
    let mut script = Script { checked, model, to, options };
    // A lead is another kind of statement than a win.
    if let Facts::Scores(facts) = checked.facts() {
        return Ok(scores::script::write(&script, facts)?);
    }
    let argument = solved(checked).script(&mut script)?;
    Ok(match to {
        Assistant::Lean => lean::write(&script, argument),
        Assistant::Coq => coq::write(&script, argument),
    })
}

fn too_large(moves: usize, most_moves: usize, to: Assistant) -> Failure {
    let name = to.spell("Lean", "Coq");
    let message = format!(
        "the script would be too large to check: {name} would have to verify about {moves} moves, \
         and the limit is {most_moves}"
    );
    Failure::unsolved(Diagnostic::new(message).remedy(Remedy::AnySize))
}
