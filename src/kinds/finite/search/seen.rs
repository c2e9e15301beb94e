//! The values of packed positions, in a word for each: one more than the key, and two bits more.

use kernel::Value;

/// A position that is still being searched has no value.
const VALUES: [Option<Value>; 4] = [None, Some(Value::Loss), Some(Value::Draw), Some(Value::Win)];

pub struct Seen {
    /// By open addressing, with 0 for a free place. The length is a power of two.
    words: Vec<u64>,
    shift: u32,
    len: usize,
}

impl Seen {
    pub fn new() -> Seen {
        Seen { words: vec![0; 1 << 10], shift: u64::BITS - 10, len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn places(&self) -> usize {
        self.words.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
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
        std::hint::black_box(keys.iter().fold(0, |all, key| all ^ self.words[self.home(*key)]));
    }

    /// The place of the key or the free one that it would take, and what is known if it was seen.
    #[inline]
    pub fn find(&self, key: u64) -> (usize, Option<Option<Value>>) {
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
        self.words[place] = (key + 1) << 2 | value.map_or(0, |value| value as u64 + 1);
        self.len += usize::from(before.is_none());
        if 5 * self.len > 3 * self.words.len() {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![0; 2 * self.words.len()];
        self.shift -= 1;
        for word in std::mem::replace(&mut self.words, larger).into_iter().filter(|it| *it != 0) {
            let (place, _) = self.find((word >> 2) - 1);
            self.words[place] = word;
        }
    }
}
