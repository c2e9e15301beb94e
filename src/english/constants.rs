//! What the params alone settle: the values of constants, and the conditions that need no words.

use kernel::term::{Cond, Node, Num, Set};
use kernel::{Evaluator, Game, Int, Limits};

/// The most members of a set that are worked out in order to list them.
const MEMBERS: u64 = 100_000;

/// The members, in order, of a set that is the same in every position.
pub fn constant_members(game: &Game, set: &Set) -> Option<Vec<Int>> {
    let node = Node::Set(set);
    if node.reads_slot(|_| true) || node.reads_turn() || reads_unbound(node, usize::MAX) {
        return None;
    }
    let (limits, mut members) = (Limits { choices: MEMBERS, ..Limits::default() }, Vec::new());
    Evaluator::new(&game.source, &limits).members(set, &mut members).ok()?;
    members.sort_unstable();
    members.dedup();
    Some(members)
}

/// The truth of a condition on params alone, which would read as `2 ≥ 1`.
pub fn decided(game: &Game, condition: &Cond) -> Option<bool> {
    let node = Node::Cond(condition);
    if node.reads_slot(|_| true) || node.reads_turn() || reads_unbound(node, usize::MAX) {
        return None;
    }
    Evaluator::new(&game.source, &Limits::default()).truth(condition).ok()
}

/// Whether the expression reads a variable that is bound outside it. Those that it binds itself
/// have an index of at least `bound`.
fn reads_unbound(node: Node, bound: usize) -> bool {
    let bound = match node {
        Node::Num(Num::Local(local)) => return local.index < bound,
        // With variables bound outside, even unread, the evaluator would misplace this one.
        Node::Set(Set::Comprehension { variable, .. }) if bound == usize::MAX => {
            if variable.index > 0 {
                return true;
            }
            0
        }
        _ => bound,
    };
    node.children().into_iter().any(|child| reads_unbound(child, bound))
}

/// The value of a literal or a param.
pub fn constant(number: &Num) -> Option<&Int> {
    match number {
        Num::Literal(value) | Num::Param(_, value) => Some(value),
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
