//! Numerations and automata against plain arithmetic.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{NUMERATIONS, pairs, sum};
use crate::automata::Numeration::{self, Base, Fibonacci};
use crate::automata::decide::Decider;
use crate::automata::dfa::Dfa;
use crate::automata::formula::{Formula, Linear};
use crate::term::Comparison;
use crate::{Int, Limits};

/// Also that it ignores leading zeros, and accepts no two adjacent Fibonacci digits.
#[track_caller]
fn assert_holds(
    dfa: &Dfa,
    numeration: Numeration,
    rng: &mut Rng,
    truth: impl Fn(i64, i64) -> bool,
) {
    assert_eq!(dfa.step(0, 0), 0, "{numeration}");
    for state in (0..dfa.accepting.len()).filter(|_| numeration == Fibonacci) {
        for (first, second) in [(1, 1), (2, 2), (3, 1), (2, 3)] {
            assert!(dfa.is_dead(dfa.step(dfa.step(state, first), second)));
        }
    }
    for [a, b] in pairs(rng) {
        let accepted = dfa.accepts(numeration, &[a.into(), b.into()]);
        assert_eq!(accepted, truth(a, b), "{a}, {b} in {numeration}");
    }
}

#[test]
fn digits_spell_their_number() {
    let rng = &mut Rng::with_seed(0);
    for numeration in NUMERATIONS {
        for pair in pairs(rng).into_iter().map(|pair| pair.map(Int::from)) {
            assert_eq!(numeration.numbers(&numeration.word(&pair), 2), pair);
        }
    }
    assert_eq!(Base(3).digits(&Int::from(11)), [1, 0, 2]);
    assert_eq!(Fibonacci.digits(&Int::from(12)), [1, 0, 1, 0, 1]);
}

#[test]
fn zero_has_no_digits() {
    for numeration in NUMERATIONS {
        assert!(numeration.digits(&Int::ZERO).is_empty(), "{numeration}");
    }
}

#[test]
fn comparisons_and_their_combinations_agree_with_arithmetic() {
    use Comparison::*;
    let rng = &mut Rng::with_seed(1);
    for numeration in NUMERATIONS {
        let mut decider = Decider::new(numeration, &Limits::default());
        for _ in 0..25 {
            let [(p, is_p), (q, is_q)] = [12, 400].map(|most| {
                let (x, y, constant) = (rng.i64(-4..=4), rng.i64(-4..=4), rng.i64(-most..=most));
                let how = rng.choice([Equal, Unequal, Less, AtMost, Greater, AtLeast]).unwrap();
                let truth = move |a: i64, b: i64| how.holds((x * a + y * b + constant).cmp(&0));
                (sum(&[x, y], constant).compare(how, &Linear::constant(0)), truth)
            });
            let mut agree = |formula: Formula, truth: &dyn Fn(i64, i64) -> bool| {
                assert_holds(&decider.over(0..2, &formula).unwrap(), numeration, rng, truth);
            };
            agree(p.clone(), &is_p);
            agree(q.not(), &|a, b| !is_q(a, b));
            agree(p.differs_from(&q), &|a, b| is_p(a, b) != is_q(a, b));
        }
    }
}

#[test]
fn a_fibonacci_sum_may_turn_back_to_its_target() {
    let rng = &mut Rng::with_seed(4);
    let mut decider = Decider::new(Fibonacci, &Limits::default());
    for (x, y, target) in [(1, -2, 1), (3, -2, -1), (2, -4, 2), (2, -5, -3), (2, -7, -3)] {
        for sign in [1, -1] {
            let formula = sum(&[x, y], -target).times(sign).equals(&Linear::constant(0));
            let dfa = decider.over(0..2, &formula).unwrap();
            assert_holds(&dfa, Fibonacci, rng, |a, b| x * a + y * b == target);
        }
    }
}

#[test]
fn projection_finds_a_value_longer_than_the_others() {
    let rng = &mut Rng::with_seed(2);
    for numeration in NUMERATIONS {
        let mut decider = Decider::new(numeration, &Limits::default());
        for _ in 0..8 {
            let (x, y, z) = (rng.i64(-3..=3), rng.i64(-3..=3), rng.i64(1..=4));
            let constant = rng.i64(-20..=200);
            let formula = sum(&[x, y], constant).equals(&Linear::var(2).times(z));
            let dfa = decider.over(0..2, &formula.for_some(&BTreeSet::from([2]))).unwrap();
            assert_holds(&dfa, numeration, rng, |a, b| {
                let total = x * a + y * b + constant;
                total >= 0 && total % z == 0
            });
        }
    }
}

#[test]
fn an_automaton_applies_to_sums_only_where_they_are_natural() {
    let rng = &mut Rng::with_seed(3);
    for numeration in NUMERATIONS {
        let mut decider = Decider::new(numeration, &Limits::default());
        let below = Linear::var(0).compare(Comparison::Less, &Linear::var(1));
        let below = decider.over(0..2, &below).unwrap().into();
        for (left, right) in [([0, 1], [1, 0]), ([1, 0], [1, 0]), ([1, -1], [0, 1])] {
            let formula = Formula::accepts(&below, vec![sum(&left, 0), sum(&right, 0)]);
            assert_holds(&decider.over(0..2, &formula).unwrap(), numeration, rng, |a, b| {
                (0..right[0] * a + right[1] * b).contains(&(left[0] * a + left[1] * b))
            });
        }
    }
}

#[test]
fn an_automaton_applies_to_variables_that_are_swapped_or_repeated() {
    let mut decider = Decider::new(Base(2), &Limits::default());
    let less = |a, b| Linear::var(a).compare(Comparison::Less, &Linear::var(b));
    let below = decider.automaton(&less(0, 1)).unwrap().into();
    let applied = |a, b| Formula::accepts(&below, vec![Linear::var(a), Linear::var(b)]);
    assert_eq!(decider.automaton(&applied(1, 0)).unwrap(), decider.automaton(&less(1, 0)).unwrap());
    assert_eq!(decider.example(0..1, &applied(0, 0)).unwrap(), None);
}

#[test]
fn a_sum_is_a_variable_only_with_no_factor_and_nothing_added() {
    assert_eq!(sum(&[0, 1], 0).as_var(), Some(1));
    for other in [sum(&[], 0), sum(&[2], 0), sum(&[1], 1), sum(&[1, 1], 0)] {
        assert_eq!(other.as_var(), None, "{other:?}");
    }
}
