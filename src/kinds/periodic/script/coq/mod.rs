//! What the two proofs of a period share in Coq.

pub mod marks;

use super::sizes::AboutSizes;
use crate::script::Assistant::Coq;
use crate::script::model::Model;
use crate::script::term::Term;

fn pile_of(model: &Model) -> String {
    format!("Definition pileOf (p : Position) : Z := {} p.", model.fields[0].name)
}

/// The tactic that opens the definitions of this game, and these others.
fn unfold_rules(model: &Model, others: &[String]) -> String {
    let fields = model.fields.iter().map(|field| field.name.as_str());
    let names = (model.allowed.iter().map(|_| "Allowed").chain(fields))
        .chain(others.iter().map(String::as_str));
    format!(
        "Ltac unfoldRules := cbv beta iota delta\n  \
         [Legal after ending stuck start candidates otherPlayer noResult endsIn absOf pileOf {}].",
        names.collect::<Vec<_>>().join(" ")
    )
}

/// A condition on the size of the pile, as a function.
fn of_size(model: &Model, condition: impl FnOnce(&Term) -> Term) -> String {
    let name = &model.fields[0].name;
    format!("(fun {name} : Z => {})", condition(&Term::Variable(name.clone())).text(Coq))
}

/// The starts that are asked about.
fn asked(model: &Model) -> String {
    of_size(model, |size| {
        Term::And(model.allowed.iter().map(|_| Term::apply("Allowed", [size.clone()])).collect())
    })
}

/// The lemma that has the shape of this theorem; each kind of evidence has one of each name.
fn shape(theorem: &AboutSizes) -> &'static str {
    if theorem.exact { "resultExactly" } else { "resultWhenever" }
}
