//! The direct proof for linear rules, in Lean.

use kernel::Winner;

use super::{Index, Induction};
use crate::script::Assistant::Lean;
use crate::script::lean::given_start;
use crate::script::model::Model;
use crate::script::starts::AboutStarts;
use crate::script::template::part;
use crate::script::term::Term;
use crate::script::theorems::Theorem;
use crate::script::{Argument, Script};

const LINEAR: &str = include_str!("linear.lean");

/// `omega` lacks a few steps of a complete procedure, and is slow among many alternatives.
const SEARCH: &str = "grind (splits := 1000) (gen := 1000) (liaSteps := 1000000)";

pub fn argument(script: &Script, induction: &Induction) -> Argument {
    let model = &script.model;
    let decide = match induction.searches {
        true => format!("first | {SEARCH} | omega"),
        false => format!("first | omega | {SEARCH}"),
    };
    let own = induction.own_names(model).join(", ");
    let tactic = part(LINEAR, "tactic").replace("GAME", &own).replace("DECIDE", &decide);
    let cases = [all_positions(induction), all_actions(model, induction)].join("\n\n");
    let mut theorems = Vec::from_iter(given_start(script, |verdict| {
        format!("{}_at (by arithmetic)", verb(verdict.winner))
    }));
    theorems.extend(induction.theorems.iter().map(|about| for_all_starts(model, induction, about)));
    let proof = induction.blocks(model, LINEAR, tactic, cases, Lean);
    Argument { proof, theorems, ..Argument::default() }
}

fn verb(winner: Winner) -> &'static str {
    if winner == Winner::First { "win" } else { "lose" }
}

fn for_all_starts(model: &Model, induction: &Induction, about: &AboutStarts) -> Theorem {
    let numbers = " _".repeat(induction.start.variables.len());
    let given = [model.allowed.is_some().then_some(" A"), (!about.exact).then_some(" C")];
    let given: String = given.into_iter().flatten().collect();
    let revert = if given.is_empty() { String::new() } else { format!("revert{given}; ") };
    let lemma = format!("{}_{}", verb(about.winner), if about.exact { "exactly" } else { "at" });
    let proof = format!("fun{numbers}{given} => {lemma} (by {revert}arithmetic)");
    induction.start.theorem(about, Lean, proof)
}

fn all_positions(induction: &Induction) -> String {
    let (modes, equations) = (induction.modes.len(), induction.equations);
    let pattern = match equations {
        1 => vec!["rfl"; modes].join(" | "),
        _ => vec![format!("⟨{}⟩", vec!["rfl"; equations].join(", ")); modes].join(" | "),
    };
    let split =
        if equations == 0 { String::new() } else { format!("rcases i.1 with {pattern} <;> ") };
    format!(
        "theorem EachPosition.all {{C}} (h : EachPosition C) {{p}} (i : InPlay p) : C p := by\n  \
         unfold EachPosition at h\n  unfold InPlay at i\n  split at i\n  \
         · {split}simp only [h]\n  all_goals contradiction"
    )
}

fn all_actions(model: &Model, induction: &Induction) -> String {
    let arms = model.actions.iter().zip(&induction.indices).map(|(action, indices)| {
        let variables = action.variables.iter().cloned().map(Term::Variable).collect();
        let pattern = Term::Construct(action.name.clone(), variables).text(Lean);
        let values = |(name, (low, high)): &Index| {
            Vec::from_iter((*low..=*high).map(|value| format!("{name} = {value}")))
        };
        let splits = indices.iter().map(values).map(|values| {
            let pattern = vec!["rfl"; values.len()].join(" | ");
            format!(
                "\n    all_goals obtain {pattern} : {} := by revert L; arithmetic",
                values.join(" ∨ ")
            )
        });
        format!(
            "\n  | {pattern}, L => by{}\n    all_goals (unfold EachAction at H; simp only [H])",
            splits.collect::<String>()
        )
    });
    let arms = if model.actions.is_empty() { " := nofun".to_string() } else { arms.collect() };
    format!("theorem EachAction.all {{C}} (H : EachAction C) {{p}} : ∀ a, Legal p a → C a{arms}")
}
