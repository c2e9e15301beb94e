//! The limits that a move's own words hide: a pile gives no more stones than it holds.

use kernel::Int;
use kernel::game::{Effect, Move};
use kernel::term::{Comparison, Cond, Function, Listing, Node, Num, Operator, Set};

use super::clauses::Clauses;
use crate::english::constants::{constant, constant_members};
use crate::english::shape::{Shape, assignments};

/// `k <= b`, for each pile that may hold less than the move's choices would take from it. A range
/// that depends on the position reads as exact, whereas "take 1 to 3 stones" does not.
pub fn limits(shape: &Shape, rule: &Move, clauses: &Clauses) -> Vec<Cond> {
    let game = shape.game;
    // Where the piles are mere numbers, the setting says that none may turn negative.
    if shape.stones().is_none() && !shape.has_piles() && game.heaps.is_none() {
        return Vec::new();
    }
    let varies = |node: Node| {
        matches!(node, Node::Num(value)
            if range_of(clauses, value).is_some_and(|set| constant_members(game, set).is_none()))
    };
    let limit = |effect: &Effect| {
        let Effect::Assign { target, operator, value, span } = effect else { return None };
        let amount = match (operator, &assignments(rule, target.first_slot())[..]) {
            (Some(Operator::Subtract), _) => value,
            (None, [(Some(Operator::Subtract), amount)]) => *amount,
            _ => return None,
        };
        let pile = target.read(*span);
        let is_pile = game.heaps.is_some() || target.first_slot() < game.pile_slots();
        (is_pile
            && Node::Num(amount).descendants().any(varies)
            && !is_within(clauses, amount, &pile))
        .then(|| Cond::Compare(Box::new(amount.clone()), vec![(Comparison::AtMost, pile)]))
    };
    rule.effects.iter().filter_map(limit).collect()
}

/// The set of a choice that the words for the move still name.
fn range_of<'c>(clauses: &'c Clauses, value: &Num) -> Option<&'c Set> {
    let Num::Local(local) = value else { return None };
    clauses.choices.iter().find(|(choice, _)| choice.index == local.index).map(|(_, set)| set)
}

/// Whether the choices or the provisos show at a glance that the value is at most the pile.
fn is_within(clauses: &Clauses, value: &Num, pile: &Num) -> bool {
    let same = |one: &Num, other: &Num| one.to_string() == other.to_string();
    let is_provided = |proviso: &Cond| match proviso {
        Cond::Compare(left, links) => match links.as_slice() {
            [(Comparison::Less | Comparison::AtMost, right)] => {
                same(left, value) && same(right, pile)
            }
            [(Comparison::Greater | Comparison::AtLeast, right)] => {
                same(left, pile) && same(right, value)
            }
            _ => false,
        },
        _ => false,
    };
    if same(value, pile) || clauses.provisos.iter().any(|proviso| is_provided(proviso)) {
        return true;
    }
    match (value, range_of(clauses, value)) {
        (_, Some(Set::Range(_, most))) => is_within(clauses, most, pile),
        (_, Some(Set::Call(Listing::Divisors | Listing::Digits, of, _))) => {
            is_within(clauses, &of[0], pile)
        }
        (Num::Binary(Operator::Divide, whole, ..), _) => is_within(clauses, whole, pile),
        (Num::Binary(Operator::Subtract, whole, less, _), _) => {
            constant(less).is_some_and(Int::is_positive) && is_within(clauses, whole, pile)
        }
        // `times * b`, where `times` goes up to `a / b`.
        (Num::Binary(Operator::Multiply, times, unit, _), _) => {
            let Some(Set::Range(_, most)) = range_of(clauses, times) else { return false };
            matches!(&**most, Num::Binary(Operator::Divide, whole, by, _)
                if same(whole, pile) && same(by, unit))
        }
        (Num::Call(Function::Min, values, _), _) => {
            values.iter().any(|value| is_within(clauses, value, pile))
        }
        _ => false,
    }
}
