//! How many starts each player takes, and totals over them, however wide the ranges of the piles.

use std::ops::{Range, RangeInclusive};

use kernel::automata::decide::Decider;
use kernel::automata::formula::{Formula, Linear};
use kernel::automata::symbolic::{Symbolic, some_case};
use kernel::kinds::automatic::Facts;
use kernel::term::{Comparison, Node};
use kernel::{Failure, Game, Int, Limits, Player, Winner};

use crate::kinds::{Selection, Tally};

/// The starts of one winner within the ranges.
fn taken(facts: &Facts, sizes: &[RangeInclusive<Int>], winner: Winner) -> Formula {
    let within = sizes.iter().enumerate().map(|(pile, sizes)| {
        let [low, high] = [sizes.start(), sizes.end()].map(|it| Linear::constant(it.clone()));
        Linear::var(pile).between(&low, &high)
    });
    Formula::all(within.chain([match winner {
        Winner::First => Formula::of(&facts.starts.first_wins),
        Winner::Second => Formula::of(&facts.starts.second_wins),
        Winner::Draw => Formula::Constant(false),
    }]))
}

/// Counts the values of these variables that satisfy the formula, of which there are finitely many.
fn count(
    decider: &mut Decider,
    variables: Range<usize>,
    formula: &Formula,
) -> Result<Int, Failure> {
    let dfa = decider.over(variables, formula)?;
    // From each state, the accepted words of the length reached so far. Only leading zeros go round.
    let mut words: Vec<Int> =
        dfa.accepting.iter().map(|accepts| i32::from(*accepts).into()).collect();
    loop {
        decider.builder.spend(dfa.next.len())?;
        let total = |row: &[usize]| row.iter().fold(Int::ZERO, |sum, next| &sum + &words[*next]);
        let longer: Vec<Int> = dfa.next.chunks(dfa.letters).map(total).collect();
        if longer == words {
            return Ok(words.swap_remove(0));
        }
        words = longer;
    }
}

pub fn starts(
    facts: &Facts,
    sizes: &[RangeInclusive<Int>],
    limits: &Limits,
) -> Result<Tally, Failure> {
    let mut decider = Decider::new(facts.space.numeration, limits);
    let counted =
        |winner| Ok((winner, count(&mut decider, 0..sizes.len(), &taken(facts, sizes, winner))?));
    [Winner::First, Winner::Second].into_iter().map(counted).collect()
}

/// `None` unless the question is linear, and surely free of errors.
pub fn totals(
    game: &Game,
    facts: &Facts,
    asked: &Selection,
    limits: &Limits,
) -> Option<(Int, [Option<Int>; 3])> {
    let (piles, numeration) = (asked.sizes.len(), facts.space.numeration);
    let mut nodes = asked
        .filter
        .map(Node::Cond)
        .into_iter()
        .chain(asked.totals.iter().flatten().map(Node::Num));
    if nodes.any(|node| node.reads_slot(|slot| slot >= piles)) {
        return None;
    }
    let slots = (0..piles).map(Linear::var).collect();
    let mut symbolic = Symbolic::new(game, numeration, slots, Player::First, piles + 1, limits);
    symbolic.locals = asked.locals.iter().cloned().map(Linear::constant).collect();
    let filter =
        asked.filter.map_or(Ok(Formula::Constant(true)), |it| symbolic.condition(it)).ok()?;
    let numbers =
        asked.totals.iter().map(|it| it.as_ref().map(|it| symbolic.number(it)).transpose());
    let numbers: Vec<_> = numbers.collect::<Result<_, _>>().ok()?;
    let (all, mut decider) =
        (taken(facts, asked.sizes, asked.winner), Decider::new(numeration, limits));
    let mut count = |variables, formula: &Formula| count(&mut decider, variables, formula).ok();
    if !count(0..piles, &all.and(&Formula::any(symbolic.faults)))?.is_zero() {
        return None;
    }
    let kept = all.and(&filter);
    let (starts, mut totals) = (count(0..piles, &kept)?, [None, None, None]);
    for (which, cases) in numbers.iter().enumerate().filter(|_| !starts.is_zero()) {
        let Some(cases) = cases else { continue };
        // A natural number is the count of those below it, which one more variable runs through.
        let with = |sign: i32, comparison, side: i32| {
            let other = Linear::var(piles).times(side);
            kept.and(&some_case(cases, |it| it.times(sign).compare(comparison, &other)))
        };
        let somewhere = |formula: Formula| formula.for_some(&(0..piles).collect());
        let mut greatest = |sign| {
            let above = count(piles..piles + 1, &somewhere(with(sign, Comparison::Greater, 1)))?;
            Some(
                &above
                    - &count(
                        piles..piles + 1,
                        &somewhere(with(sign, Comparison::AtLeast, -1)).not(),
                    )?,
            )
        };
        totals[which] = Some(match which {
            1 => -&greatest(-1)?,
            2 => greatest(1)?,
            _ => {
                let [up, down] =
                    [1, -1].map(|it| count(0..piles + 1, &with(it, Comparison::Greater, 1)));
                &up? - &down?
            }
        });
    }
    Some((starts, totals))
}
