//! One position, in words.

use kernel::{Game, Int, Position, comma_separated};

use super::shape::{Meaning, Shape};
use super::words::{counted, series};
use crate::document::blocks::math;

/// `a heap of 7`, or `heaps of 7, 5 and 3`.
pub fn heaps_in_words(sizes: &[Int]) -> String {
    match sizes {
        [] => "no heaps".to_string(),
        [size] => format!("a heap of {size}"),
        _ => format!("heaps of {}", series(sizes.iter().map(|size| math![size]), "and")),
    }
}

/// `7 stones; the last move took 3`. It does not say whose turn it is.
pub fn position_in_words(game: &Game, position: &Position) -> String {
    if game.heaps.is_some() {
        return heaps_in_words(&position.values);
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
            _ => shape
                .haul_parity(variable.slot, value)
                .unwrap_or_else(|| format!("{name} = {value}")),
        }
    });
    parts.collect::<Vec<_>>().join("; ")
}
