//! Evaluates an expression in many lanes at once, so that they share the cost of reading it.
//!
//! In each lane of the mask that it is given, a result is what the [`Evaluator`] would find, unless
//! the lane is marked as a fault. Every error in the rules is a fault, and so is a number past 64
//! bits. What has no quick form here is left to the evaluator, lane by lane.

mod arithmetic;
mod column;
mod mask;
mod sets;

use crate::term::{Comparison, Cond, Input, Node, Num, Set, Test};
use crate::{Error, Evaluator, Game, Int, Limits, Meter, Player, Result, number_theory};

pub use column::{Column, signed};
pub use mask::{Mask, ones};

/// Tests of numbers below this are remembered.
const REMEMBERED: usize = 1 << 24;

pub struct Lanes {
    len: usize,
    pub slots: Vec<Column>,
    pub pile_slots: usize,
    pub turn: Player,
    locals: Vec<Column>,
    /// A bit for each lane.
    pub faults: Vec<u64>,
    pub meter: Meter,
    limits: Limits,
    plain: Evaluator,
    primes: Vec<Option<bool>>,
}

impl Lanes {
    pub fn new(game: &Game, limits: &Limits) -> Lanes {
        Lanes {
            len: 1,
            slots: Vec::new(),
            pile_slots: game.pile_slots(),
            turn: Player::First,
            locals: Vec::new(),
            faults: vec![0],
            meter: Meter::new(limits),
            limits: *limits,
            plain: Evaluator::new(&game.source, limits),
            primes: Vec::new(),
        }
    }

    /// Begins afresh with this many lanes, at least one. The caller fills in the slots.
    pub fn begin(&mut self, len: usize) -> Mask {
        self.len = len;
        self.locals.clear();
        self.faults.clear();
        self.faults.resize(len.div_ceil(64), 0);
        Mask::all(0..len)
    }

    pub fn bind(&mut self, local: usize, value: Column) {
        if self.locals.len() <= local {
            self.locals.resize(local + 1, Column::constant(0));
        }
        self.locals[local] = value;
    }

    /// Marks these lanes, and gives them a value that means nothing.
    pub fn fault(&mut self, mask: &Mask) -> Column {
        mask.add_to(&mut self.faults);
        Column::constant(0)
    }

    /// Accounts for a pass over every lane.
    pub fn charge_pass(&mut self) -> Result<()> {
        Ok(self.meter.spend(1 + self.len / 8)?)
    }

    pub fn truth(&mut self, condition: &Cond, mask: &Mask) -> Result<Mask> {
        if mask.is_empty() {
            return Ok(mask.clone());
        }
        Ok(match condition {
            Cond::Compare(first, links) => {
                let (mut left, mut holds) = (self.number(first, mask)?, mask.clone());
                for (comparison, right) in links {
                    let right = self.number(right, &holds)?;
                    holds = self.compare(&left, *comparison, &right, &holds)?;
                    left = right;
                }
                holds
            }
            Cond::In(value, set) if matches!(**set, Set::Range(..) | Set::List(_)) => {
                let value = self.number(value, mask)?;
                self.contains(set, &value, mask)?
            }
            Cond::Turn(player) if self.turn == *player => mask.clone(),
            Cond::Turn(_) => Mask::all(0..0),
            Cond::Not(inner) => mask.without(&self.truth(inner, mask)?),
            Cond::And(parts) => {
                parts.iter().try_fold(mask.clone(), |holds, part| self.truth(part, &holds))?
            }
            Cond::Or(parts) => {
                let mut fails = mask.clone();
                for part in parts {
                    fails = fails.without(&self.truth(part, &fails)?);
                }
                mask.without(&fails)
            }
            Cond::If(test, yes, no) => {
                let chosen = self.truth(test, mask)?;
                let fails = mask.without(&self.truth(yes, &chosen)?);
                mask.without(&fails.without(&self.truth(no, &mask.without(&chosen))?))
            }
            Cond::Test(Test::Prime, arguments, _) => {
                let value = self.number(&arguments[0], mask)?;
                self.primes_among(&value, mask)?
            }
            _ => {
                let run = |plain: &mut Evaluator| plain.truth(condition).map(Some);
                match &self.plainly(Node::Cond(condition), mask, run)?[..] {
                    [true] => mask.clone(),
                    [false] => Mask::all(0..0),
                    each => mask.such_that(|lane| each[lane]),
                }
            }
        })
    }

