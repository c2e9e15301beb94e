//! How positions are split into a mode, of which there are finitely many, and numbers to be read.

use std::collections::BTreeSet;

use crate::automata::Numeration;
use crate::automata::formula::{BYTES_FOR_A_PART, Formula, Linear};
use crate::automata::moves::Transition;
use crate::automata::symbolic::{Case, Symbolic, some_case};
use crate::term::Comparison;
use crate::{Failure, Game, Int, Limits, Player, Position, Value};

/// The content of the fixed memory, and the player to move.
pub type Mode = (Vec<Int>, Player);

#[derive(Clone, Debug)]
pub struct Space {
    pub numeration: Numeration,
    /// The slots that are read as digits, the piles first. Track `i` is the variable `i`.
    pub tracks: Vec<usize>,
    /// The other slots.
    pub fixed: Vec<usize>,
    pub modes: Vec<Mode>,
}

/// What the rules say of all positions of one mode.
#[derive(Clone, Debug)]
pub struct ModeRules {
    /// The result of an `end` rule, or `None`.
    pub endings: Vec<Case<Option<Value>>>,
    /// The legal moves; none where an `end` rule applies.
    pub moves: Vec<Case<Transition>>,
    pub next_turn: Player,
    /// The result for a player who has no move.
    pub stuck: Value,
    /// Where the rules are in error.
    pub faults: Formula,
}

impl Space {
    fn slots<T: Clone>(&self, tracks: &[T], fixed: &[T]) -> Vec<T> {
        let mut slots: Vec<_> =
            self.tracks.iter().zip(tracks).chain(self.fixed.iter().zip(fixed)).collect();
        slots.sort_by_key(|(slot, _)| **slot);
        slots.into_iter().map(|(_, value)| value.clone()).collect()
    }

    /// An evaluator at the general position of a mode.
    pub fn at<'g>(&self, game: &'g Game, mode: usize, limits: &Limits) -> Symbolic<'g> {
        let (memory, turn) = &self.modes[mode];
        let tracks = Vec::from_iter((0..self.tracks.len()).map(Linear::var));
        let slots =
            self.slots(&tracks, &Vec::from_iter(memory.iter().cloned().map(Linear::constant)));
        Symbolic::new(game, self.numeration, slots, *turn, self.tracks.len(), limits)
    }

    /// An evaluator that has only the piles, as a start does before its memory is set.
    pub fn at_start<'g>(&self, game: &'g Game, limits: &Limits) -> Symbolic<'g> {
        let piles = (0..game.pile_slots()).map(Linear::var).collect();
        Symbolic::new(game, self.numeration, piles, Player::First, self.tracks.len(), limits)
    }

    pub fn rules(&self, game: &Game, mode: usize, limits: &Limits) -> Result<ModeRules, Failure> {
        let (mut symbolic, turn) = (self.at(game, mode, limits), self.modes[mode].1);
        let endings = symbolic.ending()?;
        let open = endings.iter().filter(|case| case.value.is_none()).cloned().collect();
        let moves = symbolic.each(open, |symbolic, _| symbolic.moves())?;
        Ok(ModeRules {
            endings,
            moves,
            next_turn: if game.is_partisan() { turn.other() } else { turn },
            stuck: game.stuck.value_for(turn),
            faults: Formula::any(symbolic.faults),
        })
    }

    /// That the position is in some mode, and passes the test of that mode and its tracks.
    pub fn within(
        &self,
        slots: &[Linear],
        turn: Player,
        test: impl Fn(usize, Vec<Linear>) -> Formula,
    ) -> Formula {
        let in_mode = |(index, (memory, mover)): (usize, &Mode)| {
            let same = self
                .fixed
                .iter()
                .zip(memory)
                .map(|(slot, value)| slots[*slot].equals(&Linear::constant(value.clone())));
            match Formula::all([Formula::Constant(*mover == turn)].into_iter().chain(same)) {
                same if same.is(false) => same,
                same => same.and(&test(
                    index,
                    self.tracks.iter().map(|slot| slots[*slot].clone()).collect(),
                )),
            }
        };
        Formula::any(self.modes.iter().enumerate().map(in_mode))
    }

    /// Fails if [`Space::within`] would make too much of these positions together, with a test of
    /// a rank that has this many parts. One whose fixed memory varies may be in any mode.
    pub(super) fn allow_within<'a>(
        &self,
        positions: impl Iterator<Item = &'a Vec<Linear>>,
        rank_parts: usize,
        limits: &Limits,
    ) -> Result<(), Failure> {
        let varies =
            |slots: &&Vec<Linear>| self.fixed.iter().any(|at| slots[*at].as_constant().is_none());
        let tests = positions.filter(varies).count().saturating_mul(self.modes.len());
        let parts = self.fixed.len() + self.tracks.len() + 2 * rank_parts;
        Ok(limits.allow_memory(tests, parts * BYTES_FOR_A_PART)?)
    }

    /// The mode of a position, and the numbers on its tracks.
    pub fn locate(&self, position: &Position) -> Option<(usize, Vec<Int>)> {
        let pick = |slots: &[usize]| {
            Vec::from_iter(slots.iter().map(|slot| position.values[*slot].clone()))
        };
        let mode = (pick(&self.fixed), position.turn);
        Some((self.modes.iter().position(|other| *other == mode)?, pick(&self.tracks)))
    }

    pub fn position(&self, mode: usize, numbers: &[Int]) -> Position {
        let (memory, turn) = &self.modes[mode];
        Position { values: self.slots(numbers, memory), turn: *turn }
    }
}

impl ModeRules {
    /// How many parts its formulas hold.
    pub fn parts(&self) -> usize {
        let (endings, moves) = (self.endings.iter(), self.moves.iter());
        let guards = endings.map(|case| &case.guard).chain(moves.map(|case| &case.guard));
        let mut seen = BTreeSet::new();
        guards.chain([&self.faults]).map(|formula| formula.parts(&mut seen)).sum()
    }

    /// That some legal move passes the test.
    pub fn some_move(&self, test: impl FnMut(&Transition) -> Formula) -> Formula {
        some_case(&self.moves, test)
    }

    /// That the game is over, with a result that passes the test. `can_move` is where it is not.
    pub fn over(&self, can_move: &Formula, test: impl Fn(Value) -> bool) -> Formula {
        some_case(&self.endings, |result| match result {
            Some(value) => Formula::Constant(test(*value)),
            None => Formula::Constant(test(self.stuck)).and(&can_move.not()),
        })
    }
}

/// That the rank `after`, at these tracks, is lower than `before` in some part and the same in all
/// earlier ones.
pub fn falls(before: &[Linear], after: &[Linear], tracks: &[Linear]) -> Formula {
    before.iter().zip(after).rfold(Formula::Constant(false), |later, (before, after)| {
        let after = after.substituted(|var| tracks[var].clone());
        after.compare(Comparison::Less, before).or(&after.equals(before).and(&later))
    })
}
