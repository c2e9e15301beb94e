//! The values of packed positions. An entry is one more than what tells its key apart, and two bits.
//!
//! Where a position is mostly an array, such as the numbers used so far, the rest tends to follow
//! from it. So the array's bits index a table, in which a move stays near the same place. What does
//! not fit there is hashed.

use kernel::Value;

/// A position that is still being searched has no value.
const VALUES: [Option<Value>; 4] = [None, Some(Value::Loss), Some(Value::Draw), Some(Value::Win)];
/// The most bits that index a table.
pub const INDEX_BITS: u32 = 26;

pub struct Seen {
    /// By the bits from `low` up to `high`, with 0 for a free place.
    table: Vec<u16>,
    low: u32,
    high: u32,
    /// By open addressing, with 0 for a free place. The length is a power of two.
    words: Vec<u64>,
    shift: u32,
    hashed: usize,
    len: usize,
}

impl Seen {
    /// `index` is a run of bits, or none.
    pub fn new(index: u64) -> Seen {
        let (low, bits) = (index.trailing_zeros() % u64::BITS, index.count_ones());
        let (table, words) = (vec![0; 1 << bits], vec![0; 1 << 10]);
        Seen { table, low, high: low + bits, words, shift: u64::BITS - 10, hashed: 0, len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn places(&self) -> usize {
        self.table.len() + self.words.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.table[..]) + size_of_val(&self.words[..])
    }

    /// The search tries the last moves first, so deep down it is the first elements that vary. They
    /// are a key's high bits, and must be the low ones here.
    #[inline]
    fn index(&self, key: u64) -> usize {
        let reversed = ((key >> self.low) as u32).reverse_bits();
        (u64::from(reversed) >> (u32::BITS - (self.high - self.low))) as usize
    }

    /// The entry in the table, without its value, if it is short enough.
    #[inline]
    fn short(&self, key: u64) -> Option<u16> {
        let rest = key >> self.high << self.low | key & ((1 << self.low) - 1);
        u16::try_from((rest + 1) << 2).ok()
    }

    #[inline]
    fn home(&self, key: u64) -> usize {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let mixed = key.wrapping_mul(ODD);
        ((mixed ^ mixed >> 32).wrapping_mul(ODD) >> self.shift) as usize
    }

    /// Reads the places of these keys, so that they are all on their way from memory at once.
    #[inline]
    pub fn fetch(&self, keys: &[u64]) {
        std::hint::black_box(if 2 * self.hashed > self.len {
            keys.iter().fold(0, |all, key| all ^ self.words[self.home(*key)])
        } else {
            keys.iter().fold(0, |all, key| all ^ u64::from(self.table[self.index(*key)]))
        });
    }

    /// The place of the key or the free one that it would take, and what is known if it was seen.
    #[inline]
    pub fn find(&self, key: u64) -> (usize, Option<Option<Value>>) {
        if let Some(short) = self.short(key) {
            let place = self.index(key);
            match self.table[place] {
                0 => return (place, None),
                entry if entry & !3 == short => return (place, Some(VALUES[entry as usize & 3])),
                _ => {}
            }
        }
        let (place, found) = self.probe(key);
        (self.table.len() + place, found)
    }

    #[inline]
    fn probe(&self, key: u64) -> (usize, Option<Option<Value>>) {
        let mut place = self.home(key);
        loop {
            match self.words[place] {
                0 => return (place, None),
                word if word >> 2 == key + 1 => return (place, Some(VALUES[word as usize & 3])),
                _ => place = (place + 1) & (self.words.len() - 1),
            }
        }
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Option<Value>> {
        self.find(key).1
    }

    #[inline]
    pub fn set(&mut self, key: u64, value: Option<Value>) {
        let (place, before) = self.find(key);
        let value = value.map_or(0, |value| value as u16 + 1);
        self.len += usize::from(before.is_none());
        match (place.checked_sub(self.table.len()), self.short(key)) {
            (None, Some(short)) => self.table[place] = short | value,
            (place, _) => {
                let place = place.expect("only a short entry has a place in the table");
                self.words[place] = (key + 1) << 2 | u64::from(value);
                self.hashed += usize::from(before.is_none());
                if 5 * self.hashed > 3 * self.words.len() {
                    self.grow();
                }
            }
        }
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![0; 2 * self.words.len()];
        self.shift -= 1;
        for word in std::mem::replace(&mut self.words, larger).into_iter().filter(|it| *it != 0) {
            let (place, _) = self.probe((word >> 2) - 1);
            self.words[place] = word;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn it_agrees_with_a_map_wherever_the_index_lies() {
        let mut random = fastrand::Rng::with_seed(1);
        for index in [0, 0xFF, 0xFF0, 0x3F << 55] {
            let (mut seen, mut map) = (Seen::new(index), HashMap::new());
            for _ in 0..20_000 {
                let key = random.u64(..1 << 61) & (index | ((1 << random.u32(..24)) - 1));
                assert_eq!(seen.get(key), map.get(&key).copied(), "{key} by {index}");
                let value = VALUES[random.usize(..4)];
                seen.set(key, value);
                map.insert(key, value);
            }
            assert_eq!(seen.len(), map.len());
        }
    }
}
