//! The moves that leave a nim-sum of 0, from heaps of any size.

use std::collections::BTreeSet;

use kernel::automata::decide::Decider;
use kernel::kinds::grundy::Facts;
use kernel::kinds::grundy::octal::{CLEAR, Code, NUMERATION, SPLIT, TAKE};
use kernel::{Failure, Flaw, Game, Int, Label, Limits, Player, Position, Referee};

use super::labels;

/// Up to this size, every move from a heap is simply tried.
const SMALL_HEAP: i64 = 100_000;
/// What it costs to value one pair of parts, for each 64 bits of the heap.
const STEPS_FOR_A_WORD: u64 = 32;

/// Up to `most` of them, the largest heap first. Each is confirmed by the referee.
pub fn winning_moves(
    facts: &Facts,
    game: &Game,
    position: &Position,
    most: usize,
    limits: &Limits,
) -> Result<Vec<Label>, Failure> {
    let (mut labels, mut referee) = (Vec::new(), Referee::new(game, limits));
    let Some(sum) = facts.nim_sum(&position.values).filter(|sum| *sum != 0) else {
        return Ok(labels);
    };
    let decider = &mut Decider::new(NUMERATION, limits);
    for heap in position.values.iter().collect::<BTreeSet<_>>().into_iter().rev() {
        let wanted = facts.nim_value(heap).map(|value| value ^ sum);
        let alone = Position { values: vec![heap.clone()], turn: Player::First };
        let room = most - labels.len();
        match (&facts.octal, wanted) {
            _ if room == 0 => break,
            (Some((code, moves)), Some(wanted)) if *heap > SMALL_HEAP.into() => {
                let mut found = BTreeSet::new();
                for [larger, smaller] in leftovers(facts, code, heap, wanted, room, decider)? {
                    let sizes = [heap.clone(), larger, smaller];
                    for (case, leaves) in &moves.cases {
                        found.extend(labels::of_case(decider, case, leaves, &sizes, room)?);
                    }
                }
                for label in found.into_iter().take(room) {
                    let label = Label { heap: Some(heap.clone()), ..label };
                    if referee.play(&alone, &label)?.and_then(|left| facts.nim_sum(&left.values))
                        != Some(wanted)
                    {
                        return Err(
                            Flaw::Illegal(game.label_text(&label)).at(format!("heap {heap}"))
                        );
                    }
                    labels.push(label);
                }
            }
            _ => {
                referee.expand(&alone, |step| {
                    if labels.len() < most && facts.nim_sum(&step.next.values) == wanted {
                        labels.push(step.label());
                    }
                })?;
            }
        }
    }
    Ok(labels)
}

/// What a move may leave to get this nim-sum, with up to `most` splits for each amount.
fn leftovers(
    facts: &Facts,
    code: &Code,
    heap: &Int,
    wanted: u16,
    most: usize,
    decider: &mut Decider,
) -> Result<Vec<[Int; 2]>, Failure> {
    let totals = |way| code.amounts(way).map(|amount| heap - &amount.into());
    let mut fits = |parts: &[Int; 2]| {
        decider.builder.spend(heap.bits().div_ceil(64) * STEPS_FOR_A_WORD)?;
        Ok::<_, Failure>(facts.nim_sum(parts) == Some(wanted))
    };
    let mut found = Vec::new();
    for left in totals(CLEAR).filter(Int::is_zero).chain(totals(TAKE).filter(Int::is_positive)) {
        let parts = [left, Int::ZERO];
        if fits(&parts)? {
            found.push(parts);
        }
    }
    let listed = facts.evidence.values.0.len();
    for total in totals(SPLIT) {
        let (before, mut last_fit) = (found.len(), 0);
        // Once both parts are past the preperiod, a whole period without a fit means no more.
        for smaller in 1_usize.. {
            let parts = [&total - &smaller.into(), smaller.into()];
            let barren = smaller > last_fit + listed;
            if parts[0] < parts[1] || barren || found.len() - before == most {
                break;
            }
            if fits(&parts)? {
                last_fit = smaller;
                found.push(parts);
            }
        }
    }
    Ok(found)
}
