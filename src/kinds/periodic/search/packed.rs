//! Subtraction games, whose periods run into the hundreds of millions, valued a word at a time.
//!
//! With one state and the same amounts at every large size, a size is lost just when no amount
//! leads to a lost one. The table grows by a small part at a time, and after each its end is
//! looked for further back, so little more is ever held than the certificate needs.

use kernel::certificate::Bits;
use kernel::kinds::periodic::certificate::Table;
use kernel::{Failure, Limit, Limits, Value};

use super::layers::{Layers, Spot};
use super::sweep::Values;

/// The table grows by one part in this many between two searches.
const GROWTH: usize = 8;

/// The filter that a search holds each word against has two to this power entries.
const FILTER_BITS: u32 = 14;

/// The table that the sweep would give, with the least period and threshold.
/// `None` for a game of another shape.
pub fn table(layers: &Layers, limits: &Limits) -> Result<Option<Table>, Failure> {
    let Some(amounts) = amounts(layers) else { return Ok(None) };
    let seeded = (layers.threshold + layers.max_step).next_multiple_of(64);
    let small = Values::below(seeded, layers, limits)?;
    let value = |size| small.listed(Spot { size, state: 0 });
    if (layers.threshold..seeded).any(|size| value(size) == Some(Value::Draw)) {
        return Ok(None);
    }
    let mut table = small.table(layers);
    let lost = std::mem::take(&mut table.columns[0].lost);
    let mut sequence = Sequence { lost, amounts, from: layers.threshold, limits, work: 0 };
    let period = loop {
        sequence.grow()?;
        if let Some(period) = sequence.period()? {
            break period;
        }
    };

    let mut lost = sequence.lost;
    let mut threshold = lost.words.len() * 64 - period;
    while threshold >= seeded + 64 && lost.agree(threshold - 64, threshold - 64 + period, 64) {
        threshold -= 64;
    }
    let value = |size| match size < seeded {
        true => value(size),
        false => Some(if lost.get(size) { Value::Loss } else { Value::Win }),
    };
    while threshold > 0 && value(threshold - 1) == value(threshold - 1 + period) {
        threshold -= 1;
    }
    let column = &mut table.columns[0];
    resize(&mut lost, threshold + period);
    column.lost = lost;
    if !column.drawn.words.is_empty() {
        resize(&mut column.drawn, threshold + period);
    }
    Ok(Some(Table { threshold, period, ..table }))
}

/// The cases that a strategy would need for the lost sizes of one period alone.
pub fn least_cases(table: &Table, layers: &Layers) -> usize {
    let lost = table.columns[0].lost.count(table.threshold..table.threshold + table.period);
    lost.saturating_mul(layers.at(layers.threshold).move_count())
}

/// What can be taken from a large pile, in order, if nothing else matters there.
fn amounts(layers: &Layers) -> Option<Vec<usize>> {
    if layers.states.len() != 1 || layers.modulus != 1 || layers.has_passes {
        return None;
    }
    let hops = &layers.at(layers.threshold).cells.first()?.hops;
    let mut amounts: Vec<usize> = hops.iter().map(|hop| hop.taken).collect();
    amounts.sort_unstable();
    amounts.dedup();
    (!amounts.is_empty()).then_some(amounts)
}

fn resize(bits: &mut Bits, len: usize) {
    bits.words.resize(len.div_ceil(64), 0);
    bits.words.shrink_to_fit();
    if let Some(word) = bits.words.get_mut(len / 64) {
        *word &= (1 << (len % 64)) - 1;
    }
}

/// The lost sizes so far, in whole words.
struct Sequence<'a> {
    lost: Bits,
    amounts: Vec<usize>,
    /// The size from which every amount can be taken.
    from: usize,
    limits: &'a Limits,
    work: usize,
}

impl Sequence<'_> {
    fn spend(&mut self, steps: usize) -> Result<(), Failure> {
        self.work = self.work.saturating_add(steps);
        Ok(self.limits.allow(Limit::Moves, self.work)?)
    }

    fn grow(&mut self) -> Result<(), Failure> {
        let known = self.lost.words.len();
        let added = known / GROWTH + 4;
        // The amounts that can stay within a word. Each round settles as many bits as the least.
        let near = self.amounts.partition_point(|amount| *amount < 64);
        let rounds = 64_usize.div_ceil(self.amounts[0]) - 1;
        // A word of 64 sizes counts as one position.
        self.limits.allow_table(known + added, size_of::<u64>())?;
        self.spend(added.saturating_mul(self.amounts.len() + rounds * near))?;
        let (lost, near) = (&mut self.lost, &self.amounts[..near]);
        lost.words.reserve_exact(added);
        for size in (known * 64..(known + added) * 64).step_by(64) {
            let won = self.amounts.iter().fold(0, |won, amount| won | lost.window(size - amount));
            let mut word = !won;
            for _ in 0..rounds {
                word = !near.iter().fold(won, |won, amount| won | word << (amount % 64));
            }
            lost.words.push(word);
        }
        Ok(())
    }

    /// The least distance at which the end of the table occurs before. The end is long enough to
    /// fix all that follows, so that is the least period.
    fn period(&mut self) -> Result<Option<usize>, Failure> {
        let span = self.amounts.last().map_or(0, |most| *most).max(128);
        let end = self.lost.words.len() * 64;
        let Some(longest) = end.checked_sub(self.from + span) else { return Ok(None) };
        // Wherever the end occurs, it covers a whole word, which is then one of these.
        let needles: [u64; 64] = std::array::from_fn(|at| self.lost.window(end - 127 + at));
        let slot = |word: u64| word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - FILTER_BITS);
        let mut filter = [false; 1 << FILTER_BITS];
        needles.iter().for_each(|needle| filter[slot(*needle) as usize] = true);
        let mut before = self.lost.words.len() - 1;
        self.spend(before)?;
        while let Some(index) =
            self.lost.words[..before].iter().rposition(|word| filter[slot(*word) as usize])
        {
            let word = self.lost.words[index];
            for at in (0..64).filter(|at| needles[*at] == word) {
                let shift = end - 127 + at - index * 64;
                self.spend(span / 64)?;
                if shift <= longest && self.lost.agree(end - span, end - span - shift, span) {
                    return Ok(Some(shift));
                }
            }
            before = index;
        }
        Ok(None)
    }
}
