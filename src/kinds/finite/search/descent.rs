//! Settles one start of a big graph depth first, and stops at the first winning move of a position.
//!
//! It keeps a word for each position that it visits, and no moves. It gives up at a cycle, and where
//! a position does not fit a word.

use std::ops::RangeInclusive;
use std::sync::Arc;

use kernel::game::{Effect, Target};
use kernel::kinds::finite::certificate::{Finite, Rows, Status};
use kernel::kinds::finite::{Layout, Memo, Packed, PackedRow};
use kernel::{Exceeded, Game, Int, Limit, Limits, Position, Value};
use rayon::slice::ParallelSliceMut;

use super::faults;
use super::seen::{INDEX_BITS, Seen};

/// Longer positions have too many slots that never change to be worth packing.
const MOST_SLOTS: usize = 256;
/// The budget and the limits are looked at after this many positions.
const STRETCH: usize = 1024;

/// A position on the present line of play. Its moves lie in `Descent::next`, from `first` on.
struct Frame {
    key: u64,
    first: usize,
    /// The move that is to be looked at.
    at: usize,
    /// The best value so far while solving, and the position's value while listing.
    value: Value,
    rank: u32,
    choice: u16,
}

pub enum Progress {
    Paused,
    GaveUp,
    Settled { rows: Finite, visited: usize },
}

pub struct Descent<'a> {
    game: &'a Game,
    limits: &'a Limits,
    ranges: Vec<RangeInclusive<i64>>,
    memo: Memo<'a>,
    root: u64,
    seen: Seen,
    line: Vec<Frame>,
    next: Vec<u64>,
}

