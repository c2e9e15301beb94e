//! The language's operators and functions, on sums of variables.

use std::fmt::Display;

use super::Numeration;
use super::formula::{Formula, Linear};
use super::relations::Digitwise;
use super::symbolic::{
    Case, Cases, MOST_OPERANDS, Symbolic, beyond, not_linear, only, some_case, when,
};
use crate::term::{Comparison, Fold, Function, Operator, Set, Test};
use crate::{Failure, Inapplicable, Int, Limit};

impl Symbolic<'_> {
    /// `whole` is the expression to blame if it is not linear.
    pub fn operate(
        &mut self,
        operator: Operator,
        a: &Linear,
        b: &Linear,
        whole: &dyn Display,
    ) -> Cases<Linear> {
        if let (Operator::Divide | Operator::Remainder, Some(divisor)) = (operator, b.as_constant())
        {
            return Ok(self.divide(a, divisor, operator == Operator::Remainder));
        }
        let result = a.operate(operator, b).ok_or_else(|| not_linear(whole))?;
        let bits = result.terms.values().chain([&result.constant]).map(Int::bits).max();
        self.limits.allow(Limit::Digits, bits.unwrap_or(0) / 4)?;
        Ok(only(result))
    }

    fn divide(&mut self, number: &Linear, divisor: &Int, remainder: bool) -> Vec<Case<Linear>> {
        let pick =
            |quotient: Linear| if remainder { number.plus(-divisor, &quotient) } else { quotient };
        let Some(constant_part) = number.constant.quotient(divisor) else {
            self.fault(&Formula::Constant(true));
            return Vec::new();
        };
        if number.as_constant().is_some() {
            return only(pick(Linear::constant(constant_part)));
        }
        // A variable is never negative, so a negative quotient is a case of its own.
        let signs = if number.is_plainly_natural() { &[false][..] } else { &[false, true] };
        let case = |negative: &bool| {
            self.fresh(|var| {
                let quotient = if *negative { var.times(-1).shifted(-1) } else { var };
                let floor = quotient.times(divisor.clone());
                (number.between(&floor, &floor.shifted(divisor - &Int::ONE)), pick(quotient))
            })
        };
        signs.iter().flat_map(case).collect()
    }

    pub fn call(
        &mut self,
        function: Function,
        values: Vec<Linear>,
        whole: &dyn Display,
    ) -> Cases<Linear> {
        let first = &values[0];
        match function {
            Function::Negate => Ok(only(first.times(-1))),
            Function::Min | Function::Max => Ok(extreme(
                function == Function::Min,
                &Vec::from_iter(values.iter().cloned().flat_map(only)),
            )),
            Function::Abs => {
                Ok(extreme(false, &[only(first.clone()), only(first.times(-1))].concat()))
            }
            Function::Gcd
            | Function::Isqrt
            | Function::LeastPrimeFactor
            | Function::PrimeFactorCount
            | Function::FloorPower
            | Function::OddPart => Err(not_linear(whole)),
            Function::Xor => {
                self.require(Numeration::Base(2), whole)?;
                self.fault(&Formula::all(values.iter().map(Linear::is_natural)).not());
                values[1..].iter().try_fold(only(first.clone()), |sums, next| {
                    self.each(sums, |me, sum| {
                        Ok(me.related(Digitwise::Xor, vec![sum, next.clone()]))
                    })
                })
            }
            Function::PowerPart | Function::FibonacciPart => {
                let numeration =
                    values.get(1).map_or(Ok(Numeration::Fibonacci), |base| in_base(base, whole))?;
                self.require(numeration, whole)?;
                self.fault(&first.is_natural().not());
                Ok(self.related(Digitwise::LowestPlace, vec![first.clone()]))
            }
            // For x > 0 it is x - 1 with a 0 appended to its Fibonacci digits, plus 1.
            Function::Golden => {
                self.require(Numeration::Fibonacci, whole)?;
                self.fault(&first.is_natural().not());
                let (zero, shifted) = (
                    Linear::constant(0),
                    self.related(Digitwise::Shifted, vec![first.shifted(-1)]),
                );
                let positive = self.each(shifted, |_, shifted| Ok(only(shifted.shifted(1))))?;
                Ok([when(first.equals(&zero), zero), positive].concat())
            }
        }
    }

    /// The number that completes the relation.
    fn related(&mut self, relation: Digitwise, arguments: Vec<Linear>) -> Vec<Case<Linear>> {
        self.fresh(|var| (Formula::Digits(relation, [arguments, vec![var.clone()]].concat()), var))
    }

    fn require(&self, numeration: Numeration, whole: &dyn Display) -> Result<(), Failure> {
        if self.numeration == numeration {
            return Ok(());
        }
        Err(Inapplicable::OtherNumeration { term: whole.to_string(), needed: numeration }.into())
    }

    pub fn property(
        &mut self,
        test: Test,
        values: &[Linear],
        whole: &dyn Display,
    ) -> Result<Formula, Failure> {
        let number = &values[0];
        let one_place =
            Formula::Digits(Digitwise::LowestPlace, vec![number.clone(), number.clone()]);
        match test {
            Test::Prime | Test::PrimePower | Test::Square => Err(not_linear(whole)),
            Test::Fibonacci => self.require(Numeration::Fibonacci, whole).map(|()| one_place),
            Test::Power => {
                self.require(in_base(&values[1], whole)?, whole)?;
                Ok(one_place.and(&number.shifted(-1).is_natural()))
            }
        }
    }

    /// The members in their order. With no variables of its own, a case is one member or none.
    pub(super) fn listed(&mut self, set: &Set, whole: &dyn Display) -> Cases<Linear> {
        let members = self.members(set)?;
        if members.iter().any(|member| !member.vars.is_empty()) {
            return Err(not_linear(whole));
        }
        if members.len() > MOST_OPERANDS {
            return Err(beyond(format!("`{whole}` has more than {MOST_OPERANDS} members")));
        }
        Ok(members)
    }

    pub fn fold(&mut self, fold: Fold, set: &Set, whole: &dyn Display) -> Cases<Linear> {
        if fold == Fold::Xor {
            return Err(not_linear(whole));
        }
        let members = self.listed(set, whole)?;
        if let Fold::Min | Fold::Max = fold {
            self.fault(&some_case(&members, |_| Formula::Constant(true)).not());
            return Ok(extreme(fold == Fold::Min, &members));
        }
        members.iter().try_fold(only(Linear::constant(0)), |sums, Case { guard, value, .. }| {
            let share = if fold == Fold::Sum { value.clone() } else { Linear::constant(1) };
            self.each(sums, |_, sum| {
                Ok([when(guard.clone(), sum.plus(1, &share)), when(guard.not(), sum)].concat())
            })
        })
    }
}

fn in_base(base: &Linear, whole: &dyn Display) -> Result<Numeration, Failure> {
    base.as_constant()
        .and_then(Int::to_usize)
        .map(Numeration::Base)
        .ok_or_else(|| not_linear(whole))
}

/// The first of the least, or of the greatest, of the candidates whose guards hold.
fn extreme(least: bool, candidates: &[Case<Linear>]) -> Vec<Case<Linear>> {
    let wins = |(index, candidate): (usize, &Case<Linear>)| {
        let beats = |(place, rival): (usize, &Case<Linear>)| {
            let comparison = if place < index { Comparison::Less } else { Comparison::AtMost };
            let (low, high) = if least { (candidate, rival) } else { (rival, candidate) };
            rival.guard.not().or(&low.value.compare(comparison, &high.value))
        };
        let guard = candidate.guard.and(&Formula::all(candidates.iter().enumerate().map(beats)));
        when(guard, candidate.value.clone())
    };
    candidates.iter().enumerate().flat_map(wins).collect()
}
