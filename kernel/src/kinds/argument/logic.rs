//! The terms of an argument: sums of atoms, and statements about them.
//!
//! An atom is a variable, or anything that is not linear. Every function is taken to have some value
//! for all integers; where the rules give it none, `xor` is that of two's complement, and nothing is
//! known of the rest. Each constructor here keeps the value under that reading.

use rustc_hash::FxHashMap;

use crate::term::{Array, Cond, Fold, Function, Listing, Name, Num, Operator, Set, Test};
use crate::{Evaluator, Exceeded, Int, Limits, Meter, Span};

/// About the most that a number in a term takes, with its copies.
const BYTES_PER_NUMBER: usize = 100;

/// An index into [`Terms`].
pub type Atom = usize;

/// A constant, plus multiples of distinct atoms in increasing order, none of them by 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Sum {
    pub terms: Vec<(Atom, Int)>,
    pub constant: Int,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Prop {
    NotNegative(Sum),
    Zero(Sum),
    NotZero(Sum),
    All(Vec<Prop>),
    Any(Vec<Prop>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    Slot(usize),
    Param(usize),
    /// 0 if the first player is to move, and 1 if the second is.
    Turn,
    Local(Name, usize),
    Apply(Op, Vec<Sum>),
    If(Prop, Sum, Sum),
}

/// A function. A test has the value 1 where it holds, and 0 elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Binary(Operator),
    Call(Function),
    Test(Test),
    /// Of a digit, a number and a base.
    IsDigit,
    /// Of a number and a base.
    OfDigits(Fold),
    /// The size of the pile with this index, where their number is free. It is 0 if there is none.
    Pile,
}

impl<T: Into<Int>> From<T> for Sum {
    fn from(constant: T) -> Sum {
        Sum { terms: Vec::new(), constant: constant.into() }
    }
}

impl Sum {
    pub fn of(atom: Atom) -> Sum {
        Sum { terms: vec![(atom, Int::ONE)], constant: Int::ZERO }
    }

    /// How many numbers it holds. A long one counts as several.
    pub(super) fn size(&self) -> usize {
        let numbers = self.terms.iter().map(|(_, factor)| factor).chain([&self.constant]);
        usize::try_from(numbers.map(|it| 1 + it.bits() / 256).sum::<u64>()).unwrap_or(usize::MAX)
    }

    pub fn as_constant(&self) -> Option<&Int> {
        self.terms.is_empty().then_some(&self.constant)
    }

    pub fn as_atom(&self) -> Option<Atom> {
        let [(atom, factor)] = self.terms.as_slice() else { return None };
        (*factor == Int::ONE && self.constant.is_zero()).then_some(*atom)
    }

    /// `self + factor * other`.
    pub fn plus_times(&self, factor: &Int, other: &Sum) -> Sum {
        let mut terms = self.terms.clone();
        for (atom, times) in &other.terms {
            match terms.binary_search_by_key(atom, |term| term.0) {
                Ok(at) => terms[at].1 = &terms[at].1 + &(factor * times),
                Err(at) => terms.insert(at, (*atom, factor * times)),
            }
        }
        terms.retain(|(_, times)| !times.is_zero());
        Sum { terms, constant: &self.constant + &(factor * &other.constant) }
    }

    pub fn plus(&self, other: &Sum) -> Sum {
        self.plus_times(&Int::ONE, other)
    }

    pub fn minus(&self, other: &Sum) -> Sum {
        self.plus_times(&Int::from(-1), other)
    }

    pub fn negated(&self) -> Sum {
        Sum::from(0).minus(self)
    }

    pub fn at_most(&self, other: &Sum) -> Prop {
        let gap = other.minus(self);
        gap.as_constant().map(|it| Prop::from(!it.is_negative())).unwrap_or(Prop::NotNegative(gap))
    }

    pub fn below(&self, other: &Sum) -> Prop {
        self.plus(&1.into()).at_most(other)
    }

