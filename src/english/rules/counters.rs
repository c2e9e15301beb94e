//! What the rules keep track of besides the piles.

use kernel::Int;
use kernel::game::Variable;
use kernel::term::Node;

use super::action::is_spoken;
use crate::document::blocks::{Text, math, text};
use crate::english::formula::symbols;
use crate::english::shape::{Meaning, Shape, guards};
use crate::english::words::{code, series};

/// Neighbours that can share a sentence do. Unless the proof `uses_names`, a memory that the rules
/// can be told without is left out.
pub fn introduce(shape: &Shape, uses_names: bool) -> Text {
    let together = |one: &Variable, other: &Variable| match (
        shape.meaning(one.slot),
        shape.meaning(other.slot),
    ) {
        (None, None) => one.start.len() == 1 && start(one) == start(other),
        (Some(Meaning::Haul { modulus, .. }), Some(Meaning::Haul { modulus: same, .. })) => {
            modulus == same
        }
        _ => false,
    };
    let mut words = Text::default();
    let own = shape.own_counters();
    let is_own = |it: &Variable| own.iter().flatten().any(|own| own.slot == it.slot);
    let together =
        |one: &Variable, other: &Variable| !is_own(one) && !is_own(other) && together(one, other);
    for group in shape.game.memory.chunk_by(together).filter(|group| !is_own(&group[0])) {
        words.sentence(sentence(shape, group, uses_names));
    }
    if let Some([mine, theirs]) = own {
        words.sentence(text![
            "Each player has a counter, which starts at 0. Write ",
            span(mine),
            " for that of the player to move, and ",
            span(theirs),
            " for that of the waiting player."
        ]);
    }
    words
}

fn sentence(shape: &Shape, group: &[Variable], uses_names: bool) -> Text {
    let (first, name) = (&group[0], math![&*group[0].name]);
    match shape.meaning(first.slot) {
        Some(Meaning::LastTake | Meaning::Spent(_))
            if !uses_names && !is_mentioned(shape, first) =>
        {
            text![]
        }
        Some(Meaning::LastTake) => {
            text!["Write ", name, " for the amount that the last move took, or 0 at the start."]
        }
        Some(Meaning::Spent(rule)) => {
            let rule = code(&shape.game.moves[*rule].name);
            text!["Let ", name, " be 0 until ", rule, " has been played, and 1 afterwards."]
        }
        Some(Meaning::Haul { modulus, .. }) => hauls(shape, group, modulus),
        None if group.len() == 1 && first.width() == 1 => {
            text!["A counter ", span(first), " starts at ", start(first), "."]
        }
        None => {
            let verb = if first.start.len() == 1 { " each start at " } else { " start at " };
            text!["Counters ", series(group.iter().map(span), "and"), verb, start(first), "."]
        }
    }
}

fn hauls(shape: &Shape, group: &[Variable], modulus: &Int) -> Text {
    let whose = |variable: &Variable| match shape.meaning(variable.slot) {
        Some(Meaning::Haul { of_mover: true, .. }) => text!["the player to move"],
        _ => text!["the waiting player"],
    };
    let (numbers, have) = if group.len() == 1 { ("number", "has") } else { ("numbers", "have") };
    text![
        "Write ",
        series(group.iter().map(span), "and"),
        format!(" for the {numbers} of stones that "),
        series(group.iter().map(whose), "and"),
        format!(" {have} taken so far, modulo {modulus}.")
    ]
}

/// `total`, or `used[1] to used[6]`.
fn span(variable: &Variable) -> Text {
    match variable.slot_names().as_slice() {
        [first, .., last] => text![math![&**first], " to ", math![&**last]],
        few => series(few.iter().map(|name| math![&**name]), "and"),
    }
}

fn start(variable: &Variable) -> Text {
    series(variable.start.iter().map(symbols), "and")
}

/// Whether the rules in words need the variable's name.
fn is_mentioned(shape: &Shape, variable: &Variable) -> bool {
    let game = shape.game;
    let reads = |node: Node| node.reads_slot(|slot| slot == variable.slot);
    let in_moves = game.moves.iter().enumerate().any(|(index, rule)| {
        let mut parts = guards(rule).into_iter().filter(|part| !is_spoken(shape, index, part));
        let mut others = rule.expressions().into_iter().filter(|it| !matches!(it, Node::Cond(_)));
        parts.any(|part| reads(Node::Cond(part))) || others.any(reads)
    });
    let conditions = game.endings.iter().map(|ending| &ending.condition);
    let mut conditions = conditions.chain(game.assumptions.iter().map(|(assumed, _)| assumed));
    in_moves || conditions.any(|part| reads(Node::Cond(part)))
}
