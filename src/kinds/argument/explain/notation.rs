//! Terms and conditions as a proof prints them, with a letter for each function that has no sign.

use kernel::term::{Comparison, Cond, Fold, Function, Listing, Num, Operator, Set, Test};
use kernel::{Game, Int, comma_separated};

use crate::document::blocks::{Inline, Text, Token, math, text};
use crate::english::constants::constant;
use crate::english::words::{code, has_list, player, series};
use crate::kinds::argument::search::unused_name;

/// How tightly a printed term holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grip {
    /// `x mod m` and `x ⊕ y`.
    Loose,
    Sum,
    Product,
    Atom,
}

pub struct Notation<'g> {
    game: &'g Game,
    /// Letters for single terms, by the terms' text in the rules language.
    pub letters: Vec<(String, String)>,
    /// The quotients that leave no remainder, likewise.
    pub exact: Vec<String>,
    /// Letters for functions, by their meanings.
    functions: Vec<(String, String)>,
    /// Definitions that are still to be printed.
    owed: Vec<Text>,
    /// Whether a term has been met that only the rules language can say.
    has_no_signs: bool,
    pub is_in_theorem: bool,
}

const NIM_SUM: &str = "x ⊕ y";

fn formula(text: String) -> Text {
    Inline::Math(vec![Token::Formula(text)]).into()
}

impl<'g> Notation<'g> {
    pub fn new(game: &'g Game) -> Notation<'g> {
        Notation {
            game,
            letters: Vec::new(),
            exact: Vec::new(),
            functions: Vec::new(),
            owed: Vec::new(),
            has_no_signs: false,
            is_in_theorem: true,
        }
    }

    /// The sentence that explains what has been used since the last one.
    pub fn definitions(&mut self) -> Text {
        let owed = std::mem::take(&mut self.owed);
        if owed.is_empty() { text![] } else { text!["Here ", Text::join(owed, ", and "), "."] }
    }

    /// The first of these letters that is still free.
    pub fn fresh(&self, letters: &str) -> String {
        let is_free =
            |name: &String| self.letters.iter().chain(&self.functions).all(|it| it.1 != *name);
        let plain =
            letters.chars().map(String::from).filter(|it| unused_name(self.game, it) == *it);
        let numbered =
            (2..).map(|number| unused_name(self.game, &format!("{}{number}", &letters[..1])));
        plain.chain(numbered).find(is_free).unwrap_or_default()
    }

    /// The letters that suit a function which has no sign, what it is of an argument, and that argument.
    pub fn meaning<'n>(&mut self, number: &'n Num) -> Option<(&'static str, [String; 2], &'n Num)> {
        if let Num::Binary(Operator::Remainder, whole, modulus, _) = number {
            let is_long = matches!(**modulus, Num::Binary(..)) && !self.is_in_theorem;
            let by = is_long.then(|| self.within(modulus, Grip::Loose))?;
            return Some((
                "rst",
                ["the remainder of ".into(), format!(" on division by {by}")],
                whole,
            ));
        }
        let (of, base) = match number {
            Num::Call(_, arguments, _) => (&arguments[0], arguments.get(1)),
            Num::Fold(_, set, _) => match &**set {
                Set::Call(Listing::Digits, arguments, _) => (&arguments[0], arguments.get(1)),
                _ => return None,
            },
            _ => return None,
        };
        let is_named = !matches!(
            number,
            Num::Call(Function::Min | Function::Max | Function::Xor | Function::Gcd, ..)
        );
        let base = base.filter(|_| is_named).map(|it| self.within(it, Grip::Atom));
        let in_base = base.as_ref().map_or(String::new(), |it| format!(" in base {it}"));
        let (letters, before, after) = match (number, base) {
            (Num::Call(Function::PowerPart, ..), Some(base)) => (
                "PQR",
                format!("the greatest power of {base} that divides "),
                " (or 0, for 0)".into(),
            ),
            (Num::Call(Function::FloorPower, ..), Some(base)) => {
                ("PQG", format!("the largest power of {base} that is at most "), String::new())
            }
            (Num::Call(Function::LeastPrimeFactor, ..), Some(base)) => (
                "PQL",
                "the least prime factor of ".into(),
                format!(" that is not 1 more than a multiple of {base}"),
            ),
            (Num::Call(Function::LeastPrimeFactor, ..), None) => {
                ("PQL", "the least prime factor of ".into(), String::new())
            }
            (Num::Call(Function::OddPart, ..), _) => {
                ("QMU", "the largest odd divisor of ".into(), String::new())
            }
            (Num::Call(Function::FibonacciPart, ..), _) => (
                "FGH",
                "the smallest term when ".into(),
                " is written as a sum of Fibonacci numbers, taking the largest that fits each time"
                    .into(),
            ),
            (Num::Call(Function::PrimeFactorCount, ..), _) => {
                ("ΩWC", "the number of prime factors of ".into(), ", with repeats".into())
            }
            (Num::Fold(Fold::Sum, ..), _) => ("STU", "the sum of the digits of ".into(), in_base),
            _ => return None,
        };
        Some((letters, [before, after], of))
    }

