//! One position, in words.

use kernel::game::Variable;
use kernel::{Game, Int, Position, comma_separated};

use super::shape::{Meaning, Shape};
use super::words::series;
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
        let Phrasing { special, template } = Phrasing::of(&shape, variable);
        let value = comma_separated(&position.values[variable.slots()]);
        let special = special.into_iter().find(|(it, _)| *it == value);
        special.map_or_else(|| template.replace('#', &value), |(_, words)| words)
    });
    parts.collect::<Vec<_>>().join("; ")
}

/// How to say what one pile or memory holds.
pub struct Phrasing {
    /// The values that have words of their own.
    pub special: Vec<(String, String)>,
    /// For any other, which stands in place of the `#`.
    pub template: String,
}

impl Phrasing {
    pub fn of(shape: &Shape, variable: &Variable) -> Phrasing {
        let (name, slot) = (&variable.name, variable.slot);
        let (special, template) = match shape.meaning(slot) {
            _ if variable.indices.is_some() => (vec![], format!("{name} = (#)")),
            None if shape.stones() == Some(name) => {
                (vec![(1, "1 stone".into())], "# stones".into())
            }
            Some(Meaning::LastTake) => {
                (vec![(0, "nothing has been taken".into())], "the last move took #".into())
            }
            Some(Meaning::Spent(rule)) => {
                let used = |state| format!("`{}` {state} used", shape.game.moves[*rule].name);
                (vec![(0, used("has not been")), (1, used("has been"))], format!("{name} = #"))
            }
            _ => {
                let parity = |value: i32| Some((value, shape.haul_parity(slot, &value.into())?));
                ((0..2).filter_map(parity).collect(), format!("{name} = #"))
            }
        };
        let special = special.into_iter().map(|(value, words)| (value.to_string(), words));
        Phrasing { special: special.collect(), template }
    }
}
