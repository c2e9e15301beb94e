//! Conditions of the rules as clauses that can be read in one way only.

use kernel::term::{Comparison, Cond, Function, Listing, Local, Num, Operator, Set, Test};
use kernel::{Game, Int};

use super::constants::{assumptions, constant};
use super::formula::{enclosed, membership, number, symbols, tokens};
use super::idioms;
use super::words::{clauses, code, has_list, player, series};
use crate::document::blocks::{Document, Inline, Text, Token, math, text};

/// Adds a sentence that the condition ends. Alternatives that would run together are a list.
pub fn state(document: &mut Document, game: &Game, opening: Text, whole: &Cond) {
    if let Cond::Or(any) = whole {
        let items = Vec::from_iter(any.iter().map(|part| condition(game, part)));
        if items.len() > 2 || items.iter().any(has_list) {
            document.sentence(text![opening, " at least one of these holds:"]);
            return document.list(items);
        }
    }
    document.sentence(text![opening, " ", condition(game, whole), "."]);
}

/// A clause that is true exactly when the condition is.
pub fn condition(game: &Game, whole: &Cond) -> Text {
    match whole {
        Cond::And(all) => idioms::same_parity(all).unwrap_or_else(|| {
            let parts = Vec::from_iter(all.iter().map(|part| conjunct(game, part)));
            let link = if parts.iter().any(has_list) { ", and " } else { " and " };
            Text::join(parts, link)
        }),
        Cond::Or(any) => {
            let parts = any.iter().map(|part| match (part, condition(game, part)) {
                (Cond::Quantified { .. }, words) => text!["(", words, ")"],
                (_, words) if has_list(&words) => text!["(", words, ")"],
                (_, words) => words,
            });
            text!["either ", Text::join(parts, " or ")]
        }
        Cond::Not(inner) => match property(inner) {
            Some((value, words)) => text![number(value), " is not ", words],
            None => text!["it is false that (", condition(game, inner), ")"],
        },
        Cond::If(test, yes, no) => {
            let [test, yes, no] = [test, yes, no].map(|part| conjunct(game, part));
            text!["if ", test, ", then ", yes, ", and otherwise ", no]
        }
        Cond::Turn(turn) => text![player(game, *turn), " is to move"],
        Cond::In(value, set) => idioms::residues(game, value, set)
            .unwrap_or_else(|| text![number(value), " is ", membership(game, set)]),
        Cond::Compare(first, links) => parity(whole)
            .map(|(value, which)| text![number(value), " is ", which])
            .or_else(|| comparison(game, first, links))
            .unwrap_or_else(|| code(whole)),
        Cond::Test(..) => idioms::near_miss(whole)
            .or_else(|| property(whole).map(|(value, words)| text![number(value), " is ", words]))
            .unwrap_or_else(|| code(whole)),
        Cond::Quantified { every, variable, source, body } => {
            quantified(game, *every, variable, source, body)
        }
    }
}

/// `some digit d of n is odd`, or `for every k from 1 to n, we have k^2 ≠ m`.
fn quantified(game: &Game, every: bool, variable: &Local, source: &Set, body: &Cond) -> Text {
    let (source, filter) = source.unfiltered(variable);
    let name = math![&*variable.name];
    let members = match source {
        Set::Call(Listing::Digits, values, _) => {
            let base = values.get(1).map(|base| text![" in base ", enclosed(base)]);
            text!["digit ", name, " of ", enclosed(&values[0]), base.unwrap_or_default()]
        }
        Set::Call(Listing::Divisors, values, _) => {
            text!["positive divisor ", name, " of ", enclosed(&values[0])]
        }
        Set::Range(low, high) => text![name, " from ", symbols(low), " to ", symbols(high)],
        _ => match idioms::elements(source) {
            Some(elements) => text![name, " among ", elements],
            None => text![name, " in ", code(source)],
        },
    };
    let subject = text![if every { "every " } else { "some " }, members];
    let said = parity(body).map(|(value, which)| (value, text![which])).or_else(|| property(body));
    match (filter, said) {
        (None, Some((Num::Local(it), words))) if it.index == variable.index => {
            text![subject, " is ", words]
        }
        _ => {
            let filter = filter.map(|filter| text![" such that ", conjunct(game, filter)]);
            let body = conjunct(game, body);
            // Two formulas with only a comma between them would read as a list.
            let link = if matches!(body.0[..], [Inline::Math(_)]) { ", we have " } else { ", " };
            text!["for ", subject, filter.unwrap_or_default(), link, body]
        }
    }
}

/// A clause among others, in brackets if it has parts of its own.
pub fn conjunct(game: &Game, part: &Cond) -> Text {
    match part {
        Cond::And(_) | Cond::Or(_) | Cond::If(..) | Cond::Quantified { .. } => {
            text!["(", condition(game, part), ")"]
        }
        _ => condition(game, part),
    }
}

/// `Suppose that at the start n is odd.`, where the rules assume anything.
pub fn supposition(game: &Game) -> Text {
    let all = match assumptions(game).as_slice() {
        [] => return Text::default(),
        [only] => condition(game, only),
        all => clauses(all.iter().map(|assumed| conjunct(game, assumed))),
    };
    text!["Suppose that at the start ", all, "."]
}

