//! The checker for a finite list of positions.
//!
//! Soundness. A row bounds the value of a position for the player to move. A lower bound is met by
//! the row's move, an upper bound by every legal move, and both by the result where the game is
//! over. Wins and losses follow by induction on the rank, which falls with each such move. A player
//! who keeps to the rows' moves from "not lost" meets only "not lost" and "won" positions, so never
//! loses; and "not won" is the same thing seen by the opponent.

pub mod certificate;
pub mod dense;
pub(super) mod index;
mod layout;
mod listing;
mod memo;
mod packed;

use super::parallel;
use crate::theorem::Theorem;
use crate::{
    Failure, Flaw, Game, Label, Limit, Limits, Meter, Part, Position, Referee, Value, Winner,
    WrongValue,
};
use certificate::Finite;
use listing::Held;

pub use layout::Layout;
pub use listing::{Listing, Mark};
pub use memo::{Instance, Memo};
pub use packed::{Packed, PackedRow};

const ROWS_IN_A_BLOCK: usize = 2048;
/// Each block learns the moves afresh, so packed rows come in longer ones.
const PACKED_ROWS_IN_A_BLOCK: usize = 1 << 16;

pub(super) fn check(game: &Game, finite: &Finite, limits: &Limits) -> Result<Listing, Failure> {
    let listing = Listing::read(game, finite, limits)?;
    let rows = listing.marks.len();
    if rows == 0 {
        return Err(Flaw::NoClaims.at("the positions"));
    }
    let packed = match &listing.held {
        Held::Packed { packed, layout, keys } if !listing.complete => Some((packed, layout, keys)),
        _ => None,
    };
    let length = if packed.is_some() { PACKED_ROWS_IN_A_BLOCK } else { ROWS_IN_A_BLOCK };
    parallel::every_block(0..rows, length, limits, |block| {
        let mut checker = Checker {
            game,
            listing: &listing,
            referee: Referee::new(game, limits),
            key: Vec::new(),
            searches: Meter::new(limits),
        };
        let mut position = Position::default();
        let mut memo = packed.map(|(_, layout, _)| Memo::new(game, layout, limits));
        let mut next = Vec::new();
        for row in block {
            if let (Some(memo), Some((packed, _, keys))) = (&mut memo, packed) {
                let find = |key: &u64| keys.binary_search(key).ok().map(|row| listing.marks[row]);
                next.clear();
                let end = memo.expand(keys[row], &mut next);
                limits.allow(Limit::Moves, memo.work())?;
                let (mark, choice) = (listing.marks[row], packed.rows[row].choice);
                if end.is_some_and(|end| is_justified(mark, choice, end, &next, find)) {
                    continue;
                }
            }
            let label = listing.row(game, row, &mut position)?;
            checker.justify(&position, listing.marks[row], label.as_ref())?;
        }
        let remembered = memo.map_or(0, |memo| memo.work());
        Ok(checker.referee.work().saturating_add(checker.searches.spent).saturating_add(remembered))
    })?;
    Ok(listing)
}

/// Whether a packed row meets the obligations of a list that is not complete. If not, it goes the
/// long way, which says what is wrong.
fn is_justified(
    mark: Mark,
    choice: u16,
    end: Option<Value>,
    next: &[u64],
    find: impl Fn(&u64) -> Option<Mark>,
) -> bool {
    if let Some(result) = end {
        return choice == 0 && (mark.at_least..=mark.at_most).contains(&result);
    }
    let meets_lower = match usize::from(choice).checked_sub(1) {
        None => mark.at_least == Value::Loss,
        Some(place) => {
            mark.at_least > Value::Loss
                && mark.flaw_in_own_move(next.get(place).and_then(&find)).is_none()
        }
    };
    let is_bounded = |key| mark.flaw_in_any_move(find(key)).is_none();
    meets_lower && (mark.at_most == Value::Win || next.iter().all(is_bounded))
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
            let is_at_once =
                self.listing.stops_at_wins && mark.value() == Some(Value::Win) && mark.rank == 1;
            if mark.at_most == Value::Win && !self.listing.complete || is_at_once {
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
        let left = self.listing.search(&next, &mut self.key).map(|row| self.listing.marks[row]);
        let Some(flaw) = mark.flaw_in_own_move(left) else { return Ok(()) };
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
        let cost = listing.cost();
        let (mut failure, mut quickest_win, mut slowest_loss) = (None, None, 0);
        let end = referee.expand(position, |step| {
            if cost > 0
                && let Err(exceeded) = searches.spend(cost)
            {
                failure.get_or_insert(exceeded.into());
                return;
            }
            let left = listing.search(step.next, key).map(|row| listing.marks[row]);
            if let Some(flaw) = mark.flaw_in_any_move(left) {
                failure.get_or_insert_with(|| {
                    flaw.at(move_text(game, position, &step.label(), step.next))
                });
            } else if let Some(left) = left {
                let length = u64::from(left.rank) + 1;
                slowest_loss = slowest_loss.max(length);
                if left.at_most == Value::Loss && quickest_win.is_none_or(|best| length < best) {
                    quickest_win = Some(length);
                }
            }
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

pub(super) fn move_text(game: &Game, from: &Position, label: &Label, to: &Position) -> String {
    let (from, to) = (game.position_text(from), game.position_text(to));
    format!("{from}, after `{}`, which leaves {to}", game.label_text(label))
}
