//! Nim values of an octal game by the sparse-space method.
//!
//! In most such games the parity of some bits of the value, and perhaps of the size, is the same for
//! all but a few *rare* heaps. Splits with a rare part give every option of the common parity, and so
//! a candidate. The smaller values of the other parity almost always turn up among the first few
//! hundred splits, and only when one does not are all splits looked at.

use std::ops::{BitXor, Range};

use kernel::Failure;
use kernel::kinds::grundy::certificate::{Grundy, NimValues, Sparse};
use kernel::kinds::grundy::octal::{CLEAR, Code, SPLIT, TAKE};

use super::{Sequence, recurrence};
use crate::solve::unsolved;
use crate::solve::vector::widest;

/// How many of the steps here count as one move of the referee.
pub const STEPS_IN_A_MOVE: u64 = 32;

/// Splits are marked off one by one, this many at a time, until few values are still missing.
const ROUND: usize = 64;
const FEW: u32 = 10;
const LANES: usize = 128;
/// Rare parts are tried against so many heaps at once, while each value has a bit in one word.
const BLOCK: usize = 32;
/// A tail of this length, which repeats several times over, is worth one guess.
const SHORT_TAIL: usize = 2048;

trait Nim:
    Copy + Default + Eq + BitXor<Output = Self> + Into<usize> + Into<u64> + Into<u16> + TryFrom<usize>
{
}
impl Nim for u8 {}
impl Nim for u16 {}

pub struct Octal {
    code: Code,
    width: Width,
}

/// Bytes until a value outgrows them.
enum Width {
    Narrow(Run<u8>),
    Wide(Run<u16>),
}

struct Run<T> {
    values: Vec<T>,
    /// The values again, backwards, so that both parts of a split are read in the same direction.
    /// Heap `h` is at `len - 1 - h`.
    mirror: Vec<T>,
    clears: Vec<usize>,
    takes: Vec<usize>,
    splits: Vec<usize>,
    hint: Sparse,
    rare_colour: bool,
    /// The rare heaps, with their values.
    rare: Vec<(usize, T)>,
    /// For an even and an odd heap: 1 for each value that two common parts can add up to.
    common_sums: [Vec<u8>; 2],
    /// A power of two above every value so far.
    bound: usize,
    steps: u64,
}

/// The values that splits with some of the rare parts reach, from a block of heaps.
#[derive(Default)]
struct Ahead {
    heaps: Range<usize>,
    /// These rare parts, by their places in the list.
    parts: Range<usize>,
    reached: [u64; BLOCK],
}

macro_rules! either {
    ($width:expr, $run:ident => $body:expr) => {
        match $width {
            Width::Narrow($run) => $body,
            Width::Wide($run) => $body,
        }
    };
}

impl Octal {
    pub fn new(code: Code) -> Octal {
        Octal { width: Width::Narrow(Run::new(&code, vec![0], 0)), code }
    }
}

impl Sequence for Octal {
    fn extend(&mut self, count: usize, steps: u64) -> Result<(), Failure> {
        while !either!(&mut self.width, run => run.extend(count, steps)) {
            let Width::Narrow(run) = &self.width else {
                return Err(unsolved("a nim value is larger than 65535"));
            };
            self.width = Width::Wide(Run::new(
                &self.code,
                run.values.iter().map(|it| u16::from(*it)).collect(),
                run.steps,
            ));
        }
        Ok(())
    }

    fn count(&self) -> usize {
        either!(&self.width, run => run.values.len())
    }

    /// Without new rare heaps a value depends only on as many earlier ones as the last rare heap is large.
    fn recurrence(&self, is_first: bool) -> Option<(usize, usize)> {
        either!(&self.width, run => {
            let last_rare = run.rare.last().map_or(0, |(heap, _)| *heap).max(4_096);
            let memory = if run.hint.mask == 0 && !run.splits.is_empty() { usize::MAX } else { last_rare + self.code.reach() };
            let third = run.values.len() / 3;
            let hasty = (is_first && SHORT_TAIL < third).then(|| recurrence::of_tail(&run.values, SHORT_TAIL));
            let hasty = hasty.flatten().filter(|(_, period)| 4 * period <= SHORT_TAIL);
            hasty.or_else(|| recurrence::of_tail(&run.values, memory.min(third)))
        })
    }

