//! Small tuples of numbers, to try as starts, positions or moves.

use kernel::Int;

/// Every tuple of `count` numbers below a bound that makes about `size` tuples.
pub fn cube(count: usize, size: usize) -> impl Iterator<Item = Vec<Int>> {
    let side = (2..)
        .take_while(|side: &usize| count > 0 && side.pow(count as u32) <= size)
        .last()
        .unwrap_or(2)
        .min(24);
    (0..side.pow(count as u32)).map(move |index| {
        (0..count).map(|place| (index / side.pow(place as u32) % side).into()).collect()
    })
}

/// The lists of so many natural numbers whose largest is `side`.
pub fn shell(length: usize, side: usize) -> impl Iterator<Item = Vec<Int>> {
    // Each is met once, by the first place that holds the largest.
    (0..length).flat_map(move |place| {
        let radix = move |at: usize| if at == place { 1 } else { side + usize::from(at > place) };
        (0..(0..length).map(radix).fold(1, usize::saturating_mul)).map(move |mut code| {
            let digit = |at: usize| {
                let digit = code % radix(at);
                code /= radix(at);
                Int::from(if at == place { side } else { digit })
            };
            (0..length).map(digit).collect()
        })
    })
}
