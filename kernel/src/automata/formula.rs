//! First-order formulas over the natural numbers, with addition and automata.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::dfa::{Dfa, Var};
use super::relations::Digitwise;
use crate::Int;
use crate::term::{Comparison, Operator};

/// A longer `and` or `or` is shared, not copied into another: copies could multiply at each level.
const MOST_COPIED: usize = 256;

/// About the memory that one comparison takes in a formula.
pub const BYTES_FOR_A_PART: usize = 400;

/// A constant plus multiples of variables. No coefficient is 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Linear {
    pub terms: BTreeMap<Var, Int>,
    pub constant: Int,
}

impl Linear {
    pub fn constant(value: impl Into<Int>) -> Linear {
        Linear { terms: BTreeMap::new(), constant: value.into() }
    }

    pub fn var(var: Var) -> Linear {
        Linear { terms: BTreeMap::from([(var, Int::ONE)]), constant: Int::ZERO }
    }

    pub fn as_constant(&self) -> Option<&Int> {
        self.terms.is_empty().then_some(&self.constant)
    }

    pub fn as_var(&self) -> Option<Var> {
        self.terms.keys().next().copied().filter(|var| *self == Linear::var(*var))
    }

    /// `self + factor * other`.
    pub fn plus(&self, factor: impl Into<Int>, other: &Linear) -> Linear {
        let (factor, mut terms) = (factor.into(), self.terms.clone());
        for (var, coefficient) in &other.terms {
            let sum = terms.entry(*var).or_insert(Int::ZERO);
            *sum = &*sum + &(&factor * coefficient);
        }
        terms.retain(|_, coefficient| !coefficient.is_zero());
        Linear { terms, constant: &self.constant + &(&factor * &other.constant) }
    }

    pub fn times(&self, factor: impl Into<Int>) -> Linear {
        Linear::constant(0).plus(factor, self)
    }

    pub fn shifted(&self, amount: impl Into<Int>) -> Linear {
        self.plus(1, &Linear::constant(amount))
    }

    /// A sum, a difference or a product with a constant. `None` for anything else.
    pub fn operate(&self, operator: Operator, other: &Linear) -> Option<Linear> {
        match (operator, self.as_constant(), other.as_constant()) {
            (Operator::Add, ..) => Some(self.plus(1, other)),
            (Operator::Subtract, ..) => Some(self.plus(-1, other)),
            (Operator::Multiply, Some(factor), _) => Some(other.times(factor.clone())),
            (Operator::Multiply, _, Some(factor)) => Some(self.times(factor.clone())),
            _ => None,
        }
    }

    pub fn substituted(&self, value: impl Fn(Var) -> Linear) -> Linear {
        let start = Linear::constant(self.constant.clone());
        self.terms.iter().fold(start, |sum, (var, factor)| sum.plus(factor.clone(), &value(*var)))
    }

    /// Whether it is plain from the signs alone that the value is never negative.
    pub fn is_plainly_natural(&self) -> bool {
        !self.constant.is_negative() && self.terms.values().all(Int::is_positive)
    }

    pub fn compare(&self, comparison: Comparison, other: &Linear) -> Formula {
        let (excess, shortfall) = (self.plus(-1, other), other.plus(-1, self));
        let at_most_zero = |sum: Linear| match () {
            () if sum.shifted(-1).is_plainly_natural() => Formula::Constant(false),
            () if sum.times(-1).is_plainly_natural() => Formula::Constant(true),
            () => Formula::AtMostZero(sum),
        };
        match comparison {
            Comparison::AtMost => at_most_zero(excess),
            Comparison::Less => at_most_zero(excess.shifted(1)),
            Comparison::AtLeast => at_most_zero(shortfall),
            Comparison::Greater => at_most_zero(shortfall.shifted(1)),
            Comparison::Unequal => self.equals(other).not(),
            Comparison::Equal
                if [&excess, &shortfall].iter().any(|it| it.shifted(-1).is_plainly_natural()) =>
            {
                Formula::Constant(false)
            }
            Comparison::Equal if self == other => Formula::Constant(true),
            Comparison::Equal => Formula::Zero(excess),
        }
    }

    pub fn equals(&self, other: &Linear) -> Formula {
        self.compare(Comparison::Equal, other)
    }

