//! Values every position of a box, in its order, a stretch of a slab at a time.
//!
//! Moves to earlier stretches are settled by whole words. Those within the stretch are followed
//! backwards from each lost position if they have a fixed length, and otherwise forwards.

use std::ops::Range;

use kernel::certificate::Bits;
use kernel::kinds::finite::dense::LANES;
use kernel::kinds::finite::dense::grid::{Block, Grid};
use kernel::kinds::finite::dense::moves::{BlockReferee, Edge};
use kernel::kinds::finite::dense::plane::Shadows;
use kernel::lanes::{Mask, signed};
use kernel::{Failure, Game, Limits};

use crate::solve::vector::widest;

const LOST: usize = 0;
const OUTSIDE: usize = 1;
/// A stretch is halved while the moves to be followed forwards in it, times its length, pass this.
const CROWDED: usize = 1 << 20;

pub struct Valued {
    pub lost: Bits,
    pub outside: Bits,
    /// A bit for each slot that some move raised past the box.
    pub overflowing: u64,
}

/// One row of the stretch.
#[derive(Default)]
struct Row {
    /// The lanes that are known to be won, and to be outside.
    marks: [Vec<u64>; 2],
    forwards: Vec<Edge>,
}

/// A move into a row, from so many lanes further along in a row of the same slab.
struct Backwards {
    row: usize,
    lanes: usize,
    from: Mask,
}

struct Scan<'a> {
    grid: &'a Grid,
    tables: [Vec<u64>; 2],
    shadows: [Shadows<'a>; 2],
    blocks: Vec<Block>,
    rows: Vec<Row>,
    /// By the row that they lead to.
    backwards: Vec<Vec<Backwards>>,
    /// The rays of the moves that are followed forwards.
    rays: Vec<usize>,
}

pub fn scan(game: &Game, grid: &Grid, limits: &Limits) -> Result<Valued, Failure> {
    let mut referee = BlockReferee::new(game, grid, limits);
    let mut scan = Scan {
        grid,
        tables: [Bits::zeros(grid.bits()).words, Vec::new()],
        shadows: [Shadows::new(grid), Shadows::new(grid)],
        blocks: Vec::new(),
        rows: (0..grid.rows).map(|_| Row::default()).collect(),
        backwards: (0..grid.rows).map(|_| Vec::new()).collect(),
        rays: Vec::new(),
    };
    let mut len = LANES;
    for slab in 0..grid.slabs {
        let mut first = 0;
        while first < grid.width {
            if scan.expand(&mut referee, slab, first..first + len)? {
                let steps = scan.settle();
                referee.lanes.meter.spend(steps / 8)?;
                first += len;
            } else {
                len /= 2;
            }
        }
    }
    let [lost, outside] = scan.tables.map(|words| Bits { words });
    Ok(Valued { lost, outside, overflowing: referee.hints().overflowing })
}

