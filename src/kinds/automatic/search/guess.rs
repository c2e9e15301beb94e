//! Guesses the losing sets from boxes of solved positions, the smallest boxes first.

use std::sync::Arc;

use kernel::automata::Numeration;
use kernel::automata::decide::Decider;
use kernel::automata::dfa::Dfa;
use kernel::automata::formula::{Formula, Linear};
use kernel::kinds::automatic::Sets;
use kernel::{Failure, Int, Limit, Limits, Position, Referee, Value};

use super::argument::Argument;
use super::dense::Dense;
use super::frame::Frame;
use super::learn::learn;
use super::oracle::Oracle;
use crate::solve::Request;

/// The steps that spot checks of one guess may take.
const SPOT_STEPS: u64 = 60_000;
/// So many steps in a dense box cost about as much as one move that the oracle derives.
const DENSE_STEPS_PER_MOVE: usize = 12;
/// A table has a byte for each word, but most words in Fibonacci digits are never looked at.
const WORDS_PER_MOVE: usize = 2;

/// One thing to try: words of this length, read off the whole box or along a difference.
#[derive(Clone, Copy)]
struct Attempt {
    numeration: Numeration,
    length: u32,
    /// In a race, values depend only on the first track less the second, so one line of positions
    /// tells all, however long the period.
    along_difference: bool,
}

pub struct Guesser<'a> {
    frame: &'a Frame<'a>,
    argument: &'a Argument,
    oracle: Oracle<'a>,
    dense: Option<Dense>,
    box_limits: Limits,
    automaton_limits: Limits,
    attempts: Vec<Attempt>,
    /// What all attempts so far have spent on filling tables, and on automata.
    table_steps: usize,
    automaton_steps: u64,
}

impl Attempt {
    /// How many numbers have at most this many digits.
    fn side(self) -> usize {
        let one_more = [1].into_iter().chain((0..self.length).map(|_| 0));
        self.numeration.value(one_more).to_usize().unwrap_or(usize::MAX)
    }

    /// How many numbers its automata read.
    fn read(self, tracks: usize) -> u32 {
        if self.along_difference { 1 } else { tracks as u32 }
    }

    /// The positions that it needs, weighted so that base 2 comes first where several would do.
    fn cost(self, tracks: usize) -> usize {
        let weight = match self.numeration {
            Numeration::Base(2) => 1,
            Numeration::Fibonacci => 2,
            Numeration::Base(_) => 4,
        };
        self.side().saturating_pow(self.read(tracks)).saturating_mul(weight)
    }
}

