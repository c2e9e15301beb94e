//! Something to hold where no rule gives the winning move: a few small positions, worked out.

use kernel::kinds::automatic::Facts;
use kernel::term::Cond;
use kernel::{Int, Label, Limits, Position, Referee, Value};

use super::in_full;
use super::machine::Machine;
use super::theorem::listed_starts;
use crate::document::blocks::{Document, Text, text};
use crate::english::moves::deed_of;
use crate::english::shape::Shape;
use crate::english::words::{agree, code};

const ROWS: usize = 5;
/// The most starts that are looked at, and the largest pile among them.
const STARTS: usize = 1000;
const LARGEST: usize = 24;
/// The most work on the moves from one start.
const WORK: u64 = 100_000;

/// A few of the starts from which the second player wins, unless the theorem makes them plain.
pub fn safe_starts(shape: &Shape, facts: &Facts) -> Text {
    if shape.game.piles.is_empty() || listed_starts(shape.game, facts).is_some() {
        return Text::default();
    }
    let machine = Machine::of_starts(&facts.starts.second_wins, shape.game, facts);
    let (Some(described), Some(few)) = (&facts.description.starts, machine.first_few()) else {
        return Text::default();
    };
    let stop = match (few.to_string().ends_with('…'), described) {
        (true, _) => "",
        (false, Cond::Or(_)) => ".",
        (false, _) => return Text::default(),
    };
    text!["For example, the start is safe when ", few, stop]
}

pub fn winning_moves(document: &mut Document, shape: &Shape, facts: &Facts) {
    let (game, found) = (shape.game, find(shape, facts));
    if found.is_empty() {
        return;
    }
    let these = agree(found.len(), "Here is an example", "Here are some examples");
    document.paragraph(format!("{these} of the third fact:"));
    let row = |(from, label, left): &(Position, Label, Position)| {
        let made = deed_of(shape, label).unwrap_or_else(|| code(game.label_text(label)));
        vec![in_full(game, from), made, in_full(game, left)]
    };
    document.table(&["Not safe", "A winning move", "Safe"], found.iter().map(row).collect());
}

/// Starts from small to larger, each with a move to a safe position that no other row leaves.
fn find(shape: &Shape, facts: &Facts) -> Vec<(Position, Label, Position)> {
    let (game, limits) = (shape.game, Limits { moves: WORK, choices: WORK, ..Limits::default() });
    let mut referee = Referee::new(game, &limits);
    let starts = small_sizes(game.pile_slots()).into_iter();
    let starts = starts.filter_map(|sizes| referee.start(&sizes).ok().flatten());
    let starts: Vec<_> = starts.filter(|start| facts.value(start) == Some(Value::Win)).collect();
    let mut found: Vec<(Position, Label, Position)> = Vec::new();
    for stretch in starts.chunks(starts.len().div_ceil(ROWS).max(1)) {
        let mut nearby =
            stretch.iter().cycle().skip(stretch.len() / 2).take(stretch.len().min(ROWS));
        let example = nearby.find_map(|start| {
            let (moves, _) = Referee::new(game, &limits).moves(start).ok()?;
            let (label, left) = moves.into_iter().find(|(_, left)| {
                facts.value(left) == Some(Value::Loss) && found.iter().all(|row| row.2 != *left)
            })?;
            Some((start.clone(), label, left))
        });
        found.extend(example);
    }
    found
}

/// Positive sizes for this many piles, by their total.
fn small_sizes(piles: usize) -> Vec<Vec<Int>> {
    let count = |side: usize| side.checked_pow(piles.try_into().ok()?).filter(|it| *it <= STARTS);
    let side = (1..=LARGEST).rev().find_map(|side| Some((side, count(side)?)));
    let Some((side, count)) = side else { return Vec::new() };
    let sizes = |index: usize| {
        let rests = std::iter::successors(Some(index), |rest| Some(rest / side));
        Vec::from_iter(rests.take(piles).map(|rest| 1 + rest % side))
    };
    let mut all: Vec<Vec<usize>> = (0..count).map(sizes).collect();
    all.sort_by_key(|sizes| sizes.iter().sum::<usize>());
    all.into_iter().map(|sizes| sizes.into_iter().map(Int::from).collect()).collect()
}