    fn evidence(&self, count: usize) -> Grundy {
        either!(&self.width, run => Grundy {
            octal: Some(self.code.to_string()),
            period: None,
            sparse: Some(run.hint).filter(|hint| hint.mask != 0),
            values: NimValues(run.evidence(count)),
        })
    }
}

fn index<T: Nim>(value: T) -> usize {
    value.into()
}

fn colour(hint: Sparse, value: usize, size: usize) -> bool {
    ((value & usize::from(hint.mask)).count_ones() as usize ^ (size & usize::from(hint.by_size)))
        & 1
        == 1
}

impl<T: Nim> Run<T> {
    fn new(code: &Code, values: Vec<T>, steps: u64) -> Run<T> {
        let [clears, takes, splits] = [CLEAR, TAKE, SPLIT].map(|way| code.amounts(way).collect());
        let bound =
            (values.iter().map(|value| index(*value)).max().unwrap_or(0) + 1).next_power_of_two();
        let (mirror, hint, rare_colour, rare, common_sums) = Default::default();
        Run {
            values,
            mirror,
            clears,
            takes,
            splits,
            hint,
            rare_colour,
            rare,
            common_sums,
            bound,
            steps,
        }
    }

    fn evidence(&self, count: usize) -> Vec<u16> {
        self.values[..count].iter().map(|value| (*value).into()).collect()
    }

    /// False if a value does not fit the type.
    fn extend(&mut self, count: usize, steps: u64) -> bool {
        while self.values.len() < count && self.steps < steps {
            if self.values.len() >= self.mirror.len() {
                self.mirror = vec![T::default(); self.values.len() * 5 / 4 + 64];
                self.mirror
                    .iter_mut()
                    .rev()
                    .zip(&self.values)
                    .for_each(|(copy, value)| *copy = *value);
                self.choose_hint();
            }
            let count = count.min(self.mirror.len());
            if !widest(
                #[inline(always)]
                || self.fill(count, steps),
            ) {
                return false;
            }
        }
        true
    }

    /// Takes the colouring with the fewest rare heaps; none if even that has too many.
    fn choose_hint(&mut self) {
        // A Walsh transform of the counts gives the balance of colours under every mask at once.
        let mut balances = vec![0_i64; 2 * self.bound];
        (1..self.values.len())
            .for_each(|heap| balances[index(self.values[heap]) + heap % 2 * self.bound] += 1);
        for half in (0..balances.len().ilog2()).map(|bit| 1 << bit) {
            for low in (0..balances.len()).filter(|at| at & half == 0) {
                (balances[low], balances[low + half]) =
                    (balances[low] + balances[low + half], balances[low] - balances[low + half]);
            }
        }
        // The size's parity helps only where all splits take amounts of one parity.
        let alike = self.splits.iter().all(|taken| taken % 2 == self.splits[0] % 2);
        let usable = |at: &usize| {
            !at.is_multiple_of(self.bound) && (alike || *at < self.bound) && !self.splits.is_empty()
        };
        // A colouring helps only if the common values are those that two common parts cannot add up to.
        let odd_amounts = self.splits.first().is_some_and(|taken| taken % 2 == 1);
        let lead = |at: &usize| {
            if *at >= self.bound && odd_amounts { balances[*at] } else { -balances[*at] }
        };
        let best = (0..balances.len()).filter(usable).max_by_key(lead);
        let best =
            best.filter(|at| 4 * lead(at) > self.values.len() as i64 && self.values.len() > 256);
        self.hint = best.map_or(Sparse::default(), |at| Sparse {
            mask: (at % self.bound) as u16,
            by_size: at >= self.bound,
        });
        self.rare_colour = best.is_some_and(|at| balances[at] > 0);
        let heaps = self.values.iter().copied().enumerate().skip(1);
        self.rare = heaps.filter(|(heap, value)| self.is_rare(*heap, *value)).collect();
        self.tabulate_common_sums();
    }

