//! Printed conditions, read in every way that English allows. All readings must agree.

use std::rc::Rc;

use super::formula::{Number, apply, call, fibonacci, formula, integer, integers};
use super::markdown::{Block, sections};
use crate::common::finite::Position;

pub type Claim = Rc<dyn Fn(&Position) -> bool>;
type Reading<T> = Rc<dyn Fn(&Position) -> T>;
type Relation = fn(&i64, &i64) -> bool;

/// Each as a sign, and as what follows "is".
const RELATIONS: [(&str, &str, Relation); 6] = [
    ("=", "", i64::eq),
    ("≠", "not ", i64::ne),
    ("<", "less than ", i64::lt),
    ("≤", "at most ", i64::le),
    (">", "more than ", i64::gt),
    ("≥", "at least ", i64::ge),
];

/// Each phrase takes a list of numbers.
const PHRASES: [(&str, &str); 9] = [
    ("the smaller of ", "min"),
    ("the smallest of ", "min"),
    ("the larger of ", "max"),
    ("the largest of ", "max"),
    ("the sum of ", "sum"),
    ("the nim-sum of ", "xor"),
    ("the greatest common divisor of ", "gcd"),
    ("the smallest Fibonacci part of ", "fibonacci_part"),
    ("the sum of the digits of ", "digit sum"),
];

/// The names of the numbers of a position.
#[derive(Clone, Copy)]
pub struct Names<'a>(pub &'a [&'a str]);

/// Every way to part the text at the link.
fn parts<'a>(text: &'a str, link: &str) -> Vec<(&'a str, &'a str)> {
    text.match_indices(link).map(|(at, _)| (&text[..at], &text[at + link.len()..])).collect()
}

/// Every reading of the left part with every reading of the right.
fn pairs<A: Clone, B: Clone>(left: Vec<A>, right: impl FnOnce() -> Vec<B>) -> Vec<(A, B)> {
    let right = if left.is_empty() { Vec::new() } else { right() };
    left.iter().flat_map(|a| right.iter().map(move |b| (a.clone(), b.clone()))).collect()
}

/// The one meaning of some words. It panics where there is none, or at a position where there are two.
fn agreed<T: PartialEq + 'static>(text: &str, readings: Vec<Reading<T>>) -> Reading<T> {
    assert!(!readings.is_empty(), "no student can read {text:?}");
    let text = text.to_string();
    Rc::new(move |at| {
        let first = readings[0](at);
        let agree = readings[1..].iter().all(|other| other(at) == first);
        assert!(agree, "{text:?} can be read in two ways, which differ at {at:?}");
        first
    })
}

