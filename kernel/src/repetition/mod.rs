//! Proves from the text of the rules that they repeat with the size `n` of the only pile.
//!
//! Every number in the rules is shown to be `slope * n + rest`, where `rest` lies within bounds
//! and, for all `n` from the threshold on, depends on `n` only through `n % modulus`. A comparison
//! of unequal slopes is settled once `n` is large, which raises the threshold; a remainder of a
//! sloped number raises the modulus; any other use of a sloped number is refused. By induction on
//! the expression, whether it is in error, and every condition and set, then repeat as well.
//!
//! A quotient by a constant `d` makes the slope a fraction. If the modulus is a multiple of `d`
//! times the denominator of the slope of `x`, then one round of the modulus adds a multiple of `d`
//! to `x`. So `x % d` repeats, and with it the `rest` of `x / d`, which is `(x - x % d) / d`.

mod growth;
mod narrow;

use std::cmp::Ordering;
use std::fmt::Display;

use crate::game::{Effect, Move, Target};
use crate::term::{Cond, Fold, Function, Listing, Node, Num, Operator, Set};
use crate::{Evaluator, Game, Int, Limits};
use growth::Growth;

/// For every `n >= threshold`, the sizes `n` and `n + modulus` have the same start and, with equal
/// memory and turn, the same ending, errors and moves; each move takes the same amount and leaves
/// the same memory. No move takes more than `max_step` there, and `max_step <= threshold`.
#[derive(Clone, Debug)]
pub struct Repetition {
    pub threshold: Int,
    pub modulus: Int,
    pub max_step: Int,
    /// Whether this was shown of [`Game::narrowed`], because a set as written grows with the pile.
    pub narrowed: bool,
}

/// The error is the reason why the rules were not shown to repeat.
type Analysed<T> = Result<T, String>;

/// The truth of a condition for all large `n`, or `None` where it only repeats.
type Eventually = Option<bool>;

impl Game {
    pub fn repetition(&self, limits: &Limits) -> Analysed<Repetition> {
        if self.heaps.is_some() {
            return Err("the game is played on heaps".to_string());
        }
        if !matches!(self.piles.as_slice(), [pile] if pile.indices.is_none()) {
            return Err("the game is not played on a single pile".to_string());
        }
        let size = &self.piles[0].name;
        self.repetition_of(size, limits).or_else(|reason| {
            let found = self.narrowed().repetition_of(size, limits).map_err(|_| reason)?;
            Ok(Repetition { narrowed: true, ..found })
        })
    }

    /// The same for the size of one heap, where no move from a large one leaves more than one heap.
    pub fn heap_repetition(&self, limits: &Limits) -> Analysed<Repetition> {
        self.repetition_of(
            &self.heaps.as_ref().ok_or("the game is not played on heaps")?.name,
            limits,
        )
    }

    fn repetition_of(&self, size: &str, limits: &Limits) -> Analysed<Repetition> {
        let mut analysis = Analysis {
            size,
            game: self,
            evaluator: Evaluator::new(&self.source, limits),
            locals: Vec::new(),
            found: Repetition {
                threshold: Int::ZERO,
                modulus: Int::ONE,
                max_step: Int::ZERO,
                narrowed: false,
            },
        };
        for start in self.memory.iter().flat_map(|variable| &variable.start) {
            analysis.flat(start)?;
        }
        let endings = self.endings.iter().map(|ending| &ending.condition);
        for condition in self.assumptions.iter().map(|(condition, _)| condition).chain(endings) {
            analysis.truth(condition)?;
        }
        self.moves.iter().try_for_each(|rule| analysis.rule(rule))?;
        let found = analysis.found;
        Ok(Repetition { threshold: found.threshold.max(found.max_step.clone()), ..found })
    }
}

struct Analysis<'g> {
    /// The name of the pile or heap.
    size: &'g str,
    game: &'g Game,
    evaluator: Evaluator,
    /// What each bound variable in scope may be.
    locals: Vec<Growth>,
    found: Repetition,
}

