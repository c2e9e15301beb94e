//! A set of lanes: a span of them, perhaps with gaps.

use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct Mask {
    span: Range<usize>,
    /// Where there are gaps, a bit for each lane from 0 on.
    bits: Option<Rc<[u64]>>,
}

impl Mask {
    pub fn all(span: Range<usize>) -> Mask {
        Mask { span, bits: None }
    }

    fn from_words(words: Range<usize>, mut word: impl FnMut(usize) -> u64) -> Mask {
        let bits: Rc<[u64]> =
            (0..words.end).map(|at| if at < words.start { 0 } else { word(at) }).collect();
        let used = |word: &u64| *word != 0;
        let (Some(first), Some(last)) = (bits.iter().position(used), bits.iter().rposition(used))
        else {
            return Mask::all(0..0);
        };
        let span = 64 * first + count(bits[first].trailing_zeros())
            ..64 * last + 64 - count(bits[last].leading_zeros());
        let has_gaps = bits.iter().map(|word| count(word.count_ones())).sum::<usize>() < span.len();
        Mask { span, bits: has_gaps.then_some(bits) }
    }

    /// No lane outside this belongs.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// If so there is no lane. After [`Mask::within`], there may be none even if not.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.span.is_empty()
    }

    #[inline]
    pub fn has(&self, lane: usize) -> bool {
        self.span.contains(&lane)
            && self.bits.as_ref().is_none_or(|bits| bits[lane / 64] >> (lane % 64) & 1 == 1)
    }

    /// The words of 64 lanes that the span touches.
    pub fn words(&self) -> Range<usize> {
        if self.is_empty() { 0..0 } else { self.span.start / 64..self.span.end.div_ceil(64) }
    }

    #[inline]
    pub fn word(&self, at: usize) -> u64 {
        let below = |lane: usize| match lane.saturating_sub(64 * at) {
            64.. => u64::MAX,
            bits => (1 << bits) - 1,
        };
        let spanned = below(self.span.end) & !below(self.span.start);
        self.bits.as_ref().map_or(spanned, |bits| bits.get(at).map_or(0, |word| word & spanned))
    }

    /// The bits of the words that lie wholly in the span, unless they are all set.
    pub fn gaps(&self) -> Option<&[u64]> {
        self.bits.as_deref()
    }

    pub fn lanes(&self) -> impl Iterator<Item = usize> {
        self.words().flat_map(|at| ones(self.word(at)).map(move |bit| 64 * at + bit))
    }

    pub fn within(&self, span: Range<usize>) -> Mask {
        let span = self.span.start.max(span.start)..self.span.end.min(span.end);
        Mask { span, bits: self.bits.clone() }
    }

    pub fn such_that(&self, mut test: impl FnMut(usize) -> bool) -> Mask {
        Mask::from_words(self.words(), |at| {
            ones(self.word(at)).fold(0, |word, bit| word | u64::from(test(64 * at + bit)) << bit)
        })
    }

    pub fn without(&self, other: &Mask) -> Mask {
        match (other.is_empty(), &other.bits) {
            (true, _) => self.clone(),
            (_, None) if other.span.start <= self.span.start => {
                self.within(other.span.end..usize::MAX)
            }
            (_, None) if other.span.end >= self.span.end => self.within(0..other.span.start),
            (_, Some(bits))
                if other.span == self.span
                    && self.bits.as_ref().is_some_and(|own| Rc::ptr_eq(own, bits)) =>
            {
                Mask::all(0..0)
            }
            _ => Mask::from_words(self.words(), |at| self.word(at) & !other.word(at)),
        }
    }

    pub fn add_to(&self, bits: &mut [u64]) {
        self.words().for_each(|at| bits[at] |= self.word(at));
    }
}

fn count(bits: u32) -> usize {
    usize::try_from(bits).expect("it is at most 64")
}

/// The places of the bits that are set, from the lowest.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| count(word.trailing_zeros()))?;
        word &= word - 1;
        Some(place)
    })
}
