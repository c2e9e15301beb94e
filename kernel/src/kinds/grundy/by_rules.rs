//! Checks nim values against the moves that the referee derives, for any rules.

use super::Facts;
use crate::kinds::parallel;
use crate::{
    Failure, Flaw, Game, Inapplicable, Int, Limits, Player, Position, Referee, WrongValue,
};

const HEAPS_IN_A_BLOCK: usize = 64;

/// Checks the heaps below `count`.
pub fn check(game: &Game, facts: &Facts, count: usize, limits: &Limits) -> Result<(), Failure> {
    parallel::every_block(0..count, HEAPS_IN_A_BLOCK, limits, |heaps| {
        let mut referee = Referee::new(game, limits);
        for heap in heaps {
            is_least_excluded(game, facts, &mut referee, heap)?;
        }
        Ok(referee.work())
    })
}

/// Moves reach every smaller value, and never the heap's own.
fn is_least_excluded(
    game: &Game,
    facts: &Facts,
    referee: &mut Referee,
    heap: usize,
) -> Result<(), Failure> {
    let (size, reject) = (Int::from(heap), |flaw: Flaw| flaw.at(format!("heap {heap}")));
    let value = usize::from(facts.nim_value(&size).ok_or_else(|| reject(Flaw::Missing))?);
    let position =
        Position { values: Vec::from_iter((heap > 0).then(|| size.clone())), turn: Player::First };
    let (mut reached, mut growth) = (vec![false; value + 1], None);
    referee.expand(&position, |step| {
        let shrinks = step.next.values.iter().all(|left| *left < size);
        match facts.nim_sum(&step.next.values).filter(|_| shrinks) {
            Some(sum) => {
                reached.get_mut(usize::from(sum)).into_iter().for_each(|seen| *seen = true)
            }
            None => _ = growth.get_or_insert_with(|| step.label()),
        }
    })?;
    Err(reject(match (growth, reached.iter().position(|seen| !seen)) {
        (Some(label), _) => {
            Flaw::Inapplicable(Inapplicable::DoesNotShrink(game.label_text(&label)))
        }
        (None, Some(least)) if least == value => return Ok(()),
        (None, Some(_)) => WrongValue::MissesSmaller.into(),
        (None, None) => WrongValue::ReachesItself.into(),
    }))
}
