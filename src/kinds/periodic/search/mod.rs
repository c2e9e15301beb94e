//! Solves one pile whose rules repeat, for every size.
//!
//! `layers` tabulates the moves, `sweep` values one size after another until the values repeat,
//! and `prune` cuts that table down to the classes that a proof needs. `packed` stands in for
//! both where a subtraction game has too long a period to prune.

mod classes;
mod demands;
mod graph;
mod guide;
mod layers;
mod packed;
mod parts;
mod plan;
mod prune;
mod select;
mod survey;
mod sweep;
#[cfg(test)]
mod tests;
mod trial;

use kernel::certificate::Proof;
use kernel::kinds::periodic::certificate::Table;
use kernel::{Checked, Failure, Game, Limits, Position};

use crate::solve::budget::{Budget, Pace, unless_spent};
use crate::solve::{Detail, Request, certify, no_starts, schedule, unsolved};
use layers::Layers;
use parts::Parts;

pub use survey::survey;

/// A strategy with more cases than this is of no use to a reader, so a packed table stands in.
const READABLE_CASES: usize = 20_000;

/// For tabulating the moves, and for valuing sizes from that table.
const LAYERS: Pace = Pace { steps: 2_000_000, positions: 400_000 };
const LAYER_MEGABYTES: u64 = 80;
const SWEEP: Pace = Pace { steps: 150_000_000, positions: 25_000_000 };
const PRUNING_STEPS: u64 = 1_600_000;

pub struct Search<'a> {
    pub game: &'a Game,
    pub start: Option<&'a Position>,
    pub request: &'a Request,
    pub is_irregular: bool,
}

impl schedule::Search for Search<'_> {
    fn run(&mut self, budget: Budget, log: &mut Vec<String>) -> Result<Option<Checked>, Failure> {
        let Search { game, request, .. } = *self;
        kernel::progress::stage("looking for a period");
        let proof = unless_spent(solve(self, budget, log), &request.limits)?;
        proof.map(|proof| certify(game, proof, request)).transpose()
    }

    fn is_irregular(&self) -> bool {
        self.is_irregular
    }
}

fn solve(search: &mut Search, budget: Budget, log: &mut Vec<String>) -> Result<Proof, Failure> {
    let Search { game, start, request, .. } = *search;
    let limits = &request.limits;
    let repetition = game.repetition(limits).map_err(not_periodic)?;
    let megabytes = limits.megabytes.min(budget.of(LAYER_MEGABYTES));
    let layers =
        Layers::new(game, &repetition, &Limits { megabytes, ..budget.within(limits, LAYERS) });
    // An error in the rules is best shown at a position of the start that was asked about.
    if let (Err(Failure::Malformed(_)), Some(start)) = (&layers, start)
        && let Err(error @ Failure::Malformed(_)) =
            graph::explore(game, start, &Limits { positions: 100_000, ..*limits })
    {
        return Err(error);
    }
    let layers = layers?;
    if layers.states.is_empty() {
        return Err(no_starts());
    }
    let known = start.and_then(|start| graph::solve(start, &layers, log)).unwrap_or_default();
    let most_cases = match request.detail {
        Detail::Pruned | Detail::Complete | Detail::Verdict => READABLE_CASES,
        Detail::AllCases => usize::try_from(limits.positions / 10).unwrap_or(usize::MAX),
    };
    let mut report = |period, threshold| {
        log.push(format!(
            "the values of all positions repeat with period {period} from size {threshold}"
        ));
    };
    let beyond_pruning = |table: &Table| packed::least_cases(table, &layers) > most_cases;
    let limits = &budget.within(limits, SWEEP);
    if let Some(table) = packed::table(&layers, limits)?.filter(beyond_pruning) {
        report(table.period, table.threshold);
        return Ok(Proof::PeriodicTable(table.into()));
    }
    let mut parts = Parts::new(&layers);
    let values = sweep::sweep(&layers, &known, &mut parts, limits);
    search.is_irregular = parts.are_unrelated();
    let values = values?;
    report(values.period, values.threshold);
    if request.detail == Detail::Complete {
        return Ok(Proof::PeriodicTable(values.table(&layers).into()));
    }
    let steps =
        if request.detail == Detail::AllCases { Budget::FULL } else { budget }.of(PRUNING_STEPS);
    Ok(match prune::prune(&layers, &values, None, most_cases, steps) {
        Some(plan) => Proof::Periodic(plan.strategy(game, &layers).into()),
        None => Proof::PeriodicTable(values.table(&layers).into()),
    })
}

fn not_periodic(reason: String) -> Failure {
    unsolved(format!("this is not a periodic game: {reason}"))
}
