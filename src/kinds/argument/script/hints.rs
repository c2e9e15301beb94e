//! The tactic that closes one of the checker's goals: `arithmetic`, with what it has to be told.

use std::collections::BTreeSet;

use kernel::game::Param;
use kernel::kinds::argument::certificate::Part;
use kernel::kinds::argument::citations;
use kernel::kinds::argument::goals::{Goal, Purpose};
use kernel::kinds::argument::logic::{Atom, Meaning, Op, Prop, Sum};
use kernel::kinds::argument::lower::{Lowering, State};
use kernel::kinds::argument::plan::Plan;
use kernel::kinds::argument::refute::{Outcome, refute};
use kernel::term::{Comparison, Cond, Function, Node, Num, Operator, Set};
use kernel::{Failure, Play};

use super::evaluation::{Call, Evaluations, calls};
use super::text::{bullet, filled, remark};
use crate::kinds::argument::spell;
use crate::script::model::Model;
use crate::script::names::Role;
use crate::script::term::Term;
use crate::script::translate::Translator;
use crate::script::{Assistant, Script};

/// Enough to put three piles in order. Each doubles the cases.
const COMPARISONS_FIRST: usize = 3;

/// Proves the goals of one part.
pub struct Prover<'a> {
    pub model: &'a Model<'a>,
    pub to: Assistant,
    pub lowering: Lowering<'a>,
    pub plan: Plan,
    /// Tells its theorems from those of other parts.
    pub suffix: String,
    /// What the theorem in hand calls each slot, and the player to move.
    pub slots: Vec<Term>,
    pub turn: Term,
    goals: Vec<Goal>,
    cited: &'a Part,
    /// The calls in what the goal in hand mentions.
    calls: Vec<Call>,
}

