//! The rows of a table as data. They are made only from what happens at each position, and where
//! one move plays out in several ways each row gets a condition, so just one row applies anywhere.

use std::collections::{BTreeMap, BTreeSet};

use kernel::kinds::periodic::{Facts, Place};
use kernel::{Label, Value};

use super::condition::Condition;
use super::separate::separate;

/// The opponent's move and our reply. An opening is a reply to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Exchange<'c> {
    pub theirs: Option<Play<'c>>,
    pub ours: Option<Play<'c>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Play<'c> {
    pub label: &'c Label,
    pub step: usize,
}

pub type Targets = BTreeSet<Target>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// An index into the kinds.
    Kind(usize),
    /// The game is over, with this value for us.
    Over(Value),
}

/// What happens at one position, after one move of the opponent or as the opening.
pub type Event<'c> = (Place, Exchange<'c>, Target);

#[derive(Clone, Default)]
pub struct Rows<'c>(BTreeMap<Exchange<'c>, ProofRow>);

#[derive(Clone, Default)]
pub struct ProofRow {
    /// It leads to one of these.
    pub targets: Targets,
    /// On the position before the exchange. `None` if the opponent's move has no other row.
    pub condition: Option<Condition>,
    /// Whether it is the last of several rows for that move.
    pub is_last: bool,
}

impl<'c> Exchange<'c> {
    /// What both moves take together.
    pub fn total(&self) -> usize {
        self.theirs.iter().chain(&self.ours).map(|play| play.step).sum()
    }

    /// What a reader looks up.
    pub fn key(&self) -> Option<&'c Label> {
        self.theirs.map(|play| play.label)
    }
}

impl<'c> Rows<'c> {
    /// The events can be too many to keep, so they are asked for again where they are needed.
    pub fn new<E: Iterator<Item = Event<'c>>>(facts: &Facts, events: impl Fn() -> E) -> Rows<'c> {
        let mut rows = BTreeMap::<_, ProofRow>::new();
        for (_, exchange, target) in events() {
            rows.entry(exchange).or_default().targets.insert(target);
        }
        let pairs = rows.keys().zip(rows.keys().skip(1));
        let shared = pairs.filter(|(one, next)| one.key() == next.key());
        let mut forks = BTreeMap::from_iter(shared.map(|(one, _)| (one.key(), Vec::new())));
        if !forks.is_empty() {
            for (place, exchange, _) in events() {
                forks.entry(exchange.key()).and_modify(|fork| fork.push((place, exchange)));
            }
        }
        for fork in forks.values() {
            for (from_end, (exchange, condition)) in
                separate(facts, fork).into_iter().rev().enumerate()
            {
                let row = rows.entry(exchange).or_default();
                (row.condition, row.is_last) = (Some(condition), from_end == 0);
            }
        }
        Rows(rows)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Exchange<'c>, &ProofRow)> {
        self.0.iter()
    }

    pub fn exchanges(&self) -> impl Iterator<Item = &Exchange<'c>> {
        self.0.keys()
    }

    pub fn targets(&self) -> impl Iterator<Item = &Target> {
        self.0.values().flat_map(|row| &row.targets)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_conditions(&self) -> bool {
        self.0.values().any(|row| row.condition.is_some())
    }

    /// The row of this exchange, if it is the only one that a reader finds at this position, which
    /// need not be one that the rows were made from.
    pub fn found_at(
        &self,
        facts: &Facts,
        place: Place,
        exchange: &Exchange<'c>,
    ) -> Option<&ProofRow> {
        let applies =
            |row: &ProofRow| row.condition.as_ref().is_none_or(|it| it.holds(&facts.arena, place));
        let theirs = exchange.theirs.map(|play| Play { step: 0, ..play });
        let alike = self.0.range(Exchange { theirs, ours: None }..);
        let alike = alike.take_while(|(other, _)| other.key() == exchange.key());
        let mut found = alike.filter(|(_, row)| applies(row));
        let (first, row) = found.next()?;
        (first == exchange && found.next().is_none()).then_some(row)
    }

    pub fn keeping(&self, keeps: impl Fn(&Exchange<'c>) -> bool) -> Rows<'c> {
        let mut rows = self.clone();
        rows.0.retain(|exchange, _| keeps(exchange));
        rows
    }
}
