//! What `play.lean` needs to know of one game, and the cases by mode that it rests on.

use super::Obstacle;
use super::formulas::Prover;
use super::marks::Marks;
use crate::script::Assistant::Lean;
use crate::script::definitions::definition;
use crate::script::model::{Action, Sort};
use crate::script::term::Term;

const MARKS: [(bool, &str); 2] = [(true, "Lost"), (false, "Won")];

fn numbered(stem: &str, count: usize) -> Vec<String> {
    (0..count).map(|index| format!("{stem}{index}")).collect()
}

/// A pattern for these things, or a proof from them.
fn tuple(parts: &[String]) -> String {
    match parts {
        [only] => only.clone(),
        _ => format!("⟨{}⟩", parts.join(", ")),
    }
}

impl Marks<'_> {
    /// Each field that is a list, by its place, with its length.
    fn arrays(&self) -> Vec<(usize, usize)> {
        let fields = self.model.fields.iter().zip(self.model.game.variables()).enumerate();
        fields
            .filter(|(_, (it, _))| it.sort == Sort::List)
            .map(|(at, (_, it))| (at, it.width()))
            .collect()
    }

    /// A variable for each slot.
    fn slot_names(&self) -> Vec<String> {
        numbered("S", self.slots(&self.general()).len())
    }

    fn slot_binders(&self) -> String {
        let mut names = self.slot_names();
        let turn = self.model.game.is_partisan().then(|| names.pop()).flatten();
        format!(
            "({} : Int){}",
            names.join(" "),
            turn.map(|it| format!(" ({it} : Player)")).unwrap_or_default()
        )
    }

    /// A proof of `Shaped` for a position whose lists are written out.
    pub fn shaped(&self) -> String {
        tuple(&[vec!["rfl".to_string(); self.arrays().len()], vec!["trivial".to_string()]].concat())
    }

    pub fn definitions(&self) -> Vec<String> {
        let (p, position) = (self.general(), "(p : Position)");
        let lengths = self
            .arrays()
            .into_iter()
            .map(|(at, width)| format!("p.{}.length = {width} ∧ ", p[at].0));
        let mut blocks = vec![
            format!(
                "/-- The arrays have their lengths. -/\ndef Shaped {position} : Prop := {}True",
                String::from_iter(lengths)
            ),
            "theorem shaped_after {p} (s : Shaped p) (a) : Shaped (after p a) := by\n  \
             cases a <;> simp_all [Shaped, after, withItem]"
                .to_string(),
            definition("rankOf", position, "List Int", &Term::List(self.rank(&p)), Lean),
        ];
        let slots = Vec::from_iter(self.slot_names().into_iter().map(Term::Variable));
        for (lost, name) in MARKS {
            let at = format!("{name}At");
            blocks.push(definition(
                &at,
                &self.slot_binders(),
                "Prop",
                &self.marked(lost, &slots),
                Lean,
            ));
            blocks.push(definition(
                &format!("Marked{name}"),
                position,
                "Prop",
                &Term::apply(&at, self.slots(&p)),
                Lean,
            ));
        }
        let some_move = self.some_move(&p, |after| Term::apply("Q", [Term::Record(after.clone())]));
        blocks.push(definition(
            "SomeMove",
            "(p : Position) (Q : Position → Prop)",
            "Prop",
            &some_move,
            Lean,
        ));
        blocks.push(self.some_move_is_right());
        blocks
    }

    /// `SomeMove` has the same parts as a legal action, in another order.
    fn some_move_is_right(&self) -> String {
        let parts = |action: &Action| {
            let Term::And(legal) = &action.legal else { unreachable!("`legal` is a conjunction") };
            let (values, facts) =
                (numbered("V", action.variables.len()), numbered("H", legal.len()));
            let chosen =
                values.iter().zip(&facts).flat_map(|(value, fact)| [value.clone(), fact.clone()]);
            let all = chosen.chain(facts[values.len()..].iter().cloned()).chain(["R".to_string()]);
            let legal = if facts.is_empty() { "⟨⟩".to_string() } else { tuple(&facts) };
            (
                tuple(&Vec::from_iter(all)),
                [vec![action.name.clone()], values].concat().join(" "),
                legal,
            )
        };
        let (mut patterns, mut forwards, mut backwards) =
            (String::new(), String::new(), String::new());
        for (index, (all, action, legal)) in self.model.actions.iter().map(parts).enumerate() {
            patterns += &format!("{all} | ");
            forwards += &format!("\n    · exact ⟨.{action}, {legal}, R⟩");
            backwards += &format!(
                "\n    | {action} => obtain {legal} := id L; exact {}.inl {all}",
                ".inr <| ".repeat(index)
            );
        }
        let cases = if backwards.is_empty() { "" } else { " with" };
        format!(
            "theorem someMove_iff {{p Q}} : SomeMove p Q ↔ ∃ a, Legal p a ∧ Q (after p a) := by\n  constructor\n  \
             · rintro ({patterns}⟨⟨⟩⟩){forwards}\n  · intro ⟨A, L, R⟩\n    cases A{cases}{backwards}"
        )
    }

    /// The theorem `marks_keep`, after one for each mode and mark.
    pub fn obligations(&self, prover: &mut Prover) -> Result<Vec<String>, Obstacle> {
        let (space, mut blocks) = (&self.facts.space, Vec::new());
        let general = Vec::from_iter(self.slot_names().into_iter().map(Term::Variable));
        for (lost, name) in MARKS {
            let (mut patterns, mut cases) = (Vec::new(), String::new());
            for mode in 0..space.modes.len() {
                let (tracks, mut slots) =
                    (Vec::from_iter(space.tracks.iter().map(|_| prover.fresh())), general.clone());
                let (fixed, read) = (self.fixed(mode), tracks.iter().cloned().map(Term::Natural));
                let mut pattern = vec!["rfl".to_string(); fixed.len()];
                pattern.extend(
                    tracks.iter().map(|track| format!("{track}, rfl")).chain(["H".to_string()]),
                );
                space
                    .tracks
                    .iter()
                    .copied()
                    .zip(read)
                    .chain(fixed)
                    .for_each(|(slot, it)| slots[slot] = it);
                let (position, marked) = (self.position(&slots), self.reading(mode, lost, &tracks));
                let proof = prover.prove(&marked.clone().implies(self.keeps(lost, &position)))?;
                let claim =
                    marked.implies(Term::apply(&format!("Keeps{name}"), [Term::Record(position)]));
                let (theorem, tracks) = (format!("keeps{name}{mode}"), tracks.join(" "));
                blocks.push(format!(
                    "theorem {theorem} ({tracks} : Nat) : {} :=\n{proof}",
                    claim.text(Lean)
                ));
                patterns.push(tuple(&pattern));
                cases += &format!("\n  · exact {theorem} {tracks} H");
            }
            let keeps =
                Term::apply(&format!("Keeps{name}"), [Term::Record(self.position(&general))]);
            let claim =
                Term::apply(&format!("{name}At"), general.clone()).implies(keeps).text(Lean);
            let (binders, patterns) = (self.slot_binders(), patterns.join("\n    | "));
            blocks.push(format!(
                "theorem keeps{name} {binders} : {claim} := by\n  rintro ({patterns}){cases}"
            ));
        }
        blocks.push(self.every_position());
        Ok(blocks)
    }

    /// Takes a position apart into its slots.
    fn every_position(&self) -> String {
        let arrays = self.arrays();
        let lengths = arrays.iter().map(|(at, _)| format!("L{at}")).chain(["_".to_string()]);
        let fields = numbered("F", self.model.fields.len()).join(", ");
        let mut lines = vec![format!("rintro ⟨{fields}⟩ {}", tuple(&Vec::from_iter(lengths)))];
        for (at, width) in arrays {
            lines.push(format!("have K0 : F{at}.length = {width} := L{at}"));
            let split = |it| format!("obtain ⟨_, _, rfl, K{}⟩ := List.uncons K{it}", it + 1);
            lines.extend((0..width).map(split));
            lines.push(format!("obtain rfl := List.eq_nil_of_length_eq_zero K{width}"));
        }
        let holes = " _".repeat(self.slot_names().len());
        format!(
            "theorem marks_keep : ∀ p, Shaped p → (MarkedLost p → KeepsLost p) ∧ (MarkedWon p → KeepsWon p) := by\n  \
             {}\n  exact ⟨keepsLost{holes}, keepsWon{holes}⟩",
            lines.join("\n  ")
        )
    }
}
