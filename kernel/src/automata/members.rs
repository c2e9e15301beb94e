//! Reads tuples of numbers out of an automaton.

use std::collections::{BTreeSet, VecDeque};

use super::Numeration;
use super::decide::Decider;
use super::dfa::{Dfa, DfaBuilder, Var};
use super::formula::{Formula, Linear};
use super::moves::Transition;
use super::symbolic::Case;
use crate::{Failure, Int, Label};

impl Dfa {
    /// The value of a variable in one of its tuples; 0 will do for a variable that it ignores.
    fn value_of(&self, var: Var, tuple: &[Int]) -> Int {
        self.vars.iter().position(|other| *other == var).map_or(Int::ZERO, |at| tuple[at].clone())
    }

    /// A tuple with the fewest digits, if there is any.
    pub fn example(&self, numeration: Numeration) -> Option<Vec<Int>> {
        let mut came_from = vec![None; self.accepting.len()];
        let mut waiting = VecDeque::from([0]);
        let mut state = loop {
            let state = waiting.pop_front()?;
            if self.accepting[state] {
                break state;
            }
            for (letter, &next) in self.row(state).iter().enumerate() {
                if next != 0 && came_from[next].is_none() {
                    came_from[next] = Some((state, letter));
                    waiting.push_back(next);
                }
            }
        };
        let mut word = Vec::new();
        while let Some((earlier, letter)) = came_from[state] {
            word.push(letter);
            state = earlier;
        }
        word.reverse();
        Some(numeration.numbers(&word, self.vars.len()))
    }
}

impl DfaBuilder {
    /// The first `most` tuples in which variable `i` is `given[i]`, for each `i` that is given.
    /// They come in the order of their words, and there must be finitely many in all.
    pub fn completions(
        &mut self,
        dfa: &Dfa,
        given: &[Int],
        most: usize,
    ) -> Result<Vec<Vec<Int>>, Failure> {
        let fixed: Vec<Var> = dfa.vars.iter().copied().filter(|var| *var < given.len()).collect();
        let mut spellings = vec![Vec::new(); self.letters(fixed.len())?];
        for (letter, part) in self.restriction(&dfa.vars, &fixed)?.into_iter().enumerate() {
            spellings[part].push(letter);
        }
        // The other numbers may be longer, but not by a loop, or there would be no end of them.
        let (mut ahead, mut waiting) = (BTreeSet::from([0]), vec![0]);
        while let Some(state) = waiting.pop() {
            let targets = spellings[0].iter().map(|letter| dfa.step(state, *letter));
            waiting.extend(targets.filter(|target| ahead.insert(*target)));
        }
        let values: Vec<Int> = fixed.iter().map(|var| given[*var].clone()).collect();
        let pattern = [vec![0; ahead.len()], self.numeration.word(&values)].concat();

        // `viable[i]` holds the states from which the last `i` letters can lead to acceptance.
        self.limits.allow_table(pattern.len().saturating_mul(dfa.accepting.len()) / 8, 8)?;
        let mut viable = vec![dfa.accepting.clone()];
        for (later, part) in pattern.iter().rev().enumerate() {
            self.spend(dfa.accepting.len() * spellings[*part].len() / 8)?;
            let leads_on = |state| {
                spellings[*part].iter().any(|letter| viable[later][dfa.step(state, *letter)])
            };
            viable.push((0..dfa.accepting.len()).map(leads_on).collect());
        }

        let (mut found, mut word) = (Vec::new(), Vec::new());
        let mut waiting = Vec::from_iter(viable[pattern.len()][0].then_some((0, 0, None)));
        while let Some((read, state, letter)) = waiting.pop().filter(|_| found.len() < most) {
            word.truncate(usize::saturating_sub(read, 1));
            word.extend(letter);
            let Some(part) = pattern.get(read) else {
                found.push(self.numeration.numbers(&word, dfa.vars.len()));
                continue;
            };
            let steps = spellings[*part]
                .iter()
                .rev()
                .map(|letter| (read + 1, dfa.step(state, *letter), Some(*letter)));
            waiting.extend(steps.filter(|(read, next, _)| viable[pattern.len() - read][*next]));
        }
        Ok(found)
    }
}

impl Decider {
    /// A tuple of these variables that satisfies the formula, if any does.
    pub fn example(
        &mut self,
        vars: std::ops::Range<usize>,
        formula: &Formula,
    ) -> Result<Option<Vec<Int>>, Failure> {
        let dfa = self.automaton(formula)?;
        let found = dfa.example(self.builder.numeration);
        Ok(found.map(|values| vars.map(|var| dfa.value_of(var, &values)).collect()))
    }

    /// Up to `most` labels of one case of a move, for which `condition` holds at these numbers.
    pub fn labels(
        &mut self,
        step: &Case<Transition>,
        condition: &Formula,
        numbers: &[Int],
        most: usize,
    ) -> Result<Vec<Label>, Failure> {
        let shown =
            |var: &usize| step.value.values.iter().any(|value| value.terms.contains_key(var));
        let hidden = step.vars.iter().copied().filter(|var| !shown(var)).collect();
        let dfa = self.automaton(&condition.clone().for_some(&hidden))?;
        let label = |tuple: Vec<Int>| {
            let number = |var| {
                Linear::constant(
                    numbers.get(var).cloned().unwrap_or_else(|| dfa.value_of(var, &tuple)),
                )
            };
            let values =
                step.value.values.iter().map(|value| value.substituted(number).constant).collect();
            Label { rule: step.value.rule, values, heap: None }
        };
        Ok(self.builder.completions(&dfa, numbers, most)?.into_iter().map(label).collect())
    }
}
