//! What the board asks of a solved game: whose side it takes, its move, and where the proof gives that.

use std::collections::HashSet;

use kernel::{Label, Player, Position, Value};

use crate::document::blocks::Topic;

/// Whom the certificate has a strategy for. `First` is the player to move.
pub struct Side {
    pub player: Player,
    pub wins: bool,
}

impl Side {
    /// At a position whose value lies within these bounds.
    pub fn between(at_least: Value, at_most: Value) -> Side {
        let player = if at_most == Value::Win { Player::First } else { Player::Second };
        Side { player, wins: at_least == Value::Win || at_most == Value::Loss }
    }
}

/// Answers `None` where the strategy says nothing.
pub type Adviser<'a> = Box<dyn Fn(&Question) -> Option<Advice> + 'a>;

/// A position at which the strategy is to move.
pub struct Question<'a> {
    pub position: &'a Position,
    pub moves: &'a [(Label, Position)],
    /// The opponent's move, and where it was made.
    pub before: Option<(&'a Position, &'a Label)>,
    /// What the proof has a place for.
    pub shown: &'a HashSet<Topic>,
}

pub struct Advice {
    /// `None` if the game is over.
    pub reply: Option<Label>,
    /// The parts of the proof that give the reply.
    pub places: Vec<Topic>,
}

impl Question<'_> {
    /// The reply, with the first of these topics that the proof has a place for.
    pub fn advice(&self, reply: Option<Label>, topics: impl IntoIterator<Item = Topic>) -> Advice {
        let place = topics.into_iter().find(|topic| self.shown.contains(topic));
        Advice { reply, places: Vec::from_iter(place) }
    }

    /// Where the adviser knows no exact place, the proof's words on openings or on replies serve.
    pub fn ask(&self, adviser: &Adviser) -> Option<Advice> {
        let advice = adviser(self).filter(|it| it.reply.is_some() || self.moves.is_empty())?;
        if !advice.places.is_empty() {
            return Some(advice);
        }
        let openings = self.before.is_none().then_some(Topic::Openings);
        let replies = advice.reply.is_some().then_some(Topic::Replies);
        Some(self.advice(advice.reply, openings.into_iter().chain(replies)))
    }
}
