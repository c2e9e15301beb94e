//! The other way to store positions: a bit for each in a box, for a large game that fills one.

mod scan;
mod survey;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use kernel::kinds::finite::dense::certificate::{Dense, Layout};
use kernel::kinds::finite::dense::grid::Grid;
use kernel::kinds::finite::dense::moves::BlockReferee;
use kernel::kinds::finite::dense::{Facts, LANES};
use kernel::term::Node;
use kernel::{Failure, Game, Limit, Limits};

use super::FEW_POSITIONS;
use crate::solve::{Detail, Request, Starts};
use survey::Survey;

/// A game with fewer positions and fewer moves is listed in a moment, and a list reads better.
const MANY_POSITIONS: u64 = 50_000;
const MANY_MOVES: u64 = 5_000_000;
/// The steps in which a block's moves are searched for rays, at first and at most.
const GLANCE: [u64; 2] = [2_000, 1_000_000];

pub struct Plan<'a> {
    game: &'a Game,
    limits: &'a Limits,
    survey: Survey,
    layout: Layout,
    /// About how many steps the box takes to solve.
    pub steps: u64,
}

/// How a try at the box came out.
pub enum Tried<'a> {
    Solved(Arc<Dense>),
    /// Play leaves the box, and this one is larger.
    Outgrown(Box<Plan<'a>>),
    Unfit,
}

impl<'a> Plan<'a> {
    /// `None` if the game is small or no box suits it. Fails if play fills a box that is far past
    /// the limits, since listing it would only fill the memory first.
    pub fn new(
        game: &'a Game,
        starts: &Starts,
        request: &'a Request,
    ) -> Result<Option<Self>, Failure> {
        let limits = &request.limits;
        let many = if request.detail == Detail::Verdict { FEW_POSITIONS } else { MANY_POSITIONS };
        let is_large = |survey: &Survey| {
            let positions = survey.positions();
            positions >= many || positions.saturating_mul(survey.breadth) >= MANY_MOVES
        };
        survey(game, starts, limits)?
            .filter(is_large)
            .map_or(Ok(None), |it| Plan::of(game, it, limits))
    }

    fn of(game: &'a Game, survey: Survey, limits: &'a Limits) -> Result<Option<Self>, Failure> {
        let planned = survey.layout().map(|mut layout| {
            let steps = add_rays(game, &mut layout, limits)?;
            limits.allow(Limit::Moves, steps)?;
            Ok::<_, Failure>((layout, steps))
        });
        match planned {
            Some(Ok((layout, steps))) => Ok(Some(Plan { game, limits, survey, layout, steps })),
            _ => {
                let reached = |(pace, (low, high)): (&Option<i64>, &(i64, i64))| {
                    pace.map_or(1, |pace| high.abs_diff(*low) / pace.unsigned_abs() + 1)
                };
                let each = survey.paces.iter().zip(&survey.bounds).map(reached);
                // An ending may cut play short, where the piles alone do not.
                let is_open = game.endings.is_empty();
                let words = if is_open { each.fold(1, u64::saturating_mul) / 64 } else { 0 };
                Ok(limits.allow(Limit::Positions, words).map(|()| None)?)
            }
        }
    }

    pub fn solve(mut self, starts: &Starts) -> Result<Tried<'a>, Failure> {
        let Plan { game, limits, .. } = self;
        let grid = Grid::new(game, &self.layout, limits)?;
        kernel::progress::stage("going through the positions");
        let scan::Valued { lost, outside, overflowing } = match scan::scan(game, &grid, limits) {
            // Play may never come to the position at which it was passed.
            Err(Failure::Limit(passed)) if passed.limit != Limit::Moves => return Ok(Tried::Unfit),
            valued => valued?,
        };
        let facts = Facts { grid, bits: Arc::new(Dense { layout: self.layout, lost, outside }) };
        if covers(game, &facts, starts, limits)? {
            return Ok(Tried::Solved(facts.bits));
        }
        if !self.survey.widen(overflowing) {
            return Ok(Tried::Unfit);
        }
        Ok(Plan::of(game, self.survey, limits)?
            .map_or(Tried::Unfit, |it| Tried::Outgrown(it.into())))
    }
}

fn survey(game: &Game, starts: &Starts, limits: &Limits) -> Result<Option<Survey>, Failure> {
    let sizes = starts.sizes.iter().take(game.pile_slots());
    let sizes: Option<Vec<_>> =
        sizes.map(|it| it.start().to_i64().zip(it.end().to_i64())).collect();
    let (Some(sizes), Some(start)) = (sizes, (starts.each)().next().transpose()?) else {
        return Ok(None);
    };
    Ok(Survey::new(game, &start, &sizes, limits))
}

/// Adds the rays that a few blocks have use for, and estimates the steps of the whole box.
fn add_rays(game: &Game, layout: &mut Layout, limits: &Limits) -> Result<u64, Failure> {
    let mut tried = Vec::new();
    let mut glances = GLANCE.iter().peekable();
    loop {
        let grid = Grid::new(game, layout, limits)?;
        let glance = **glances.peek().expect("the last one ends the loop");
        let mut referee = BlockReferee::new(game, &grid, &Limits { moves: glance, ..*limits });
        let each = grid.width.div_ceil(LANES);
        let stretches = grid.slabs * each;
        let mut seen = 0_u64;
        let is_whole = [stretches - 1, stretches * 5 / 8, stretches / 7].into_iter().all(|it| {
            let first = it % each * LANES;
            seen += 1;
            let mut blocks = Vec::from_iter(grid.blocks(it / each, first..first + LANES));
            blocks.drain(..blocks.len().saturating_sub(4));
            blocks.iter().all(|block| referee.expand(block, &mut |_| {}).is_ok())
        });
        let before = tried.len();
        for ray in referee.hints().rays.iter() {
            if !tried.contains(ray) {
                tried.push(ray.clone());
                layout.rays.push(ray.clone());
                if Grid::new(game, layout, limits).is_err() {
                    layout.rays.pop();
                }
            }
        }
        if tried.len() == before && (is_whole || glances.next() == GLANCE.last()) {
            let blocks = (stretches * grid.rows.div_ceil(4)) as u64;
            return Ok((referee.lanes.meter.spent / seen).saturating_mul(blocks));
        }
    }
}

/// Whether every start has a value.
fn covers(game: &Game, facts: &Facts, starts: &Starts, limits: &Limits) -> Result<bool, Failure> {
    // The box holds the piles of every start, and the memory of the first.
    let are_alike = facts.bits.outside.words.is_empty() && has_fixed_memory(game);
    if !are_alike {
        limits.allow(Limit::Positions, starts.count.to_big())?;
    }
    for start in (starts.each)().take(if are_alike { 1 } else { usize::MAX }) {
        if facts.value(&start?).is_none() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the memory begins the same at every start.
pub fn has_fixed_memory(game: &Game) -> bool {
    game.memory.iter().flat_map(|it| &it.start).all(|it| !Node::Num(it).reads_slot(|_| true))
}
