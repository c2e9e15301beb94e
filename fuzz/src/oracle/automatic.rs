//! What automata and their description say.

use kernel::kinds::automatic::{Description, Facts};
use kernel::term::Cond;
use kernel::{Checked, Error, Evaluator, Game, Label, Position, Referee, Result, Value};

use super::truth::{Truth, start};
use super::{explore, horizon};
use crate::limits;

pub fn compare<'c>(checked: &'c Checked, facts: &Facts) -> Truth<'c> {
    let (game, piles) = (checked.game(), checked.game().pile_slots());
    let starts = small_starts(game);
    let truth = explore(checked, starts.iter().cloned());
    for start in &starts {
        let wins = [&facts.starts.first_wins, &facts.starts.second_wins]
            .map(|set| set.accepts(facts.space.numeration, &start.values[..piles]));
        match wins {
            [false, false] => truth.require(!facts.starts.are_all, "that all are settled", start),
            [true, true] => truth.require(false, "that both players win", start),
            [_, lost] => {
                truth.require_value(
                    if lost { Value::Loss } else { Value::Win },
                    "the winner",
                    start,
                );
                require_described(&truth, game, &facts.description.starts, lost, start);
            }
        }
    }
    for position in truth.positions() {
        let value = facts.value(position);
        truth.require(value.is_some() || !facts.complete, "completeness", position);
        if facts.space.locate(position).is_some() {
            require_described(
                &truth,
                game,
                &facts.description.invariant,
                value.is_some(),
                position,
            );
        }
        let Some(value) = value else { continue };
        truth.require_no_error(position);
        truth.require_value(value, "the automaton", position);
        require_described(&truth, game, &facts.description.losing, value == Value::Loss, position);
        if value == Value::Win && truth.has_moves(position) && !facts.description.moves.is_empty() {
            match unless_too_costly(described_move(game, &facts.description, position)) {
                Some(Some(label)) => truth.require_good_move(&label, value, position),
                line => truth.require(line.is_none(), "that a line applies", position),
            }
        }
    }
    truth
}

/// Every start within a cube, which is smaller the more piles there are.
fn small_starts(game: &Game) -> Vec<Position> {
    let piles = game.pile_slots();
    let side = [1, horizon(game), 16, 6, 4].get(piles).copied().unwrap_or(2);
    let mut referee = Referee::new(game, &limits());
    let starts = (0..side.pow(piles.min(8) as u32)).filter_map(|mut code| {
        let digit = |_| {
            let size = code % side;
            code /= side;
            size
        };
        start(&mut referee, &Vec::from_iter((0..piles).map(digit)))
    });
    starts.collect()
}

#[track_caller]
fn require_described(truth: &Truth, game: &Game, part: &Option<Cond>, holds: bool, at: &Position) {
    let Some(condition) = part else { return };
    let mut evaluator = Evaluator::new(&game.source, &limits());
    let found = evaluator.enter(&at.values, at.turn).and_then(|()| evaluator.truth(condition));
    truth.require(unless_too_costly(found).is_none_or(|it| it == holds), "the description", at);
}

fn described_move(game: &Game, description: &Description, at: &Position) -> Result<Option<Label>> {
    let mut evaluator = Evaluator::new(&game.source, &limits());
    evaluator.enter(&at.values, at.turn)?;
    for line in &description.moves {
        if line.condition.as_ref().map_or(Ok(true), |it| evaluator.truth(it))? {
            let values =
                line.values.iter().map(|it| evaluator.number(it)).collect::<Result<_>>()?;
            return Ok(Some(Label { rule: line.rule, values, heap: None }));
        }
    }
    Ok(None)
}

/// A description may reach a limit where it applies, but may not be in error.
#[track_caller]
fn unless_too_costly<T>(outcome: Result<T>) -> Option<T> {
    match outcome {
        Err(error) if matches!(*error, Error::Rules(_)) => panic!("accepted, but {error:?}"),
        outcome => outcome.ok(),
    }
}
