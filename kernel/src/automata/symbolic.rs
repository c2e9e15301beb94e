//! Evaluates the rules' expressions at a position whose numbers are sums of variables.
//!
//! A number becomes a list of cases, of which exactly one holds, for exactly one value of its own
//! variables, wherever the rules are not in error. Where they are is collected in `faults`.

use std::collections::BTreeSet;
use std::fmt::Display;

use super::Numeration;
use super::dfa::Var;
use super::formula::{Formula, Linear};
use crate::term::{Array, Comparison, Cond, Input, Node, Num, Set, pairs};
use crate::{
    Diagnostic, Error, Evaluator, Failure, Game, Inapplicable, Int, Limit, Limits, Player,
};

/// The most cases of one expression or move.
pub const MOST_CASES: usize = 2_000;

/// The most numbers in one `min`, `max`, `xor`, `sum` or `size`, whose work is quadratic.
pub const MOST_OPERANDS: usize = 64;

/// For some values of `vars` the guard holds, and then the value is this.
#[derive(Clone, Debug)]
pub struct Case<T> {
    pub vars: BTreeSet<Var>,
    pub guard: Formula,
    pub value: T,
}

pub type Cases<T> = Result<Vec<Case<T>>, Failure>;

pub fn only<T>(value: T) -> Vec<Case<T>> {
    when(Formula::Constant(true), value)
}

pub fn when<T>(guard: Formula, value: T) -> Vec<Case<T>> {
    Vec::from_iter((!guard.is(false)).then(|| Case { vars: BTreeSet::new(), guard, value }))
}

/// That some case holds, with a value that passes the test.
pub fn some_case<T>(cases: &[Case<T>], mut test: impl FnMut(&T) -> Formula) -> Formula {
    Formula::any(cases.iter().map(|case| case.guard.and(&test(&case.value)).for_some(&case.vars)))
}

pub struct Symbolic<'g> {
    pub game: &'g Game,
    pub numeration: Numeration,
    /// The position, by slot.
    pub slots: Vec<Linear>,
    pub turn: Player,
    pub locals: Vec<Linear>,
    /// Each holds at the positions where some evaluation so far is in error.
    pub faults: Vec<Formula>,
    /// A range of constants with at most this many members becomes one case for each.
    pub unroll: usize,
    /// What has been assumed on the way to the expression at hand.
    path: Case<()>,
    evaluator: Evaluator,
    pub(super) limits: Limits,
    next_var: Var,
    steps: usize,
}

