//! What the params alone settle: the values of constants, and the conditions that need no words.

use kernel::term::{Cond, Node, Num, Set};
use kernel::{Evaluator, Game, Int, Limits};

/// The most members of a set that are worked out in order to list them.
const MEMBERS: u64 = 100_000;

/// The members, in order, of a set that is the same in every position.
pub fn constant_members(game: &Game, set: &Set) -> Option<Vec<Int>> {
    let (limits, mut members) = (Limits { choices: MEMBERS, ..Limits::default() }, Vec::new());
    Evaluator::new(&game.source, &limits)
        .constant(Node::Set(set), |it| it.members(set, &mut members))?;
    members.sort_unstable();
    members.dedup();
    Some(members)
}

/// The truth of a condition on params alone, which would read as `2 ≥ 1`.
pub fn decided(game: &Game, condition: &Cond) -> Option<bool> {
    let mut evaluator = Evaluator::new(&game.source, &Limits::default());
    evaluator.constant(Node::Cond(condition), |it| it.truth(condition))
}

/// Whether the set plainly has no member below 1.
pub fn is_positive(game: &Game, set: &Set) -> bool {
    match set {
        Set::Range(low, _) => constant(low).is_some_and(Int::is_positive),
        _ => constant_members(game, set).is_some_and(|all| all.iter().all(Int::is_positive)),
    }
}

/// The value of a literal or a param.
pub fn constant(number: &Num) -> Option<&Int> {
    match number {
        Num::Literal(value, _) => Some(value),
        _ => None,
    }
}

/// The conditions of which this one is the conjunction.
pub fn conjuncts(condition: &Cond) -> Vec<&Cond> {
    match condition {
        Cond::And(parts) => parts.iter().flat_map(conjuncts).collect(),
        single => vec![single],
    }
}

/// What the rules assume of a start, apart from what the params alone make true.
pub fn assumptions(game: &Game) -> Vec<&Cond> {
    let all = game.assumptions.iter().flat_map(|(assumed, _)| conjuncts(assumed));
    all.filter(|assumed| decided(game, assumed) != Some(true)).collect()
}
