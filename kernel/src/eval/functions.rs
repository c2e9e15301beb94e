//! The language's functions and tests, such as `gcd`, `sum` and `is_prime`.

use super::Evaluator;
use crate::term::{Fold, Function, Num, Operator, Set, Test};
use crate::{Error, Int, Result, Span, number_theory};

impl Evaluator {
    pub(super) fn call(
        &mut self,
        function: Function,
        arguments: &[Num],
        span: Span,
    ) -> Result<Int> {
        let mut natural = |name: &str| {
            let value = self.natural(name, &arguments[0], span)?;
            self.charge((value.bits() / 64).pow(2)).map(|()| value)
        };
        match function {
            Function::Negate => Ok(-&self.number(&arguments[0])?),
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
            Function::FloorPower => {
                let value = natural("floor_power")?;
                Ok(number_theory::floor_power(&value, &self.base(&arguments[1], span)?))
            }
            Function::OddPart => Ok(number_theory::odd_part(&natural("odd_part")?)),
            Function::PrimeFactorCount => {
                let value = natural("prime_factor_count")?;
                Ok(Int::from(self.factorise(&value)?.len()))
            }
            Function::LeastPrimeFactor => {
                let value = natural("least_prime_factor")?;
                let Some(modulus) = arguments.get(1) else {
                    return Ok(self.factorise(&value)?.into_iter().next().unwrap_or(value));
                };
                let modulus = self.at_least_two("modulus", modulus, span)?;
                let is_not_one = |prime: &Int| prime.remainder(&modulus) != Some(Int::ONE);
                Ok(self.factorise(&value)?.into_iter().find(is_not_one).unwrap_or(Int::ZERO))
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

    fn factorise(&mut self, value: &Int) -> Result<Vec<Int>> {
        number_theory::factorise(value, |steps| self.charge(steps))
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

    pub(super) fn natural(&mut self, function: &str, expression: &Num, span: Span) -> Result<Int> {
        let value = self.number(expression)?;
        if value.is_negative() {
            return Err(self.negative(function, &value, span));
        }
        Ok(value)
    }

    pub(super) fn base(&mut self, expression: &Num, span: Span) -> Result<Int> {
        self.at_least_two("base", expression, span)
    }

    fn at_least_two(&mut self, role: &str, expression: &Num, span: Span) -> Result<Int> {
        let value = self.number(expression)?;
        if value <= Int::ONE {
            return Err(
                self.fault(span, format!("the {role} must be at least 2, but it is {value}"))
            );
        }
        Ok(value)
    }

    pub(super) fn fold(&mut self, fold: Fold, set: &Set, span: Span) -> Result<Int> {
        let mut members = Vec::new();
        self.members(set, &mut members)?;
        let (name, extreme) = match fold {
            Fold::Size => return Ok(Int::from(members.len())),
            Fold::Sum => {
                let add = |sum: Int, next: &Int| self.operate(Operator::Add, &sum, next, &span);
                return members.iter().try_fold(Int::ZERO, add);
            }
            Fold::Xor => {
                let add = |sum: Int, next: &Int| {
                    sum.xor(next).ok_or_else(|| self.negative("xor", next, span))
                };
                return members.iter().try_fold(Int::ZERO, add).and_then(|it| self.paid_for(it));
            }
            Fold::Min => ("min", members.into_iter().min()),
            Fold::Max => ("max", members.into_iter().max()),
        };
        extreme.ok_or_else(|| self.fault(span, format!("`{name}` of an empty set has no value")))
    }

    pub(super) fn test(&mut self, test: Test, arguments: &[Num], span: Span) -> Result<bool> {
        let value = self.number(&arguments[0])?;
        self.charge((value.bits() / 64).saturating_pow(if test == Test::Prime { 3 } else { 2 }))?;
        match test {
            Test::Prime => number_theory::is_prime(&value).ok_or_else(|| {
                Box::new(Error::Beyond(number_theory::undecided(&value).at(&self.source, span)))
            }),
            Test::PrimePower => {
                Ok(value > Int::ONE && self.factorise(&value)?.chunk_by(Int::eq).count() == 1)
            }
            Test::Square => Ok(number_theory::is_square(&value)),
            Test::Fibonacci => Ok(number_theory::is_fibonacci(&value)),
            Test::Power => Ok(number_theory::is_power(&value, &self.base(&arguments[1], span)?)),
        }
    }
}
