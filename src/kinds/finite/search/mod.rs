//! Solves the finite graph of some starts, cycles included.
//!
//! A graph whose edges fit in memory is stored and solved backwards from its ends. A larger one
//! keeps only its positions, and is swept with the moves derived afresh. Where one start of a big
//! graph is asked about, the part that does not decide it is left out if it can be.

mod columns;
mod dense;
mod descent;
mod explore;
mod faults;
mod growth;
mod rows;
mod seen;
mod store;
mod sweep;
#[cfg(test)]
mod tests;

use kernel::certificate::Proof;
use kernel::{Checked, Failure, Game, Int, Limit, Position, Value};

use crate::solve::budget::{Budget, Pace};
use crate::solve::retrograde::{self, Id};
use crate::solve::{Detail, Request, Starts, certify, schedule};
use dense::{Plan, Tried};
use descent::{Descent, Progress};
use explore::{Edges, Graph, Stop};

pub use dense::has_fixed_memory;
pub use explore::Explorer;

/// How the moves of a solved graph are found again.
enum Moves {
    Stored(Edges),
    Chosen(sweep::Choices),
}

/// Exploring is about a third of the work; solving, writing and checking are the rest.
const PACE: Pace = Pace { steps: 24_000_000, positions: 400_000 };
/// A graph that takes this many steps is first searched for play that grows without end.
const SCOUT_AFTER: u64 = 100_000;
/// A graph with no more positions is listed, though a box would hold it.
const FEW_POSITIONS: u64 = 10_000;
/// Of more axes, some mostly follow from the others, so that one start leaves a box nearly empty.
const MANY_AXES: usize = 12;
/// With more starts than this, the graph is not small.
const FEW_STARTS: usize = 20_000;
/// A graph of up to this many positions is solved whole, which gives the quickest wins.
const SMALL: u64 = 100_000;
/// With more moves than this from the average position, columns are faster than a descent.
const NARROW: usize = 64;
const DESCENT_PACE: Pace = Pace { steps: 40_000_000, positions: 2_000_000 };

pub struct Search<'a, 's> {
    game: &'a Game,
    starts: &'a Starts<'s>,
    request: &'a Request,
    /// What has been explored, with the numbers of the starts.
    so_far: Option<(Explorer<'a>, Graph, Vec<Id>)>,
    /// The box to try, once that has been asked.
    plan: Option<Option<Plan<'a>>>,
    /// Past this many positions a descent is tried, once.
    descend_after: Option<u64>,
    descent: Option<Descent<'a>>,
    /// Whether play has yet to be searched for growth.
    may_grow: bool,
}

impl<'a, 's> Search<'a, 's> {
    pub fn new(game: &'a Game, starts: &'a Starts<'s>, request: &'a Request) -> Self {
        let needs_list = request.listed || request.detail == Detail::AllCases;
        let plan = needs_list.then_some(None);
        let is_pruned = request.detail != Detail::Complete && starts.count == 1.into();
        let descend_after = is_pruned.then_some(SMALL);
        Search {
            game,
            starts,
            request,
            so_far: None,
            plan,
            descend_after,
            descent: None,
            may_grow: !request.stops_at_wins,
        }
    }

    fn begin(&self) -> Result<(Explorer<'a>, Graph, Vec<Id>), Failure> {
        let mut explorer = Explorer::new(self.game, self.request);
        let roots = (self.starts.each)().map(|start| explorer.add(&start?));
        let roots: Vec<Id> = roots.collect::<Result<_, _>>()?;
        Ok((explorer, Graph::default(), roots))
    }

    /// Fails if the graph is not small and play grows without end. It looks only once.
    fn require_bounded(&mut self) -> Result<(), Failure> {
        if !std::mem::take(&mut self.may_grow) || self.is_explored_in(SCOUT_AFTER, u64::MAX)? {
            return Ok(());
        }
        let mut starts = (self.starts.each)();
        let first = starts.next();
        for start in first.into_iter().chain(starts.take(FEW_STARTS).last()) {
            growth::require_bounded(self.game, &start?, &self.request.limits)?;
        }
        Ok(())
    }

    /// Whether the whole graph has been explored within so many steps and positions.
    fn is_explored_in(&mut self, steps: u64, positions: u64) -> Result<bool, Failure> {
        if self.starts.count > Int::from(FEW_STARTS) {
            return Ok(false);
        }
        let so_far = self.so_far.take().map_or_else(|| self.begin(), Ok)?;
        let (explorer, graph, _) = self.so_far.insert(so_far);
        Ok(matches!(explorer.explore(graph, steps, positions)?, Stop::Done))
    }

