//! A pruned strategy in the solver's terms: tidied, and then written as a certificate.

use std::collections::BTreeMap;

use kernel::certificate::Goal;
use kernel::kinds::periodic::certificate::{
    Case, Claim, Class, Condition, Sizes, Starts, Strategy,
};
use kernel::{Game, Player, Value};

use super::classes::Pattern;
use super::layers::{Layers, Spot};

/// Tidying looks classes up one by one, and matters only to proofs short enough to read.
const MOST_TO_TIDY: usize = 500;

pub struct PrunedStrategy {
    pub period: usize,
    pub starts: Vec<PlannedStarts>,
    pub classes: Vec<PlannedClass>,
}

pub struct PlannedStarts {
    pub sizes: Sizes,
    pub player: Player,
    pub goal: Goal,
    pub opening: Option<usize>,
}

pub struct PlannedClass {
    pub sizes: Sizes,
    pub pattern: Pattern,
    pub goal: Goal,
    pub rank: usize,
    /// The reply to each move, by the numbers of their labels.
    pub cases: BTreeMap<usize, Option<usize>>,
}

impl PrunedStrategy {
    pub fn case_count(&self) -> usize {
        self.classes.iter().map(|class| class.cases.len()).sum()
    }

    /// The trial had one threshold for all. Each residue now takes over the small cases that it
    /// handles just as well, so that only true exceptions remain.
    pub fn extend_downwards(&mut self, layers: &Layers) {
        if self.classes.len() > MOST_TO_TIDY || self.starts.len() > 10 * MOST_TO_TIDY {
            return;
        }
        while (0..self.classes.len()).any(|index| self.extend_class(layers, index)) {}
        while (0..self.starts.len()).any(|index| self.extend_starts(layers, index)) {}
    }

    /// The same residue, from one period earlier.
    fn earlier(&self, sizes: Sizes) -> Option<Sizes> {
        let Sizes::Residue { residue, from } = sizes else { return None };
        Some(Sizes::Residue { residue, from: from.checked_sub(self.period)? })
    }

    fn extend_class(&mut self, layers: &Layers, index: usize) -> bool {
        let class = &self.classes[index];
        let Some(sizes) = self.earlier(class.sizes) else { return false };
        let size = sizes.least();
        let inside = |spot: &Spot| class.pattern.matches(layers, spot.state);
        let mut absorbed = Vec::new();
        for spot in layers.spots(size).filter(inside) {
            if !self.defends(layers, class, spot) {
                return false;
            }
            let Some(owner) = self.owner(layers, spot) else { continue };
            let other = &self.classes[owner];
            let mut members =
                layers.spots(size).filter(|spot| other.pattern.matches(layers, spot.state));
            if other.sizes != Sizes::Only(size)
                || (other.goal, other.rank) != (class.goal, class.rank)
                || !members.all(|spot| inside(&spot))
            {
                return false;
            }
            absorbed.push(owner);
        }
        self.classes[index].sizes = sizes;
        let mut indices = 0..;
        self.classes.retain(|_| indices.next().is_some_and(|index| !absorbed.contains(&index)));
        true
    }

    fn extend_starts(&mut self, layers: &Layers, index: usize) -> bool {
        let PlannedStarts { player, goal, opening, sizes } = self.starts[index];
        let Some(sizes) = self.earlier(sizes) else { return false };
        let same = |other: &PlannedStarts| {
            (other.sizes, other.player, other.goal) == (Sizes::Only(sizes.least()), player, goal)
        };
        if let Some(start) = layers.start(sizes.least()) {
            let serves =
                player == Player::Second || self.answers(layers, start, opening, goal).is_some();
            if !serves || !self.starts.iter().any(same) {
                return false;
            }
        }
        self.starts[index].sizes = sizes;
        self.starts.retain(|other| !same(other));
        true
    }

    /// Whether the class's replies work from this position too.
    fn defends(&self, layers: &Layers, class: &PlannedClass, spot: Spot) -> bool {
        let cell = layers.cell(spot);
        cell.over.is_none_or(|value| value.reversed() >= class.goal.into())
            && cell.hops.iter().all(|hop| {
                let reply = class.cases.get(&hop.label);
                match reply
                    .and_then(|reply| self.answers(layers, spot.after(hop), *reply, class.goal))
                {
                    Some(Some((next, rank))) => {
                        next.size < spot.size || rank < class.rank || class.goal == Goal::NotLose
                    }
                    answered => answered.is_some(),
                }
            })
    }

    /// `None` if the move does not keep the goal. Otherwise the safe position that it leaves,
    /// with its rank, unless the game is over.
    fn answers(
        &self,
        layers: &Layers,
        spot: Spot,
        label: Option<usize>,
        goal: Goal,
    ) -> Option<Option<(Spot, usize)>> {
        let ends_well = |value: Value| (value >= goal.into()).then_some(None);
        if let Some(value) = layers.cell(spot).over {
            return ends_well(value);
        }
        let next = spot.after(layers.cell(spot).hop(label?)?);
        if let Some(value) = layers.cell(next).over {
            return ends_well(value.reversed());
        }
        let class = &self.classes[self.owner(layers, next)?];
        (class.goal >= goal).then_some(Some((next, class.rank)))
    }

    fn owner(&self, layers: &Layers, spot: Spot) -> Option<usize> {
        self.classes.iter().position(|class| {
            let holds_size = match class.sizes {
                Sizes::Only(size) => size == spot.size,
                Sizes::Residue { residue, from } => {
                    spot.size >= from && spot.size % self.period == residue
                }
            };
            holds_size && class.pattern.matches(layers, spot.state)
        })
    }

    pub fn strategy(mut self, game: &Game, layers: &Layers) -> Strategy {
        self.classes.sort_by(|a, b| (a.sizes, &a.pattern).cmp(&(b.sizes, &b.pattern)));
        self.starts
            .sort_by_key(|starts| (std::cmp::Reverse(starts.goal), starts.player, starts.sizes));
        let text = |label: usize| game.label_text(&layers.labels[label]);
        let names = game.slot_names();
        let class = |class: &PlannedClass| {
            let mut cases: Vec<_> = class.cases.iter().collect();
            cases.sort_by_key(|(label, _)| &layers.labels[**label]);
            let case = |(label, reply): (&usize, &Option<usize>)| Case {
                label: text(*label),
                reply: reply.map(text),
            };
            let memory = class.pattern.memory.iter().map(|(slot, values)| Condition {
                name: names[*slot].clone(),
                values: values.iter().map(Into::into).collect(),
            });
            Class {
                sizes: class.sizes,
                memory: memory.collect(),
                turn: layers.partisan.then(|| class.pattern.turn.into()),
                goal: class.goal,
                rank: class.rank,
                cases: cases.into_iter().map(case).collect(),
            }
        };
        let claim = |group: &[PlannedStarts]| Claim {
            player: group[0].player.into(),
            goal: group[0].goal,
            starts: (group.iter())
                .map(|starts| Starts { sizes: starts.sizes, opening: starts.opening.map(text) })
                .collect(),
        };
        let groups = self.starts.chunk_by(|a, b| (a.player, a.goal) == (b.player, b.goal));
        Strategy {
            period: self.period,
            claims: groups.map(claim).collect(),
            classes: self.classes.iter().map(class).collect(),
        }
    }
}
