//! Exact evaluation of expressions at a position.

use std::sync::Arc;

use super::expr::{Array, Cond, Fold, Function, Item, Num, Operator, Set, Test};
use super::{Diagnostic, Error, Int, Limit, Limits, Player, Result, Span, number_theory};

/// Evaluates expressions, and counts the work that this takes.
#[derive(Clone, Debug)]
pub struct Evaluator {
    source: Arc<str>,
    limits: Limits,
    /// The bits that hold any number within the limit on digits.
    max_bits: u64,
    /// The position's slots; with heaps, the chosen heap alone.
    pub values: Vec<Int>,
    pub turn: Player,
    /// The bound variables in scope, by index.
    pub locals: Vec<Int>,
    work_here: u64,
    work_before: u64,
}

impl Evaluator {
    /// An evaluator for constant expressions, until [`Evaluator::enter`] gives it a position.
    pub fn new(source: &Arc<str>, limits: &Limits) -> Evaluator {
        Evaluator {
            source: Arc::clone(source),
            limits: *limits,
            max_bits: limits.digits.saturating_mul(3_321_929).div_ceil(1_000_000).max(64),
            values: Vec::new(),
            turn: Player::First,
            locals: Vec::new(),
            work_here: 0,
            work_before: 0,
        }
    }

    /// Moves on to another position, with a fresh allowance of choices.
    #[inline]
    pub fn enter(&mut self, values: &[Int], turn: Player) -> Result<()> {
        self.work_before = self.work_before.saturating_add(self.work_here).saturating_add(1);
        self.work_here = 0;
        self.values.clear();
        self.values.extend_from_slice(values);
        self.turn = turn;
        self.locals.clear();
        Ok(self.limits.allow(Limit::Moves, self.work_before)?)
    }

    /// All the work done so far.
    pub fn work(&self) -> u64 {
        self.work_before.saturating_add(self.work_here)
    }

    /// Accounts for `steps` steps before they are taken.
    #[inline]
    pub fn charge(&mut self, steps: impl TryInto<u64>) -> Result<()> {
        self.work_here = self.work_here.saturating_add(steps.try_into().unwrap_or(u64::MAX));
        Ok(self.limits.allow(Limit::Choices, self.work_here)?)
    }

    #[cold]
    pub fn fault(&self, span: Span, message: String) -> Box<Error> {
        Diagnostic::new(message).at(&self.source, span).into()
    }

    /// Leaves are most of every expression, so they are read without a call.
    #[inline(always)]
    pub fn number(&mut self, expression: &Num) -> Result<Int> {
        match expression {
            Num::Literal(value) | Num::Param(_, value) => Ok(value.clone()),
            Num::Variable(_, slot) => Ok(self.values[*slot].clone()),
            Num::Local(local) => Ok(self.locals[local.index].clone()),
            Num::Binary(operator, left, right, span) => self.binary(*operator, left, right, span),
            _ => self.compound(expression),
        }
    }

    #[inline(never)]
    fn binary(&mut self, operator: Operator, left: &Num, right: &Num, span: &Span) -> Result<Int> {
        let (left, right) = (self.number(left)?, self.number(right)?);
        self.operate(operator, &left, &right, span)
    }

    #[inline(never)]
    fn compound(&mut self, expression: &Num) -> Result<Int> {
        match expression {
            Num::Element(array, index, span) => {
                let slot = self.element_slot(array, index, *span)?;
                Ok(self.values[slot].clone())
            }
            Num::Negate(inner) => Ok(-&self.number(inner)?),
            Num::If(test, yes, no) => {
                let branch = if self.truth(test)? { yes } else { no };
                self.number(branch)
            }
            Num::Call(function, arguments, span) => self.call(*function, arguments, *span),
            Num::Fold(fold, set, span) => self.fold(*fold, set, *span),
            Num::Literal(_)
            | Num::Param(..)
            | Num::Variable(..)
            | Num::Local(_)
            | Num::Binary(..) => self.number(expression),
        }
    }

    #[inline(always)]
    pub fn element_slot(&mut self, array: &Array, index: &Num, span: Span) -> Result<usize> {
        let index = self.number(index)?;
        match (&index - &array.low).to_usize() {
            Some(offset) if offset < array.len => Ok(array.slot + offset),
            _ => Err(self.bad_index(array, &index, span)),
        }
    }

