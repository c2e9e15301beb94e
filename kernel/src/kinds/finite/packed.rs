//! The rows of a finite certificate as numbers. They become text only if they are written out.

use std::fmt::Write;
use std::ops::RangeInclusive;

use super::Layout;
use super::certificate::Status;
use crate::{Failure, Flaw, Game, Label, Limits, Position, Referee};

#[derive(Debug)]
pub struct Packed {
    /// The rules and limits under which the rows are written out. The checker has its own.
    pub game: Game,
    pub limits: Limits,
    /// What the [`Layout`] of the keys is made from.
    pub ranges: Vec<RangeInclusive<i64>>,
    /// In increasing order of key.
    pub rows: Vec<PackedRow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedRow {
    pub key: u64,
    pub status: Status,
    pub rank: u32,
    /// Which of the legal moves is the row's, counting from 1 in the referee's order; or 0.
    pub choice: u16,
}

impl PackedRow {
    /// The row's move, if it has one. `position` is that of its key.
    pub(super) fn label(
        &self,
        game: &Game,
        limits: &Limits,
        position: &Position,
    ) -> Result<Option<Label>, Failure> {
        if self.choice == 0 {
            return Ok(None);
        }
        let (mut place, mut label) = (0, None);
        Referee::new(game, limits).expand(position, |step| {
            place += 1;
            if place == u64::from(self.choice) {
                label = Some(step.label());
            }
        })?;
        let unknown =
            || Flaw::UnknownMove(self.choice.to_string()).at(game.position_text(position));
        label.map(Some).ok_or_else(unknown)
    }
}

impl Packed {
    pub(super) fn layout(&self, game: &Game) -> Result<Layout, Failure> {
        Layout::new(game, &self.ranges).ok_or_else(|| Flaw::NotAPosition.at("the positions"))
    }

    /// The text of each row.
    pub(super) fn lines(&self) -> Result<impl Iterator<Item = Result<String, Failure>>, Failure> {
        let (game, mut position) = (&self.game, Position::default());
        let (layout, partisan) = (self.layout(game)?, game.is_partisan());
        Ok(self.rows.iter().map(move |row| {
            layout.unpack(row.key, &mut position);
            let mut text = String::new();
            // Writing to a string cannot fail.
            position.values.iter().for_each(|value| _ = write!(text, "{value} "));
            match partisan {
                true => _ = write!(text, "{}", position.turn),
                false => _ = text.pop(),
            }
            text.extend([": ", row.status.words()]);
            if matches!(row.status, Status::Won | Status::Lost) {
                _ = write!(text, " in {}", row.rank);
            }
            if let Some(label) = row.label(game, &self.limits, &position)? {
                text.push_str(" by ");
                game.write_label(&label, &mut text);
            }
            Ok(text)
        }))
    }
}