    /// Gives a term a letter of its own, and says what it is.
    pub fn name(&mut self, number: &Num) -> Option<Text> {
        let (letters, [before, after], of) = self.meaning(number)?;
        let (letter, of) = (self.fresh(&format!("{}stu", letters.to_lowercase())), self.number(of));
        self.letters.push((number.to_string(), letter.clone()));
        Some(text![math![&*letter], " be ", before, of, after.trim_end_matches(" (or 0, for 0)")])
    }

    fn function(
        &mut self,
        key: String,
        letters: &str,
        definition: impl FnOnce(&str) -> Text,
    ) -> String {
        if let Some((_, letter)) = self.functions.iter().find(|it| it.0 == key) {
            return letter.clone();
        }
        let letter = if letters.is_empty() { String::new() } else { self.fresh(letters) };
        self.owed.push(definition(&letter));
        self.functions.push((key, letter.clone()));
        letter
    }

    pub fn number(&mut self, number: &Num) -> Text {
        let text = self.within(number, Grip::Loose);
        if std::mem::take(&mut self.has_no_signs) { code(number) } else { formula(text) }
    }

    fn within(&mut self, number: &Num, least: Grip) -> String {
        let (text, grip) = self.term(number);
        if grip < least { format!("({text})") } else { text }
    }

    fn list(&mut self, all: &[Num]) -> String {
        comma_separated(all.iter().map(|it| self.within(it, Grip::Loose)))
    }

    fn term(&mut self, number: &Num) -> (String, Grip) {
        let written = number.to_string();
        if let Some((_, letter)) = self.letters.iter().find(|it| it.0 == written) {
            return (letter.clone(), Grip::Atom);
        }
        if let Some((letters, [before, after], of)) = self.meaning(number) {
            let define = |letter: &str| {
                text![formula(format!("{letter}(x)")), " is ", &*before, math!["x"], &*after]
            };
            let letter = self.function(format!("{before}{after}"), letters, define);
            return (format!("{letter}({})", self.within(of, Grip::Loose)), Grip::Atom);
        }
        let text = match number {
            Num::Literal(value, _) if value.is_negative() => {
                return (format!("−{}", value.abs()), Grip::Sum);
            }
            Num::Literal(value, _) => value.to_string(),
            Num::Binary(operator, a, b, _) => {
                return self.binary(*operator, a, b, self.exact.contains(&written));
            }
            Num::Call(Function::Negate, inner, _) => {
                return (format!("−{}", self.within(&inner[0], Grip::Product)), Grip::Sum);
            }
            Num::Call(Function::Xor, all, _) => {
                let meaning = " is the nim-sum, which adds two numbers in binary without carrying";
                self.function(NIM_SUM.into(), "", |_| text![formula(NIM_SUM.into()), meaning]);
                return (
                    Vec::from_iter(all.iter().map(|it| self.within(it, Grip::Product))).join(" ⊕ "),
                    Grip::Loose,
                );
            }
            Num::Call(Function::Abs, inner, _) => format!("|{}|", self.list(inner)),
            Num::Call(Function::Golden, inner, _) => {
                format!("⌊φ·{}⌋", self.within(&inner[0], Grip::Atom))
            }
            Num::Call(function, all, _) => {
                format!("{}({})", kernel::term::Builtin::Function(*function).name(), self.list(all))
            }
            Num::Element(array, index, _) => {
                format!("{}[{}]", array.name, self.within(index, Grip::Loose))
            }
            Num::If(..) => {
                self.has_no_signs = true;
                written
            }
            _ => written,
        };
        (text, Grip::Atom)
    }

