//! The proof for linear rules: in plain words where there are any, and otherwise by automata.

pub mod argument;
mod examples;
mod machine;
mod race;
mod safe;
mod theorem;

use kernel::game::Variable;
use kernel::kinds::automatic::Facts;
use kernel::term::Comparison::Equal;
use kernel::{Game, Position, comma_separated};

use super::Automatic;
use crate::document::blocks::{Document, Text, math, text};
use crate::english::shape::Shape;
use crate::english::words::{player, series};

pub use machine::Machine;
pub use theorem::{sole_winner, theorem, what_was_checked};

/// Everything that follows the theorem.
pub fn argue(document: &mut Document, solved: &Automatic, all_cases: bool) {
    let Automatic { checked, facts, .. } = *solved;
    if let Some(countdown) = solved.countdown(all_cases) {
        return race::argue(document, checked, &countdown);
    }
    let (game, shape) = (checked.game(), Shape::new(checked.game()));
    safe::define(document, game, facts, all_cases);
    argument::three_facts(document, &shape, facts);
    argument::ending(document, game, facts, all_cases);
    safe::starts(document, game, facts, all_cases);
    document.paragraph(examples::safe_starts(&shape, facts));
    argument::given_start(document, &shape, checked);
}

/// `a = 3, h = (1, 2)`, and whose turn it is where that matters.
fn in_full(game: &Game, position: &Position) -> Text {
    let part = |variable: &Variable| match &position.values[variable.slots()] {
        [value] if variable.indices.is_none() => math![&*variable.name, Equal, value],
        values => text![math![&*variable.name, Equal], format!(" ({})", comma_separated(values))],
    };
    let mover =
        game.is_partisan().then(|| format!(" with {} to move", player(game, position.turn)));
    text![Text::join(game.variables().map(part), ", "), mover.unwrap_or_default()]
}

/// The names of the numbers that the automata read.
fn track_names(game: &Game, facts: &Facts) -> Vec<String> {
    let names = game.slot_names();
    facts.space.tracks.iter().map(|slot| names[*slot].clone()).collect()
}

/// `last = 3 and the first player is to move`; nothing where there is nothing to tell modes apart.
fn mode_in_words(game: &Game, facts: &Facts, mode: usize) -> Text {
    let (names, (memory, turn)) = (game.slot_names(), &facts.space.modes[mode]);
    if facts.space.tracks.is_empty() {
        return in_full(game, &Position { values: memory.clone(), turn: *turn });
    }
    let slots = facts.space.fixed.iter().zip(memory);
    let values = slots.map(|(slot, value)| math![&*names[*slot], Equal, value]);
    let mover = game.is_partisan().then(|| text![player(game, *turn), " is to move"]);
    series(values.chain(mover), "and")
}
