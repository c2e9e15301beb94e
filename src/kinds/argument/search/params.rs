//! The game at small values of its free params.

use kernel::term::Name;
use kernel::{Evaluator, Game, Int, Limits};

use crate::read::{self, Setting};
use crate::solve::cube::shell;
use crate::solve::without_start;

/// How far the values of one param, and of several, are followed in search of some that `assume` allows.
const FARTHEST: [usize; 2] = [200, 12];

/// The game at these values, if it can be read and `assume` allows them.
pub fn at(game: &Game, free: &[Name], values: &[Int], limits: &Limits) -> Option<Game> {
    let settings =
        free.iter().zip(values).map(|(name, value)| Setting::new(name, &value.to_string()));
    let game =
        read::game(&without_start(game).to_string(), &Vec::from_iter(settings), limits).ok()?;
    let mut evaluator = Evaluator::new(&game.source, limits);
    let is_allowed =
        game.assumed_of_params().all(|it| evaluator.truth(it).is_ok_and(|holds| holds));
    is_allowed.then_some(game)
}

/// The first few, with no value below `least`.
pub fn smallest(game: &Game, free: &[Name], least: usize, limits: &Limits) -> Vec<Game> {
    let most = match (free.len(), game.pile_slots()) {
        (1, 0 | 1) => 9,
        (1, _) => 4,
        _ => 15,
    };
    let all = (least..FARTHEST[usize::from(free.len() > 1)])
        .flat_map(|side| shell(free.len(), side))
        .take(5_000);
    let all = all.filter(|values| values.iter().all(|it| *it >= Int::from(least)));
    all.filter_map(|values| at(game, free, &values, limits)).take(most).collect()
}
