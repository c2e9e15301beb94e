//! How positions and moves are written, and how a move is read back.

use std::fmt::{self, Write};

use crate::{Game, Int, Label, Position};

impl Game {
    /// `take 4`, `shift 1 3`, `take 2 from 7`.
    pub fn label_text(&self, label: &Label) -> String {
        let mut text = String::new();
        self.write_label(label, &mut text);
        text
    }

    pub fn write_label(&self, label: &Label, text: &mut String) {
        text.push_str(&self.moves[label.rule].name);
        // Writing to a string cannot fail.
        label.values.iter().for_each(|value| _ = write!(text, " {value}"));
        label.heap.iter().for_each(|size| _ = write!(text, " from {size}"));
    }

    /// The inverse of [`Game::label_text`]. The move need not be legal anywhere.
    pub fn parse_label(&self, text: &str) -> Option<Label> {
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
    pub fn position_text(&self, position: &Position) -> String {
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
