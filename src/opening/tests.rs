use std::collections::BTreeSet;

use kernel::automata::Numeration::Base;
use kernel::automata::decide::Decider;
use kernel::automata::formula::Linear;
use kernel::{Exceeded, Failure, Int, Limit, Limits};

use super::labels::completions;

#[test]
fn only_the_first_completions_are_listed() {
    let mut decider = Decider::new(Base(2), &Limits::default());
    let smaller = Linear::var(0).plus(-1, &Linear::var(1)).shifted(-1).is_natural();
    let smaller = decider.automaton(&smaller).unwrap();
    for most in 0..7 {
        let found = completions(&mut decider.builder, &smaller, &[Int::from(5)], most).unwrap();
        assert_eq!(found, Vec::from_iter((0..most.min(5)).map(|b| [5, b].map(Int::from))));
    }
}

#[test]
fn completions_count_an_entry_for_eight_states_at_each_digit() {
    // The remainders by 25 are the states, and 2^63 has 64 digits: about 200 entries.
    let multiple = Linear::var(0).equals(&Linear::var(1).times(25)).for_some(&BTreeSet::from([1]));
    let multiple = Decider::new(Base(2), &Limits::default()).automaton(&multiple).unwrap();
    let within = |positions| {
        let mut builder = Decider::new(Base(2), &Limits { positions, ..Limits::default() }).builder;
        completions(&mut builder, &multiple, &[Int::from(2).pow(63)], 1)
    };
    assert!(within(250).unwrap().is_empty());
    assert!(matches!(within(150), Err(Failure::Limit(Exceeded { limit: Limit::Positions, .. }))));
}
