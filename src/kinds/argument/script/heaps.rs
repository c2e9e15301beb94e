//! An argument about heaps: the nim value as a term, and the theorems that make it right.

use kernel::game::Outcome;
use kernel::kinds::argument::goals::Purpose;
use kernel::kinds::argument::logic::{Meaning, Op, Sum};
use kernel::kinds::argument::lower::State;
use kernel::kinds::argument::plan::Claim;
use kernel::term::{Function, Name, Node, Num};
use kernel::{Failure, Winner};

use super::evaluation::Evaluations;
use super::hints::{Prover, natural_params};
use super::moves::HYPOTHESES;
use super::text::{all_of, conjunct, conjunction, hole, integers, refine, theorem, tuple};
use super::{Draft, HEAPS, file, given_start, own_part};
use crate::kinds::grundy::script::sums;
use crate::script::definitions::{definition, documented};
use crate::script::names::Role;
use crate::script::template::part;
use crate::script::term::Term;
use crate::script::theorems::{Theorem, name};
use crate::script::translate::Translator;
use crate::script::{Argument, Assistant, Refusal, Script};

struct Part<'p, 'a> {
    prover: &'p mut Prover<'a>,
    evaluations: &'p mut Evaluations,
    value: Num,
    smaller: Name,
    at: State,
    is_misere: bool,
}

pub(super) fn draft(
    script: &Script,
    provers: &mut [Prover],
    evaluations: &mut Evaluations,
) -> Result<Draft, Refusal> {
    let (model, to, fixed) = (&script.model, script.to, file(script, HEAPS));
    let heap =
        model.names.of(Role::Pile, &model.game.heaps.as_ref().expect("the game has heaps").name);
    let rules =
        Translator { names: model.names, variables: vec![(0, Term::Variable(heap.clone()))] };
    let is_misere = model.game.stuck != Outcome::PreviousWins;
    let (nim_sum, mut theory) = sums(script)?;
    theory.push(part(fixed, "values"));
    theory.push(part(fixed, if is_misere { "misere" } else { "normal" }));
    let opened = ["MoveWorks", "RepliesWork", "ValueIsSound"].into_iter();
    let opened = opened
        .chain(to.spell(&[][..], &["Playable", "leftBy", "heapValue", "totalOf"]).iter().copied());
    let (mut opened, mut steps) = (Vec::from_iter(opened.map(String::from)), Vec::new());
    let (mut cases, mut premises) = (Vec::<(Option<Term>, Term)>::new(), Vec::new());
    for prover in provers.iter_mut() {
        let Claim::Heaps { value, smaller } = prover.plan.claim.clone() else {
            unreachable!("the game has heaps")
        };
        let when = prover.plan.when.as_ref().map(|it| rules.condition(it));
        let earlier = Vec::from_iter(
            cases.iter().map(|(when, _)| Term::And(when.iter().cloned().collect()).negation()),
        );
        cases.push((when.clone(), rules.number(&value)));
        premises.push([natural_params(model), earlier.clone(), Vec::from_iter(when)].concat());
        prover.slots = vec![Term::Variable(heap.clone())];
        let at = prover.lowering.anywhere();
        let mut part = Part { prover, evaluations, value, smaller, at, is_misere };
        let (asked, replies) = (part.named("Asked"), part.named("theReplies"));
        let assumed = Term::And([part.prover.of_params(), earlier].concat());
        let binders = integers(&[heap.clone(), model.names.of(Role::Bound, &part.smaller)], to);
        let list = Term::Variable(part.prover.replies(&rules));
        theory.push(definition(&asked, "", "Prop", &assumed, to));
        theory.push(definition(
            &replies,
            &binders,
            to.spell("List (Prop × Action)", "list (Prop * Action)"),
            &list,
            to,
        ));
        opened.extend([asked, replies]);
        steps.extend(part.theorems(&binders)?);
    }
    let (_, last) = cases.pop().expect("an argument has a part");
    let value = cases
        .into_iter()
        .rfold(last, |rest, (when, value)| Term::And(Vec::from_iter(when)).choose(value, rest));
    let value = definition("heapValue", &integers(&[heap], to), to.spell("Int", "Z"), &value, to);
    let mut definitions = vec![
        documented("The formula for the nim value of a heap.", &value, to),
        part(fixed, "nimValue"),
        nim_sum,
    ];
    definitions.extend(is_misere.then(|| part(fixed, "AllSmall")));
    let theorems = theorems(script, provers, &premises, is_misere);
    Ok(Draft {
        argument: Argument { definitions, theorems, ..Argument::default() },
        theory,
        opened,
        steps,
    })
}