    pub fn between(&self, low: &Linear, high: &Linear) -> Formula {
        low.compare(Comparison::AtMost, self).and(&self.compare(Comparison::AtMost, high))
    }

    pub fn is_natural(&self) -> Formula {
        self.compare(Comparison::AtLeast, &Linear::constant(0))
    }
}

#[derive(Clone, Debug)]
pub enum Formula {
    Constant(bool),
    Zero(Linear),
    AtMostZero(Linear),
    /// The arguments are natural numbers, and in the relation.
    Digits(Digitwise, Vec<Linear>),
    /// The arguments, one for each of its variables, are natural numbers that it accepts.
    Accepts(Arc<Dfa>, Vec<Linear>),
    Not(Arc<Formula>),
    All(Arc<[Formula]>),
    Any(Arc<[Formula]>),
    Exists(BTreeSet<Var>, Arc<Formula>),
}

impl Formula {
    /// That the automaton accepts its own variables.
    pub fn of(dfa: &Arc<Dfa>) -> Formula {
        Formula::accepts(dfa, dfa.vars.iter().copied().map(Linear::var).collect())
    }

    pub fn accepts(dfa: &Arc<Dfa>, arguments: Vec<Linear>) -> Formula {
        if dfa.is_empty() {
            Formula::Constant(false)
        } else {
            Formula::Accepts(Arc::clone(dfa), arguments)
        }
    }

    pub fn is(&self, value: bool) -> bool {
        matches!(self, Formula::Constant(constant) if *constant == value)
    }

    /// How many parts it holds. What is shared counts once, and its address goes into `seen`.
    pub fn parts(&self, seen: &mut BTreeSet<*const Formula>) -> usize {
        let inner = match self {
            Formula::Not(inner) | Formula::Exists(_, inner) => std::slice::from_ref(&**inner),
            Formula::All(parts) | Formula::Any(parts) => parts,
            _ => return 1,
        };
        if !seen.insert(inner.as_ptr()) {
            return 1;
        }
        1 + inner.iter().map(|part| part.parts(seen)).sum::<usize>()
    }

    pub fn not(&self) -> Formula {
        match self {
            Formula::Constant(holds) => Formula::Constant(!holds),
            Formula::Not(inner) => Formula::clone(inner),
            Formula::AtMostZero(sum) => Formula::AtMostZero(sum.times(-1).shifted(1)),
            _ => Formula::Not(Arc::new(self.clone())),
        }
    }

    pub fn all(parts: impl IntoIterator<Item = Formula>) -> Formula {
        Formula::join(true, parts)
    }

    pub fn any(parts: impl IntoIterator<Item = Formula>) -> Formula {
        Formula::join(false, parts)
    }

    /// `neutral` is true for a conjunction and false for a disjunction.
    fn join(neutral: bool, parts: impl IntoIterator<Item = Formula>) -> Formula {
        let mut flat = Vec::new();
        for part in parts {
            match (part, neutral) {
                (Formula::Constant(value), _) if value == neutral => {}
                (decisive @ Formula::Constant(_), _) => return decisive,
                (Formula::All(inner), true) | (Formula::Any(inner), false)
                    if inner.len() <= MOST_COPIED =>
                {
                    flat.extend_from_slice(&inner)
                }
                (part, _) => flat.push(part),
            }
        }
        match (flat.len(), neutral) {
            (0 | 1, _) => flat.pop().unwrap_or(Formula::Constant(neutral)),
            (_, true) => Formula::All(flat.into()),
            (_, false) => Formula::Any(flat.into()),
        }
    }

    pub fn and(&self, other: &Formula) -> Formula {
        Formula::all([self.clone(), other.clone()])
    }

    pub fn or(&self, other: &Formula) -> Formula {
        Formula::any([self.clone(), other.clone()])
    }

    pub fn differs_from(&self, other: &Formula) -> Formula {
        self.and(&other.not()).or(&other.and(&self.not()))
    }

    /// That the formula holds for some values of these variables.
    pub fn for_some(self, vars: &BTreeSet<Var>) -> Formula {
        match self {
            Formula::Constant(_) => self,
            _ if vars.is_empty() => self,
            _ => Formula::Exists(vars.clone(), Arc::new(self)),
        }
    }
}
