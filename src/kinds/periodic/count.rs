//! How many starts each player takes, in a range of any length.

use std::ops::Range;

use kernel::certificate::Bits;
use kernel::kinds::periodic::{Standing, Winners};
use kernel::{Int, Winner};

/// How many of the starts below `end`, which is not negative, this winner takes.
pub fn count_below(winners: &Winners, winner: Winner, end: &Int) -> Int {
    let among = |sizes: Range<usize>| {
        let ones = |(_, bits): (_, &Bits)| bits.count(sizes.clone());
        Int::from(match winners.planes().find(|(it, _)| *it == Standing::Settled(winner)) {
            Some(plane) => ones(plane),
            None => sizes.len() - winners.planes().map(ones).sum::<usize>(),
        })
    };
    let (rest, Winners { preperiod, period, .. }) = (winners.fold(end), winners);
    let periods = (end - &rest.into()).quotient(&Int::from(*period)).unwrap_or(Int::ZERO);
    &among(0..rest) + &(&periods * &among(*preperiod..preperiod + period))
}
