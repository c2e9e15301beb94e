//! Prime factors, floor powers and odd parts, against naive definitions and known factorisations.

use super::{assert_value, constant, reached};
use crate::number_theory::factorise;
use crate::{Error, Int, Limit, Limits};

fn naive_factors(mut number: i64) -> Vec<i64> {
    let mut factors = Vec::new();
    while let Some(least) = (2..=number).find(|trial| number % trial == 0) {
        factors.push(least);
        number /= least;
    }
    factors
}

#[test]
fn small_numbers_agree_with_the_definitions() {
    for x in 0..=400 {
        let factors = naive_factors(x);
        assert_value(&format!("least_prime_factor({x})"), *factors.first().unwrap_or(&x));
        assert_value(&format!("prime_factor_count({x})"), factors.len().try_into().unwrap());
        let is_power = x >= 2 && factors.iter().all(|prime| *prime == factors[0]);
        assert_value(&format!("if is_prime_power({x}) then 1 else 0"), is_power.into());
        let odd_divisors = (1..=x).filter(|d| d % 2 == 1 && x % d == 0);
        assert_value(&format!("odd_part({x})"), odd_divisors.max().unwrap_or(0));
        for m in [2, 3, 4, 10_i64] {
            let not_one = factors.iter().find(|prime| *prime % m != 1);
            assert_value(&format!("least_prime_factor({x}, {m})"), *not_one.unwrap_or(&0));
            let powers = (0..10).map(|exponent| m.pow(exponent)).filter(|power| *power <= x);
            assert_value(&format!("floor_power({x}, {m})"), powers.max().unwrap_or(0));
        }
    }
    assert_value("if is_prime_power(-8) then 1 else 0", 0);
}

#[test]
fn products_of_primes_beyond_the_trials_are_taken_apart() {
    let primes = Vec::from_iter((1000..1200).filter(|it| naive_factors(*it).len() == 1));
    for (index, &p) in primes.iter().enumerate() {
        for &q in &primes[index..] {
            for factors in [vec![p, q], vec![p, p, q], vec![2, p, q, q, q]] {
                let found = factorise(&Int::from(factors.iter().product::<i64>()), |_| Ok(()));
                assert_eq!(found.unwrap(), Vec::from_iter(factors.into_iter().map(Int::from)));
            }
        }
    }
}

#[test]
fn large_numbers_are_within_the_default_limits() {
    for (text, expected) in [
        // Cole's and Landry's factorisations.
        ("least_prime_factor(2^67 - 1)", 193_707_721),
        ("least_prime_factor(2^64 + 1)", 274_177),
        ("least_prime_factor(2^61 - 1) - 2^61", -1),
        ("least_prime_factor((10^9 + 7) * (10^9 + 9))", 1_000_000_007),
        ("size(divisors((10^9 + 7)^2))", 3),
        ("size(divisors(10^18))", 19 * 19),
        ("prime_factor_count(6^100)", 200),
        ("odd_part(7 * 2^90)", 7),
        ("floor_power(10^30 - 1, 10) - 10^29", 0),
    ] {
        assert_value(text, expected);
    }
}

#[test]
fn a_hard_number_stops_the_work() {
    let limits = Limits { choices: 100_000, ..Limits::default() };
    let two_primes = constant("prime_factor_count((2^61 - 1) * (2^89 - 1))", &limits);
    assert_eq!(reached(two_primes), Some(Limit::Choices));
    let error = constant("prime_factor_count(2 * (2^89 - 1))", &limits).unwrap_err();
    assert!(matches!(*error, Error::Beyond(_)) && error.to_string().contains("cannot decide"));
}