impl<'g> Symbolic<'g> {
    /// The slots use only variables below `first_free`.
    pub fn new(
        game: &'g Game,
        numeration: Numeration,
        slots: Vec<Linear>,
        turn: Player,
        first_free: Var,
        limits: &Limits,
    ) -> Symbolic<'g> {
        Symbolic {
            game,
            numeration,
            slots,
            turn,
            locals: Vec::new(),
            faults: Vec::new(),
            unroll: 16,
            path: Case { vars: BTreeSet::new(), guard: Formula::Constant(true), value: () },
            evaluator: Evaluator::new(&game.source, limits),
            limits: *limits,
            next_var: first_free,
            steps: 0,
        }
    }

    /// A case with a new variable, from which `define` makes its guard and value.
    pub fn fresh<T>(&mut self, define: impl FnOnce(Linear) -> (Formula, T)) -> Vec<Case<T>> {
        let var = self.next_var;
        self.next_var += 1;
        let (guard, value) = define(Linear::var(var));
        when(guard, value)
            .into_iter()
            .map(|case| Case { vars: BTreeSet::from([var]), ..case })
            .collect()
    }

    /// The rules are in error where this holds, on the present path.
    pub fn fault(&mut self, condition: &Formula) {
        let fault = self.path.guard.and(condition).for_some(&self.path.vars);
        self.faults.extend((!fault.is(false)).then_some(fault));
    }

    /// Continues each case with `then`, which may assume that case.
    pub fn each<T, U>(
        &mut self,
        cases: Vec<Case<T>>,
        mut then: impl FnMut(&mut Self, T) -> Cases<U>,
    ) -> Cases<U> {
        let mut all = Vec::new();
        for Case { vars, guard, value } in cases {
            let inner = Case {
                vars: &self.path.vars | &vars,
                guard: self.path.guard.and(&guard),
                value: (),
            };
            self.steps += 1 + if let Formula::All(parts) = &inner.guard { parts.len() } else { 0 };
            self.limits.allow(Limit::Choices, self.steps)?;
            let outer = std::mem::replace(&mut self.path, inner);
            let later = then(self, value);
            self.path = outer;
            all.extend(later?.into_iter().map(|case| Case {
                vars: &vars | &case.vars,
                guard: guard.and(&case.guard),
                ..case
            }));
            if all.len() > MOST_CASES {
                return Err(beyond(format!("a rule has more than {MOST_CASES} cases")));
            }
        }
        Ok(all)
    }

    /// The cases of `then` where the test holds, and of `otherwise` where it does not.
    pub fn branch<T>(
        &mut self,
        test: &Cond,
        mut then: impl FnMut(&mut Self, bool) -> Cases<T>,
    ) -> Cases<T> {
        let holds = self.condition(test)?;
        self.each([when(holds.clone(), true), when(holds.not(), false)].concat(), &mut then)
    }

    /// Runs the real evaluator if the expression reads only what is constant here.
    /// The inner `None` means that it is in error, which is then recorded.
    pub fn concretely<T>(
        &mut self,
        node: Node,
        run: impl FnOnce(&mut Evaluator) -> crate::Result<T>,
    ) -> Result<Option<Option<T>>, Failure> {
        let varies = |values: &[Linear]| values.iter().any(|value| value.as_constant().is_none());
        if node.reads(|input| match input {
            Input::Param(_) => true,
            Input::Slots(slots) => varies(&self.slots[slots]),
            Input::Turn => false,
            Input::Local(index) => varies(&self.locals[index..=index]),
        }) {
            return Ok(None);
        }
        let constants =
            |values: &[Linear]| Vec::from_iter(values.iter().map(|value| value.constant.clone()));
        self.evaluator.enter(&constants(&self.slots), self.turn)?;
        self.evaluator.locals = constants(&self.locals);
        match run(&mut self.evaluator) {
            Err(error) if matches!(*error, Error::Rules(_)) => {
                self.fault(&Formula::Constant(true));
                Ok(Some(None))
            }
            result => Ok(Some(Some(result?))),
        }
    }

    pub fn number(&mut self, expression: &Num) -> Cases<Linear> {
        if let Some(value) = self.concretely(Node::Num(expression), |it| it.number(expression))? {
            return Ok(value.map(|value| only(Linear::constant(value))).unwrap_or_default());
        }
        match expression {
            Num::Literal(value, _) => Ok(only(Linear::constant(value.clone()))),
            Num::Param(..) | Num::Item(..) => Err(not_linear(expression)),
            Num::Variable(_, slot) => Ok(only(self.slots[*slot].clone())),
            Num::Local(local) => Ok(only(self.locals[local.index].clone())),
            Num::Element(array, index, _) => {
                let slots = self.element_slot(array, index)?;
                self.each(slots, |me, slot| Ok(only(me.slots[slot].clone())))
            }
            Num::Binary(operator, a, b, _) => self.with(&[a, b], |me, values| {
                me.operate(*operator, &values[0], &values[1], expression)
            }),
            Num::If(test, yes, no) => {
                self.branch(test, |me, holds| me.number(if holds { yes } else { no }))
            }
            Num::Call(_, arguments, _) if arguments.len() > MOST_OPERANDS => {
                Err(beyond(format!("a function has more than {MOST_OPERANDS} arguments")))
            }
            Num::Call(function, arguments, _) => self
                .with(&Vec::from_iter(arguments), |me, values| {
                    me.call(*function, values, expression)
                }),
            Num::Fold(fold, set, _) => self.fold(*fold, set, expression),
        }
    }

    /// Continues with the values of all these numbers.
    pub fn with<T>(
        &mut self,
        numbers: &[&Num],
        then: impl FnMut(&mut Self, Vec<Linear>) -> Cases<T>,
    ) -> Cases<T> {
        let mut tuples = only(Vec::new());
        for number in numbers {
            let values = self.number(number)?;
            tuples = self.each(tuples, |me, tuple| {
                me.each(values.clone(), |_, value| Ok(only([&tuple[..], &[value]].concat())))
            })?;
        }
        self.each(tuples, then)
    }

    pub fn element_slot(&mut self, array: &Array, index: &Num) -> Cases<usize> {
        self.with(&[index], |me, index| {
            let offset = index[0].shifted(-&array.low);
            me.fault(&offset.between(&Linear::constant(0), &Linear::constant(array.len - 1)).not());
            Ok((0..array.len)
                .flat_map(|at| when(offset.equals(&Linear::constant(at)), array.slot + at))
                .collect())
        })
    }

    /// That `test` holds of the values of these numbers.
    pub fn test(
        &mut self,
        numbers: &[&Num],
        mut test: impl FnMut(&mut Self, Vec<Linear>) -> Result<Formula, Failure>,
    ) -> Result<Formula, Failure> {
        let cases = self.with(numbers, |me, values| Ok(only(test(me, values)?)))?;
        Ok(some_case(&cases, Formula::clone))
    }

    /// `and`, or with `stop` true `or`: a part is evaluated only if none before it was `stop`.
    fn in_turn<T>(
        &mut self,
        stop: bool,
        parts: impl IntoIterator<Item = T>,
        mut truth: impl FnMut(&mut Self, T) -> Result<Formula, Failure>,
    ) -> Result<Formula, Failure> {
        let mut going = Formula::Constant(true);
        for part in parts {
            let mut part = Some(part);
            let reached = self.each(when(going.clone(), ()), |me, ()| {
                part.take().map_or(Ok(Vec::new()), |part| truth(me, part).map(only))
            })?;
            let Some(Case { value: holds, .. }) = reached.first() else { break };
            going = going.and(&if stop { holds.not() } else { holds.clone() });
        }
        Ok(if stop { going.not() } else { going })
    }

    pub fn condition(&mut self, condition: &Cond) -> Result<Formula, Failure> {
        if let Some(holds) = self.concretely(Node::Cond(condition), |it| it.truth(condition))? {
            return Ok(Formula::Constant(holds.unwrap_or(false)));
        }
        match condition {
            Cond::Compare(first, links) => {
                self.in_turn(false, pairs(first, links), |me, (left, comparison, right)| {
                    me.test(&[left, right], |_, values| {
                        Ok(values[0].compare(comparison, &values[1]))
                    })
                })
            }
            Cond::In(value, set) => self.test(&[value], |me, value| me.contains(set, &value[0])),
            Cond::Turn(player) => Ok(Formula::Constant(self.turn == *player)),
            Cond::Not(inner) => Ok(self.condition(inner)?.not()),
            Cond::And(parts) => self.in_turn(false, parts, Self::condition),
            Cond::Or(parts) => self.in_turn(true, parts, Self::condition),
            Cond::If(test, yes, no) => {
                let cases = self.branch(test, |me, holds| {
                    me.condition(if holds { yes } else { no }).map(only)
                })?;
                Ok(some_case(&cases, Formula::clone))
            }
            Cond::Test(test, arguments, _) => self
                .test(&Vec::from_iter(arguments), |me, values| {
                    me.property(*test, &values, condition)
                }),
            Cond::Quantified { every, source, body, .. } => {
                let unroll = std::mem::replace(&mut self.unroll, MOST_OPERANDS);
                let members = self.listed(source, condition);
                self.unroll = unroll;
                self.in_turn(!every, members?, |me, member| {
                    let cases = me.each(vec![member], |me, value| {
                        me.locals.push(value);
                        let holds = me.condition(body);
                        me.locals.pop();
                        holds.map(only)
                    })?;
                    // A member that is absent decides nothing.
                    Ok(match every {
                        true => some_case(&cases, Formula::not).not(),
                        false => some_case(&cases, Formula::clone),
                    })
                })
            }
        }
    }

    pub fn contains(&mut self, set: &Set, value: &Linear) -> Result<Formula, Failure> {
        if let Set::Range(low, high) = set {
            return self.test(&[low, high], |_, ends| Ok(value.between(&ends[0], &ends[1])));
        }
        Ok(some_case(&self.members(set)?, |member| member.equals(value)))
    }

    /// Unlike the cases of a number, any number of these may hold: each gives a member.
    pub fn members(&mut self, set: &Set) -> Cases<Linear> {
        match set {
            Set::Range(low, high) => self.range(low, high),
            Set::One(member) => self.number(member),
            Set::List(items) => self.each(items.iter().flat_map(only).collect(), Self::members),
            Set::Comprehension { value, source, filter, .. } => {
                let source = self.members(source)?;
                self.each(source, |me, member| {
                    me.locals.push(member);
                    let kept = filter
                        .as_ref()
                        .map_or(Ok(Formula::Constant(true)), |filter| me.condition(filter));
                    let values =
                        kept.and_then(|kept| me.each(when(kept, ()), |me, ()| me.number(value)));
                    me.locals.pop();
                    values
                })
            }
            Set::Named(_, definition) => {
                let outer = std::mem::take(&mut self.locals);
                let members = self.members(definition);
                self.locals = outer;
                members
            }
            Set::Array(array) => {
                Ok(self.slots[array.slot..][..array.len].iter().cloned().flat_map(only).collect())
            }
            Set::If(test, yes, no) => {
                self.branch(test, |me, holds| me.members(if holds { yes } else { no }))
            }
            Set::Call(..) | Set::Param(..) => {
                let mut values = Vec::new();
                self.concretely(Node::Set(set), |it| it.members(set, &mut values))?
                    .ok_or_else(|| not_linear(set))?;
                Ok(values.into_iter().map(Linear::constant).flat_map(only).collect())
            }
        }
    }

    fn range(&mut self, low: &Num, high: &Num) -> Cases<Linear> {
        self.with(&[low, high], |me, ends| {
            let (low, high) = (&ends[0], &ends[1]);
            let count = high
                .plus(-1, low)
                .shifted(1)
                .as_constant()
                .and_then(|count| count.max(&Int::ZERO).to_usize());
            if let Some(count) = count.filter(|count| *count <= me.unroll) {
                return Ok((0..count).flat_map(|offset| only(low.shifted(offset))).collect());
            }
            // A variable is never negative, so a member that might be is counted from the low end.
            Ok(me.fresh(|var| match low.is_plainly_natural() {
                true => (var.between(low, high), var),
                false => (low.plus(1, &var).compare(Comparison::AtMost, high), low.plus(1, &var)),
            }))
        })
    }
}

/// A fixed limit was passed. The certificate may well be right.
pub fn beyond(reason: String) -> Failure {
    Failure::unsolved(Diagnostic::new(format!("{reason}, too many for an automaton")))
}

pub fn not_linear(culprit: &dyn Display) -> Failure {
    Inapplicable::NotLinear(culprit.to_string()).into()
}
