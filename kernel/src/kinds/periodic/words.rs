//! Checks the long middle of a table 64 sizes at a time.
//!
//! Soundness. With modulus 1, all sizes from the rules' threshold on have the same states and the
//! same moves, and none takes more than that threshold. If no move there takes nothing, ranks do
//! not matter, and what a table owes at a position comes to this: where the game is over it has
//! the result; elsewhere it is won just when some move leads to a lost position, and otherwise
//! drawn just when some move leads to a drawn one. A stretch lies within the listed rows, so no
//! size in it or below it is folded, and bit `i` of `window(size - step)` is the mark of the
//! position that a move leads to from `size + i`. So each bit of a word makes that test for one size.

use std::ops::Range;

use super::certificate::{Column, Table};
use super::{Arena, Options};
use crate::Value;

/// Whole words of a table, at whose sizes the rules are all alike.
pub struct Stretch<'a> {
    pub words: Range<usize>,
    /// The column of the starts.
    pub starts: &'a Column,
    /// The moves at one size, with an ending counted as one.
    pub moves: usize,
    /// The column of each state that arises, with its options.
    positions: Vec<(&'a Column, &'a Options)>,
    /// The column of every state.
    columns: Vec<&'a Column>,
}

impl<'a> Stretch<'a> {
    /// `None` unless the argument above applies.
    pub fn new(arena: &'a Arena, table: &'a Table, columns: &[usize]) -> Option<Stretch<'a>> {
        let words = arena.threshold.div_ceil(64)..table.threshold.checked_add(table.period)? / 64;
        if arena.modulus != 1 || words.is_empty() {
            return None;
        }
        let columns: Vec<&Column> = columns.iter().map(|index| &table.columns[*index]).collect();
        let (mut positions, mut moves) = (Vec::new(), 0);
        for (place, options) in arena.positions(arena.threshold) {
            moves += match options {
                Options::Moves(edges) if edges.iter().any(|edge| edge.step == 0) => return None,
                Options::Moves(edges) => edges.len(),
                Options::Over(_) => 1,
            };
            positions.push((columns[place.state], options));
        }
        let starts = columns[arena.start(arena.threshold)?.state];
        Some(Stretch { words, starts, moves, positions, columns })
    }

    /// Whether this word is in the stretch, and every mark at its 64 sizes is right.
    pub fn vouches_for(&self, word: usize) -> bool {
        let size = word * 64;
        let is_right = |(column, options): &(&Column, &Options)| {
            (column.lost.window(size), column.drawn.window(size)) == self.owed(size, options)
        };
        self.words.contains(&word) && self.positions.iter().all(is_right)
    }

    /// The lost and the drawn marks that a state must have at the 64 sizes from this one.
    fn owed(&self, size: usize, options: &Options) -> (u64, u64) {
        let edges = match options {
            Options::Moves(edges) => edges,
            Options::Over(end) => {
                let all_if = |value| if end.value == value { u64::MAX } else { 0 };
                return (all_if(Value::Loss), all_if(Value::Draw));
            }
        };
        let (mut to_lost, mut to_drawn) = (0, 0);
        for edge in edges {
            let next = self.columns[edge.state];
            to_lost |= next.lost.window(size - edge.step);
            to_drawn |= next.drawn.window(size - edge.step);
        }
        (!to_lost & !to_drawn, !to_lost & to_drawn)
    }
}
