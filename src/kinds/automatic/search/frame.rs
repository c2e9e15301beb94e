//! The rules as formulas: the numerations that can state them, the modes, and the moves of each.

use kernel::automata::Numeration;
use kernel::automata::decide::Decider;
use kernel::automata::formula::{Formula, Linear};
use kernel::automata::symbolic::Case;
use kernel::game::Variable;
use kernel::kinds::automatic::space::{ModeRules, Space};
use kernel::{Failure, Game, Int, Limits, Player, Referee};

use crate::solve::{no_starts, unsolved};

/// Memory with more values than this is read as digits, and not made part of the mode.
const MOST_VALUES: usize = 64;
const MOST_MODES: usize = 256;
/// Each number that is read doubles the letters of every automaton.
const MOST_TRACKS: usize = 6;

/// In order of preference.
const NUMERATIONS: [Numeration; 10] = {
    use Numeration::{Base, Fibonacci};
    [Base(2), Fibonacci, Base(3), Base(5), Base(10), Base(4), Base(6), Base(7), Base(8), Base(9)]
};

pub struct Frame<'g> {
    pub game: &'g Game,
    /// Those in which the rules can be stated. The space has the first.
    pub numerations: Vec<Numeration>,
    pub space: Space,
    pub starts: Vec<Case<Vec<Linear>>>,
    /// By mode.
    pub rules: Vec<ModeRules>,
}

impl<'g> Frame<'g> {
    pub fn new(game: &'g Game, limits: &Limits) -> Result<Frame<'g>, Failure> {
        if game.heaps.is_some() {
            return Err(unsolved("the game is played on heaps"));
        }
        let mut failure = None;
        for numeration in NUMERATIONS {
            match Frame::in_numeration(game, numeration, limits) {
                Ok(mut frame) => {
                    let compiles = |other: &Numeration| {
                        let space = Space { numeration: *other, ..frame.space.clone() };
                        space.at_start(game, limits).starts().is_ok()
                            && (0..space.modes.len())
                                .all(|mode| space.rules(game, mode, limits).is_ok())
                    };
                    // The rules either demand one numeration or leave it open.
                    if numeration == NUMERATIONS[0] && compiles(&NUMERATIONS[1]) {
                        frame.numerations = NUMERATIONS[..5].to_vec();
                    }
                    return Ok(frame);
                }
                Err(other @ Failure::Rejected(_)) => _ = failure.get_or_insert(other),
                Err(other) => return Err(other),
            }
        }
        Err(failure.expect("there is a numeration"))
    }

    fn in_numeration(
        game: &'g Game,
        numeration: Numeration,
        limits: &Limits,
    ) -> Result<Frame<'g>, Failure> {
        let ranges = small_ranges(game);
        let (fixed, tracks): (Vec<usize>, _) =
            (0..ranges.len()).partition(|slot| ranges[*slot].is_some());
        if tracks.len() > MOST_TRACKS {
            return Err(unsolved(format!(
                "a position has more than {MOST_TRACKS} unbounded numbers"
            )));
        }
        let space = Space { numeration, tracks, fixed, modes: Vec::new() };
        let mut symbolic = space.at_start(game, limits);
        let starts = symbolic.starts()?;
        let mut decider = Decider::new(numeration, limits);
        if let Some(piles) =
            decider.example(0..game.pile_slots(), &Formula::any(symbolic.faults))?
        {
            Referee::new(game, limits).start(&piles)?;
        }
        let mut frame =
            Frame { game, numerations: vec![numeration], space, starts, rules: Vec::new() };
        for start in frame.starts.clone() {
            frame.add_modes(&start.guard, &start.value, Player::First, &ranges, &mut decider)?;
        }
        if frame.space.modes.is_empty() {
            return Err(no_starts());
        }
        while frame.rules.len() < frame.space.modes.len() {
            let rules = frame.space.rules(game, frame.rules.len(), limits)?;
            for step in &rules.moves {
                frame.add_modes(
                    &step.guard,
                    &step.value.next,
                    rules.next_turn,
                    &ranges,
                    &mut decider,
                )?;
            }
            frame.rules.push(rules);
        }
        Ok(frame)
    }

    /// Adds every mode that these slots can be in while the guard holds.
    fn add_modes(
        &mut self,
        guard: &Formula,
        slots: &[Linear],
        turn: Player,
        ranges: &[Option<Vec<Int>>],
        decider: &mut Decider,
    ) -> Result<(), Failure> {
        let mut contents = vec![(guard.clone(), Vec::new())];
        for &slot in &self.space.fixed {
            let mut longer = Vec::new();
            for ((guard, memory), value) in contents
                .iter()
                .flat_map(|it| ranges[slot].iter().flatten().map(move |value| (it, value)))
            {
                let same = slots[slot].equals(&Linear::constant(value.clone()));
                if same.is(true)
                    || (!same.is(false) && !decider.automaton(&guard.and(&same))?.is_empty())
                {
                    longer.push((
                        guard.and(&same),
                        [&memory[..], std::slice::from_ref(value)].concat(),
                    ));
                }
            }
            contents = longer;
        }
        for (_, memory) in contents {
            if !self.space.modes.contains(&(memory.clone(), turn)) {
                self.space.modes.push((memory, turn));
            }
        }
        if self.space.modes.len() > MOST_MODES {
            return Err(unsolved(format!("the memory has more than {MOST_MODES} states")));
        }
        Ok(())
    }

    /// A track that no move changes, such as a goal.
    pub fn unchanging_track(&self) -> Option<usize> {
        self.tracks().find(|track| {
            let mut moves = self.rules.iter().flat_map(|rules| &rules.moves);
            moves.all(|step| step.value.next[self.space.tracks[*track]].as_var() == Some(*track))
        })
    }

    pub fn tracks(&self) -> std::ops::Range<usize> {
        0..self.space.tracks.len()
    }
}

/// For each slot of a memory with a small range, its values.
fn small_ranges(game: &Game) -> Vec<Option<Vec<Int>>> {
    let values = |variable: &Variable| {
        let range = variable.range.as_ref()?;
        let last = (&range.high - &range.low).to_usize().filter(|last| *last < MOST_VALUES)?;
        Some((0..=last).map(|offset| &range.low + &offset.into()).collect())
    };
    game.variables().flat_map(|variable| vec![values(variable); variable.width()]).collect()
}
