//! The nim values that runs of moves reach, and the least that they do not.

use super::lines::Line;
use crate::steps;

/// So many splits of a run are marked one by one. They reach most values, and the few that are
/// missing are then sought in the rest, which compilers turn into vector code.
const MARKED_SPLITS: usize = 512;
const LANES: usize = 64;
/// To mark a split costs as much as to search so many.
const SEARCHED_IN_A_STEP: usize = 8;
const MOST_WAITING: usize = 256;

/// The nim values of the heaps from 0 on.
#[derive(Default)]
pub struct Table {
    values: Vec<u16>,
    /// The values backwards from its end, so that both parts of a split are read the same way.
    mirror: Vec<u16>,
    /// No nim-sum is larger.
    bits: u16,
}

impl Table {
    pub fn values(&self) -> &[u16] {
        &self.values
    }

    pub fn push(&mut self, value: u16) {
        if self.values.len() == self.mirror.len() {
            self.mirror.splice(..0, std::iter::repeat_n(0, self.values.len() / 2 + 64));
        }
        self.values.push(value);
        let place = self.mirror.len() - self.values.len();
        self.mirror[place] = value;
        self.bits |= value;
    }

    /// The values of the smaller parts, and of the larger ones.
    fn parts(&self, splits: &Splits) -> (&[u16], &[u16]) {
        let larger = self.mirror.len() - 1 - (splits.total - splits.least);
        (&self.values[splits.least..][..splits.len], &self.mirror[larger..][..splits.len])
    }
}

/// Splits of a total, with smaller parts from `least` on, beside heaps whose nim-sum is `others`.
#[derive(Clone, Copy, PartialEq)]
struct Splits {
    total: usize,
    least: usize,
    len: usize,
    others: u16,
}

#[derive(Clone)]
pub struct Reached {
    /// With room for any `u16`, indexing needs no test. All past `bits` are false.
    marked: Box<[bool; 1 << 16]>,
    bits: u16,
    /// These are reached too. Each has a whole number of `LANES`.
    waiting: Vec<Splits>,
    pub steps: u64,
}

impl Reached {
    pub fn new() -> Reached {
        Reached { marked: Box::new([false; 1 << 16]), bits: 0, waiting: Vec::new(), steps: 0 }
    }

    pub fn clear(&mut self, table: &Table) {
        self.marked[..=self.bits.into()].fill(false);
        self.steps += u64::from(self.bits / 32);
        self.waiting.clear();
        self.bits = table.bits;
    }

    pub fn mark(&mut self, value: u16) {
        self.marked[usize::from(value)] = true;
    }

    /// Adds the first `len` moves of a run, all of whose parts are in the table.
    pub fn run(&mut self, parts: &[Line], len: i64, table: &Table) -> Option<()> {
        let (others, mut moving) =
            (fixed_sum(parts, table), parts.iter().filter(|it| it.step != 0));
        let last = |part: &Line| part.first + part.step * (len - 1);
        let index = |size: i64| usize::try_from(size).ok();
        match [(); 3].map(|()| moving.next()) {
            [None, ..] => self.mark(others),
            [Some(part @ Line { step: -1 | 1, .. }), None, _] => {
                let least = index(part.first.min(last(part)))?;
                let (values, marked) = (&table.values[least..][..index(len)?], &mut *self.marked);
                values.iter().for_each(|value| marked[usize::from(value ^ others)] = true);
                self.steps += steps([values.len()]);
            }
            [Some(a), Some(b), None] if matches!((a.step, b.step), (1, -1) | (-1, 1)) => {
                let (rising, falling) = if a.step == 1 { (a, b) } else { (b, a) };
                let total = a.first + b.first;
                let least = rising.first.min(last(falling));
                let len = index(last(rising).min(falling.first).min(total / 2) + 1 - least)?;
                self.add(Splits { total: index(total)?, least: index(least)?, len, others }, table);
            }
            _ => self.each(parts, 0..len, table)?,
        }
        Some(())
    }

