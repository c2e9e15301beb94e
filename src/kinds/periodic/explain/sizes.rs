//! A set of pile sizes that repeats, as the shortest condition that we can find for it.

use kernel::Int;
use kernel::term::Comparison::{AtLeast, Equal, Unequal};

use crate::document::blocks::{Text, Token, math, text};
use crate::english::words::{entries, numbers};

/// The most numbers in a condition that is meant to be read.
const READABLE: usize = 60;

/// The sizes in `also`, and those from `from` on with one of the residues that are not in `except`.
#[derive(Debug, Default)]
pub struct SizeSet {
    period: usize,
    residues: Vec<usize>,
    from: usize,
    also: Vec<usize>,
    except: Vec<usize>,
}

impl SizeSet {
    /// `holds` repeats with `period` from `preperiod` on, and is `None` where either answer will do.
    pub fn new(preperiod: usize, period: usize, holds: impl Fn(usize) -> Option<bool>) -> SizeSet {
        let mut pattern = vec![false; period];
        for size in preperiod..preperiod + period {
            pattern[size % period] = holds(size) == Some(true);
        }
        let repeats = |shorter: &usize| {
            period.is_multiple_of(*shorter) && pattern[*shorter..] == pattern[..period - shorter]
        };
        let period = (1..period).find(repeats).unwrap_or(period);
        let residues: Vec<usize> = (0..period).filter(|residue| pattern[*residue]).collect();
        let early: Vec<Option<bool>> = (0..preperiod).map(&holds).collect();
        let fits = |size: &usize| pattern[size % period];
        let sizes = |answer| (0..preperiod).filter(|size| early[*size] == Some(answer)).collect();
        let (members, mut except): (Vec<usize>, Vec<usize>) = (sizes(true), sizes(false));
        except.retain(fits);
        let from = except.last().and_then(|last| (last + 1..).find(fits)).unwrap_or(0);
        let listed = |from, except| {
            let also = members.iter().copied().filter(|size| *size < from || !fits(size)).collect();
            SizeSet { period, residues: residues.clone(), from, also, except }
        };
        let (with_bound, with_exceptions) = (listed(from, Vec::new()), listed(0, except));
        if with_exceptions.length() < with_bound.length() { with_exceptions } else { with_bound }
    }

    pub fn is_empty(&self) -> bool {
        self.residues.is_empty() && self.also.is_empty()
    }

    pub fn is_everything(&self) -> bool {
        self.residues.len() == self.period && self.from == 0 && self.except.is_empty()
    }

    pub fn is_readable(&self) -> bool {
        self.length() <= READABLE
    }

    /// How many numbers the condition has.
    pub fn length(&self) -> usize {
        let lists = [&self.residues, &self.also, &self.except];
        lists.iter().map(|list| entries(list).len()).sum::<usize>() + usize::from(self.from > 0)
    }

    /// `n = 1, or n ≡ 0 or 7 (mod 13) and n ≥ 20`, for a set that is not empty.
    pub fn condition(&self, pile: &str) -> Text {
        self.counted_from(0, pile)
    }

    /// The same for the size less `zero`, which is a multiple of the period.
    pub fn counted_from(&self, zero: usize, pile: &str) -> Text {
        let shown = |size: &usize| &Int::from(*size) - &zero.into();
        let list = |sizes: &[usize]| numbers(&Vec::from_iter(sizes.iter().map(shown)), "or");
        let mut parts = Vec::new();
        match (self.period, self.residues.as_slice()) {
            (_, []) | (1, _) => {}
            (2, [0]) => parts.push(text![math![pile], " is even"]),
            (2, [1]) => parts.push(text![math![pile], " is odd"]),
            (period, residues) => {
                let modulo = math![Token::Modulo(period.into())];
                let residues = numbers(residues, "or");
                parts.push(text![math![pile, Token::Congruent], " ", residues, " ", modulo]);
            }
        }
        if self.from > 0 || self.period == 1 && self.is_everything() {
            parts.push(math![pile, AtLeast, &shown(&self.from)]);
        }
        match self.except.as_slice() {
            [] => {}
            [size] => parts.push(math![pile, Unequal, &shown(size)]),
            sizes => parts.push(text![math![pile], " is not ", list(sizes)]),
        }
        let also = text![math![pile, Equal], " ", list(&self.also)];
        match (self.also.is_empty(), parts.is_empty()) {
            (true, _) => Text::join(parts, " and "),
            (false, true) => also,
            (false, false) => text![also, ", or when ", Text::join(parts, " and ")],
        }
    }
}
