//! `power_part`, `fibonacci_part` and `golden` against naive definitions.

use super::{assert_value, constant, fault};
use crate::Limits;

#[test]
fn power_part_is_the_greatest_power_that_divides() {
    for base in [2, 3, 6, 10_i64] {
        for x in 0..=300 {
            let powers = (0..10).map(|exponent| base.pow(exponent));
            let greatest = powers.filter(|power| x > 0 && x % power == 0).max();
            assert_value(&format!("power_part({x}, {base})"), greatest.unwrap_or(0));
        }
    }
    assert_value("power_part(7 * 6^90, 2) - 2^90", 0);
}

#[test]
fn fibonacci_part_is_the_least_term_of_a_sum_without_neighbours() {
    let terms = [1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144];
    for chosen in (0..1 << terms.len()).filter(|chosen| chosen & (chosen >> 1) == 0) {
        let parts = (0..terms.len()).filter(|at| chosen >> at & 1 == 1).map(|at| terms[at]);
        let sum: i64 = parts.clone().sum();
        assert_value(&format!("fibonacci_part({sum})"), parts.min().unwrap_or(0));
    }
}

#[test]
fn golden_rounds_down() {
    for x in 0..=300 {
        // The ratio is the positive root of r^2 = r + 1.
        let floor = (0..=2 * x).rfind(|y| y * y <= y * x + x * x).unwrap();
        assert_value(&format!("golden({x})"), floor);
    }
    assert_value("golden(10^30) - 1618033988749894848204586834365", 0);
}

#[test]
fn negative_numbers_and_small_bases_are_errors() {
    for (text, reason) in [
        ("golden(-1)", "not negative"),
        ("fibonacci_part(-1)", "not negative"),
        ("power_part(-4, 2)", "not negative"),
        ("least_prime_factor(-1)", "not negative"),
        ("prime_factor_count(-1)", "not negative"),
        ("floor_power(-1, 2)", "not negative"),
        ("odd_part(-1)", "not negative"),
        ("least_prime_factor(4, 1)", "modulus must be at least 2"),
        ("floor_power(4, 1)", "base must be at least 2"),
        ("power_part(4, 1)", "at least 2"),
    ] {
        let message = fault(constant(text, &Limits::default())).message;
        assert!(message.contains(reason), "{text}: {message}");
    }
}
