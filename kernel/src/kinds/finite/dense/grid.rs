//! Where the bit of each position of a box lies.
//!
//! A row runs along one axis, and is filled up to whole words. The axes before that one choose a
//! slab, and those after it a row of the slab.

use std::ops::Range;

use super::certificate::Layout;
use crate::lanes::signed;
use crate::{BadShape, Failure, Flaw, Game, Inapplicable, Int, Limits, Player, Position};

const MOST_AXES: usize = 64;
const MOST_RAYS: usize = 256;
/// A move may begin so many steps along its ray. One that begins further is tried value by value.
const RAY_STEPS: usize = 16;

#[derive(Clone, Debug)]
pub struct Grid {
    /// By slot, and then the turn if it matters.
    pub axes: Vec<Axis>,
    /// The slot along which rows run.
    pub along: usize,
    pub partisan: bool,
    /// The bits of a row, the rows of a slab, and the slabs.
    pub width: usize,
    pub rows: usize,
    pub slabs: usize,
    pub rays: Vec<Ray>,
}

#[derive(Clone, Debug)]
pub struct Axis {
    pub from: i64,
    /// 1 or -1, as the values go up or down from there.
    pub sign: i64,
    pub len: usize,
    /// What a step along it adds to the place of the bit, and to the rank in the order.
    pub stride: usize,
    pub weight: usize,
}

#[derive(Clone, Debug)]
pub struct Ray {
    pub amounts: Vec<u32>,
    /// How far back the bit lies after taking them once.
    pub offset: usize,
    /// How many bits before a slab its shadow is kept for.
    pub memory: usize,
}

/// Part of a row, from the beginning of a word.
#[derive(Clone, Debug)]
pub struct Block {
    /// The place of the first bit, which is so many steps along the row.
    pub first: usize,
    pub steps: usize,
    pub len: usize,
}

impl Axis {
    pub fn value(&self, steps: usize) -> i64 {
        self.from + self.sign * signed(steps)
    }

    pub fn steps(&self, value: i64) -> Option<usize> {
        let steps = usize::try_from(value.checked_sub(self.from)?.checked_mul(self.sign)?).ok()?;
        (steps < self.len).then_some(steps)
    }

    /// The least and the greatest value.
    pub fn bounds(&self) -> (i64, i64) {
        let last = self.value(self.len - 1);
        (self.from.min(last), self.from.max(last))
    }
}

impl Block {
    pub fn words(&self) -> Range<usize> {
        self.first / 64..(self.first + self.len).div_ceil(64)
    }
}

impl Grid {
    pub fn new(game: &Game, layout: &Layout, limits: &Limits) -> Result<Grid, Failure> {
        if game.heaps.is_some() {
            return Err(Flaw::Inapplicable(Inapplicable::OnHeaps).at("the box"));
        }
        let (mut names, partisan) = (game.slot_names(), game.is_partisan());
        let slots = names.len();
        names.extend(partisan.then(|| "turn".to_string()));
        let misshapen = || Flaw::BadShape(BadShape::Axes).at("the box");
        if layout.axes.len() != names.len() || names.len() > MOST_AXES {
            return Err(misshapen());
        }
        let mut axes = Vec::new();
        let mut places = Vec::new();
        for name in &names {
            let place = layout.axes.iter().position(|it| it.name == *name).ok_or_else(misshapen)?;
            let (from, to) = (i64::from(layout.axes[place].from), i64::from(layout.axes[place].to));
            let len = usize::try_from(from.abs_diff(to) + 1).unwrap_or(usize::MAX);
            axes.push(Axis {
                from,
                sign: if to < from { -1 } else { 1 },
                len,
                stride: 1,
                weight: 1,
            });
            places.push(place);
        }
        let along =
            places[..slots].iter().position(|it| *it == layout.along).ok_or_else(misshapen)?;
        let product = |axes: &[Axis], among: Range<usize>| {
            let chosen = (0..axes.len()).filter(|slot| among.contains(&places[*slot]));
            chosen.filter(|slot| *slot != along).fold(1, |all, it| axes[it].len.saturating_mul(all))
        };
        let words = axes[along].len.div_ceil(64).saturating_mul(product(&axes, 0..MOST_AXES));
        // A word counts as one entry, of each of the two tables.
        limits.allow_table(words, 16)?;
        limits.allow_memory(words.checked_mul(512).map_or(usize::MAX, |_| 0), 1)?;
        let width = axes[along].len.next_multiple_of(64);
        for slot in 0..axes.len() {
            let later = product(&axes, places[slot] + 1..MOST_AXES);
            axes[slot].stride = if slot == along { 1 } else { later * width };
            axes[slot].weight = if places[slot] < layout.along { later * width } else { later };
        }
        let rows = product(&axes, layout.along..MOST_AXES);
        let slabs = product(&axes, 0..layout.along);
        let mut grid = Grid { axes, along, partisan, width, rows, slabs, rays: Vec::new() };
        if !grid.holds_positions(game) {
            return Err(Flaw::NotAPosition.at("a corner of the box"));
        }
        let is_early = |slot: usize| places[slot] <= layout.along;
        for amounts in &layout.rays {
            let ray = grid.ray(amounts, is_early).filter(|_| amounts.len() == game.pile_slots());
            let ray = ray.filter(|_| grid.rays.len() < MOST_RAYS);
            grid.rays.push(ray.ok_or_else(|| Flaw::BadShape(BadShape::Ray).at("the box"))?);
        }
        let kept = |ray: &Ray| (2 * (ray.memory + grid.slab())).min(grid.bits()) / 64;
        limits.allow_memory(grid.rays.iter().map(kept).fold(words, usize::saturating_add), 16)?;
        Ok(grid)
    }

