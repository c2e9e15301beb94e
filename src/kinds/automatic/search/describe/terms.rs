//! The numbers that a description may speak of, each with its value at every sample.

use kernel::automata::Numeration;
use kernel::{Game, Int, Player, Position, comma_separated, number_theory};

type Join = fn(i64, i64) -> i64;

/// An expression of the rules language, and its values.
#[derive(Clone)]
pub struct Term {
    pub text: String,
    /// Roughly how hard it is to read.
    pub cost: usize,
    /// Whether it needs brackets as an operand of `%` or `*`, or on the right of `-`.
    pub is_sum: bool,
    pub values: Vec<i64>,
}

pub struct Samples {
    pub numeration: Numeration,
    pub count: usize,
    /// The unbounded numbers.
    pub tracks: Vec<Term>,
    /// The other memory.
    pub fixed: Vec<Term>,
    /// Whether the first player is to move, in a game where that matters.
    pub turn: Option<Vec<bool>>,
    /// The array's name, where the tracks are exactly one array.
    array: Option<String>,
}

impl Term {
    pub fn operand(&self) -> String {
        if self.is_sum { format!("({})", self.text) } else { self.text.clone() }
    }

    pub fn map(&self, text: String, cost: usize, value: impl Fn(i64) -> i64) -> Term {
        Term {
            text,
            cost: self.cost + cost,
            is_sum: false,
            values: self.values.iter().copied().map(value).collect(),
        }
    }

    pub fn join(&self, other: &Term, text: String, value: impl Fn(i64, i64) -> i64) -> Term {
        let values = self.values.iter().zip(&other.values).map(|(a, b)| value(*a, *b)).collect();
        Term { text, cost: self.cost + other.cost + 1, is_sum: false, values }
    }

    pub fn minus(&self, other: &Term) -> Term {
        Term {
            is_sum: true,
            ..self.join(other, format!("{} - {}", self.text, other.operand()), |a, b| a - b)
        }
    }

    pub fn shifted(&self, amount: i64) -> Term {
        let sign = if amount < 0 { '-' } else { '+' };
        match amount {
            0 => self.clone(),
            _ => Term {
                is_sum: true,
                ..self.map(format!("{} {sign} {}", self.text, amount.abs()), 1, |it| it + amount)
            },
        }
    }

    pub fn times(&self, factor: i64) -> Term {
        self.map(format!("{factor} * {}", self.operand()), 1, |value| factor * value)
    }

    pub fn modulo(&self, modulus: i64) -> Term {
        self.map(format!("{} % {modulus}", self.operand()), 1, |value| value.rem_euclid(modulus))
    }

    /// The place value of the last digit that is not 0. The term is never negative.
    pub fn lowest_place(&self, numeration: Numeration) -> Term {
        match numeration {
            Numeration::Base(base) => self
                .apply(format!("power_part({}, {base})", self.text), |it| {
                    number_theory::power_part(it, &base.into())
                }),
            Numeration::Fibonacci => {
                self.apply(format!("fibonacci_part({})", self.text), number_theory::fibonacci_part)
            }
        }
    }

    pub fn apply(&self, text: String, function: impl Fn(&Int) -> Int) -> Term {
        self.map(text, 3, |value| function(&value.into()).to_i64().unwrap_or(0))
    }
}

/// `function(a, b, ...)`, or the term itself if there is only one.
pub fn fold(function: &str, terms: &[&Term], join: Join) -> Term {
    let text = || format!("{function}({})", comma_separated(terms.iter().map(|term| &term.text)));
    terms[1..]
        .iter()
        .fold(terms[0].clone(), |all, term| Term { cost: 1, ..all.join(term, text(), join) })
}

impl Samples {
    /// `None` if a number is too large to compute with in machine words.
    pub fn new(
        game: &Game,
        numeration: Numeration,
        tracks: &[usize],
        positions: &[Position],
    ) -> Option<Samples> {
        let names = game.slot_names();
        let column = |slot: usize| {
            let values = positions
                .iter()
                .map(|it| it.values[slot].to_i64().filter(|_| it.values[slot].bits() < 50));
            Some(Term {
                text: names[slot].clone(),
                cost: 0,
                is_sum: false,
                values: values.collect::<Option<_>>()?,
            })
        };
        let slots = positions.first()?.values.len();
        let turns = Vec::from_iter(positions.iter().map(|position| position.turn == Player::First));
        let array = game.variables().find(|variable| variable.slots().eq(tracks.iter().copied()));
        Some(Samples {
            numeration,
            count: positions.len(),
            tracks: tracks.iter().copied().map(column).collect::<Option<_>>()?,
            fixed: (0..slots)
                .filter(|slot| !tracks.contains(slot))
                .map(column)
                .collect::<Option<_>>()?,
            turn: turns.contains(&false).then_some(turns),
            array: array.map(|variable| variable.name.to_string()),
        })
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&Term, &Term)> {
        let later = |(place, a)| self.tracks[place + 1..].iter().map(move |b| (a, b));
        self.tracks.iter().enumerate().flat_map(later)
    }

    /// The least, the greatest and the sum of all tracks, where there are several.
    pub fn of_all(&self) -> Option<[Term; 3]> {
        let all = Vec::from_iter(&self.tracks);
        let joins: [(&str, Join); 3] =
            [("min", i64::min), ("max", i64::max), ("sum", |a, b| a + b)];
        let term = |(name, join)| match (fold(name, &all, join), &self.array) {
            (term, Some(array)) if all.len() > 2 => {
                Term { text: format!("{name}({array})"), ..term }
            }
            (term, _) if name == "sum" => Term {
                text: Vec::from_iter(all.iter().map(|it| &*it.text)).join(" + "),
                is_sum: true,
                ..term
            },
            (term, _) => term,
        };
        (all.len() > 1).then(|| joins.map(term))
    }

    /// Terms that are never negative.
    pub fn naturals(&self) -> Vec<Term> {
        let mut terms = self.tracks.clone();
        terms.extend(self.of_all().into_iter().flatten());
        for (a, b) in self.pairs() {
            terms.push(a.join(b, format!("abs({} - {})", a.text, b.text), |a, b| (a - b).abs()));
            if self.tracks.len() > 2 {
                terms.push(Term {
                    is_sum: true,
                    ..a.join(b, format!("{} + {}", a.text, b.text), |a, b| a + b)
                });
                terms.extend([fold("min", &[a, b], i64::min), fold("max", &[a, b], i64::max)]);
            }
        }
        terms
    }

    pub fn differences(&self) -> Vec<Term> {
        self.pairs().flat_map(|(a, b)| [a.minus(b), b.minus(a)]).collect()
    }
}