impl<'a> Prover<'a> {
    pub fn new(
        script: &'a Script,
        mut lowering: Lowering<'a>,
        plan: &Plan,
        cited: &'a Part,
        suffix: String,
    ) -> Result<Prover<'a>, Failure> {
        Ok(Prover {
            model: &script.model,
            to: script.to,
            goals: lowering.goals(plan)?,
            plan: plan.bound(lowering.game),
            slots: Vec::new(),
            turn: Term::Variable("turn".into()),
            calls: Vec::new(),
            lowering,
            suffix,
            cited,
        })
    }

    /// What the part may assume of the params.
    pub fn of_params(&self) -> Vec<Term> {
        let conditions = self.model.game.assumed_of_params().chain(&self.plan.when);
        let conditions = conditions.map(|it| self.model.at_position().condition(it));
        natural_params(self.model).into_iter().chain(conditions).collect()
    }

    /// Translates the checker's terms, which name each element of an array by itself.
    fn translator(&self) -> Translator<'a> {
        Translator {
            names: self.model.names,
            variables: self.slots.iter().cloned().enumerate().collect(),
        }
    }

    pub fn term(&self, sum: &Sum) -> Term {
        self.translator().number(&spell::number(&self.lowering, sum)).with_turn(&self.turn)
    }

    /// Notes that the next goal has these expressions in it.
    pub fn mention<'n>(
        &mut self,
        nodes: impl IntoIterator<Item = Node<'n>>,
        at: &State,
    ) -> Result<(), Failure> {
        nodes.into_iter().try_for_each(|node| calls(node, at, &mut self.lowering, &mut self.calls))
    }

    pub fn mention_all<'n>(
        &mut self,
        all: impl IntoIterator<Item = &'n Cond>,
        at: &State,
    ) -> Result<(), Failure> {
        self.mention(all.into_iter().map(Node::Cond), at)
    }

    pub fn mention_call(&mut self, call: Call) {
        self.calls.push(call);
    }

    /// Mentions a rule, with these values for its choices.
    pub fn mention_move(&mut self, rule: usize, values: &[Sum], at: &State) -> Result<(), Failure> {
        let (rule, at) =
            (&self.model.game.moves[rule], State { locals: values.to_vec(), ..at.clone() });
        self.mention(rule.expressions(), &at)?;
        for ((variable, set), value) in rule.choices.iter().zip(values) {
            let (set, filter) = match set {
                Set::Comprehension { variable, .. } => (
                    set.unfiltered(variable).0,
                    set.unfiltered(variable).1.map(|it| (variable, it)),
                ),
                _ => (set, None),
            };
            self.mention_all(
                [&Cond::In(Num::Local(variable.clone()).into(), set.clone().into())],
                &at,
            )?;
            if let Some((kept, filter)) = filter {
                self.mention_all([filter], &at.with(kept, value))?;
            }
        }
        Ok(())
    }

    /// Mentions a reply, and gives the position that it leaves.
    pub fn mention_play(&mut self, play: &Play, at: &State) -> Result<State, Failure> {
        let step = self.lowering.soundly(|me| me.reply(play, at))?.0.1;
        self.mention_all(&play.condition, at)?;
        self.mention(play.values.iter().map(Node::Num), at)?;
        self.mention_move(play.rule, &step.values, at)?;
        Ok(step.after)
    }

    /// The bullet that proves a goal.
    pub fn close(
        &mut self,
        purpose: Purpose,
        evaluations: &mut Evaluations,
    ) -> Result<String, Failure> {
        let goal = self.goals.iter().find(|it| it.purpose == purpose).cloned();
        let (goal, name) = (goal.expect("a script has the checker's goals"), purpose.to_string());
        let mut facts = vec![goal.known.clone(), goal.given.clone(), goal.claim.negated()];
        let mut hints = Vec::new();
        for cited in self.cited.steps.iter().filter(|step| step.goal == name) {
            for (lemma, terms) in citations(cited, &goal, &mut self.lowering)? {
                let (condition, conclusion) = lemma.of(&terms, &mut self.lowering)?;
                facts.push(condition.implies(&conclusion));
                self.mention_all([&lemma.condition, &lemma.conclusion], &State::of(terms.clone()))?;
                hints.push((lemma.name.to_string(), terms));
            }
        }
        let congruences =
            if self.to == Assistant::Coq { self.congruences(&facts) } else { Vec::new() };
        let numbers = self.translator();
        for call in std::mem::take(&mut self.calls) {
            let hint = evaluations.of(&call, &mut self.lowering, &numbers, self.to);
            hints.extend(hint.filter(|hint| !hints.contains(hint)));
        }
        let hints = hints
            .iter()
            .map(|(name, terms)| Term::apply(name, terms.iter().map(|it| self.term(it))));
        let mut tactic = self.arithmetic(&Vec::from_iter(hints), &congruences);
        if self.to == Assistant::Lean && goal.purpose == Purpose::Cover {
            let last = tactic.rfind("arithmetic").expect("it ends in that tactic");
            tactic.insert_str(last, &self.by_order(&goal.claim));
        }
        Ok(format!("{} {}", bullet(&tactic, self.to), remark(&name, self.to)))
    }

    pub fn arithmetic(&self, hints: &[Term], congruences: &[Term]) -> String {
        let (to, has_turn) =
            (self.to, self.model.game.is_partisan() && matches!(self.turn, Term::Variable(_)));
        let mut words = Vec::new();
        match to {
            Assistant::Lean => {
                words.extend(hints.iter().map(|hint| format!("have := {};", hint.text(to))));
                words
                    .push(if has_turn { "cases turn <;> arithmetic" } else { "arithmetic" }.into());
                // A line of Lean that ends in a semicolon would end the block.
                return filled(words, "").replace(";\n", "\n");
            }
            Assistant::Coq => {
                words.extend(hints.iter().map(|hint| format!("pose proof {}.", hint.argument(to))));
                words.extend(congruences.iter().map(|it| {
                    format!("assert ({}) by (clear; intuition congruence).", it.text(to))
                }));
                words.push(
                    if has_turn { "destruct turn; arithmetic." } else { "arithmetic." }.into(),
                );
            }
        }
        filled(words, "")
    }

    /// Takes the cases of what the minima and maxima compare, if there is much of it.
    /// `grind` would come to them last, and so once for each way in which the replies may fail.
    fn by_order(&self, claim: &Prop) -> String {
        let mut pairs = BTreeSet::new();
        for (atom, _) in claim.sums().into_iter().flat_map(|sum| &sum.terms) {
            if let Meaning::Apply(Op::Call(Function::Min | Function::Max), all) =
                self.lowering.terms.meaning(*atom)
            {
                let every = all.iter().flat_map(|a| all.iter().map(move |b| (a, b)));
                pairs.extend(every.filter(|(a, b)| a < b));
            }
        }
        if pairs.len() < COMPARISONS_FIRST {
            return String::new();
        }
        let cases = pairs.into_iter().take(COMPARISONS_FIRST).map(|(a, b)| {
            let order = self.term(a).compare(Comparison::AtMost, self.term(b));
            format!("by_cases {} <;> ", order.text(self.to))
        });
        cases.collect()
    }

    /// That equal arguments give equal values, wherever the checker used it. `lia` does not know.
    fn congruences(&mut self, facts: &[Prop]) -> Vec<Term> {
        let Ok(Outcome::Contradiction(core)) =
            refute(&mut self.lowering.terms, &Vec::from_iter(facts))
        else {
            return Vec::new();
        };
        let call = |atom: Atom| match self.lowering.terms.meaning(atom) {
            Meaning::Apply(op, arguments) => (*op, arguments.clone()),
            _ => unreachable!("only functions have arguments"),
        };
        let value = |op: Op, arguments: &[Sum]| {
            let numbers = arguments.iter().map(|it| spell::number(&self.lowering, it));
            let term = match (op, op.of(numbers.collect())) {
                (Op::Binary(Operator::Power), _) => {
                    Term::apply("toPower", arguments.iter().map(|it| self.term(it)))
                }
                (_, Ok(number)) => self.translator().number(&number),
                (_, Err(test)) => self.translator().condition(&test),
            };
            term.with_turn(&self.turn)
        };
        let congruence = |&(a, b): &(Atom, Atom)| {
            let ((op, xs), (_, ys)) = (call(a), call(b));
            let same = match op {
                Op::Test(_) | Op::IsDigit => value(op, &xs).iff(value(op, &ys)),
                _ => value(op, &xs).compare(Comparison::Equal, value(op, &ys)),
            };
            let differing = xs.iter().zip(&ys).filter(|(x, y)| x != y);
            differing.rfold(same, |rest, (x, y)| {
                self.term(x).compare(Comparison::Equal, self.term(y)).implies(rest)
            })
        };
        core.congruences.iter().map(congruence).collect()
    }
}

pub fn natural_params(model: &Model) -> Vec<Term> {
    let names = model.free.iter().map(|name| Term::Variable(model.names.of(Role::Param, name)));
    names.map(is_natural).collect()
}

pub fn is_natural(number: Term) -> Term {
    Term::number(0).compare(Comparison::AtMost, number)
}

/// The params have the values that the rules give them.
pub fn own_params(script: &Script) -> Vec<Term> {
    let (model, params) = (&script.model, &script.checked.game().params);
    let own = params.iter().enumerate().filter(|(_, it)| model.free.contains(&it.name));
    let equation = |(index, param): (usize, &Param)| {
        let (symbol, rules) = (Num::Param(param.name.clone(), index), model.at_position());
        rules
            .number(&symbol)
            .compare(Comparison::Equal, rules.number(&symbol.clone().bound(params)))
    };
    own.map(equation).collect()
}
