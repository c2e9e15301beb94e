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
