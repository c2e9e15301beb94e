//! Shows, by bounding every number, that the rules are in error at no position.
//!
//! Only then may a search skip positions: otherwise an error at one of them would go unreported.

use std::ops::Range;

use kernel::game::{Effect, Move, Target};
use kernel::kinds::finite::Instance;
use kernel::term::{
    Array, Comparison, Cond, Fold, Function, Listing, Num, Operator, Set, Test, pairs,
};
use kernel::{Game, Int};

/// Integers up to here are exact as floats. A bound beyond it is loosened.
const EXACT: f64 = (1_u64 << 52) as f64;

#[derive(Clone, Copy)]
struct Interval {
    low: f64,
    high: f64,
}

const NATURAL: Interval = Interval { low: 0.0, high: f64::INFINITY };
const ANY: Interval = Interval { low: f64::NEG_INFINITY, high: f64::INFINITY };

impl Interval {
    fn new(low: f64, high: f64) -> Interval {
        Interval {
            low: if low < -EXACT { ANY.low } else { low.min(EXACT) },
            high: if high > EXACT { ANY.high } else { high.max(-EXACT) },
        }
    }

    fn of(value: &Int) -> Interval {
        let huge = if value.is_negative() { ANY.low } else { ANY.high };
        let value = value.to_i64().map_or(huge, |value| value as f64);
        Interval::new(value, value)
    }

    fn join(self, other: Interval) -> Interval {
        Interval::new(self.low.min(other.low), self.high.max(other.high))
    }

    fn negated(self) -> Interval {
        Interval::new(-self.high, -self.low)
    }

    fn at_least(self, least: f64) -> Option<Interval> {
        (self.low >= least).then_some(self)
    }

    fn operate(self, operator: Operator, other: Interval) -> Option<Interval> {
        let Interval { low, high } = self;
        Some(match operator {
            Operator::Add => Interval::new(low + other.low, high + other.high),
            Operator::Subtract => Interval::new(low - other.high, high - other.low),
            Operator::Multiply => {
                let times = |a: f64, b: f64| if a == 0.0 || b == 0.0 { 0.0 } else { a * b };
                let ends = [low, high].map(|a| [other.low, other.high].map(|b| times(a, b)));
                ends.as_flattened().iter().map(|it| Interval::new(*it, *it)).reduce(Self::join)?
            }
            Operator::Divide => {
                let least = other.at_least(1.0)?.low;
                Interval::new(low.min(0.0), (high.max(0.0) / least).floor())
            }
            Operator::Remainder => Interval::new(0.0, other.at_least(1.0)?.high - 1.0),
            Operator::Power if low >= 0.0 => {
                other.at_least(0.0).map(|_| Interval::new(low.min(1.0), ANY.high))?
            }
            Operator::Power => other.at_least(0.0).and(Some(ANY))?,
        })
    }
}

/// What is known of the slots and the bound variables. Each method gives `None` where there may be
/// an error.
#[derive(Clone)]
struct Known {
    slots: Vec<Interval>,
    locals: Vec<Interval>,
}

/// `fixed` has the value of each slot that no move changes.
pub fn are_impossible(game: &Game, instances: &[Instance], fixed: &[Option<&Int>]) -> bool {
    let declared = Vec::from_iter(game.variables().flat_map(|variable| {
        let range = variable.range.as_ref();
        let range = range.map_or(NATURAL, |it| Interval::of(&it.low).join(Interval::of(&it.high)));
        variable.slots().map(move |_| range)
    }));
    let slots = declared.iter().zip(fixed).map(|(any, fixed)| fixed.map_or(*any, Interval::of));
    let mut known = Known { slots: slots.collect(), locals: Vec::new() };
    game.endings.iter().all(|ending| known.assume(&ending.condition, false).is_some())
        && instances.iter().all(|Instance { rule, values }| {
            let locals = values.iter().map(Interval::of).collect();
            Known { locals, ..known.clone() }.rule(game, &game.moves[*rule]).is_some()
        })
}

