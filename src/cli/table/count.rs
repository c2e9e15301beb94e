//! How many starts each player takes.

use super::ranges::Interval;
use super::starts::Starts;
use crate::check::automatic::decide::Decider;
use crate::check::automatic::formula::{Formula, Linear};
use crate::check::periodic::{Standing, Winners};
use crate::check::{Checked, Facts, Failure, Winner, automatic};
use crate::emit::table::Counts;
use crate::rules::{Int, Limits};

pub fn count(checked: &Checked, starts: &Starts, limits: &Limits) -> Result<Counts, Failure> {
    match checked.facts() {
        Facts::Periodic(facts) => Ok(by_period(&facts.winners, &starts.sizes[0])),
        Facts::Automatic(facts) => by_automata(facts, &starts.sizes, limits),
        Facts::Finite(_) | Facts::Grundy(_) => {
            let mut counts = Counts::default();
            for start in starts.admitted(checked.game(), limits) {
                counts.add(checked.winner_from(&start?.position)?, &Int::ONE);
            }
            Ok(counts)
        }
    }
}

/// Looks at each size before the preperiod, and at one size for each residue after it.
fn by_period(winners: &Winners, Interval { low, high }: &Interval) -> Counts {
    let (preperiod, period) = (Int::from(winners.preperiod), Int::from(winners.period));
    let last = high.clone().min(&(low.max(&preperiod) + &period) - &Int::ONE);
    let (mut counts, mut size) = (Counts::default(), low.clone());
    while size <= last {
        if let Standing::Settled(winner) = winners.at(&size) {
            let repeats = (high - &size).quotient(&period).filter(|_| size >= preperiod);
            counts.add(winner, &(&repeats.unwrap_or(Int::ZERO) + &Int::ONE));
        }
        size = &size + &Int::ONE;
    }
    counts
}

/// Counts the words that each player's automaton accepts within the ranges.
fn by_automata(
    facts: &automatic::Facts,
    sizes: &[Interval],
    limits: &Limits,
) -> Result<Counts, Failure> {
    let numeration = facts.space.numeration;
    let within = Formula::all(sizes.iter().enumerate().map(|(pile, Interval { low, high })| {
        Linear::var(pile).between(&Linear::constant(low.clone()), &Linear::constant(high.clone()))
    }));
    let length = sizes.iter().map(|size| numeration.digits(&size.high).len()).max().unwrap_or(0);
    let (mut counts, mut decider) = (Counts::default(), Decider::new(numeration, limits));
    for (winner, starts) in
        [(Winner::First, &facts.starts.first_wins), (Winner::Second, &facts.starts.second_wins)]
    {
        let dfa = decider.over(0..sizes.len(), &within.and(&Formula::of(starts)))?;
        // From each state, the number of accepted words of the length reached so far.
        let mut words: Vec<Int> =
            dfa.accepting.iter().map(|accepts| i32::from(*accepts).into()).collect();
        for _ in 0..length {
            decider.workshop.spend(dfa.next.len())?;
            let total =
                |row: &[usize]| row.iter().fold(Int::ZERO, |sum, next| &sum + &words[*next]);
            words = dfa.next.chunks(dfa.letters).map(total).collect();
        }
        counts.add(winner, &words[0]);
    }
    Ok(counts)
}