/// What follows "is" in a test of one number, and that number.
pub fn property(condition: &Cond) -> Option<(&Num, Text)> {
    let Cond::Test(test, values, _) = condition else { return None };
    let words = match test {
        Test::Prime => text!["a prime"],
        Test::PrimePower => text!["a power of a prime"],
        Test::Square => text!["a perfect square"],
        Test::Fibonacci => text!["a Fibonacci number"],
        Test::Power => text!["a power of ", enclosed(values.get(1)?), " (1 included)"],
    };
    Some((values.first()?, words))
}

fn comparison(game: &Game, first: &Num, links: &[(Comparison, Num)]) -> Option<Text> {
    congruence(first, links)
        .or_else(|| single(links).and_then(|(sign, last)| idioms::spread(first, sign, last)))
        .or_else(|| coprime(first, links))
        .or_else(|| exceeds(first, links))
        .or_else(|| same_power(first, links))
        .or_else(|| {
            let (sign, last) = single(links)?;
            idioms::of_all_piles(game, first, sign, last)
                .or_else(|| idioms::comparison(first, sign, last))
        })
        .or_else(|| {
            let mut formula = tokens(first)?;
            for (comparison, next) in links {
                formula.push(Token::Compare(*comparison));
                formula.extend(tokens(next)?);
            }
            Some(Inline::Math(formula).into())
        })
}

/// `gcd(a, b) == 1`.
fn coprime(first: &Num, links: &[(Comparison, Num)]) -> Option<Text> {
    let (Num::Call(Function::Gcd, values, _), [(Comparison::Equal, one)]) = (first, links) else {
        return None;
    };
    let [a, b] = values.as_slice() else { return None };
    (constant(one) == Some(&Int::ONE)).then(|| text![symbols(a), " is coprime to ", symbols(b)])
}

/// `a - b >= 1`, where `b` has a name in English.
fn exceeds(first: &Num, links: &[(Comparison, Num)]) -> Option<Text> {
    let Num::Binary(Operator::Subtract, more, less, _) = first else { return None };
    let (sign, bound) = single(links)?;
    let says_positive = [(Comparison::AtLeast, &Int::ONE), (Comparison::Greater, &Int::ZERO)]
        .contains(&(sign, constant(bound)?));
    idioms::comparison(more, Comparison::Greater, less).filter(|_| says_positive)
}

/// `power_part(a, 2) == power_part(b, 2) == power_part(c, 2)`.
fn same_power(first: &Num, links: &[(Comparison, Num)]) -> Option<Text> {
    let part = |side: &Num| {
        let Num::Call(Function::PowerPart, values, _) = side else { return None };
        Some((enclosed(values.first()?), constant(values.get(1)?)?.clone()))
    };
    let rest = links.iter().map(|(sign, side)| part(side).filter(|_| *sign == Comparison::Equal));
    let parts: Vec<(Text, Int)> = [part(first)].into_iter().chain(rest).collect::<Option<_>>()?;
    let (base, values) = (&parts[0].1, series(parts.iter().map(|part| part.0.clone()), "and"));
    let words =
        text!["the greatest powers of ", math![base], " that divide ", values, " are equal"];
    parts.iter().all(|part| part.1 == *base).then_some(words)
}

/// The only link of a comparison that is no chain.
fn single(links: &[(Comparison, Num)]) -> Option<(Comparison, &Num)> {
    let [(comparison, last)] = links else { return None };
    Some((*comparison, last))
}

/// The number, the modulus, whether it is `==`, and the residue, of `n % 3 == 1` or `n % 3 != 1`.
fn residue_test<'a>(
    first: &'a Num,
    links: &'a [(Comparison, Num)],
) -> Option<(&'a Num, &'a Int, bool, &'a Int)> {
    let Num::Binary(Operator::Remainder, value, modulus, _) = first else { return None };
    let (comparison @ (Comparison::Equal | Comparison::Unequal), residue) = single(links)? else {
        return None;
    };
    let modulus = constant(modulus)?;
    let residue =
        constant(residue).filter(|residue| !residue.is_negative() && *residue < modulus)?;
    Some((value, modulus, comparison == Comparison::Equal, residue))
}

/// The number of which the condition says that it is "even" or "odd", and which.
pub fn parity(condition: &Cond) -> Option<(&Num, &'static str)> {
    let Cond::Compare(first, links) = condition else { return None };
    let (value, modulus, equal, residue) = residue_test(first, links)?;
    (*modulus == Int::from(2))
        .then(|| (value, if residue.is_zero() == equal { "even" } else { "odd" }))
}

/// `n % 3 == 1` as `n ≡ 1 (mod 3)`.
fn congruence(first: &Num, links: &[(Comparison, Num)]) -> Option<Text> {
    let (value, modulus, equal, residue) = residue_test(first, links)?;
    let sign = if equal { Token::Congruent } else { Token::Incongruent };
    Some(text![symbols(value), " ", math![sign, residue, Token::Modulo(modulus.clone())]])
}
