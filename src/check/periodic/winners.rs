//! The winner of every start, with the least period and preperiod of that sequence.

use super::{Window, fold};
use crate::certificate::Bits;
use crate::check::Winner;
use crate::rules::Int;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Settled(Winner),
    /// `assume` excludes the start.
    Excluded,
    Unsettled,
}

/// One row of bits for each standing but a win for the first player, so that long periods stay small.
#[derive(Debug, Default)]
pub struct Winners {
    pub preperiod: usize,
    pub period: usize,
    planes: [Bits; 4],
}

const PLANES: [Standing; 4] = [
    Standing::Settled(Winner::Second),
    Standing::Settled(Winner::Draw),
    Standing::Excluded,
    Standing::Unsettled,
];

impl Winners {
    /// From the standing of each size in the window.
    pub(super) fn new(window: Window, standings: impl Iterator<Item = Standing>) -> Winners {
        let mut planes: [Bits; 4] = Default::default();
        for (size, standing) in standings.enumerate() {
            if let Some(plane) = PLANES.iter().position(|other| *other == standing) {
                planes[plane].set(size);
            }
        }
        let mut winners = Winners { preperiod: window.threshold, period: window.period, planes };
        winners.shorten();
        winners
    }

    /// The least period divides every other, so dividing out primes while one remains finds it.
    fn shorten(&mut self) {
        let (mut rest, mut prime) = (self.period, 2);
        while rest > 1 {
            if prime > rest / prime {
                prime = rest;
            }
            if rest % prime != 0 {
                prime += 1;
                continue;
            }
            rest /= prime;
            let shorter = self.period / prime;
            if self.agree(self.preperiod, shorter, self.period - shorter) {
                self.period = shorter;
            }
        }
        while self.preperiod > 0 && self.agree(self.preperiod - 1, self.period, 1) {
            self.preperiod -= 1;
        }
    }

    fn agree(&self, from: usize, shift: usize, len: usize) -> bool {
        self.planes.iter().all(|plane| plane.agree(from, from + shift, len))
    }

    /// The standing of a start of any size.
    pub fn at(&self, size: &Int) -> Standing {
        let size = fold(size, self.preperiod, self.period);
        let plane = self.planes.iter().position(|plane| plane.get(size));
        plane.map_or(Standing::Settled(Winner::First), |plane| PLANES[plane])
    }

    pub fn settles_all(&self) -> bool {
        let [.., unsettled] = &self.planes;
        unsettled.words.is_empty()
    }
}
