//! Finds a rank: sums that are never negative, and that fall, in lexicographic order, with every move.
//!
//! A rank is fitted to sample moves and then tested on all; a move that breaks it joins the samples.

use std::collections::{BTreeMap, BTreeSet};

use kernel::automata::decide::Decider;
use kernel::automata::formula::{Formula, Linear};
use kernel::kinds::automatic::space;
use kernel::{Failure, Int, Position};

use super::frame::Frame;
use super::invariant::Invariant;
use super::samples::{self, evaluate};
use crate::solve::cube::cube;

const ROUNDS: usize = 16;

/// A move, as its two modes and the change on each track.
type Sample = (usize, usize, Vec<i64>);

/// One part of a rank: the same coefficients in every mode, and a constant for each.
struct Part {
    factors: Vec<i64>,
    offsets: Vec<i64>,
}

struct Search<'a, 'g> {
    frame: &'a Frame<'g>,
    invariant: &'a Invariant,
    decider: &'a mut Decider,
    /// What must be added to a sum to keep it from being negative, or `None` if nothing does.
    floors: BTreeMap<Vec<i64>, Option<Int>>,
}

/// For each mode, the parts of the rank.
pub fn find(
    frame: &Frame,
    invariant: &Invariant,
    decider: &mut Decider,
) -> Result<Option<Vec<Vec<Linear>>>, Failure> {
    let mut search = Search { frame, invariant, decider, floors: BTreeMap::new() };
    let mut samples = BTreeSet::new();
    let mut referee = samples::referee(frame);
    for mode in 0..frame.rules.len() {
        for numbers in
            cube(frame.tracks().len(), 100).filter(|numbers| invariant.holds(mode, numbers))
        {
            let left = samples::successors(&mut referee, &frame.space.position(mode, &numbers));
            let points = left.iter().filter_map(|next| frame.space.locate(next));
            samples.extend(
                points.filter_map(|(next_mode, next)| sample(mode, &numbers, next_mode, &next)),
            );
        }
    }
    for _ in 0..ROUNDS {
        let Some(ranks) = search.fit(samples.iter().collect())? else { break };
        match search.counterexample(&ranks)? {
            None => return Ok(Some(ranks)),
            Some(sample) => samples.extend(sample),
        }
    }
    Ok(None)
}

fn sample(mode: usize, numbers: &[Int], next_mode: usize, next: &[Int]) -> Option<Sample> {
    let change = next
        .iter()
        .zip(numbers)
        .map(|(after, before)| (after - before).to_i64().filter(|it| it.abs() < 1 << 32));
    Some((mode, next_mode, change.collect::<Option<_>>()?))
}

fn dot(factors: &[i64], change: &[i64]) -> i64 {
    factors.iter().zip(change).map(|(factor, change)| factor * change).sum()
}

fn sum(factors: &[i64]) -> Linear {
    factors
        .iter()
        .enumerate()
        .fold(Linear::constant(0), |sum, (var, factor)| sum.plus(*factor, &Linear::var(var)))
}

impl Search<'_, '_> {
    /// Takes, part by part, the sum that falls on most of the moves left and rises on none.
    fn fit(&mut self, mut samples: Vec<&Sample>) -> Result<Option<Vec<Vec<Linear>>>, Failure> {
        let modes = self.frame.rules.len();
        let mut ranks = vec![Vec::new(); modes];
        while !samples.is_empty() {
            let Some((part, floor)) = self.best_part(&samples)? else { return Ok(None) };
            samples.retain(|sample| !part.falls(sample));
            for (rank, offset) in ranks.iter_mut().zip(&part.offsets) {
                rank.push(sum(&part.factors).shifted(&floor + &Int::from(*offset)));
            }
        }
        Ok(Some(ranks))
    }

    fn best_part(&mut self, samples: &[&Sample]) -> Result<Option<(Part, Int)>, Failure> {
        let (tracks, modes) = (self.frame.tracks().len(), self.frame.rules.len());
        let choices: [&[i64]; 2] = [&[1, 0, -1], &[1, 0, -1, 2, -2, 3, -3, 4, 5, 10]];
        for values in choices.into_iter().filter(|values| values.len() == 3 || tracks <= 3) {
            let forms = (0..values.len().pow(tracks as u32)).map(|index| {
                Vec::from_iter(
                    (0..tracks)
                        .map(|place| values[index / values.len().pow(place as u32) % values.len()]),
                )
            });
            let mut parts = Vec::new();
            for factors in forms {
                let mut steps = samples.len();
                parts.extend(Part::fit(&factors, samples, modes, &mut steps));
                self.decider.builder.spend(steps / 4)?;
            }
            parts.sort_by_cached_key(|part| {
                let level = samples.iter().filter(|sample| !part.falls(sample)).count();
                let size: i64 = part.factors.iter().chain(&part.offsets).map(|it| it.abs()).sum();
                (level, part.factors.iter().any(|factor| *factor < 0), size)
            });
            for part in
                parts.into_iter().filter(|part| samples.iter().any(|sample| part.falls(sample)))
            {
                if let Some(floor) = self.floor(&part.factors)? {
                    return Ok(Some((part, floor)));
                }
            }
        }
        Ok(None)
    }

