//! The winning moves of many positions, such as the rows of a table.

use kernel::{Checked, Exceeded, Facts, Failure, Label, Limit, Limits, Position, Value};
use rustc_hash::FxHashMap;

use super::Ask;

/// Finding the winning moves with automata costs as much as trying this many.
const CHOICES_TRIED: u64 = 20_000;
const MOST_REMEMBERED: usize = 1_000_000;

/// Nearby positions lead to the same ones, and an automaton is slow to read them again and again.
pub struct Openings<'a> {
    checked: &'a Checked,
    limits: &'a Limits,
    remembered: FxHashMap<Position, Value>,
}

impl<'a> Openings<'a> {
    pub fn new(checked: &'a Checked, limits: &'a Limits) -> Openings<'a> {
        Openings { checked, limits, remembered: FxHashMap::default() }
    }

    /// As [`Checked::winning_moves`].
    pub fn from(&mut self, position: &Position, most: usize) -> Result<Vec<Label>, Failure> {
        let Openings { checked, limits, remembered } = self;
        if matches!(checked.facts(), Facts::Automatic(_))
            && checked.value(position) == Some(Value::Win)
        {
            if remembered.len() > MOST_REMEMBERED {
                remembered.clear();
            }
            let few = Limits { choices: limits.choices.min(CHOICES_TRIED), ..**limits };
            let value = |next: &Position| match remembered.get(next) {
                Some(value) => Ok(*value),
                None => {
                    checked.known_value(next).inspect(|it| _ = remembered.insert(next.clone(), *it))
                }
            };
            match checked.try_every_move(position, most, &few, value) {
                Err(Failure::Limit(Exceeded { limit: Limit::Choices, .. })) => {}
                labels => return labels,
            }
        }
        checked.winning_moves(position, most, limits)
    }
}
