//! Solves whole boxes of a game like Nim, at a constant cost for each position and kind of move.
//!
//! A move must lower the tracks by fixed amounts, or slide by any multiple of them up to some
//! bound. A slide wins exactly if it may go as far as the nearest lost position on its ray, and
//! the distance to that position follows from the distance one step further on.

use kernel::automata::formula::{Formula, Linear};
use kernel::automata::moves::Transition;
use kernel::automata::symbolic::Case;
use kernel::{Int, Value};

use super::argument::Argument;
use super::frame::Frame;

/// A sum in machine words, of the tracks and then the variable of a slide.
struct Sum {
    terms: Vec<(usize, i64)>,
    constant: i64,
}

/// A formula without quantifiers or digits.
enum Test {
    Zero(Sum),
    AtMostZero(Sum),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

struct Move {
    guard: Test,
    target: usize,
    /// The tracks that one step lowers, each with the amount.
    drops: Vec<(usize, i64)>,
    /// For a slide, the value of its variable that makes a single step.
    least: Option<i64>,
}

struct Mode {
    index: usize,
    endings: Vec<(Test, Value)>,
    moves: Vec<Move>,
    stuck: Value,
}

/// A move in one box. A step leads `stride` cells back.
struct Ray {
    stride: usize,
    /// For the last `stride` cells, in a ring: the steps to the nearest lost position, or 0.
    gaps: Vec<u32>,
    cursor: usize,
}

pub struct Dense {
    tracks: usize,
    /// By rank, so that a move that changes only the mode leads to an earlier one.
    modes: Vec<Mode>,
    side: usize,
    /// By mode and cell. Outside the invariant it means nothing.
    lost: Vec<Vec<bool>>,
}

/// Small enough that no sum overflows in a box that fits in memory.
fn word(number: &Int) -> Option<i64> {
    number.to_i64().filter(|_| number.bits() <= 24)
}

impl Sum {
    fn new(sum: &Linear, vars: &[usize]) -> Option<Sum> {
        let term = |(var, factor)| Some((vars.iter().position(|it| it == var)?, word(factor)?));
        let terms = sum.terms.iter().map(term).collect::<Option<_>>()?;
        Some(Sum { terms, constant: word(&sum.constant)? })
    }

    fn at(&self, numbers: &[i64]) -> i64 {
        self.terms.iter().fold(self.constant, |sum, (var, factor)| sum + factor * numbers[*var])
    }
}

impl Test {
    fn new(formula: &Formula, vars: &[usize]) -> Option<Test> {
        let each = |parts: &[Formula]| -> Option<Vec<Test>> {
            parts.iter().map(|part| Test::new(part, vars)).collect()
        };
        Some(match formula {
            Formula::Constant(true) => Test::All(Vec::new()),
            Formula::Constant(false) => Test::Any(Vec::new()),
            Formula::Zero(sum) => Test::Zero(Sum::new(sum, vars)?),
            Formula::AtMostZero(sum) => Test::AtMostZero(Sum::new(sum, vars)?),
            Formula::Not(inner) => Test::Not(Test::new(inner, vars)?.into()),
            Formula::All(parts) => Test::All(each(parts)?),
            Formula::Any(parts) => Test::Any(each(parts)?),
            Formula::Digits(..) | Formula::Accepts(..) | Formula::Exists(..) => return None,
        })
    }

    fn holds(&self, numbers: &[i64]) -> bool {
        match self {
            Test::Zero(sum) => sum.at(numbers) == 0,
            Test::AtMostZero(sum) => sum.at(numbers) <= 0,
            Test::Not(inner) => !inner.holds(numbers),
            Test::All(parts) => parts.iter().all(|part| part.holds(numbers)),
            Test::Any(parts) => parts.iter().any(|part| part.holds(numbers)),
        }
    }
}

/// The least value of the last variable, if the guard allows it a range from that constant up.
fn least_choice(guard: &Formula, vars: &[usize]) -> Option<i64> {
    let (choice, tracks) = vars.split_last()?;
    let parts = if let Formula::All(parts) = guard { parts } else { std::slice::from_ref(guard) };
    let mut bounds = parts.iter().filter(|part| Test::new(part, tracks).is_none());
    bounds.try_fold(0, |least: i64, bound| {
        let Formula::AtMostZero(sum) = bound else { return None };
        if sum.terms.get(choice)?.is_positive() {
            return Some(least);
        }
        Some(least.max(word(sum.plus(1, &Linear::var(*choice)).as_constant()?)?))
    })
}

impl Move {
    fn new(frame: &Frame, case: &Case<Transition>, target: usize) -> Option<Move> {
        let vars = Vec::from_iter(frame.tracks().chain(case.vars.iter().copied()));
        let least = match case.vars.len() {
            0 => None,
            1 => Some(least_choice(&case.guard, &vars)?),
            _ => return None,
        };
        let mut drops = Vec::new();
        for (track, slot) in frame.space.tracks.iter().enumerate() {
            let fall = Linear::var(track).plus(-1, &case.value.next[*slot]);
            let steps = match least {
                Some(least) => Linear::var(*vars.last()?).shifted(1 - least),
                None => Linear::constant(1),
            };
            let drop = fall.terms.values().next().unwrap_or(&fall.constant);
            if drop.is_negative() || fall != steps.times(drop.clone()) {
                return None;
            }
            drops.extend(Some((track, word(drop)?)).filter(|_| !drop.is_zero()));
        }
        let guard = Test::new(&case.guard, &vars)?;
        (least.is_none() || !drops.is_empty()).then_some(Move { guard, target, drops, least })
    }

