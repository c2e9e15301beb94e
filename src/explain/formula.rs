//! Expressions of the rules as a reader would say them; where there is no better way, as written.

use super::document::{Text, Token, math, text};
use super::words::{code, numbers, player, series};
use crate::rules::expr::{Comparison, Cond, Node, Num, Operator, Set};
use crate::rules::{Evaluator, Game, Int, Limits};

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

/// A sum of names and numbers, with params replaced by their values.
fn tokens(number: &Num) -> Option<Vec<Token>> {
    match number {
        Num::Literal(value) | Num::Param(_, value) => Some(vec![value.into()]),
        Num::Variable(name, _) => Some(vec![Token::from(&**name)]),
        Num::Local(local) => Some(vec![Token::from(&*local.name)]),
        Num::Binary(operator @ (Operator::Add | Operator::Subtract), left, right, _) => {
            let sign = if *operator == Operator::Add { Token::Plus } else { Token::Minus };
            let right = tokens(right).filter(|right| right.len() == 1)?;
            Some([tokens(left)?, vec![sign], right].concat())
        }
        _ => None,
    }
}

pub fn number(number: &Num) -> Text {
    tokens(number).map_or_else(|| code(number), |tokens| super::Inline::Math(tokens).into())
}

/// `1, 3 or 4`, `from 1 to limit` or `in` and the set as written: what follows "k is".
pub fn membership(game: &Game, set: &Set) -> Text {
    match (constant_members(game, set), set) {
        (Some(members), _) if !members.is_empty() => numbers(&members, "or"),
        (_, Set::Range(low, high)) => text!["from ", number(low), " to ", number(high)],
        _ => text!["in ", code(set)],
    }
}

/// A clause that is true exactly when the condition is.
pub fn condition(game: &Game, whole: &Cond) -> Text {
    clause(game, whole).unwrap_or_else(|| text![code(whole), " holds"])
}

/// The conditions of which this one is the conjunction.
pub fn conjuncts(condition: &Cond) -> Vec<&Cond> {
    match condition {
        Cond::And(parts) => parts.iter().flat_map(conjuncts).collect(),
        single => vec![single],
    }
}

fn clause(game: &Game, whole: &Cond) -> Option<Text> {
    // English has no brackets, so a mixture of `and` and `or` is left as written.
    let parts = |parts: &[Cond]| -> Option<Vec<Text>> {
        parts.iter().map(|part| simple_clause(game, part)).collect()
    };
    match whole {
        Cond::And(all) => Some(Text::join(parts(all)?, " and ")),
        Cond::Or(any) => Some(text!["either ", series(parts(any)?, "or")]),
        simple => simple_clause(game, simple),
    }
}

fn simple_clause(game: &Game, condition: &Cond) -> Option<Text> {
    match condition {
        Cond::Turn(turn) => Some(text![player(game, *turn), " is to move"]),
        Cond::In(value, set) => Some(text![number(value), " is ", membership(game, set)]),
        Cond::Compare(first, links) => congruence(first, links).or_else(|| {
            let mut formula = tokens(first)?;
            for (comparison, next) in links {
                formula.push(Token::Compare(*comparison));
                formula.extend(tokens(next)?);
            }
            Some(super::Inline::Math(formula).into())
        }),
        _ => None,
    }
}

/// `n % 3 == 1` as `n ≡ 1 (mod 3)`, and `n % 2 == 1` as "n is odd".
fn congruence(first: &Num, links: &[(Comparison, Num)]) -> Option<Text> {
    let Num::Binary(Operator::Remainder, value, modulus, _) = first else { return None };
    let [(comparison @ (Comparison::Equal | Comparison::Unequal), residue)] = links else {
        return None;
    };
    let (modulus, equal) = (constant(modulus)?, *comparison == Comparison::Equal);
    let residue =
        constant(residue).filter(|residue| !residue.is_negative() && *residue < modulus)?;
    if *modulus == Int::from(2) {
        let parity = if residue.is_zero() == equal { " is even" } else { " is odd" };
        return Some(text![number(value), parity]);
    }
    let sign = if equal { Token::Congruent } else { Token::Incongruent };
    Some(text![number(value), " ", math![sign, residue, Token::Modulo(modulus.clone())]])
}
