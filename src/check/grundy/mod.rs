//! The checker for nim values.
//!
//! Soundness. Play is normal and impartial, and every move replaces a heap by smaller ones, so it
//! ends. Each listed value is the least that is not the nim-sum of what some move leaves. By the
//! Sprague-Grundy theorem, heaps are then lost for the mover exactly when their values' nim-sum is 0.

use std::sync::Arc;

use super::{Failure, Flaw, Verdict, Winner, parallel};
use crate::certificate::grundy::Grundy;
use crate::rules::game::Outcome;
use crate::rules::{Game, Int, Label, Limits, Player, Position, Referee, Value};

const HEAPS_IN_A_BLOCK: usize = 64;

#[derive(Debug)]
pub struct Facts {
    pub evidence: Arc<Grundy>,
}

impl Facts {
    /// The nim value of one heap, if it is known.
    pub fn nim_value(&self, heap: &Int) -> Option<u16> {
        self.evidence.values.0.get(heap.to_usize()?).copied()
    }

    pub fn nim_sum(&self, heaps: &[Int]) -> Option<u16> {
        heaps.iter().try_fold(0, |sum, heap| Some(sum ^ self.nim_value(heap)?))
    }

    pub fn value(&self, position: &Position) -> Option<Value> {
        Some(if self.nim_sum(&position.values)? == 0 { Value::Loss } else { Value::Win })
    }

    /// The first `most` moves that leave a nim-sum of 0.
    pub fn winning_moves(
        &self,
        referee: &mut Referee,
        position: &Position,
        most: usize,
    ) -> Result<Vec<Label>, Failure> {
        let mut labels = Vec::new();
        referee.expand(position, |step| {
            if labels.len() < most && self.nim_sum(&step.next.values) == Some(0) {
                labels.push(step.label());
            }
        })?;
        Ok(labels)
    }
}

/// Why nim values say nothing about the game, whatever its moves do to a heap.
pub fn objection(game: &Game) -> Option<&'static str> {
    match game.stuck {
        _ if game.heaps.is_none() => Some("the game is not played on heaps"),
        _ if game.is_partisan() => Some("the rules tell the two players apart"),
        Outcome::PreviousWins => None,
        _ => Some("the player who cannot move does not lose"),
    }
}

pub fn check(
    game: &Game,
    grundy: &Arc<Grundy>,
    start: Option<Position>,
    limits: &Limits,
) -> Result<(super::Facts, Option<Verdict>), Failure> {
    if let Some(why) = objection(game) {
        return Err(Flaw::OtherKind(why.to_string()).at("the rules"));
    }
    let facts = Facts { evidence: Arc::clone(grundy) };
    let count = grundy.values.0.len();
    if count == 0 {
        return Err(Flaw::NoClaims.at("the values"));
    }
    parallel::every_block(count.div_ceil(HEAPS_IN_A_BLOCK), limits, |block| {
        let mut referee = Referee::new(game, limits);
        for heap in (block * HEAPS_IN_A_BLOCK..count).take(HEAPS_IN_A_BLOCK) {
            is_least_excluded(game, &facts, &mut referee, heap)?;
        }
        Ok(referee.work())
    })?;
    let verdict = start.map(|start| {
        let unsettled =
            || Flaw::StartUnsettled.at(format!("the start, {}", game.position_text(&start)));
        let winner = Winner::of_start(facts.value(&start).ok_or_else(unsettled)?);
        let opening = facts.winning_moves(&mut Referee::new(game, limits), &start, 1)?.pop();
        Ok::<_, Failure>(Verdict { start, winner, opening })
    });
    let verdict = verdict.transpose()?;
    Ok((super::Facts::Grundy(facts), verdict))
}

/// Moves reach every smaller value, and never the heap's own.
fn is_least_excluded(
    game: &Game,
    facts: &Facts,
    referee: &mut Referee,
    heap: usize,
) -> Result<(), Failure> {
    let (size, value) = (Int::from(heap), facts.evidence.values.0[heap]);
    let position =
        Position { values: Vec::from_iter((heap > 0).then(|| size.clone())), turn: Player::First };
    let (mut reached, mut growth) = (vec![false; usize::from(value) + 1], None);
    referee.expand(&position, |step| {
        let shrinks = step.next.values.iter().all(|left| *left < size);
        match facts.nim_sum(&step.next.values).filter(|_| shrinks) {
            Some(sum) => {
                reached.get_mut(usize::from(sum)).into_iter().for_each(|seen| *seen = true)
            }
            None => _ = growth.get_or_insert_with(|| step.label()),
        }
    })?;
    let flaw = match (growth, reached.iter().position(|seen| !seen)) {
        (Some(label), _) => {
            Flaw::OtherKind(format!("`{}` does not shrink the heap", game.label_text(&label)))
        }
        (None, Some(least)) if least == usize::from(value) => return Ok(()),
        (None, Some(_)) => Flaw::WrongValue("no move reaches one of the smaller nim values"),
        (None, None) => Flaw::WrongValue("a move reaches the same nim value"),
    };
    Err(flaw.at(format!("heap {heap}")))
}
