//! The checker for a finite list of positions.
//!
//! Soundness. A row bounds the value of a position for the player to move. A lower bound is met by
//! the row's move, an upper bound by every legal move, and both by the result where the game is
//! over. Wins and losses follow by induction on the rank, which falls with each such move. A player
//! who keeps to the rows' moves from "not lost" meets only "not lost" and "won" positions, so never
//! loses; and "not won" is the same thing seen by the opponent.

pub mod certificate;
pub mod dense;
mod index;
mod listing;

use super::parallel;
use crate::theorem::Theorem;
use crate::{
    Failure, Flaw, Game, Label, Limits, Meter, Part, Position, Referee, Value, Winner, WrongValue,
};
use certificate::Finite;

pub use listing::{Listing, Mark};

const ROWS_IN_A_BLOCK: usize = 2048;

pub(super) fn check(game: &Game, finite: &Finite, limits: &Limits) -> Result<Listing, Failure> {
    let listing = Listing::read(game, finite, limits)?;
    let rows = listing.marks.len();
    if rows == 0 {
        return Err(Flaw::NoClaims.at("the positions"));
    }
    parallel::every_block(0..rows, ROWS_IN_A_BLOCK, limits, |block| {
        let mut checker = Checker {
            game,
            listing: &listing,
            referee: Referee::new(game, limits),
            key: Vec::new(),
            searches: Meter::new(limits),
        };
        let mut position = Position::default();
        for row in block {
            let label = listing.row(game, row, &mut position)?;
            checker.justify(&position, listing.marks[row], label.as_ref())?;
        }
        Ok(checker.referee.work().saturating_add(checker.searches.spent))
    })?;
    Ok(listing)
}

impl Theorem for Listing {
    fn settles_all_starts(&self) -> bool {
        false
    }

    fn claims(&self, _: &Game) -> Vec<String> {
        vec![format!("What is said of each of the {} listed positions holds.", self.marks.len())]
    }

    fn winner(&self, position: &Position) -> Option<Winner> {
        self.marks[self.find(position)?].value().map(Winner::of_start)
    }

    fn opening(&self, game: &Game, start: &Position) -> Result<Option<Label>, Failure> {
        self.find(start).map_or(Ok(None), |row| self.row(game, row, &mut Position::default()))
    }
}

struct Checker<'a> {
    game: &'a Game,
    listing: &'a Listing,
    referee: Referee<'a>,
    key: Vec<u64>,
    searches: Meter,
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
            return reject(WrongValue::Inexact.into());
        }
        if let Some(label) = label {
            if mark.at_least == Value::Loss {
                return reject(Flaw::Unused(Part::Move));
            }
            self.makes_good(position, mark, label)?;
            if mark.at_most == Value::Win && !self.listing.complete {
                return Ok(());
            }
        }
        match self.bounds_every_move(position, mark)? {
            Some(result) if !(mark.at_least..=mark.at_most).contains(&result) => {
                reject(WrongValue::OtherResult.into())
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
                WrongValue::MoveConcedes.into()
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
        let Checker { game, listing, referee, key, searches } = self;
        let cost = listing.index.cost();
        let (mut failure, mut quickest_win, mut slowest_loss) = (None, None, 0);
        let end = referee.expand(position, |step| {
            if cost > 0
                && let Err(exceeded) = searches.spend(cost)
            {
                failure.get_or_insert(exceeded.into());
                return;
            }
            let flaw = match listing.index.find(step.next, key).map(|row| listing.marks[row]) {
                None => Flaw::Missing,
                Some(left) if left.at_least.reversed() > mark.at_most => {
                    WrongValue::MoveGains.into()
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
            return Err(WrongValue::NotBestLength.at(game.position_text(position)));
        }
        Ok(end.map(|end| end.value))
    }
}

fn move_text(game: &Game, from: &Position, label: &Label, to: &Position) -> String {
    let (from, to) = (game.position_text(from), game.position_text(to));
    format!("{from}, after `{}`, which leaves {to}", game.label_text(label))
}