    fn floor(&mut self, factors: &[i64]) -> Result<Option<Int>, Failure> {
        if let Some(known) = self.floors.get(factors) {
            return Ok(known.clone());
        }
        let sum = sum(factors);
        let far_below = sum.shifted(Int::from(10).pow(12));
        let mut floor = self.below_zero(&far_below)?.is_none().then_some(Int::ZERO);
        while let Some(so_far) = &floor
            && let Some(numbers) = self.below_zero(&sum.shifted(so_far.clone()))?
        {
            // Exact while it is small, and doubled after that so as to get there quickly.
            let doubled = if so_far.bits() > 4 { so_far + so_far } else { Int::ZERO };
            floor = Some(doubled.max(-&evaluate(&sum, &numbers)));
        }
        self.floors.insert(factors.to_vec(), floor.clone());
        Ok(floor)
    }

    /// A position with a move at which the sum is negative.
    fn below_zero(&mut self, sum: &Linear) -> Result<Option<Vec<Int>>, Failure> {
        for (mode, rules) in self.frame.rules.iter().enumerate() {
            let can_move = rules.some_move(|_| Formula::Constant(true));
            let negative = Formula::all([
                sum.is_natural().not(),
                self.invariant.here(self.frame, mode),
                can_move,
            ]);
            if let Some(numbers) = self.decider.example(self.frame.tracks(), &negative)? {
                return Ok(Some(numbers));
            }
        }
        Ok(None)
    }

    /// A move on which the rank does not fall; the inner `None` if it is too large to be a sample.
    fn counterexample(&mut self, ranks: &[Vec<Linear>]) -> Result<Option<Option<Sample>>, Failure> {
        let (space, tracks) = (&self.frame.space, self.frame.tracks());
        for (mode, rules) in self.frame.rules.iter().enumerate() {
            for step in &rules.moves {
                self.decider.builder.spend(ranks.len())?;
                let falls = space.within(&step.value.next, rules.next_turn, |next, tracks| {
                    space::falls(&ranks[mode], &ranks[next], &tracks)
                });
                let fails = Formula::all([
                    falls.not(),
                    self.invariant.here(self.frame, mode),
                    step.guard.clone(),
                ]);
                let last = step.vars.last().map_or(tracks.end, |var| var + 1);
                let Some(numbers) = self.decider.example(0..last, &fails)? else { continue };
                let values = step.value.next.iter().map(|sum| evaluate(sum, &numbers)).collect();
                let next = space.locate(&Position { values, turn: rules.next_turn });
                return Ok(Some(
                    next.and_then(|(next_mode, next)| sample(mode, &numbers, next_mode, &next)),
                ));
            }
        }
        Ok(None)
    }
}

impl Part {
    /// A multiple of the sum with constants that make it fall on every sample, or else rise on none.
    fn fit(factors: &[i64], samples: &[&Sample], modes: usize, steps: &mut usize) -> Option<Part> {
        let mut rises: BTreeMap<(usize, usize), i64> = BTreeMap::new();
        for (from, to, change) in samples {
            let rise = dot(factors, change);
            if from == to && rise > 0 {
                return None;
            }
            rises.entry((*from, *to)).and_modify(|most| *most = rise.max(*most)).or_insert(rise);
        }
        [(1, 1), (2, 1), (modes as i64, 1), (1, 0)].into_iter().find_map(|(scale, margin)| {
            // Longest paths by Bellman and Ford; they settle unless a cycle of modes fails to fall.
            let mut offsets = vec![0; modes];
            let mut relax = || {
                *steps += rises.len();
                let raise = |((from, to), rise): (&(usize, usize), &i64)| {
                    let needed = offsets[*to] + scale * rise + margin;
                    let raised = needed > offsets[*from];
                    offsets[*from] = needed.max(offsets[*from]);
                    raised
                };
                rises.iter().map(raise).filter(|raised| *raised).count()
            };
            let settles = (0..=modes).any(|_| relax() == 0);
            settles.then(|| Part {
                factors: factors.iter().map(|factor| factor * scale).collect(),
                offsets,
            })
        })
    }

    fn falls(&self, (from, to, change): &Sample) -> bool {
        dot(&self.factors, change) + self.offsets[*to] < self.offsets[*from]
    }
}
