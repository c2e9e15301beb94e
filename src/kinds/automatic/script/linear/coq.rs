//! The direct proof for linear rules, in Coq.

use kernel::Winner;

use super::Induction;
use crate::script::Assistant::Coq;
use crate::script::coq::with_given_start;
use crate::script::model::Model;
use crate::script::starts::AboutStarts;
use crate::script::template::part;
use crate::script::{Argument, Script};

pub const LINEAR: &str = include_str!("linear.v");

pub fn argument(script: &Script, induction: &Induction) -> Argument {
    let model = &script.model;
    let fields = model.fields.iter().map(|field| field.name.clone());
    let own = Vec::from_iter(fields.chain(induction.own_names(model))).join(" ");
    let tactic = part(LINEAR, "tactic").replace("GAME", &own);
    let cases = [part(LINEAR, "positions"), all_actions(model, induction)].join("\n\n");
    let for_all_starts = |about: &AboutStarts| {
        let verb = if about.winner == Winner::First { "win" } else { "lose" };
        let tactic = format!("allStarts {verb}{}", if about.exact { "Exactly" } else { "At" });
        induction.start.theorem(about, Coq, tactic)
    };
    let theorems = induction.theorems.iter().map(for_all_starts).collect();
    Argument {
        proof: induction.blocks(model, LINEAR, tactic, cases, Coq),
        theorems: with_given_start(script, "oneStart", theorems),
        ..Argument::default()
    }
}

fn all_actions(model: &Model, induction: &Induction) -> String {
    let (mut patterns, mut steps) = (Vec::new(), String::new());
    for (action, indices) in model.actions.iter().zip(&induction.indices) {
        patterns
            .push(Vec::from_iter((0..action.variables.len()).map(|at| format!("X{at}"))).join(" "));
        let places = action.variables.iter().enumerate();
        let splits = places.filter_map(|(at, name)| {
            let (_, (low, high)) = indices.iter().find(|(index, _)| index == name)?;
            let values = Vec::from_iter((*low..=*high).map(|value| format!("X{at} = {value}")));
            Some(format!("assert ({}) by (revert L; arithmetic).\n    ", values.join(" \\/ ")))
        });
        steps += &format!("\n  - {}clear L. pickCase.", splits.collect::<String>());
    }
    format!(
        "Lemma allActions C : EachAction C -> forall p a, Legal p a -> C a.\n\
         Proof.\n  unfold EachAction. intros H p [{}] L.{steps}\nQed.",
        patterns.join(" | ")
    )
}
