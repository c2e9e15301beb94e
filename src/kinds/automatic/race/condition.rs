//! The table of a race as a condition in the rules language, for a proof script.

use kernel::automata::decide::Decider;
use kernel::automata::formula::Linear;
use kernel::kinds::automatic::Facts;
use kernel::term::Cond;
use kernel::{Game, Limits, comma_separated};

use super::{REACH, Race};
use crate::kinds::automatic::modes::clause_for_mode;

/// Within the invariants, it holds at exactly the losing positions.
pub fn losing_in_race(game: &Game, facts: &Facts) -> Option<Cond> {
    let (race, limits) = (Race::recognise(game, facts)?, Limits::default());
    let modes = Vec::from_iter((0..facts.sets.len()).filter_map(|mode| race.lost_in(mode)));
    let condition = game.read_condition(&modes.join(" or "), &limits).ok()?;
    // The table itself was not confirmed far beyond the goal.
    let mut decider = Decider::new(facts.space.numeration, &limits);
    let tracks = || vec![Linear::var(0), Linear::var(1)];
    for (mode, sets) in facts.sets.iter().enumerate() {
        let holds = facts.space.at(game, mode, &limits).condition(&condition).ok()?;
        let wrong = sets.claims(tracks()).and(&holds.differs_from(&sets.loses(tracks())));
        if decider.example(0..2, &wrong).ok()?.is_some() {
            return None;
        }
    }
    Some(condition)
}

impl Race<'_> {
    /// That the position is of this mode, and lost. `None` if there is no such position.
    fn lost_in(&self, mode: usize) -> Option<String> {
        let (space, names) = (&self.facts.space, self.game.slot_names());
        let distance = format!("{} - {}", names[0], names[space.tracks[1]]);
        let is_lost = |distance: &i64| self.is_lost((mode, *distance));
        let differs = |distance: &i64| is_lost(distance) != is_lost(&(distance + self.period));
        let from = (-REACH..self.threshold).rev().find(differs).map_or(0, |last| last + 1).max(0);
        let small = Vec::from_iter((-REACH..from).filter(is_lost));
        let runs = small.chunk_by(|one, next| one + 1 == *next).map(|run| match run {
            [first, .., last] if *first == -REACH => format!("{distance} <= {last}"),
            [first, .., last] => format!("{first} <= {distance} <= {last}"),
            _ => format!("{distance} == {}", run[0]),
        });
        let residues = (from..from + self.period).filter(is_lost).map(|it| it % self.period);
        let large = Some(comma_separated(residues)).filter(|it| !it.is_empty()).map(|residues| {
            format!("{distance} >= {from} and ({distance}) % {} in {{{residues}}}", self.period)
        });
        let lost =
            Some(Vec::from_iter(runs.chain(large)).join(" or ")).filter(|it| !it.is_empty())?;
        Some(clause_for_mode(self.game, space, mode, &lost))
    }
}
