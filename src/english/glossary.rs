//! Explains each unfamiliar term or sign where a text first uses it.
//!
//! It looks at what is printed, so no part of a proof can use a term and forget to explain it.

use kernel::game::{Constant, Param};
use kernel::term::Set;
use kernel::{Game, comma_separated};

use super::constants::constant_members;
use super::words::{code, numbers};
use crate::document::blocks::{Block, Inline, Text, math, text};

/// Words of running text, and what they mean.
const PHRASES: [(&str, &str); 9] = [
    ("the octal game ", OCTAL_GAMES),
    ("the nim-sum of ", "The nim-sum adds numbers in binary without carrying."),
    ("Fibonacci part of ", FIBONACCI_PARTS),
    ("the greatest power", "The greatest power that divides 0 counts as 0."),
    ("the largest power of ", "The powers start at 1, and the largest up to 0 counts as 0."),
    ("the largest odd divisor of ", "The largest odd divisor of 0 counts as 0."),
    (
        "the least prime factor of ",
        "For 0 and 1, the least prime factor counts as the number itself.",
    ),
    (
        "the number of prime factors of ",
        "Prime factors are counted with repeats; 0 and 1 have none.",
    ),
    (
        "a power of a prime",
        "The powers of primes are 2, 3, 4, 5, 7, 8, 9, 11 and so on, without 1.",
    ),
];

const OCTAL_GAMES: &str = "In an octal game a move takes stones from a heap and leaves the rest in at \
    most two heaps, and only the amount and the number of heaps left decide whether it is legal.";

const FIBONACCI_PARTS: &str = "The Fibonacci parts of a number are found by taking away the \
    largest Fibonacci number that fits, again and again: 20 = 13 + 5 + 2. For 0 the smallest counts \
    as 0.";

/// The functions and signs of formulas and of quoted rules, and what follows "Here".
const NOTATION: [(&str, &str); 30] = [
    ("φ·", "φ = (1 + √5)/2 is the golden ratio"),
    ("⌊", "⌊x⌋ is x rounded down"),
    (" / ", "a quotient is rounded down"),
    (" % ", "x % m is the remainder of x on division by m"),
    ("..", "x..y is the integers from x to y"),
    ("rem(", "rem(x, m) is the remainder of x on division by m"),
    ("min(", "min gives the smallest of some numbers"),
    ("max(", "max gives the largest of some numbers"),
    ("sum(", "sum adds up some numbers"),
    ("size(", "size counts some numbers, with their repeats"),
    ("abs(", "abs(x) is x without its sign"),
    ("gcd(", "gcd gives the greatest common divisor"),
    ("xor(", "xor gives the nim-sum, which adds numbers in binary without carrying"),
    ("isqrt(", "isqrt(x) is the square root of x, rounded down"),
    ("golden(", "golden(x) is x times the golden ratio (1 + √5)/2, rounded down"),
    ("power_part(", "power_part(x, y) is the greatest power of y that divides x, or 0 if x is 0"),
    (
        "fibonacci_part(",
        "fibonacci_part(x) is the smallest term when x is written as a sum of different Fibonacci \
         numbers, no two of them neighbours, or 0 if x is 0",
    ),
    (
        "floor_power(",
        "floor_power(x, y) is the largest power of y that is at most x, or 0 if x is 0",
    ),
    ("odd_part(", "odd_part(x) is the largest odd divisor of x, or 0 if x is 0"),
    (
        "least_prime_factor(",
        "least_prime_factor(x) is the least prime that divides x, or x itself if x is 0 or 1 (with \
         a second number m, it is the least that does not leave 1 on division by m, or else 0)",
    ),
    (
        "prime_factor_count(",
        "prime_factor_count(x) counts the prime factors of x with repeats, and is 0 if x is 0",
    ),
    ("all(", "all(C for x in S) says that C holds for every x in S"),
    ("any(", "any(C for x in S) says that C holds for some x in S"),
    ("is_prime_power(", "is_prime_power(x) says that x is a power of a prime (1 excluded)"),
    ("divisors(", "divisors(x) lists the positive divisors of x, and none if x is 0"),
    ("digits(", "digits(x) lists the digits of x, in base 10 unless another follows x"),
    ("is_prime(", "is_prime(x) says that x is a prime"),
    ("is_square(", "is_square(x) says that x is a perfect square"),
    ("is_fibonacci(", "is_fibonacci(x) says that x is a Fibonacci number"),
    ("is_power(", "is_power(x, y) says that x is a power of y (1 included)"),
];

/// The most members of a param that are listed.
const LISTED: usize = 30;