    #[cold]
    fn bad_index(&self, array: &Array, index: &Int, span: Span) -> Box<Error> {
        let (name, low) = (&array.name, &array.low);
        let high = &(low + &Int::from(array.len)) - &Int::ONE;
        self.fault(span, format!("the index {index} is outside `{name}[{low}..{high}]`"))
    }

    #[inline(always)]
    pub fn operate(&mut self, operator: Operator, a: &Int, b: &Int, span: &Span) -> Result<Int> {
        let result = match operator {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Multiply => a * b,
            Operator::Divide => a.quotient(b).ok_or_else(|| self.bad_divisor(b, *span))?,
            Operator::Remainder => a.remainder(b).ok_or_else(|| self.bad_divisor(b, *span))?,
            Operator::Power => self.power(a, b, *span)?,
        };
        if result.to_i64().is_none() || a.to_i64().is_none() {
            self.account_for_big(&result, a)?;
        }
        Ok(result)
    }

    #[cold]
    fn bad_divisor(&self, divisor: &Int, span: Span) -> Box<Error> {
        self.fault(span, format!("the divisor must be positive, but it is {divisor}"))
    }

    #[cold]
    fn account_for_big(&mut self, result: &Int, operand: &Int) -> Result<()> {
        if result.bits() > self.max_bits {
            return Err(self.limits.exceeded(Limit::Digits).into());
        }
        self.charge(result.bits().max(operand.bits()) / 32)
    }

    #[inline]
    fn power(&mut self, base: &Int, exponent: &Int, span: Span) -> Result<Int> {
        if let (Some(base), Some(exponent)) = (base.to_i64(), exponent.to_i64())
            && let Some(power) = u32::try_from(exponent).ok().and_then(|e| base.checked_pow(e))
        {
            return Ok(Int::from(power));
        }
        self.large_power(base, exponent, span)
    }

    #[cold]
    fn large_power(&mut self, base: &Int, exponent: &Int, span: Span) -> Result<Int> {
        if exponent.is_negative() {
            let message = format!("the exponent must not be negative, but it is {exponent}");
            return Err(self.fault(span, message));
        }
        if base.bits() <= 1 {
            // The powers of -1, 0 and 1 depend only on the parity of a positive exponent.
            let odd = exponent.remainder(&Int::from(2)) == Some(Int::ONE);
            return Ok(base.pow(if odd { 1 } else { 2 }));
        }
        let fits = |e: &u32| (base.bits() - 1).saturating_mul(u64::from(*e)) <= self.max_bits;
        match exponent.to_i64().and_then(|e| u32::try_from(e).ok()).filter(fits) {
            Some(exponent) => Ok(base.pow(exponent)),
            None => Err(self.limits.exceeded(Limit::Digits).into()),
        }
    }

    fn call(&mut self, function: Function, arguments: &[Num], span: Span) -> Result<Int> {
        let mut natural = |name: &str| {
            let value = self.natural(name, &arguments[0], span)?;
            self.charge((value.bits() / 64).pow(2)).map(|()| value)
        };
        match function {
            Function::Abs => Ok(self.number(&arguments[0])?.abs()),
            Function::Isqrt => Ok(natural("isqrt")?.isqrt().unwrap_or(Int::ZERO)),
            Function::Golden => Ok(number_theory::golden(&natural("golden")?)),
            Function::FibonacciPart => {
                Ok(number_theory::fibonacci_part(&natural("fibonacci_part")?))
            }
            Function::PowerPart => {
                let value = natural("power_part")?;
                Ok(number_theory::power_part(&value, &self.base(&arguments[1], span)?))
            }
            Function::Min => self.reduce(arguments, |_, a, b| Ok(a.min(b))),
            Function::Max => self.reduce(arguments, |_, a, b| Ok(a.max(b))),
            Function::Gcd => self.reduce(arguments, |me, a, b| {
                me.charge((a.bits().max(b.bits()) / 64).pow(2)).map(|()| a.gcd(&b))
            }),
            Function::Xor => self.reduce(arguments, |me, a, b| {
                a.xor(&b).ok_or_else(|| me.negative("xor", (&a).min(&b), span))
            }),
        }
    }

