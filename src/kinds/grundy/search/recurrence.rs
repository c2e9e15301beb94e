//! Guesses a period from the end of a sequence.

/// The preperiod and period, if the last `length` values have occurred before.
pub fn of_tail<T: Copy + Eq + Into<u64>>(values: &[T], length: usize) -> Option<(usize, usize)> {
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    let start = values.len().checked_sub(length).filter(|_| length > 0)?;
    let tail = &values[start..];
    // A rolling hash, from right to left, keeps this linear on sequences that almost repeat.
    let wanted = tail
        .iter()
        .rfold(0_u64, |hash, value| hash.wrapping_mul(BASE).wrapping_add((*value).into()));
    let (mut hash, weight) = (wanted, BASE.wrapping_pow(length as u32));
    let mut earlier = (0..start).rev().find(|&at| {
        let dropped = weight.wrapping_mul(values[at + length].into());
        hash = hash.wrapping_mul(BASE).wrapping_add(values[at].into().wrapping_sub(dropped));
        hash == wanted && values[at..][..length] == *tail
    })?;
    let period = start - earlier;
    while earlier > 0 && values[earlier - 1] == values[earlier - 1 + period] {
        earlier -= 1;
    }
    Some((earlier, period))
}