impl Known {
    fn rule(mut self, game: &Game, rule: &Move) -> Option<()> {
        for (_, set) in &rule.choices[self.locals.len()..] {
            self.locals.push(self.members(set)?);
        }
        rule.guard.iter().try_for_each(|guard| self.assume(guard, true))?;
        if self.locals.iter().chain(&self.slots).any(|it| it.low > it.high) {
            return Some(());
        }
        let mut assigned: Vec<Range<usize>> = Vec::new();
        for effect in &rule.effects {
            let Effect::Assign { target, .. } = effect else { return None };
            let slots = match target {
                Target::Variable(_, slot) => *slot..slot + 1,
                Target::Element(array, index) => self.elements(array, index)?,
            };
            let value = self.number(&effect.results()[0])?;
            if let Some(memory) = game.memory.iter().find(|it| it.slots().contains(&slots.start)) {
                match &memory.range {
                    Some(range) => (value.at_least(Interval::of(&range.low).high))
                        .filter(|value| value.high <= Interval::of(&range.high).low)?,
                    None => value.at_least(0.0)?,
                };
            }
            assigned
                .iter()
                .all(|it| it.end <= slots.start || slots.end <= it.start)
                .then_some(())?;
            assigned.push(slots);
        }
        Some(())
    }

    /// The slots that an element may be in.
    fn elements(&self, array: &Array, index: &Num) -> Option<Range<usize>> {
        let offset = self.number(index)?.operate(Operator::Subtract, Interval::of(&array.low))?;
        let Interval { low, high } = offset.at_least(0.0)?;
        (low <= high && high < array.len as f64)
            .then(|| array.slot + low as usize..array.slot + high as usize + 1)
    }

    fn any_of(&self, slots: Range<usize>) -> Option<Interval> {
        self.slots[slots].iter().copied().reduce(Interval::join)
    }

    fn given(&self, condition: &Cond, truth: bool) -> Option<Known> {
        let mut known = self.clone();
        known.assume(condition, truth).map(|()| known)
    }

    fn binding(&self, index: usize, source: &Set) -> Option<Known> {
        let mut known = self.clone();
        known.locals.resize(index, ANY);
        known.locals.push(self.members(source)?);
        Some(known)
    }

    fn numbers(&self, all: &[Num]) -> Option<Vec<Interval>> {
        all.iter().map(|it| self.number(it)).collect()
    }

    /// The first argument, where that must be natural and a second one at least 2.
    fn natural(&self, arguments: &[Num]) -> Option<Interval> {
        let all = self.numbers(arguments)?;
        all[0].at_least(0.0).filter(|_| all[1..].iter().all(|it| it.low >= 2.0))
    }

    fn number(&self, number: &Num) -> Option<Interval> {
        match number {
            Num::Item(..) => None,
            Num::Literal(value, _) => Some(Interval::of(value)),
            Num::Param(..) => None,
            Num::Variable(_, slot) => Some(self.slots[*slot]),
            Num::Local(local) => Some(self.locals[local.index]),
            Num::Element(array, index, _) => self.any_of(self.elements(array, index)?),
            Num::Binary(operator, a, b, _) => self.number(a)?.operate(*operator, self.number(b)?),
            Num::If(test, yes, no) => Some(
                self.given(test, true)?.number(yes)?.join(self.given(test, false)?.number(no)?),
            ),
            Num::Call(function, arguments, _) => self.call(*function, arguments),
            Num::Fold(Fold::Size, set, _) => self.members(set).and(Some(NATURAL)),
            Num::Fold(Fold::Sum, set, _) => self.members(set)?.operate(Operator::Multiply, NATURAL),
            // Other sets may be empty.
            Num::Fold(_, set, _) => self.members(set).filter(|_| matches!(**set, Set::Array(_))),
        }
    }

    fn call(&self, function: Function, arguments: &[Num]) -> Option<Interval> {
        let all = || self.numbers(arguments).map(Vec::into_iter);
        let by = |pick: fn(f64, f64) -> f64| {
            all()?.reduce(|a, b| Interval::new(pick(a.low, b.low), pick(a.high, b.high)))
        };
        match function {
            Function::Negate => Some(all()?.next()?.negated()),
            Function::Abs => all()?.next().map(|it| Interval::new(0.0, it.high.max(-it.low))),
            Function::Min => by(f64::min),
            Function::Max => by(f64::max),
            Function::Gcd => all().and(Some(NATURAL)),
            Function::Xor => all()?.all(|it| it.low >= 0.0).then_some(NATURAL),
            _ => self.natural(arguments).and(Some(NATURAL)),
        }
    }

