//! Checks the nim values of an octal game without looking at every split.
//!
//! The hint colours each heap by the parity of some bits of its value, and perhaps of its size; the
//! heaps of the less frequent colour are *rare*. Two parts of the other colour give a nim-sum of a
//! known parity. Where a heap's own value has the opposite one, only splits with a rare part could
//! reach it; otherwise all splits are tried. So a bad hint costs time, and nothing else.
//!
//! Reaching the smaller values needs only one split for each. If those of one whole period of heaps
//! all have their larger part past the preperiod, they serve every later heap too.

use std::ops::{BitXor, Range};

use super::certificate::{Grundy, Sparse};
use super::octal::{CLEAR, Code, SPLIT, TAKE};
use crate::kinds::parallel;
use crate::{Failure, Limit, Limits, WrongValue, steps};

const HEAPS_IN_A_BLOCK: usize = 2048;
/// Splits are marked off one by one, this many at a time, while many values are still missing.
const SPLITS_IN_A_ROUND: usize = 96;
/// With fewer missing, each is searched for apart, which compilers turn into vector code.
const FEW_MISSING: usize = 8;
const LANES: usize = 64;
/// How many of the steps here count as one move of the referee.
const STEPS_IN_A_MOVE: u64 = 32;

/// Bytes where the values fit, which is twice as fast.
trait Nim: Copy + Sync + Eq + BitXor<Output = Self> + Into<usize> + TryFrom<usize> {}
impl Nim for u8 {}
impl Nim for u16 {}

struct Table<T> {
    values: Vec<T>,
    reversed: Vec<T>,
    clears: Vec<usize>,
    takes: Vec<usize>,
    splits: Vec<usize>,
    hint: Sparse,
    /// In increasing order, without 0.
    rare: Vec<usize>,
    /// For an even and an odd total, the nim-sums that only a split with a rare part has.
    need_rare: [Vec<u16>; 2],
    /// Above every nim-sum.
    bound: usize,
}

/// Checks the heaps below `count`.
pub fn check(
    code: &Code,
    grundy: &Grundy,
    hint: Sparse,
    count: usize,
    limits: &Limits,
) -> Result<(), Failure> {
    let listed = &grundy.values.0;
    let preperiod = listed.len() - grundy.period.unwrap_or(0);
    let values = listed.iter().chain(listed[preperiod..].iter().cycle()).take(count).copied();
    if listed.iter().all(|value| *value <= u8::MAX.into()) {
        let bytes = values.map(|value| value.to_le_bytes()[0]).collect();
        return Table::new(bytes, code, hint).check(preperiod, grundy.period, limits);
    }
    Table::<u16>::new(values.collect(), code, hint).check(preperiod, grundy.period, limits)
}

impl<T: Nim> Table<T> {
    fn new(values: Vec<T>, code: &Code, hint: Sparse) -> Table<T> {
        let bound = values.iter().fold(0, |bits: usize, value| bits | (*value).into()) + 1;
        let [clears, takes, splits] = [CLEAR, TAKE, SPLIT].map(|way| code.amounts(way).collect());
        let (reversed, bound) = (values.iter().rev().copied().collect(), bound.next_power_of_two());
        let (rare, need_rare) = Default::default();
        let mut table =
            Table { values, reversed, clears, takes, splits, hint, rare, need_rare, bound };
        if hint.mask != 0 {
            let (heaps, colour) =
                (1..table.values.len(), |heap: usize| table.parity(table.values[heap], heap));
            let rare_colour = 2 * heaps.clone().filter(|heap| colour(*heap)).count() < heaps.len();
            table.rare = heaps.filter(|heap| colour(*heap) == rare_colour).collect();
            table.need_rare = [0, 1].map(|total| {
                let differ =
                    |sum: &usize| T::try_from(*sum).is_ok_and(|it| table.parity(it, total));
                (0..bound).filter(differ).flat_map(u16::try_from).collect()
            });
        }
        table
    }

    /// The colour of a heap; or, for a nim-sum and the total size of two parts, whether they differ in colour.
    #[inline]
    fn parity(&self, value: T, size: usize) -> bool {
        let bits = (value.into() & usize::from(self.hint.mask)).count_ones();
        (bits % 2 == 1) != (self.hint.by_size && size % 2 == 1)
    }

