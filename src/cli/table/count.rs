//! How many starts each player takes.

use super::ranges::Interval;
use super::starts::Starts;
use crate::check::periodic::{Standing, Winners};
use crate::check::{Checked, Facts, Failure};
use crate::emit::table::Counts;
use crate::rules::{Int, Limits};

pub fn count(checked: &Checked, starts: &Starts, limits: &Limits) -> Result<Counts, Failure> {
    match checked.facts() {
        Facts::Periodic(facts) => Ok(by_period(&facts.winners, &starts.sizes[0])),
        Facts::Finite(_) | Facts::Grundy(_) => {
            let mut counts = Counts::default();
            for start in starts.admitted(checked.game(), limits) {
                counts.add(checked.winner_from(&start?.position)?, &Int::ONE);
            }
            Ok(counts)
        }
    }
}

/// Looks at each size before the preperiod, and at one size for each residue after it.
fn by_period(winners: &Winners, Interval { low, high }: &Interval) -> Counts {
    let (preperiod, period) = (Int::from(winners.preperiod), Int::from(winners.period));
    let last = high.clone().min(&(low.max(&preperiod) + &period) - &Int::ONE);
    let (mut counts, mut size) = (Counts::default(), low.clone());
    while size <= last {
        if let Standing::Settled(winner) = winners.at(&size) {
            let repeats = (high - &size).quotient(&period).filter(|_| size >= preperiod);
            counts.add(winner, &(&repeats.unwrap_or(Int::ZERO) + &Int::ONE));
        }
        size = &size + &Int::ONE;
    }
    counts
}
