//! Draws sample tuples from automata. Losing positions are rare, so a box would hold too few.

use std::collections::BTreeSet;

use fastrand::Rng;
use kernel::Int;
use kernel::automata::Numeration;
use kernel::automata::dfa::Dfa;

use crate::solve::cube::cube;

/// Samples stay below about this, unless a set has nothing so small.
const LARGEST: f64 = 4_000.0;

/// Up to `count` members, spread over all lengths.
pub fn members(
    dfa: &Dfa,
    numeration: Numeration,
    count: usize,
    random: &mut Rng,
) -> BTreeSet<Vec<Int>> {
    let Some(shortest) = dfa.example(numeration) else { return BTreeSet::new() };
    let least = numeration.word(&shortest).len().max(1);
    let most = (LARGEST.log(numeration.radix() as f64) as usize).max(least + 3);
    // `words[k][state]` counts the accepted words of length `k` from there.
    let mut words =
        vec![Vec::from_iter(dfa.accepting.iter().map(|accepts| f64::from(u8::from(*accepts))))];
    for length in 0..most {
        let total = |row: &[usize]| row.iter().map(|next| words[length][*next]).sum();
        words.push(dfa.next.chunks(dfa.letters).map(total).collect());
    }
    let mut draw = |length: usize| {
        let mut state = 0;
        let letter = |left: usize| {
            // `Rng::f64` differs between versions.
            let share = (random.u64(..) >> 11) as f64 / (1u64 << 53) as f64;
            let mut rest = share * words[left + 1][state];
            let open =
                dfa.row(state).iter().enumerate().filter(|(_, next)| words[left][**next] > 0.0);
            let (mut chosen, mut target) = (0, state);
            for (letter, next) in open {
                (chosen, target, rest) = (letter, *next, rest - words[left][*next]);
                if rest < 0.0 {
                    break;
                }
            }
            state = target;
            chosen
        };
        numeration.numbers(&Vec::from_iter((0..length).rev().map(letter)), dfa.vars.len())
    };
    (least..=most).cycle().take(count).map(&mut draw).collect()
}

/// Tuples of either set, with whether they are of the first: the small ones, random ones, and
/// neighbours of the first set's, which are what tells a near miss from the truth.
pub fn around(
    inside: &Dfa,
    outside: &Dfa,
    numeration: Numeration,
    count: usize,
    random: &mut Rng,
) -> Vec<(Vec<Int>, bool)> {
    let mut all = members(inside, numeration, count / 2, random);
    for mut numbers in all.clone().into_iter().filter(|numbers| !numbers.is_empty()) {
        // `Rng::usize` differs on 32 bits.
        let track = random.u64(..numbers.len() as u64) as usize;
        numbers[track] =
            (&numbers[track] + &Int::from([-2, -1, 1, 2][random.u64(..4) as usize])).abs();
        all.insert(numbers);
    }
    all.extend(members(outside, numeration, count / 3, random));
    all.extend(cube(inside.vars.len(), count / 3));
    let label = |numbers: Vec<Int>| {
        let is_inside = inside.accepts(numeration, &numbers);
        (is_inside || outside.accepts(numeration, &numbers)).then_some((numbers, is_inside))
    };
    all.into_iter().filter_map(label).collect()
}
