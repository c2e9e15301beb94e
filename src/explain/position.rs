//! One position, in words.

use super::shape::{Meaning, Shape};
use super::words::counted;
use crate::rules::{Game, Position, comma_separated};

/// `7 stones; the last move took 3`. It does not say whose turn it is.
pub fn position_in_words(game: &Game, position: &Position) -> String {
    if game.heaps.is_some() {
        return match position.values.as_slice() {
            [] => "no heaps".to_string(),
            [size] => format!("a heap of {size}"),
            sizes => format!("heaps of {}", comma_separated(sizes)),
        };
    }
    let shape = Shape::new(game);
    let parts = game.variables().map(|variable| {
        let (name, values) = (&variable.name, &position.values[variable.slots()]);
        let (None, [value]) = (&variable.indices, values) else {
            return format!("{name} = ({})", comma_separated(values));
        };
        match shape.meaning(variable.slot) {
            None if shape.stones() == Some(name) => counted(value, "stone"),
            Some(Meaning::LastTake) if value.is_zero() => "nothing has been taken".to_string(),
            Some(Meaning::LastTake) => format!("the last move took {value}"),
            Some(Meaning::Spent(rule)) => {
                let state = if value.is_zero() { "has not been" } else { "has been" };
                format!("`{}` {state} used", game.moves[*rule].name)
            }
            _ => format!("{name} = {value}"),
        }
    });
    parts.collect::<Vec<_>>().join("; ")
}
