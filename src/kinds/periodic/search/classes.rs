//! Merges the safe nodes of each row into classes, over memory that does not matter.

use std::collections::{BTreeMap, BTreeSet};

use kernel::certificate::Goal;
use kernel::{Int, Player};

use super::demands::Demand;
use super::layers::{Layers, Spot};
use super::trial::Trial;

/// Rows with more states than this are not merged, since that costs their square.
const MOST_STATES: usize = 2_000;

/// A set of states.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern {
    pub turn: Player,
    /// The values allowed in some slots of the position.
    pub memory: BTreeMap<usize, BTreeSet<Int>>,
}

impl Pattern {
    pub fn matches(&self, layers: &Layers, state: usize) -> bool {
        let position = &layers.states[state];
        position.turn == self.turn
            && self.memory.iter().all(|(slot, values)| values.contains(&position.values[*slot]))
    }
}

/// Safe nodes of one row that share a reply to every move.
pub struct Merged {
    pub row: usize,
    pub pattern: Pattern,
    pub states: Vec<usize>,
    pub goal: Goal,
    pub rank: usize,
    pub cases: Vec<Demand>,
}

/// Puts every safe node in exactly one class.
pub fn merge(trial: &Trial) -> Vec<Merged> {
    let mut rows: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    trial.safe.keys().for_each(|node| rows.entry(node.size).or_default().push(node.state));
    let mut classes = Vec::new();
    for (row, mut free) in rows {
        free.sort_by_key(|state| &trial.folding.layers.states[*state]);
        let members: Vec<Spot> = trial.folding.members(row).collect();
        let states: BTreeSet<usize> = members.iter().map(|spot| spot.state).collect();
        let mut row =
            RowMerger { trial, row, members, states, free: free.iter().copied().collect() };
        for seed in free {
            if row.free.contains(&seed) {
                let class = row.grow(seed);
                class.states.iter().for_each(|state| _ = row.free.remove(state));
                classes.push(class);
            }
        }
    }
    classes
}

struct RowMerger<'a> {
    trial: &'a Trial<'a>,
    row: usize,
    members: Vec<Spot>,
    /// Every state that occurs in the row, safe or not.
    states: BTreeSet<usize>,
    /// The safe states that are in no class yet.
    free: BTreeSet<usize>,
}

impl RowMerger<'_> {
    /// Starts from one state, forgets each memory that it can, and then allows more values.
    fn grow(&self, seed: usize) -> Merged {
        let states = &self.trial.folding.layers.states;
        let safe = &self.trial.safe[&Spot { size: self.row, state: seed }];
        let memory = states[seed].values.iter().enumerate().skip(1);
        let memory = memory.map(|(slot, value)| (slot, BTreeSet::from([value.clone()]))).collect();
        let mut class = Merged {
            row: self.row,
            pattern: Pattern { turn: states[seed].turn, memory },
            states: vec![seed],
            goal: safe.goal,
            rank: safe.rank,
            cases: safe.cases.clone(),
        };
        if self.states.len() > MOST_STATES {
            return class;
        }
        for slot in (1..states[seed].values.len()).rev() {
            self.widen(&mut class, |pattern| _ = pattern.memory.remove(&slot));
        }
        for slot in class.pattern.memory.keys().copied().collect::<Vec<_>>() {
            let others: BTreeSet<&Int> =
                self.free.iter().map(|state| &states[*state].values[slot]).collect();
            for value in others {
                let before = (class.pattern.clone(), class.states.len());
                self.widen(&mut class, |pattern| {
                    pattern.memory.entry(slot).or_default().insert(value.clone());
                });
                if class.states.len() == before.1 {
                    class.pattern = before.0;
                }
            }
        }
        class
    }

    /// Changes the pattern if all that it then matches is free, alike, and has common replies.
    fn widen(&self, class: &mut Merged, change: impl FnOnce(&mut Pattern)) {
        if self.trial.folding.spend(self.states.len() / 2).is_none() {
            return;
        }
        let (trial, mut pattern) = (self.trial, class.pattern.clone());
        change(&mut pattern);
        let matches = |state: &usize| pattern.matches(trial.folding.layers, *state);
        let states: Vec<usize> = self.states.iter().copied().filter(matches).collect();
        let alike = |state: &usize| {
            let safe = || &trial.safe[&Spot { size: self.row, state: *state }];
            self.free.contains(state) && (safe().goal, safe().rank) == (class.goal, class.rank)
        };
        if !states.iter().all(alike) {
            return;
        }
        if states.len() > class.states.len() {
            let members: Vec<Spot> =
                self.members.iter().copied().filter(|spot| matches(&spot.state)).collect();
            let cases = trial.folding.cases(&members, class.goal);
            if !cases.iter().all(|case| trial.is_met(case, class.rank)) {
                return;
            }
            (class.states, class.cases) = (states, cases);
        }
        class.pattern = pattern;
    }
}
