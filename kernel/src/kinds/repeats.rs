//! Sequences that are known to repeat: which entry stands for another, and the least period.

use crate::Int;

/// The size itself below the threshold; beyond, the least size from there with the same residue.
/// The period must not be 0.
#[inline]
pub fn fold(size: usize, threshold: usize, period: usize) -> usize {
    match size.checked_sub(threshold) {
        Some(excess) if excess >= period => threshold + excess % period,
        _ => size,
    }
}

/// [`fold`] for a natural number of any size.
pub fn fold_int(size: &Int, threshold: usize, period: usize) -> usize {
    let excess = size - &threshold.into();
    let residue = excess.remainder(&period.into()).filter(|_| !excess.is_negative());
    let folded = residue.map_or(size.clone(), |residue| &residue + &threshold.into());
    folded.to_usize().unwrap_or(0)
}

/// The sequence repeats with `period` from `preperiod` on. `agree(from, shift, len)` says whether
/// the `len` entries from `from` on are the same as those `shift` later; it is asked only about
/// entries below `preperiod + period`. Returns the least preperiod and the least period.
pub fn least(
    mut preperiod: usize,
    mut period: usize,
    agree: impl Fn(usize, usize, usize) -> bool,
) -> (usize, usize) {
    // The least period divides every other, so dividing out primes while one remains finds it.
    let (mut rest, mut prime) = (period, 2);
    while rest > 1 {
        if prime > rest / prime {
            prime = rest;
        }
        if rest % prime != 0 {
            prime += 1;
            continue;
        }
        rest /= prime;
        let shorter = period / prime;
        if agree(preperiod, shorter, period - shorter) {
            period = shorter;
        }
    }
    while preperiod > 0 && agree(preperiod - 1, period, 1) {
        preperiod -= 1;
    }
    (preperiod, period)
}
