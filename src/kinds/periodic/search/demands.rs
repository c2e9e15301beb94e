//! Positions folded into nodes by a trial period, and the moves that serve all of a node at once.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use kernel::Value;
use kernel::certificate::Goal;
use kernel::kinds::periodic::certificate::Sizes;
use num_integer::Integer;

use super::guide::Guide;
use super::layers::{Layers, Spot};
use super::sweep::Values;

/// A trial: sizes below `threshold` stand alone, and the others go by residue.
/// A *node* is the positions of one row and one state, and is named by its least size and state.
pub struct Folding<'a> {
    pub layers: &'a Layers,
    pub values: &'a Values,
    guide: Option<&'a Guide<'a>>,
    pub threshold: usize,
    pub period: usize,
    /// Sizes from here on add nothing new about the moves between nodes.
    horizon: usize,
    /// What is left for all trials together.
    steps: &'a Cell<u64>,
}

/// One way to meet a demand.
#[derive(Clone)]
pub struct Choice {
    /// `None` where no move is to be made.
    pub label: Option<usize>,
    /// The nodes that must be safe. A move that ends the game well needs none.
    pub targets: Vec<Spot>,
    /// Those that are reached without the pile shrinking, which need a lower rank.
    pub stalls: Vec<Spot>,
}

/// A situation in which the strategy must act, with every way of doing so.
#[derive(Clone)]
pub struct Demand {
    /// The opponent's move that led here, if any.
    pub after: Option<usize>,
    pub choices: Vec<Choice>,
}

/// The goal for which a position of this value is safe to leave.
pub fn goal_of_leaving(value: Value) -> Option<Goal> {
    match value {
        Value::Loss => Some(Goal::Win),
        Value::Draw => Some(Goal::NotLose),
        Value::Win => None,
    }
}

impl<'a> Folding<'a> {
    pub fn new(
        layers: &'a Layers,
        values: &'a Values,
        guide: Option<&'a Guide<'a>>,
        threshold: usize,
        period: usize,
        steps: &'a Cell<u64>,
    ) -> Folding<'a> {
        let horizon =
            threshold.max(layers.threshold) + 2 * layers.max_step + period.lcm(&layers.modulus);
        Folding { layers, values, guide, threshold, period, horizon, steps }
    }

    /// `None` once the steps have run out.
    pub fn spend(&self, steps: usize) -> Option<()> {
        self.steps.set(self.steps.get().saturating_sub(steps as u64));
        (self.steps.get() > 0).then_some(())
    }

    /// `None` for a start that is not to be claimed.
    pub fn start_value(&self, start: Spot) -> Option<Value> {
        self.guide.map_or_else(|| Some(self.values.at(start)), |guide| guide.start_value(start))
    }

    pub fn rows(&self) -> std::ops::Range<usize> {
        0..self.threshold + self.period
    }

    pub fn sizes(&self, row: usize) -> Sizes {
        match row < self.threshold {
            true => Sizes::Only(row),
            false => Sizes::Residue { residue: row % self.period, from: row },
        }
    }

    pub fn node(&self, spot: Spot) -> Spot {
        spot.folded(self.threshold, self.period)
    }

    /// Enough positions of a row to show everything that happens in it.
    pub fn members(&self, row: usize) -> impl Iterator<Item = Spot> {
        self.sizes(row).below(self.horizon, self.period).flat_map(|size| self.layers.spots(size))
    }

    pub fn starts(&self, row: usize) -> Vec<Spot> {
        let sizes = self.sizes(row).below(self.horizon, self.period);
        sizes.filter_map(|size| self.layers.start(size)).collect()
    }

    /// Enough sizes of a row to show every value that occurs in it.
    pub fn all_sizes(&self, row: usize) -> impl Iterator<Item = usize> {
        let end = self.horizon.max(self.values.threshold) + self.values.period;
        self.sizes(row).below(end, self.period)
    }

    /// For each state that occurs in the row, the goal for which all its positions are safe.
    pub fn goals(&self, row: usize) -> BTreeMap<usize, Option<Goal>> {
        let mut goals = BTreeMap::new();
        for spot in self.all_sizes(row).flat_map(|size| self.layers.spots(size)) {
            let goal = goal_of_leaving(self.values.at(spot));
            if *goals.entry(spot.state).or_insert(goal) != goal {
                goals.insert(spot.state, None);
            }
        }
        goals
    }

    /// One demand for each move that the opponent has from any of these safe positions.
    pub fn cases(&self, members: &[Spot], goal: Goal) -> Vec<Demand> {
        let mut left: BTreeMap<usize, BTreeSet<(Spot, bool)>> = BTreeMap::new();
        for member in members {
            self.spend(self.layers.cell(*member).hops.len());
            for hop in &self.layers.cell(*member).hops {
                left.entry(hop.label).or_default().insert((member.after(hop), hop.taken == 0));
            }
        }
        let demand = |(label, left): (usize, BTreeSet<(Spot, bool)>)| Demand {
            after: Some(label),
            choices: self.choices(left.into_iter().collect(), goal),
        };
        left.into_iter().map(demand).collect()
    }

    /// The moves that keep the goal from all these positions. Each comes with whether it was
    /// reached by a move that took nothing.
    pub fn choices(&self, mut positions: Vec<(Spot, bool)>, goal: Goal) -> Vec<Choice> {
        positions.retain(|(spot, _)| self.layers.cell(*spot).over.is_none());
        let Some((sample, _)) = positions.first() else {
            return vec![Choice { label: None, targets: Vec::new(), stalls: Vec::new() }];
        };
        let choice = |label: usize| {
            let (mut targets, mut stalls) = (Vec::new(), Vec::new());
            self.spend(positions.len() + 4);
            for (spot, passed) in &positions {
                let hop = self.layers.cell(*spot).hop(label)?;
                let next = spot.after(hop);
                if self.values.at(next).reversed() < goal.into()
                    || self.guide.is_some_and(|guide| !guide.allows(*spot, label))
                {
                    return None;
                }
                if self.layers.cell(next).over.is_none() {
                    targets.push(self.node(next));
                    if *passed && hop.taken == 0 && goal == Goal::Win {
                        stalls.push(self.node(next));
                    }
                }
            }
            targets.sort_unstable();
            targets.dedup();
            Some(Choice { label: Some(label), targets, stalls })
        };
        let promising = (self.layers.cell(*sample).hops.iter())
            .filter(|hop| self.values.at(sample.after(hop)).reversed() >= goal.into());
        let mut choices: Vec<Choice> = promising.filter_map(|hop| choice(hop.label)).collect();
        choices.sort_by_key(|choice| choice.label.map(|label| &self.layers.labels[label]));
        choices
    }
}