    pub fn equals(&self, other: &Sum) -> Prop {
        let gap = self.minus(other);
        match gap.terms.first() {
            None => gap.constant.is_zero().into(),
            Some((_, factor)) => Prop::Zero(if factor.is_negative() { gap.negated() } else { gap }),
        }
    }

    pub fn is_natural(&self) -> Prop {
        Sum::from(0).at_most(self)
    }
}

impl From<bool> for Prop {
    fn from(truth: bool) -> Prop {
        if truth { Prop::All(Vec::new()) } else { Prop::Any(Vec::new()) }
    }
}

impl Prop {
    pub fn is(&self, truth: bool) -> bool {
        *self == truth.into()
    }

    pub fn all(parts: impl IntoIterator<Item = Prop>) -> Prop {
        Prop::joined(true, parts)
    }

    pub fn any(parts: impl IntoIterator<Item = Prop>) -> Prop {
        Prop::joined(false, parts)
    }

    fn joined(every: bool, parts: impl IntoIterator<Item = Prop>) -> Prop {
        let mut flat = Vec::new();
        for part in parts {
            match (every, part) {
                (true, Prop::All(inner)) | (false, Prop::Any(inner)) => flat.extend(inner),
                (_, part) if part.is(!every) => return part,
                (_, part) => flat.push(part),
            }
        }
        match flat.len() {
            1 => flat.remove(0),
            _ if every => Prop::All(flat),
            _ => Prop::Any(flat),
        }
    }

    pub fn negated(&self) -> Prop {
        match self {
            Prop::NotNegative(sum) => sum.below(&0.into()),
            Prop::Zero(sum) => Prop::NotZero(sum.clone()),
            Prop::NotZero(sum) => Prop::Zero(sum.clone()),
            Prop::All(parts) => Prop::Any(parts.iter().map(Prop::negated).collect()),
            Prop::Any(parts) => Prop::All(parts.iter().map(Prop::negated).collect()),
        }
    }

    pub fn and(&self, other: &Prop) -> Prop {
        Prop::all([self.clone(), other.clone()])
    }

    pub fn implies(&self, other: &Prop) -> Prop {
        Prop::any([self.negated(), other.clone()])
    }

    /// `yes` if this holds, and else `no`.
    pub fn choose(&self, yes: &Prop, no: &Prop) -> Prop {
        Prop::any([self.and(yes), self.negated().and(no)])
    }

    pub(super) fn size(&self) -> usize {
        match self {
            Prop::NotNegative(sum) | Prop::Zero(sum) | Prop::NotZero(sum) => sum.size(),
            Prop::All(parts) | Prop::Any(parts) => 1 + parts.iter().map(Prop::size).sum::<usize>(),
        }
    }

    pub fn sums(&self) -> Vec<&Sum> {
        match self {
            Prop::NotNegative(sum) | Prop::Zero(sum) | Prop::NotZero(sum) => vec![sum],
            Prop::All(parts) | Prop::Any(parts) => parts.iter().flat_map(Prop::sums).collect(),
        }
    }

    /// Whether it holds, given the sign of each sum.
    pub fn holds(&self, value: &mut impl FnMut(&Sum) -> Int) -> bool {
        match self {
            Prop::NotNegative(sum) => !value(sum).is_negative(),
            Prop::Zero(sum) => value(sum).is_zero(),
            Prop::NotZero(sum) => !value(sum).is_zero(),
            Prop::All(parts) => parts.iter().all(|part| part.holds(value)),
            Prop::Any(parts) => parts.iter().any(|part| part.holds(value)),
        }
    }
}

