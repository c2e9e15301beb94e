//! Conditions and numbers that English has a phrase for, known by the shape of the expression.

use kernel::Game;
use kernel::term::{Comparison, Cond, Fold, Function, Listing, Num, Operator, Set};

use super::condition::{parity, property};
use super::constants::{constant, constant_members};
use super::formula::{SPELLED, enclosed, nth, number, symbols, tokens};
use super::shape::{Shape, is_fixed};
use super::words::{numbers, series, spelled};
use crate::document::blocks::{Inline, Text, Token, math, text};

/// A number that has a name in English. "The larger of a and b + 1" has two meanings, so a function
/// has one only if it is applied to plain names and numbers.
pub fn phrase(whole: &Num) -> Option<Text> {
    let is_plain = |value: &Num| {
        use Num::{Element, Literal, Local, Param, Variable};
        matches!(value, Literal(..) | Param(..) | Variable(..) | Local(_) | Element(..))
    };
    let all = |values: &[Num]| series(values.iter().map(symbols), "and");
    Some(match whole {
        Num::Fold(fold, set, _) => match (fold, &**set) {
            (_, Set::Call(Listing::Digits, values, _)) if values.len() == 1 => {
                let what = match fold {
                    Fold::Min => "the smallest digit of ",
                    Fold::Max => "the largest digit of ",
                    Fold::Sum => "the sum of the digits of ",
                    Fold::Xor => "the nim-sum of the digits of ",
                    Fold::Size => "the number of digits of ",
                };
                text![what, enclosed(&values[0])]
            }
            (Fold::Min, Set::Comprehension { .. }) => {
                text!["the smallest non-zero digit of ", enclosed(nonzero_digits(set)?)]
            }
            (Fold::Sum, Set::Comprehension { value, variable, source, filter: None }) => {
                let Set::Range(low, high) = &**source else { return None };
                let range = text![" from ", symbols(low), " to ", symbols(high)];
                text!["the sum, for ", math![&*variable.name], range, ", of ", enclosed(value)]
            }
            (Fold::Min, _) => text!["the smallest of ", elements(set)?],
            (Fold::Max, _) => text!["the largest of ", elements(set)?],
            (Fold::Sum, _) => text!["the sum of ", elements(set)?],
            (Fold::Xor, _) => text!["the nim-sum of ", elements(set)?],
            (Fold::Size, _) => return None,
        },
        Num::Call(_, values, _) if !values.iter().all(is_plain) => return None,
        Num::Call(function, values, _) => match (function, values.as_slice()) {
            (Function::Gcd, _) => text!["the greatest common divisor of ", all(values)],
            (Function::Xor, _) => text!["the nim-sum of ", all(values)],
            (Function::Min, [_, _]) => text!["the smaller of ", all(values)],
            (Function::Max, [_, _]) => text!["the larger of ", all(values)],
            (Function::Min, _) => text!["the smallest of ", all(values)],
            (Function::Max, _) => text!["the largest of ", all(values)],
            (Function::PowerPart, [value, base]) => {
                text!["the greatest power of ", number(base), " that divides ", number(value)]
            }
            (Function::FloorPower, [value, base]) => {
                text!["the largest power of ", number(base), " up to ", number(value)]
            }
            (Function::OddPart, [value]) => text!["the largest odd divisor of ", number(value)],
            (Function::LeastPrimeFactor, [value]) => {
                text!["the least prime factor of ", number(value)]
            }
            (Function::PrimeFactorCount, [value]) => {
                text!["the number of prime factors of ", number(value)]
            }
            (Function::FibonacciPart, [value]) => {
                text!["the smallest Fibonacci part of ", number(value)]
            }
            _ => return None,
        },
        Num::Binary(Operator::Remainder, value, modulus, _) => {
            let value = Inline::Math(tokens(value)?);
            text!["the remainder of ", value, " on division by ", math![constant(modulus)?]]
        }
        _ => return None,
    })
}

/// Whether the set is `{d for d in digits(x) if d > 0}`, or has `d != 0`; if so, `x`.
fn nonzero_digits(set: &Set) -> Option<&Num> {
    let Set::Comprehension { value, variable, source, filter } = set else { return None };
    let (Set::Call(Listing::Digits, whole, _), Cond::Compare(tested, links)) =
        (&**source, filter.as_deref()?)
    else {
        return None;
    };
    let ([whole], [(Comparison::Greater | Comparison::Unequal, zero)]) = (&whole[..], &links[..])
    else {
        return None;
    };
    let is_digit = |it: &Num| matches!(it, Num::Local(local) if local.index == variable.index);
    (is_digit(value) && is_digit(tested) && constant(zero)?.is_zero()).then_some(whole)
}

/// `h[1], h[2] and h[3]`, for an array.
pub fn elements(set: &Set) -> Option<Text> {
    let Set::Array(array) = set else { return None };
    let name = |at: usize| math![nth(array, at)];
    Some(match array.len {
        0..=SPELLED => series((0..array.len).map(name), "and"),
        len => text![name(0), " to ", name(len - 1)],
    })
}