impl Scan<'_> {
    /// Marks what earlier stretches decide, and keeps the other moves. False if they are too many.
    fn expand(
        &mut self,
        referee: &mut BlockReferee,
        slab: usize,
        stretch: Range<usize>,
    ) -> Result<bool, Failure> {
        let Scan { grid, tables, shadows, blocks, rows, backwards, rays } = self;
        let most = if stretch.len() > 64 { CROWDED / stretch.len() } else { usize::MAX };
        blocks.clear();
        blocks.extend(grid.blocks(slab, stretch));
        backwards.iter_mut().for_each(Vec::clear);
        rays.clear();
        let beginning = signed(blocks[0].first);
        for (index, (block, row)) in blocks.iter().zip(rows).enumerate() {
            row.forwards.clear();
            for marks in &mut row.marks {
                marks.clear();
                marks.resize(block.words().len(), 0);
            }
            referee.expand(block, &mut |edge| {
                for (it, marks) in row.marks.iter_mut().enumerate() {
                    let plane = shadows[it].plane(&tables[it], edge.ray);
                    widest(
                        #[inline(always)]
                        || plane.reach(block, &edge, marks),
                    );
                }
                let target = |lane: usize| signed(block.first + lane) + edge.shift.at(lane);
                let span = edge.from.span();
                let furthest = match edge.shift.base_and_slope() {
                    Some(_) => target(span.start).max(target(span.end - 1)),
                    None => edge.shift.max.saturating_add(signed(block.first + span.end - 1)),
                };
                if furthest < beginning {
                } else if edge.ray.is_none() && edge.shift.uniform().is_some() {
                    let Some(lane) = edge.from.lanes().next() else { return };
                    let place = usize::try_from(target(lane)).expect("it is in the box");
                    let lanes = block.steps + lane - place % grid.width;
                    if lanes < span.end {
                        let into = &mut backwards[place / grid.width % grid.rows];
                        into.push(Backwards { row: index, lanes, from: edge.from });
                    }
                } else if row.forwards.len() <= most {
                    rays.extend(edge.ray.filter(|ray| !rays.contains(ray)));
                    row.forwards.push(edge);
                }
            })?;
            if row.forwards.len() > most {
                return Ok(false);
            }
            for (marks, found) in row.marks.iter_mut().zip([&referee.won, &referee.lanes.faults]) {
                marks.iter_mut().zip(found).for_each(|(mark, found)| *mark |= found);
            }
        }
        Ok(true)
    }

    /// Goes along the stretch, and returns how many moves it followed.
    fn settle(&mut self) -> usize {
        let (all, mut steps) = (Mask::all(0..self.blocks[0].len), 0);
        let has_marks = |row: &Row| row.marks[OUTSIDE].iter().any(|word| *word != 0);
        if self.tables[OUTSIDE].is_empty() && self.rows.iter().any(has_marks) {
            self.tables[OUTSIDE] = Bits::zeros(self.grid.bits()).words;
        }
        let has_forwards = self.rows.iter().any(|row| !row.forwards.is_empty());
        // A position that is won may yet have a move to the outside.
        let sees_all = has_forwards && !self.tables[OUTSIDE].is_empty();
        let is_plain = !has_forwards && self.rows.len() == 1 && self.tables[OUTSIDE].is_empty();
        for at in all.words() {
            let mut waiting = all.word(at);
            if is_plain {
                steps += self.settle_plainly(at, waiting);
                continue;
            }
            (0..self.rows.len()).for_each(|row| self.cast_near(row, at));
            loop {
                let open = |row: &Row| !row.marks[LOST][at] | row.marks[OUTSIDE][at];
                let open = self.rows.iter().fold(0, |all, row| all | open(row));
                let open = if sees_all { waiting } else { waiting & open };
                if open == 0 {
                    break;
                }
                let bit = open.trailing_zeros() as usize;
                waiting &= u64::MAX << bit << 1;
                for row in 0..self.rows.len() {
                    steps += self.settle_lane(row, 64 * at + bit, sees_all);
                }
            }
        }
        for block in &self.blocks {
            (0..2).for_each(|it| self.shadows[it].cast(&self.tables[it], block));
        }
        steps
    }

    /// The commonest case, in which a word of the one row can stay in a register.
    fn settle_plainly(&mut self, at: usize, waiting: u64) -> usize {
        let (won, moves) = (&mut self.rows[0].marks[LOST], &self.backwards[0]);
        let (mut open, mut lost) = (waiting & !won[at], 0_u64);
        while open != 0 {
            let bit = open.trailing_zeros() as usize;
            (lost, open) = (lost | 1 << bit, open & (open - 1));
            for Backwards { lanes, from, .. } in moves {
                let lane = 64 * at + bit + lanes;
                if !from.has(lane) {
                } else if lane / 64 == at {
                    open &= !(1 << (lane % 64));
                } else {
                    won[lane / 64] |= 1 << (lane % 64);
                }
            }
        }
        self.tables[LOST][self.blocks[0].first / 64 + at] = lost;
        lost.count_ones() as usize * moves.len()
    }

    #[inline]
    fn settle_lane(&mut self, row: usize, lane: usize, sees_all: bool) -> usize {
        let (at, bit, place) = (lane / 64, 1 << (lane % 64), self.blocks[row].first + lane);
        let (Row { marks, forwards }, mut steps) = (&self.rows[row], 1);
        let mut reaches = |table: usize| {
            forwards.iter().any(|edge| {
                steps += 1;
                let plane = self.shadows[table].plane(&self.tables[table], edge.ray);
                edge.from.has(lane) && plane.get(signed(place) + edge.shift.at(lane))
            })
        };
        let table = if marks[OUTSIDE][at] & bit != 0 || sees_all && reaches(OUTSIDE) {
            OUTSIDE
        } else if marks[LOST][at] & bit != 0 || reaches(LOST) {
            return steps;
        } else {
            LOST
        };
        self.tables[table][place / 64] |= bit;
        for Backwards { row, lanes, from } in &self.backwards[row] {
            if from.has(lane + lanes) {
                self.rows[*row].marks[table][(lane + lanes) / 64] |= 1 << ((lane + lanes) % 64);
            }
        }
        self.cast_near(row, at);
        steps + self.backwards[row].len()
    }

    #[inline]
    fn cast_near(&mut self, row: usize, at: usize) {
        for ray in &self.rays {
            for (shadows, table) in self.shadows.iter_mut().zip(&self.tables) {
                shadows.cast_one(*ray, table, &self.blocks[row], at..at + 1);
            }
        }
    }
}
