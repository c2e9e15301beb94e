//! What formulas and automata count against the limits.

use std::collections::BTreeSet;

use super::{sum, translate, two_piles};
use crate::automata::Numeration::Base;
use crate::automata::decide::Decider;
use crate::automata::formula::{Formula, Linear};
use crate::{Failure, Int, Limit, Limits};

#[track_caller]
fn assert_reaches<T>(limit: Limit, result: Result<T, Failure>) {
    assert!(matches!(result, Err(Failure::Limit(exceeded)) if exceeded.limit == limit));
}

fn positions(positions: u64) -> Limits {
    Limits { positions, ..Limits::default() }
}

#[test]
fn a_shared_formula_counts_once() {
    let atom = |constant| sum(&[1], 0).equals(&Linear::constant(constant));
    let parts = |formula: &Formula| formula.parts(&mut BTreeSet::new());
    let either = atom(1).or(&atom(2));
    assert_eq!(parts(&atom(1)), 1);
    assert_eq!(parts(&either), 3);
    assert_eq!(parts(&either.not()), 4);
    assert_eq!(parts(&either.and(&atom(1).or(&atom(2)))), 1 + 3 + 3);
    assert_eq!(parts(&either.and(&either)), 1 + 3 + 1);
}

#[test]
fn the_automata_of_a_conjunction_count_together() {
    // That a number is 0 takes two states, with two transitions each.
    let zero = Linear::var(0).equals(&Linear::constant(0));
    let all = Formula::all(vec![zero; 25]);
    Decider::new(Base(2), &positions(100)).automaton(&all).unwrap();
    assert_reaches(Limit::Positions, Decider::new(Base(2), &positions(99)).automaton(&all));
}

#[test]
fn a_sum_that_only_rises_needs_no_state_for_each_value() {
    let formula = sum(&[1_000_000_000, 1], 0).equals(&Linear::constant(5));
    let found = Decider::new(Base(2), &positions(1000)).example(0..2, &formula).unwrap();
    assert_eq!(found.unwrap(), [0, 5].map(Int::from));
}

#[test]
fn a_coefficient_is_bound_by_the_digits() {
    let limits = Limits { digits: 100, ..Limits::default() };
    let within = |text| translate(&two_piles(), text, Base(2), &limits);
    within("a * 10^45 * 10^45 > b").unwrap();
    assert_reaches(Limit::Digits, within("a * 10^90 * 10^90 > b"));
}

#[test]
fn each_member_of_a_set_is_a_choice_and_a_case() {
    let of = |members: usize, choices| {
        let text = format!("a in {{{}b}}", "b, ".repeat(members - 1));
        translate(&two_piles(), &text, Base(2), &Limits { choices, ..Limits::default() })
    };
    of(2000, 3000).unwrap();
    assert!(of(2001, 3000).unwrap_err().to_string().contains("more than 2000 cases"));
    assert_reaches(Limit::Choices, of(100, 99));
}
