//! Looks for a small start from which a strategy fails, where the given one is too large to show.

use std::mem::discriminant;

use kernel::{Game, Int, Limits, Player, Position, Referee, Winner};

use super::follow::Follower;
use super::walk::walk;
use super::{Fault, Refutation};
use crate::kinds::solved;
use crate::read::Strategy;
use crate::solve::budget::{Budget, Pace};
use crate::solve::cube::cube;
use crate::solve::{Aim, Detail, Request, Starts, solve_starts};

const STARTS: usize = 2_000;
/// For one of them, and the steps for all together.
const EACH: Pace = Pace { steps: 10_000_000, positions: 300_000 };
const STEPS: u64 = 40_000_000;
/// How many of them are solved, to see who wins.
const SOLVED: usize = 200;

pub struct Smaller {
    pub play: Refutation,
    /// Whether the claimed winner is known to win from its start.
    pub is_won: bool,
}

pub struct SmallerStarts<'a> {
    game: &'a Game,
    strategy: &'a Strategy,
    given: &'a Position,
    limits: Limits,
    spent: u64,
}

impl<'a> SmallerStarts<'a> {
    pub fn new(
        game: &'a Game,
        strategy: &'a Strategy,
        given: &'a Position,
        request: &Request,
    ) -> Self {
        SmallerStarts {
            game,
            strategy,
            given,
            limits: Budget::MOMENT.within(&request.limits, EACH),
            spent: 0,
        }
    }

    /// The smallest start where the strategy fails although its player can win: a start that is
    /// lost anyway says nothing about the strategy. `like` is a size and a period to keep to.
    pub fn with_fault(
        &mut self,
        fault: Option<&Fault>,
        like: Option<(usize, usize)>,
    ) -> Option<Smaller> {
        let (mut given_up, mut solved) = (None, 0);
        for sizes in self.sizes(like) {
            if self.spent > STEPS || solved == SOLVED {
                break;
            }
            let same = |play: &Refutation| {
                fault.is_none_or(|it| discriminant(it) == discriminant(&play.fault))
            };
            let Some(play) = self.refute(&sizes).filter(same) else { continue };
            // A start that the lines themselves give up is the last resort.
            let is_claimed = self.is_claimed(&play);
            if !is_claimed && given_up.is_some() {
                continue;
            }
            solved += 1;
            match self.is_won(&play.start) {
                true if is_claimed => return Some(Smaller { play, is_won: true }),
                true => given_up = Some(Smaller { play, is_won: true }),
                false => {}
            }
        }
        given_up
    }

    pub fn refute(&mut self, sizes: &[Int]) -> Option<Refutation> {
        let start = Referee::new(self.game, &self.limits).start(sizes).ok()??;
        let mut follower = Follower::new(self.game, self.strategy, &self.limits);
        let walked = walk(&mut follower, &start, &self.limits);
        self.spent = self.spent.saturating_add(follower.work().min(self.limits.moves) * 2);
        let mut follower = Follower::new(self.game, self.strategy, &self.limits);
        Refutation::replay(&mut follower, &start, walked.ok()?.err()?).ok()
    }

    fn is_claimed(&self, play: &Refutation) -> bool {
        let mut follower = Follower::new(self.game, self.strategy, &self.limits);
        match self.strategy.claim {
            Player::First => !play.moves.is_empty(),
            Player::Second => follower.may_leave(&play.start).unwrap_or(false),
        }
    }

    fn is_won(&mut self, start: &Position) -> bool {
        let request =
            Request { detail: Detail::Complete, limits: self.limits, ..Request::default() };
        let solution = solve_starts(self.game, Some(&Starts::only(start)), Aim::Starts, &request);
        let Ok(winner) = solution.and_then(|it| solved(&it.checked).winner_from(start)) else {
            self.spent = self.spent.saturating_add(EACH.steps);
            return false;
        };
        matches!(
            (winner, self.strategy.claim),
            (Winner::First, Player::First) | (Winner::Second, Player::Second)
        )
    }

    /// The piles of other starts, the smallest first.
    fn sizes(&self, like: Option<(usize, usize)>) -> Vec<Vec<Int>> {
        let piles = &self.given.values[..self.game.pile_slots()];
        let mut starts = match like {
            Some((alike, period)) => Vec::from_iter(
                (alike % period..).step_by(period).take(STARTS).map(|size| vec![size.into()]),
            ),
            None => Vec::from_iter(cube(piles.len().min(10), STARTS)),
        };
        starts.retain(|sizes| {
            sizes.len() == piles.len()
                && sizes != piles
                && sizes.iter().zip(piles).all(|(size, pile)| size <= pile)
        });
        starts.sort_by_cached_key(|sizes| sizes.iter().fold(Int::ZERO, |sum, size| &sum + size));
        starts
    }
}
