//! The pictures and the graph of an automatic certificate.

pub mod graph;
mod machine;
mod maps;

use kernel::kinds::automatic::Facts;
use kernel::{Game, Winner};

use super::explain::Machine;
use crate::draw::picture::Picture;

pub fn pictures(game: &Game, facts: &Facts) -> Vec<Picture> {
    let views = [maps::one_pile, maps::several_piles, maps::pile_and_memory, machine::of_starts];
    views.iter().filter_map(|view| view(game, facts)).collect()
}

/// The automaton of the second player's starts, unless there are none.
fn telling<'a>(game: &'a Game, facts: &'a Facts) -> (Winner, Machine<'a>) {
    let (winner, dfa) = match facts.starts.second_wins.is_empty() {
        true => (Winner::First, &facts.starts.first_wins),
        false => (Winner::Second, &facts.starts.second_wins),
    };
    (winner, Machine::of_starts(dfa, game, facts))
}
