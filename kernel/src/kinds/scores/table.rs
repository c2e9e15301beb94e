//! The rows of a certificate for scores, read into numbers and indexed by position.

use super::certificate::{Row, Scores};
use crate::kinds::finite::index::{Extent, Index};
use crate::{Failure, Flaw, Game, Int, Limit, Limits, Player, Position};

/// What is said of one position.
#[derive(Debug)]
pub struct Entry {
    /// What the player to move and the other one earn from here on, in the best play.
    pub totals: [Int; 2],
    /// No play from here has more moves.
    pub rank: u32,
    turn: Player,
    /// Where its numbers end among those of all positions.
    end: usize,
}

impl Entry {
    /// The total of the player to move, less the other's.
    #[inline]
    pub fn lead(&self) -> Int {
        &self.totals[0] - &self.totals[1]
    }
}

#[derive(Debug)]
pub struct Facts {
    /// In increasing order of position.
    pub entries: Vec<Entry>,
    numbers: Vec<Int>,
    pub(super) index: Index,
    /// Those within which it was checked.
    pub limits: Limits,
}

impl Facts {
    pub(super) fn read(game: &Game, scores: &Scores, limits: &Limits) -> Result<Facts, Failure> {
        let (mut entries, mut numbers, mut extent) = (Vec::new(), Vec::new(), Extent::default());
        let (partisan, mut bytes) = (game.is_partisan(), 0_usize);
        let place = |row: usize| format!("row {} of the positions", row + 1);
        for (count, text) in scores.positions.0.split_terminator('\n').enumerate() {
            let unreadable = || Flaw::NotAPosition.at(place(count));
            let number = |word: &str| {
                limits.allow(Limit::Digits, word.len() - usize::from(word.starts_with('-')))?;
                Int::parse(word).ok_or_else(unreadable)
            };
            let row = Row::parse(text).ok_or_else(unreadable)?;
            let mut words = row.position.split([' ']).filter(|_| !row.position.is_empty());
            let turn = match partisan.then(|| words.next_back()) {
                None | Some(Some("first")) => Player::First,
                Some(Some("second")) => Player::Second,
                Some(_) => return Err(Flaw::MisplacedTurn.at(place(count))),
            };
            let first = numbers.len();
            bytes = bytes.saturating_add(size_of::<Entry>() + text.len());
            for word in words {
                bytes = bytes.saturating_add(size_of::<Int>());
                limits.allow_memory(bytes, 1)?;
                numbers.push(number(word)?);
            }
            if !is_position(game, &numbers[first..]) {
                return Err(unreadable());
            }
            limits.allow(Limit::Positions, count + 1)?;
            extent.include(&numbers[first..]);
            let totals = [number(row.totals[0])?, number(row.totals[1])?];
            entries.push(Entry { totals, rank: row.rank, turn, end: numbers.len() });
        }
        let index = Index::new(extent, entries.len(), partisan);
        limits.allow_table(entries.len(), index.words * 8)?;
        let mut facts = Facts { entries, numbers, index, limits: *limits };
        let (mut position, mut key) = (Position::default(), Vec::new());
        for row in 0..facts.entries.len() {
            facts.position(row, &mut position);
            facts.index.push(&position, &mut key).ok_or_else(|| Flaw::OutOfOrder.at(place(row)))?;
        }
        Ok(facts)
    }

    /// Puts the position of a row in `position`.
    pub fn position(&self, row: usize, position: &mut Position) {
        let first = row.checked_sub(1).map_or(0, |before| self.entries[before].end);
        position.values.clear();
        position.values.extend_from_slice(&self.numbers[first..self.entries[row].end]);
        position.turn = self.entries[row].turn;
    }

    pub fn entry(&self, position: &Position) -> Option<&Entry> {
        self.index.find(position, &mut Vec::new()).map(|row| &self.entries[row])
    }
}

fn is_position(game: &Game, values: &[Int]) -> bool {
    if game.heaps.is_some() {
        return values.iter().all(Int::is_positive) && values.is_sorted_by(|a, b| a >= b);
    }
    let mut rest = values.iter();
    let fits = game.variables().all(|variable| {
        variable.slots().all(|_| rest.next().is_some_and(|value| variable.admits(value)))
    });
    fits && rest.next().is_none()
}
