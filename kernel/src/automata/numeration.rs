//! Ways of writing natural numbers as digits.

use std::fmt;

use crate::{Int, number_theory};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numeration {
    /// From 2 to 10.
    Base(usize),
    /// Zeckendorf's: the places are worth 1, 2, 3, 5, 8 and so on, and no two 1s are adjacent.
    Fibonacci,
}

impl Numeration {
    pub fn parse(text: &str) -> Option<Numeration> {
        (2..=10)
            .map(Numeration::Base)
            .chain([Numeration::Fibonacci])
            .find(|it| it.to_string() == text)
    }

    /// How many different digits there are.
    pub fn radix(self) -> usize {
        match self {
            Numeration::Base(base) => base,
            Numeration::Fibonacci => 2,
        }
    }

    /// The digits of a natural number, the leading one first; none for 0.
    pub fn digits(self, number: &Int) -> Vec<usize> {
        match self {
            _ if number.is_zero() => Vec::new(),
            Numeration::Base(base) => number_theory::digits(number, &base.into())
                .iter()
                .filter_map(Int::to_usize)
                .collect(),
            Numeration::Fibonacci => number_theory::zeckendorf(number)
                .into_iter()
                .map(|(_, used)| usize::from(used))
                .collect(),
        }
    }

    pub fn value(self, digits: impl IntoIterator<Item = usize>) -> Int {
        // `lower` is what the digits would be worth if each were moved one place down.
        let (mut value, mut lower) = (Int::ZERO, Int::ZERO);
        for digit in digits.into_iter().map(Int::from) {
            let shifted = match self {
                Numeration::Base(base) => &value * &base.into(),
                Numeration::Fibonacci => &value + &lower,
            };
            (value, lower) = (&shifted + &digit, &value + &digit);
        }
        value
    }

    /// The letters that spell these natural numbers together, padded with zeros to one length.
    pub fn word(self, numbers: &[Int]) -> Vec<usize> {
        let all: Vec<Vec<usize>> = numbers.iter().map(|number| self.digits(number)).collect();
        let digit = |digits: &Vec<usize>, place: usize| {
            digits.len().checked_sub(place + 1).map_or(0, |at| digits[at])
        };
        let letter = |place| {
            all.iter().fold(0, |letter, digits| letter * self.radix() + digit(digits, place))
        };
        (0..all.iter().map(Vec::len).max().unwrap_or(0)).rev().map(letter).collect()
    }

    /// The digits in a letter for `count` numbers. The first number's is the most significant.
    pub fn split(self, mut letter: usize, count: usize) -> Vec<usize> {
        let mut digits = vec![0; count];
        for digit in digits.iter_mut().rev() {
            (*digit, letter) = (letter % self.radix(), letter / self.radix());
        }
        digits
    }

    /// The `count` numbers that a word spells.
    pub fn numbers(self, word: &[usize], count: usize) -> Vec<Int> {
        let letters: Vec<Vec<usize>> =
            word.iter().map(|letter| self.split(*letter, count)).collect();
        (0..count).map(|track| self.value(letters.iter().map(|digits| digits[track]))).collect()
    }
}

impl fmt::Display for Numeration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Numeration::Base(base) => write!(f, "base {base}"),
            Numeration::Fibonacci => write!(f, "fibonacci"),
        }
    }
}