    fn check(
        &self,
        preperiod: usize,
        period: Option<usize>,
        limits: &Limits,
    ) -> Result<(), Failure> {
        let count = self.values.len();
        // Work is counted after each block, so a hint must not make one block outlast the limit.
        let in_a_block = steps([self.splits.len(), self.rare.len(), count.min(HEAPS_IN_A_BLOCK)]);
        limits.allow(Limit::Moves, in_a_block / STEPS_IN_A_MOVE)?;
        let in_blocks = |heaps, check: &(dyn Fn(Range<usize>) -> Result<u64, Failure> + Sync)| {
            let moves = |block| Ok(check(block)? / STEPS_IN_A_MOVE);
            parallel::every_block(heaps, HEAPS_IN_A_BLOCK, limits, moves)
        };
        // A stretch of one period that is shown this way stands for all heaps after it.
        let reach = self
            .takes
            .iter()
            .chain(&self.splits)
            .chain(&self.clears)
            .max()
            .map_or(0, |most| most + 1);
        let stretches = (0..8).filter_map(|step| {
            let first = preperiod + reach + (4096 << (2 * step));
            Some(first..first + period?).filter(|stretch| stretch.end < count)
        });
        let mut shown = stretches.filter(|it| {
            in_blocks(it.clone(), &|heaps| self.reach_smaller(heaps, preperiod)).is_ok()
        });
        let shown_from = shown.next().map_or(count, |stretch| stretch.start);
        in_blocks(0..count, &|heaps| {
            Ok(self.miss_themselves(heaps.clone())?
                + self.reach_smaller(heaps.start..heaps.end.min(shown_from), 0)?)
        })
    }

    /// The values of the options that leave no heap or one.
    #[inline]
    fn unsplit_options(&self, heap: usize) -> impl Iterator<Item = usize> {
        let takes = self.takes.iter().take_while(move |taken| **taken < heap);
        let cleared = self.clears.binary_search(&heap).is_ok().then_some(0);
        takes.map(move |taken| self.values[heap - taken].into()).chain(cleared)
    }

    /// No move from these heaps reaches the heap's own value. Returns the steps taken.
    fn miss_themselves(&self, heaps: Range<usize>) -> Result<u64, Failure> {
        let reject = |heap: usize| Err(WrongValue::ReachesItself.at(format!("heap {heap}")));
        let mut work = steps([heaps.len(), 1 + self.takes.len() + self.splits.len()]);
        for heap in heaps.clone() {
            let value = self.values[heap];
            let mut totals = self.splits.iter().filter_map(|taken| heap.checked_sub(*taken));
            let mut split_alike = |total: usize| {
                let needs_rare = self.hint.mask != 0 && self.parity(value, total);
                !needs_rare && self.search(value, total, 1..total / 2 + 1, &mut work)
            };
            if self.unsplit_options(heap).any(|option| option == value.into())
                || totals.any(&mut split_alike)
            {
                return reject(heap);
            }
        }
        // One rare part is tried against all these heaps at once.
        for (taken, &part) in
            self.splits.iter().flat_map(|taken| self.rare.iter().map(move |part| (taken, part)))
        {
            let first = heaps.start.max(taken + part + 1).min(heaps.end);
            let (wholes, fixed) = (&self.values[first..heaps.end], self.values[part]);
            let rests = &self.values[first.saturating_sub(taken + part)..][..wholes.len()];
            work += steps([1 + wholes.len() / 16]);
            if any_pair(wholes, rests, fixed) {
                let at = wholes.iter().zip(rests).position(|(whole, rest)| *whole ^ *rest == fixed);
                return reject(first + at.unwrap_or(0));
            }
        }
        Ok(work)
    }

