//! Learns the least automaton that agrees with a table of all words of one length.
//!
//! This is the method of Trakhtenbrot and Barzdin: prefixes are taken shortest first, and one is a
//! new state unless an earlier state agrees with it on every suffix that the table has room for.

use kernel::Failure;
use kernel::automata::dfa::{Dfa, DfaBuilder};

/// A guess with more states than this has only memorised the table.
const MOST_STATES: usize = 600;

/// `table` has an entry for each word of `length` letters, in order; shorter words are among them
/// with leading zeros. `None` if the table is too short to close the automaton.
pub fn learn(
    table: &[bool],
    length: u32,
    tracks: usize,
    builder: &mut DfaBuilder,
) -> Result<Option<Dfa>, Failure> {
    let letters = builder.letters(tracks)?;
    let continuations =
        |prefix: usize, more: u32| &table[prefix * letters.pow(more)..][..letters.pow(more)];
    let mut states = vec![(0, 0)];
    let mut next = Vec::new();
    while let Some(&(prefix, depth)) = states.get(next.len() / letters) {
        if depth == length || states.len() > MOST_STATES {
            return Ok(None);
        }
        for longer in prefix * letters..(prefix + 1) * letters {
            let agrees = |(other, _): &(usize, u32)| {
                (0..length - depth)
                    .all(|more| continuations(longer, more) == continuations(*other, more))
            };
            next.push(states.iter().position(agrees).unwrap_or_else(|| {
                states.push((longer, depth + 1));
                states.len() - 1
            }));
        }
    }
    let step = |state: &usize, letter: usize| Some(next[state * letters + letter]);
    let dfa = builder.build((0..tracks).collect(), 0, step, |state| table[states[*state].0])?;
    Ok(agrees(&dfa, 0, table).then_some(dfa))
}

fn agrees(dfa: &Dfa, state: usize, table: &[bool]) -> bool {
    match table {
        [only] => dfa.accepting[state] == *only,
        _ => table
            .chunks(table.len() / dfa.letters)
            .zip(dfa.row(state))
            .all(|(part, next)| agrees(dfa, *next, part)),
    }
}
