//! A few concrete positions and moves, from which invariants and ranks are guessed.

use std::collections::{BTreeSet, VecDeque};

use kernel::automata::formula::Linear;
use kernel::{Int, Limits, Position, Referee};

use super::frame::Frame;
use crate::solve::cube::cube;

/// A position as its mode and the numbers on its tracks.
pub type Point = (usize, Vec<Int>);

/// Sampling gives up on a position with more choices than this.
const CHOICES: u64 = 20_000;
/// And on every position, once it has tried this many in all.
const ALL_CHOICES: u64 = 1_000_000;
const POSITIONS: usize = 1_500;
const MOVES: usize = 20_000;

pub fn referee<'g>(frame: &Frame<'g>) -> Referee<'g> {
    Referee::new(frame.game, &Limits { choices: CHOICES, moves: ALL_CHOICES, ..Limits::default() })
}

/// What the moves from a position leave; nothing if the rules are in error there.
pub fn successors(referee: &mut Referee, position: &Position) -> BTreeSet<Position> {
    let mut left = BTreeSet::new();
    let complete = referee.expand(position, |step| _ = left.insert(step.next.clone()));
    complete.map(|_| left).unwrap_or_default()
}

/// Positions that play reaches from small starts, and from the others given.
pub fn reachable(frame: &Frame, starts: Vec<Vec<Int>>) -> Vec<Point> {
    let mut referee = referee(frame);
    let starts = starts.into_iter().chain(cube(frame.game.pile_slots(), 250));
    let mut seen: BTreeSet<Position> =
        starts.filter_map(|piles| referee.start(&piles).ok().flatten()).collect();
    let mut waiting: VecDeque<Position> = seen.iter().cloned().collect();
    let mut moves = 0;
    while let Some(position) =
        waiting.pop_front().filter(|_| seen.len() < POSITIONS && moves < MOVES)
    {
        let left = successors(&mut referee, &position);
        moves += left.len();
        waiting.extend(left.into_iter().filter(|next| seen.insert(next.clone())));
    }
    seen.iter().filter_map(|position| frame.space.locate(position)).collect()
}

pub fn evaluate(sum: &Linear, numbers: &[Int]) -> Int {
    sum.terms
        .iter()
        .fold(sum.constant.clone(), |total, (var, factor)| &total + &(factor * &numbers[*var]))
}
