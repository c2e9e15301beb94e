//! The rows of a finite certificate, read and indexed. Nothing here checks what they say.

use std::sync::Arc;

use super::certificate::{Finite, Row, Rows, Status};
use super::index::{Extent, Index};
use super::{Layout, Packed};
use crate::kinds::terms::label;
use crate::{Failure, Flaw, Game, Int, Label, Limit, Limits, Player, Position, Value, WrongValue};

/// Bounds on the value of a position for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub at_least: Value,
    pub at_most: Value,
    /// For a win or a loss, the game ends within this many moves.
    pub rank: u32,
}

impl Mark {
    fn of(status: Status, rank: u32) -> Mark {
        let (at_least, at_most) = match status {
            Status::Won => (Value::Win, Value::Win),
            Status::Lost => (Value::Loss, Value::Loss),
            Status::Drawn => (Value::Draw, Value::Draw),
            Status::NotLost => (Value::Draw, Value::Win),
            Status::NotWon => (Value::Loss, Value::Draw),
        };
        Mark { at_least, at_most, rank }
    }

    /// What is wrong, if anything, with the row's own move leaving a position so marked.
    pub(super) fn flaw_in_own_move(self, left: Option<Mark>) -> Option<Flaw> {
        let Some(left) = left else { return Some(Flaw::Missing) };
        if left.at_most.reversed() < self.at_least {
            return Some(WrongValue::MoveConcedes.into());
        }
        (self.at_least == Value::Win && left.rank >= self.rank).then_some(Flaw::RankDoesNotFall)
    }

    /// What is wrong, if anything, with some legal move leaving a position so marked.
    pub(super) fn flaw_in_any_move(self, left: Option<Mark>) -> Option<Flaw> {
        let Some(left) = left else { return Some(Flaw::Missing) };
        if left.at_least.reversed() > self.at_most {
            return Some(WrongValue::MoveGains.into());
        }
        (self.at_most == Value::Loss && left.rank >= self.rank).then_some(Flaw::RankDoesNotFall)
    }

    pub fn value(self) -> Option<Value> {
        (self.at_least == self.at_most).then_some(self.at_least)
    }
}

#[derive(Debug)]
pub struct Listing {
    pub complete: bool,
    pub(super) stops_at_wins: bool,
    pub marks: Vec<Mark>,
    pub(super) held: Held,
    shape: Shape,
}

#[derive(Debug)]
pub(super) enum Held {
    Text {
        text: Arc<String>,
        /// Where each row begins in the text, and where the last ends.
        offsets: Vec<usize>,
        index: Index,
    },
    Packed {
        packed: Arc<Packed>,
        layout: Layout,
        /// The rows' keys on their own, which are searched faster.
        keys: Vec<u64>,
    },
}

/// How the positions of one game are written.
#[derive(Clone, Copy, Debug)]
struct Shape {
    /// `None` with heaps.
    slots: Option<usize>,
    partisan: bool,
    limits: Limits,
}

impl Listing {
    pub(super) fn read(game: &Game, finite: &Finite, limits: &Limits) -> Result<Listing, Failure> {
        let slots = game.heaps.is_none().then(|| game.slot_names().len());
        let shape = Shape { slots, partisan: game.is_partisan(), limits: *limits };
        let (marks, held) = match &finite.positions {
            Rows::Text(text) => Listing::read_text(game, Arc::clone(text), shape)?,
            Rows::Packed(packed) => Listing::read_packed(game, Arc::clone(packed), limits)?,
        };
        Ok(Listing {
            complete: finite.complete,
            stops_at_wins: finite.stops_at_wins,
            marks,
            held,
            shape,
        })
    }

    fn read_packed(
        game: &Game,
        packed: Arc<Packed>,
        limits: &Limits,
    ) -> Result<(Vec<Mark>, Held), Failure> {
        limits.allow_table(packed.rows.len(), 32)?;
        let layout = packed.layout(game)?;
        let keys = Vec::from_iter(packed.rows.iter().map(|row| row.key));
        for (row, key) in keys.iter().enumerate() {
            if !layout.holds(*key) {
                return Err(Flaw::NotAPosition.at(format!("row {}", row + 1)));
            }
            if row > 0 && keys[row - 1] >= *key {
                return Err(Flaw::OutOfOrder.at(format!("row {}", row + 1)));
            }
        }
        let marks = packed.rows.iter().map(|row| Mark::of(row.status, row.rank)).collect();
        Ok((marks, Held::Packed { packed, layout, keys }))
    }

