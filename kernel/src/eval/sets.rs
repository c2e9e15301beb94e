//! The members of a set, and whether it holds a value.

use super::{Evaluator, unbound};
use crate::game::Move;
use crate::narrow::{Bounds, worth_trying};
use crate::term::{Cond, Listing, Local, Set};
use crate::{Int, Limit, Player, Result, number_theory};

/// The evaluator's position, and how many of its slots are piles.
impl Bounds for (&Evaluator, usize) {
    fn slot(&self, slot: usize) -> Option<[i64; 2]> {
        Some([self.0.values[slot].to_i64()?; 2])
    }

    fn local(&self, local: usize) -> Option<[i64; 2]> {
        Some([self.0.locals[local].to_i64()?; 2])
    }

    fn turn(&self) -> Player {
        self.0.turn
    }

    fn pile_slots(&self) -> usize {
        self.1
    }
}

impl Evaluator {
    /// Appends the values worth trying for the first variable of the move that is not yet bound.
    pub fn candidates(&mut self, rule: &Move, pile_slots: usize, out: &mut Vec<Int>) -> Result<()> {
        let index = self.locals.len();
        let set = &rule.choices[index].1;
        let Set::Range(low, high) = set else { return self.members(set, out) };
        let (low, high) = (self.number(low)?, self.number(high)?);
        let ends = low.to_i64().zip(high.to_i64());
        let found = ends.and_then(|it| worth_trying(&(&*self, pile_slots), rule, index, it.into()));
        let Some(found) = found else { return self.range(low, high, out) };
        self.charge(found.steps)?;
        self.charge(found.count())?;
        self.limits.allow(Limit::Megabytes, found.count() / 1_000_000 * 16)?;
        found.values().for_each(|value| out.push(value.into()));
        Ok(())
    }

    /// Whether the set holds the value. A range is not run through, so it may be huge.
    pub fn contains(&mut self, set: &Set, value: &Int) -> Result<bool> {
        match set {
            Set::One(member) => Ok(self.number(member)? == *value),
            Set::Range(low, high) => Ok((self.number(low)?..=self.number(high)?).contains(value)),
            Set::List(items) => {
                self.charge(items.len() / 8)?;
                let mut found = false;
                for item in items {
                    found |= match item {
                        Set::One(member) => self.number(member)? == *value,
                        range => self.contains(range, value)?,
                    };
                }
                Ok(found)
            }
            Set::Param(name, _) => Err(unbound(name)),
            Set::Named(_, definition) => self.outside_scope(|me| me.contains(definition, value)),
            Set::If(test, yes, no) => {
                let branch = if self.truth(test)? { yes } else { no };
                self.contains(branch, value)
            }
            Set::Call(Listing::Divisors, arguments, span) => {
                let number = self.natural("divisors", &arguments[0], *span)?;
                Ok(!number.is_zero() && number.remainder(value) == Some(Int::ZERO))
            }
            Set::Comprehension { .. } | Set::Array(_) | Set::Call(Listing::Digits, ..) => {
                let mut members = Vec::new();
                self.members(set, &mut members)?;
                Ok(members.contains(value))
            }
        }
    }

    /// Whether the body is `wanted` for some member. A range is run through only until then.
    pub(super) fn some_member_is(
        &mut self,
        wanted: bool,
        variable: &Local,
        source: &Set,
        body: &Cond,
    ) -> Result<bool> {
        let mut members: Box<dyn Iterator<Item = Int>> = if let Set::Range(low, high) = source {
            let (low, high) = (self.number(low)?, self.number(high)?);
            let upwards = std::iter::successors(Some(low), |last| Some(last + &Int::ONE));
            Box::new(upwards.take_while(move |member| *member <= high))
        } else {
            let mut members = Vec::new();
            self.members(source, &mut members)?;
            Box::new(members.into_iter())
        };
        let outer = self.locals.len().min(variable.index);
        self.locals.resize(variable.index + 1, Int::ZERO);
        let decided = members.find_map(|member| {
            let paid = self.charge(1 + member.bits() / 64);
            self.locals[variable.index] = member;
            let holds = paid.and_then(|()| self.truth(body));
            holds.map(|holds| (holds == wanted).then_some(())).transpose()
        });
        self.locals.truncate(outer);
        Ok(decided.transpose()?.is_some())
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
            Set::One(member) => out.push(self.number(member)?),
            Set::Range(low, high) => {
                let (low, high) = (self.number(low)?, self.number(high)?);
                self.range(low, high, out)?;
            }
            Set::List(items) => {
                self.charge(items.len())?;
                for item in items {
                    match item {
                        Set::One(member) => out.push(self.number(member)?),
                        range => self.members(range, out)?,
                    }
                }
            }
            Set::Comprehension { value, variable, source, filter } => {
                // The source's members are replaced in place by what they map to.
                let first = out.len();
                let mut kept = first;
                self.members(source, out)?;
                // Outer variables that the set does not read need not be bound.
                let outer = self.locals.len().min(variable.index);
                self.locals.resize(variable.index + 1, Int::ZERO);
                let mapped: Result<()> = (first..out.len()).try_for_each(|next| {
                    std::mem::swap(&mut self.locals[variable.index], &mut out[next]);
                    if filter.as_ref().map_or(Ok(true), |filter| self.truth(filter))? {
                        out[kept] = self.number(value)?;
                        kept += 1;
                    }
                    Ok(())
                });
                // Also after an error, which the referee drops if the move turns out to be illegal.
                self.locals.truncate(outer);
                mapped?;
                out.truncate(kept);
            }
            Set::Param(name, _) => return Err(unbound(name)),
            Set::Named(_, definition) => self.outside_scope(|me| me.members(definition, out))?,
            Set::Array(array) => {
                self.charge(array.len)?;
                out.extend_from_slice(&self.values[array.slot..array.slot + array.len]);
            }
            Set::Call(Listing::Divisors, arguments, span) => {
                let number = self.natural("divisors", &arguments[0], *span)?;
                out.extend(number_theory::divisors(&number, |steps| self.charge(steps))?);
            }
            Set::Call(Listing::Digits, arguments, span) => {
                let number = self.natural("digits", &arguments[0], *span)?;
                let base = arguments.get(1).map_or(Ok(Int::from(10)), |b| self.base(b, *span))?;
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

    pub(super) fn range(&mut self, low: Int, high: Int, out: &mut Vec<Int>) -> Result<()> {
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
