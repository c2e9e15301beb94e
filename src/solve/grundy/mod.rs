//! Finds the nim values of a game on independent heaps.

use super::{Request, unsolved};
use crate::certificate::Proof;
use crate::certificate::grundy::{Grundy, NimValues};
use crate::check::{self, Failure};
use crate::rules::{Game, Int, Player, Position, Referee};

/// The values of all heaps up to `largest`.
pub fn solve(game: &Game, largest: &Int, request: &Request) -> Result<Proof, Failure> {
    let inapplicable = |why: &str| unsolved(format!("nim values do not apply: {why}"));
    if let Some(why) = check::grundy::objection(game) {
        return Err(inapplicable(why));
    }
    let largest = largest.to_usize().unwrap_or(usize::MAX);
    request.limits.allow_table(largest, 2)?;
    let mut referee = Referee::new(game, &request.limits);
    let mut values = vec![0_u16];
    // The last heap from which a move reached each value.
    let mut reached_from = vec![0; 1 << 16];
    for heap in 1..=largest {
        request.progress.count("finding nim values", heap);
        let mut growth = None;
        referee.expand(&Position { values: vec![heap.into()], turn: Player::First }, |step| {
            let add = |sum: u16, left: &Int| Some(sum ^ values.get(left.to_usize()?)?);
            match step.next.values.iter().try_fold(0, add) {
                Some(sum) => reached_from[usize::from(sum)] = heap,
                None => growth = Some(step.label()),
            }
        })?;
        if let Some(label) = growth {
            return Err(inapplicable(&format!(
                "`{}` does not shrink the heap",
                game.label_text(&label)
            )));
        }
        let least = (0..=u16::MAX).find(|value| reached_from[usize::from(*value)] != heap);
        values.push(least.ok_or_else(|| unsolved("a nim value is larger than 65535"))?);
    }
    Ok(Proof::Grundy(Grundy { values: NimValues(values) }.into()))
}
