//! The moves that lead into the losing set of an automaton.

use std::collections::BTreeSet;

use kernel::automata::decide::Decider;
use kernel::kinds::automatic::Facts;
use kernel::{Failure, Flaw, Game, Label, Limits, Position, Referee, Value};

use super::labels;

/// Up to `most` moves that leave a losing position, in order, from a position of any size.
/// Each is confirmed by the referee.
pub fn winning_moves(
    facts: &Facts,
    game: &Game,
    position: &Position,
    most: usize,
    limits: &Limits,
) -> Result<Vec<Label>, Failure> {
    let Some((mode, numbers)) = facts.space.locate(position) else { return Ok(Vec::new()) };
    let (rules, mut decider) = (&facts.rules[mode], Decider::new(facts.space.numeration, limits));
    let mut labels = BTreeSet::new();
    for step in &rules.moves {
        if labels.iter().filter(|label: &&Label| label.rule < step.value.rule).count() >= most {
            break;
        }
        let loses = |mode: usize, tracks| facts.sets[mode].loses(tracks);
        let wins = step.guard.and(&facts.space.within(&step.value.next, rules.next_turn, loses));
        labels.extend(labels::of_case(&mut decider, step, &wins, &numbers, most)?);
    }
    let mut referee = Referee::new(game, limits);
    let confirm =
        |label: Label| match referee.play(position, &label)?.and_then(|next| facts.value(&next)) {
            Some(Value::Loss) => Ok(label),
            _ => Err(Flaw::Illegal(game.label_text(&label)).at(game.position_text(position))),
        };
    labels.into_iter().take(most).map(confirm).collect()
}