impl<'a> Guesser<'a> {
    pub fn new(
        frame: &'a Frame,
        argument: &'a Argument,
        request: &'a Request,
        automaton_limits: &Limits,
    ) -> Guesser<'a> {
        let attempt = |numeration: &Numeration| Attempt {
            numeration: *numeration,
            length: 2,
            along_difference: false,
        };
        let mut attempts: Vec<Attempt> = frame.numerations.iter().map(attempt).collect();
        if frame.tracks().len() == 2 {
            attempts.push(Attempt { along_difference: true, length: 6, ..attempts[0] });
        }
        let oracle = Oracle::new(frame.game, request);
        Guesser {
            frame,
            argument,
            oracle,
            dense: Dense::new(frame, argument),
            box_limits: request.limits,
            automaton_limits: *automaton_limits,
            attempts,
            table_steps: 0,
            automaton_steps: 0,
        }
    }

    /// The next guess that passes its spot checks. It fails only when the budget is spent.
    pub fn next_guess(
        &mut self,
        log: &mut Vec<String>,
    ) -> Result<(Numeration, Vec<Sets>), Failure> {
        let tracks = self.frame.tracks().len();
        loop {
            let spent = self.box_limits.exceeded(Limit::Positions);
            let cheapest = (0..self.attempts.len())
                .min_by_key(|at| self.attempts[*at].cost(tracks))
                .ok_or(spent)?;
            let attempt = self.attempts[cheapest];
            self.attempts[cheapest].length += 1;
            if !self.prepare(attempt) || (attempt.along_difference && !self.is_race()?) {
                self.attempts.remove(cheapest);
                continue;
            }
            let mut decider = Decider::new(attempt.numeration, &self.automaton_limits);
            decider.builder.meter.spent = self.automaton_steps;
            let sets = self.attempt(attempt, &mut decider)?;
            self.automaton_steps = decider.builder.meter.spent;
            if let Some(sets) = sets.filter(|sets| self.survives(attempt, sets)) {
                let states = sets.iter().map(|sets| sets.losing.accepting.len()).max().unwrap_or(0);
                log.push(format!(
                    "guessed {states} states in {} from numbers below {}",
                    attempt.numeration,
                    attempt.side()
                ));
                return Ok((attempt.numeration, sets));
            }
        }
    }

    /// Pays for the attempt's tables, and solves its box if that is dense. False if it costs too much.
    fn prepare(&mut self, attempt: Attempt) -> bool {
        let (side, read) = (attempt.side(), attempt.read(self.frame.tracks().len()));
        let words = attempt.numeration.radix().saturating_pow(read * attempt.length);
        let cells = side.saturating_pow(read).saturating_mul(self.frame.rules.len());
        let dense = self.dense.as_mut().filter(|_| !attempt.along_difference);
        let steps = self.table_steps.saturating_add(match &dense {
            Some(dense) => dense.cost(side) / DENSE_STEPS_PER_MOVE,
            None => cells,
        });
        let bytes = words.saturating_add(cells).saturating_add(side.saturating_mul(8));
        let affordable = attempt.length <= 40
            && self.box_limits.allow(Limit::Megabytes, bytes / 1_000_000).is_ok()
            && self.box_limits.allow(Limit::Moves, steps.max(words / WORDS_PER_MOVE)).is_ok();
        if affordable {
            self.table_steps = steps;
            dense.into_iter().for_each(|dense| dense.cover(side));
        }
        affordable
    }

    /// `None` outside the invariant.
    fn is_lost(&mut self, mode: usize, numbers: &[usize]) -> Result<Option<bool>, Failure> {
        let invariant = &self.argument.invariant;
        let known = self.dense.as_ref().and_then(|dense| dense.is_lost(mode, numbers));
        if known.is_some() && invariant.is_everything(mode) {
            return Ok(known);
        }
        let numbers = Vec::from_iter(numbers.iter().copied().map(Int::from));
        let solve = || self.oracle.is_lost(&self.frame.space.position(mode, &numbers));
        invariant.holds(mode, &numbers).then(|| known.map_or_else(solve, Ok)).transpose()
    }

    /// Whether, among small positions, adding 1 to both tracks changes nothing.
    fn is_race(&mut self) -> Result<bool, Failure> {
        const SIDE: usize = 12;
        for mode in 0..self.frame.rules.len() {
            for (x, y) in (0..SIDE * SIDE).map(|cell| (cell % SIDE, cell / SIDE)) {
                let both = self.is_lost(mode, &[x, y])?.zip(self.is_lost(mode, &[x + 1, y + 1])?);
                if both.is_some_and(|(here, further)| here != further) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn attempt(
        &mut self,
        attempt: Attempt,
        decider: &mut Decider,
    ) -> Result<Option<Vec<Sets>>, Failure> {
        let (frame, argument, mut all) = (self.frame, self.argument, Vec::new());
        for mode in 0..frame.rules.len() {
            let inside = argument.invariant.here(frame, mode);
            let losing = if attempt.along_difference {
                self.along_difference(attempt, mode, decider)?
            } else {
                let lost = |numbers: &[usize]| Ok(self.is_lost(mode, numbers)? == Some(true));
                learn_from(attempt, frame.tracks().len(), decider, lost)?
                    .map(|dfa| Formula::of(&dfa))
            };
            let Some(losing) = losing else { return Ok(None) };
            let invariant = (!argument.invariant.is_everything(mode))
                .then(|| decider.over(frame.tracks(), &inside));
            all.push(Sets {
                invariant: invariant.transpose()?.map(Arc::new),
                losing: decider.over(frame.tracks(), &inside.and(&losing))?.into(),
                rank: argument.ranks[mode].clone(),
            });
        }
        Ok(Some(all))
    }

    /// One automaton for the positions where the first track leads, and one for the second.
    fn along_difference(
        &mut self,
        attempt: Attempt,
        mode: usize,
        decider: &mut Decider,
    ) -> Result<Option<Formula>, Failure> {
        let (goal, height) = (self.frame.unchanging_track(), 2 * attempt.side());
        let mut halves = Vec::new();
        for leader in 0..2 {
            let lost = |lead: &[usize]| {
                // Any position on this diagonal that is within the invariant stands for it. Those
                // with the same goal lead to one another, so that a single line is solved.
                let level = goal.map(|goal| if goal == leader { height - lead[0] } else { height });
                let bases = level.into_iter().chain([0]).flat_map(|base| base..base + 8);
                let diagonal = bases.map(|base| {
                    [0, 1].map(|track| if track == leader { base + lead[0] } else { base })
                });
                let mut values = diagonal.map(|numbers| self.is_lost(mode, &numbers));
                Ok(values.find_map(Result::transpose).transpose()? == Some(true))
            };
            let Some(dfa) = learn_from(attempt, 1, decider, lost)? else { return Ok(None) };
            halves.push(Formula::accepts(
                &dfa,
                vec![Linear::var(leader).plus(-1, &Linear::var(1 - leader))],
            ));
        }
        Ok(Some(Formula::any(halves)))
    }

    /// Whether the guess is consistent with the moves of scattered positions beyond its box.
    fn survives(&self, attempt: Attempt, sets: &[Sets]) -> bool {
        let space = &self.frame.space;
        let guess = |position: &Position| {
            space.locate(position).is_some_and(|(mode, numbers)| {
                sets[mode].losing.accepts(attempt.numeration, &numbers)
            })
        };
        let mut referee = Referee::new(
            self.frame.game,
            &Limits { moves: SPOT_STEPS, choices: SPOT_STEPS, ..self.box_limits },
        );
        let mut random = fastrand::Rng::with_seed(1);
        (0..2000).all(|round: usize| {
            let (mode, side) = (round % sets.len(), attempt.side().saturating_mul(2 + round % 3));
            let numbers =
                Vec::from_iter(self.frame.tracks().map(|_| Int::from(random.u64(0..side as u64))));
            let (position, mut can_win) = (space.position(mode, &numbers), false);
            !self.argument.invariant.holds(mode, &numbers)
                || referee
                    .expand(&position, |step| can_win = can_win || guess(step.next))
                    .map_or(true, |end| {
                        guess(&position) == end.map_or(!can_win, |end| end.value == Value::Loss)
                    })
        })
    }
}

/// Tabulates a set over the attempt's box, and learns from the table.
fn learn_from(
    attempt: Attempt,
    tracks: usize,
    decider: &mut Decider,
    mut holds: impl FnMut(&[usize]) -> Result<bool, Failure>,
) -> Result<Option<Arc<Dfa>>, Failure> {
    let (radix, side) = (attempt.numeration.radix(), attempt.side());
    let letters = decider.builder.letters(tracks)?;
    // The word of each number on the last track; on an earlier one it is a multiple of this.
    let mut words = vec![0];
    for place in 0..attempt.length {
        let below = words.len();
        for number in below..(Attempt { length: place + 1, ..attempt }).side() {
            words.push(number / below * letters.pow(place) + words[number % below]);
        }
    }
    let mut table = vec![false; letters.pow(attempt.length)];
    let mut numbers = vec![0; tracks];
    for _ in 0..side.pow(tracks as u32) {
        let word = numbers.iter().fold(0, |word, number| word * radix + words[*number]);
        table[word] = holds(&numbers)?;
        for number in numbers.iter_mut().rev() {
            *number += 1;
            if *number < side {
                break;
            }
            *number = 0;
        }
    }
    Ok(learn(&table, attempt.length, tracks, &mut decider.builder)?.map(Arc::new))
}