impl Op {
    /// The function of these arguments, in the rules language.
    pub fn of(self, mut arguments: Vec<Num>) -> Result<Num, Cond> {
        let span = Span::default();
        match self {
            Op::Binary(operator) => {
                let join = |a: Num, b: Num| Num::Binary(operator, a.into(), b.into(), span);
                Ok(arguments.into_iter().reduce(join).expect("an operator has operands"))
            }
            Op::Call(function) => Ok(Num::Call(function, arguments, span)),
            // The array is empty, so that this has no value apart from a position.
            Op::Pile => {
                let array = Array { name: "".into(), slot: 0, low: Int::ZERO, len: 0 };
                Ok(Num::Element(array, arguments.remove(0).into(), span))
            }
            Op::Test(test) => Err(Cond::Test(test, arguments, span)),
            Op::IsDigit => {
                let digit = arguments.remove(0).into();
                Err(Cond::In(digit, Set::Call(Listing::Digits, arguments, span).into()))
            }
            Op::OfDigits(fold) => {
                Ok(Num::Fold(fold, Set::Call(Listing::Digits, arguments, span).into(), span))
            }
        }
    }
}

/// The atoms that have been made, each once.
#[derive(Clone, Debug)]
pub struct Terms {
    meanings: Vec<Meaning>,
    atoms: FxHashMap<Meaning, Atom>,
    evaluator: Evaluator,
    pub meter: Meter,
    limits: Limits,
    /// The size of all that has been built.
    built: usize,
}

impl Terms {
    pub fn new(limits: &Limits) -> Terms {
        let (evaluator, meter) = (Evaluator::new(&"".into(), limits), Meter::new(limits));
        let (meanings, atoms) = Default::default();
        Terms { meanings, atoms, evaluator, meter, limits: *limits, built: 0 }
    }

    /// Pays for something that was built, in steps and in memory. A short text can stand for a huge
    /// term, so whatever builds or copies one calls this. Memory is counted as if none were freed.
    pub(super) fn pay(&mut self, size: usize) -> Result<(), Exceeded> {
        self.built = self.built.saturating_add(size);
        self.limits.allow_memory(self.built, BYTES_PER_NUMBER)?;
        self.meter.spend(size.saturating_mul(10))
    }

    pub fn meaning(&self, atom: Atom) -> &Meaning {
        &self.meanings[atom]
    }

    pub fn atom(&mut self, meaning: Meaning) -> Sum {
        self.built = self.built.saturating_add(match &meaning {
            Meaning::Apply(_, arguments) => arguments.iter().map(Sum::size).sum(),
            _ => 1,
        });
        let next = self.meanings.len();
        let atom = *self.atoms.entry(meaning.clone()).or_insert(next);
        if atom == next {
            self.meanings.push(meaning);
        }
        Sum::of(atom)
    }

    /// The value of a function, where the rules give it one within the limits.
    pub fn evaluate(&mut self, op: Op, arguments: impl Iterator<Item = Int>) -> Option<Int> {
        self.evaluator.enter(&[], Default::default()).ok()?;
        match op.of(arguments.map(Num::from).collect()) {
            Ok(number) => self.evaluator.number(&number).ok(),
            Err(test) => self.evaluator.truth(&test).ok().map(|it| i32::from(it).into()),
        }
    }

    pub fn apply(&mut self, op: Op, mut arguments: Vec<Sum>) -> Sum {
        if arguments.iter().all(|it| it.terms.is_empty())
            && let Some(value) = self.evaluate(op, arguments.iter().map(|it| it.constant.clone()))
        {
            return value.into();
        }
        match op {
            Op::Binary(Operator::Divide) if arguments[1] == 1.into() => return arguments.remove(0),
            Op::Binary(Operator::Remainder) if arguments[1] == 1.into() => return 0.into(),
            Op::Call(Function::Abs) => {
                arguments[0] = arguments[0].negated().max(arguments[0].clone())
            }
            Op::Call(Function::Min | Function::Max | Function::Gcd) => arguments.sort(),
            Op::Call(Function::Xor) => {
                let mut odd: Vec<Sum> = Vec::new();
                for operand in arguments.iter().flat_map(|it| self.operands(op, it)) {
                    match odd.binary_search(&operand) {
                        Ok(at) => _ = odd.remove(at),
                        Err(_) if operand == 0.into() => {}
                        Err(at) => odd.insert(at, operand),
                    }
                }
                if odd.len() < 2 {
                    return odd.pop().unwrap_or(0.into());
                }
                arguments = odd;
            }
            _ => {}
        }
        self.atom(Meaning::Apply(op, arguments))
    }

