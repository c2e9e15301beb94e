//! The strategy in the rows of a finite certificate: its safe positions, and the cases from them.

use std::ops::Range;

use kernel::kinds::finite::{Listing, Mark};
use kernel::{Checked, Game, Label, Limits, Position, Referee, Value};

/// The rows that are lost for the mover are safe to leave; to hold a draw, all that are not won.
/// The checker has seen that every move from one leads to a row whose own move leads to another.
pub struct SafePositions<'a> {
    pub game: &'a Game,
    listing: &'a Listing,
    start: Option<&'a Position>,
    /// Whether the aim is to win, and not just to avoid losing.
    pub wins: bool,
    /// How many positions are safe. `safe` may hold only the first of them.
    pub count: usize,
    pub safe: Vec<Safe>,
}

pub struct Safe {
    pub position: Position,
    pub mark: Mark,
}

/// A move from a safe position, and what we do about it.
pub struct Case {
    /// An index into the safe positions.
    pub from: usize,
    pub played: Label,
    pub faced: Position,
    /// Our move and what it leaves, unless the game is over.
    pub reply: Option<(Label, Position)>,
}

pub struct Cases {
    pub list: Vec<Case>,
    /// The safe positions at which the game is over, with the result for the opponent.
    pub ends: Vec<(usize, Value)>,
    /// Whether the list has every move from every safe position.
    pub whole: bool,
}

impl<'a> SafePositions<'a> {
    /// Reads at most `most` safe positions.
    pub fn new(checked: &'a Checked, listing: &'a Listing, most: usize) -> SafePositions<'a> {
        let game = checked.game();
        let wins = match checked.verdict() {
            Some(verdict) => verdict.winner != kernel::Winner::Draw,
            None => listing.marks.iter().all(|mark| mark.at_most != Value::Draw),
        };
        let bound = if wins { Value::Loss } else { Value::Draw };
        let mut rows = listing.marks.iter().enumerate().filter(|(_, mark)| mark.at_most <= bound);
        let read = |(row, mark): (usize, &Mark)| {
            let mut position = Position::default();
            listing.row(game, row, &mut position).expect("the checker has read every row");
            Safe { position, mark: *mark }
        };
        let safe: Vec<Safe> = rows.by_ref().take(most).map(read).collect();
        let start = checked.verdict().map(|verdict| &verdict.start);
        SafePositions { game, listing, start, wins, count: safe.len() + rows.count(), safe }
    }

    pub fn is_whole(&self) -> bool {
        self.safe.len() == self.count
    }

    /// Whether there is a start, and the safe positions agree with it in these slots.
    pub fn keeps(&self, slots: Range<usize>) -> bool {
        let part = |position: &'_ Position| position.values.get(slots.clone()).map(<[_]>::to_vec);
        self.start.is_some_and(|start| self.safe.iter().all(|it| part(&it.position) == part(start)))
    }

    pub fn mark(&self, position: &Position) -> Option<Mark> {
        Some(self.listing.marks[self.listing.find(position)?])
    }

    /// The move that the rows give at a position, and what it leaves.
    pub fn reply(&self, position: &Position) -> Option<(Label, Position)> {
        let row = self.listing.find(position)?;
        let label = self.listing.row(self.game, row, &mut Position::default()).ok()??;
        let left = referee(self.game).play(position, &label).expect(REPLAY)?;
        Some((label, left))
    }

    /// The first `most` cases.
    pub fn cases(&self, most: usize) -> Cases {
        let mut referee = referee(self.game);
        let mut cases = Cases { list: Vec::new(), ends: Vec::new(), whole: self.is_whole() };
        for (from, safe) in self.safe.iter().enumerate() {
            let mut cut = false;
            let end = referee.expand(&safe.position, |step| {
                cut = cases.list.len() == most;
                if !cut {
                    let (played, faced) = (step.label(), step.next.clone());
                    cases.list.push(Case { from, played, reply: self.reply(&faced), faced });
                }
            });
            cases.ends.extend(end.expect(REPLAY).map(|end| (from, end.value)));
            if cut {
                cases.whole = false;
                break;
            }
        }
        cases
    }
}

pub const REPLAY: &str = "the checker has made these moves";

/// A referee for moves that the checker has made already, under limits that may have been raised.
pub fn referee(game: &Game) -> Referee<'_> {
    Referee::new(game, &replay_limits())
}

/// Room enough to repeat whatever the checker has done.
pub fn replay_limits() -> Limits {
    let vast = u64::MAX >> 16;
    Limits { moves: vast, choices: vast, digits: vast, ..Limits::default() }
}
