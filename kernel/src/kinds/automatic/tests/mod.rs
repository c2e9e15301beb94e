//! The automata against plain arithmetic, and compiled conditions against the evaluator.

mod automata;
mod conditions;
mod limits;

use fastrand::Rng;

use crate::automata::Numeration::{self, Base, Fibonacci};
use crate::automata::formula::{Formula, Linear};
use crate::automata::symbolic::Symbolic;
use crate::{Failure, Game, Limits, Player};

const NUMERATIONS: [Numeration; 4] = [Base(2), Base(3), Base(10), Fibonacci];

/// Every small pair, and some large ones.
fn pairs(rng: &mut Rng) -> Vec<[i64; 2]> {
    let small = (0..14).flat_map(|a| (0..14).map(move |b| [a, b]));
    small.chain((0..30).map(|_| [rng.i64(0..1 << 40), rng.i64(0..2000)])).collect()
}

fn sum(factors: &[i64], constant: i64) -> Linear {
    let add = |sum: Linear, (var, factor): (usize, &i64)| sum.plus(*factor, &Linear::var(var));
    factors.iter().enumerate().fold(Linear::constant(constant), add)
}

fn two_piles() -> Game {
    Game::read("pile a\npile b\nmove take: a -= 1", &Limits::default()).unwrap()
}

/// The formulas of where a condition on two piles holds, and of where it is in error.
fn translate(
    game: &Game,
    text: &str,
    numeration: Numeration,
    limits: &Limits,
) -> Result<[Formula; 2], Failure> {
    let slots = vec![Linear::var(0), Linear::var(1)];
    let mut symbolic = Symbolic::new(game, numeration, slots, Player::First, 2, limits);
    let holds = symbolic.condition(&game.read_condition(text, &Limits::default())?)?;
    Ok([holds, Formula::any(symbolic.faults)])
}
