//! The pictures and the graph of an automatic certificate.

pub mod graph;
mod machine;

use kernel::kinds::automatic::Facts;
use kernel::{Game, Int, Winner};

use super::explain::Machine;
use crate::draw::picture::Picture;
use crate::draw::picture::cell::Cell;
use crate::draw::picture::maps::{self, Map};

pub fn pictures(game: &Game, facts: &Facts) -> Vec<Picture> {
    let (at_start, value) = (&|piles: &[Int]| at_start(facts, piles), &|at: &_| facts.value(at));
    let maps = maps::pictures(game, &Map { at_start, value, has_all_starts: facts.starts.are_all });
    maps.into_iter().chain(machine::of_starts(game, facts)).collect()
}

fn at_start(facts: &Facts, piles: &[Int]) -> Cell {
    let (starts, numeration) = (&facts.starts, facts.space.numeration);
    let sets = [(&starts.second_wins, Cell::Lost), (&starts.first_wins, Cell::Won)];
    let holder = sets.iter().find(|(dfa, _)| dfa.accepts(numeration, piles));
    holder.map_or(Cell::Unknown, |(_, cell)| *cell)
}

/// The automaton of the second player's starts, unless there are none.
fn telling<'a>(game: &'a Game, facts: &'a Facts) -> (Winner, Machine<'a>) {
    let (winner, dfa) = match facts.starts.second_wins.is_empty() {
        true => (Winner::First, &facts.starts.first_wins),
        false => (Winner::Second, &facts.starts.second_wins),
    };
    (winner, Machine::of_starts(dfa, game, facts))
}