    fn tabulate_common_sums(&mut self) {
        let taken = self.splits.first().copied();
        self.common_sums = [0, 1].map(|heap| {
            let is_common_sum =
                |value| taken.is_some_and(|taken| !colour(self.hint, value, heap + taken));
            (0..self.bound).map(|value| u8::from(is_common_sum(value))).collect()
        });
    }

    #[inline(always)]
    fn is_rare(&self, heap: usize, value: T) -> bool {
        self.hint.mask != 0 && colour(self.hint, index(value), heap) == self.rare_colour
    }

    #[inline(always)]
    fn fill(&mut self, count: usize, steps: u64) -> bool {
        let (seen, mut ahead) = (&mut [0; 1 << 16], Ahead::default());
        while self.values.len() < count && self.steps < steps {
            if self.values.len() >= ahead.heaps.end {
                ahead = self.look_ahead();
            }
            let (heap, (least, work)) = (self.values.len(), self.least_excluded(seen, &ahead));
            let Ok(value) = T::try_from(least) else { return false };
            self.steps += work as u64;
            self.values.push(value);
            let last = self.mirror.len() - 1;
            self.mirror[last - heap] = value;
            if self.is_rare(heap, value) {
                self.rare.push((heap, value));
            }
            if least == self.bound {
                self.bound *= 2;
                self.tabulate_common_sums();
            }
        }
        true
    }

    /// Takes the rare parts beside which every heap of the next block leaves one that has its value.
    #[inline(always)]
    fn look_ahead(&self) -> Ahead {
        let heap = self.values.len();
        let mut ahead = Ahead { heaps: heap..heap + BLOCK, ..Ahead::default() };
        let Some(most) = self.splits.last().filter(|_| self.bound <= 64) else {
            return ahead;
        };
        let end = self.rare.partition_point(|(part, _)| part + most < heap);
        ahead.parts = self.rare[..end].partition_point(|(part, _)| *part < BLOCK)..end;
        let mut reached = [0_u64; BLOCK];
        for taken in &self.splits {
            for (part, value) in &self.rare[ahead.parts.clone()] {
                let rests = &self.values[heap - taken - part..][..BLOCK];
                for (bits, rest) in reached.iter_mut().zip(rests) {
                    *bits |= 1 << (index(*rest ^ *value) % 64);
                }
            }
        }
        Ahead { reached, ..ahead }
    }

    /// The value of the next heap, and the steps that it took.
    #[inline(always)]
    fn least_excluded(&self, seen: &mut [u8; 1 << 16], ahead: &Ahead) -> (usize, usize) {
        let (values, heap) = (&self.values[..], self.values.len());
        seen[..self.bound].fill(0);
        if !ahead.parts.is_empty() {
            let bytes = ahead.reached[heap - ahead.heaps.start].to_le_bytes();
            seen[..64].copy_from_slice(bytes.map(spread).as_flattened());
        }
        seen[0] |= u8::from(self.clears.binary_search(&heap).is_ok());
        for taken in self.takes.iter().take_while(|taken| **taken < heap) {
            seen[index(values[heap - taken])] = 1;
        }
        let splits = &self.splits[..self.splits.partition_point(|taken| taken + 2 <= heap)];
        for taken in splits {
            let rests = &values[..heap - taken];
            let usable = self
                .rare
                .iter()
                .rposition(|(part, _)| *part < heap - taken)
                .map_or(0, |last| last + 1);
            for parts in [0..ahead.parts.start, ahead.parts.end..usable] {
                for (part, value) in &self.rare[parts] {
                    seen[index(*value ^ rests[rests.len().wrapping_sub(*part)])] = 1;
                }
            }
        }
        let mut work = 32 + self.takes.len() + splits.len() * self.rare.len();
        // Only a value that two common parts can add up to may still turn up.
        let sums = &self.common_sums[heap % 2];
        let candidate = first_zero(&seen[..self.bound], sums);
        let half = splits.first().map_or(0, |taken| (heap - taken) / 2 + 1);
        let mut next = 1;
        while next < half
            && count_zeros(&seen[..candidate]) > FEW
            && (self.hint.mask != 0 || next < 16 * ROUND)
        {
            for taken in splits {
                let (smaller, larger) = self.parts(heap - taken, next, next + ROUND);
                for (a, b) in smaller.iter().zip(larger) {
                    seen[index(*a ^ *b)] = 1;
                }
            }
            next += ROUND;
        }
        work += next * splits.len();
        let mut wanted = first_zero(&seen[..candidate], &seen[..candidate]);
        while wanted < candidate
            && self.turns_up(T::try_from(wanted).unwrap_or_default(), splits, next, half, &mut work)
        {
            wanted += 1 + first_zero(&seen[wanted + 1..candidate], &seen[wanted + 1..candidate]);
        }
        (wanted, work)
    }