    fn reduce(
        &mut self,
        arguments: &[Num],
        join: impl Fn(&mut Self, Int, Int) -> Result<Int>,
    ) -> Result<Int> {
        let first = self.number(&arguments[0])?;
        arguments[1..].iter().try_fold(first, |so_far, argument| {
            let next = self.number(argument)?;
            join(self, so_far, next)
        })
    }

    #[cold]
    fn negative(&self, function: &str, value: &Int, span: Span) -> Box<Error> {
        self.fault(
            span,
            format!("`{function}` needs a number that is not negative, but got {value}"),
        )
    }

    fn natural(&mut self, function: &str, expression: &Num, span: Span) -> Result<Int> {
        let value = self.number(expression)?;
        if value.is_negative() {
            return Err(self.negative(function, &value, span));
        }
        Ok(value)
    }

    fn base(&mut self, expression: &Num, span: Span) -> Result<Int> {
        let base = self.number(expression)?;
        if base <= Int::ONE {
            return Err(self.fault(span, format!("the base must be at least 2, but it is {base}")));
        }
        Ok(base)
    }

    fn fold(&mut self, fold: Fold, set: &Set, span: Span) -> Result<Int> {
        let mut members = Vec::new();
        self.members(set, &mut members)?;
        let (name, extreme) = match fold {
            Fold::Size => return Ok(Int::from(members.len())),
            Fold::Sum => {
                let add = |sum: Int, next: &Int| self.operate(Operator::Add, &sum, next, &span);
                return members.iter().try_fold(Int::ZERO, add);
            }
            Fold::Min => ("min", members.into_iter().min()),
            Fold::Max => ("max", members.into_iter().max()),
        };
        extreme.ok_or_else(|| self.fault(span, format!("`{name}` of an empty set has no value")))
    }

    pub fn truth(&mut self, condition: &Cond) -> Result<bool> {
        match condition {
            Cond::Compare(first, links) => {
                let mut left = self.number(first)?;
                for (comparison, right) in links {
                    let right = self.number(right)?;
                    if !comparison.holds(left.cmp(&right)) {
                        return Ok(false);
                    }
                    left = right;
                }
                Ok(true)
            }
            Cond::In(value, set) => {
                let value = self.number(value)?;
                self.contains(set, &value)
            }
            Cond::Turn(player) => Ok(self.turn == *player),
            Cond::Not(inner) => Ok(!self.truth(inner)?),
            Cond::And(parts) => Ok(!self.any_is(false, parts)?),
            Cond::Or(parts) => self.any_is(true, parts),
            Cond::If(test, yes, no) => {
                let branch = if self.truth(test)? { yes } else { no };
                self.truth(branch)
            }
            Cond::Test(test, arguments, span) => self.test(*test, arguments, *span),
        }
    }