    /// The arguments of a sum that is just this function of them, or else the sum alone.
    pub fn operands(&self, op: Op, sum: &Sum) -> Vec<Sum> {
        match sum.as_atom().map(|atom| self.meaning(atom)) {
            Some(Meaning::Apply(inner, arguments)) if *inner == op => arguments.clone(),
            _ => vec![sum.clone()],
        }
    }

    /// The product, multiplied out.
    pub fn product(&mut self, a: &Sum, b: &Sum) -> Result<Sum, Exceeded> {
        let op = Op::Binary(Operator::Multiply);
        self.pay(a.size().saturating_mul(b.size()))?;
        let mut total = Sum::from(&a.constant * &b.constant);
        total = total.plus_times(&a.constant, &b.minus(&b.constant.clone().into()));
        total = total.plus_times(&b.constant, &a.minus(&a.constant.clone().into()));
        for (x, i) in &a.terms {
            for (y, j) in &b.terms {
                let mut factors = [x, y].map(|it| self.operands(op, &Sum::of(*it))).concat();
                self.pay(factors.len() + total.size())?;
                factors.sort();
                total = total.plus_times(&(i * j), &self.atom(Meaning::Apply(op, factors)));
            }
        }
        Ok(total)
    }

    pub fn choose(&mut self, test: Prop, yes: Sum, no: Sum) -> Sum {
        match test {
            _ if test.is(true) || yes == no => yes,
            _ if test.is(false) => no,
            _ => self.atom(Meaning::If(test, yes, no)),
        }
    }

    /// All that linear arithmetic can say of an atom. It is true by the meaning of the function.
    pub fn definition(&mut self, atom: Atom) -> Option<Prop> {
        let it = Sum::of(atom);
        let (op, arguments) = match self.meaning(atom).clone() {
            Meaning::Apply(op, arguments) => (op, arguments),
            Meaning::If(test, yes, no) => {
                return Some(test.choose(&it.equals(&yes), &it.equals(&no)));
            }
            Meaning::Turn => return Some(it.is_natural().and(&it.at_most(&1.into()))),
            _ => return None,
        };
        let extreme = |all: &[Sum], bounds: fn(&Sum, &Sum) -> Prop| {
            let is_one = Prop::any(all.iter().map(|one| it.equals(one)));
            Prop::all(all.iter().map(|one| bounds(&it, one))).and(&is_one)
        };
        Some(match (op, arguments.as_slice()) {
            (Op::Binary(operator @ (Operator::Divide | Operator::Remainder)), [whole, divisor]) => {
                let times = divisor.as_constant().filter(|it| it.is_positive())?;
                let quotient = self.apply(Op::Binary(Operator::Divide), arguments.clone());
                let rest = whole.plus_times(&-times, &quotient);
                match operator {
                    Operator::Divide => rest.is_natural().and(&rest.below(divisor)),
                    _ => it.equals(&rest),
                }
            }
            (Op::Call(Function::Min), all) => extreme(all, Sum::at_most),
            (Op::Call(Function::Max), all) => extreme(all, |a, b| b.at_most(a)),
            (Op::Call(Function::Abs), [x]) => {
                extreme(&[x.clone(), x.negated()], |a, b| b.at_most(a))
            }
            (Op::Pile, _) => it.is_natural(),
            (Op::Test(_) | Op::IsDigit, _) => it.is_natural().and(&it.at_most(&1.into())),
            _ => return None,
        })
    }
}