    /// Whether a split whose smaller part lies from `next` up to `half` has this nim-sum.
    #[inline(always)]
    fn turns_up(
        &self,
        wanted: T,
        splits: &[usize],
        mut next: usize,
        half: usize,
        work: &mut usize,
    ) -> bool {
        while next < half {
            let end = next + LANES * (1 + next / (4 * LANES));
            for taken in splits {
                let (smaller, larger) = self.parts(self.values.len() - taken, next, end);
                let ((smaller, odd_smaller), (larger, odd_larger)) =
                    (smaller.as_chunks::<LANES>(), larger.as_chunks::<LANES>());
                for (a, b) in smaller.iter().zip(larger) {
                    *work += LANES / 16;
                    if has_pair(a, b, wanted) {
                        return true;
                    }
                }
                if has_pair(odd_smaller, odd_larger, wanted) {
                    return true;
                }
            }
            next = end;
        }
        false
    }

    /// The values of the smaller parts of `total` from `from` up to `end`, and of the larger ones.
    #[inline(always)]
    fn parts(&self, total: usize, from: usize, end: usize) -> (&[T], &[T]) {
        let smaller = self.values.get(from..end.min(total / 2 + 1)).unwrap_or_default();
        let first = self.mirror.len() - 1 - total.saturating_sub(from);
        (smaller, &self.mirror[first..][..smaller.len()])
    }
}

#[inline(always)]
fn has_pair<T: Nim>(a: &[T], b: &[T], wanted: T) -> bool {
    let mut found = false;
    for (a, b) in a.iter().zip(b) {
        found |= *a ^ *b == wanted;
    }
    found
}

/// Each bit as a byte.
#[inline(always)]
fn spread(bits: u8) -> [u8; 8] {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let apart = (u64::from(bits) * ONES) & 0x8040_2010_0804_0201;
    (((apart + 0x7f * ONES) >> 7) & ONES).to_le_bytes()
}

/// The first place where both rows of zeros and ones have a 0, or their length.
#[inline(always)]
fn first_zero(a: &[u8], b: &[u8]) -> usize {
    let ((a_words, a_rest), (b_words, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    for (at, (a, b)) in a_words.iter().zip(b_words).enumerate() {
        let zeros = !(u64::from_le_bytes(*a) | u64::from_le_bytes(*b)) & 0x0101_0101_0101_0101;
        if zeros != 0 {
            return 8 * at + zeros.trailing_zeros() as usize / 8;
        }
    }
    8 * a_words.len() + a_rest.iter().zip(b_rest).take_while(|(a, b)| **a | **b == 1).count()
}

#[inline(always)]
fn count_zeros(row: &[u8]) -> u32 {
    let (words, rest) = row.as_chunks::<8>();
    let ones = words
        .iter()
        .fold(0_u32, |ones, word| ones.wrapping_add(u64::from_le_bytes(*word).count_ones()));
    row.len() as u32 - rest.iter().fold(ones, |ones, bit| ones + u32::from(*bit))
}
