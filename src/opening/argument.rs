//! The move that an argument's replies make.

use kernel::game::Outcome;
use kernel::kinds::argument::Facts;
use kernel::kinds::argument::plan::Claim;
use kernel::{Error, Evaluator, Failure, Game, Int, Label, Limits, Position, Referee, Value};

use super::witness::witness;

/// Each reply that applies at a position, by its number, with its move. There is none where the
/// player to move has lost, or has won already.
pub fn replies(
    facts: &Facts,
    game: &Game,
    position: &Position,
    limits: &Limits,
) -> Result<Vec<(usize, Label)>, Failure> {
    let Some(plan) = &facts.own else { return Ok(Vec::new()) };
    let mut referee = Referee::new(game, limits);
    if facts.value(position)? != Some(Value::Win) || referee.ending(position)?.is_some() {
        return Ok(Vec::new());
    }
    // With heaps, each heap that can be given the value that wins.
    let mut places = vec![(None, Vec::new())];
    if let Claim::Heaps { value, .. } = &plan.claim {
        let values = facts.nim_values(value, &position.values)?;
        let sum = |a: Int, b: &Int| a.xor(b).unwrap_or(a);
        let (total, large) = (
            values.iter().fold(Int::ZERO, sum),
            values.iter().filter(|it| **it > Int::ONE).count(),
        );
        let place = |(heap, own): (&Int, &Int)| {
            let is_turned =
                game.stuck == Outcome::NextWins && large == usize::from(*own > Int::ONE);
            let wanted = sum(sum(total.clone(), own), &i32::from(is_turned).into());
            (wanted < *own).then(|| (Some(heap.clone()), vec![wanted]))
        };
        places = position.values.iter().zip(&values).filter_map(place).collect();
    }
    let (mut evaluator, mut found) = (Evaluator::new(&game.source, limits), Vec::new());
    if let Claim::Totals(totals) = &plan.claim {
        for (total, _) in &totals.totals {
            evaluator.enter(&position.values, position.turn)?;
            places[0].1.push(witness(game, total, &mut evaluator)?);
        }
    }
    for (heap, locals) in places {
        for (line, reply) in plan.replies.iter().enumerate() {
            evaluator.enter(
                heap.as_ref().map_or(&position.values[..], std::slice::from_ref),
                position.turn,
            )?;
            evaluator.locals.clone_from(&locals);
            let applies = match reply.condition.as_ref().map_or(Ok(true), |it| evaluator.truth(it))
            {
                // The argument holds whatever value is given to what has none.
                Err(error) if matches!(*error, Error::Rules(_)) => false,
                applies => applies?,
            };
            if applies {
                let values =
                    reply.values.iter().map(|it| evaluator.number(it)).collect::<Result<_, _>>()?;
                found.push((line, Label { rule: reply.rule, values, heap: heap.clone() }));
            }
        }
    }
    Ok(found)
}