    /// Adds some moves of a run, by their places in it.
    pub fn each(
        &mut self,
        parts: &[Line],
        mut places: impl Iterator<Item = i64>,
        table: &Table,
    ) -> Option<()> {
        self.steps += steps([places.size_hint().0, 1 + parts.len()]);
        let (values, marked) = (&table.values[..], &mut *self.marked);
        // The sizes are known to lie in the table, so nothing wraps.
        let value = |part: &Line, place: i64| {
            let size = part.first.wrapping_add(part.step.wrapping_mul(place));
            values.get(usize::try_from(size.cast_unsigned()).ok()?).copied()
        };
        let mut mark = |sum: u16| marked[usize::from(sum)] = true;
        match *parts {
            [a] => places.try_for_each(|at| value(&a, at).map(&mut mark)),
            [a, b] => {
                places.try_for_each(|at| Some(value(&a, at)? ^ value(&b, at)?).map(&mut mark))
            }
            _ => places.try_for_each(|at| {
                parts.iter().try_fold(0, |sum, part| Some(sum ^ value(part, at)?)).map(&mut mark)
            }),
        }
    }

    fn add(&mut self, splits: Splits, table: &Table) {
        let is_full = self.waiting.len() == MOST_WAITING;
        let len =
            if is_full { 0 } else { splits.len.saturating_sub(MARKED_SPLITS) / LANES * LANES };
        let rest = Splits { least: splits.least + splits.len - len, len, ..splits };
        self.mark_splits(&Splits { len: splits.len - len, ..splits }, table);
        // A guard such as `k != n - k` gives the same splits twice.
        if len > 0 && self.waiting.last() != Some(&rest) {
            self.waiting.push(rest);
        }
    }

    fn mark_splits(&mut self, splits: &Splits, table: &Table) {
        let ((smaller, larger), others) = (table.parts(splits), splits.others);
        let marked = &mut *self.marked;
        smaller.iter().zip(larger).for_each(|(a, b)| marked[usize::from(a ^ b ^ others)] = true);
        self.steps += steps([splits.len]);
    }

    fn mark_all(&mut self, table: &Table) {
        while let Some(splits) = self.waiting.pop() {
            self.mark_splits(&splits, table);
        }
    }

    #[cfg(test)]
    pub fn all(&mut self, table: &Table) -> Vec<u16> {
        self.mark_all(table);
        (0..=self.bits).filter(|value| self.marked[usize::from(*value)]).collect()
    }

    pub fn least_missing(&mut self, table: &Table) -> usize {
        // Once searching has cost as much as marking would, the rest are marked.
        let patience = self.steps + steps([self.waiting.iter().map(|it| it.len).sum()]);
        let mut least = 0;
        loop {
            let rest = &self.marked[least..];
            let (words, _) = rest.as_chunks::<16>();
            let whole = 16 * words.iter().take_while(|word| **word == [true; 16]).count();
            least += whole + rest[whole..].iter().take_while(|marked| **marked).count();
            match u16::try_from(least) {
                Ok(_) if self.steps > patience && !self.waiting.is_empty() => self.mark_all(table),
                Ok(wanted) if self.is_waiting(wanted, table) => least += 1,
                _ => return least,
            }
        }
    }

    fn is_waiting(&mut self, wanted: u16, table: &Table) -> bool {
        self.waiting.iter().any(|splits| {
            let ((smaller, larger), wanted) = (table.parts(splits), wanted ^ splits.others);
            let mut chunks =
                smaller.as_chunks::<LANES>().0.iter().zip(larger.as_chunks::<LANES>().0);
            let found = chunks.position(|(a, b)| {
                a.iter().zip(b).fold(false, |found, (a, b)| found | (a ^ b == wanted))
            });
            self.steps +=
                steps([found.map_or(splits.len, |at| (at + 1) * LANES) / SEARCHED_IN_A_STEP]);
            found.is_some()
        })
    }
}

/// The nim-sum of the parts that stay the same along a run.
fn fixed_sum(parts: &[Line], table: &Table) -> u16 {
    let sizes = parts.iter().filter(|part| part.step == 0).flat_map(|it| usize::try_from(it.first));
    sizes.fold(0, |sum, size| sum ^ table.values[size])
}
