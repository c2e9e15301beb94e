//! How many actions an assistant runs through. It tries every value, where the referee skips some.

use kernel::game::Move;
use kernel::term::Set;
use kernel::{Evaluator, Game, Int, Limits, Position};

/// About how many a position has, legal or not.
pub fn actions(game: &Game, position: &Position, limits: &Limits) -> usize {
    let mut evaluator = Evaluator::new(&game.source, limits);
    let read_at_once = if game.heaps.is_some() { 1 } else { position.values.len().max(1) };
    let mut all = 0_usize;
    for values in position.values.chunks(read_at_once) {
        for rule in &game.moves {
            let entered = evaluator.enter(values, position.turn).ok();
            all = all.saturating_add(entered.and_then(|()| of(&mut evaluator, rule)).unwrap_or(0));
        }
    }
    all
}

/// The middle value of each variable stands for all of them.
fn of(evaluator: &mut Evaluator, rule: &Move) -> Option<usize> {
    let mut product = 1_usize;
    for (_, set) in &rule.choices {
        let (size, middle) = if let Set::Range(low, high) = set {
            let (low, high) = (evaluator.number(low).ok()?, evaluator.number(high).ok()?);
            (low <= high).then_some(())?;
            let size = (&high - &low).to_usize().map_or(usize::MAX, |it| it.saturating_add(1));
            (size, &low + &Int::from(size / 2))
        } else {
            let mut members = Vec::new();
            evaluator.members(set, &mut members).ok()?;
            (members.len(), members.get(members.len() / 2)?.clone())
        };
        product = product.saturating_mul(size);
        evaluator.locals.push(middle);
    }
    Some(product)
}
