//! The winner of every start, with the least period and preperiod of that sequence.

use super::{Window, fold};
use crate::certificate::Bits;
use crate::check::{Winner, repeats};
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
        let agree = |from, shift, len| {
            winners.planes.iter().all(|plane| plane.agree(from, from + shift, len))
        };
        (winners.preperiod, winners.period) =
            repeats::least(window.threshold, window.period, agree);
        winners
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
