//! Tables as single numbers, from which the kernel takes an entry in a few steps.

use super::machine::{Machine, Walk};

/// The bits that the largest of these numbers takes.
pub fn width(values: &[usize]) -> usize {
    values.iter().max().and_then(|most| most.checked_ilog2()).map_or(1, |log| log as usize + 1)
}

/// The first entry is the least significant.
pub fn number(values: &[usize], width: usize) -> String {
    let bits = values.iter().flat_map(|value| (0..width).map(move |bit| value >> bit & 1));
    let bits: Vec<usize> = bits.collect();
    let digit = |bits: &[usize]| format!("{:x}", bits.iter().rfold(0, |sum, bit| 2 * sum + bit));
    let digits: String = bits.chunks(4).rev().map(digit).collect();
    format!("0x{:0>1}", digits.trim_start_matches('0'))
}

/// A function from each place to the entry there.
pub fn cells(values: impl IntoIterator<Item = usize>) -> String {
    let values = Vec::from_iter(values);
    format!("(cell {} {})", width(&values), number(&values, width(&values)))
}

pub fn machine(machine: &Machine) -> String {
    let (width, accepting) =
        (width(&machine.next), machine.accepting.iter().map(|it| (*it).into()));
    let (next, accepting) = (number(&machine.next, width), number(&Vec::from_iter(accepting), 1));
    format!("packed {width} {} {next} {accepting}", machine.letters)
}

pub fn walk<S>(walk: &Walk<S>) -> String {
    let (width, ones) = (width(&walk.next), cells(walk.ones.iter().copied()));
    let (next, size) = (number(&walk.next, width), walk.states.len());
    format!("⟨grid {width} {} {next}, {size}, {ones}⟩", walk.letters)
}

/// A function from each place to the list there.
pub fn sets(sets: &[Vec<usize>]) -> String {
    let most = sets.iter().map(Vec::len).max().unwrap_or(0);
    let padded = |set: &Vec<usize>| {
        (0..most).map(|at| set.get(at).map_or(0, |it| it + 1)).collect::<Vec<_>>()
    };
    let entries: Vec<usize> = sets.iter().flat_map(padded).collect();
    format!("(sets {} {most} {})", width(&entries), number(&entries, width(&entries)))
}
