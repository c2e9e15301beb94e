//! Sets of tuples of natural numbers, as least automata, with product and projection.
//!
//! Every automaton here ignores leading zeros and accepts only well-formed digits, so it stands
//! for a set of numbers and not merely of words. Each operation keeps both properties.

use std::collections::BTreeSet;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Numeration;
use crate::{Failure, Int, Limits, Meter, steps};

/// A variable that ranges over the natural numbers.
pub type Var = usize;

/// In the size of an automaton, a transition is one entry, and a state is this many.
pub const ENTRIES_FOR_A_STATE: usize = 4;

/// State 0 is the first, every state is reachable, and no two are equivalent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dfa {
    /// In increasing order. A letter has a digit for each.
    pub vars: Vec<Var>,
    pub letters: usize,
    pub accepting: Vec<bool>,
    /// By state and then letter.
    pub next: Vec<usize>,
}

impl Dfa {
    #[inline]
    pub fn step(&self, state: usize, letter: usize) -> usize {
        self.next[state * self.letters + letter]
    }

    pub fn row(&self, state: usize) -> &[usize] {
        &self.next[state * self.letters..][..self.letters]
    }

    pub fn is_empty(&self) -> bool {
        !self.accepting.contains(&true)
    }

    /// Whether it accepts these natural numbers, one for each variable.
    pub fn accepts(&self, numeration: Numeration, numbers: &[Int]) -> bool {
        self.accepting
            [numeration.word(numbers).into_iter().fold(0, |state, letter| self.step(state, letter))]
    }

    /// Whether nothing is accepted from this state.
    pub fn is_dead(&self, state: usize) -> bool {
        !self.accepting[state] && self.row(state).iter().all(|next| *next == state)
    }
}

/// Builds automata in one numeration, and counts the transitions against the limits.
#[derive(Debug)]
pub struct DfaBuilder {
    pub numeration: Numeration,
    pub limits: Limits,
    pub meter: Meter,
}

impl DfaBuilder {
    pub fn new(numeration: Numeration, limits: &Limits) -> DfaBuilder {
        DfaBuilder { numeration, limits: *limits, meter: Meter::new(limits) }
    }

    pub fn spend(&mut self, steps: impl TryInto<u64>) -> Result<(), Failure> {
        Ok(self.meter.spend(steps)?)
    }

    /// Fails if one automaton may not have this many entries. Each takes some 50 bytes while it is
    /// built, and many automata are held at once, so one gets a tenth of the memory.
    pub fn allow_size(&self, entries: usize) -> Result<(), Failure> {
        Ok(self.limits.allow_table(entries, 500)?)
    }

    /// The number of letters for this many variables.
    pub fn letters(&self, vars: usize) -> Result<usize, Failure> {
        let letters =
            self.numeration.radix().saturating_pow(u32::try_from(vars).unwrap_or(u32::MAX));
        // Each letter is split into digits once for every operation.
        self.limits.allow_table(letters.saturating_mul(vars + 1), 16)?;
        Ok(letters)
    }