impl Names<'_> {
    pub fn claim(self, text: &str) -> Claim {
        agreed(text, self.claims(text))
    }

    pub fn number(self, text: &str) -> Number {
        agreed(text, self.numbers(text))
    }

    fn numbers(self, text: &str) -> Vec<Number> {
        if !text.starts_with("the ") {
            return Vec::from_iter(formula(text, self.0));
        }
        let mut all = Vec::new();
        for (phrase, function) in PHRASES {
            let lists = text.strip_prefix(phrase).map(|rest| self.lists(rest)).unwrap_or_default();
            let is_unary = ["fibonacci_part", "digit sum"].contains(&function);
            let lists = lists.into_iter().filter(|list| (list.len() == 1) == is_unary);
            all.extend(lists.map(|list| call(function, list)));
        }
        for (opening, link, function, is_reversed) in [
            ("the greatest power of ", " that divides ", "power_part", true),
            ("the remainder of ", " on division by ", "rem", false),
        ] {
            for (left, right) in parts(text.strip_prefix(opening).unwrap_or(""), link) {
                let both = pairs(self.numbers(left), || self.numbers(right)).into_iter();
                all.extend(both.map(|(a, b)| {
                    call(function, if is_reversed { vec![b, a] } else { vec![a, b] })
                }));
            }
        }
        for (phrase, function) in [
            ("the largest pile", "max"),
            ("the smallest pile", "min"),
            ("the nim-sum of the piles", "xor"),
        ] {
            if text == phrase {
                all.push(Rc::new(move |at| apply(function, &at.0)));
            }
        }
        // "The larger of a and b + 1" may also be one more than the larger.
        for (link, sign) in [(" + ", 1), (" − ", -1)] {
            for (left, right) in parts(text, link) {
                for (a, b) in pairs(self.numbers(left), || self.numbers(right)) {
                    all.push(Rc::new(move |at| a(at) + sign * b(at)));
                }
            }
        }
        all
    }

    /// `a`, `a and b` or `a, b and c`.
    fn lists(self, text: &str) -> Vec<Vec<Number>> {
        let mut all = Vec::from_iter(self.numbers(text).into_iter().map(|it| vec![it]));
        for (link, is_last) in [(" and ", true), (", ", false)] {
            for (first, rest) in parts(text, link) {
                let both = pairs(self.numbers(first), || self.lists(rest)).into_iter();
                let both = both.filter(|(_, rest)| (rest.len() == 1) == is_last);
                all.extend(both.map(|(first, rest)| [vec![first], rest].concat()));
            }
        }
        all
    }

    fn claims(self, text: &str) -> Vec<Claim> {
        let mut all = self.comparisons(text);
        all.extend(self.sentences(text));
        let bracketed = |opening: &str| {
            let inner = text.strip_prefix(opening).and_then(|it| it.strip_suffix(')'));
            inner.map(|inner| self.claims(inner)).unwrap_or_default()
        };
        all.extend(bracketed("("));
        for inner in bracketed("it is false that (") {
            all.push(Rc::new(move |at| !inner(at)));
        }
        // A comma parts more strongly than the words beside it.
        let is_outside =
            |(left, _): &(&str, &str)| left.matches('(').count() == left.matches(')').count();
        let commas = Vec::from_iter(parts(text, ", and ").into_iter().filter(is_outside));
        let (ands, ors) = match commas.first() {
            Some(first) => (vec![*first], Vec::new()),
            None => {
                (parts(text, " and "), parts(text.strip_prefix("either ").unwrap_or(text), " or "))
            }
        };
        let ands = ands.into_iter().chain(parts(text, ", ")).map(|it| (it, true));
        for ((left, right), is_and) in ands.chain(ors.into_iter().map(|it| (it, false))) {
            if is_outside(&(left, right)) {
                for (a, b) in pairs(self.claims(left), || self.claims(right)) {
                    all.push(Rc::new(
                        move |at| if is_and { a(at) && b(at) } else { a(at) || b(at) },
                    ));
                }
            }
        }
        all
    }

    /// Signs stand only between formulas: after words, a sign would seem to belong to the last name.
    fn comparisons(self, text: &str) -> Vec<Claim> {
        let mut all: Vec<Claim> = Vec::new();
        for (sign, _, holds) in RELATIONS {
            let Some((left, right)) = text.split_once(&format!(" {sign} ")) else { continue };
            if let (Some(a), Some(b)) = (formula(left, self.0), formula(right, self.0)) {
                all.push(Rc::new(move |at| holds(&a(at), &b(at))));
            }
        }
        for (sign, wanted) in [(" ≡ ", true), (" ≢ ", false)] {
            let read = || {
                let (value, rest) = text.split_once(sign)?;
                let (residues, modulus) = rest.strip_suffix(')')?.split_once(" (mod ")?;
                Some((formula(value, self.0)?, integers(residues)?, integer(modulus)?))
            };
            if let Some((value, residues, modulus)) = read() {
                all.push(Rc::new(move |at| {
                    residues.contains(&value(at).rem_euclid(modulus)) == wanted
                }));
            }
        }
        all
    }

    /// Clauses with a verb.
    fn sentences(self, text: &str) -> Vec<Claim> {
        let mut all: Vec<Claim> = Vec::new();
        for (words, first) in
            [("the first player is to move", true), ("the second player is to move", false)]
        {
            if text == words {
                all.push(Rc::new(move |at| at.1 == first));
            }
        }
        for verb in [" is ", " are each ", " are both ", " are all "] {
            for (subject, rest) in parts(text, verb) {
                let mut lists = self.lists(subject);
                lists.retain(|list| (list.len() == 1) == (verb == " is "));
                for (list, holds) in pairs(lists, || self.properties(rest)) {
                    all.push(Rc::new(move |at| list.iter().all(|it| holds(it(at), at))));
                }
            }
        }
        for (subject, rest) in parts(text, " differ by ") {
            let rest = rest.strip_prefix("exactly ").unwrap_or(rest);
            for (list, holds) in pairs(self.lists(subject), || self.properties(rest)) {
                if let [a, b] = &list[..] {
                    let (a, b) = (a.clone(), b.clone());
                    all.push(Rc::new(move |at| holds((a(at) - b(at)).abs(), at)));
                }
            }
        }
        let subject = text.strip_suffix(" are equal").unwrap_or("");
        let powers = subject
            .strip_prefix("the greatest powers of ")
            .and_then(|it| it.split_once(" that divide "));
        let base = powers.and_then(|(base, _)| formula(base, self.0));
        for list in
            self.lists(powers.map_or(subject, |it| it.1)).into_iter().filter(|it| it.len() > 1)
        {
            let part = |it: Number| match &base {
                Some(base) => call("power_part", vec![it, base.clone()]),
                None => it,
            };
            let list = Vec::from_iter(list.into_iter().map(part));
            all.push(Rc::new(move |at| list.iter().all(|it| it(at) == list[0](at))));
        }
        all
    }

    /// What follows "is".
    fn properties(self, text: &str) -> Vec<Property> {
        let mut all: Vec<Property> = Vec::new();
        for (_, words, holds) in RELATIONS {
            for other in text.strip_prefix(words).map(|it| self.numbers(it)).unwrap_or_default() {
                all.push(Rc::new(move |value, at| holds(&value, &other(at))));
            }
        }
        for other in text.strip_prefix("coprime to ").map(|it| self.numbers(it)).unwrap_or_default()
        {
            all.push(Rc::new(move |value, at| apply("gcd", &[value, other(at)]) == 1));
        }
        let (listed, least) = text
            .split_once(" or at least ")
            .map_or((text, Some(i64::MAX)), |it| (it.0, integer(it.1)));
        if let (Some(listed), Some(least)) = (integers(listed), least)
            && !text.contains(" and ")
        {
            all.push(Rc::new(move |value, _| listed.contains(&value) || value >= least));
        }
        let counts = ["one", "two", "three", "four"].into_iter().zip(1..);
        let shifts = counts.flat_map(|(count, by)| {
            [(format!("{count} less than "), by), (format!("{count} more than "), -by)]
        });
        for (words, shift) in shifts.chain([(String::new(), 0)]) {
            if let Some(holds) = text.strip_prefix(&words).and_then(kind) {
                all.push(Rc::new(move |value, _| holds(value + shift)));
            }
        }
        if let Some(holds) = text.strip_prefix("not ").and_then(kind) {
            all.push(Rc::new(move |value, _| !holds(value)));
        }
        all
    }
}

