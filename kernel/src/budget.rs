//! Bounds on work and size. They count steps, never seconds, so every machine gives the same answer.
//! [`progress`] lets a caller watch the steps go by, and stop them.

use std::fmt;

use crate::progress;

/// No more fits the address space, whatever the limit. So a size that saturated is always refused.
const MOST_MEGABYTES: u64 = (1 << (usize::BITS - 1)) / 1_000_000;

/// How much work may be done before giving up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The most positions, or entries of a table, that are held at once.
    pub positions: u64,
    /// The most moves and other steps that one stage of the work may try.
    pub moves: u64,
    /// The most values that the rules may run through at a single position.
    pub choices: u64,
    /// The most decimal digits of any number.
    pub digits: u64,
    /// The most memory, in megabytes, that tables of positions may take.
    pub megabytes: u64,
    /// Multiplies the budgets of the solver's searches, which may fail however long they run.
    pub effort: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            positions: 30_000_000,
            moves: 5_000_000_000,
            choices: 10_000_000,
            digits: 10_000,
            megabytes: 2_000,
            effort: 1,
        }
    }
}

/// One of the fields of [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Positions,
    Moves,
    Choices,
    Digits,
    Megabytes,
    Effort,
}

/// A limit that was passed, with the value that it had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exceeded {
    pub limit: Limit,
    pub allowed: u64,
}

impl Limit {
    /// Those that bound the checker, which is all but the effort.
    pub const ALL: [Limit; 5] =
        [Limit::Positions, Limit::Moves, Limit::Choices, Limit::Digits, Limit::Megabytes];
}

impl Limits {
    /// The field that holds a limit.
    #[inline]
    pub fn entry(&mut self, limit: Limit) -> &mut u64 {
        match limit {
            Limit::Positions => &mut self.positions,
            Limit::Moves => &mut self.moves,
            Limit::Choices => &mut self.choices,
            Limit::Digits => &mut self.digits,
            Limit::Megabytes => &mut self.megabytes,
            Limit::Effort => &mut self.effort,
        }
    }

    #[inline]
    pub fn exceeded(mut self, limit: Limit) -> Exceeded {
        self.megabytes = self.megabytes.min(MOST_MEGABYTES);
        Exceeded { limit, allowed: *self.entry(limit) }
    }

    /// Fails if `needed` is past the limit.
    #[inline]
    pub fn allow(&self, limit: Limit, needed: impl TryInto<u64>) -> Result<(), Exceeded> {
        let exceeded = self.exceeded(limit);
        match needed.try_into() {
            Ok(needed) if needed <= exceeded.allowed => Ok(()),
            _ => Err(exceeded),
        }
    }

    /// Fails if `count` entries of `bytes` bytes each are too many, or too large together.
    #[inline]
    pub fn allow_table(&self, count: usize, bytes: usize) -> Result<(), Exceeded> {
        self.allow(Limit::Positions, count)?;
        self.allow_memory(count, bytes)
    }

    /// Fails if `count` things of `bytes` bytes each are too large together.
    #[inline]
    pub fn allow_memory(&self, count: usize, bytes: usize) -> Result<(), Exceeded> {
        self.allow(Limit::Megabytes, count.saturating_mul(bytes).div_ceil(1_000_000))
    }
}

/// The product of these counts as a number of steps, which may well outgrow a 32-bit `usize`.
#[inline]
pub fn steps<const N: usize>(counts: [usize; N]) -> u64 {
    counts
        .into_iter()
        .map(|count| count.try_into().unwrap_or(u64::MAX))
        .fold(1, u64::saturating_mul)
}

/// Counts the steps of one stage against the limit on moves, and lets a watcher stop it.
#[derive(Clone, Copy, Debug)]
pub struct Meter {
    pub spent: u64,
    allowed: u64,
}

impl Meter {
    pub fn new(limits: &Limits) -> Meter {
        Meter { spent: 0, allowed: limits.moves }
    }

    #[inline]
    pub fn spend(&mut self, steps: impl TryInto<u64>) -> Result<(), Exceeded> {
        let steps = steps.try_into().unwrap_or(u64::MAX);
        self.spent = self.spent.saturating_add(steps);
        if self.spent > self.allowed {
            return Err(Exceeded { limit: Limit::Moves, allowed: self.allowed });
        }
        progress::poll(steps)
    }
}

impl fmt::Display for Exceeded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.limit {
            Limit::Positions => "positions",
            Limit::Moves => "moves",
            Limit::Choices => "choices at one position",
            Limit::Digits => "digits in a number",
            Limit::Megabytes => "megabytes of memory",
            Limit::Effort => "on the effort of the search",
        };
        write!(f, "the limit of {} {what} was reached", self.allowed)
    }
}
