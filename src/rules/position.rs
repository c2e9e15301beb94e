//! Players, positions, the labels of moves, and how each is written.

use std::fmt::{self, Write};

use super::{Game, Int};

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
    pub(crate) fn other(self) -> Player {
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

impl Game {
    /// `take 4`, `shift 1 3`, `take 2 from 7`.
    pub(crate) fn label_text(&self, label: &Label) -> String {
        let mut text = String::new();
        self.write_label(label, &mut text);
        text
    }

    pub(crate) fn write_label(&self, label: &Label, text: &mut String) {
        text.push_str(&self.moves[label.rule].name);
        // Writing to a string cannot fail.
        label.values.iter().for_each(|value| _ = write!(text, " {value}"));
        label.heap.iter().for_each(|size| _ = write!(text, " from {size}"));
    }

    /// The inverse of [`Game::label_text`]. The move need not be legal anywhere.
    pub(crate) fn parse_label(&self, text: &str) -> Option<Label> {
        let mut words = text.split([' ']);
        let name = words.next()?;
        let rule = self.moves.iter().position(|rule| *rule.name == *name)?;
        let values = (self.moves[rule].choices.iter())
            .map(|_| Int::parse(words.next()?))
            .collect::<Option<_>>()?;
        let heap = match self.heaps {
            Some(_) if words.next()? == "from" => Some(Int::parse(words.next()?)?),
            Some(_) => return None,
            None => None,
        };
        words.next().is_none().then_some(Label { rule, values, heap })
    }

    /// `n = 7, last = 3`, `h = (3, 4, 5)`, `heaps 6, 2, 1`; with the turn where it matters.
    pub(crate) fn position_text(&self, position: &Position) -> String {
        let mut parts = Vec::new();
        if self.heaps.is_some() {
            parts.push(match position.values.as_slice() {
                [] => "no heaps".to_string(),
                [size] => format!("a heap of {size}"),
                sizes => format!("heaps {}", comma_separated(sizes)),
            });
        }
        for variable in self.variables() {
            // While a start is being worked out, its later memory is still missing.
            let Some(values) = position.values.get(variable.slots()) else { break };
            parts.push(match variable.indices {
                Some(_) => format!("{} = ({})", variable.name, comma_separated(values)),
                None => format!("{} = {}", variable.name, comma_separated(values)),
            });
        }
        if self.is_partisan() {
            parts.push(format!("{} player to move", position.turn));
        }
        parts.join(", ")
    }
}

pub fn comma_separated<T: fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(", ")
}