impl Part<'_, '_> {
    fn named(&self, name: &str) -> String {
        format!("{name}{}", self.prover.suffix)
    }

    /// Mentions the value of each of these heaps, and their nim-sum.
    fn mention(&mut self, heaps: &[Sum]) -> Result<(), Failure> {
        for heap in heaps {
            self.prover.mention([Node::Num(&self.value)], &State::of(vec![heap.clone()]))?;
        }
        if heaps.len() > 1 {
            let values = self.prover.lowering.soundly(|me| me.nim_values(&self.value, heaps))?.0;
            self.prover.mention_call((Op::Call(Function::Xor), values));
        }
        Ok(())
    }

    fn close(&mut self, purpose: Purpose, left: &[Sum]) -> Result<String, Failure> {
        let (at, when) = (self.at.clone(), self.prover.plan.when.clone());
        self.prover.mention_all(self.prover.model.game.assumed_of_params().chain(&when), &at)?;
        self.mention(&at.slots)?;
        self.mention(left)?;
        self.prover.close(purpose, self.evaluations)
    }

    fn theorems(&mut self, with_smaller: &str) -> Result<Vec<String>, Failure> {
        let (to, at, is_misere) = (self.prover.to, self.at.clone(), self.is_misere);
        let (heap, asked) = (self.prover.slots[0].text(to), self.named("Asked"));
        let (misere, on_heap) =
            (if is_misere { "True" } else { "False" }, integers(std::slice::from_ref(&heap), to));
        let lines =
            [refine("isKnown isNatural", &hole(to), to), self.close(Purpose::Value, &[0.into()])?];
        let mut theorems = vec![theorem(
            &self.named("aboutValues"),
            &on_heap,
            &format!("ValueIsSound {asked} {heap}"),
            &lines,
            to,
        )];

        let steps = self.prover.lowering.steps(&at)?;
        for (index, step) in steps.iter().enumerate() {
            let small =
                if is_misere { hole(to) } else { to.spell("False.elim", "(False_ind _)").into() };
            let split =
                format!("refine {}{}", tuple(&[hole(to), hole(to), small], to), to.spell("", "."));
            let intro = to.spell(format!("intro {HYPOTHESES}"), format!("intros {HYPOTHESES}."));
            let mut lines = [vec![intro], self.prover.sources(step), vec![split]].concat();
            let purposes =
                [Purpose::Falls { step: index }, Purpose::Away { class: 0, step: index }];
            for purpose in
                purposes.into_iter().chain(is_misere.then_some(Purpose::StaysSmall { step: index }))
            {
                self.prover.mention_move(step.rule, &step.values, &at)?;
                let left = if purpose == purposes[0] { &[][..] } else { &step.after.slots };
                lines.push(self.close(purpose, left)?);
            }
            let action =
                self.prover.action(step.rule, step.values.iter().map(|it| self.prover.term(it)));
            let binders = integers(&[vec![heap.clone()], self.prover.choices(step)].concat(), to);
            let statement = format!("MoveWorks {asked} {misere} {heap} {}", action.argument(to));
            theorems.push(theorem(&self.prover.step_name(index), &binders, &statement, &lines, to));
        }
        let mut lines =
            vec![to.spell(format!("intro {HYPOTHESES}"), format!("intros {HYPOTHESES}."))];
        lines.extend(self.prover.every_action(&steps, &at));
        let (binders, statement) = (
            format!("{on_heap} (theAction : Action)"),
            format!("MoveWorks {asked} {misere} {heap} theAction"),
        );
        theorems.push(theorem(&self.named("aboutMoves"), &binders, &statement, &lines, to));

        let replies = self.prover.plan.replies.clone();
        let wanted = self.prover.lowering.terms.atom(Meaning::Local(self.smaller.clone(), 0));
        let at = State { locals: vec![wanted.clone()], ..at };
        let shape = tuple(&[all_of(replies.len(), &hole(to), to), hole(to)], to);
        let mut lines = vec![refine("isKnown isHeap isSmaller", &shape, to)];
        for (reply, play) in replies.iter().enumerate() {
            let left = self.prover.mention_play(play, &at)?;
            lines.push(self.close(Purpose::Reply { reply }, &left.slots)?);
        }
        self.prover.mention_all(replies.iter().flat_map(|it| &it.condition), &at)?;
        lines.push(self.close(Purpose::Cover, &[])?);
        let (wanted, list) = (self.prover.term(&wanted).text(to), self.named("theReplies"));
        let statement =
            format!("RepliesWork {asked} {misere} {heap} {wanted} ({list} {heap} {wanted})");
        theorems.push(theorem(&self.named("aboutReplies"), with_smaller, &statement, &lines, to));
        Ok(theorems)
    }
}