    fn holds_positions(&self, game: &Game) -> bool {
        let admitted = game.variables().all(|variable| {
            let bounds = self.axes[variable.slots()].iter().map(Axis::bounds);
            bounds.flat_map(<[i64; 2]>::from).all(|it| variable.admits(&Int::from(it)))
        });
        admitted && (!self.partisan || self.axes[self.axes.len() - 1].bounds() == (0, 1))
    }

    /// A ray runs only along axes that rise from 0, and that do not choose the row of a slab.
    fn ray(&self, amounts: &[u32], is_early: impl Fn(usize) -> bool) -> Option<Ray> {
        let mut offset = 0;
        for (slot, amount) in amounts.iter().enumerate().filter(|(_, amount)| **amount > 0) {
            let (axis, amount) = (self.axes.get(slot)?, usize::try_from(*amount).ok()?);
            if !is_early(slot) || (axis.from, axis.sign) != (0, 1) || amount >= axis.len {
                return None;
            }
            offset += amount * axis.stride;
        }
        let memory =
            offset.saturating_mul(RAY_STEPS).min(self.bits()).next_multiple_of(64) + self.slab();
        (offset > 0).then(|| Ray { amounts: amounts.to_vec(), offset, memory })
    }

    /// The bits of a slab.
    pub fn slab(&self) -> usize {
        self.rows * self.width
    }

    pub fn bits(&self) -> usize {
        self.slabs * self.slab()
    }

    /// The same stretch of each row of a slab.
    pub fn blocks(&self, slab: usize, stretch: Range<usize>) -> impl Iterator<Item = Block> {
        let (steps, len) =
            (stretch.start, stretch.end.min(self.axes[self.along].len) - stretch.start);
        let rows = slab * self.rows..(slab + 1) * self.rows;
        rows.map(move |row| Block { first: row * self.width + steps, steps, len })
    }

    /// How far along an axis the position with this bit is.
    pub fn steps(&self, slot: usize, place: usize) -> usize {
        let axis = &self.axes[slot];
        if slot == self.along { place % self.width } else { place / axis.stride % axis.len }
    }

    pub fn turn(&self, place: usize) -> Player {
        let last = self.axes.len() - 1;
        match self.partisan && self.axes[last].value(self.steps(last, place)) == 1 {
            true => Player::Second,
            false => Player::First,
        }
    }

    pub fn position(&self, place: usize) -> Position {
        let value = |slot: usize| Int::from(self.axes[slot].value(self.steps(slot, place)));
        let slots = self.axes.len() - usize::from(self.partisan);
        Position { values: (0..slots).map(value).collect(), turn: self.turn(place) }
    }

    /// The place of a position's bit, if it is in the box.
    pub fn place(&self, position: &Position) -> Option<usize> {
        let turn = self.partisan.then(|| Some(i64::from(position.turn == Player::Second)));
        let values = position.values.iter().map(Int::to_i64).chain(turn);
        let fits = position.values.len() + usize::from(self.partisan) == self.axes.len();
        let parts = values.zip(&self.axes).map(|(it, axis)| Some(axis.steps(it?)? * axis.stride));
        parts.sum::<Option<usize>>().filter(|_| fits)
    }
}
