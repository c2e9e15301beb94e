//! Whether the rules allow a move from any start at all.

use kernel::automata::decide::Decider;
use kernel::automata::formula::Formula;
use kernel::automata::symbolic::some_case;
use kernel::kinds::automatic::Facts;
use kernel::{Failure, Game, Limits, Player};

/// The most work for the automata of this one remark.
const STEPS: u64 = 200_000;

/// Every start must lie in some mode.
pub fn some_start_moves(game: &Game, facts: &Facts) -> Result<bool, Failure> {
    let (space, limits) = (&facts.space, Limits { moves: STEPS, ..Limits::default() });
    let mut decider = Decider::new(space.numeration, &limits);
    let mut can_move = Vec::new();
    for rules in &facts.rules {
        let some_move = rules.some_move(|_| Formula::Constant(true));
        can_move.push(decider.over(0..space.tracks.len(), &some_move)?.into());
    }
    let moving = some_case(&space.at_start(game, &limits).starts()?, |slots| {
        space.within(slots, Player::First, |mode, tracks| Formula::accepts(&can_move[mode], tracks))
    });
    Ok(!decider.automaton(&moving)?.is_empty())
}