    fn members(&self, set: &Set) -> Option<Interval> {
        match set {
            Set::One(member) => self.number(member),
            Set::Range(a, b) => Some(Interval::new(self.number(a)?.low, self.number(b)?.high)),
            Set::List(items) => {
                let all: Vec<_> = items.iter().map(|it| self.members(it)).collect::<Option<_>>()?;
                all.into_iter().reduce(Interval::join)
            }
            Set::Comprehension { value, variable, source, filter } => {
                let mut inner = self.binding(variable.index, source)?;
                filter.iter().try_for_each(|filter| inner.assume(filter, true))?;
                inner.number(value)
            }
            Set::Param(..) => None,
            Set::Named(_, definition) => self.members(definition),
            Set::Array(array) => self.any_of(array.slot..array.slot + array.len),
            Set::Call(listing, arguments, _) => {
                let least = if *listing == Listing::Divisors { 1.0 } else { 0.0 };
                Some(Interval::new(least, self.natural(arguments)?.high))
            }
            Set::If(test, yes, no) => {
                let (yes, no) =
                    (self.given(test, true)?.members(yes)?, self.given(test, false)?.members(no)?);
                Some(yes.join(no))
            }
        }
    }

    /// Tightens the bounds by what follows if the condition has this truth.
    fn assume(&mut self, condition: &Cond, truth: bool) -> Option<()> {
        match condition {
            Cond::Compare(first, links) => {
                for (left, comparison, right) in pairs(first, links) {
                    let (a, b) = (self.number(left)?, self.number(right)?);
                    if truth || links.len() == 1 {
                        let orders = [-1, 0, 1].map(|it| holds(comparison, it) == truth);
                        self.tighten(left, orders, b);
                        self.tighten(right, [orders[2], orders[1], orders[0]], a);
                    }
                }
                Some(())
            }
            Cond::Not(inner) => self.assume(inner, !truth),
            Cond::And(parts) | Cond::Or(parts) => {
                // A part is reached only if those before it did not decide.
                let (goes_on, mut known) = (matches!(condition, Cond::And(_)), self.clone());
                parts.iter().try_for_each(|part| known.assume(part, goes_on))?;
                if truth == goes_on {
                    *self = known;
                }
                Some(())
            }
            Cond::In(value, set) => self.number(value).and(self.members(set)).map(drop),
            Cond::Turn(_) => Some(()),
            Cond::If(test, yes, no) => {
                self.given(test, true)?.assume(yes, truth)?;
                self.given(test, false)?.assume(no, truth)
            }
            Cond::Test(test, arguments, _) => {
                let all = self.numbers(arguments)?;
                (*test != Test::Power || all[1].low >= 2.0).then_some(())
            }
            Cond::Quantified { variable, source, body, .. } => {
                self.binding(variable.index, source)?.assume(body, truth)
            }
        }
    }

    /// The number is less than, equal to or greater than one in `other`, as far as these allow.
    fn tighten(&mut self, number: &Num, [less, equal, greater]: [bool; 3], other: Interval) {
        let it = match number {
            Num::Variable(_, slot) => &mut self.slots[*slot],
            Num::Local(local) => &mut self.locals[local.index],
            Num::Element(array, index, _) => match self.elements(array, index) {
                Some(slots) if slots.len() == 1 => &mut self.slots[slots.start],
                _ => return,
            },
            _ => return,
        };
        let gap = f64::from(u8::from(!equal));
        if !less || it.low >= other.high {
            it.low = it.low.max(other.low + gap);
        }
        if !greater || it.high <= other.low {
            it.high = it.high.min(other.high - gap);
        }
    }
}

fn holds(comparison: Comparison, difference: i32) -> bool {
    comparison.holds(difference.cmp(&0))
}
