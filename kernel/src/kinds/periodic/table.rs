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
use crate::kinds::{self, Effort, integer, parallel, repeats, turn};
use crate::{Failure, Flaw, Game, Int, Limits, Position, Value, Verdict, Winner};

/// How many words of sizes one core checks at a time.
const BLOCK_WORDS: usize = 1024;

pub fn check_table(
    game: &Game,
    table: &Arc<Table>,
    start: Option<Position>,
    limits: &Limits,
) -> Result<(kinds::Facts, Option<Verdict>), Failure> {
    let arena = Arena::new(game, limits)?;
    let columns = match_columns(game, table, &arena, limits)?;
    let window = Window::new(&arena, table.threshold, table.period, 64, limits)?;
    let entry = |place| entry(table, &columns, place);
    let stretch = Stretch::new(&arena, table, &columns);
    let check_size = |size, effort: &mut Effort| {
        for (place, options) in arena.positions(size) {
            effort.spend(if let Options::Moves(edges) = options { edges.len() } else { 1 })?;
            if let Err(why) = justify(place, options, entry) {
                return Err(Flaw::WrongValue(why).at(game.position_text(&arena.position(place))));
            }
        }
        Ok(())
    };
    let words = window.end().div_ceil(64);
    parallel::every_block(words.div_ceil(BLOCK_WORDS), limits, |block| {
        let mut effort = Effort { limits, spent: 0 };
        for word in (block * BLOCK_WORDS..words).take(BLOCK_WORDS) {
            match &stretch {
                Some(stretch) if stretch.vouches_for(word) => effort.spend(stretch.moves)?,
                // Also where a word is wrong, to name the position and the reason.
                _ => window.sizes_in(word).try_for_each(|size| check_size(size, &mut effort))?,
            }
        }
        Ok(u64::try_from(effort.spent).unwrap_or(u64::MAX))
    })?;
    let winner = |start| Winner::of_start(entry(start).0);
    let standing =
        |size| arena.start(size).map(winner).map_or(Standing::Excluded, Standing::Settled);
    let winners = Winners::new(window, standing, stretch.as_ref());
    let verdict = Verdict::of(game, start, |start| {
        let Some(place) = arena.start(window.fold(&start.values[0])) else { return Ok(None) };
        let opening = match arena.options(place) {
            Options::Moves(edges) if winner(place) != Winner::Second => edges
                .iter()
                .filter(|edge| achieves(place, edge, entry))
                .map(|edge| arena.label(edge.label))
                .min(),
            _ => None,
        };
        Ok(Some((winner(place), opening.cloned())))
    })?;
    let classes = Default::default();
    let facts = Facts {
        evidence: Evidence::Table(Arc::clone(table)),
        arena,
        window,
        winners,
        meets_stuck_player: None,
        classes,
        columns,
    };
    Ok((kinds::Facts::Periodic(Box::new(facts)), verdict))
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
            return Err(reject(Flaw::WrongValue("a position is both lost and drawn")));
        }
        let memory = column.memory.iter().map(|value| integer(value, limits));
        let values = [Ok(Int::ZERO)].into_iter().chain(memory).collect::<Result<_, _>>()?;
        let position = Position { values, turn: turn(game, column.turn).map_err(reject)? };
        let state = arena.state_of(&position).ok_or_else(|| reject(Flaw::Empty))?;
        if columns[state].replace(index).is_some() {
            return Err(reject(Flaw::Repeated("its memory".to_string())));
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
) -> Result<(), &'static str> {
    let value = entry(place).0;
    let edges = match options {
        Options::Over(end) if end.value == value => return Ok(()),
        Options::Over(_) => return Err("the game is over, with another result"),
        Options::Moves(edges) => edges,
    };
    let achieves = |edge| achieves(place, edge, entry);
    match value {
        Value::Loss if !edges.iter().all(achieves) => {
            Err("it is marked lost, but not every move leads to a smaller won position")
        }
        Value::Win if !edges.iter().any(achieves) => {
            Err("it is marked won, but no move leads to a smaller lost position")
        }
        Value::Draw if edges.iter().any(|edge| entry(place.after(edge)).0 == Value::Loss) => {
            Err("it is marked drawn, but a move leads to a lost position")
        }
        Value::Draw if !edges.iter().any(achieves) => {
            Err("it is marked drawn, but no move leads to a drawn position")
        }
        _ => Ok(()),
    }
}
