//! The rows of a finite certificate as the lines of a strategy file.

use kernel::kinds::finite::Listing;
use kernel::{Failure, Game, Limits, Position, Referee, Step, Value};

use crate::strategy::write::{self, play_line};

pub fn lines(game: &Game, listing: &Listing, all_cases: bool) -> Result<Vec<String>, Failure> {
    let rows = 0..listing.marks.len();
    let lost = rows.clone().filter(|row| listing.marks[*row].value() == Some(Value::Loss));
    let condition = |row| {
        let mut position = Position::default();
        listing.row(game, row, &mut position).ok()?;
        Some(position_condition(game, &position))
    };
    let mut lines = write::lines(lost.filter_map(condition), [], all_cases)?;
    lines.extend(rows.filter_map(|row| progress_line(game, listing, row)));
    Ok(lines)
}

/// Where play can go round, not every safe move makes progress, so the certificate's own is named.
fn progress_line(game: &Game, listing: &Listing, row: usize) -> Option<String> {
    let mut position = Position::default();
    let label = listing.row(game, row, &mut position).ok()??;
    let mut stalls = false;
    let left = |step: Step| listing.find(step.next).map(|row| listing.marks[row]);
    let expanded = Referee::new(game, &Limits::default()).expand(&position, |step| {
        stalls |= left(step).is_some_and(|mark| {
            mark.value() == Some(Value::Loss) && mark.rank >= listing.marks[row].rank
        });
    });
    let name = &game.moves[label.rule].name;
    (stalls || expanded.is_err())
        .then(|| play_line(name, &label.values, Some(position_condition(game, &position))))
}

fn position_condition(game: &Game, position: &Position) -> String {
    let names = game.slot_names();
    let values =
        names.iter().zip(&position.values).map(|(name, value)| format!("{name} == {value}"));
    Vec::from_iter(values.chain(game.is_partisan().then(|| format!("turn == {}", position.turn))))
        .join(" and ")
}
