//! Players, values, positions and the labels of moves.

use std::fmt;

use crate::Int;

/// One of the two players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Player {
    /// The player who makes the first move.
    #[default]
    First,
    /// The other one.
    Second,
}

impl Player {
    pub fn other(self) -> Player {
        match self {
            Player::First => Player::Second,
            Player::Second => Player::First,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Player::First => "first",
            Player::Second => "second",
        })
    }
}

/// What a position is worth to the player who is to move, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    Loss,
    Draw,
    Win,
}

impl Value {
    /// What the same position is worth to the other player.
    #[inline]
    pub fn reversed(self) -> Value {
        match self {
            Value::Loss => Value::Win,
            Value::Draw => Value::Draw,
            Value::Win => Value::Loss,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    /// Piles and then memory, by slot; or the heaps that are not empty, largest first.
    pub values: Vec<Int>,
    /// The player to move. Always `First` in a game where it does not matter.
    pub turn: Player,
}

/// One move: which rule, with which values, and on a heap of which size.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label {
    /// An index into the game's moves.
    pub rule: usize,
    pub values: Vec<Int>,
    pub heap: Option<Int>,
}
