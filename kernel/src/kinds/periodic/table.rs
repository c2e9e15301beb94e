//! Checks a complete table of values.
//!
//! Soundness. Won and lost positions are right by induction on the size and then the rank: a lost
//! one has only moves to smaller won ones, and a won one has a move to a smaller lost one. From a
//! drawn one the mover can always go to a drawn one, and the opponent only to drawn or won ones,
//! so neither can be made to lose.

use std::sync::Arc;

use super::certificate::Table;
use super::words::Stretch;
use super::{Arena, Evidence, Facts, Options, Place, Standing, Window, Winners};
use crate::kinds::terms::{integers, turn};
use crate::kinds::{parallel, repeats};
use crate::{Failure, Flaw, Game, Int, Limits, Meter, Part, Position, Value, Winner, WrongValue};

/// How many words of sizes one core checks at a time.
const BLOCK_WORDS: usize = 1024;

pub fn check_table(game: &Game, table: &Arc<Table>, limits: &Limits) -> Result<Facts, Failure> {
    let arena = Arena::new(game, limits)?;
    let columns = match_columns(game, table, &arena, limits)?;
    let window = Window::new(&arena, table.threshold, table.period, 64, limits)?;
    let entry = |place| entry(table, &columns, place);
    let stretch = Stretch::new(&arena, table, &columns);
    let check_size = |size, meter: &mut Meter| {
        for (place, options) in arena.positions(size) {
            meter.spend(if let Options::Moves(edges) = options { edges.len() } else { 1 })?;
            if let Err(why) = justify(place, options, entry) {
                return Err(why.at(game.position_text(&arena.position(place))));
            }
        }
        Ok(())
    };
    let words = window.end().div_ceil(64);
    parallel::every_block(0..words, BLOCK_WORDS, limits, |block| {
        let mut meter = Meter::new(limits);
        for word in block {
            match &stretch {
                Some(stretch) if stretch.vouches_for(word) => meter.spend(stretch.moves)?,
                // Also where a word is wrong, to name the position and the reason.
                _ => window.sizes_in(word).try_for_each(|size| check_size(size, &mut meter))?,
            }
        }
        Ok(meter.spent)
    })?;
    let winner = |start| Winner::of_start(entry(start).0);
    let standing =
        |size| arena.start(size).map(winner).map_or(Standing::Excluded, Standing::Settled);
    let winners = Winners::new(window, standing, stretch.as_ref());
    Ok(Facts {
        evidence: Evidence::Table(Arc::clone(table)),
        arena,
        window,
        winners,
        meets_stuck_player: None,
        classes: Default::default(),
        columns,
    })
}

/// The column of each state. Every state has one, and every column is of full length.
fn match_columns(
    game: &Game,
    table: &Table,
    arena: &Arena,
    limits: &Limits,
) -> Result<Vec<usize>, Failure> {
    let rows = table.threshold.saturating_add(table.period);
    let mut columns = vec![None; arena.states().len()];
    for (index, column) in table.columns.iter().enumerate() {
        let reject = |flaw: Flaw| flaw.at(format!("column {}", index + 1));
        if !column.lost.has_length(rows)
            || !(column.drawn.words.is_empty() || column.drawn.has_length(rows))
            || !(column.ranks.is_empty() || column.ranks.len() == rows)
        {
            return Err(reject(Flaw::WrongLength));
        }
        if column.lost.words.iter().zip(&column.drawn.words).any(|(lost, drawn)| lost & drawn != 0)
        {
            return Err(reject(WrongValue::LostAndDrawn.into()));
        }
        let values = [vec![Int::ZERO], integers(&column.memory, limits)?].concat();
        let position = Position { values, turn: turn(game, column.turn).map_err(reject)? };
        let state = arena.state_of(&position).ok_or_else(|| reject(Flaw::Empty))?;
        if columns[state].replace(index).is_some() {
            return Err(reject(Flaw::Repeated(Part::Memory)));
        }
    }
    let missing = |state: usize| {
        let memory = crate::comma_separated(&arena.states()[state].0);
        Flaw::Missing.at(format!("the column for the memory [{memory}]"))
    };
    if columns.is_empty() {
        return Err(Flaw::NoClaims.at("the table"));
    }
    columns.iter().enumerate().map(|(state, column)| column.ok_or_else(|| missing(state))).collect()
}

/// The value and the rank that the table gives to a position.
#[inline]
pub(super) fn entry(table: &Table, columns: &[usize], place: Place) -> (Value, usize) {
    let row = repeats::fold(place.size, table.threshold, table.period);
    let column = &table.columns[columns[place.state]];
    let value = match (column.lost.get(row), column.drawn.get(row)) {
        (true, _) => Value::Loss,
        (false, true) => Value::Draw,
        (false, false) => Value::Win,
    };
    (value, column.ranks.get(row).copied().unwrap_or(0))
}

/// Whether the move leads to the reverse of this position's value and, unless that is a draw, to
/// a smaller pile or a lower rank.
#[inline]
pub(super) fn achieves(
    place: Place,
    edge: &super::Edge,
    entry: impl Fn(Place) -> (Value, usize),
) -> bool {
    let ((value, rank), (next_value, next_rank)) = (entry(place), entry(place.after(edge)));
    next_value.reversed() == value && (value == Value::Draw || edge.step > 0 || next_rank < rank)
}

#[inline]
fn justify(
    place: Place,
    options: &Options,
    entry: impl Fn(Place) -> (Value, usize) + Copy,
) -> Result<(), WrongValue> {
    let value = entry(place).0;
    let edges = match options {
        Options::Over(end) if end.value == value => return Ok(()),
        Options::Over(_) => return Err(WrongValue::OtherResult),
        Options::Moves(edges) => edges,
    };
    let achieves = |edge| achieves(place, edge, entry);
    match value {
        Value::Loss if !edges.iter().all(achieves) => Err(WrongValue::LostButEscapes),
        Value::Win if !edges.iter().any(achieves) => Err(WrongValue::WonWithoutMove),
        Value::Draw if edges.iter().any(|edge| entry(place.after(edge)).0 == Value::Loss) => {
            Err(WrongValue::DrawnButWins)
        }
        Value::Draw if !edges.iter().any(achieves) => Err(WrongValue::DrawnWithoutMove),
        _ => Ok(()),
    }
}
