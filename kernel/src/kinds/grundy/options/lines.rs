//! Evaluates an expression for a whole run of choices, by cutting the run short where it must.
//!
//! Every result holds for the first `len` choices, and `len` only falls. So when a move has been
//! evaluated, all the results on the way hold for the run that is left.

use std::cmp::Ordering;

use crate::term::{Cond, Function, Node, Num, Operator, Set};
use crate::{Evaluator, Game, Int, Limits};

/// The number `first + step * i`, at the choice `i` of a run.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub first: i64,
    pub step: i64,
}

impl Line {
    pub fn fixed(first: i64) -> Line {
        Line { first, step: 0 }
    }

    fn plus(self, factor: i64, other: Line) -> Option<Line> {
        let sum = |a: i64, b: i64| a.checked_add(factor.checked_mul(b)?);
        Some(Line { first: sum(self.first, other.first)?, step: sum(self.step, other.step)? })
    }

    fn times(self, factor: i64) -> Option<Line> {
        Line::fixed(0).plus(factor, self)
    }
}

/// Its methods give `None` on any error, and for a number beyond 64 bits.
#[derive(Clone)]
pub struct Tracer {
    /// Its last local is the first choice of the run.
    pub evaluator: Evaluator,
    /// At least 1.
    pub len: i64,
    variable: usize,
    choice: Line,
    /// Whether the move was seen not to be linear, so that longer runs are not worth trying.
    is_curved: bool,
}

impl Tracer {
    pub fn new(game: &Game, limits: &Limits) -> Tracer {
        let evaluator = Evaluator::new(&game.source, limits);
        Tracer { evaluator, len: 1, variable: 0, choice: Line::fixed(0), is_curved: false }
    }

    /// Makes the next local the variable that runs.
    pub fn bind(&mut self) {
        (self.variable, self.is_curved) = (self.evaluator.locals.len(), false);
        self.evaluator.locals.push(Int::ZERO);
    }

    pub fn begin(&mut self, choice: Line, len: i64) -> Option<()> {
        (self.choice, self.len) = (choice, if self.is_curved { 1 } else { len });
        self.evaluator.locals[self.variable] = choice.first.into();
        self.evaluator.charge(1).ok()
    }

    /// The run ends before the order changes.
    pub fn compare(&mut self, a: Line, b: Line) -> Option<Ordering> {
        let Line { first, step } = a.plus(-1, b)?;
        if step != 0 && first.signum() != step.signum() {
            let until_zero = first.unsigned_abs().div_ceil(step.unsigned_abs());
            self.len = self.len.min(until_zero.max(1).try_into().ok()?);
        }
        Some(first.cmp(&0))
    }

    /// The evaluator, whose result for this expression holds for the run.
    fn plain(&mut self, node: Node) -> &mut Evaluator {
        if self.len > 1 && node.reads_local(|index| index == self.variable) {
            (self.len, self.is_curved) = (1, true);
        }
        &mut self.evaluator
    }

    pub fn number(&mut self, number: &Num) -> Option<Line> {
        match number {
            _ if self.len == 1 => {}
            Num::Local(local) if local.index == self.variable => return Some(self.choice),
            Num::Literal(..) | Num::Variable(..) | Num::Local(_) => {
                return self.evaluator.number(number).ok()?.to_i64().map(Line::fixed);
            }
            Num::Binary(operator, a, b, _) => {
                let (a, b) = (self.number(a)?, self.number(b)?);
                match operator {
                    Operator::Add => return a.plus(1, b),
                    Operator::Subtract => return a.plus(-1, b),
                    Operator::Multiply if a.step == 0 => return b.times(a.first),
                    Operator::Multiply if b.step == 0 => return a.times(b.first),
                    Operator::Divide if b.step == 0 => return self.quotient(a, b.first),
                    Operator::Remainder if b.step == 0 => {
                        return a.plus(b.first.checked_neg()?, self.quotient(a, b.first)?);
                    }
                    _ => {}
                }
            }
            Num::If(test, yes, no) => {
                let branch = if self.truth(test)? { yes } else { no };
                return self.number(branch);
            }
            Num::Call(Function::Negate, all, _) => return self.number(&all[0])?.times(-1),
            Num::Call(Function::Abs, all, _) => {
                let line = self.number(&all[0])?;
                return line.times(if self.compare(line, Line::fixed(0))?.is_lt() {
                    -1
                } else {
                    1
                });
            }
            Num::Call(Function::Min, all, _) => return self.extreme(Ordering::Less, all),
            Num::Call(Function::Max, all, _) => return self.extreme(Ordering::Greater, all),
            _ => {}
        }
        self.plain(Node::Num(number)).number(number).ok()?.to_i64().map(Line::fixed)
    }

    /// Rounded down. Unless the step is a multiple of the divisor, the run ends before it changes.
    fn quotient(&mut self, line: Line, divisor: i64) -> Option<Line> {
        let first = (divisor > 0).then(|| line.first.div_euclid(divisor))?;
        if line.step % divisor == 0 {
            return Some(Line { first, step: line.step / divisor });
        }
        let rest = Line { first: line.first.rem_euclid(divisor), step: line.step };
        self.compare(rest, Line::fixed(-1))?;
        self.compare(rest, Line::fixed(divisor))?;
        Some(Line::fixed(first))
    }

    fn extreme(&mut self, wanted: Ordering, all: &[Num]) -> Option<Line> {
        all[1..].iter().try_fold(self.number(&all[0])?, |best, other| {
            let other = self.number(other)?;
            Some(if self.compare(other, best)? == wanted { other } else { best })
        })
    }

    pub fn truth(&mut self, condition: &Cond) -> Option<bool> {
        match condition {
            _ if self.len == 1 => self.evaluator.truth(condition).ok(),
            Cond::Compare(first, links) => {
                let mut left = self.number(first)?;
                for (comparison, right) in links {
                    let right = self.number(right)?;
                    if !comparison.holds(self.compare(left, right)?) {
                        return Some(false);
                    }
                    left = right;
                }
                Some(true)
            }
            Cond::In(value, set) if matches!(**set, Set::Range(..) | Set::List(_)) => {
                let value = self.number(value)?;
                self.contains(set, value)
            }
            Cond::Not(inner) => Some(!self.truth(inner)?),
            Cond::And(parts) => Some(!self.any_is(false, parts)?),
            Cond::Or(parts) => self.any_is(true, parts),
            Cond::If(test, yes, no) => {
                let branch = if self.truth(test)? { yes } else { no };
                self.truth(branch)
            }
            _ => self.plain(Node::Cond(condition)).truth(condition).ok(),
        }
    }

    fn any_is(&mut self, wanted: bool, parts: &[Cond]) -> Option<bool> {
        for part in parts {
            if self.truth(part)? == wanted {
                return Some(true);
            }
        }
        Some(false)
    }

    fn contains(&mut self, set: &Set, value: Line) -> Option<bool> {
        let (low, high) = match set {
            Set::One(member) => self.number(member).map(|it| (it, it))?,
            Set::Range(low, high) => (self.number(low)?, self.number(high)?),
            Set::List(items) => {
                self.evaluator.charge(items.len() / 8).ok()?;
                let or = |found, item| Some(found | self.contains(item, value)?);
                return items.iter().try_fold(false, or);
            }
            _ => return None,
        };
        Some(self.compare(low, value)?.is_le() && self.compare(value, high)?.is_le())
    }
}
