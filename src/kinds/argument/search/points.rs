//! Sets of the points of a sample, as bits.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Points(pub Vec<u64>);

impl FromIterator<bool> for Points {
    fn from_iter<I: IntoIterator<Item = bool>>(members: I) -> Points {
        let mut words = Vec::new();
        for (index, is_member) in members.into_iter().enumerate() {
            if index % 64 == 0 {
                words.push(0);
            }
            words[index / 64] |= u64::from(is_member) << (index % 64);
        }
        Points(words)
    }
}

impl Points {
    /// Where two columns pass a test. It is quick enough to try every pair.
    pub fn comparing(a: &[i32], b: &[i32], test: impl Fn(i32, i32) -> bool) -> Points {
        let word = |(a, b): (&[i32], &[i32])| {
            let mut flags = [0_u8; 64];
            flags
                .iter_mut()
                .zip(a.iter().zip(b))
                .for_each(|(flag, (a, b))| *flag = u8::from(test(*a, *b)));
            // The product gathers the lowest bit of each of eight bytes into the highest byte.
            let byte = |eight: &[u8; 8]| {
                u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
            };
            flags.as_chunks().0.iter().rev().fold(0, |word, eight| word << 8 | byte(eight))
        };
        Points(a.chunks(64).zip(b.chunks(64)).map(word).collect())
    }

    pub fn has(&self, point: usize) -> bool {
        self.0[point / 64] >> (point % 64) & 1 == 1
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len() * 64).filter(|point| self.has(*point))
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|word| *word == 0)
    }

    pub fn shared(&self, other: &Points) -> usize {
        self.0.iter().zip(&other.0).map(|(a, b)| (a & b).count_ones() as usize).sum()
    }

    pub fn and(&self, other: &Points) -> Points {
        Points(self.0.iter().zip(&other.0).map(|(a, b)| a & b).collect())
    }

    pub fn or(&self, other: &Points) -> Points {
        Points(self.0.iter().zip(&other.0).map(|(a, b)| a | b).collect())
    }

    pub fn without(&self, other: &Points) -> Points {
        Points(self.0.iter().zip(&other.0).map(|(a, b)| a & !b).collect())
    }
}
