//! How many starts each player takes, however wide the ranges of the piles.

use std::ops::RangeInclusive;

use kernel::automata::decide::Decider;
use kernel::automata::formula::{Formula, Linear};
use kernel::kinds::automatic::Facts;
use kernel::{Failure, Int, Limits, Winner};

use crate::kinds::Tally;

/// Counts the words that each player's automaton accepts within the ranges.
pub fn starts(
    facts: &Facts,
    sizes: &[RangeInclusive<Int>],
    limits: &Limits,
) -> Result<Tally, Failure> {
    let numeration = facts.space.numeration;
    let within = Formula::all(sizes.iter().enumerate().map(|(pile, sizes)| {
        Linear::var(pile).between(
            &Linear::constant(sizes.start().clone()),
            &Linear::constant(sizes.end().clone()),
        )
    }));
    let length = sizes.iter().map(|size| numeration.digits(size.end()).len()).max().unwrap_or(0);
    let (mut counts, mut decider) = (Tally::new(), Decider::new(numeration, limits));
    for (winner, starts) in
        [(Winner::First, &facts.starts.first_wins), (Winner::Second, &facts.starts.second_wins)]
    {
        let dfa = decider.over(0..sizes.len(), &within.and(&Formula::of(starts)))?;
        // From each state, the number of accepted words of the length reached so far.
        let mut words: Vec<Int> =
            dfa.accepting.iter().map(|accepts| i32::from(*accepts).into()).collect();
        for _ in 0..length {
            decider.builder.spend(dfa.next.len())?;
            let total =
                |row: &[usize]| row.iter().fold(Int::ZERO, |sum, next| &sum + &words[*next]);
            words = dfa.next.chunks(dfa.letters).map(total).collect();
        }
        counts.push((winner, words.swap_remove(0)));
    }
    Ok(counts)
}
