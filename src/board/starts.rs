//! Positions that are small enough to play from by hand, the easiest first.

use kernel::{Game, Int, Limits, Position, Referee};

/// The sizes that are tried for a single pile.
const SIZES: usize = 200;
/// Several piles are tried with the largest at each of these sizes.
const LARGEST: [usize; 12] = [3, 4, 5, 6, 7, 8, 10, 13, 16, 20, 25, 30];

/// Small starts that the rules allow.
pub fn small(game: &Game) -> impl Iterator<Item = Position> {
    let given = game.start_sizes().unwrap_or_default();
    let count = if game.heaps.is_some() { given.len().clamp(2, 3) } else { game.pile_slots() };
    let several = |largest: usize| {
        let shapes: [fn(usize, usize) -> usize; 4] = [
            |largest, _| largest,
            |largest, index| largest.saturating_sub(index),
            |largest, index| (0..index).fold(largest, |size, _| (size * 5).div_ceil(8)),
            |largest, index| largest / (index + 1),
        ];
        let shaped = |shape: fn(_, _) -> usize| {
            (0..count).rev().map(|index| Int::from(shape(largest, index).max(1))).collect()
        };
        let alone = game.heaps.as_ref().map(|_| vec![largest.into()]);
        alone
            .into_iter()
            .chain(shapes.map(shaped))
            .chain(scaled(&given, largest))
            .collect::<Vec<_>>()
    };
    let sizes: Vec<Vec<Int>> = match count {
        1 => (1..=SIZES).map(|size| vec![size.into()]).collect(),
        _ => LARGEST.into_iter().flat_map(several).collect(),
    };
    let mut referee = Referee::new(game, &Limits::default());
    sizes.into_iter().filter_map(move |sizes| referee.start(&sizes).ok()?)
}

/// The given piles in the same proportions.
fn scaled(given: &[Int], largest: usize) -> Option<Vec<Int>> {
    let most = given.iter().max()?;
    given.iter().map(|size| (size * &largest.into()).quotient(most)).collect()
}
