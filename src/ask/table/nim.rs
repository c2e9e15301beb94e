//! Nim values of an impartial game on piles in normal play, by the least excluded value.

use kernel::game::Outcome;
use kernel::{Diagnostic, Failure, Game, Limits, Position, Referee};
use rustc_hash::FxHashMap;

pub struct NimValues<'a> {
    game: &'a Game,
    referee: Referee<'a>,
    limits: Limits,
    /// `None` while the position's moves are being followed.
    known: FxHashMap<Position, Option<usize>>,
}

/// Whether the last player to move always wins, and both have the same moves.
pub fn applies(game: &Game) -> bool {
    let mut outcomes = game.endings.iter().map(|ending| ending.outcome).chain([game.stuck]);
    game.heaps.is_none()
        && !game.has_scores()
        && !game.is_partisan()
        && outcomes.all(|it| it == Outcome::PreviousWins)
}

impl<'a> NimValues<'a> {
    pub fn new(game: &'a Game, limits: &Limits) -> NimValues<'a> {
        let (referee, known) = (Referee::new(game, limits), FxHashMap::default());
        NimValues { game, referee, limits: *limits, known }
    }

    /// After a failure, no other value may be asked for.
    pub fn of(&mut self, start: &Position) -> Result<usize, Failure> {
        let (mut waiting, mut reached) = (vec![start.clone()], Vec::new());
        while let Some(position) = waiting.last().cloned() {
            if self.known.entry(position.clone()).or_insert(None).is_some() {
                waiting.pop();
                continue;
            }
            let bytes = 64 + 16 * position.values.len();
            self.limits.allow_table(self.known.len() + waiting.len(), bytes)?;
            let (depth, mut cycle) = (waiting.len(), None);
            reached.clear();
            self.referee.expand(&position, |step| match self.known.get(step.next) {
                Some(Some(value)) => reached.push(*value),
                Some(None) => cycle = Some(step.next.clone()),
                None => waiting.push(step.next.clone()),
            })?;
            if let Some(again) = cycle {
                let again = self.game.position_text(&again);
                let message =
                    format!("there are no nim values, since play can come back to {again}");
                return Err(Failure::unsolved(Diagnostic::new(message)));
            }
            if waiting.len() == depth {
                reached.sort_unstable();
                let least = reached.iter().fold(0, |least, it| least + usize::from(*it == least));
                self.known.insert(position, Some(least));
            }
        }
        Ok(self.known[start].expect("it was the last to be valued"))
    }
}
