//! Turns a formula into the automaton of the values of its free variables that make it true.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Numeration;
use super::dfa::{Dfa, DfaBuilder, Var};
use super::formula::{Formula, Linear};
use super::symbolic::beyond;
use crate::{Failure, Int, Limits, steps};

/// A comparison needs about as many states as its constant, so one with more bits is spelled out.
const CONSTANT_BITS: u64 = 7;

/// Variables from here on occur in no formula, and serve inside a single atom.
const SCRATCH: Var = usize::MAX / 2;

#[derive(Debug)]
pub struct Decider {
    pub builder: DfaBuilder,
    /// The same comparison recurs on many variables.
    comparisons: FxHashMap<(Vec<Int>, Int, bool), Dfa>,
}

impl Decider {
    pub fn new(numeration: Numeration, limits: &Limits) -> Decider {
        Decider { builder: DfaBuilder::new(numeration, limits), comparisons: FxHashMap::default() }
    }

    /// The automaton over exactly these variables, which include the formula's free ones.
    pub fn over(&mut self, vars: std::ops::Range<Var>, formula: &Formula) -> Result<Dfa, Failure> {
        let (everything, dfa) =
            (self.builder.constant(vars.collect(), true)?, self.automaton(formula)?);
        self.builder.product(&everything, &dfa, |_, holds| holds)
    }

    /// Its variables are among the formula's free ones; it does not depend on any that are missing.
    pub fn automaton(&mut self, formula: &Formula) -> Result<Dfa, Failure> {
        self.builder.spend(100)?;
        match formula {
            Formula::Constant(holds) => self.builder.constant(Vec::new(), *holds),
            Formula::Zero(sum) => self.comparison(sum, false),
            Formula::AtMostZero(sum) => self.comparison(sum, true),
            Formula::Digits(relation, arguments) => {
                let relation = self.builder.digitwise(*relation)?;
                self.applied(&relation, arguments)
            }
            Formula::Accepts(dfa, arguments) => self.applied(dfa, arguments),
            Formula::Not(inner) => {
                let inner = self.automaton(inner)?;
                self.builder.complement(&inner)
            }
            Formula::Any(parts) => self.union(parts.iter().cloned()),
            Formula::All(parts) => self.conjunction(&BTreeSet::new(), parts),
            Formula::Exists(vars, inner) => match &**inner {
                Formula::Any(parts) => {
                    self.union(parts.iter().map(|part| part.clone().for_some(vars)))
                }
                Formula::All(parts) => self.conjunction(vars, parts),
                inner => self.conjunction(vars, std::slice::from_ref(inner)),
            },
        }
    }

    fn union(&mut self, parts: impl Iterator<Item = Formula>) -> Result<Dfa, Failure> {
        let mut union = self.builder.constant(Vec::new(), false)?;
        for part in parts {
            let part = self.automaton(&part)?;
            if !part.is_empty() {
                union = self.builder.product(&union, &part, |a, b| a || b)?;
            }
        }
        Ok(union)
    }

    fn conjunction(&mut self, bound: &BTreeSet<Var>, parts: &[Formula]) -> Result<Dfa, Failure> {
        let (mut automata, mut held) = (Vec::new(), 0);
        for part in parts {
            let part = self.automaton(part)?;
            if part.is_empty() {
                return self.builder.constant(Vec::new(), false);
            }
            held += part.next.len();
            self.builder.limits.allow_table(held, 8)?;
            automata.push(part);
        }
        self.eliminate(bound.clone(), automata)
    }

    /// Projects each bound variable out of just the parts that have it, the narrowest first.
    fn eliminate(&mut self, mut bound: BTreeSet<Var>, mut parts: Vec<Dfa>) -> Result<Dfa, Failure> {
        let width = |var: &Var, parts: &[Dfa]| {
            let touching = parts.iter().filter(|part| part.vars.contains(var));
            touching.flat_map(|part| &part.vars).collect::<BTreeSet<_>>().len()
        };
        while let Some(var) = bound.iter().copied().min_by_key(|var| width(var, &parts)) {
            self.builder.spend(steps([bound.len(), parts.len()]))?;
            bound.remove(&var);
            let touching;
            (touching, parts) = parts.into_iter().partition(|part| part.vars.contains(&var));
            let joint = self.intersection(touching)?;
            parts.push(self.builder.exists(var, &joint)?);
        }
        self.intersection(parts)
    }

    fn intersection(&mut self, mut parts: Vec<Dfa>) -> Result<Dfa, Failure> {
        parts.sort_by_key(|part| (!part.is_empty(), part.next.len()));
        let mut parts = parts.into_iter();
        let mut joint = parts.next().map_or_else(|| self.builder.constant(Vec::new(), true), Ok)?;
        for part in parts {
            if joint.is_empty() {
                break;
            }
            joint = self.builder.product(&joint, &part, |a, b| a && b)?;
        }
        if joint.is_empty() { self.builder.constant(Vec::new(), false) } else { Ok(joint) }
    }

    /// A relation of sums: each sum that is not a variable gets one, which is then projected out.
    fn applied(&mut self, relation: &Dfa, arguments: &[Linear]) -> Result<Dfa, Failure> {
        let (mut vars, mut bound, mut parts) = (Vec::new(), BTreeSet::new(), Vec::new());
        for (scratch, argument) in (SCRATCH + 1..).zip(arguments) {
            vars.push(argument.as_var().unwrap_or(scratch));
            if argument.as_var().is_none() {
                bound.insert(scratch);
                parts.push(self.comparison(&argument.plus(-1, &Linear::var(scratch)), false)?);
            }
        }
        parts.push(self.builder.renamed(relation, &vars)?);
        self.eliminate(bound, parts)
    }

    /// The sum is 0, or with `or_less` at most 0.
    fn comparison(&mut self, sum: &Linear, or_less: bool) -> Result<Dfa, Failure> {
        let key = (Vec::from_iter(sum.terms.values().cloned()), sum.constant.clone(), or_less);
        let vars: Vec<Var> = sum.terms.keys().copied().collect();
        if !self.comparisons.contains_key(&key) {
            let dfa = self.new_comparison(&key.0, &key.1, or_less)?;
            if dfa.next.len() > 100_000 || self.comparisons.len() > 1000 {
                self.comparisons.clear();
            }
            self.comparisons.insert(key.clone(), dfa);
        }
        let known = &self.comparisons[&key];
        self.builder.spend(known.next.len() / 16)?;
        Ok(Dfa { vars, ..known.clone() })
    }

    /// On the variables 0, 1 and so on, all of which it has.
    fn new_comparison(
        &mut self,
        coefficients: &[Int],
        constant: &Int,
        or_less: bool,
    ) -> Result<Dfa, Failure> {
        let too_large = || beyond("a factor or divisor has more than 32 bits".to_string());
        let small =
            |value: &Int| value.to_i64().filter(|_| value.bits() <= 32).ok_or_else(too_large);
        let mut factors: Vec<i64> = coefficients.iter().map(small).collect::<Result<_, _>>()?;
        let count = factors.len();
        if constant.bits() <= CONSTANT_BITS {
            return self.builder.comparison(
                (0..count).collect(),
                &factors,
                -small(constant)?,
                or_less,
            );
        }
        factors.push(if constant.is_negative() { -1 } else { 1 });
        let with_variable = self.builder.comparison((0..=count).collect(), &factors, 0, or_less)?;
        let spelled = self.builder.equal_to(count, &constant.abs())?;
        let joint = self.builder.product(&with_variable, &spelled, |a, b| a && b)?;
        self.builder.exists(count, &joint)
    }
}
