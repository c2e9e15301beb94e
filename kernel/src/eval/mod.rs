//! Exact evaluation of expressions at a position.

mod functions;
mod sets;

use std::sync::Arc;

use crate::term::{Array, Cond, Node, Num, Operator, Set};
use crate::{Diagnostic, Error, Int, Limit, Limits, Meter, Player, Result, Span};

/// Evaluates expressions, and counts the work that this takes.
#[derive(Clone, Debug)]
pub struct Evaluator {
    source: Arc<str>,
    limits: Limits,
    /// A number with no more bits than this is within the limit on digits.
    max_bits: u64,
    /// The position's slots; with heaps, the chosen heap alone.
    pub values: Vec<Int>,
    pub turn: Player,
    /// The bound variables in scope, by index.
    pub locals: Vec<Int>,
    work_here: u64,
    work_before: Meter,
}

impl Evaluator {
    /// An evaluator for constant expressions, until [`Evaluator::enter`] gives it a position.
    pub fn new(source: &Arc<str>, limits: &Limits) -> Evaluator {
        Evaluator {
            source: Arc::clone(source),
            limits: *limits,
            max_bits: (limits.digits.saturating_mul(3_321_928_094) / 1_000_000_000).max(64),
            values: Vec::new(),
            turn: Player::First,
            locals: Vec::new(),
            work_here: 0,
            work_before: Meter::new(limits),
        }
    }

    /// Moves on to another position, with a fresh allowance of choices.
    #[inline]
    pub fn enter(&mut self, values: &[Int], turn: Player) -> Result<()> {
        self.values.clear();
        self.values.extend_from_slice(values);
        self.turn = turn;
        self.locals.clear();
        Ok(self.work_before.spend(std::mem::take(&mut self.work_here).saturating_add(1))?)
    }

    /// Folds a constant: `run` evaluates the node, if that reads nothing. `None` also on an error.
    pub fn constant<T>(
        &mut self,
        node: Node,
        run: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Option<T> {
        if node.reads(|_| true) {
            return None;
        }
        self.enter(&[], Player::First).and_then(|()| run(self)).ok()
    }

    /// All the work done so far.
    pub fn work(&self) -> u64 {
        self.work_before.spent.saturating_add(self.work_here)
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
            Num::Literal(value, _) => Ok(value.clone()),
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
            Num::Item(list, index, span) => self.item(list, index, *span),
            Num::Param(name, _) => Err(unbound(name)),
            Num::If(test, yes, no) => {
                let branch = if self.truth(test)? { yes } else { no };
                self.number(branch)
            }
            Num::Call(function, arguments, span) => {
                self.call(*function, arguments, *span).and_then(|value| self.paid_for(value))
            }
            Num::Fold(fold, set, span) => self.fold(*fold, set, *span),
            Num::Literal(..) | Num::Variable(..) | Num::Local(_) | Num::Binary(..) => {
                self.number(expression)
            }
        }
    }

    fn item(&mut self, list: &Set, index: &Num, span: Span) -> Result<Int> {
        let Set::Named(name, value) = list else { return Err(unbound(&list.to_string())) };
        let items = if let Set::List(items) = &**value { &items[..] } else { &[] };
        let index = self.number(index)?;
        match (&index - &Int::ONE).to_usize().and_then(|offset| items.get(offset)) {
            Some(Set::One(item)) => self.number(item),
            _ => {
                let message = format!("the index {index} is outside `{name}[1..{}]`", items.len());
                Err(self.fault(span, message))
            }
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
        let is_short = |digits| result.abs() < Int::from(10).pow(digits);
        if result.bits() > self.max_bits && !u32::try_from(self.limits.digits).is_ok_and(is_short) {
            return Err(self.limits.exceeded(Limit::Digits).into());
        }
        self.charge(result.bits().max(operand.bits()) / 32)
    }

    /// A new big number counts by its length, or a set could hold millions of them for free.
    #[inline]
    fn paid_for(&mut self, value: Int) -> Result<Int> {
        if value.to_i64().is_none() {
            self.charge(value.bits() / 32)?;
        }
        Ok(value)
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
            Cond::Quantified { every, variable, source, body } => {
                Ok(self.some_member_is(!every, variable, source, body)? != *every)
            }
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
}

/// It is no error in the rules, which may be sound for every value of the param.
#[cold]
fn unbound(param: &str) -> Box<Error> {
    Box::new(Error::Beyond(Diagnostic::new(format!("the param `{param}` has no value"))))
}
