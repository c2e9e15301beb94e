//! Reads a tuple of numbers out of an automaton, to name the place where an obligation fails.

use std::collections::VecDeque;

use super::Numeration;
use super::decide::Decider;
use super::dfa::{Dfa, Var};
use super::formula::Formula;
use crate::{Failure, Int};

impl Dfa {
    /// The value of a variable in one of its tuples; 0 will do for a variable that it ignores.
    pub fn value_of(&self, var: Var, tuple: &[Int]) -> Int {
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
}
