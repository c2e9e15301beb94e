//! Follows a person's strategy from every size of one pile, and prunes along its moves.

use kernel::certificate::Proof;
use kernel::term::{Cond, Test};
use kernel::{Failure, Game, Int, Limits, Position};

use super::guide::Guide;
use super::layers::Layers;
use super::{READABLE_CASES, not_periodic, prune};
use crate::read::Strategy;
use crate::solve::{Request, certify, unsolved};
use crate::strategy::follow::{Follower, Survey};

/// The most positions that are followed before a strategy is treated as not repeating.
const MOST_POSITIONS: u64 = 2_000_000;

pub fn survey(
    game: &Game,
    strategy: &Strategy,
    start: &Position,
    request: &Request,
) -> Result<Survey, Failure> {
    let limits =
        &Limits { positions: request.limits.positions.min(MOST_POSITIONS), ..request.limits };
    let mut repetition = with_lines(game, strategy).repetition(limits).map_err(not_periodic)?;
    // Whether a move is safe is read one step further down.
    repetition.threshold = &repetition.threshold + &repetition.max_step;
    let layers = Layers::new(game, &repetition, limits)?;
    let mut follower = Follower::new(game, strategy, limits);
    let guide = Guide::follow(&layers, &mut follower, limits)?;
    let beyond = (&start.values[0] - &guide.threshold.into()).remainder(&guide.period.into());
    let alike = beyond
        .map(|it| &it + &guide.threshold.into())
        .unwrap_or(Int::ZERO)
        .min(start.values[0].clone());
    let alike = alike.to_usize().unwrap_or(0);
    if layers.start(alike).and_then(|spot| guide.start_value(spot)).is_none() {
        return Ok(Survey::FailsLike { alike, period: guide.period });
    }
    let plan = prune::prune(&layers, &guide.values(), Some(&guide), READABLE_CASES, limits.moves);
    let plan = plan.ok_or_else(|| unsolved("the strategy has too many cases"))?;
    let checked = certify(game, Proof::Periodic(plan.strategy(game, &layers).into()), request)?;
    Ok(Survey::Holds(checked.into(), follower.used))
}

/// The game with the strategy's expressions among its own, so that they count in how it repeats.
fn with_lines(game: &Game, strategy: &Strategy) -> Game {
    let plays = strategy.plays.iter().map(|(play, span)| {
        // A test of a value makes the analysis insist that the value does not grow with the pile.
        let values =
            play.values.iter().map(|value| Cond::Test(Test::Square, vec![value.clone()], *span));
        (Cond::And(play.condition.iter().cloned().chain(values).collect()), *span)
    });
    let mut game = game.clone();
    game.assumptions.extend(strategy.safe.iter().cloned().chain(plays));
    game
}