    /// Solves a box around the positions, unless they prove few. A plan stays if it must wait.
    fn in_a_box(&mut self, budget: Budget) -> Result<Option<Proof>, Failure> {
        let mut plan = match self.plan.replace(None) {
            Some(plan) => plan,
            None if self.descend_after.is_some() && self.game.slot_names().len() > MANY_AXES => {
                None
            }
            None if self.is_explored_in(SCOUT_AFTER, FEW_POSITIONS)? => None,
            None => Plan::new(self.game, self.starts, self.request)?,
        };
        while let Some(next) = plan.take() {
            // It cannot pause, and a theorem that has not come by the last round but one is rare.
            if next.steps > budget.of(PACE.steps) && budget <= Budget::MOMENT {
                self.plan = Some(Some(next));
            } else if !self
                .is_explored_in((next.steps / 32).min(PACE.steps / 8), next.steps / 128)?
            {
                match next.solve(self.starts)? {
                    Tried::Solved(bits) => return Ok(Some(Proof::FiniteBox(bits))),
                    Tried::Outgrown(larger) => {
                        plan = self.require_bounded().map(|()| Some(*larger))?
                    }
                    Tried::Unfit => {}
                }
            }
        }
        Ok(None)
    }

    /// Prepares a descent from the root, if the graph and the rules allow one.
    fn descent(&self, explorer: &Explorer, graph: &Graph, root: Id) -> Option<Descent<'a>> {
        (graph.edges.count() <= NARROW * graph.explored()).then_some(())?;
        let mut start = Position::default();
        explorer.store.read(root, &mut start);
        Descent::new(self.game, &start, &self.request.limits)
    }
}

impl schedule::Search for Search<'_, '_> {
    fn run(&mut self, budget: Budget, log: &mut Vec<String>) -> Result<Option<Checked>, Failure> {
        let Search { game, request, .. } = *self;
        let (steps, positions) = (budget.of(PACE.steps), budget.of(PACE.positions));
        if let Some(proof) = self.in_a_box(budget)? {
            log.push("the positions fill a box, and have a bit each".to_string());
            self.so_far = None;
            return certify(game, proof, request).map(Some);
        }
        if !matches!(self.plan, Some(Some(_))) {
            request.limits.allow(Limit::Positions, self.starts.count.to_big())?;
        }
        if self.starts.count.to_big() > positions.into() {
            return Ok(None);
        }
        self.require_bounded()?;
        let (mut explorer, mut graph, mut roots) =
            self.so_far.take().map_or_else(|| self.begin(), Ok)?;
        // A box that is waiting for its turn would be faster.
        if let Some(small) = self.descend_after
            && !matches!(self.plan, Some(Some(_)))
            && let Stop::Paused = explorer.explore(&mut graph, steps, positions.min(small))?
            && explorer.store.len() as u64 > small
        {
            (self.descend_after, self.descent) = (None, self.descent(&explorer, &graph, roots[0]));
            // A quick win may lie within what is explored, and makes the shortest proof.
            let moves = |id| graph.edges.from(id).iter().copied();
            let scores =
                self.descent.as_ref().map(|_| retrograde::solve(moves, graph.ends.clone()));
            if let Some(scores) = scores.filter(|it| it[roots[0] as usize].value != Value::Draw) {
                log.push(format!("the first {} positions settle the start", scores.len()));
                let rows =
                    rows::write(explorer, &scores, Moves::Stored(graph.edges), Some(&roots))?;
                return certify(game, Proof::Finite(rows), request).map(Some);
            }
        }
        if let Some(mut descent) = self.descent.take() {
            match descent.run(budget.of(DESCENT_PACE.steps), budget.of(DESCENT_PACE.positions))? {
                Progress::Settled { rows, visited } => {
                    log.push(format!("a depth-first search visited {visited} positions"));
                    drop((descent, explorer, graph));
                    return certify(game, Proof::Finite(rows), request).map(Some);
                }
                Progress::Paused => {
                    (self.descent, self.so_far) = (Some(descent), Some((explorer, graph, roots)));
                    return Ok(None);
                }
                Progress::GaveUp => {}
            }
        }
        let (scores, moves) = match explorer.explore(&mut graph, steps, positions)? {
            Stop::Done => {
                let Graph { edges, ends, .. } = graph;
                log.push(format!(
                    "the graph has {} positions and {} moves",
                    ends.len(),
                    edges.count()
                ));
                kernel::progress::stage("working backwards from the ends");
                (retrograde::solve(|id| edges.from(id).iter().copied(), ends), Moves::Stored(edges))
            }
            // A sweep cannot pause, so it waits until nothing else is left to try.
            Stop::TooManyEdges if budget == Budget::FULL => {
                let direction = explorer.direction(graph);
                explorer.store.renumber(&mut roots);
                let (scores, choices) = sweep::solve(&mut explorer, direction)?;
                log.push(format!(
                    "the graph has {} positions, and too many moves to store",
                    scores.len()
                ));
                (scores, Moves::Chosen(choices))
            }
            Stop::Paused | Stop::TooManyEdges => {
                self.so_far = Some((explorer, graph, roots));
                return Ok(None);
            }
        };
        kernel::progress::stage("writing the certificate");
        let roots = (request.detail != Detail::Complete).then_some(&roots[..]);
        let rows = rows::write(explorer, &scores, moves, roots)?;
        drop(scores);
        certify(game, Proof::Finite(rows), request).map(Some)
    }
}
