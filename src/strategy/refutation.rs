//! A play that breaks a strategy. One can only be made by replaying it against the rules.

use kernel::{Failure, Label, Player, Position};

use super::follow::{Fault, Follower};
use crate::solve::unsolved;

#[derive(Debug)]
#[non_exhaustive]
pub struct Refutation {
    pub start: Position,
    /// Each move, with the position that it leaves.
    pub moves: Vec<(Label, Position)>,
    pub fault: Fault,
    /// The index of the last move at which the claimed winner had several safe ones to pick from.
    pub free_choice: Option<usize>,
}

impl Refutation {
    /// Fails unless every move is legal, the claimed winner's follow the strategy, and the
    /// strategy fails where the play ends.
    pub(super) fn replay(
        follower: &mut Follower,
        start: &Position,
        labels: Vec<Label>,
    ) -> Result<Refutation, Failure> {
        let spurious =
            || unsolved("a play that seemed to break the strategy did not survive its replay");
        let (mut position, mut ours) = (start.clone(), follower.strategy.claim == Player::First);
        let (mut moves, mut earlier) = (Vec::new(), Vec::new());
        for label in labels {
            let next = follower.referee.play(&position, &label)?.ok_or_else(spurious)?;
            if ours && !follower.allows(&position, &label, &next)? {
                return Err(spurious());
            }
            earlier.push((std::mem::replace(&mut position, next.clone()), ours));
            moves.push((label, next));
            ours = !ours;
        }
        let fault =
            match earlier.iter().position(|(other, role)| *other == position && *role == ours) {
                Some(count) => Fault::Endless(count),
                None => follower.options(&position, ours)?.err().ok_or_else(spurious)?,
            };
        // This is only a remark, so moves that are too many to list end the search for it.
        let turns = earlier.iter().enumerate().rev().filter(|(_, (_, ours))| *ours);
        let free_choice = turns
            .map_while(|(index, (at, _))| Some((index, follower.options(at, true).ok()?.ok()?)))
            .find_map(|(index, safe)| (safe.len() > 1).then_some(index));
        Ok(Refutation { start: start.clone(), moves, fault, free_choice })
    }
}
