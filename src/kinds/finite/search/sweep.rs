//! Solves a graph whose edges are too many to store.
//!
//! Positions are taken against the direction of the moves, so that most are scored the first time
//! that their moves are derived. One whose successors are not ready waits for them, depth first.
//! What depends on a cycle is then scored over and over until nothing improves.

use indexmap::IndexSet;
use kernel::{Failure, Label, Limit, Value};
use rustc_hash::FxBuildHasher;

use super::explore::{Direction, Explorer};
use crate::solve::retrograde::{Id, Score, UNDECIDED};

/// The best move of each position that is not lost or over.
#[derive(Default)]
pub struct Choices {
    /// The target, and the number of the label.
    best: Vec<Option<(Id, u32)>>,
    labels: IndexSet<Label, FxBuildHasher>,
}

impl Choices {
    pub fn of(&self, id: Id) -> Option<(Id, &Label)> {
        self.best[id as usize].map(|(target, label)| (target, &self.labels[label as usize]))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Fresh,
    Waiting,
    /// Scored, but from a position that was itself waiting or unsure.
    Unsure,
    Final,
}

/// A score and its stage, side by side since they are read together.
#[derive(Clone, Copy)]
struct Entry {
    length: u32,
    value: Value,
    stage: Stage,
}

const FRESH: Entry =
    Entry { length: UNDECIDED.length, value: UNDECIDED.value, stage: Stage::Fresh };

struct Sweep<'a, 'g> {
    explorer: &'a mut Explorer<'g>,
    entries: Vec<Entry>,
    choices: Choices,
    stack: Vec<Id>,
}

/// The store is in the order of its positions.
pub fn solve(
    explorer: &mut Explorer,
    direction: Direction,
) -> Result<(Vec<Score>, Choices), Failure> {
    let mut order: Vec<Id> = (0..explorer.store.len() as Id).collect();
    if direction == Direction::Up {
        order.reverse();
    }
    let mut sweep =
        Sweep { explorer, entries: Vec::new(), choices: Choices::default(), stack: Vec::new() };
    sweep.make_room();
    let (mut unsure, mut done) = (Vec::new(), 0);
    for root in order {
        sweep.stack.push(root);
        while let Some(id) = sweep.stack.pop() {
            if matches!(sweep.entries[id as usize].stage, Stage::Fresh | Stage::Waiting) {
                match sweep.visit(id)? {
                    Stage::Unsure => unsure.push(id),
                    Stage::Waiting => continue,
                    _ => {}
                }
                done += 1;
                kernel::progress::count("solving", done)?;
            }
        }
    }
    let mut improved = true;
    while std::mem::take(&mut improved) {
        for id in &unsure {
            let before = sweep.score(*id);
            sweep.visit(*id)?;
            improved |= sweep.score(*id) != before;
        }
    }
    let scores = (0..sweep.entries.len() as Id).map(|id| sweep.score(id)).collect();
    Ok((scores, sweep.choices))
}

impl Sweep<'_, '_> {
    fn make_room(&mut self) {
        self.entries.resize(self.explorer.store.len(), FRESH);
        self.choices.best.resize(self.explorer.store.len(), None);
    }

    fn score(&self, id: Id) -> Score {
        let Entry { value, length, .. } = self.entries[id as usize];
        Score { value, length }
    }

    /// Scores a position from its successors, or puts it back on the stack below the fresh ones.
    fn visit(&mut self, id: Id) -> Result<Stage, Failure> {
        let Sweep { explorer, entries, stack, .. } = self;
        entries[id as usize].stage = Stage::Waiting;
        stack.push(id);
        let (height, mut sure) = (stack.len(), true);
        let (mut best, mut choice) = (Score { value: Value::Loss, length: 0 }, None);
        let end = explorer.expand(id, |targets, label| {
            let mut improved = None;
            for (place, &target) in targets.iter().enumerate() {
                let left = entries.get(target as usize).copied().unwrap_or(FRESH);
                if left.stage != Stage::Final {
                    sure = false;
                    if left.stage == Stage::Fresh {
                        stack.push(target);
                    }
                }
                let better = match (left.value, best.value) {
                    (Value::Win, Value::Loss) => left.length >= best.length,
                    (Value::Win, _) => false,
                    (Value::Draw, so_far) => so_far == Value::Loss,
                    (Value::Loss, so_far) => so_far != Value::Win || left.length + 1 < best.length,
                };
                if better {
                    let length = if left.value == Value::Draw { 0 } else { left.length + 1 };
                    best = Score { value: left.value.reversed(), length };
                    improved = Some(place);
                }
            }
            if let Some(place) = improved.filter(|_| best.value != Value::Loss) {
                choice = Some((targets[place], label(place)));
            }
        })?;
        self.make_room();
        if self.stack.len() > height {
            let bytes = self.stack.len() * size_of::<Id>();
            self.explorer.request.limits.allow(Limit::Megabytes, 2 * bytes / 1_000_000)?;
            return Ok(Stage::Waiting);
        }
        self.stack.pop();
        let stage = if sure { Stage::Final } else { Stage::Unsure };
        let value = end.map_or(best.value, |end| end.value);
        self.entries[id as usize] = Entry { length: best.length, value, stage };
        let labels = &mut self.choices.labels;
        self.choices.best[id as usize] =
            choice.map(|(target, label)| (target, labels.insert_full(label).0 as u32));
        Ok(stage)
    }
}