    fn read_text(
        game: &Game,
        text: Arc<String>,
        shape: Shape,
    ) -> Result<(Vec<Mark>, Held), Failure> {
        let limits = &shape.limits;
        let mut position = Position::default();
        let (mut extent, mut marks, mut offsets) = (Extent::default(), Vec::new(), vec![0]);
        for line in text.split_terminator('\n') {
            limits.allow_table(marks.len() + 1, 32)?;
            let row = Row::parse(line).ok_or_else(|| Failure::malformed("a row is malformed"))?;
            shape.read(row.position, marks.len(), &mut position)?;
            if !within_ranges(game, &position) {
                return Err(Flaw::NotAPosition.at(format!("row {}", marks.len() + 1)));
            }
            extent.include(&position.values);
            offsets.push(offsets[marks.len()] + line.len() + 1);
            marks.push(Mark::of(row.status, row.rank));
        }
        let mut index = Index::new(extent, marks.len(), shape.partisan);
        limits.allow_table(marks.len(), 32 + 8 * index.words)?;
        let mut key = Vec::new();
        for (row, offset) in offsets[..marks.len()].iter().enumerate() {
            shape.read(position_part(&text[*offset..]), row, &mut position)?;
            if index.push(&position, &mut key).is_none() {
                return Err(Flaw::OutOfOrder.at(game.position_text(&position)));
            }
        }
        Ok((marks, Held::Text { text, offsets, index }))
    }

    /// Reads the position of a row into `position`, and returns the row's move if it has one.
    pub fn row(
        &self,
        game: &Game,
        row: usize,
        position: &mut Position,
    ) -> Result<Option<Label>, Failure> {
        let line = match &self.held {
            Held::Text { text, offsets, .. } => &text[offsets[row]..offsets[row + 1] - 1],
            Held::Packed { packed, layout, keys } => {
                layout.unpack(keys[row], position);
                return packed.rows[row].label(game, &self.shape.limits, position);
            }
        };
        self.shape.read(position_part(line), row, position)?;
        let text = Row::parse(line).and_then(|row| row.label);
        text.map(|text| label(game, text, &self.shape.limits, || game.position_text(position)))
            .transpose()
    }

    /// The row of a position, if it is listed.
    pub fn find(&self, position: &Position) -> Option<usize> {
        self.search(position, &mut Vec::new())
    }

    /// As [`Listing::find`], with scratch space.
    #[inline]
    pub(super) fn search(&self, position: &Position, key: &mut Vec<u64>) -> Option<usize> {
        match &self.held {
            Held::Text { index, .. } => index.find(position, key),
            Held::Packed { layout, keys, .. } => keys.binary_search(&layout.pack(position)?).ok(),
        }
    }

    /// The steps that a search counts for.
    pub(super) fn cost(&self) -> usize {
        match &self.held {
            Held::Text { index, .. } => index.cost(),
            Held::Packed { .. } => 0,
        }
    }
}

fn within_ranges(game: &Game, position: &Position) -> bool {
    game.variables().all(|it| position.values[it.slots()].iter().all(|value| it.admits(value)))
}

fn position_part(line: &str) -> &str {
    &line[..line.bytes().position(|byte| byte == b':').unwrap_or(0)]
}

impl Shape {
    fn read(&self, text: &str, row: usize, position: &mut Position) -> Result<(), Failure> {
        let reject = |flaw: Flaw| flaw.at(format!("row {}", row + 1));
        position.values.clear();
        let mut turn = None;
        // On words this short, an array of characters splits faster than one character.
        for word in text.split([' ']).filter(|_| !text.is_empty()) {
            self.limits.allow(Limit::Digits, if word.len() > 18 { word.len() } else { 0 })?;
            match (word, turn) {
                ("first", None) => turn = Some(Player::First),
                ("second", None) => turn = Some(Player::Second),
                _ => match Int::parse(word) {
                    Some(value) if turn.is_none() => position.values.push(value),
                    _ => return Err(reject(Flaw::NotAPosition)),
                },
            }
            self.limits.allow(Limit::Choices, position.values.len())?;
        }
        if turn.is_some() != self.partisan {
            return Err(reject(Flaw::MisplacedTurn));
        }
        position.turn = turn.unwrap_or(Player::First);
        let values = &position.values;
        let fits = match self.slots {
            Some(slots) => values.len() == slots,
            None => {
                values.is_sorted_by(|a, b| a >= b) && values.last().is_none_or(Int::is_positive)
            }
        };
        if fits { Ok(()) } else { Err(reject(Flaw::NotAPosition)) }
    }
}
