//! The winner of every start, with the least period and preperiod of that sequence.

use super::Window;
use super::words::Stretch;
use crate::certificate::Bits;
use crate::kinds::repeats;
use crate::{Int, Winner};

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
    /// From the standing of each size in the window. In a stretch that is the mark of its starts.
    pub(super) fn new(
        window: Window,
        standing: impl Fn(usize) -> Standing,
        stretch: Option<&Stretch>,
    ) -> Winners {
        let mut planes: [Bits; 4] = Default::default();
        let words = window.end().div_ceil(64);
        let copied = stretch.map_or(0..0, |stretch| stretch.words.clone());
        if let Some(starts) = stretch.map(|stretch| stretch.starts) {
            for (plane, marks) in planes.iter_mut().zip([&starts.lost, &starts.drawn]) {
                if let Some(marks) = marks.words.get(copied.clone()) {
                    plane.words.reserve_exact(words);
                    plane.words.resize(copied.start, 0);
                    plane.words.extend(marks);
                }
            }
        }
        let others = (0..copied.start).chain(copied.end..words);
        for size in others.flat_map(|word| window.sizes_in(word)) {
            let standing = standing(size);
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

    /// The size below `preperiod + period` that stands for this one.
    pub fn fold(&self, size: &Int) -> usize {
        repeats::fold_int(size, self.preperiod, self.period)
    }

    /// Each standing but a win for the first player, with the folded sizes that have it.
    pub fn planes(&self) -> impl Iterator<Item = (Standing, &Bits)> {
        PLANES.into_iter().zip(&self.planes)
    }

    /// The standing of a start of any size.
    pub fn at(&self, size: &Int) -> Standing {
        let size = self.fold(size);
        let plane = self.planes().find(|(_, sizes)| sizes.get(size));
        plane.map_or(Standing::Settled(Winner::First), |(standing, _)| standing)
    }

    pub fn settles_all(&self) -> bool {
        let [.., unsettled] = &self.planes;
        unsettled.words.is_empty()
    }
}
