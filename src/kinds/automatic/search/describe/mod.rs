//! Looks for plain words for what the automata say: short conditions in the rules language.
//!
//! A condition is fitted to sample positions and then compared with the automaton; a position where
//! they differ joins the samples. The checker proves whatever is kept once more.

mod atoms;
mod cover;
mod moves;
mod points;
mod terms;

use std::sync::Arc;

use kernel::automata::decide::Decider;
use kernel::automata::formula::{Formula, Linear};
use kernel::kinds::automatic::certificate::Description;
use kernel::kinds::automatic::{Facts, Sets};
use kernel::term::Cond;
use kernel::{Failure, Game, Int, Limits, Player, Position};

use crate::kinds::automatic::modes::clause_for_mode;
use terms::Samples;

/// How often a condition is fitted again after a counterexample.
const ROUNDS: usize = 8;
/// About how many samples are drawn, over all modes.
const SAMPLES: usize = 600;

/// The most modes that are described one by one.
const MOST_CLAUSES: usize = 24;

/// One set to describe, within the positions that matter. `mode` is `None` for starts.
struct Sheet {
    mode: Option<usize>,
    within: Formula,
    set: Formula,
}

struct Describer<'a> {
    game: &'a Game,
    facts: &'a Facts,
    limits: &'a Limits,
}

/// Each part is left out if nothing short is found within the limits.
pub fn describe(game: &Game, facts: &Facts, limits: &Limits) -> Description {
    let describer = Describer { game, facts, limits };
    let tracks = || Vec::from_iter((0..facts.space.tracks.len()).map(Linear::var));
    let by_mode = |sheet: &dyn Fn(&Sets) -> (Formula, Formula)| {
        let sheets = facts.sets.iter().map(sheet).enumerate();
        Vec::from_iter(sheets.map(|(mode, (within, set))| Sheet { mode: Some(mode), within, set }))
    };
    let lost_starts = Formula::of(&facts.starts.second_wins);
    let starts = Sheet {
        mode: None,
        within: lost_starts.or(&Formula::of(&facts.starts.first_wins)),
        set: lost_starts,
    };
    let losing =
        describer.condition(&by_mode(&|sets| (sets.claims(tracks()), sets.loses(tracks()))));
    let invariant = facts.sets.iter().any(|sets| sets.invariant.is_some());
    Description {
        starts: describer.condition(&[starts]),
        invariant: invariant
            .then(|| {
                describer
                    .condition(&by_mode(&|sets| (Formula::Constant(true), sets.claims(tracks()))))
            })
            .flatten(),
        moves: losing.as_ref().and_then(|_| moves::rule(game, facts)).unwrap_or_default(),
        losing,
    }
}

/// The losing positions, with a clause for each mode: too long for a reader, but not for a script.
pub fn losing_by_mode(game: &Game, facts: &Facts, limits: &Limits) -> Option<Cond> {
    if !(2..=MOST_CLAUSES).contains(&facts.sets.len()) {
        return None;
    }
    let describer = Describer { game, facts, limits };
    let tracks = || Vec::from_iter((0..facts.space.tracks.len()).map(Linear::var));
    let clause = |(mode, sets): (usize, &Sets)| {
        let (within, set) = (sets.claims(tracks()), sets.loses(tracks()));
        let lost = describer.condition(&[Sheet { mode: Some(mode), within, set }])?;
        Some(clause_for_mode(game, &facts.space, mode, &lost))
    };
    let clauses: Vec<_> = facts.sets.iter().enumerate().map(clause).collect::<Option<_>>()?;
    game.read_condition(&clauses.join(" or "), limits).ok()
}

impl Describer<'_> {
    fn condition(&self, sheets: &[Sheet]) -> Option<String> {
        self.search(sheets).ok().flatten()
    }

    fn search(&self, sheets: &[Sheet]) -> Result<Option<String>, Failure> {
        let numeration = self.facts.space.numeration;
        let mut decider = Decider::new(numeration, self.limits);
        let count = if sheets[0].mode.is_some() {
            self.facts.space.tracks.len()
        } else {
            self.game.pile_slots()
        };
        let mut random = fastrand::Rng::with_seed(1);
        let (mut positions, mut labels, mut sets) = (Vec::new(), Vec::new(), Vec::new());
        for sheet in sheets {
            let inside = Arc::new(decider.over(0..count, &sheet.within.and(&sheet.set))?);
            let outside = Arc::new(decider.over(0..count, &sheet.within.and(&sheet.set.not()))?);
            let wanted = (SAMPLES / sheets.len()).max(40);
            for (numbers, label) in
                points::around(&inside, &outside, numeration, wanted, &mut random)
            {
                positions.push(self.position(sheet, &numbers));
                labels.push(label);
            }
            sets.push((inside, outside));
        }
        for _ in 0..ROUNDS {
            let slots = &self.facts.space.tracks[..count];
            let Some(samples) = Samples::new(self.game, numeration, slots, &positions) else {
                break;
            };
            let Some(text) = cover::condition(&samples, &labels) else { break };
            let condition = self.game.read_condition(&text, self.limits)?;
            let known = positions.len();
            for (sheet, (inside, outside)) in sheets.iter().zip(&sets) {
                let mut symbolic = match sheet.mode {
                    Some(mode) => self.facts.space.at(self.game, mode, self.limits),
                    None => self.facts.space.at_start(self.game, self.limits),
                };
                let holds =
                    Formula::of(&decider.automaton(&symbolic.condition(&condition)?)?.into());
                for (wrong, label) in [
                    (Formula::of(inside).and(&holds.not()), true),
                    (Formula::of(outside).and(&holds), false),
                ] {
                    let wrong = decider.over(0..count, &wrong)?;
                    let shortest = wrong.example(numeration);
                    for numbers in shortest.into_iter().chain(points::members(
                        &wrong,
                        numeration,
                        8,
                        &mut random,
                    )) {
                        positions.push(self.position(sheet, &numbers));
                        labels.push(label);
                    }
                }
            }
            if positions.len() == known {
                return Ok(Some(text));
            }
        }
        Ok(None)
    }

    /// For a start, just the piles.
    fn position(&self, sheet: &Sheet, numbers: &[Int]) -> Position {
        match sheet.mode {
            Some(mode) => self.facts.space.position(mode, numbers),
            None => Position { values: numbers.to_vec(), turn: Player::First },
        }
    }
}
