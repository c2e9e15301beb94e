//! Finds the least period, and then the least threshold, at which one strategy serves all sizes.

use std::cell::Cell;

use super::demands::Folding;
use super::guide::Guide;
use super::layers::Layers;
use super::plan::PrunedStrategy;
use super::sweep::Values;
use super::trial::Trial;
use super::{classes, select};

/// `None` if every strategy has more than `most_cases` cases, or none is found within the steps.
/// With a guide, only its starts are claimed and only its moves are made.
pub fn prune(
    layers: &Layers,
    values: &Values,
    guide: Option<&Guide>,
    most_cases: usize,
    steps: u64,
) -> Option<PrunedStrategy> {
    let steps = Cell::new(steps);
    let settled = values.threshold.max(layers.threshold) + 2 * layers.max_step;
    let attempt = |threshold, period| {
        Trial::run(Folding::new(layers, values, guide, threshold, period, &steps), most_cases)
    };
    let trial = divisors(values.period).into_iter().find_map(|period| {
        attempt(0, period).or_else(|| {
            // A threshold that serves still does when it is raised, so the least is found by halving.
            let (mut fails, mut best) = (0, attempt(settled, period)?);
            while best.folding.threshold - fails > 1 {
                let middle = fails.midpoint(best.folding.threshold);
                match attempt(middle, period) {
                    Some(trial) => best = trial,
                    None => fails = middle,
                }
            }
            Some(best)
        })
    })?;
    let mut plan = select::select(&trial, &classes::merge(&trial));
    plan.extend_downwards(layers);
    (plan.case_count() <= most_cases).then_some(plan)
}

fn divisors(number: usize) -> Vec<usize> {
    let small = (1..=number.isqrt()).filter(|divisor| number.is_multiple_of(*divisor));
    let mut all: Vec<usize> = small.flat_map(|divisor| [divisor, number / divisor]).collect();
    all.sort_unstable();
    all.dedup();
    all
}
