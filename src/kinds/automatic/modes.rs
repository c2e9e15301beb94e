//! The modes of an automatic certificate, in the rules language.

use kernel::Game;
use kernel::kinds::automatic::space::Space;

/// That the position is of this mode, and meets the condition.
pub fn clause_for_mode(game: &Game, space: &Space, mode: usize, condition: &str) -> String {
    let ((memory, turn), names) = (&space.modes[mode], game.slot_names());
    let memory = space.fixed.iter().zip(memory).map(|(at, it)| format!("{} == {it}", names[*at]));
    let turn = game.is_partisan().then(|| format!("turn == {turn}"));
    Vec::from_iter(memory.chain(turn).chain([format!("({condition})")])).join(" and ")
}
