//! A packed row of bits, written as lines of hexadecimal digits.

use std::ops::Range;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::strict::each_line;

const WORDS_IN_A_LINE: usize = 4;

/// Bit `i` is bit `i % 64` of word `i / 64`. Every bit past the words is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bits {
    pub words: Vec<u64>,
}

impl Bits {
    pub fn zeros(len: usize) -> Bits {
        Bits { words: vec![0; len.div_ceil(64)] }
    }

    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.words.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// Sets a bit, making room for it if need be.
    #[inline]
    pub fn set(&mut self, index: usize) {
        if self.words.len() <= index / 64 {
            self.words.resize(index / 64 + 1, 0);
        }
        self.words[index / 64] |= 1 << (index % 64);
    }

    /// The 64 bits from `index` on, the first in the lowest place.
    #[inline]
    pub fn window(&self, index: usize) -> u64 {
        let word = |at: usize| self.words.get(at).copied().unwrap_or(0);
        let (at, shift) = (index / 64, index % 64);
        word(at) >> shift | word(at + 1) << 1 << (63 - shift)
    }

    /// Whether the `len` bits from `first` on are the same as those from `second` on.
    pub fn agree(&self, first: usize, second: usize, len: usize) -> bool {
        self.words.is_empty()
            || (0..len).step_by(64).all(|offset| {
                let difference = self.window(first + offset) ^ self.window(second + offset);
                difference << (64 - (len - offset).min(64)) == 0
            })
    }

    /// How many of these bits are set.
    pub fn count(&self, range: Range<usize>) -> usize {
        let ones = |at: usize| (self.window(at) << (64 - (range.end - at).min(64))).count_ones();
        range.clone().step_by(64).map(|at| usize::try_from(ones(at)).unwrap_or(0)).sum()
    }

    /// Whether there are just enough words for `len` bits, and no later bit is set.
    pub fn has_length(&self, len: usize) -> bool {
        self.words.len() == len.div_ceil(64) && self.window(len) == 0
    }
}

impl Serialize for Bits {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        // Reversed, so that the bits read from left to right.
        let digits = |word: &u64| format!("{:016x}", word.reverse_bits());
        let line = |words: &[u64]| words.iter().map(digits).collect::<String>();
        output.collect_seq(self.words.chunks(WORDS_IN_A_LINE).map(line))
    }
}

impl<'de> Deserialize<'de> for Bits {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Bits, D::Error> {
        let mut words = Vec::new();
        each_line(input, |line| {
            for digits in line.as_bytes().chunks(16) {
                let word = read_word(digits)
                    .ok_or("packed bits come in groups of 16 of the digits 0-9 and a-f")?;
                words.push(word.reverse_bits());
            }
            Ok(())
        })?;
        Ok(Bits { words })
    }
}

fn read_word(digits: &[u8]) -> Option<u64> {
    let append = |word: u64, digit: &u8| match digit {
        b'0'..=b'9' => Some(word << 4 | u64::from(digit - b'0')),
        b'a'..=b'f' => Some(word << 4 | u64::from(digit - b'a' + 10)),
        _ => None,
    };
    digits.iter().try_fold(0, append).filter(|_| digits.len() == 16)
}
