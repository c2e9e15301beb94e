//! The automata of a script, and the walks by which the kernel verifies them.
//!
//! In a letter the first number's digit is the least significant, as in `reading.lean`.

use std::hash::Hash;

use indexmap::IndexSet;
use kernel::Limits;
use kernel::automata::Numeration;
use kernel::automata::dfa::{Dfa, DfaBuilder};

use super::Obstacle;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Machine {
    pub letters: usize,
    /// By state and then letter.
    pub next: Vec<usize>,
    pub accepting: Vec<bool>,
}

impl Machine {
    pub fn new(
        letters: usize,
        accepting: Vec<bool>,
        step: impl Fn(usize, usize) -> usize,
    ) -> Machine {
        let cells = 0..accepting.len() * letters;
        let next = cells.map(|cell| step(cell / letters, cell % letters)).collect();
        Machine { letters, next, accepting }
    }

    /// One of the checker's automata, whose letters have their digits in the other order.
    pub fn of(dfa: &Dfa, numeration: Numeration) -> Machine {
        let reversed = |letter| {
            let digits = numeration.split(letter, dfa.vars.len());
            digits.iter().rfold(0, |letter, digit| letter * numeration.radix() + digit)
        };
        Machine::new(dfa.letters, dfa.accepting.clone(), |state, it| dfa.step(state, reversed(it)))
    }

    pub fn step(&self, state: usize, letter: usize) -> usize {
        self.next[state * self.letters + letter]
    }

    /// For each state that no letter leaves, its answer.
    pub fn sinks(&self) -> Vec<Option<bool>> {
        let rows = self.next.chunks(self.letters).zip(&self.accepting).enumerate();
        rows.map(|(state, (row, accepts))| row.iter().all(|to| *to == state).then_some(*accepts))
            .collect()
    }
}

/// Every state `S` that a construction reaches, before any are merged.
pub struct Walk<S> {
    pub states: Vec<S>,
    /// For each state the last letter, where it bars others from coming next; otherwise 0.
    pub ones: Vec<usize>,
    pub letters: usize,
    /// By state and then letter. A letter that is barred leads to `states.len()`.
    pub next: Vec<usize>,
}

impl<S: Clone + Eq + Hash> Walk<S> {
    /// After a state that `bars`, no 1 follows a 1. It gives up past `most` transitions.
    pub fn explore(
        letters: usize,
        most: usize,
        start: S,
        step: impl Fn(&S, usize) -> S,
        bars: impl Fn(&S) -> bool,
    ) -> Result<Walk<S>, Obstacle> {
        let (mut found, mut next) = (IndexSet::from([(start, 0)]), Vec::new());
        while let Some((state, ones)) = found.get_index(next.len() / letters).cloned() {
            if found.len().saturating_mul(letters) > most {
                return Err(Obstacle::TooLarge);
            }
            next.extend((0..letters).map(|letter| {
                let target = (ones & letter == 0).then(|| step(&state, letter))?;
                let ones = if bars(&target) { letter } else { 0 };
                Some(found.insert_full((target, ones)).0)
            }));
        }
        let next = next.into_iter().map(|target| target.unwrap_or(found.len())).collect();
        let (states, ones) = found.into_iter().unzip();
        Ok(Walk { states, ones, letters, next })
    }

    /// The least automaton with these answers, and its state at each state of the walk.
    pub fn minimal(&self, accepts: impl Fn(&S) -> bool) -> (Machine, Vec<usize>) {
        let answers: Vec<bool> = self.states.iter().map(accepts).collect();
        let (can_accept, can_reject) =
            (self.reaching(&answers, true), self.reaching(&answers, false));
        // Two sinks stand for the states whose answer is settled, whatever letters are barred there.
        let (never, always) = (answers.len(), answers.len() + 1);
        let merged = |state: usize| match (can_accept.get(state), can_reject.get(state)) {
            (None | Some(false), _) => never,
            (_, Some(false)) => always,
            _ => state,
        };
        let open = (0..self.next.len()).map(|cell| match merged(cell / self.letters) {
            sink if sink >= never => sink,
            _ => merged(self.next[cell]),
        });
        let sinks = [never, always].into_iter().flat_map(|sink| vec![sink; self.letters]);
        let whole = Dfa {
            vars: Vec::new(),
            letters: self.letters,
            next: open.chain(sinks).collect(),
            accepting: [answers, vec![false, true]].concat(),
        };
        let limits = Limits { moves: u64::MAX, ..Limits::default() };
        let mut builder = DfaBuilder::new(Numeration::Base(2), &limits);
        let least = builder.minimise(&whole).expect("its work is not limited");
        let mut places = vec![0; never];
        // States are numbered as they were found, so each row's own place is known by its turn.
        for (cell, target) in self.next.iter().enumerate().filter(|(_, target)| **target < never) {
            places[*target] = least.step(places[cell / self.letters], cell % self.letters);
        }
        (Machine { letters: self.letters, next: least.next, accepting: least.accepting }, places)
    }

    /// For each state, whether some word leads from it to this answer.
    fn reaching(&self, answers: &[bool], answer: bool) -> Vec<bool> {
        let mut sources = vec![Vec::new(); answers.len() + 1];
        for (cell, target) in self.next.iter().enumerate() {
            sources[*target].push(cell / self.letters);
        }
        let mut reaches = vec![false; answers.len()];
        let mut due = Vec::from_iter((0..answers.len()).filter(|state| answers[*state] == answer));
        while let Some(state) = due.pop() {
            if !std::mem::replace(&mut reaches[state], true) {
                due.extend(&sources[state]);
            }
        }
        reaches
    }
}
