//! Numbers and sets of the rules in symbols; where there are none, as written.
//!
//! Words have no brackets, so a phrase such as "the smaller of a and b" stands only for a whole
//! number. Whatever meets a sign, or is part of something larger, is in [`symbols`].

use kernel::term::{Array, Builtin, Function, Listing, Num, Operator, Set};
use kernel::{Game, Int, comma_separated};

use super::constants::{constant, constant_members};
use super::idioms::phrase;
use super::words::{code, numbers};
use crate::document::blocks::{Inline, Text, Token, text};

/// The longest array whose elements are all named.
pub const SPELLED: usize = 4;

/// A number that stands alone in a sentence.
pub fn number(number: &Num) -> Text {
    phrase(number).unwrap_or_else(|| symbols(number))
}

/// A number with no words in it.
pub fn symbols(number: &Num) -> Text {
    tokens(number).map_or_else(|| code(number), |tokens| Inline::Math(tokens).into())
}

/// A number that closes a phrase, where the `+ 1` of a sum could be taken to apply to the phrase.
pub fn enclosed(number: &Num) -> Text {
    match tokens(number) {
        Some(sum) if sum.len() > 1 => text!["(", Inline::Math(sum), ")"],
        _ => symbols(number),
    }
}

/// The terms of a sum and the signs between them, with params replaced by their values.
pub fn tokens(number: &Num) -> Option<Vec<Token>> {
    use Operator::{Add, Divide, Multiply, Power, Remainder, Subtract};
    let term = match number {
        Num::Literal(value, _) => return Some(vec![value.into()]),
        Num::Param(name, _) | Num::Variable(name, _) => name.to_string(),
        Num::Local(local) => local.name.to_string(),
        Num::Element(array, index, _) => return Some(vec![element(&array.name, index)?]),
        Num::Binary(operator @ (Add | Subtract), left, right, _) => {
            let sign = if *operator == Add { Token::Plus } else { Token::Minus };
            let right = match tokens(right)?.as_slice() {
                [term] if !term.to_string().starts_with('−') => term.clone(),
                _ => Token::Name(format!("({})", written(right)?)),
            };
            return Some([tokens(left)?, vec![sign, right]].concat());
        }
        Num::Binary(Multiply, left, right, _) => match (constant(left), constant(right)) {
            (Some(factor), None) if !factor.is_negative() => {
                return Some(vec![multiple(factor, &operand(right)?)]);
            }
            (None, Some(factor)) if !factor.is_negative() => {
                return Some(vec![multiple(factor, &operand(left)?)]);
            }
            _ => format!("{}·{}", operand(left)?, operand(right)?),
        },
        Num::Binary(Divide, left, right, _) => format!("⌊{}/{}⌋", operand(left)?, operand(right)?),
        Num::Binary(Remainder, left, right, _) => call("rem", [&**left, right])?,
        Num::Binary(Power, base, exponent, _) => {
            let side = |side: &Num| match side {
                Num::Binary(Power, ..) => Some(format!("({})", written(side)?)),
                _ => operand(side),
            };
            format!("{}^{}", side(base)?, side(exponent)?)
        }
        Num::Call(function, values, _) => match function {
            Function::Negate => format!("−{}", operand(values.first()?)?),
            Function::Abs => format!("|{}|", written(values.first()?)?),
            Function::Golden => format!("⌊φ·{}⌋", operand(values.first()?)?),
            _ => call(Builtin::Function(*function).name(), values)?,
        },
        Num::Fold(fold, set, _) => format!("{}({})", Builtin::Fold(*fold).name(), members(set)?),
        Num::If(..) | Num::Item(..) => return None,
    };
    Some(vec![Token::Name(term)])
}

fn written(number: &Num) -> Option<String> {
    Some(Inline::Math(tokens(number)?).to_string())
}

/// A side of a product, a quotient or a power, in brackets unless it holds together without.
fn operand(number: &Num) -> Option<String> {
    use Operator::{Add, Multiply, Subtract};
    let written = written(number)?;
    let is_loose =
        matches!(number, Num::Binary(Add | Subtract | Multiply, ..)) || written.starts_with('−');
    Some(if is_loose { format!("({written})") } else { written })
}

/// `max(a, b)`. The glossary explains the names.
fn call<'a>(name: &str, values: impl IntoIterator<Item = &'a Num>) -> Option<String> {
    let values: Vec<String> = values.into_iter().map(written).collect::<Option<_>>()?;
    Some(format!("{name}({})", comma_separated(values)))
}

/// What stands in the brackets of `max` or `sum`.
fn members(set: &Set) -> Option<String> {
    match set {
        Set::Array(array) if array.len <= SPELLED => {
            Some(comma_separated((0..array.len).map(|offset| nth(array, offset))))
        }
        Set::Array(array) => Some(format!("{}, …, {}", nth(array, 0), nth(array, array.len - 1))),
        Set::Call(listing, values, _) => call(Builtin::Listing(*listing).name(), values),
        _ => None,
    }
}

/// The element that lies this far after the first.
pub fn nth(array: &Array, offset: usize) -> Token {
    Token::Name(format!("{}[{}]", array.name, &array.low + &Int::from(offset)))
}

/// `n` or `2·n`.
pub fn multiple(factor: &Int, name: &str) -> Token {
    Token::Name(if *factor == Int::ONE { name.to_string() } else { format!("{factor}·{name}") })
}

/// `h[i]` as a name.
pub fn element(array: &str, index: &Num) -> Option<Token> {
    Some(Token::Name(format!("{array}[{}]", written(index)?)))
}

/// Whether the set is `{r^2 for r in 1..isqrt(x)}`; if so, `x`.
fn squares_up_to(set: &Set) -> Option<&Num> {
    let Set::Comprehension { value, variable, source, filter: None } = set else { return None };
    let Num::Binary(Operator::Power, base, exponent, _) = &**value else { return None };
    let Set::Range(low, high) = &**source else { return None };
    let Num::Call(Function::Isqrt, bound, _) = &**high else { return None };
    let squares = matches!(&**base, Num::Local(local) if local.index == variable.index)
        && constant(exponent) == Some(&Int::from(2));
    bound.first().filter(|_| squares && constant(low) == Some(&Int::ONE))
}

/// `1, 3 or 4`, `from 1 to limit` or `in` and the set as written: what follows "k is".
pub fn membership(game: &Game, set: &Set) -> Text {
    match (constant_members(game, set), set) {
        (Some(members), _) if members.is_empty() => text!["in the empty set ", code(set)],
        (Some(members), _) => numbers(&members, "or"),
        (_, Set::Range(low, high)) => text!["from ", symbols(low), " to ", number(high)],
        (_, Set::List(items)) => match items.as_slice() {
            [Set::One(only)] => number(only),
            _ => text!["in ", code(set)],
        },
        (_, Set::Call(Listing::Divisors, values, _)) => {
            text!["a positive divisor of ", enclosed(&values[0])]
        }
        (_, Set::Call(Listing::Digits, values, _)) => {
            let base = values.get(1).map(|base| text![" in base ", enclosed(base)]);
            text!["a digit of ", enclosed(&values[0]), base.unwrap_or_default()]
        }
        _ => match squares_up_to(set) {
            Some(bound) => text!["a perfect square from 1 to ", number(bound)],
            None => text!["in ", code(set)],
        },
    }
}