impl<'a> Descent<'a> {
    /// `None` unless positions fit a word, and no position that is skipped can be in error.
    pub fn new(game: &'a Game, start: &Position, limits: &'a Limits) -> Option<Descent<'a>> {
        (game.heaps.is_none() && start.values.len() <= MOST_SLOTS).then_some(())?;
        let fixed = fixed_slots(game, start);
        let ranges = ranges(game, start, &fixed)?;
        let layout = Layout::new(game, &ranges)?;
        let (memo, root) = (Memo::new(game, &layout, limits), layout.pack(start)?);
        faults::are_impossible(game, memo.instances(), &fixed).then_some(())?;
        let masks =
            game.variables().filter(|it| it.slots().len() > 1).map(|it| layout.mask(it.slots()));
        let index =
            masks.filter(|it| it.count_ones() <= INDEX_BITS).max_by_key(|it| it.count_ones());
        let (seen, line, next) = (Seen::new(index.unwrap_or(0)), Vec::new(), Vec::new());
        let mut descent = Descent { game, limits, ranges, memo, root, seen, line, next };
        descent.enter(root)?;
        Some(descent)
    }

    /// Goes on until the start is settled, or it has taken so many steps or positions in all.
    pub fn run(&mut self, steps: u64, positions: u64) -> Result<Progress, Exceeded> {
        while !self.line.is_empty() {
            self.limits.allow(Limit::Positions, self.seen.len())?;
            kernel::progress::count("searching", self.seen.len())?;
            kernel::progress::poll(8 * STRETCH as u64)?;
            if self.memo.work() > steps || self.seen.len() as u64 > positions {
                return Ok(Progress::Paused);
            }
            let line = size_of_val(&self.line[..]) + size_of_val(&self.next[..]);
            // Exploring counts its steps and bytes differently, and may keep within the limits.
            let has_room = self.limits.allow_memory(2, self.seen.bytes() + line).is_ok()
                && self.memo.work() <= self.limits.moves;
            if !has_room || (0..STRETCH).try_for_each(|_| self.advance()).is_none() {
                return Ok(Progress::GaveUp);
            }
        }
        kernel::progress::stage("writing the certificate");
        let Some(mut rows) = self.strategy()? else { return Ok(Progress::GaveUp) };
        let visited = std::mem::replace(&mut self.seen, Seen::new(0)).len();
        rows.par_sort_unstable_by_key(|row| row.key);
        rows.dedup();
        let (game, limits, ranges) = (self.game.clone(), *self.limits, self.ranges.clone());
        let positions = Rows::Packed(Arc::new(Packed { game, limits, ranges, rows }));
        Ok(Progress::Settled {
            rows: Finite { complete: false, stops_at_wins: false, positions },
            visited,
        })
    }

    /// Gives the value of a new position if that is plain at once, or else adds it to the line.
    #[inline]
    fn enter(&mut self, key: u64) -> Option<Option<Value>> {
        let first = self.next.len();
        if let Some(result) = self.memo.expand(key, &mut self.next)? {
            return Some(Some(result));
        }
        // What is known already is looked at first, which may spare a search.
        self.seen.fetch(&self.next[first..]);
        let (mut value, mut open) = (Value::Loss, first);
        for at in first..self.next.len() {
            let next = self.next[at];
            match self.seen.get(next) {
                Some(Some(left)) => value = value.max(left.reversed()),
                _ => (self.next[open], open) = (next, open + 1),
            }
            if value == Value::Win {
                break;
            }
        }
        let is_settled = value == Value::Win || open == first;
        self.next.truncate(if is_settled { first } else { open });
        self.seen.set(key, is_settled.then_some(value));
        if !is_settled {
            // The last moves have the largest values, which tend to end the game soonest.
            self.next[first..].reverse();
            self.line.push(Frame { key, first, at: first, value, rank: 0, choice: 0 });
        }
        Some(is_settled.then_some(value))
    }

    /// Looks at one more move of the last position of the line, or settles that position.
    #[inline]
    fn advance(&mut self) -> Option<()> {
        let Some(frame) = self.line.last_mut() else { return Some(()) };
        let left = if frame.value == Value::Win || frame.at == self.next.len() {
            let Frame { key, first, value, .. } = self.line.pop()?;
            self.next.truncate(first);
            self.seen.set(key, Some(value));
            Some(value)
        } else {
            let next = self.next[frame.at];
            frame.at += 1;
            match self.seen.get(next) {
                // Without a value it is on the line, and this is a cycle.
                Some(value) => Some(value?),
                None => self.enter(next)?,
            }
        };
        if let (Some(left), Some(frame)) = (left, self.line.last_mut()) {
            frame.value = frame.value.max(left.reversed());
        }
        Some(())
    }

    /// The rows that the start needs: one move from each won position, and all from the others.
    fn strategy(&mut self) -> Result<Option<Vec<PackedRow>>, Exceeded> {
        let mut lister = Lister { ranks: vec![0; self.seen.places()], rows: Vec::new() };
        let mut going = self.list(self.root, &mut lister).map(drop);
        while going.is_some() && !self.line.is_empty() {
            self.limits.allow_memory(lister.rows.len(), size_of::<PackedRow>())?;
            kernel::progress::poll(8 * STRETCH as u64)?;
            going = (0..STRETCH).try_for_each(|_| self.list_more(&mut lister));
        }
        Ok(going.map(|()| lister.rows))
    }

    /// Gives the rank of a position if it is listed or over, or else adds it to the line.
    #[inline]
    fn list(&mut self, key: u64, lister: &mut Lister) -> Option<Option<u32>> {
        let (place, value) = self.seen.find(key);
        if let Some(rank) = value.and_then(|_| lister.ranks[place].checked_sub(1)) {
            return (lister.ranks[place] != ON_THE_LINE).then_some(Some(rank));
        }
        let first = self.next.len();
        if let Some(result) = self.memo.expand(key, &mut self.next)? {
            lister.add(key, result, 0, 0);
            return Some(Some(0));
        }
        self.seen.fetch(&self.next[first..]);
        let (value, mut choice) = (value??, 0);
        if value != Value::Loss {
            let at = self.choose(first, value.reversed(), lister)?;
            choice = u16::try_from(at - first + 1).ok()?;
            if value == Value::Win {
                self.next.swap(first, at);
                self.next.truncate(first + 1);
            }
        }
        lister.ranks[place] = ON_THE_LINE;
        self.line.push(Frame { key, first, at: first, value, rank: 0, choice });
        Some(None)
    }

    /// A move that leaves this value: one that ends the game, or else one into a listed position.
    fn choose(&mut self, first: usize, wanted: Value, lister: &Lister) -> Option<usize> {
        let mut best: Option<(u32, usize)> = None;
        for at in (first..self.next.len()).rev() {
            let (place, found) = self.seen.find(self.next[at]);
            let rank = match found {
                Some(value) if value == Some(wanted) && lister.ranks[place] != ON_THE_LINE => {
                    lister.ranks[place].wrapping_sub(1)
                }
                None if self.memo.ending(self.next[at])? == Some(wanted) => return Some(at),
                _ => continue,
            };
            if best.is_none_or(|(least, _)| rank < least) {
                best = Some((rank, at));
            }
        }
        // Otherwise the opponent is left without a move.
        let mut stuck = || {
            (first..self.next.len())
                .find(|at| self.memo.expand(self.next[*at], &mut Vec::new()) == Some(Some(wanted)))
        };
        best.map(|(_, at)| at).or_else(&mut stuck)
    }

    #[inline]
    fn list_more(&mut self, lister: &mut Lister) -> Option<()> {
        let Some(frame) = self.line.last_mut() else { return Some(()) };
        let rank = if let Some(next) = self.next.get(frame.at) {
            frame.at += 1;
            self.list(*next, lister)?
        } else {
            let Frame { key, first, value, rank, choice, .. } = self.line.pop()?;
            self.next.truncate(first);
            lister.ranks[self.seen.find(key).0] = rank + 1;
            lister.add(key, value, rank, choice);
            Some(rank)
        };
        if let (Some(rank), Some(frame)) = (rank, self.line.last_mut()) {
            frame.rank = frame.rank.max(rank + 1);
        }
        Some(())
    }
}

