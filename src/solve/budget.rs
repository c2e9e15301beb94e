//! How much work a search may do in one round. It is counted in steps and never in seconds, so
//! that every machine finds the same proof.

use kernel::{Failure, Limits};

/// A share of work, in 64ths of a moment. Each search says how many of its own steps make a moment:
/// about half a second, on the machine of the benchmarks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Budget(u64);

/// What a stage of some search gets through in a moment.
#[derive(Clone, Copy)]
pub struct Pace {
    pub steps: u64,
    pub positions: u64,
}

impl Budget {
    pub const MOMENT: Budget = Budget(64);
    /// Only the limits and the effort apply.
    pub const FULL: Budget = Budget(u64::MAX);
    /// They grow fast, since some searches begin afresh in each.
    pub const ROUNDS: [Budget; 5] =
        [Budget(4), Budget(16), Budget::MOMENT, Budget(512), Budget::FULL];

    pub fn quarter(self) -> Budget {
        Budget(self.0 / 4)
    }

    /// This budget, in things of which a moment has so many.
    pub fn of(self, in_a_moment: u64) -> u64 {
        in_a_moment.checked_mul(self.0).map_or(u64::MAX, |all| all / Budget::MOMENT.0)
    }

    /// The limits, lowered to this budget.
    pub fn within(self, limits: &Limits, pace: Pace) -> Limits {
        Limits {
            moves: limits.moves.min(self.of(pace.steps)),
            positions: limits.positions.min(self.of(pace.positions)),
            ..*limits
        }
    }
}

/// `None` where the work stopped at a bound below the `limits`, so that more budget may help.
pub fn unless_spent<T>(outcome: Result<T, Failure>, limits: &Limits) -> Result<Option<T>, Failure> {
    match outcome {
        Err(Failure::Limit(reached))
            if reached.allowed < limits.exceeded(reached.limit).allowed =>
        {
            Ok(None)
        }
        outcome => outcome.map(Some),
    }
}
