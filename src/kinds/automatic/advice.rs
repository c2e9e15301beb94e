//! The moves of the strategy for linear rules, and the lines of the proof that give them.

use kernel::automata::formula::Linear;
use kernel::kinds::automatic::Facts;
use kernel::{Evaluator, Game, Int, Label, Limits, Position, Value};

use super::race::Countdown;
use crate::board::advice::{Advice, Adviser, Question};
use crate::document::blocks::Topic;
use crate::kinds::periodic;

/// By the tables of a race, by the rule that the proof states, or else by the rank.
pub fn adviser<'a>(game: &'a Game, facts: &'a Facts, race: Option<Countdown>) -> Adviser<'a> {
    Box::new(move |at| {
        if let Some(advice) = race.as_ref().and_then(|race| by_distance(game, race, at)) {
            return Some(advice);
        }
        Some(match by_line(game, facts, at.position).filter(|_| !at.moves.is_empty()) {
            Some((line, reply)) => at.advice(Some(reply), [Topic::Line(line)]),
            None => at.advice(by_rank(facts, at), []),
        })
    })
}

fn by_distance(game: &Game, race: &Countdown, at: &Question) -> Option<Advice> {
    let (facts, strategy) = race.strategy()?;
    let from = at.before.map(|(from, played)| (race.position(from), played));
    let before = from.as_ref().map(|(from, played)| (from, *played));
    let position = &race.position(at.position);
    periodic::advice::by_case(game, facts, strategy)(&Question { position, before, ..*at })
}

/// The first line of the description that applies, and its move.
fn by_line(game: &Game, facts: &Facts, position: &Position) -> Option<(usize, Label)> {
    let mut evaluator = Evaluator::new(&game.source, &Limits::default());
    evaluator.enter(&position.values, position.turn).ok()?;
    for (index, line) in facts.description.moves.iter().enumerate() {
        if line.condition.as_ref().map_or(Ok(true), |it| evaluator.truth(it)).ok()? {
            let values = line.values.iter().map(|value| evaluator.number(value).ok());
            let values = values.collect::<Option<_>>()?;
            return Some((index, Label { rule: line.rule, values, heap: None }));
        }
    }
    None
}

fn by_rank(facts: &Facts, at: &Question) -> Option<Label> {
    let rank = |left: &Position| -> Option<Vec<Int>> {
        let (mode, numbers) = facts.space.locate(left)?;
        let value =
            |part: &Linear| part.substituted(|var| Linear::constant(numbers[var].clone())).constant;
        Some(facts.sets[mode].rank.iter().map(value).collect())
    };
    let winning = at.moves.iter().filter(|(_, left)| facts.value(left) == Some(Value::Loss));
    winning.min_by_key(|(_, left)| rank(left)).map(|(label, _)| label.clone())
}