    fn binary(&mut self, operator: Operator, a: &Num, b: &Num, is_exact: bool) -> (String, Grip) {
        let mut both = |left: Grip, right: Grip| (self.within(a, left), self.within(b, right));
        match operator {
            Operator::Add | Operator::Subtract => {
                let (a, b) = both(Grip::Sum, Grip::Product);
                (
                    format!("{a} {} {b}", if operator == Operator::Add { '+' } else { '−' }),
                    Grip::Sum,
                )
            }
            Operator::Multiply => {
                let (left, right) = both(Grip::Product, Grip::Product);
                let is_letter = right.starts_with(|it: char| it.is_alphabetic() || it == '(')
                    && !right.chars().nth(1).is_some_and(char::is_alphabetic);
                (
                    format!(
                        "{left}{}{right}",
                        if constant(a).is_some() && is_letter { "" } else { "·" }
                    ),
                    Grip::Product,
                )
            }
            Operator::Divide => {
                let (a, b) = both(Grip::Product, Grip::Atom);
                if is_exact {
                    (format!("{a}/{b}"), Grip::Product)
                } else {
                    (format!("⌊{a}/{b}⌋"), Grip::Atom)
                }
            }
            Operator::Remainder => {
                let (a, b) = both(Grip::Product, Grip::Atom);
                (format!("{a} mod {b}"), Grip::Loose)
            }
            Operator::Power => {
                let (a, b) = both(Grip::Atom, Grip::Atom);
                (format!("{a}^{b}"), Grip::Product)
            }
        }
    }

    /// A clause that can be read in one way only.
    pub fn condition(&mut self, condition: &Cond) -> Text {
        let words = self.clause(condition);
        if std::mem::take(&mut self.has_no_signs) { code(condition) } else { words }
    }

    /// `n ≡ 1 or 2 (mod 4)`.
    fn residues(&mut self, parts: &[Cond]) -> Option<Text> {
        let residue = |part: &Cond| {
            let Cond::Compare(left, links) = part else { return None };
            let (Num::Binary(Operator::Remainder, whole, modulus, _), [(Comparison::Equal, rest)]) =
                (&**left, links.as_slice())
            else {
                return None;
            };
            let (modulus, rest) = (constant(modulus)?.clone(), constant(rest)?.clone());
            (!rest.is_negative() && rest < modulus)
                .then(|| (left.to_string(), Num::clone(whole), modulus, rest))
        };
        let all = parts.iter().map(residue).collect::<Option<Vec<_>>>()?;
        let (left, whole, modulus, _) =
            all.first().filter(|first| all.iter().all(|it| it.0 == first.0))?;
        let rests = series(all.iter().map(|it| math![&it.3]), "or");
        let is_named = self.letters.iter().any(|it| it.0 == *left);
        (!is_named).then(|| {
            text![
                self.number(whole),
                " ",
                math![Token::Congruent],
                " ",
                rests,
                " ",
                math![Token::Modulo(modulus.clone())]
            ]
        })
    }

    fn clause(&mut self, condition: &Cond) -> Text {
        match condition {
            Cond::And(parts) => self.conjunction(parts),
            Cond::Or(parts) => {
                if let Some(words) = self.residues(parts) {
                    return words;
                }
                let parts = Vec::from_iter(parts.iter().map(|it| self.condition(it)));
                if parts.iter().any(has_list) {
                    text!["either ", Text::join(parts, ", or ")]
                } else {
                    series(parts, "or")
                }
            }
            Cond::Not(inner) => self.property(inner, " is not ").unwrap_or_else(|| code(condition)),
            Cond::Turn(turn) => text![player(self.game, *turn), " is to move"],
            Cond::Compare(left, links) if links.len() == 1 => {
                self.comparison(left, links[0].0, &links[0].1)
            }
            _ => self.property(condition, " is ").unwrap_or_else(|| code(condition)),
        }
    }

