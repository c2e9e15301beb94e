//! Why a winning strategy on finitely many positions brings the game to an end.

use std::cmp::Reverse;

use kernel::{Int, Position};

use super::notation::Notation;
use super::plan::{Cases, SafePositions};
use crate::document::blocks::{Text, text};

pub fn why_it_ends(plan: &SafePositions, notation: &Notation, cases: &Cases) -> Text {
    let reason = match progress(plan, notation, cases).filter(|_| cases.whole) {
        Some(change) => text![
            "A move and our reply together always ",
            change,
            ". So no safe position comes up twice, and there are only finitely many."
        ],
        None => text![
            "The safe positions can be given natural numbers so that a move and our reply always \
             lower the number. These numbers were checked by computer and are not printed. A \
             natural number cannot go down for ever."
        ],
    };
    text![reason, " The game therefore ends, and as we keep to safe positions, we win."]
}

/// A quantity that changes in the same direction in every case.
fn progress(plan: &SafePositions, notation: &Notation, cases: &Cases) -> Option<Text> {
    let always = |holds: &dyn Fn(&Position, &Position) -> bool| {
        cases.list.iter().all(|case| {
            case.reply.as_ref().is_none_or(|(_, left)| holds(&plan.safe[case.from].position, left))
        })
    };
    let monotone = |measure: &dyn Fn(&Position) -> Int, name: Text| {
        if always(&|from, to| measure(to) < measure(from)) {
            Some(text!["lower ", name])
        } else {
            always(&|from, to| measure(to) > measure(from)).then(|| text!["raise ", name])
        }
    };
    let game = plan.game;
    let piles = if game.heaps.is_some() { usize::MAX } else { game.pile_slots() };
    let total = |at: &Position| at.values.iter().take(piles).fold(Int::ZERO, |sum, it| &sum + it);
    if game.heaps.is_some() {
        let key = |at: &Position| (total(at), Reverse(at.values.len()));
        let splits = "lower the total of the heaps, or keep it and make more heaps";
        return monotone(&total, text!["the total of the heaps"])
            .or_else(|| always(&|from, to| key(to) < key(from)).then(|| text![splits]));
    }
    let single = |slot: &usize| monotone(&|at| at.values[*slot].clone(), notation.name(*slot));
    notation.slots.iter().find_map(single).or_else(|| monotone(&total, text!["the piles' total"]))
}
