//! The list of actions that the kernel tries, and the proof that it leaves out no legal one.

use super::EVALUATION;
use crate::script::Assistant::Lean;
use crate::script::model::{Action, Model};
use crate::script::template::part;
use crate::script::term::Term;

pub fn candidates(model: &Model) -> String {
    [model.candidates(Lean), part(EVALUATION, "candidates"), complete(model)].join("\n\n")
}

/// `Legal p a → a ∈ candidates p`, by following the shape of both.
fn complete(model: &Model) -> String {
    let arms = model.actions.iter().enumerate().map(|(index, action)| {
        let proof = among_candidates(&model.actions, index);
        format!("\n  | .{}{}, h => {proof}", action.name, " _".repeat(action.variables.len()))
    });
    let arms = if model.actions.is_empty() { " := nofun".to_string() } else { arms.collect() };
    format!("theorem legal_candidate {{p}} : ∀ {{a}}, Legal p a → a ∈ candidates p{arms}")
}

/// That a legal action is in the joined candidates of all, from `h`, which says that it is legal.
pub fn among_candidates(actions: &[Action], index: usize) -> String {
    let mut proof = among_own_candidates(&actions[index]);
    if index > 0 {
        proof = format!("List.mem_append_right _ ({proof})");
    }
    for _ in index + 1..actions.len() {
        proof = format!("List.mem_append_left _ ({proof})");
    }
    proof
}

fn among_own_candidates(action: &Action) -> String {
    let Term::And(parts) = &action.legal else { unreachable!("legality is a conjunction") };
    let choices = parts.iter().enumerate().take(action.variables.len());
    choices.rfold("List.Mem.head _".to_string(), |inner, (index, choice)| {
        let mut fact = format!("h{}", ".2".repeat(index));
        if index + 1 < parts.len() {
            fact += ".1";
        }
        if action.capped.get(index) == Some(&true) {
            fact = format!(
                "(mem_fromTo.mpr ⟨{fact}.1, by dsimp only [Legal] at h; first | omega | grind⟩)"
            );
        } else if matches!(choice, Term::And(_)) {
            fact = format!("(mem_fromTo.mpr {fact})");
        }
        format!("mem_forEach {fact} ({inner})")
    })
}
