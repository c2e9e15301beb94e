//! Guesses the losing sets from boxes of solved positions, the smallest boxes first.

use std::sync::Arc;

use super::frame::{Argument, Frame};
use super::learn::learn;
use super::oracle::Oracle;
use super::samples;
use crate::check::Failure;
use crate::check::automatic::decide::Decider;
use crate::check::automatic::dfa::Dfa;
use crate::check::automatic::formula::{Formula, Linear};
use crate::check::automatic::{Numeration, Sets};
use crate::rules::{Int, Limit, Limits, Position, Referee, Value};
use crate::solve::Request;

/// The steps that spot checks of one guess may take.
const SPOT_STEPS: u64 = 60_000;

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
    box_limits: Limits,
    automaton_limits: Limits,
    attempts: Vec<Attempt>,
    words: usize,
}

impl Attempt {
    /// How many numbers have at most this many digits.
    fn side(self) -> usize {
        let one_more = [1].into_iter().chain((0..self.length).map(|_| 0));
        self.numeration.value(one_more).to_usize().unwrap_or(usize::MAX)
    }

    /// The positions that it needs, weighted so that base 2 comes first where several would do.
    fn cost(self, tracks: usize) -> usize {
        let weight = match self.numeration {
            Numeration::Base(2) => 1,
            Numeration::Fibonacci => 2,
            Numeration::Base(_) => 4,
        };
        self.side()
            .saturating_pow(if self.along_difference { 1 } else { tracks as u32 })
            .saturating_mul(weight)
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
            box_limits: request.limits,
            automaton_limits: *automaton_limits,
            attempts,
            words: 0,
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
            let read = if attempt.along_difference { 1 } else { tracks as u32 };
            let words = attempt.numeration.radix().saturating_pow(read * attempt.length);
            self.words = self.words.saturating_add(words.saturating_mul(self.frame.rules.len()));
            if self.box_limits.allow(Limit::Moves, self.words).is_err()
                || attempt.length > 40
                || (attempt.along_difference && !self.is_race()?)
            {
                self.words = 0;
                self.attempts.remove(cheapest);
                continue;
            }
            if let Some(sets) = self.attempt(attempt)?.filter(|sets| self.survives(attempt, sets)) {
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

    fn is_lost(&mut self, mode: usize, numbers: &[Int]) -> Result<Option<bool>, Failure> {
        let inside = self.argument.invariant.holds(mode, numbers);
        inside.then(|| self.oracle.is_lost(&self.frame.space.position(mode, numbers))).transpose()
    }

    /// Whether, among small positions, adding 1 to both tracks changes nothing.
    fn is_race(&mut self) -> Result<bool, Failure> {
        for (mode, numbers) in (0..self.frame.rules.len())
            .flat_map(|mode| samples::cube(2, 150).map(move |it| (mode, it)))
        {
            let further = Vec::from_iter(numbers.iter().map(|number| number + &Int::ONE));
            if self
                .is_lost(mode, &numbers)?
                .zip(self.is_lost(mode, &further)?)
                .is_some_and(|(a, b)| a != b)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn attempt(&mut self, attempt: Attempt) -> Result<Option<Vec<Sets>>, Failure> {
        let mut decider = Decider::new(attempt.numeration, &self.automaton_limits);
        let (frame, argument, mut all) = (self.frame, self.argument, Vec::new());
        for mode in 0..frame.rules.len() {
            let inside = argument.invariant.here(frame, mode);
            let losing = if attempt.along_difference {
                self.along_difference(attempt, mode, &mut decider)?
            } else {
                let lost = |numbers: &[Int]| Ok(self.is_lost(mode, numbers)? == Some(true));
                learn_from(attempt, frame.tracks().len(), &mut decider, lost)?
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
        let mut halves = Vec::new();
        for leader in 0..2 {
            let lost = |lead: &[Int]| {
                // The lowest position on this diagonal that is within the invariant stands for it.
                let diagonal = (0..8).map(|base| {
                    [0, 1].map(
                        |track| if track == leader { &lead[0] + &base.into() } else { base.into() },
                    )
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
        (0..400).all(|round: usize| {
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
    mut holds: impl FnMut(&[Int]) -> Result<bool, Failure>,
) -> Result<Option<Arc<Dfa>>, Failure> {
    let (radix, side) = (attempt.numeration.radix(), attempt.side());
    let letters = decider.workshop.letters(tracks)?;
    // The word of each number on the last track; on an earlier one it is a multiple of this.
    let spread = |number: usize| {
        attempt
            .numeration
            .digits(&number.into())
            .iter()
            .fold(0, |word, digit| word * letters + digit)
    };
    let words: Vec<usize> = (0..side).map(spread).collect();
    let mut table = vec![false; letters.pow(attempt.length)];
    let mut numbers = vec![Int::ZERO; tracks];
    for mut index in 0..side.pow(tracks as u32) {
        let (mut word, mut weight) = (0, 1);
        for number in numbers.iter_mut().rev() {
            *number = (index % side).into();
            (word, weight, index) =
                (word + weight * words[index % side], weight * radix, index / side);
        }
        table[word] = holds(&numbers)?;
    }
    Ok(learn(&table, attempt.length, tracks, &mut decider.workshop)?.map(Arc::new))
}
