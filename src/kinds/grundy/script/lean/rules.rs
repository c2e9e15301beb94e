//! The lemmas that tie the rules of one heap to the statement, and to their octal code.

use crate::kinds::grundy::script::{OnOneHeap, Run, WAYS};
use crate::script::Assistant::Lean;
use crate::script::lean::candidates::among_candidates;
use crate::script::term::Term;

impl OnOneHeap {
    /// One arm for each action. `arm` is given its place, and its pattern without the heap.
    fn arms(&self, arm: impl Fn(usize, &str) -> String) -> String {
        let arms = self.actions.iter().enumerate().map(|(index, action)| {
            let values: String = (0..action.variables.len()).map(|at| format!(" v{at}")).collect();
            format!("\n  | {}", arm(index, &format!(".{}{values}", action.name)))
        });
        arms.collect()
    }

    /// What `sums.lean` asks for.
    pub fn definitions(&self, most_parts: usize) -> String {
        format!(
            "/-- What the rules say of one heap. The size that the action names is not looked at. -/\n\
             {}\n\n{}\n\n\
             def mostParts : Nat := {most_parts}\n\n\
             theorem few_parts (n a) : (leftBy n a).length ≤ mostParts := by\n  \
             cases a <;> exact Nat.le_of_ble_eq_true rfl\n\n\
             theorem playable_of_legal {{p}} : ∀ a, Legal p a →\n    \
             ∃ n ∈ p.theHeaps, Playable n a ∧ after p a = leaving p n (leftBy n a){}\n\n\
             theorem legal_of_playable {{p : Position}} {{n}} (m : n ∈ p.theHeaps) : ∀ a, Playable n a →\n    \
             ∃ b, Legal p b ∧ after p b = leaving p n (leftBy n a){}",
            self.by_action("Playable", "Prop", Lean, |action| action.legal.clone()),
            self.by_action("leftBy", "List Int", Lean, |action| action.after.clone()),
            self.arms(|_, action| format!("{action} n, h => ⟨n, h.1, h.2, rfl⟩")),
            self.arms(|_, action| format!("{action} _, h => ⟨{action} n, ⟨m, h⟩, rfl⟩")),
        )
    }

    /// What `choices.lean` asks for.
    pub fn choices(&self) -> String {
        let lists = Term::Append(self.actions.iter().map(|it| it.candidates.clone()).collect());
        let arms = self.arms(|index, action| {
            format!(
                "{action} _, h => ⟨{action} 0, {}, h, rfl⟩",
                among_candidates(&self.actions, index)
            )
        });
        format!(
            "def choicesOn ({} : Int) : List Action :=\n  {}\n\n\
             theorem among_choices {{n}} : ∀ a, Playable n a →\n    \
             ∃ b ∈ choicesOn n, Playable n b ∧ leftBy n b = leftBy n a{arms}",
            self.heap,
            lists.text(Lean)
        )
    }

    /// That the rules have every move of the code.
    pub fn offers(&self, runs: &[Run]) -> String {
        let arms = by_way(runs, ".nil", |run| {
            let (amounts, actions) = (&run.amounts, self.witnesses(run));
            let (low, count, actions) = (amounts.start, amounts.len(), actions.text(Lean));
            format!(".run {low} {count} (fun k x y => {actions}) (by by_arithmetic) <|\n    ")
        });
        format!("theorem rules_offer : ∀ w, Offered w (amountsOf w){arms}")
    }
}

/// The octal code.
pub fn amounts(runs: &[Run]) -> String {
    let arms = by_way(runs, "[]", |run| {
        format!("List.append (List.range' {} {}) <| ", run.amounts.start, run.amounts.len())
    });
    format!(
        "/-- The octal code: what may be taken in each way. -/\ndef amountsOf : Way → List Nat{arms}"
    )
}

fn by_way(runs: &[Run], end: &str, link: impl Fn(&Run) -> String) -> String {
    let arm = |(way, name): (u8, &str)| {
        let links: String = runs.iter().filter(|run| run.way == way).map(&link).collect();
        format!("\n  | .{name} => {links}{end}")
    };
    WAYS.map(arm).concat()
}