/// A winning move that the search never tried may close a cycle, which this shows.
const ON_THE_LINE: u32 = u32::MAX;

struct Lister {
    /// By a position's place among those seen: one more than its rank once it is listed, or 0.
    ranks: Vec<u32>,
    /// A position where the game is over comes as often as it is reached.
    rows: Vec<PackedRow>,
}

impl Lister {
    fn add(&mut self, key: u64, value: Value, rank: u32, choice: u16) {
        let (status, rank) = match value {
            Value::Win => (Status::Won, rank),
            Value::Loss => (Status::Lost, rank),
            Value::Draw => (Status::Drawn, 0),
        };
        self.rows.push(PackedRow { key, status, rank, choice });
    }
}

/// The value of each slot that no move assigns.
fn fixed_slots<'p>(game: &Game, start: &'p Position) -> Vec<Option<&'p Int>> {
    let mut fixed = Vec::from_iter(start.values.iter().map(Some));
    for effect in game.moves.iter().flat_map(|rule| &rule.effects) {
        match effect {
            Effect::Assign { target: Target::Variable(_, slot), .. } => fixed[*slot] = None,
            Effect::Assign { target: Target::Element(array, _), .. } => {
                fixed[array.slot..][..array.len].fill(None);
            }
            Effect::Leave(_) => {}
        }
    }
    fixed
}

/// A range for each slot. Those that the rules do not bound get room for their start, and share
/// the bits that are left.
fn ranges(
    game: &Game,
    start: &Position,
    fixed: &[Option<&Int>],
) -> Option<Vec<RangeInclusive<i64>>> {
    let (mut ranges, mut open) = (Vec::new(), Vec::new());
    for variable in game.variables() {
        for slot in variable.slots() {
            let value = start.values[slot].to_i64()?;
            ranges.push(match &variable.range {
                _ if fixed[slot].is_some() => value..=value,
                Some(range) => range.low.to_i64()?..=range.high.to_i64()?,
                None => {
                    open.push(slot);
                    0..=value.max(1)
                }
            });
        }
    }
    let width = |range: &RangeInclusive<i64>| {
        u64::BITS - range.end().abs_diff(*range.start()).leading_zeros()
    };
    let used = ranges.iter().map(width).sum::<u32>() + u32::from(game.is_partisan());
    let mut spare = Layout::BITS.checked_sub(used)?;
    // An array's slots come last, since single numbers such as totals are likelier to grow.
    let is_single = |slot: &usize| game.variables().any(|it| it.slots() == (*slot..slot + 1));
    let singles = open.iter().filter(|slot| is_single(slot)).count() as u32;
    let reserved = spare.checked_div(singles).unwrap_or(0).min(12);
    spare -= reserved * singles;
    for slot in &open {
        let more = spare / open.len() as u32 + if is_single(slot) { reserved } else { 0 };
        ranges[*slot] = 0..=(1 << (width(&ranges[*slot]) + more)) - 1;
    }
    Some(ranges)
}
