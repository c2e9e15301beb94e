//! The least period and preperiod of a sequence that is known to repeat.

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
