//! From the checker's steps, in which some choices are numbers, to every action.

use kernel::Play;
use kernel::kinds::argument::logic::Sum;
use kernel::kinds::argument::lower::State;
use kernel::kinds::argument::rules::Step;
use kernel::term::{Comparison, Set, Typed};

use super::evaluation::members;
use super::hints::Prover;
use super::text::{bullet, conjunct};
use crate::script::Assistant;
use crate::script::names::Role;
use crate::script::term::Term;
use crate::script::translate::Translator;

/// What the hypotheses of a theorem about a move are called.
pub const HYPOTHESES: &str = "isKnown goesOn isLegal";

impl Prover<'_> {
    pub fn step_name(&self, index: usize) -> String {
        format!("aboutMove{}{}", index + 1, self.suffix)
    }

    /// The choices of a step that are variables.
    pub fn choices(&self, step: &Step) -> Vec<String> {
        let all = self.model.actions[step.rule].variables.iter().zip(&step.values);
        all.filter(|(_, value)| value.as_constant().is_none())
            .map(|(name, _)| name.clone())
            .collect()
    }

    pub fn action(&self, rule: usize, values: impl Iterator<Item = Term>) -> Term {
        let heap = self.slots.first().filter(|_| self.model.has_heaps()).cloned();
        Term::Construct(self.model.actions[rule].name.clone(), values.chain(heap).collect())
    }

    pub fn play(&self, play: &Play, rules: &Translator) -> Term {
        self.action(play.rule, play.values.iter().map(|value| rules.number(value)))
    }

    /// A list of the replies, each with when it applies, one to a line.
    pub fn replies(&self, rules: &Translator) -> String {
        let pair = |reply: &Play| {
            let applies = Term::And(reply.condition.iter().map(|it| rules.condition(it)).collect());
            format!("({}, {})", applies.text(self.to), self.play(reply, rules).text(self.to))
        };
        self.list(self.plan.replies.iter().map(pair))
    }

    pub fn list(&self, items: impl Iterator<Item = String>) -> String {
        let items = Vec::from_iter(items);
        let start = if items.len() > 1 { "\n    " } else { "" };
        format!("[{start}{}]", items.join(self.to.spell(",\n    ", ";\n    ")))
    }

    /// That a choice is in its set, out of the hypothesis that the move is legal.
    fn is_offered(&self, rule: usize, choice: usize) -> String {
        let Term::And(parts) = &self.model.actions[rule].legal else {
            unreachable!("it is a conjunction")
        };
        conjunct("isLegal", choice, parts.len() - usize::from(self.model.has_heaps()), self.to)
    }

    /// Names the `v` of each choice from a `{f(v) for v in S}`.
    pub fn sources(&self, step: &Step) -> Vec<String> {
        let (game, to) = (self.model.game, self.to);
        let mut own = step.locals[step.values.len()..].iter().peekable();
        let mut lines = Vec::new();
        for (choice, (_, set)) in game.moves[step.rule].choices.iter().enumerate() {
            let mut set = set;
            loop {
                set = match set {
                    Set::Named(_, definition) => definition,
                    Set::Param(_, index) => match &game.params[*index].definition {
                        Typed::Set(definition) => definition,
                        _ => break,
                    },
                    _ => break,
                };
            }
            let Set::Comprehension { variable, .. } = set else { continue };
            if own.next_if(|(name, _)| *name == variable.name).is_some() {
                let (name, offered) = (
                    self.model.names.of(Role::Bound, &variable.name),
                    self.is_offered(step.rule, choice),
                );
                let tactic = to.spell(
                    format!("obtain ⟨{name}, _, _⟩ := List.mem_flatMap.mp {offered}"),
                    format!("destruct (proj1 (in_flat_map _ _ _) {offered}) as ({name} & ? & ?)."),
                );
                lines.push(tactic);
            }
        }
        lines
    }

    /// Proves of `theAction` what the theorems about the steps say.
    pub fn every_action(&mut self, steps: &[Step], at: &State) -> Vec<String> {
        let (model, to) = (self.model, self.to);
        let patterns = model.actions.iter().map(|action| {
            let mut names = action.variables.clone();
            if model.has_heaps() {
                names.pop();
                names.push("theHeap".into());
            }
            names.join(to.spell(", ", " "))
        });
        let mut lines = vec![match to {
            Assistant::Lean if model.actions.is_empty() => "cases theAction".to_string(),
            Assistant::Lean => {
                format!(
                    "rcases theAction with {}",
                    Vec::from_iter(patterns.map(|it| format!("⟨{it}⟩"))).join(" | ")
                )
            }
            Assistant::Coq => {
                format!("destruct theAction as [{}].", Vec::from_iter(patterns).join(" | "))
            }
        }];
        for rule in 0..model.actions.len() {
            let own =
                Vec::from_iter(steps.iter().enumerate().filter(|(_, step)| step.rule == rule));
            lines.push(bullet(&self.by_values(&own, 0, at), to));
        }
        lines
    }

    /// The steps agree in the choices before this one.
    fn by_values(&mut self, steps: &[(usize, &Step)], choice: usize, at: &State) -> String {
        let to = self.to;
        let Some(&(index, step)) = steps.first() else {
            let clear = to.spell("exfalso; ", "exfalso. ");
            return format!("{clear}{}", self.arithmetic(&[], &[]));
        };
        let Some((variable, set)) = self.model.game.moves[step.rule].choices.get(choice) else {
            let turn = self.model.game.is_partisan().then(|| self.turn.clone());
            let choices = self.choices(step).into_iter().map(Term::Variable);
            let hypotheses = HYPOTHESES.split(' ').map(|it| Term::Variable(it.into()));
            let arguments = self.slots.iter().cloned().chain(turn).chain(choices).chain(hypotheses);
            let proof = Term::apply(&self.step_name(index), arguments).text(to);
            return to.spell(format!("exact {proof}"), format!("exact ({proof})."));
        };
        if step.values[choice].as_constant().is_none() {
            return self.by_values(steps, choice + 1, at);
        }
        let so_far = State { locals: step.values[..choice].to_vec(), ..at.clone() };
        let mut values: Vec<Sum> = members(set, &so_far, &mut self.lowering).unwrap_or_default();
        values.extend(steps.iter().map(|(_, step)| step.values[choice].clone()));
        values.sort();
        values.dedup();
        let name = Term::Variable(self.model.names.of(Role::Bound, &variable.name));
        let cases = Term::Or(
            values
                .iter()
                .map(|it| name.clone().compare(Comparison::Equal, self.term(it)))
                .collect(),
        );
        let (cases, offered) = (cases.text(to), self.is_offered(step.rule, choice));
        let mut lines = vec![match to {
            Assistant::Lean => format!(
                "obtain {} : {cases} := by have := {offered}; clear {HYPOTHESES}; arithmetic",
                vec!["rfl"; values.len()].join(" | ")
            ),
            Assistant::Coq => format!(
                "assert ({cases}) as {} by (pose proof {offered}; clear {HYPOTHESES}; arithmetic).",
                (1..values.len()).fold("->".to_string(), |rest, _| format!("[-> | {rest}]"))
            ),
        }];
        for value in values {
            let own = Vec::from_iter(
                steps.iter().copied().filter(|(_, step)| step.values[choice] == value),
            );
            lines.push(bullet(&self.by_values(&own, choice + 1, at), to));
        }
        lines.join("\n")
    }
}