/// The numbers of which this is the largest or the smallest, as `fold` says.
fn extreme_of(whole: &Num, fold: Fold) -> Option<Text> {
    let function = if fold == Fold::Max { Function::Max } else { Function::Min };
    match whole {
        Num::Fold(which, set, _) if *which == fold => elements(set),
        Num::Call(which, values, _) if *which == function => {
            Some(series(values.iter().map(symbols), "and"))
        }
        _ => None,
    }
}

/// What stands between "is" and the second number.
fn relation(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "",
        Comparison::Unequal => "not ",
        Comparison::Less => "less than ",
        Comparison::AtMost => "at most ",
        Comparison::Greater => "more than ",
        Comparison::AtLeast => "at least ",
    }
}

/// `a and b differ by at most 1`, `a and b are each at most 1` or `a, b and c are equal`.
pub fn spread(left: &Num, comparison: Comparison, right: &Num) -> Option<Text> {
    use Comparison::{AtLeast, AtMost, Equal, Greater, Less};
    if let (Num::Call(Function::Abs, values, _), Some(bound)) = (left, constant(right))
        && let [Num::Binary(Operator::Subtract, a, b, _)] = values.as_slice()
        && comparison != Comparison::Unequal
    {
        let by = if comparison == Equal { "exactly " } else { relation(comparison) };
        return Some(text![symbols(a), " and ", symbols(b), " differ by ", by, math![bound]]);
    }
    let each = |all| text![all, " are each ", relation(comparison), number(right)];
    match comparison {
        Less | AtMost => extreme_of(left, Fold::Max).map(each),
        Greater | AtLeast => extreme_of(left, Fold::Min).map(each),
        Equal => [(left, right), (right, left)].into_iter().find_map(|(least, most)| {
            let all = extreme_of(least, Fold::Min)?;
            (all == extreme_of(most, Fold::Max)?).then(|| text![all, " are equal"])
        }),
        Comparison::Unequal => None,
    }
}

/// A comparison in which a number has a name in English. Its verb ends the first number.
pub fn comparison(left: &Num, comparison: Comparison, right: &Num) -> Option<Text> {
    let is_said = |side: &Num| tokens(side).is_some() || phrase(side).is_some();
    (is_said(left) && is_said(right) && phrase(left).or_else(|| phrase(right)).is_some())
        .then(|| text![number(left), " is ", relation(comparison), number(right)])
}

/// `the largest pile is 1` or `the nim-sum of the piles is 0`, of three or more piles of stones.
pub fn of_all_piles(game: &Game, left: &Num, sign: Comparison, right: &Num) -> Option<Text> {
    let piles = &game.slot_names()[..game.pile_slots()];
    let are_stones =
        Shape::new(game).has_piles() && !game.piles.iter().any(|it| is_fixed(game, it));
    let piles = Some(piles).filter(|piles| are_stones && piles.len() >= 3)?;
    let covers = match left {
        Num::Fold(_, set, _) => matches!(&**set, Set::Array(array)
            if *array.name == *game.piles[0].name && array.len == piles.len()),
        Num::Call(_, values, _) => {
            let named = |(value, pile): (&Num, &String)| number(value) == math![&**pile];
            values.len() == piles.len() && values.iter().zip(piles).all(named)
        }
        _ => false,
    };
    let subject = match left {
        Num::Fold(Fold::Max, ..) | Num::Call(Function::Max, ..) => "the largest pile is ",
        Num::Fold(Fold::Min, ..) | Num::Call(Function::Min, ..) => "the smallest pile is ",
        Num::Call(Function::Xor, ..) => "the nim-sum of the piles is ",
        _ => return None,
    };
    let bound = constant(right).filter(|_| covers)?;
    Some(text![subject, relation(sign), math![bound]])
}

/// `n % 13 in {0, 7}` as `n ≡ 0 or 7 (mod 13)`.
pub fn residues(game: &Game, remainder: &Num, set: &Set) -> Option<Text> {
    let Num::Binary(Operator::Remainder, value, modulus, _) = remainder else { return None };
    let (modulus, members) = (constant(modulus)?, constant_members(game, set)?);
    let are_residues = !members.first()?.is_negative() && members.last()? < modulus;
    let (sign, modulo) = (math![Token::Congruent], math![Token::Modulo(modulus.clone())]);
    are_residues
        .then(|| text![symbols(value), " ", sign, " ", numbers(&members, "or"), " ", modulo])
}

/// `is_power(n + 1, 2)` as "n is one less than a power of 2".
pub fn near_miss(condition: &Cond) -> Option<Text> {
    let (Num::Binary(operator, value, offset, _), words) = property(condition)? else {
        return None;
    };
    let side = match operator {
        Operator::Add => " less than ",
        Operator::Subtract => " more than ",
        _ => return None,
    };
    let offset = constant(offset)?.to_usize().filter(|offset| *offset > 0)?;
    Some(text![number(value), " is ", spelled(offset), side, words])
}

/// `a and b are both odd`.
pub fn same_parity(parts: &[Cond]) -> Option<Text> {
    let all: Vec<(&Num, &str)> = parts.iter().map(parity).collect::<Option<_>>()?;
    let (which, are) = (all.first()?.1, if all.len() == 2 { " are both " } else { " are all " });
    let values = series(all.iter().map(|(value, _)| symbols(value)), "and");
    all.iter().all(|(_, other)| *other == which).then(|| text![values, are, which])
}
