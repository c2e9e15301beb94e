//! Tries one period and threshold.
//!
//! A trial keeps the largest set of nodes in which every move of the opponent has one reply that
//! works for all the node's positions. It succeeds if that set covers the starts.

use std::collections::BTreeMap;

use kernel::certificate::Goal;
use kernel::{Player, Value};

use super::demands::{Choice, Demand, Folding, goal_of_leaving};
use super::layers::Spot;

/// A trial may look at this many times the cases that its result may have.
const TRIAL_ALLOWANCE: usize = 50;

/// What one player must do from the starts of one row.
pub struct Opening {
    pub row: usize,
    pub player: Player,
    pub goal: Goal,
    pub demand: Demand,
}

pub struct Safe {
    pub goal: Goal,
    pub rank: usize,
    pub cases: Vec<Demand>,
}

/// A trial that succeeded.
pub struct Trial<'a> {
    pub folding: Folding<'a>,
    pub openings: Vec<Opening>,
    pub safe: BTreeMap<Spot, Safe>,
}

impl<'a> Trial<'a> {
    pub fn run(folding: Folding<'a>, most_cases: usize) -> Option<Trial<'a>> {
        let openings = openings(&folding, most_cases)?;
        let mut trial = Trial { folding, openings, safe: BTreeMap::new() };
        trial.explore(most_cases.saturating_mul(TRIAL_ALLOWANCE))?;
        while trial.drop_unsafe_nodes()? {}
        let met = |opening: &Opening| trial.is_met(&opening.demand, usize::MAX);
        trial.openings.iter().all(met).then_some(trial)
    }

    /// Gathers the nodes that the strategy might use. A row is taken whole, so that it can be merged.
    fn explore(&mut self, mut allowance: usize) -> Option<()> {
        let rows = |demand: &Demand| -> Vec<usize> {
            demand.choices.iter().flat_map(|choice| &choice.targets).map(|node| node.size).collect()
        };
        let mut waiting: Vec<usize> = self.openings.iter().flat_map(|o| rows(&o.demand)).collect();
        let mut seen = vec![false; self.folding.rows().len()];
        while let Some(row) = waiting.pop() {
            if std::mem::replace(&mut seen[row], true) {
                continue;
            }
            let mut members: BTreeMap<usize, Vec<Spot>> = BTreeMap::new();
            self.folding
                .members(row)
                .for_each(|spot| members.entry(spot.state).or_default().push(spot));
            for (state, goal) in self.folding.goals(row) {
                let Some(goal) = goal else { continue };
                let cases = self.folding.cases(&members[&state], goal);
                self.folding.spend(1)?;
                allowance = allowance.checked_sub(cases.len() + 1)?;
                waiting.extend(cases.iter().flat_map(rows).filter(|row| !seen[*row]));
                self.safe.insert(Spot { size: row, state }, Safe { goal, rank: 0, cases });
            }
        }
        Some(())
    }

    /// Ranks the nodes, and drops those that have no rank. Returns whether there were any.
    fn drop_unsafe_nodes(&mut self) -> Option<bool> {
        self.safe.values_mut().for_each(|safe| safe.rank = usize::MAX);
        let mut open: Vec<Spot> = self.safe.keys().copied().collect();
        for rank in 0.. {
            self.folding.spend(open.iter().map(|node| self.safe[node].cases.len() * 2).sum())?;
            let answers =
                |node: &Spot| self.safe[node].cases.iter().all(|case| self.is_met(case, rank));
            let ranked: Vec<Spot>;
            (ranked, open) = open.into_iter().partition(answers);
            if ranked.is_empty() {
                break;
            }
            for node in ranked {
                self.safe.entry(node).and_modify(|safe| safe.rank = rank);
            }
        }
        self.safe.retain(|_, safe| safe.rank != usize::MAX);
        Some(!open.is_empty())
    }

    /// Whether a node of this rank may make the choice.
    pub fn allows(&self, choice: &Choice, rank: usize) -> bool {
        choice.targets.iter().all(|node| self.safe.contains_key(node))
            && choice.stalls.iter().all(|node| self.safe[node].rank < rank)
    }

    pub fn is_met(&self, demand: &Demand, rank: usize) -> bool {
        demand.choices.iter().any(|choice| self.allows(choice, rank))
    }
}

/// `None` if the starts of some row differ in value, or need too many cases.
fn openings(folding: &Folding, mut most_cases: usize) -> Option<Vec<Opening>> {
    let mut values = Vec::new();
    for row in folding.rows().rev() {
        folding.spend(1)?;
        let mut starts = folding.all_sizes(row).filter_map(|size| folding.layers.start(size));
        let Some(first) = starts.next() else { continue };
        let value = folding.start_value(first);
        if starts.any(|start| folding.start_value(start) != value) {
            return None;
        }
        let Some(value) = value else { continue };
        // The second player's starts are safe classes, whatever else is pruned.
        if value != Value::Win {
            most_cases = most_cases.checked_sub(folding.layers.cell(first).hops.len())?;
        }
        values.push((row, value));
    }
    if values.len() > most_cases.saturating_mul(TRIAL_ALLOWANCE) {
        return None;
    }
    let mut openings = Vec::new();
    for (row, value) in values.into_iter().rev() {
        folding.spend(1)?;
        let starts = folding.starts(row);
        let mut add = |player, goal, choices| {
            openings.push(Opening { row, player, goal, demand: Demand { after: None, choices } });
        };
        if let Some(goal) = goal_of_leaving(value.reversed()) {
            let positions = starts.iter().map(|start| (*start, false)).collect();
            add(Player::First, goal, folding.choices(positions, goal));
        }
        if let Some(goal) = goal_of_leaving(value) {
            let open = starts.iter().filter(|start| folding.layers.cell(**start).over.is_none());
            let targets = open.map(|start| folding.node(*start)).collect();
            add(Player::Second, goal, vec![Choice { label: None, targets, stalls: Vec::new() }]);
        }
    }
    Some(openings)
}