fn theorems(
    script: &Script,
    provers: &[Prover],
    premises: &[Vec<Term>],
    is_misere: bool,
) -> Vec<Theorem> {
    let (model, to) = (&script.model, script.to);
    let (sizes, arrow) = to.spell(("(heaps.map Int.ofNat)", " → "), ("heaps", " -> "));
    let total = to.spell("nimSum (heaps.map nimValue)", "nimSum (map nimValue heaps)");
    let (is_zero, is_not_zero) = to.spell(("= 0", "≠ 0"), ("= 0%N", "<> 0%N"));
    let (iff, not) = to.spell(("↔", "¬"), ("<->", "~"));
    let lost = match is_misere {
        true => format!("(AllSmall heaps {iff} {total} {is_not_zero})"),
        false => format!("{total} {is_zero}"),
    };
    let won = if is_misere { format!("{not} {lost}") } else { format!("{total} {is_not_zero}") };
    let half = |prover: &Prover, heaps: &str, winner| {
        let suffix = &prover.suffix;
        let asked = format!("({} : Asked{suffix})", to.spell("by arithmetic", "ltac:(arithmetic)"));
        let whole = format!(
            "(byValues aboutValues{suffix} aboutMoves{suffix} aboutReplies{suffix} {asked} {heaps})"
        );
        conjunct(&whole, usize::from(winner == Winner::First), 2, to)
    };
    let theorem = |winner, result: &str, condition: &str| {
        let statements = premises.iter().map(|premises| {
            let allowed = model.allowed.iter().map(|_| format!("Allowed {sizes}"));
            let premises: String =
                premises.iter().map(|it| it.text(to)).chain(allowed).map(|it| it + arrow).collect();
            let all =
                to.spell("∀ heaps : List Nat,", "forall heaps, Forall (fun n => 0 <= n) heaps ->");
            format!("{all} {premises}\n    ({result} (start {sizes}) {iff} {condition})")
                .replace(" \n", "\n")
        });
        let proofs = provers.iter().map(|prover| match to {
            Assistant::Lean => {
                format!("(by intro heaps; intros; exact {})", half(prover, "heaps", winner))
            }
            Assistant::Coq => format!(
                "intros heaps areNatural; intros; exact {}",
                half(prover, "heaps areNatural", winner)
            ),
        });
        let proof = match (to, Vec::from_iter(proofs)) {
            (Assistant::Coq, proofs) if proofs.len() > 1 => format!(
                "refine {}; [{}]",
                tuple(&vec![hole(to); proofs.len()], to),
                proofs.join(" |\n  ")
            ),
            (_, proofs) => tuple(&proofs, to),
        };
        Theorem { name: name(winner), statement: conjunction(statements.collect(), to), proof }
    };
    let mut theorems =
        vec![theorem(Winner::Second, "Lose", &lost), theorem(Winner::First, "Win", &won)];
    let own = own_part(script, provers.iter().map(|it| it.plan.when.as_ref()));
    if let (Some(verdict), Some(own)) = (script.checked.verdict(), own) {
        let heaps =
            Term::List(verdict.start.values.iter().cloned().map(Term::Number).collect()).text(to);
        let proof = match to {
            Assistant::Lean => {
                format!(
                    "by intros; exact {}.mpr (by heapByHeap)",
                    half(&provers[own], &heaps, verdict.winner)
                )
            }
            Assistant::Coq => {
                let natural = "ltac:(repeat (apply Forall_cons; [lia|]); apply Forall_nil)";
                format!(
                    "intros; apply (proj2 {}); heapByHeap",
                    half(&provers[own], &format!("{heaps} {natural}"), verdict.winner)
                )
            }
        };
        theorems.push(given_start(script, verdict, proof));
    }
    theorems
}