    /// The automaton of a machine with states `S`, restricted to well-formed digits.
    /// `step` gives `None` where nothing more can be accepted.
    pub fn build<S: Clone + Eq + Hash>(
        &mut self,
        vars: Vec<Var>,
        start: S,
        step: impl Fn(&S, usize) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Dfa, Failure> {
        // With two digits, a letter has a bit for each 1 in it.
        let watched = if self.numeration == Numeration::Fibonacci { usize::MAX } else { 0 };
        let step = |(state, ones): &(S, usize), letter: usize| {
            Some((if ones & letter == 0 { step(state, letter)? } else { None? }, letter & watched))
        };
        self.explore(vars, (start, 0), step, |(state, _)| accepts(state), |_| 0)
    }

    fn explore<S: Clone + Eq + Hash>(
        &mut self,
        vars: Vec<Var>,
        start: S,
        mut step: impl FnMut(&S, usize) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
        weight: impl Fn(&S) -> usize,
    ) -> Result<Dfa, Failure> {
        let letters = self.letters(vars.len())?;
        let mut states = vec![Some(start.clone()), None];
        let mut numbers = FxHashMap::from_iter([(start, 0)]);
        let (mut next, mut accepting, mut stored) = (Vec::new(), Vec::new(), 0);
        while let Some(state) = states.get(accepting.len()).cloned() {
            accepting.push(state.as_ref().is_some_and(&accepts));
            for letter in 0..letters {
                next.push(state.as_ref().and_then(|state| step(state, letter)).map_or(
                    1,
                    |target| {
                        *numbers.entry(target).or_insert_with_key(|target| {
                            stored += weight(target) + ENTRIES_FOR_A_STATE;
                            states.push(Some(target.clone()));
                            states.len() - 1
                        })
                    },
                ));
            }
            self.spend(steps([letters, 1 + state.as_ref().map_or(0, &weight) / 2]))?;
            self.allow_size(next.len() + stored)?;
        }
        self.minimise(&Dfa { vars, letters, accepting, next })
    }

    /// Moore's method: split classes of states by where their letters lead, until none splits.
    pub fn minimise(&mut self, dfa: &Dfa) -> Result<Dfa, Failure> {
        let states = dfa.accepting.len();
        let mut classes: Vec<usize> =
            dfa.accepting.iter().map(|accepts| usize::from(*accepts)).collect();
        let (mut count, mut signatures) = (0, Vec::new());
        loop {
            self.spend(dfa.next.len() / 4 + states)?;
            signatures.clear();
            for state in 0..states {
                signatures.push(classes[state]);
                signatures.extend(dfa.row(state).iter().map(|next| classes[*next]));
            }
            let mut numbers = FxHashMap::default();
            for (class, signature) in classes.iter_mut().zip(signatures.chunks(dfa.letters + 1)) {
                let fresh = numbers.len();
                *class = *numbers.entry(signature).or_insert(fresh);
            }
            if std::mem::replace(&mut count, numbers.len()) == count {
                break;
            }
        }
        // Numbered in the order in which they are first reached, so that equal sets are equal here.
        let (mut numbers, mut samples, mut next) = (vec![None; count], vec![0], Vec::new());
        numbers[classes[0]] = Some(0);
        while let Some(&sample) = samples.get(next.len() / dfa.letters) {
            for &target in dfa.row(sample) {
                next.push(*numbers[classes[target]].get_or_insert_with(|| {
                    samples.push(target);
                    samples.len() - 1
                }));
            }
        }
        let accepting = samples.iter().map(|sample| dfa.accepting[*sample]).collect();
        Ok(Dfa { vars: dfa.vars.clone(), letters: dfa.letters, accepting, next })
    }

    /// For each letter over `vars`, the letter that has its digits for `part`, in that order.
    pub fn restriction(&self, vars: &[Var], part: &[Var]) -> Result<Vec<usize>, Failure> {
        let places: Vec<usize> =
            part.iter().filter_map(|var| vars.iter().position(|it| it == var)).collect();
        let restrict = |letter| {
            let digits = self.numeration.split(letter, vars.len());
            places.iter().fold(0, |letter, place| letter * self.numeration.radix() + digits[*place])
        };
        Ok((0..self.letters(vars.len())?).map(restrict).collect())
    }

    /// Every tuple, or none.
    pub fn constant(&mut self, vars: Vec<Var>, holds: bool) -> Result<Dfa, Failure> {
        self.build(vars, (), |(), _| Some(()), |()| holds)
    }

    pub fn complement(&mut self, dfa: &Dfa) -> Result<Dfa, Failure> {
        self.build(
            dfa.vars.clone(),
            0,
            |state, letter| Some(dfa.step(*state, letter)),
            |state| !dfa.accepting[*state],
        )
    }

    /// The tuples over the variables of both for which `join` holds of the two memberships.
    pub fn product(
        &mut self,
        a: &Dfa,
        b: &Dfa,
        join: fn(bool, bool) -> bool,
    ) -> Result<Dfa, Failure> {
        let vars = Vec::from_iter(a.vars.iter().chain(&b.vars).copied().collect::<BTreeSet<_>>());
        let (to_a, to_b) = (self.restriction(&vars, &a.vars)?, self.restriction(&vars, &b.vars)?);
        let dead = |dfa: &Dfa| (0..dfa.accepting.len()).find(|state| dfa.is_dead(*state));
        let fatal_a = dead(a).filter(|_| !join(false, false) && !join(false, true));
        let fatal_b = dead(b).filter(|_| !join(false, false) && !join(true, false));
        let step = |&(x, y): &(usize, usize), letter: usize| {
            let (x, y) = (a.step(x, to_a[letter]), b.step(y, to_b[letter]));
            (Some(x) != fatal_a && Some(y) != fatal_b).then_some((x, y))
        };
        self.build(vars, (0, 0), step, |&(x, y)| join(a.accepting[x], b.accepting[y]))
    }

    /// The same relation on other variables, which may repeat.
    pub fn renamed(&mut self, dfa: &Dfa, arguments: &[Var]) -> Result<Dfa, Failure> {
        if arguments.is_sorted_by(|a, b| a < b) {
            return Ok(Dfa { vars: arguments.to_vec(), ..dfa.clone() });
        }
        let vars = Vec::from_iter(arguments.iter().copied().collect::<BTreeSet<_>>());
        let letters = self.restriction(&vars, arguments)?;
        self.build(
            vars,
            0,
            |state, letter| Some(dfa.step(*state, letters[letter])),
            |state| dfa.accepting[*state],
        )
    }

    /// The tuples that some value of `var` completes.
    pub fn exists(&mut self, var: Var, dfa: &Dfa) -> Result<Dfa, Failure> {
        let vars: Vec<Var> = dfa.vars.iter().copied().filter(|other| *other != var).collect();
        let mut spellings = vec![Vec::new(); self.letters(vars.len())?];
        for (letter, rest) in self.restriction(&dfa.vars, &vars)?.into_iter().enumerate() {
            spellings[rest].push(letter);
        }
        let dead = (0..dfa.accepting.len()).find(|state| dfa.is_dead(*state));
        let step = |states: &Vec<usize>, letter: usize| {
            let targets = states
                .iter()
                .flat_map(|state| spellings[letter].iter().map(|full| dfa.step(*state, *full)));
            let mut targets: Vec<usize> = targets.filter(|target| Some(*target) != dead).collect();
            targets.sort_unstable();
            targets.dedup();
            (!targets.is_empty()).then_some(targets)
        };
        // The value may have more digits than all the others, which then have leading zeros.
        // State 0 survives a zero, so these sets only grow.
        let mut start = vec![0];
        while let Some(more) = step(&start, 0).filter(|more| *more != start) {
            self.spend(more.len())?;
            start = more;
        }
        self.explore(
            vars,
            start,
            step,
            |states| states.iter().any(|state| dfa.accepting[*state]),
            Vec::len,
        )
    }
}
