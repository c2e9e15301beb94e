//! Tables with a bit for each position: which lanes move to a set bit, and the shadows of set bits.

use std::ops::Range;

use super::grid::{Block, Grid};
use super::moves::Edge;
use crate::lanes::{Mask, signed};

/// Some words of a table. All other bits are 0.
#[derive(Clone, Copy)]
pub struct Plane<'a> {
    words: &'a [u64],
    /// The place of the first bit.
    first: i64,
}

impl Plane<'_> {
    #[inline]
    fn word(self, at: i64) -> u64 {
        usize::try_from(at).ok().and_then(|at| self.words.get(at)).copied().unwrap_or(0)
    }

    #[inline]
    pub fn get(self, place: i64) -> bool {
        self.word((place - self.first) >> 6) >> (place & 63) & 1 == 1
    }

    /// The 64 bits from a place on.
    #[inline]
    fn window(self, place: i64) -> u64 {
        let at = (place - self.first) >> 6;
        joined(self.word(at), self.word(at + 1), place & 63)
    }

    /// Sets the bit of each lane from which the edge leads to a set bit.
    #[inline(always)]
    pub fn reach(self, block: &Block, edge: &Edge, lanes: &mut [u64]) {
        let (first, mask) = (signed(block.first), &edge.from);
        match edge.shift.base_and_slope() {
            _ if self.words.is_empty() => {}
            Some((shift, 0)) => self.shifted(first + shift, mask, lanes),
            Some((shift, -1)) if self.get(first + shift) => mask.add_to(lanes),
            Some((_, -1)) => {}
            _ => mask.lanes().for_each(|lane| {
                let place = first + signed(lane) + edge.shift.at(lane);
                lanes[lane / 64] |= u64::from(self.get(place)) << (lane % 64);
            }),
        }
    }

    #[inline(always)]
    fn shifted(self, place: i64, mask: &Mask, lanes: &mut [u64]) {
        let words = mask.words();
        let inner = words.start + 1..words.end.saturating_sub(1);
        let from = usize::try_from(((place - self.first) >> 6) + signed(inner.start)).ok();
        let source = from.and_then(|from| self.words.get(from..)?.get(..=inner.len()));
        let mut slowly =
            |at: usize| lanes[at] |= self.window(place + 64 * signed(at)) & mask.word(at);
        let Some(source) = source.filter(|_| !inner.is_empty()) else {
            return words.for_each(slowly);
        };
        slowly(words.start);
        slowly(inner.end);
        // These loops are simple enough for vector instructions, of which the caller has the choice.
        let windows = source.iter().zip(&source[1..]).map(|(a, b)| joined(*a, *b, place & 63));
        let pairs = lanes[inner.clone()].iter_mut().zip(windows);
        if let Some(bits) = mask.gaps() {
            for ((lane, window), bits) in pairs.zip(&bits[inner]) {
                *lane |= window & bits;
            }
        } else {
            for (lane, window) in pairs {
                *lane |= window;
            }
        }
    }
}

#[inline]
fn joined(low: u64, high: u64, shift: i64) -> u64 {
    low >> (shift & 63) | high << 1 << (!shift & 63)
}

/// For each ray, the positions from which some multiple of it, perhaps none, leads to a set bit.
/// Only the latest slabs are kept.
pub struct Shadows<'a> {
    grid: &'a Grid,
    /// With the number of words that have been dropped before them.
    kept: Vec<(usize, Vec<u64>)>,
}

impl<'a> Shadows<'a> {
    pub fn new(grid: &'a Grid) -> Shadows<'a> {
        Shadows { grid, kept: vec![(0, Vec::new()); grid.rays.len()] }
    }

    /// The table that an edge looks into.
    pub fn plane<'b>(&'b self, table: &'b [u64], ray: Option<usize>) -> Plane<'b> {
        match ray.map(|ray| &self.kept[ray]) {
            Some((dropped, words)) => Plane { words, first: 64 * signed(*dropped) },
            None => Plane { words: table, first: 0 },
        }
    }

    /// Brings every shadow up to date in a block. All that is earlier in the order must be.
    pub fn cast(&mut self, table: &[u64], block: &Block) {
        for ray in 0..self.kept.len() {
            self.cast_one(ray, table, block, 0..block.len.div_ceil(64));
        }
    }

    /// The same for one ray, and some of the block's words.
    pub fn cast_one(&mut self, ray: usize, table: &[u64], block: &Block, part: Range<usize>) {
        if table.is_empty() {
            return;
        }
        let (grid, (dropped, words)) = (self.grid, &mut self.kept[ray]);
        let (ray, slab) = (&grid.rays[ray], block.first - block.first % grid.slab());
        let needed = slab.saturating_sub(ray.memory) / 64;
        if needed > *dropped + ray.memory / 64 {
            words.drain(..words.len().min(needed - *dropped));
            *dropped = needed;
        }
        words.resize((slab + grid.slab()) / 64 - *dropped, 0);
        // The ray can be taken once from the lanes that are this far along their row.
        let mut least = 0;
        for (slot, amount) in ray.amounts.iter().enumerate().filter(|(_, it)| **it > 0) {
            let amount = usize::try_from(*amount).unwrap_or(usize::MAX);
            if slot == grid.along {
                least = least.max(amount);
            } else if grid.steps(slot, block.first) < amount {
                least = usize::MAX;
            }
        }
        let mask = Mask::all(least.saturating_sub(block.steps)..block.len);
        for at in part {
            let (word, first) = (block.first / 64 + at, 64 * signed(*dropped));
            let earlier = Plane { words, first }.window(64 * signed(word) - signed(ray.offset));
            let mut shadow = table[word] | earlier & mask.word(at);
            let mut shift = ray.offset;
            while shift < 64 {
                (shadow, shift) = (shadow | shadow << shift, 2 * shift);
            }
            words[word - *dropped] = shadow;
        }
    }
}
