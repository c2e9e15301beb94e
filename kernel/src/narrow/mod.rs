//! Leaves out values of a move's variable with which the move is sure to be illegal.
//!
//! A value is left out only if, whatever the later variables are, their sets and the guard meet no
//! error, and the guard is false or an effect takes a pile below 0. Errors of the other effects do
//! not count then. So the moves and the errors are those of trying every value.

mod form;

use num_integer::Integer;

use crate::Player;
use crate::game::{Effect, Move, Target};
use crate::term::{Array, Comparison, Cond, Function, Num, Operator, Set, Test, pairs};
use form::{Form, Run};

/// Fewer values than this are tried faster than they are narrowed.
const FEW: i128 = 24;
/// So many repay a look at the effects, and at each half of the run.
const MANY: i128 = 128;
const MOST_SPLITS: i128 = 256;
const SPLIT_STEPS: i128 = 8;

/// The least and greatest values of what a move reads, over one position or many.
pub trait Bounds {
    fn slot(&self, slot: usize) -> Option<[i64; 2]>;
    fn local(&self, local: usize) -> Option<[i64; 2]>;
    fn turn(&self) -> Player;
    /// How many of the first slots are piles.
    fn pile_slots(&self) -> usize;
}

pub struct Narrowed {
    /// In rising order.
    runs: Vec<Run>,
    /// What it took to find them, but no more than it saves, so that no limit comes sooner.
    pub steps: i128,
}

impl Narrowed {
    pub fn count(&self) -> i128 {
        self.runs.iter().map(|run| run.count()).sum()
    }

    pub fn values(&self) -> impl Iterator<Item = i64> {
        self.runs.iter().flat_map(|run| run.members())
    }
}

/// The values from `low` to `high` that are worth trying for the move's variable with this index.
/// `None` if the range is short or huge, or a later variable's set may be in error.
pub fn worth_trying(
    bounds: &dyn Bounds,
    rule: &Move,
    index: usize,
    [low, high]: [i64; 2],
) -> Option<Narrowed> {
    let whole = Form::within([low, high])?.rest;
    (whole.count() > if rule.guard.is_some() { FEW } else { MANY }).then_some(())?;
    let mut narrower = Narrower { bounds, index, whole, later: Vec::new() };
    for (_, set) in &rule.choices[index + 1..] {
        let members = narrower.members(set)?;
        narrower.later.push(members);
    }
    let mut restrict = |run: Run| {
        narrower.whole = run;
        narrower.legal(rule)
    };
    let (mut waiting, mut runs) = (Vec::from_iter(restrict(whole)), Vec::new());
    let mut splits = 0..MOST_SPLITS;
    // Bounds are tighter on a half, as for `k * k <= n` or `k == 1 or 2 * k == n`.
    while let Some(run) = waiting.pop() {
        let halves = (run.count() >= MANY && splits.next().is_some())
            .then(|| run.halves().map(&mut restrict).into_iter().flatten())
            .filter(|halves| 4 * halves.clone().map(Run::count).sum::<i128>() <= 3 * run.count());
        match halves {
            Some(halves) => waiting.extend(halves.rev()),
            None => runs.push(run),
        }
    }
    let found = Narrowed { runs, steps: 0 };
    let steps = (whole.count() - found.count()).min(1 + SPLIT_STEPS * splits.start);
    Some(Narrowed { steps, ..found })
}

struct Narrower<'a> {
    bounds: &'a dyn Bounds,
    /// The variable, which is the first that is not bound, and the values in question.
    index: usize,
    whole: Run,
    /// What the variables after it may be.
    later: Vec<Run>,
}

