//! How many starts each player takes.

use kernel::automata::decide::Decider;
use kernel::automata::formula::{Formula, Linear};
use kernel::kinds::periodic::Winners;
use kernel::kinds::{automatic, grundy};
use kernel::{Checked, Facts, Failure, Int, Limits, Winner};

use super::ranges::Interval;
use super::starts::Starts;
use crate::ask::Ask;
use crate::ask::write::Counts;

pub fn count(checked: &Checked, starts: &Starts, limits: &Limits) -> Result<Counts, Failure> {
    match checked.facts() {
        Facts::Periodic(facts) => Ok(by_period(&facts.winners, &starts.sizes[0])),
        Facts::Automatic(facts) => by_automata(facts, &starts.sizes, limits),
        Facts::Grundy(facts) => Ok(by_nim_values(facts, &starts.sizes)),
        Facts::Finite(_) => {
            let mut counts = Counts::default();
            for start in starts.admitted(checked.game(), limits) {
                counts.add(checked.winner_from(&start?.position)?, &Int::ONE);
            }
            Ok(counts)
        }
    }
}

fn by_period(winners: &Winners, Interval { low, high }: &Interval) -> Counts {
    let (mut counts, end) = (Counts::default(), (high + &Int::ONE).max(low.clone()));
    for winner in [Winner::First, Winner::Second, Winner::Draw] {
        counts
            .add(winner, &(&winners.count_below(winner, &end) - &winners.count_below(winner, low)));
    }
    counts
}

/// The starts with nim-sum 0, by the xor-convolution of the heaps' tallies. The Walsh-Hadamard
/// transform turns that into a product, whose mean is the entry for 0.
fn by_nim_values(facts: &grundy::Facts, sizes: &[Interval]) -> Counts {
    let greatest = facts.evidence.values.0.iter().max().map_or(0, |value| usize::from(*value));
    let width = (greatest + 1).next_power_of_two();
    let mut product = vec![Int::ONE; width];
    for alike in sizes.chunk_by(|one, next| one == next) {
        let spectrum = walsh_hadamard(tally(facts, &alike[0], width));
        for (entry, factor) in product.iter_mut().zip(&spectrum) {
            alike.iter().for_each(|_| *entry = &*entry * factor);
        }
    }
    let sum = product.iter().fold(Int::ZERO, |sum, entry| &sum + entry);
    let lost = sum.quotient(&width.into()).expect("a power of two is positive");
    let mut counts = Counts::default();
    counts.add(Winner::First, &(&product[0] - &lost));
    counts.add(Winner::Second, &lost);
    counts
}

/// How many of these sizes have each nim value below `width`.
fn tally(facts: &grundy::Facts, Interval { low, high }: &Interval, width: usize) -> Vec<Int> {
    let values = &facts.evidence.values.0;
    let mut tally = vec![Int::ZERO; width];
    let mut add = |values: &[u16], times: &Int| {
        let mut once = vec![0_usize; width];
        values.iter().for_each(|value| once[usize::from(*value)] += 1);
        for (total, count) in tally.iter_mut().zip(once) {
            *total = &*total + &(times * &count.into());
        }
    };
    let end = high + &Int::ONE;
    let listed = |size: &Int| size.to_usize().map_or(values.len(), |it| it.min(values.len()));
    add(&values[listed(low)..listed(&end)], &Int::ONE);
    if end > values.len().into() {
        let period = facts.evidence.period.expect("the values cover every start");
        let cycle = &values[values.len() - period..];
        // The sizes from the end of the list up to `end`, less those up to `low`.
        for (bound, sign) in [(&end, Int::ONE), (low, -&Int::ONE)] {
            let past = (bound - &values.len().into()).max(Int::ZERO);
            let whole = past.quotient(&period.into()).expect("a period is positive");
            let rest = (&past - &(&whole * &period.into())).to_usize().expect("it is a remainder");
            add(cycle, &(&sign * &whole));
            add(&cycle[..rest], &sign);
        }
    }
    tally
}

fn walsh_hadamard(mut entries: Vec<Int>) -> Vec<Int> {
    for half in (0..entries.len().ilog2()).map(|bit| 1 << bit) {
        for block in entries.chunks_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (&*a + &*b, &*a - &*b));
        }
    }
    entries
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
            decider.builder.spend(dfa.next.len())?;
            let total =
                |row: &[usize]| row.iter().fold(Int::ZERO, |sum, next| &sum + &words[*next]);
            words = dfa.next.chunks(dfa.letters).map(total).collect();
        }
        counts.add(winner, &words[0]);
    }
    Ok(counts)
}
