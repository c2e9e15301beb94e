//! How many starts each player takes, however wide the ranges of the heaps.

use std::ops::RangeInclusive;

use kernel::kinds::grundy::Facts;
use kernel::{Int, Winner};

use crate::kinds::Tally;

/// The starts with nim-sum 0, by the xor-convolution of the heaps' tallies. The Walsh-Hadamard
/// transform turns that into a product, whose mean is the entry for 0.
pub fn starts(facts: &Facts, sizes: &[RangeInclusive<Int>]) -> Tally {
    let greatest = facts.evidence.values.0.iter().max().map_or(0, |value| usize::from(*value));
    let width = (greatest + 1).next_power_of_two();
    let mut product = vec![Int::ONE; width];
    for alike in sizes.chunk_by(|one, next| one == next) {
        let spectrum = walsh_hadamard(tally(facts, &alike[0], width));
        for (entry, factor) in product.iter_mut().zip(&spectrum) {
            alike.iter().for_each(|_| *entry = &*entry * factor);
        }
    }
    let sum = product.iter().fold(Int::ZERO, |sum, entry| &sum + entry);
    let lost = sum.quotient(&width.into()).expect("a power of two is positive");
    vec![(Winner::First, &product[0] - &lost), (Winner::Second, lost)]
}

/// How many of these sizes have each nim value below `width`.
fn tally(facts: &Facts, sizes: &RangeInclusive<Int>, width: usize) -> Vec<Int> {
    let values = &facts.evidence.values.0;
    let mut tally = vec![Int::ZERO; width];
    let mut add = |values: &[u16], times: &Int| {
        let mut once = vec![0_usize; width];
        values.iter().for_each(|value| once[usize::from(*value)] += 1);
        for (total, count) in tally.iter_mut().zip(once) {
            *total = &*total + &(times * &count.into());
        }
    };
    let (low, end) = (sizes.start(), sizes.end() + &Int::ONE);
    let listed = |size: &Int| size.to_usize().map_or(values.len(), |it| it.min(values.len()));
    add(&values[listed(low)..listed(&end)], &Int::ONE);
    if end > values.len().into() {
        let period = facts.evidence.period.expect("the values cover every start");
        let cycle = &values[values.len() - period..];
        // The sizes from the end of the list up to `end`, less those up to `low`.
        for (bound, sign) in [(&end, Int::ONE), (low, -&Int::ONE)] {
            let past = (bound - &values.len().into()).max(Int::ZERO);
            let whole = past.quotient(&period.into()).expect("a period is positive");
            let rest = (&past - &(&whole * &period.into())).to_usize().expect("it is a remainder");
            add(cycle, &(&sign * &whole));
            add(&cycle[..rest], &sign);
        }
    }
    tally
}

fn walsh_hadamard(mut entries: Vec<Int>) -> Vec<Int> {
    for half in (0..entries.len().ilog2()).map(|bit| 1 << bit) {
        for block in entries.chunks_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (&*a + &*b, &*a - &*b));
        }
    }
    entries
}