    pub fn compare(
        &mut self,
        left: &Column,
        comparison: Comparison,
        right: &Column,
        mask: &Mask,
    ) -> Result<Mask> {
        let (gap, zero) = match right.uniform() {
            Some(value) if value.unsigned_abs() < 1 << 62 => (left.clone(), value),
            _ => (self.add_times(left, -1, right, mask)?, 0),
        };
        if gap.is_scattered() {
            self.charge_pass()?;
        }
        Ok(match comparison {
            Comparison::Equal => gap.between(zero, zero, mask),
            Comparison::Unequal => mask.without(&gap.between(zero, zero, mask)),
            Comparison::Less => gap.between(i64::MIN, zero - 1, mask),
            Comparison::AtMost => gap.between(i64::MIN, zero, mask),
            Comparison::Greater => gap.between(zero + 1, i64::MAX, mask),
            Comparison::AtLeast => gap.between(zero, i64::MAX, mask),
        })
    }

    fn primes_among(&mut self, value: &Column, mask: &Mask) -> Result<Mask> {
        let known = usize::try_from(value.max).map_or(0, |max| max.min(REMEMBERED) + 1);
        self.primes.resize(known.max(self.primes.len()), None);
        let mut tests = 0_u64;
        let mut test = |number: i64| {
            tests += 1;
            number_theory::is_prime(&Int::from(number)).expect("it is decided within 64 bits")
        };
        let mut is_prime =
            |number: i64| match usize::try_from(number).ok().and_then(|at| self.primes.get_mut(at))
            {
                Some(known) => *known.get_or_insert_with(|| test(number)),
                None => test(number),
            };
        let primes = match value.uniform() {
            Some(number) if is_prime(number) => mask.clone(),
            Some(_) => Mask::all(0..0),
            None => mask.such_that(|lane| is_prime(value.at(lane))),
        };
        self.meter.spend(8 * tests)?;
        value.uniform().map_or_else(|| self.charge_pass(), |_| Ok(()))?;
        Ok(primes)
    }

    /// Leaves an expression to the evaluator. There is one result if it is the same in all lanes,
    /// and otherwise one for each. `run` gives `None` for a fault.
    fn plainly<T: Clone + Default>(
        &mut self,
        node: Node,
        mask: &Mask,
        mut run: impl FnMut(&mut Evaluator) -> Result<Option<T>>,
    ) -> Result<Vec<T>> {
        let varies = node.reads(|input| match input {
            Input::Slots(slots) => self.slots[slots].iter().any(|it| it.uniform().is_none()),
            Input::Local(local) => self.locals[local].uniform().is_none(),
            Input::Param(_) | Input::Turn => false,
        });
        let mut results = vec![T::default(); if varies { self.len } else { 1 }];
        let mut values = Vec::new();
        for lane in mask.lanes().take(results.len()) {
            values.clear();
            values.extend(self.slots.iter().map(|slot| Int::from(slot.at(lane))));
            let before = self.plain.work();
            self.plain.enter(&values, self.turn)?;
            self.plain.locals.extend(self.locals.iter().map(|local| Int::from(local.at(lane))));
            match run(&mut self.plain) {
                Ok(Some(result)) => results[if varies { lane } else { 0 }] = result,
                Err(error) if matches!(*error, Error::Limit(_)) => return Err(error),
                _ if varies => self.faults[lane / 64] |= 1 << (lane % 64),
                _ => mask.add_to(&mut self.faults),
            }
            self.meter.spend(self.plain.work() - before + 2)?;
        }
        Ok(results)
    }

    fn number_plainly(&mut self, expression: &Num, mask: &Mask) -> Result<Column> {
        let run = |plain: &mut Evaluator| Ok(plain.number(expression)?.to_i64());
        let values = self.plainly(Node::Num(expression), mask, run)?;
        Ok(Column::from_fn(values.len(), |lane| values[lane]))
    }
}
