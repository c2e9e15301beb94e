//! The checker for one pile whose rules repeat.
//!
//! Soundness. `Game::repetition` proves that the rules repeat from some size on, and the
//! [`Arena`] confirms that no move adds to the pile. The certificate repeats too, from its own
//! threshold, with its own period. An obligation at size `n` looks at most two moves down, so
//! once `n` is two steps past both thresholds, it is the same obligation as the one a common
//! period higher. Checking every size up to one common period past that point, the small ones
//! included, therefore checks every size.

mod arena;
pub mod certificate;
mod claims;
mod strategy;
mod table;
#[cfg(test)]
mod tests;
mod winners;
mod words;

use std::collections::HashMap;
use std::sync::Arc;

use super::repeats;
use crate::{Failure, Flaw, Int, Limit, Limits, Value};
use certificate::{Column, Strategy, Table};

pub use arena::{Arena, Edge, Options, Place};
pub use claims::sizes_text;
pub(super) use strategy::check_strategy;
pub(super) use table::check_table;
pub use winners::{Standing, Winners};

/// The certificate that was accepted, in one of its two forms.
#[derive(Debug)]
pub enum Evidence {
    Strategy(Arc<Strategy>),
    Table(Arc<Table>),
}

#[derive(Debug)]
pub struct Facts {
    pub evidence: Evidence,
    pub arena: Arena,
    pub window: Window,
    pub winners: Winners,
    /// Whether play by the strategy can leave a player without a move while the pile is not
    /// empty. `None` for a table, which fixes no strategy.
    pub meets_stuck_player: Option<bool>,
    /// For a strategy: the class of each safe position in the window.
    classes: HashMap<Place, usize>,
    /// For a table: the column of each state.
    columns: Vec<usize>,
}

/// The sizes that stand for all: those below `threshold + period`. From `threshold` on, every
/// obligation repeats with `period`.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub threshold: usize,
    pub period: usize,
}

impl Window {
    fn new(
        arena: &Arena,
        threshold: usize,
        period: usize,
        sizes_a_step: usize,
        limits: &Limits,
    ) -> Result<Window, Failure> {
        if period == 0 {
            return Err(Flaw::ZeroPeriod.at("the period"));
        }
        let factor = arena.modulus / num_integer::gcd(arena.modulus, period);
        let window = Window {
            threshold: threshold.max(arena.threshold).saturating_add(2 * arena.max_step),
            period: period.saturating_mul(factor),
        };
        // Every size costs its share of a step, and a bit of memory for each plane of `Winners`.
        limits.allow(Limit::Moves, window.end() / sizes_a_step)?;
        limits.allow(Limit::Megabytes, window.end() / 2_000_000)?;
        if window.end() > usize::MAX / 4 {
            return Err(limits.exceeded(Limit::Megabytes).into());
        }
        Ok(window)
    }

    pub fn end(self) -> usize {
        self.threshold.saturating_add(self.period)
    }

    /// The sizes in the window that one word of a table holds.
    fn sizes_in(self, word: usize) -> impl Iterator<Item = usize> {
        (word * 64..self.end()).take(64)
    }

    /// The size in the window that stands for this one.
    pub fn fold(self, size: &Int) -> usize {
        repeats::fold_int(size, self.threshold, self.period)
    }
}

impl Facts {
    /// The safe class of a position in the window, for a strategy.
    pub fn class_of(&self, place: Place) -> Option<usize> {
        self.classes.get(&place).copied()
    }

    /// The column of a state in the table that was checked.
    pub fn column<'a>(&self, table: &'a Table, state: usize) -> &'a Column {
        &table.columns[self.columns[state]]
    }

    /// The value of a position that can arise, according to the table that was checked.
    pub fn value_at(&self, table: &Table, place: Place) -> Value {
        table::entry(table, &self.columns, place).0
    }

    /// The rank of such a position.
    pub fn rank_at(&self, table: &Table, place: Place) -> usize {
        table::entry(table, &self.columns, place).1
    }

    /// Whether a move from such a position keeps its value and, unless that is a draw, makes progress.
    pub fn achieves(&self, table: &Table, place: Place, edge: &Edge) -> bool {
        table::achieves(place, edge, |place| table::entry(table, &self.columns, place))
    }
}