    /// A lower and an upper bound on one term are one chain.
    fn conjunction(&mut self, parts: &[Cond]) -> Text {
        let bound = |part: &Cond, signs: [Comparison; 2]| match part {
            Cond::Compare(left, links) if signs.contains(&links[0].0) => {
                Some((Num::clone(left), links[0].0 == signs[0], links[0].1.clone()))
            }
            _ => None,
        };
        let (lower, upper) =
            ([Comparison::Greater, Comparison::AtLeast], [Comparison::Less, Comparison::AtMost]);
        // A bound on a term may also be written with that term on the right.
        let turned = |it: (Num, bool, Num)| (it.2, it.1, it.0);
        let bounds = |part: &Cond, own, other| {
            bound(part, own).into_iter().chain(bound(part, other).map(turned))
        };
        let (mut rest, mut clauses) = (Vec::from_iter(parts), Vec::new());
        while !rest.is_empty() {
            let part = rest.remove(0);
            let chain = rest.iter().enumerate().find_map(|(at, other)| {
                let pairs = [(part, *other), (*other, part)].into_iter();
                let mut pairs = pairs.flat_map(|(a, b)| {
                    bounds(a, lower, upper).flat_map(move |low| {
                        bounds(b, upper, lower).map(move |high| (low.clone(), high))
                    })
                });
                pairs
                    .find(|(low, high)| {
                        low.0.to_string() == high.0.to_string() && constant(&low.0).is_none()
                    })
                    .map(|it| (at, it))
            });
            clauses.push(match chain {
                Some((at, (low, high))) => {
                    rest.remove(at);
                    let sign = |is_strict| if is_strict { "<" } else { "≤" };
                    let [least, middle, most] =
                        [&low.2, &low.0, &high.2].map(|it| self.within(it, Grip::Loose));
                    formula(format!("{least} {} {middle} {} {most}", sign(low.1), sign(high.1)))
                }
                None if matches!(part, Cond::Or(_)) => text!["(", self.condition(part), ")"],
                None => self.condition(part),
            });
        }
        series(clauses, "and")
    }

    fn property(&mut self, condition: &Cond, is: &str) -> Option<Text> {
        let (of, what) = match condition {
            Cond::Test(test, arguments, _) => (
                &arguments[0],
                match test {
                    Test::Prime => text!["a prime"],
                    Test::PrimePower => text!["a power of a prime"],
                    Test::Square => text!["a perfect square"],
                    Test::Fibonacci => text!["a Fibonacci number"],
                    Test::Power => {
                        if self.is_in_theorem {
                            self.function("power".into(), "", |_| {
                                text![math![1], " counts as a power"]
                            });
                        }
                        text!["a power of ", formula(self.within(&arguments[1], Grip::Atom))]
                    }
                },
            ),
            Cond::In(digit, set) => {
                let Set::Call(Listing::Digits, arguments, _) = &**set else { return None };
                let base = arguments.get(1).map(|it| text![" in base ", self.number(it)]);
                (
                    &**digit,
                    text!["a digit of ", self.number(&arguments[0]), base.unwrap_or_default()],
                )
            }
            _ => return None,
        };
        Some(text![self.number(of), is, what])
    }

    fn comparison(&mut self, left: &Num, sign: Comparison, right: &Num) -> Text {
        let is_named = self.letters.iter().any(|it| it.0 == left.to_string());
        if let (
            Num::Binary(Operator::Remainder, whole, modulus, _),
            Comparison::Equal | Comparison::Unequal,
            false,
        ) = (left, sign, is_named)
        {
            let (holds, rest) = (sign == Comparison::Equal, constant(right));
            let not = if holds { "" } else { "not " };
            match (constant(modulus), rest) {
                (Some(two), Some(rest))
                    if *two == Int::from(2) && !rest.is_negative() && rest < two =>
                {
                    return text![
                        self.number(whole),
                        if rest.is_zero() == holds { " is even" } else { " is odd" }
                    ];
                }
                (None, Some(rest))
                    if rest.is_zero()
                        && kernel::term::Node::Num(modulus)
                            .reads(|it| !matches!(it, kernel::term::Input::Param(_))) =>
                {
                    return text![
                        self.number(modulus),
                        if holds { " divides " } else { " does not divide " },
                        self.number(whole)
                    ];
                }
                (_, Some(rest)) if rest.is_zero() => {
                    return text![
                        self.number(whole),
                        " is ",
                        not,
                        "a multiple of ",
                        self.number(modulus)
                    ];
                }
                (Some(modulus), Some(rest)) if rest.is_positive() && rest < modulus => {
                    let sign = if holds { Token::Congruent } else { Token::Incongruent };
                    return text![
                        self.number(whole),
                        " ",
                        math![sign, rest, Token::Modulo(modulus.clone())]
                    ];
                }
                _ => {}
            }
        }
        let [left, right] = [left, right].map(|it| self.within(it, Grip::Loose));
        formula(format!("{left} {} {right}", Token::Compare(sign)))
    }
}
