//! Chooses few classes that are closed under the strategy's replies and cover the starts.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use super::classes::Merged;
use super::demands::Demand;
use super::layers::Spot;
use super::plan::{PlannedClass, PlannedStarts, PrunedStrategy};
use super::trial::Trial;

/// With more classes than this, trying to do without each in turn costs more than it gains.
const MOST_TO_THIN: usize = 400;

/// A choice, in terms of classes.
struct Way {
    label: Option<usize>,
    classes: BTreeSet<usize>,
    stalls: Vec<usize>,
}

/// The ways of meeting one demand.
type Need = Vec<Way>;

struct Problem<'a> {
    classes: &'a [Merged],
    roots: Vec<Need>,
    /// For each class, one need for each of its cases.
    needs: Vec<Vec<Need>>,
}

pub fn select(trial: &Trial, classes: &[Merged]) -> PrunedStrategy {
    let mut owner = FxHashMap::default();
    for (index, class) in classes.iter().enumerate() {
        owner.extend(
            class.states.iter().map(|state| (Spot { size: class.row, state: *state }, index)),
        );
    }
    let need = |demand: &Demand, rank: usize| -> Need {
        let allowed = demand.choices.iter().filter(|choice| trial.allows(choice, rank));
        let ways = allowed.map(|choice| Way {
            label: choice.label,
            classes: choice.targets.iter().map(|node| owner[node]).collect(),
            stalls: choice.stalls.iter().map(|node| owner[node]).collect(),
        });
        ways.collect()
    };
    let problem = Problem {
        classes,
        roots: trial.openings.iter().map(|opening| need(&opening.demand, usize::MAX)).collect(),
        needs: (classes.iter())
            .map(|class| class.cases.iter().map(|case| need(case, class.rank)).collect())
            .collect(),
    };
    let mut chosen = problem.greedy();
    if chosen.len() <= MOST_TO_THIN {
        problem.thin(&mut chosen);
    }
    problem.plan(trial, &chosen)
}

impl Problem<'_> {
    /// Takes what is forced first, and otherwise the way that adds least and most general classes.
    fn greedy(&self) -> BTreeSet<usize> {
        let mut chosen = BTreeSet::new();
        let mut waiting = VecDeque::new();
        enqueue(&mut waiting, &self.roots);
        while let Some(need) = waiting.pop_front() {
            let cost = |way: &&Way| {
                let new = || way.classes.iter().filter(|class| !chosen.contains(*class));
                let conditions = new().map(|class| self.classes[*class].pattern.memory.len());
                (new().count(), conditions.sum::<usize>())
            };
            for class in need.iter().min_by_key(cost).into_iter().flat_map(|way| &way.classes) {
                if chosen.insert(*class) {
                    enqueue(&mut waiting, &self.needs[*class]);
                }
            }
        }
        chosen
    }

    /// Drops each class that the others can do without, along with those that leant on it.
    fn thin(&self, chosen: &mut BTreeSet<usize>) {
        let forced = self.roots.iter().filter(|need| need.len() == 1);
        let forced: BTreeSet<usize> = forced.flat_map(|need| &need[0].classes).copied().collect();
        for class in (&*chosen - &forced).into_iter().rev() {
            let mut rest = chosen.clone();
            let mut doomed = vec![class];
            while !doomed.is_empty() && doomed.iter().all(|class| !forced.contains(class)) {
                doomed.iter().for_each(|class| _ = rest.remove(class));
                doomed = rest
                    .iter()
                    .copied()
                    .filter(|class| !all_met(&self.needs[*class], &rest))
                    .collect();
            }
            if doomed.is_empty() && all_met(&self.roots, &rest) {
                *chosen = rest;
            }
        }
    }

    fn plan(&self, trial: &Trial, chosen: &BTreeSet<usize>) -> PrunedStrategy {
        let folding = &trial.folding;
        // A stall leads to a lower rank of the trial, so in that order each rank is final when read.
        let mut order: Vec<usize> = chosen.iter().copied().collect();
        order.sort_by_key(|class| self.classes[*class].rank);
        let mut ranks = vec![0; self.classes.len()];
        let mut classes = Vec::new();
        for index in order {
            let class = &self.classes[index];
            let ways: Vec<&Way> =
                self.needs[index].iter().filter_map(|need| way(need, chosen)).collect();
            let stalls = ways.iter().flat_map(|way| &way.stalls);
            ranks[index] = stalls.map(|class| ranks[*class] + 1).max().unwrap_or(0);
            let cases = class.cases.iter().zip(ways);
            classes.push(PlannedClass {
                sizes: folding.sizes(class.row),
                pattern: class.pattern.clone(),
                goal: class.goal,
                rank: ranks[index],
                cases: cases.filter_map(|(case, way)| Some((case.after?, way.label))).collect(),
            });
        }
        let starts = trial.openings.iter().zip(&self.roots).map(|(opening, need)| PlannedStarts {
            sizes: folding.sizes(opening.row),
            player: opening.player,
            goal: opening.goal,
            opening: way(need, chosen).and_then(|way| way.label),
        });
        PrunedStrategy { period: folding.period, starts: starts.collect(), classes }
    }
}

fn enqueue<'a>(waiting: &mut VecDeque<&'a Need>, needs: &'a [Need]) {
    for need in needs {
        if need.len() == 1 { waiting.push_front(need) } else { waiting.push_back(need) }
    }
}

/// The simplest way that stays among the chosen classes.
fn way<'a>(need: &'a Need, chosen: &BTreeSet<usize>) -> Option<&'a Way> {
    let open = need.iter().filter(|way| way.classes.is_subset(chosen));
    open.min_by_key(|way| (way.stalls.len(), way.classes.len()))
}

fn all_met(needs: &[Need], chosen: &BTreeSet<usize>) -> bool {
    needs.iter().all(|need| need.iter().any(|way| way.classes.is_subset(chosen)))
}