    /// From each of these heaps, every smaller value is reached by a move whose larger part is at
    /// least `floor`, which no heap is within one move of unless it is 0. Returns the steps taken.
    fn reach_smaller(&self, heaps: Range<usize>, floor: usize) -> Result<u64, Failure> {
        // With room for any `u16`, indexing needs no test.
        let (reached, mut work) = (&mut [0_u8; 1 << 16], 0);
        for heap in heaps {
            let value: usize = self.values[heap].into();
            reached[..self.bound].fill(0);
            self.unsplit_options(heap).for_each(|option| reached[option] = 1);
            // For each amount: the total of the two parts, and one more than the most that one may be.
            let totals = self.splits.iter().filter_map(|taken| heap.checked_sub(*taken));
            let totals = totals.map(|total| (total, total.saturating_sub(floor.max(1)) + 1));
            for (total, end) in totals.clone() {
                let usable = &self.rare[..self.rare.partition_point(|part| *part < end)];
                let mut wanted = &self.need_rare[total % 2][..];
                for round in usable.chunks(SPLITS_IN_A_ROUND) {
                    let found = wanted.iter().take_while(|it| reached[usize::from(**it)] == 1);
                    wanted = &wanted[found.count()..];
                    if wanted.first().is_none_or(|first| usize::from(*first) >= value) {
                        break;
                    }
                    round.iter().for_each(|part| {
                        reached[(self.values[*part] ^ self.values[total - part]).into()] = 1
                    });
                    work += steps([round.len()]);
                }
                work += steps([self.need_rare[total % 2].len() - wanted.len()]);
            }
            let totals = totals.map(|(total, end)| (total, end.min(total / 2 + 1)));
            let mut next = 1;
            while zeros(&reached[..value]) > FEW_MISSING
                && totals.clone().any(|(_, end)| next < end)
            {
                for (total, end) in totals.clone() {
                    let (smaller, larger) =
                        self.parts(total, next..end.min(next + SPLITS_IN_A_ROUND));
                    smaller.iter().zip(larger).for_each(|(a, b)| reached[(*a ^ *b).into()] = 1);
                    work += steps([smaller.len()]);
                }
                next += SPLITS_IN_A_ROUND;
            }
            for wanted in (0..value).filter(|wanted| reached[*wanted] == 0) {
                if !T::try_from(wanted)
                    .is_ok_and(|wanted| self.search_all(wanted, totals.clone(), next, &mut work))
                {
                    return Err(WrongValue::MissesSmaller.at(format!("heap {heap}")));
                }
            }
            work += steps([self.bound / 16 + value / 4]);
        }
        Ok(work)
    }

    /// The amounts take turns, in ever longer stretches, since a value may be common for only one.
    #[inline]
    fn search_all(
        &self,
        wanted: T,
        totals: impl Iterator<Item = (usize, usize)> + Clone,
        mut from: usize,
        work: &mut u64,
    ) -> bool {
        while totals.clone().any(|(_, end)| from < end) {
            let until = 2 * from + 4 * LANES;
            if totals
                .clone()
                .any(|(total, end)| self.search(wanted, total, from..end.min(until), work))
            {
                return true;
            }
            from = until;
        }
        false
    }

    /// Whether a split of `total`, with its smaller part among these, has the nim-sum.
    #[inline]
    fn search(&self, wanted: T, total: usize, parts: Range<usize>, work: &mut u64) -> bool {
        let (smaller, larger) = self.parts(total, parts);
        let mut chunks = smaller.chunks_exact(LANES).zip(larger.chunks_exact(LANES));
        let whole = smaller.len() - smaller.len() % LANES;
        chunks.any(|(a, b)| {
            *work += steps([LANES / 16]);
            any_pair(a, b, wanted)
        }) || any_pair(&smaller[whole..], &larger[whole..], wanted)
    }

    /// The values of these parts, which lie within `1..total`, and of what is left beside each.
    #[inline]
    fn parts(&self, total: usize, parts: Range<usize>) -> (&[T], &[T]) {
        if parts.is_empty() {
            return (&[], &[]);
        }
        let first = self.values.len() - 1 - (total - parts.start);
        (&self.values[parts.clone()], &self.reversed[first..][..parts.len()])
    }
}

/// It has no early exit, so that it becomes vector code.
#[inline(always)]
fn any_pair<T: Nim>(a: &[T], b: &[T], wanted: T) -> bool {
    a.iter().zip(b).fold(false, |found, (a, b)| found | (*a ^ *b == wanted))
}

/// The zeros among bytes that are each 0 or 1, counted eight at a time.
#[inline]
fn zeros(bytes: &[u8]) -> usize {
    let (words, rest) = bytes.as_chunks::<8>();
    // The product gathers the sum of all eight bytes in the eighth.
    let ones = |word: &[u8; 8]| {
        (u128::from(u64::from_le_bytes(*word)) * 0x0101_0101_0101_0101).to_le_bytes()[7]
    };
    bytes.len() - words.iter().map(ones).chain(rest.iter().copied()).map(usize::from).sum::<usize>()
}
