//! The start on which the board opens: one that is small enough to play by hand.

use indexmap::IndexSet;
use kernel::{Checked, Game, Int, Limits, Position, Referee, Winner};

use crate::english::shape::is_fixed;

/// The problem's own start serves if no pile is larger.
const SMALL: usize = 40;
/// The sizes that are tried first for a single pile, and for the largest of several.
const ALONE: [usize; 10] = [21, 22, 23, 24, 25, 20, 16, 12, 8, 5];
const LARGEST: [usize; 8] = [8, 7, 5, 4, 10, 13, 20, 30];
const TRIES: usize = 16;
/// The steps of a graph that the page is sure to solve.
const SEARCHED: u64 = 100_000;

/// Its sizes. If it can, it is one that the first player wins.
pub fn small(checked: &Checked) -> Option<Vec<Int>> {
    let game = checked.game();
    let given = game.start_sizes().filter(|it| it.iter().all(|size| *size <= SMALL.into()));
    let can_play = |sizes: &Vec<Int>| {
        let mut referee = Referee::new(game, &Limits { moves: SEARCHED, ..Limits::default() });
        let start = referee.start(sizes).ok()??;
        referee.expand(&start, |_| {}).ok()?.is_none().then_some(start)
    };
    let is_known = |start: &Position| checked.settles_all_starts() || is_searched(game, start);
    if given.as_ref().and_then(can_play).is_some_and(|it| is_known(&it)) {
        return given;
    }
    let open = candidates(game).into_iter().filter_map(|sizes| Some((can_play(&sizes)?, sizes)));
    let mut open = Vec::from_iter(open.take(TRIES));
    open.sort_by_key(|(start, _)| checked.winner_from(start) != Some(Winner::First));
    open.into_iter().find(|(start, _)| is_known(start)).map(|(_, sizes)| sizes)
}

fn is_searched(game: &Game, start: &Position) -> bool {
    let mut referee = Referee::new(game, &Limits { choices: SEARCHED, ..Limits::default() });
    let (mut positions, mut next) = (IndexSet::from([start.clone()]), 0);
    while let Some(position) = positions.get_index(next).cloned() {
        let found = referee.expand(&position, |step| _ = positions.insert(step.next.clone()));
        if found.is_err() || referee.work() > SEARCHED {
            return false;
        }
        next += 1;
    }
    true
}

fn candidates(game: &Game) -> Vec<Vec<Int>> {
    let given = game.start_sizes().unwrap_or_default();
    let count = if game.heaps.is_some() { given.len().clamp(1, 3) } else { game.pile_slots() };
    if count == 1 {
        return ALONE.into_iter().chain(1..=200).map(|size| vec![size.into()]).collect();
    }
    let shapes: [fn(usize, usize) -> usize; 3] = [
        |largest, index| (0..index).fold(largest, |size, _| (size * 5).div_ceil(8)),
        |largest, index| largest.saturating_sub(index),
        |largest, _| largest,
    ];
    let several = |largest: usize| {
        let shaped = move |shape: fn(_, _) -> usize| {
            (0..count).rev().map(|index| Int::from(shape(largest, index).max(1))).collect()
        };
        scaled(&given, largest).into_iter().chain(shapes.map(shaped))
    };
    // A pile that no move changes is a goal, and a near one would leave nothing to play.
    let goal = game.piles.iter().any(|pile| is_fixed(game, pile)).then_some(SMALL);
    goal.into_iter().chain(LARGEST).flat_map(several).collect()
}

/// The given piles in the same proportions, unless that empties one.
fn scaled(given: &[Int], largest: usize) -> Option<Vec<Int>> {
    let most = given.iter().max()?;
    let scale = |size: &Int| (size * &largest.into()).quotient(most);
    given.iter().map(|size| scale(size).filter(|it| it.is_zero() == size.is_zero())).collect()
}