    fn any_is(&mut self, wanted: bool, parts: &[Cond]) -> Result<bool> {
        for part in parts {
            if self.truth(part)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn test(&mut self, test: Test, arguments: &[Num], span: Span) -> Result<bool> {
        let value = self.number(&arguments[0])?;
        self.charge((value.bits() / 64).saturating_pow(if test == Test::Prime { 3 } else { 2 }))?;
        match test {
            Test::Prime => number_theory::is_prime(&value).ok_or_else(|| {
                let message = format!("cannot decide whether {value} is prime");
                let help = "primality is decided for numbers below 3 * 10^24";
                Box::new(Error::Beyond(Diagnostic::new(message).at(&self.source, span).help(help)))
            }),
            Test::Square => Ok(number_theory::is_square(&value)),
            Test::Fibonacci => Ok(number_theory::is_fibonacci(&value)),
            Test::Power => Ok(number_theory::is_power(&value, &self.base(&arguments[1], span)?)),
        }
    }

    /// Whether the set holds the value. A range is not run through, so it may be huge.
    pub fn contains(&mut self, set: &Set, value: &Int) -> Result<bool> {
        match set {
            Set::Range(low, high) => self.between(low, high, value),
            Set::List(items) => {
                self.charge(items.len() / 8)?;
                let mut found = false;
                for item in items {
                    found |= match item {
                        Item::One(member) => self.number(member)? == *value,
                        Item::Range(low, high) => self.between(low, high, value)?,
                    };
                }
                Ok(found)
            }
            Set::Param(_, definition) => self.outside_scope(|me| me.contains(definition, value)),
            Set::If(test, yes, no) => {
                let branch = if self.truth(test)? { yes } else { no };
                self.contains(branch, value)
            }
            Set::Divisors(number, span) => {
                let number = self.natural("divisors", number, *span)?;
                Ok(!number.is_zero() && number.remainder(value) == Some(Int::ZERO))
            }
            Set::Comprehension { .. } | Set::Array(_) | Set::Digits(..) => {
                let mut members = Vec::new();
                self.members(set, &mut members)?;
                Ok(members.contains(value))
            }
        }
    }

    fn between(&mut self, low: &Num, high: &Num, value: &Int) -> Result<bool> {
        Ok((self.number(low)?..=self.number(high)?).contains(value))
    }

    /// A param's definition numbers its bound variables from 0.
    fn outside_scope<T>(&mut self, run: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.charge(1)?;
        let outer = std::mem::take(&mut self.locals);
        let result = run(self);
        self.locals = outer;
        result
    }

    /// Appends the members of the set, with their repeats.
    pub fn members(&mut self, set: &Set, out: &mut Vec<Int>) -> Result<()> {
        match set {
            Set::Range(low, high) => self.range(low, high, out)?,
            Set::List(items) => {
                self.charge(items.len())?;
                for item in items {
                    match item {
                        Item::One(member) => out.push(self.number(member)?),
                        Item::Range(low, high) => self.range(low, high, out)?,
                    }
                }
            }
            Set::Comprehension { value, variable, source, filter } => {
                // The source's members are replaced in place by what they map to.
                let first = out.len();
                let mut kept = first;
                self.members(source, out)?;
                self.locals.truncate(variable.index);
                self.locals.push(Int::ZERO);
                for next in first..out.len() {
                    std::mem::swap(&mut self.locals[variable.index], &mut out[next]);
                    if filter.as_ref().map_or(Ok(true), |filter| self.truth(filter))? {
                        out[kept] = self.number(value)?;
                        kept += 1;
                    }
                }
                out.truncate(kept);
                self.locals.truncate(variable.index);
            }
            Set::Param(_, definition) => self.outside_scope(|me| me.members(definition, out))?,
            Set::Array(array) => {
                self.charge(array.len)?;
                out.extend_from_slice(&self.values[array.slot..array.slot + array.len]);
            }
            Set::Divisors(number, span) => {
                let number = self.natural("divisors", number, *span)?;
                out.extend(number_theory::divisors(&number, |steps| self.charge(steps))?);
            }
            Set::Digits(number, base, span) => {
                let number = self.natural("digits", number, *span)?;
                let base = base.as_ref().map_or(Ok(Int::from(10)), |b| self.base(b, *span))?;
                self.charge(number.bits() / 3 * (1 + number.bits() / 256))?;
                out.extend(number_theory::digits(&number, &base));
            }
            Set::If(test, yes, no) => {
                let branch = if self.truth(test)? { yes } else { no };
                self.members(branch, out)?;
            }
        }
        Ok(())
    }

    fn range(&mut self, low: &Num, high: &Num, out: &mut Vec<Int>) -> Result<()> {
        let (low, high) = (self.number(low)?, self.number(high)?);
        if high < low {
            return Ok(());
        }
        let count = (&(&high - &low) + &Int::ONE).to_usize().unwrap_or(usize::MAX);
        self.charge(count)?;
        self.limits.allow(Limit::Megabytes, count / 1_000_000 * size_of::<Int>())?;
        if let (Some(low), Some(high)) = (low.to_i64(), high.to_i64()) {
            out.extend((low..=high).map(Int::from));
        } else {
            self.charge(
                low.bits().max(high.bits()).saturating_mul(count.try_into().unwrap_or(u64::MAX))
                    / 64,
            )?;
            out.extend((0..count).map(|offset| &low + &Int::from(offset)));
        }
        Ok(())
    }
}
