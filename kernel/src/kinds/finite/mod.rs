//! The checker for a finite list of positions.
//!
//! Soundness. A row bounds the value of a position for the player to move. A lower bound is met by
//! the row's move, an upper bound by every legal move, and both by the result where the game is
//! over. Wins and losses follow by induction on the rank, which falls with each such move. A player
//! who keeps to the rows' moves from "not lost" meets only "not lost" and "won" positions, so never
//! loses; and "not won" is the same thing seen by the opponent.

pub mod certificate;
mod index;
mod listing;

use super::{Effort, parallel};
use crate::{Facts, Failure, Flaw, Game, Label, Limits, Position, Referee, Value, Verdict, Winner};
use certificate::Finite;

pub use listing::{Listing, Mark};

const ROWS_IN_A_BLOCK: usize = 2048;

pub fn check(
    game: &Game,
    finite: &Finite,
    start: Option<Position>,
    limits: &Limits,
) -> Result<(Facts, Option<Verdict>), Failure> {
    let listing = Listing::read(game, finite, limits)?;
    let rows = listing.marks.len();
    if rows == 0 {
        return Err(Flaw::NoClaims.at("the positions"));
    }
    parallel::every_block(rows.div_ceil(ROWS_IN_A_BLOCK), limits, |block| {
        let mut checker = Checker {
            game,
            listing: &listing,
            referee: Referee::new(game, limits),
            key: Vec::new(),
            effort: Effort { limits, spent: 0 },
        };
        let mut position = Position::default();
        for row in (block * ROWS_IN_A_BLOCK..rows).take(ROWS_IN_A_BLOCK) {
            let label = listing.row(game, row, &mut position)?;
            checker.justify(&position, listing.marks[row], label.as_ref())?;
        }
        let searches = u64::try_from(checker.effort.spent).unwrap_or(u64::MAX);
        Ok(checker.referee.work().saturating_add(searches))
    })?;
    let verdict = Verdict::of(game, start, |start| {
        let row = listing.find(start).and_then(|row| Some((row, listing.marks[row].value()?)));
        let Some((row, value)) = row else { return Ok(None) };
        Ok(Some((Winner::of_start(value), listing.row(game, row, &mut start.clone())?)))
    })?;
    Ok((Facts::Finite(Box::new(listing)), verdict))
}

struct Checker<'a> {
    game: &'a Game,
    listing: &'a Listing,
    referee: Referee<'a>,
    key: Vec<u64>,
    effort: Effort<'a>,
}

impl Checker<'_> {
    fn justify(
        &mut self,
        position: &Position,
        mark: Mark,
        label: Option<&Label>,
    ) -> Result<(), Failure> {
        let game = self.game;
        let reject = |flaw: Flaw| Err(flaw.at(game.position_text(position)));
        if self.listing.complete && mark.value().is_none() {
            return reject(Flaw::WrongValue("a complete certificate gives exact values"));
        }
        if let Some(label) = label {
            if mark.at_least == Value::Loss {
                return reject(Flaw::Unused("the move".to_string()));
            }
            self.makes_good(position, mark, label)?;
            if mark.at_most == Value::Win && !self.listing.complete {
                return Ok(());
            }
        }
        match self.bounds_every_move(position, mark)? {
            Some(result) if !(mark.at_least..=mark.at_most).contains(&result) => {
                reject(Flaw::WrongValue("the game is over, with another result"))
            }
            None if label.is_none() && mark.at_least > Value::Loss => reject(Flaw::NoAnswer),
            _ => Ok(()),
        }
    }

    /// The row's move is legal, and leaves the opponent no more than the lower bound allows.
    fn makes_good(
        &mut self,
        position: &Position,
        mark: Mark,
        label: &Label,
    ) -> Result<(), Failure> {
        let game = self.game;
        let Some(next) = self.referee.play(position, label)? else {
            return Err(Flaw::Illegal(game.label_text(label)).at(game.position_text(position)));
        };
        let flaw = match self
            .listing
            .index
            .find(&next, &mut self.key)
            .map(|row| self.listing.marks[row])
        {
            None => Flaw::Missing,
            Some(left) if left.at_most.reversed() < mark.at_least => {
                Flaw::WrongValue("the strategy's move leaves the opponent too much")
            }
            Some(left) if mark.at_least == Value::Win && left.rank >= mark.rank => {
                Flaw::RankDoesNotFall
            }
            Some(_) => return Ok(()),
        };
        Err(flaw.at(move_text(game, position, label, &next)))
    }

    /// No move gives the mover more than the upper bound; in a complete certificate the rank is the
    /// length of best play, too. Returns the result if the game is over.
    fn bounds_every_move(
        &mut self,
        position: &Position,
        mark: Mark,
    ) -> Result<Option<Value>, Failure> {
        let Checker { game, listing, referee, key, effort } = self;
        let cost = listing.index.cost();
        let (mut failure, mut quickest_win, mut slowest_loss) = (None, None, 0);
        let end = referee.expand(position, |step| {
            if cost > 0
                && let Err(exceeded) = effort.spend(cost)
            {
                failure.get_or_insert(exceeded);
                return;
            }
            let flaw = match listing.index.find(step.next, key).map(|row| listing.marks[row]) {
                None => Flaw::Missing,
                Some(left) if left.at_least.reversed() > mark.at_most => {
                    Flaw::WrongValue("this move gives the mover more than the row admits")
                }
                Some(left) if mark.at_most == Value::Loss && left.rank >= mark.rank => {
                    Flaw::RankDoesNotFall
                }
                Some(left) => {
                    let length = u64::from(left.rank) + 1;
                    slowest_loss = slowest_loss.max(length);
                    if left.at_most == Value::Loss && quickest_win.is_none_or(|best| length < best)
                    {
                        quickest_win = Some(length);
                    }
                    return;
                }
            };
            failure.get_or_insert_with(|| {
                flaw.at(move_text(game, position, &step.label(), step.next))
            });
        })?;
        failure.map_or(Ok(()), Err)?;
        let length = match mark.value() {
            Some(Value::Win) => quickest_win.unwrap_or(0),
            Some(Value::Loss) => slowest_loss,
            _ => 0,
        };
        let unanswered = end.is_none() && mark.at_least == Value::Win && quickest_win.is_none();
        if listing.complete && !unanswered && u64::from(mark.rank) != length {
            let flaw = Flaw::WrongValue("its rank is not the length of best play");
            return Err(flaw.at(game.position_text(position)));
        }
        Ok(end.map(|end| end.value))
    }
}

fn move_text(game: &Game, from: &Position, label: &Label, to: &Position) -> String {
    let (from, to) = (game.position_text(from), game.position_text(to));
    format!("{from}, after `{}`, which leaves {to}", game.label_text(label))
}
