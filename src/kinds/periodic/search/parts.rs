//! Foresees a period that is too long to reach, from the periods of the game's separate parts.
//!
//! A part is a set of states that no move leaves, such as those after a choice that is made once.
//! Each repeats by itself, and the period of the whole is a multiple of all of theirs.

use num_integer::Integer;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashSet;

use super::layers::Layers;

/// A common multiple beyond this shows that the parts have little to do with each other.
const UNRELATED: usize = 50_000;

pub struct Parts {
    /// The states of each part whose period is not known yet.
    open: Vec<Vec<usize>>,
    /// The least common multiple of the periods found so far.
    least_period: usize,
}

impl Parts {
    pub fn new(layers: &Layers) -> Parts {
        let sizes = layers.threshold..layers.threshold + layers.modulus;
        let links: FxHashSet<(usize, usize)> = (sizes.flat_map(|size| &layers.at(size).cells))
            .flat_map(|cell| cell.hops.iter().map(|hop| (cell.state, hop.state)))
            .collect();
        let graph = DiGraph::<(), (), usize>::from_edges(links);
        let mut open = Vec::new();
        for mut part in kosaraju_scc(&graph) {
            part.sort_unstable();
            let mut targets = part.iter().flat_map(|state| graph.neighbors(*state));
            if targets.all(|target| part.binary_search(&target).is_ok()) {
                open.push(part.into_iter().map(NodeIndex::index).collect());
            }
        }
        // A single part would tell no more than the sweep finds at the same moment.
        if open.len() == 1 {
            open.clear();
        }
        Parts { open, least_period: 1 }
    }

    pub fn are_unrelated(&self) -> bool {
        self.least_period > UNRELATED
    }

    /// A lower bound on the period, given which states' windows recur after `shift` sizes. Every
    /// possible shift from one checkpoint is offered in turn, so a part recurs first at its period.
    pub fn least_period(&mut self, shift: usize, recurs: impl Fn(usize) -> bool) -> usize {
        let before = self.open.len();
        self.open.retain(|part| !part.iter().all(|state| recurs(*state)));
        if self.open.len() < before {
            self.least_period =
                self.least_period.saturating_mul(shift / shift.gcd(&self.least_period));
        }
        self.least_period
    }
}
