//! The rows of a finite certificate, read and indexed. Nothing here checks what they say.

use std::sync::Arc;

use super::certificate::{Finite, Row, Status};
use super::index::{Extent, Index};
use crate::kinds::terms::label;
use crate::{Failure, Flaw, Game, Int, Label, Limit, Limits, Player, Position, Value};

/// Bounds on the value of a position for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub at_least: Value,
    pub at_most: Value,
    /// For a win or a loss, the game ends within this many moves.
    pub rank: u32,
}

impl Mark {
    fn of(row: &Row) -> Mark {
        let (at_least, at_most) = match row.status {
            Status::Won => (Value::Win, Value::Win),
            Status::Lost => (Value::Loss, Value::Loss),
            Status::Drawn => (Value::Draw, Value::Draw),
            Status::NotLost => (Value::Draw, Value::Win),
            Status::NotWon => (Value::Loss, Value::Draw),
        };
        Mark { at_least, at_most, rank: row.rank }
    }

    pub fn value(self) -> Option<Value> {
        (self.at_least == self.at_most).then_some(self.at_least)
    }
}

#[derive(Debug)]
pub struct Listing {
    pub complete: bool,
    pub marks: Vec<Mark>,
    text: Arc<String>,
    /// Where each row begins in the text, and where the last ends.
    offsets: Vec<usize>,
    pub(super) index: Index,
    shape: Shape,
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
        let text = Arc::clone(&finite.positions.0);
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
            marks.push(Mark::of(&row));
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
        Ok(Listing { complete: finite.complete, marks, text, offsets, index, shape })
    }

    /// Reads the position of a row into `position`, and returns the row's move if it has one.
    pub fn row(
        &self,
        game: &Game,
        row: usize,
        position: &mut Position,
    ) -> Result<Option<Label>, Failure> {
        let line = &self.text[self.offsets[row]..self.offsets[row + 1] - 1];
        self.shape.read(position_part(line), row, position)?;
        let text = Row::parse(line).and_then(|row| row.label);
        text.map(|text| label(game, text, &self.shape.limits, || game.position_text(position)))
            .transpose()
    }

    /// The row of a position, if it is listed.
    pub fn find(&self, position: &Position) -> Option<usize> {
        self.index.find(position, &mut Vec::new())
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