impl Narrower<'_> {
    /// Drops the values with which the move is illegal. `None` if none is left.
    fn legal(&self, rule: &Move) -> Option<Run> {
        let guard = rule.guard.as_ref();
        let run = guard.map_or(Some(self.whole), |guard| self.restrict(guard, self.whole))?;
        if run.count() < MANY || !guard.is_none_or(|guard| self.is_safe(guard)) {
            return Some(run);
        }
        let mut piles = rule.effects.iter().filter_map(|effect| self.new_pile(effect));
        piles.try_fold(run, |run, pile| compare(pile, Comparison::AtLeast, run))
    }

    /// What the effect leaves of a pile. `None` if it assigns no pile, or may be in error.
    fn new_pile(&self, effect: &Effect) -> Option<Form> {
        let Effect::Assign { target, operator, value, .. } = effect else { return None };
        let slot = match target {
            Target::Variable(_, slot) => *slot,
            Target::Element(array, index) => self.element(array, index)?,
        };
        let value = self.form(value).filter(|_| slot < self.bounds.pile_slots())?;
        let Some(operator) = operator else { return Some(value) };
        self.binary(*operator, Form::within(self.bounds.slot(slot)?)?, value)
    }

    /// The slot of an element, if it is sure to be that one.
    fn element(&self, array: &Array, index: &Num) -> Option<usize> {
        let offset = self.form(index)?.constant()? - i128::from(array.low.to_i64()?);
        usize::try_from(offset).ok().filter(|it| *it < array.len).map(|it| array.slot + it)
    }

    /// A run that holds the set. `None` if the set may be in error.
    fn members(&self, set: &Set) -> Option<Run> {
        match set {
            Set::One(member) => self.values(member),
            Set::Range(low, high) => {
                let (low, high) = (self.values(low)?.first, self.values(high)?.last);
                Run::new(low, high.max(low), 1)
            }
            Set::List(items) => {
                let mut runs = items.iter().map(|item| self.members(item));
                let first = runs.next()??;
                runs.try_fold(first, |all, run| Some(all.join(run?)))
            }
            _ => None,
        }
    }

    fn values(&self, number: &Num) -> Option<Run> {
        self.spread(self.form(number)?)
    }

    fn spread(&self, form: Form) -> Option<Run> {
        Some(Form::new(0, self.whole.times(form.slope).plus(form.rest))?.rest)
    }

    /// `None` if the number may be in error.
    fn form(&self, number: &Num) -> Option<Form> {
        match number {
            Num::Literal(value, _) => Form::of(value),
            Num::Variable(_, slot) => Form::within(self.bounds.slot(*slot)?),
            Num::Local(local) => match local.index.checked_sub(self.index) {
                None => Form::within(self.bounds.local(local.index)?),
                Some(0) => Form::new(1, Run::new(0, 0, 0)?),
                Some(after) => Form::new(0, *self.later.get(after - 1)?),
            },
            Num::Element(array, index, _) => {
                Form::within(self.bounds.slot(self.element(array, index)?)?)
            }
            Num::Binary(operator, a, b, _) => self.binary(*operator, self.form(a)?, self.form(b)?),
            Num::Call(Function::Negate, arguments, _) => self.form(&arguments[0])?.times(-1),
            Num::Call(Function::Abs, arguments, _) => {
                let Run { first, last, .. } = self.values(&arguments[0])?;
                Form::between(first.max(-last).max(0), last.max(-first))
            }
            Num::Call(function @ (Function::Min | Function::Max), arguments, _) => {
                let pick = if *function == Function::Min { i128::min } else { i128::max };
                let mut ends =
                    arguments.iter().map(|it| self.values(it).map(|run| (run.first, run.last)));
                let first = ends.next()??;
                let (low, high) =
                    ends.try_fold(first, |a, b| Some((pick(a.0, b?.0), pick(a.1, b?.1))))?;
                Form::between(low, high)
            }
            _ => None,
        }
    }

    fn binary(&self, operator: Operator, a: Form, b: Form) -> Option<Form> {
        match (operator, a.constant(), b.constant()) {
            (Operator::Add, ..) => a.plus(b),
            (Operator::Subtract, ..) => a.plus(b.times(-1)?),
            (Operator::Multiply, Some(factor), _) => b.times(factor),
            (Operator::Multiply, _, Some(factor)) => a.times(factor),
            (Operator::Multiply, ..) => {
                let (a, b) = (self.spread(a)?, self.spread(b)?);
                let ends = a.times(b.first).join(a.times(b.last));
                Form::between(ends.first, ends.last)
            }
            (Operator::Divide, _, Some(divisor @ 1..)) => {
                let Run { first, last, .. } = self.spread(a)?;
                Form::between(first.div_euclid(divisor), last.div_euclid(divisor))
            }
            (Operator::Remainder, Some(a), Some(divisor @ 1..)) => {
                Form::between(a.rem_euclid(divisor), a.rem_euclid(divisor))
            }
            (Operator::Remainder, ..) => {
                Form::between(0, self.spread(b).filter(|run| run.first > 0)?.last - 1)
            }
            (Operator::Power, Some(base), Some(exponent)) => {
                let power = base.checked_pow(exponent.try_into().ok()?)?;
                Form::between(power, power)
            }
            (Operator::Power, _, Some(exponent)) => {
                let Run { first, last, .. } = self.spread(a).filter(|run| run.first >= 0)?;
                let power = |base: i128| base.checked_pow(exponent.try_into().ok()?);
                Form::between(power(first)?, power(last)?)
            }
            _ => None,
        }
    }

    /// Whether the condition is sure not to be in error.
    fn is_safe(&self, condition: &Cond) -> bool {
        let safe = |number| self.form(number).is_some();
        match condition {
            Cond::Compare(first, links) => safe(first) && links.iter().all(|(_, it)| safe(it)),
            Cond::In(value, set) => safe(value) && self.members(set).is_some(),
            Cond::Turn(_) => true,
            Cond::Not(inner) => self.is_safe(inner),
            Cond::And(parts) | Cond::Or(parts) => parts.iter().all(|part| self.is_safe(part)),
            Cond::Test(Test::Prime | Test::Square | Test::Fibonacci, of, _) => safe(&of[0]),
            _ => false,
        }
    }

    /// Drops members at which the condition is false without an error. `None` if none is left.
    fn restrict(&self, condition: &Cond, mut run: Run) -> Option<Run> {
        match condition {
            Cond::Compare(first, links) => {
                for (left, comparison, right) in pairs(first, links) {
                    let sides = self.form(left).zip(self.form(right));
                    let Some(gap) = sides.and_then(|(a, b)| a.plus(b.times(-1)?)) else { break };
                    run = compare(gap, comparison, run)?;
                    if comparison == Comparison::Equal {
                        run =
                            self.remainder_is(right, left, self.remainder_is(left, right, run)?)?;
                    }
                }
            }
            Cond::And(parts) => {
                for part in parts {
                    run = self.restrict(part, run)?;
                    if !self.is_safe(part) {
                        break;
                    }
                }
            }
            Cond::Or(parts) => {
                return parts.iter().filter_map(|part| self.restrict(part, run)).reduce(Run::join);
            }
            Cond::Turn(player) if *player != self.bounds.turn() => return None,
            _ => {}
        }
        Some(run)
    }

    /// The members at which `left`, if it is a remainder, may equal `right`. Both are safe.
    fn remainder_is(&self, left: &Num, right: &Num, run: Run) -> Option<Run> {
        let congruence = || {
            let Num::Binary(Operator::Remainder, dividend, divisor, _) = left else { return None };
            let gap = self.form(dividend)?.plus(self.form(right)?.times(-1)?)?;
            Some((gap, self.form(divisor)?.constant()?))
        };
        let Some((Form { slope, rest }, modulus)) = congruence() else { return Some(run) };
        run.congruent(slope, rest.first, modulus.gcd(&rest.step))
    }
}

/// The members at which a number of this form may compare so with 0.
fn compare(Form { slope, rest }: Form, comparison: Comparison, run: Run) -> Option<Run> {
    match comparison {
        Comparison::AtMost => run.at_most(slope, -rest.first),
        Comparison::Less => run.at_most(slope, -rest.first - 1),
        Comparison::AtLeast => run.at_most(-slope, rest.last),
        Comparison::Greater => run.at_most(-slope, rest.last - 1),
        Comparison::Equal => (run.at_most(slope, -rest.first)?.at_most(-slope, rest.last)?)
            .congruent(slope, rest.first, rest.step),
        Comparison::Unequal => (slope != 0 || rest.single() != Some(0)).then_some(run),
    }
}