impl Analysis<'_> {
    fn rule(&mut self, rule: &Move) -> Analysed<()> {
        self.locals.clear();
        for (_, set) in &rule.choices {
            let members = self.members(set)?;
            self.locals.push(members);
        }
        if let Some(guard) = &rule.guard
            && self.truth(guard)? == Some(false)
        {
            return Ok(());
        }
        for effect in &rule.effects {
            let slot = match effect {
                Effect::Assign { target, .. } => {
                    if let Target::Element(_, index) = target {
                        self.flat(index)?;
                    }
                    target.first_slot()
                }
                Effect::Leave(_) => 0,
            };
            let new = match effect.results().as_slice() {
                [new] => self.number(new)?,
                _ => return Err(format!("`{effect}` splits the heap")),
            };
            match (slot, &new.low) {
                (0, Some(low)) if new.slope == new.per => {
                    self.found.max_step = (-low).max(self.found.max_step.clone());
                }
                (0, _) => return Err(format!("`{effect}` does not take a bounded amount")),
                _ if !new.is_flat() => return Err(self.grows(effect)),
                _ => {}
            }
        }
        Ok(())
    }

    fn grows(&self, culprit: &dyn Display) -> String {
        format!("`{culprit}` grows with `{}`", self.size)
    }

    fn slot(&self, slot: usize) -> Growth {
        match self.game.memory.iter().find(|variable| variable.slots().contains(&slot)) {
            None => Growth { slope: Int::ONE, ..Growth::constant(Int::ZERO) },
            Some(variable) => match &variable.range {
                Some(range) => Growth::within(Some(range.low.clone()), Some(range.high.clone())),
                None => Growth::within(Some(Int::ZERO), None),
            },
        }
    }

    /// A number that must not grow with the pile.
    fn flat(&mut self, expression: &Num) -> Analysed<Growth> {
        let growth = self.number(expression)?;
        if growth.is_flat() { Ok(growth) } else { Err(self.grows(expression)) }
    }

    fn number(&mut self, expression: &Num) -> Analysed<Growth> {
        if let Some(value) =
            self.evaluator.constant(Node::Num(expression), |it| it.number(expression))
        {
            return Ok(Growth::constant(value));
        }
        Ok(match expression {
            Num::Literal(value, _) => Growth::constant(value.clone()),
            Num::Param(..) => Growth::within(None, None),
            Num::Variable(_, slot) => self.slot(*slot),
            Num::Local(local) => self.locals[local.index].clone(),
            Num::Element(array, index, _) => self.flat(index).map(|_| self.slot(array.slot))?,
            Num::Item(list, index, _) => self.flat(index).and_then(|_| self.members(list))?,
            Num::Call(Function::Negate, inner, _) => self.number(&inner[0])?.negated(),
            Num::Binary(operator, left, right, _) => {
                let (left, right) = (self.number(left)?, self.number(right)?);
                self.operate(*operator, &left, &right, expression)?
            }
            Num::If(test, yes, no) => match self.truth(test)? {
                Some(holds) => self.number(if holds { yes } else { no })?,
                None => (self.number(yes)?.hull(&self.number(no)?))
                    .ok_or_else(|| self.grows(expression))?,
            },
            Num::Call(function, arguments, _) => self.call(*function, arguments, expression)?,
            Num::Fold(Fold::Min | Fold::Max, set, _) => self.members(set)?,
            Num::Fold(Fold::Xor, ..) => return Err(self.grows(expression)),
            Num::Fold(Fold::Sum | Fold::Size, set, _) => {
                let members = self.members(set)?;
                match (expression, &**set) {
                    (Num::Fold(Fold::Sum, ..), Set::Array(array)) => {
                        members.scaled(&Int::from(array.len))
                    }
                    _ => Growth::within(None, None),
                }
            }
        })
    }

    fn operate(
        &mut self,
        operator: Operator,
        a: &Growth,
        b: &Growth,
        whole: &dyn Display,
    ) -> Analysed<Growth> {
        let result = match operator {
            Operator::Add => Some(a.plus(b)),
            Operator::Subtract => Some(a.plus(&b.negated())),
            Operator::Multiply => a.times(b),
            Operator::Remainder if b.is_flat() && (a.is_flat() || self.admit_divisors(a, b)) => {
                Some(Growth::within(Some(Int::ZERO), b.high.as_ref().map(|high| high - &Int::ONE)))
            }
            Operator::Divide if !a.is_flat() => (b.as_constant())
                .filter(|divisor| divisor.is_positive() && self.admit_divisors(a, b))
                .map(|divisor| a.divided(divisor)),
            _ if !a.is_flat() || !b.is_flat() => None,
            // A quotient by a positive number lies between 0 and the dividend.
            Operator::Divide => a.hull(&Growth::constant(Int::ZERO)),
            Operator::Remainder => None,
            Operator::Power => Some(a.power(b)),
        };
        result.map(Growth::tamed).ok_or_else(|| self.grows(whole))
    }

    /// Raises the modulus, if that can be done, until one round of it adds to the dividend a
    /// multiple of every positive value of the divisor.
    fn admit_divisors(&mut self, dividend: &Growth, divisor: &Growth) -> bool {
        let Some(values) = divisor.positive_values() else { return false };
        for value in values {
            let (value, modulus) = (&value * &dividend.per, &self.found.modulus);
            let Some(extra) = value.quotient(&value.gcd(modulus)) else { return false };
            self.found.modulus = modulus * &extra;
            if self.found.modulus.bits() > 256 {
                return false;
            }
        }
        true
    }

    fn call(&mut self, function: Function, arguments: &[Num], whole: &Num) -> Analysed<Growth> {
        if !matches!(function, Function::Min | Function::Max | Function::Abs) {
            arguments.iter().try_for_each(|argument| self.flat(argument).map(drop))?;
            return Ok(Growth::within(Some(Int::ZERO), None));
        }
        let mut operands: Vec<Growth> =
            arguments.iter().map(|argument| self.number(argument)).collect::<Analysed<_>>()?;
        let mut result = operands.remove(0);
        if function == Function::Abs {
            operands.push(result.negated());
        }
        let wanted = if function == Function::Min { Ordering::Less } else { Ordering::Greater };
        for next in operands {
            result = match self.order(&next, &result, whole)? {
                Some(order) if order == wanted => next,
                Some(_) => result,
                None if function == Function::Min => result.least(&next),
                None => result.negated().least(&next.negated()).negated(),
            };
        }
        Ok(result)
    }

    /// How `a` compares with `b` for large `n`, or `None` if they have the same slope.
    fn order(&mut self, a: &Growth, b: &Growth, whole: &dyn Display) -> Analysed<Option<Ordering>> {
        let order = a.compare_slopes(b);
        let lead = match order {
            Ordering::Equal => return Ok(None),
            Ordering::Greater => a.plus(&b.negated()),
            Ordering::Less => b.plus(&a.negated()),
        };
        // `slope / per * n + low` is positive for every `n` above `-low * per / slope`.
        let last_doubt = lead.low.and_then(|low| (&-&low * &lead.per).quotient(&lead.slope));
        let Some(last_doubt) = last_doubt else {
            let pile = self.size;
            return Err(format!("`{whole}` compares `{pile}` with a number that has no bound"));
        };
        self.found.threshold = (&last_doubt + &Int::ONE).max(self.found.threshold.clone());
        Ok(Some(order))
    }

    fn truth(&mut self, condition: &Cond) -> Analysed<Eventually> {
        if let Some(holds) =
            self.evaluator.constant(Node::Cond(condition), |it| it.truth(condition))
        {
            return Ok(Some(holds));
        }
        Ok(match condition {
            Cond::Compare(first, links) => {
                let (mut left, mut all) = (self.number(first)?, Some(true));
                for (comparison, right) in links {
                    let right = self.number(right)?;
                    match self.order(&left, &right, condition)? {
                        Some(order) if !comparison.holds(order) => return Ok(Some(false)),
                        Some(_) => {}
                        None => all = None,
                    }
                    left = right;
                }
                all
            }
            Cond::In(value, set) => {
                let value = self.number(value)?;
                let ends: Vec<Growth> = match ends(set) {
                    Some(ends) => {
                        ends.iter().map(|end| self.number(end)).collect::<Analysed<_>>()?
                    }
                    None => vec![self.members(set)?],
                };
                let orders = ends.iter().map(|end| self.order(&value, end, condition));
                let orders: Vec<_> = orders.collect::<Analysed<_>>()?;
                let beyond = |side| orders.iter().all(|order| *order == Some(side));
                (beyond(Ordering::Less) || beyond(Ordering::Greater)).then_some(false)
            }
            Cond::Turn(_) => None,
            Cond::Not(inner) => self.truth(inner)?.map(|holds| !holds),
            Cond::And(parts) => self.stopping_at(false, parts)?,
            Cond::Or(parts) => self.stopping_at(true, parts)?,
            Cond::If(test, yes, no) => match self.truth(test)? {
                Some(holds) => self.truth(if holds { yes } else { no })?,
                None => self.truth(yes).and(self.truth(no)).map(|_| None)?,
            },
            Cond::Test(_, arguments, _) => {
                for argument in arguments {
                    self.flat(argument).map_err(|_| self.grows(condition))?;
                }
                None
            }
            // The set may be empty, so a body that is settled does not settle the whole.
            Cond::Quantified { source, body, .. } => {
                let members = self.members(source)?;
                self.locals.push(members);
                self.truth(body)?;
                self.locals.pop();
                None
            }
        })
    }

    /// `and` or `or`: the parts after one that is eventually `decisive` are never reached.
    fn stopping_at(&mut self, decisive: bool, parts: &[Cond]) -> Analysed<Eventually> {
        let mut result = Some(!decisive);
        for part in parts {
            match self.truth(part)? {
                Some(holds) if holds == decisive => return Ok(Some(decisive)),
                Some(_) => {}
                None => result = None,
            }
        }
        Ok(result)
    }

    /// What any member of a set may be. The set must not grow with the pile.
    fn members(&mut self, set: &Set) -> Analysed<Growth> {
        let mut values = Vec::new();
        if self.evaluator.constant(Node::Set(set), |it| it.members(set, &mut values)).is_some() {
            return Ok(Growth::one_of(values));
        }
        let hull = |parts: Vec<Growth>| {
            let hull = parts.into_iter().map(Some).reduce(|a, b| a?.hull(&b?));
            hull.flatten().unwrap_or(Growth::within(None, None))
        };
        Ok(match set {
            Set::One(_) | Set::Range(..) | Set::List(_) => {
                let ends = ends(set).unwrap_or_default();
                let ends = ends.iter().map(|end| self.flat(end)).collect::<Analysed<_>>();
                hull(ends.map_err(|_| self.grows(set))?)
            }
            Set::Comprehension { value, source, filter, .. } => {
                let source = self.members(source)?;
                self.locals.push(source);
                filter.iter().try_for_each(|filter| self.truth(filter).map(drop))?;
                let value = self.flat(value)?;
                self.locals.pop();
                value
            }
            Set::Param(..) | Set::Named(..) => Growth::within(None, None),
            Set::Array(array) => self.slot(array.slot),
            Set::Call(Listing::Divisors | Listing::Digits, arguments, _) => {
                arguments[1..].iter().try_for_each(|base| self.flat(base).map(drop))?;
                let number = self.flat(&arguments[0]).map_err(|_| self.grows(set))?;
                Growth::within(Some(Int::ZERO), number.high)
            }
            Set::If(test, yes, no) => match self.truth(test)? {
                Some(holds) => self.members(if holds { yes } else { no })?,
                None => hull(vec![self.members(yes)?, self.members(no)?]),
            },
        })
    }
}

/// For a range or a list, the numbers that a value is compared with to see if it is a member.
fn ends(set: &Set) -> Option<Vec<&Num>> {
    match set {
        Set::Range(low, high) => Some(vec![low, high]),
        Set::One(member) => Some(vec![member]),
        Set::List(items) => Some(items.iter().map(ends).collect::<Option<Vec<_>>>()?.concat()),
        _ => None,
    }
}
