//! Finds a position among millions. Each is packed into words that sort as the positions do.

use std::collections::BTreeSet;

use crate::{Int, Player, Position};

/// A number below 2^61 in magnitude is coded by adding this. The others are coded by their order
/// among the large numbers that occur: from 0 if negative, and otherwise from `LARGE`.
const ZERO: u64 = 1 << 62;
const LARGE: u64 = 3 << 61;

/// The range of each slot, gathered in a first pass over the positions.
#[derive(Default)]
pub struct Extent {
    /// The least and greatest code, with 0 or `LARGE` for any large number.
    slots: Vec<(u64, u64)>,
    large: BTreeSet<Int>,
    shortest: Option<usize>,
}

fn small(value: &Int) -> Option<u64> {
    ZERO.checked_add_signed(value.to_i64().filter(|value| value.unsigned_abs() < LARGE - ZERO)?)
}

fn first_large_code(value: &Int) -> u64 {
    if value.is_negative() { 0 } else { LARGE }
}

impl Extent {
    pub fn include(&mut self, values: &[Int]) {
        if self.slots.len() < values.len() {
            self.slots.resize(values.len(), (LARGE, 0));
        }
        self.shortest = Some(self.shortest.map_or(values.len(), |len| len.min(values.len())));
        for ((low, high), value) in self.slots.iter_mut().zip(values) {
            let code = small(value).unwrap_or_else(|| {
                self.large.insert(value.clone());
                first_large_code(value)
            });
            (*low, *high) = (code.min(*low), code.max(*high));
        }
    }
}

/// Where one slot lies in a key. It holds the code less `low`.
#[derive(Debug)]
struct Field {
    word: usize,
    shift: u32,
    low: u64,
    high: u64,
}

#[derive(Debug)]
pub struct Index {
    /// The slots, and then the turn. Missing heaps count as 0.
    fields: Vec<Field>,
    large: Vec<Int>,
    pub words: usize,
    keys: Vec<u64>,
    /// For each value of the first `prefix_bits` bits, the first key that has it or a later one.
    buckets: Vec<usize>,
    prefix_bits: u32,
}

impl Index {
    /// An empty index for `count` positions within the extent.
    pub fn new(mut extent: Extent, count: usize, partisan: bool) -> Index {
        let large: Vec<Int> = extent.large.into_iter().collect();
        extent.slots.iter_mut().skip(extent.shortest.unwrap_or(0)).for_each(|(low, _)| *low = ZERO);
        let (mut word, mut free) = (0, 64);
        let field = |(low, high): (u64, u64)| {
            let extra =
                if matches!(high, 0 | LARGE) { u64::try_from(large.len()).unwrap_or(0) } else { 0 };
            let width = 64 - (high + extra - low).leading_zeros();
            if width > free {
                (word, free) = (word + 1, 64);
            }
            free -= width;
            Field { word, shift: free % 64, low, high: high + extra }
        };
        let fields = extent
            .slots
            .into_iter()
            .chain([(ZERO, ZERO + u64::from(partisan))])
            .map(field)
            .collect();
        let prefix_bits = count.max(2).ilog2();
        Index { fields, large, words: word + 1, keys: Vec::new(), buckets: Vec::new(), prefix_bits }
    }

    /// The steps that a search counts for. It is as slow as the longest position, whatever it seeks.
    pub fn cost(&self) -> usize {
        self.fields.len() / 32
    }

    /// `None` if no listed position can have this key.
    #[inline]
    fn pack(&self, position: &Position, key: &mut Vec<u64>) -> Option<()> {
        let (turn, slots) = self.fields.split_last()?;
        key.clear();
        key.resize(self.words, 0);
        let mut put = |field: &Field, code: u64| {
            let offset = code.checked_sub(field.low).filter(|_| code <= field.high)?;
            key[field.word] |= offset << field.shift;
            Some(())
        };
        for (slot, field) in slots.iter().enumerate() {
            let value = position.values.get(slot).unwrap_or(&Int::ZERO);
            let large = || {
                Some(
                    first_large_code(value)
                        + u64::try_from(self.large.binary_search(value).ok()?).ok()?,
                )
            };
            put(field, small(value).or_else(large)?)?;
        }
        put(turn, ZERO + u64::from(position.turn == Player::Second))?;
        (position.values.len() <= slots.len()).then_some(())
    }

    fn key(&self, row: usize) -> &[u64] {
        &self.keys[row * self.words..][..self.words]
    }

    fn bucket(&self, key: &[u64]) -> usize {
        usize::try_from(key[0] >> (64 - self.prefix_bits)).unwrap_or(0)
    }

    /// Appends a position of the extent. `None` unless it comes after all the others.
    pub fn push(&mut self, position: &Position, key: &mut Vec<u64>) -> Option<()> {
        self.pack(position, key)?;
        let row = self.keys.len() / self.words;
        if row > 0 && self.key(row - 1) >= key.as_slice() {
            return None;
        }
        self.buckets.resize(self.bucket(key) + 1, row);
        self.keys.extend_from_slice(key);
        Some(())
    }

    /// The row of a position. `key` is scratch space.
    #[inline]
    pub fn find(&self, position: &Position, key: &mut Vec<u64>) -> Option<usize> {
        self.pack(position, key)?;
        let bucket = self.bucket(key);
        let mut low = *self.buckets.get(bucket)?;
        let mut high =
            self.buckets.get(bucket + 1).copied().unwrap_or_else(|| self.keys.len() / self.words);
        while low < high {
            let middle = low.midpoint(high);
            match self.key(middle).cmp(key) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}
