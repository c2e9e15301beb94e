//! The automata that all others are made from: linear comparisons, constants and digit relations.

use super::Numeration;
use super::dfa::{Dfa, DfaBuilder, ENTRIES_FOR_A_STATE, Var};
use crate::{Failure, Int};

/// A relation between the digits of its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Digitwise {
    /// The second is the place value of the last nonzero digit of the first, or both are 0.
    LowestPlace,
    /// The second is the first with a 0 appended.
    Shifted,
    /// In base 2, the third is the `xor` of the others.
    Xor,
}

/// Where a sum stands while its digits are read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sum {
    /// Its value if the digits ended here and, for Fibonacci digits, if each were one place lower.
    Near(i128, i128),
    /// It will be below the target whatever follows. A sum that will be above has no state.
    Below,
}

impl DfaBuilder {
    /// The sum of `coefficients[i] * vars[i]` equals the target, or with `or_less` is at most that.
    ///
    /// The digits of one letter add between `-down` and `up`. With `value >= 2 * down` and
    /// `lower >= down`, the next letter lowers neither below those bounds nor the value at all, in
    /// either numeration. So a sum that is then above the target stays above; likewise below.
    pub fn comparison(
        &mut self,
        vars: Vec<Var>,
        coefficients: &[i64],
        target: i64,
        or_less: bool,
    ) -> Result<Dfa, Failure> {
        let numeration = self.numeration;
        let added = |letter: usize| -> i128 {
            let digits = numeration.split(letter, coefficients.len()).into_iter();
            digits
                .zip(coefficients)
                .map(|(digit, factor)| i128::try_from(digit).unwrap_or(0) * i128::from(*factor))
                .sum()
        };
        let added: Vec<i128> = (0..self.letters(vars.len())?).map(added).collect();
        let (up, down) =
            added.iter().fold((0, 0), |(up, down), amount| (up.max(*amount), down.max(-amount)));
        // Where the sum can both rise and fall, each value between the bounds becomes a state.
        if up.min(down) > 0 {
            let unit = added.iter().copied().fold(0, num_integer::gcd);
            let states = usize::try_from(2 * (up + down) / unit).unwrap_or(usize::MAX);
            self.allow_size(states.saturating_mul(added.len() + ENTRIES_FOR_A_STATE))?;
        }
        let (target, radix) = (i128::from(target), i128::try_from(numeration.radix()).unwrap_or(2));
        let step = |sum: &Sum, letter: usize| {
            let Sum::Near(value, lower) = *sum else { return Some(Sum::Below) };
            let (value, lower) = match numeration {
                Numeration::Base(_) => {
                    (radix * value + added[letter], radix * value + added[letter])
                }
                Numeration::Fibonacci => (value + lower + added[letter], value + added[letter]),
            };
            if value > target && value >= 2 * down && lower >= down {
                None
            } else if value < target && value <= -2 * up && lower <= -up {
                or_less.then_some(Sum::Below)
            } else {
                Some(Sum::Near(value, lower))
            }
        };
        let accepts = |sum: &Sum| match *sum {
            Sum::Near(value, _) => value == target || (or_less && value < target),
            Sum::Below => true,
        };
        self.build(vars, Sum::Near(0, 0), step, accepts)
    }

    /// The variable is this natural number.
    pub fn equal_to(&mut self, var: Var, number: &Int) -> Result<Dfa, Failure> {
        let digits = self.numeration.digits(number);
        let step = |read: &usize, digit: usize| match (*read, digit) {
            (0, 0) => Some(0),
            _ => (digits.get(*read) == Some(&digit)).then_some(read + 1),
        };
        self.build(vec![var], 0, step, |read| *read == digits.len())
    }

    /// The relation on the variables 0, 1 and so on.
    pub fn digitwise(&mut self, relation: Digitwise) -> Result<Dfa, Failure> {
        let radix = self.numeration.radix();
        let pair = move |letter: usize| (letter / radix, letter % radix);
        match relation {
            // The state is 0 while both are 0, then 1 until the 1 of the second, and then 2.
            Digitwise::LowestPlace => {
                let step = |state: &u8, letter| match (*state, pair(letter)) {
                    (state, (0, 0)) => Some(state),
                    (0 | 1, (1.., 0)) => Some(1),
                    (0 | 1, (1.., 1)) => Some(2),
                    _ => None,
                };
                self.build(vec![0, 1], 0, step, |state| *state != 1)
            }
            // The state is the last digit of the second, which must be the next of the first.
            Digitwise::Shifted => {
                let step = |due: &usize, letter| {
                    Some(pair(letter)).filter(|(first, _)| first == due).map(|(_, second)| second)
                };
                self.build(vec![0, 1], 0, step, |due| *due == 0)
            }
            Digitwise::Xor => {
                let step =
                    |(): &(), letter: usize| letter.count_ones().is_multiple_of(2).then_some(());
                self.build(vec![0, 1, 2], (), step, |()| true)
            }
        }
    }
}