/// Puts each explanation at the end of the paragraph that first needs it, or after the list or table.
/// From the block `self_contained` on, the text explains its own words, and only its signs are looked at.
pub fn annotate(game: &Game, mut blocks: Vec<Block>, self_contained: usize) -> Vec<Block> {
    let mut glossary = Glossary { game, known: Vec::new(), owed: Vec::new(), reads_words: true };
    let rest = blocks.split_off(self_contained.min(blocks.len()));
    let mut blocks = glossary.annotate(blocks);
    glossary.reads_words = false;
    blocks.extend(glossary.annotate(rest));
    blocks
}

#[derive(Clone, PartialEq)]
enum Meaning {
    Sentence(&'static str),
    Clause(Text),
}

struct Glossary<'g> {
    game: &'g Game,
    known: Vec<Meaning>,
    /// What has been used and is not yet explained.
    owed: Vec<Meaning>,
    reads_words: bool,
}

impl Glossary<'_> {
    fn annotate(&mut self, blocks: Vec<Block>) -> Vec<Block> {
        let mut annotated = Vec::new();
        for mut block in blocks {
            match &mut block {
                Block::Theorem(blocks) => *blocks = self.annotate(std::mem::take(blocks)),
                // A colon leads on to a list.
                Block::Paragraph(text) if !text.to_string().ends_with(':') => {
                    self.read(text);
                    text.sentence(self.explain());
                }
                Block::Heading(_) if !self.owed.is_empty() => {
                    annotated.push(Block::Paragraph(self.explain()));
                }
                other => other.texts().into_iter().for_each(|text| self.read(text)),
            }
            annotated.push(block);
        }
        annotated
    }

    fn read(&mut self, text: &Text) {
        for inline in &text.0 {
            let meanings = match inline {
                // A term is emphasised where the text itself defines it.
                Inline::Emphasis(term) => {
                    let defined = PHRASES.iter().filter(|(words, _)| words.contains(&**term));
                    self.known.extend(defined.map(|(_, meaning)| Meaning::Sentence(meaning)));
                    continue;
                }
                Inline::Words(_) if !self.reads_words => continue,
                Inline::Words(words) => {
                    let used = PHRASES.iter().filter(|(phrase, _)| words.contains(phrase));
                    used.map(|(_, meaning)| Meaning::Sentence(meaning)).collect()
                }
                Inline::Math(_) => notation(&inline.to_string()),
                Inline::Code(code) => [notation(code), params(self.game, code)].concat(),
                Inline::Strong(_) | Inline::Anchor(_) => continue,
            };
            for meaning in meanings {
                if !self.known.contains(&meaning) {
                    self.known.push(meaning.clone());
                    self.owed.push(meaning);
                }
            }
        }
    }

    fn explain(&mut self) -> Text {
        let (mut clauses, mut sentences) = (Vec::new(), Text::default());
        for meaning in self.owed.drain(..) {
            match meaning {
                Meaning::Sentence(sentence) => sentences.sentence(sentence),
                Meaning::Clause(clause) => clauses.push(clause),
            }
        }
        let link = if clauses.len() == 2 { ", and " } else { "; " };
        let mut words = Text::join(clauses, link);
        if !words.is_empty() {
            words = text!["Here ", words, "."];
        }
        words.sentence(sentences);
        words
    }
}

fn notation(formula: &str) -> Vec<Meaning> {
    let used = NOTATION.iter().filter(|(sign, _)| formula.contains(sign));
    used.map(|(_, meaning)| Meaning::Clause((*meaning).into())).collect()
}

/// Quoted rules call params by name, where formulas have their values.
fn params(game: &Game, quoted: &str) -> Vec<Meaning> {
    let names = || {
        quoted.split(|letter: char| letter.is_ascii_punctuation() && letter != '_' || letter == ' ')
    };
    let used = game.params.iter().filter(|param| names().any(|name| name == &*param.name));
    let meaning = |param: &Param, definition: &Constant| match definition {
        Constant::Number(value) => text![" is ", math![value]],
        Constant::Set(_) if param.is_list => {
            let items = param.items().filter(|items| (1..=LISTED).contains(&items.len()));
            let given = items.map(|items| code(format!("[{}]", comma_separated(items))));
            let given = given.unwrap_or("that the formal rules give".into());
            text![" is the list ", given, ", counted from 1"]
        }
        Constant::Set(set) => match short_list(game, set) {
            Some(members) => text![" holds ", members],
            None => text![" is the set that the formal rules give"],
        },
    };
    used.filter_map(|it| {
        Some(Meaning::Clause(text![code(&it.name), meaning(it, it.value.as_ref()?)]))
    })
    .collect()
}

fn short_list(game: &Game, set: &Set) -> Option<Text> {
    let members = constant_members(game, set)?;
    (1..=LISTED).contains(&members.len()).then(|| numbers(&members, "and"))
}
