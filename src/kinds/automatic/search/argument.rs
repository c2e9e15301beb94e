//! Why play is sound and ends: an invariant and a rank, found before any position is solved.

use kernel::automata::decide::Decider;
use kernel::automata::formula::{Formula, Linear};
use kernel::{Failure, Value};

use super::frame::Frame;
use super::invariant::{self, Invariant};
use super::obstacle::Obstacle;
use super::rank;
use crate::solve::unsolved;

/// An invariant within which the rules are sound and no game is drawn, with a rank, by mode.
pub struct Argument {
    pub invariant: Invariant,
    pub ranks: Vec<Vec<Linear>>,
}

impl Frame<'_> {
    pub fn argument(&self, decider: &mut Decider) -> Result<Argument, Failure> {
        let argument = self.try_argument(decider)?;
        argument.map_err(|obstacle| unsolved(obstacle.explain(self, &decider.builder.limits)))
    }

    /// With the weakest invariant that serves. Most games need none, so at first it has only the
    /// bounds that are assumed.
    pub fn try_argument(
        &self,
        decider: &mut Decider,
    ) -> Result<Result<Argument, Obstacle>, Failure> {
        let mut invariant = invariant::assumed_bounds(self, decider)?;
        let mut ranks = self.argue(&invariant, decider)?;
        if ranks.is_err() {
            let strongest = invariant::strongest(self, decider)?;
            let bounds = invariant::inductive(self, strongest.lower_bounds(), decider)?;
            for stronger in [bounds, strongest].map(|found| found.and(&invariant)) {
                if ranks.is_err() && stronger != invariant {
                    ranks = self.argue(&stronger, decider)?;
                    invariant = stronger;
                }
            }
        }
        Ok(ranks.map(|ranks| Argument { invariant, ranks }))
    }

    /// The same ranks with the strongest invariant, if that is another and is found in time.
    pub fn strengthened(&self, argument: Argument, decider: &mut Decider) -> Option<Argument> {
        let invariant = invariant::strongest(self, decider).ok()?.and(&argument.invariant);
        (invariant != argument.invariant).then_some(Argument { invariant, ..argument })
    }

    /// The ranks, or why this invariant does not serve.
    fn argue(
        &self,
        invariant: &Invariant,
        decider: &mut Decider,
    ) -> Result<Result<Vec<Vec<Linear>>, Obstacle>, Failure> {
        for (mode, rules) in self.rules.iter().enumerate() {
            let can_move = rules.some_move(|_| Formula::Constant(true));
            let drawn = rules.over(&can_move, |value| value == Value::Draw);
            for (trouble, what) in
                [(&rules.faults, Obstacle::Fault as fn(_) -> _), (&drawn, Obstacle::Draw)]
            {
                if let Some(numbers) =
                    decider.example(self.tracks(), &invariant.here(self, mode).and(trouble))?
                {
                    return Ok(Err(what(self.space.position(mode, &numbers))));
                }
            }
        }
        let ranks = rank::find(self, invariant, decider)?;
        Ok(ranks.ok_or(Obstacle::NoRank))
    }
}
