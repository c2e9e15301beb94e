//! Leaves out values of a move's variable that its guard is sure to refuse.
//!
//! A value is left out only if, whatever the later variables are, their sets and the guard meet no
//! error and the guard is false. So the moves and the errors are those of trying every value.

use num_integer::Integer;

use super::Evaluator;
use crate::game::Move;
use crate::term::{Comparison, Cond, Function, Num, Operator, Set, Test, pairs};
use crate::{Int, Limit, Result};

/// Fewer values than this are tried faster than they are narrowed.
const FEW: i128 = 24;
/// Nothing larger is reasoned about, so a product of two numbers cannot overflow.
const LARGEST: i128 = 1 << 62;

/// The numbers `first`, `first + step` and so on to `last`. The step of a single number is 0.
#[derive(Clone, Copy)]
struct Run {
    first: i128,
    last: i128,
    step: i128,
}

/// The value is `slope` times the variable, plus some member of `rest`.
#[derive(Clone, Copy)]
struct Form {
    slope: i128,
    rest: Run,
}

struct Narrower<'a> {
    evaluator: &'a Evaluator,
    /// All the values of the variable, which is the first that is not bound.
    whole: Run,
    /// What the variables after it may be.
    later: Vec<Run>,
}

impl Evaluator {
    /// Appends the values worth trying for the first variable of the move that is not yet bound.
    pub fn candidates(&mut self, rule: &Move, out: &mut Vec<Int>) -> Result<()> {
        let set = &rule.choices[self.locals.len()].1;
        let (Set::Range(low, high), Some(guard)) = (set, &rule.guard) else {
            return self.members(set, out);
        };
        let (low, high) = (self.number(low)?, self.number(high)?);
        let Some(narrower) = Narrower::new(self, rule, &low, &high) else {
            return self.range(low, high, out);
        };
        let run = narrower.restrict(guard, narrower.whole);
        let Some(Run { first, last, step }) = run else { return self.charge(1) };
        let count = (last - first) / step.max(1) + 1;
        self.charge(count)?;
        self.limits.allow(Limit::Megabytes, count / 1_000_000 * 16)?;
        let word = |place| i64::try_from(first + place * step).expect("it is within the range");
        out.extend((0..count).map(word).map(Int::from));
        Ok(())
    }
}

impl Run {
    /// `None` if it is empty.
    fn new(first: i128, last: i128, step: i128) -> Option<Run> {
        (first <= last).then_some(Run { first, last, step: if first == last { 0 } else { step } })
    }

    fn single(self) -> Option<i128> {
        (self.first == self.last).then_some(self.first)
    }

    fn times(self, factor: i128) -> Run {
        let (a, b) = (self.first * factor, self.last * factor);
        Run { first: a.min(b), last: a.max(b), step: self.step * factor.abs() }
    }

    fn plus(self, other: Run) -> Run {
        let step = self.step.gcd(&other.step);
        Run { first: self.first + other.first, last: self.last + other.last, step }
    }

    /// A run that holds both.
    fn join(self, other: Run) -> Run {
        let step = self.step.gcd(&other.step).gcd(&(self.first - other.first));
        Run { first: self.first.min(other.first), last: self.last.max(other.last), step }
    }

    /// The members `x` with `slope * x <= bound`.
    fn at_most(self, slope: i128, bound: i128) -> Option<Run> {
        let Run { first, last, step } = self;
        let excess = |x: i128| slope * x - bound;
        // The fewest steps that take away an excess.
        let steps = |x: i128| Integer::div_ceil(&excess(x), &(slope.abs() * step));
        match (excess(first) > 0, excess(last) > 0) {
            (false, false) => Some(self),
            (false, true) => Run::new(first, last - steps(last) * step, step),
            (true, false) => Run::new(first + steps(first) * step, last, step),
            (true, true) => None,
        }
    }

    /// The members `x` for which `modulus` divides `slope * x + offset`. All, if it is 0.
    fn congruent(self, slope: i128, offset: i128, modulus: i128) -> Option<Run> {
        if modulus == 0 {
            return Some(self);
        }
        let wanted = (-slope * self.first - offset).rem_euclid(modulus);
        let euclid = (slope * self.step).rem_euclid(modulus).extended_gcd(&modulus);
        let period = (wanted % euclid.gcd == 0).then_some(modulus / euclid.gcd)?;
        let first = self.first + (wanted / euclid.gcd * euclid.x).rem_euclid(period) * self.step;
        let step = self.step * period;
        Run::new(first, self.last - (self.last - first).rem_euclid(step.max(1)), step)
    }
}

impl Form {
    /// `None` if its numbers are too large.
    fn new(slope: i128, rest: Run) -> Option<Form> {
        let fits = [slope, rest.first, rest.last, rest.step].iter().all(|it| it.abs() <= LARGEST);
        fits.then_some(Form { slope, rest })
    }

    fn between(low: i128, high: i128) -> Option<Form> {
        Form::new(0, Run::new(low, high, 1)?)
    }

    fn of(value: &Int) -> Option<Form> {
        let value = value.to_i64()?.into();
        Form::between(value, value)
    }

    fn constant(self) -> Option<i128> {
        self.rest.single().filter(|_| self.slope == 0)
    }

    fn times(self, factor: i128) -> Option<Form> {
        Form::new(self.slope * factor, self.rest.times(factor))
    }

    fn plus(self, other: Form) -> Option<Form> {
        Form::new(self.slope + other.slope, self.rest.plus(other.rest))
    }
}

impl<'a> Narrower<'a> {
    /// `None` if the range is short or huge, or the set of a later variable may be in error.
    fn new(evaluator: &'a Evaluator, rule: &Move, low: &Int, high: &Int) -> Option<Self> {
        let whole = Form::between(low.to_i64()?.into(), high.to_i64()?.into())?.rest;
        (whole.last - whole.first >= FEW).then_some(())?;
        let mut narrower = Narrower { evaluator, whole, later: Vec::new() };
        for (_, set) in &rule.choices[evaluator.locals.len() + 1..] {
            let members = narrower.members(set)?;
            narrower.later.push(members);
        }
        Some(narrower)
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
        let Evaluator { values, locals, .. } = self.evaluator;
        match number {
            Num::Literal(value, _) => Form::of(value),
            Num::Variable(_, slot) => Form::of(&values[*slot]),
            Num::Local(local) => match local.index.checked_sub(locals.len()) {
                None => Form::of(&locals[local.index]),
                Some(0) => Form::new(1, Run::new(0, 0, 0)?),
                Some(after) => Form::new(0, *self.later.get(after - 1)?),
            },
            Num::Element(array, index, _) => {
                let offset = self.form(index)?.constant()? - i128::from(array.low.to_i64()?);
                Form::of(values[array.slot..][..array.len].get(usize::try_from(offset).ok()?)?)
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
                let power = i64::try_from(base.checked_pow(exponent.try_into().ok()?)?).ok()?;
                Form::of(&Int::from(power))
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
            Cond::Turn(player) if *player != self.evaluator.turn => return None,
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