    fn fits(&self, numbers: &[i64]) -> bool {
        self.drops.iter().all(|(track, drop)| numbers[*track] >= *drop)
    }

    /// `numbers` has a place after the tracks, for the variable.
    fn allows(&self, steps: u32, numbers: &mut [i64]) -> bool {
        numbers[numbers.len() - 1] = self.least.unwrap_or(0) + i64::from(steps) - 1;
        self.guard.holds(numbers)
    }
}

impl Mode {
    fn new(frame: &Frame, index: usize) -> Option<Mode> {
        let (space, rules) = (&frame.space, &frame.rules[index]);
        let tracks = Vec::from_iter(frame.tracks());
        let mut mode = Mode { index, endings: Vec::new(), moves: Vec::new(), stuck: rules.stuck };
        for case in &rules.endings {
            if let Some(value) = case.value {
                mode.endings.push((Test::new(&case.guard, &tracks)?, value));
            }
        }
        for case in &rules.moves {
            let fixed =
                space.fixed.iter().map(|slot| case.value.next[*slot].as_constant().cloned());
            let target = (fixed.collect::<Option<_>>()?, rules.next_turn);
            // A move to no mode is never legal.
            if let Some(target) = space.modes.iter().position(|mode| *mode == target) {
                mode.moves.push(Move::new(frame, case, target)?);
            }
        }
        Some(mode)
    }

    /// Every cell must be visited once, in order.
    fn visit(
        &self,
        cell: usize,
        numbers: &mut [i64],
        rays: &mut [Ray],
        lost: &[Vec<bool>],
    ) -> bool {
        let mut can_win = false;
        for (step, ray) in self.moves.iter().zip(rays) {
            let fits = step.fits(numbers);
            let mut gap = u32::from(fits && lost[step.target][cell - ray.stride]);
            if let Some(further) = ray.gaps.get_mut(ray.cursor) {
                if fits && gap == 0 && *further > 0 {
                    gap = *further + 1;
                }
                *further = gap;
                ray.cursor = if ray.cursor + 1 == ray.stride { 0 } else { ray.cursor + 1 };
            }
            can_win = can_win || (gap > 0 && step.allows(gap, numbers));
        }
        if let Some((_, value)) = self.endings.iter().find(|(test, _)| test.holds(numbers)) {
            return *value == Value::Loss;
        }
        !can_win
            && (self.stuck == Value::Loss || self.moves.iter().any(|step| step.allows(1, numbers)))
    }
}

impl Dense {
    /// `None` unless some move slides and all others are of the two kinds.
    pub fn new(frame: &Frame, argument: &Argument) -> Option<Dense> {
        let modes = (0..frame.rules.len()).map(|index| Mode::new(frame, index));
        let mut modes: Vec<Mode> = modes.collect::<Option<_>>()?;
        modes.sort_by_cached_key(|mode| {
            Vec::from_iter(argument.ranks[mode.index].iter().map(|part| &part.constant))
        });
        let slides = modes.iter().flat_map(|mode| &mode.moves).any(|step| step.least.is_some());
        slides.then(|| Dense { tracks: frame.tracks().len(), modes, side: 0, lost: Vec::new() })
    }

    /// The steps that [`Dense::cover`] would take.
    pub fn cost(&self, side: usize) -> usize {
        let moves: usize = self.modes.iter().map(|mode| mode.moves.len().max(1)).sum();
        let cells = if side > self.side { side.saturating_pow(self.tracks as u32) } else { 0 };
        cells.saturating_mul(moves)
    }

    /// Solves every position whose numbers are below `side`.
    pub fn cover(&mut self, side: usize) {
        if side <= self.side {
            return;
        }
        let cells = side.pow(self.tracks as u32);
        let ray = |step: &Move| {
            // A drop beyond the box never fits, so its stride does not matter.
            let back = |(track, drop): &(usize, i64)| {
                *drop as usize % side * side.pow((self.tracks - 1 - track) as u32)
            };
            let stride = step.drops.iter().map(back).sum();
            Ray { stride, gaps: vec![0; step.least.map_or(0, |_| stride)], cursor: 0 }
        };
        let mut rays: Vec<Vec<Ray>> =
            self.modes.iter().map(|mode| mode.moves.iter().map(ray).collect()).collect();
        (self.side, self.lost) = (side, vec![vec![false; cells]; self.modes.len()]);
        let mut numbers = vec![0; self.tracks + 1];
        for cell in 0..cells {
            for (mode, rays) in self.modes.iter().zip(&mut rays) {
                self.lost[mode.index][cell] = mode.visit(cell, &mut numbers, rays, &self.lost);
            }
            for number in numbers[..self.tracks].iter_mut().rev() {
                *number += 1;
                if *number < side as i64 {
                    break;
                }
                *number = 0;
            }
        }
    }

    /// `None` beyond the box that has been covered.
    pub fn is_lost(&self, mode: usize, numbers: &[usize]) -> Option<bool> {
        let place = |cell, number: &usize| (*number < self.side).then(|| cell * self.side + number);
        Some(self.lost.get(mode)?[numbers.iter().try_fold(0, place)?])
    }
}