type Property = Rc<dyn Fn(i64, &Position) -> bool>;

fn kind(text: &str) -> Option<fn(i64) -> bool> {
    Some(match text {
        "even" => |it| it % 2 == 0,
        "odd" => |it| it % 2 != 0,
        "any number" => |_| true,
        "none" => |_| false,
        "a power of 2 (1 included)" => |it| it > 0 && it & (it - 1) == 0,
        "a power of 3 (1 included)" => |it| it > 0 && apply("power_part", &[it, 3]) == it,
        "a perfect square" => |it| it >= 0 && it.isqrt().pow(2) == it,
        "a Fibonacci number" => |it| it == 0 || fibonacci().find(|term| *term >= it) == Some(it),
        _ => return None,
    })
}

/// Every function that the prose of a proof calls must be explained in it.
pub fn assert_functions_explained(markdown: &str) {
    let blocks = sections(markdown).into_iter().flat_map(|section| section.blocks);
    let prose = Vec::from_iter(blocks.flat_map(|block| match block {
        Block::Paragraph(text) => vec![text],
        Block::List(items) => items,
        Block::Table(table) => table.rows.concat(),
        Block::Code(_) => Vec::new(),
    }))
    .join("\n");
    let sentences = prose.split(['.', '\n']).map(str::trim);
    let explanations = String::from_iter(sentences.filter(|it| it.starts_with("Here ")));
    for (before, _) in parts(&prose, "(") {
        let name = before.rsplit(|it: char| !it.is_ascii_lowercase() && it != '_').next().unwrap();
        let is_explained = |verb| explanations.contains(&format!(" {name}{verb}"));
        assert!(
            name.is_empty() || ["(x", " gives", " adds"].into_iter().any(is_explained),
            "{name} is not explained"
        );
    }
}

#[test]
#[should_panic(expected = "no student can read")]
fn a_sign_after_words_is_not_read() {
    Names(&["n"]).claim("the greatest power of 2 that divides n ≡ 2 (mod 3)");
}

#[test]
#[should_panic(expected = "can be read in two ways")]
fn a_sum_at_the_end_of_a_phrase_has_two_readings() {
    Names(&["a", "b"]).claim("the larger of a and b + 1 is 3")(&(vec![3, 0], true));
}

#[test]
#[should_panic(expected = "can be read in two ways")]
fn and_beside_or_has_two_readings() {
    Names(&["a", "b"]).claim("either a = 0 or a = 1 and b = 1")(&(vec![0, 0], true));
}
