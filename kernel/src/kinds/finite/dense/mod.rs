//! The checker for positions that fill a box.
//!
//! Soundness. At each position that is not marked as outside, the game is over with the result that
//! its bit says; or every move leads to another such position, earlier in the order, and it is
//! lost just when none of those is. The bits are right by induction on the order.

pub mod certificate;
pub mod grid;
pub mod moves;
pub mod plane;

use std::ops::Range;
use std::sync::Arc;

use crate::kinds::parallel;
use crate::lanes::{Mask, ones};
use crate::theorem::Theorem;
use crate::{Failure, Flaw, Game, Limits, Position, Value, Winner, WrongValue};
use certificate::Dense;
use grid::{Block, Grid};
use moves::BlockReferee;
use plane::Shadows;

/// The most lanes of a block. A number for each still fits a core's own cache.
pub const LANES: usize = 1 << 15;

#[derive(Debug)]
pub struct Facts {
    pub grid: Grid,
    pub bits: Arc<Dense>,
}

pub fn check(game: &Game, bits: &Arc<Dense>, limits: &Limits) -> Result<Facts, Failure> {
    let facts = Facts { grid: Grid::new(game, &bits.layout, limits)?, bits: Arc::clone(bits) };
    let grid = &facts.grid;
    if !bits.lost.has_length(grid.bits())
        || !bits.outside.words.is_empty() && !bits.outside.has_length(grid.bits())
    {
        return Err(Flaw::WrongLength.at("the box"));
    }
    let stretches = grid.slabs * grid.width.div_ceil(LANES);
    // A shadow depends on all that comes before it.
    let together = match grid.rays.is_empty() {
        true => (4 * LANES).div_ceil(grid.rows * grid.width.min(LANES)),
        false => stretches,
    };
    parallel::every_block(0..stretches, together, limits, |part| {
        facts.justify(game, part, limits)
    })?;
    Ok(facts)
}

impl Facts {
    /// The value for the player to move, unless nothing is said of the position.
    pub fn value(&self, position: &Position) -> Option<Value> {
        let place = self.grid.place(position).filter(|place| !self.bits.outside.get(*place))?;
        Some(if self.bits.lost.get(place) { Value::Loss } else { Value::Win })
    }

    /// How many positions have a value.
    pub fn count(&self) -> usize {
        let Grid { width, rows, slabs, .. } = self.grid;
        let len = self.grid.axes[self.grid.along].len;
        let outside = |row: usize| self.bits.outside.count(row * width..row * width + len);
        let marked = if self.bits.outside.words.is_empty() { 0 } else { rows * slabs };
        rows * slabs * len - (0..marked).map(outside).sum::<usize>()
    }

    fn justify(&self, game: &Game, part: Range<usize>, limits: &Limits) -> Result<u64, Failure> {
        let grid = &self.grid;
        let tables = [&self.bits.lost.words[..], &self.bits.outside.words[..]];
        let mut referee = BlockReferee::new(game, grid, limits);
        let mut shadows = [Shadows::new(grid), Shadows::new(grid)];
        let mut reached = [Vec::new(), Vec::new()];
        for stretch in part {
            let each = grid.width.div_ceil(LANES);
            let (slab, first) = (stretch / each, stretch % each * LANES);
            for block in grid.blocks(slab, first..first + LANES) {
                (0..2).for_each(|it| shadows[it].cast(tables[it], &block));
            }
            for block in grid.blocks(slab, first..first + LANES) {
                for lanes in &mut reached {
                    lanes.clear();
                    lanes.resize(block.words().len(), 0);
                }
                referee.expand(&block, &mut |edge| {
                    for (it, lanes) in reached.iter_mut().enumerate() {
                        shadows[it].plane(tables[it], edge.ray).reach(&block, &edge, lanes);
                    }
                })?;
                self.compare(game, &block, &referee, &reached)?;
            }
        }
        Ok(referee.lanes.meter.spent)
    }

    /// Holds a block's bits to the lanes that can move to a lost position, and to one outside.
    fn compare(
        &self,
        game: &Game,
        block: &Block,
        referee: &BlockReferee,
        [wins, leaves]: &[Vec<u64>; 2],
    ) -> Result<(), Failure> {
        let all = Mask::all(0..block.len);
        for (at, word) in block.words().enumerate() {
            let claimed = all.word(at) & !self.bits.outside.words.get(word).unwrap_or(&0);
            let (lost, won) = (self.bits.lost.words[word], wins[at] | referee.won[at]);
            let unsettled = referee.lanes.faults[at] | leaves[at];
            if let Some(bit) = ones(claimed & (unsettled | !(lost ^ won))).next() {
                let flaw = match [unsettled, wins[at], lost].map(|it| it >> bit & 1 == 1) {
                    [true, ..] => Flaw::LeavesTheBox,
                    [_, true, _] => WrongValue::HasWinningMove.into(),
                    [_, _, true] => WrongValue::OtherResult.into(),
                    _ => Flaw::NoAnswer,
                };
                return Err(flaw.at(game.position_text(&self.grid.position(64 * word + bit))));
            }
        }
        Ok(())
    }
}

impl Theorem for Facts {
    fn settles_all_starts(&self) -> bool {
        false
    }

    fn claims(&self, _: &Game) -> Vec<String> {
        vec![format!(
            "Each of the {} positions in the table is won or lost as it says.",
            self.count()
        )]
    }

    fn winner(&self, position: &Position) -> Option<Winner> {
        self.value(position).map(Winner::of_start)
    }
}
