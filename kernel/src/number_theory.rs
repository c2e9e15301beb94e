//! The language's functions on primes, powers, divisors and digits.

use num_bigint::BigInt;

use crate::{Int, Result};

const WITNESSES: [u8; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];

/// Below this, the Miller-Rabin test with `WITNESSES` is exact (Sorenson and Webster, 2015).
const EXACT_BELOW: u128 = 3_317_044_064_679_887_385_961_981;

/// `None` for a number that passes every test but is too large for that to be a proof.
pub fn is_prime(number: &Int) -> Option<bool> {
    if let Some(small) = number.to_i64().filter(|small| *small < 1 << 24) {
        let Ok(small) = u32::try_from(small) else { return Some(false) };
        let mut trials = (2..).take_while(|trial| trial * trial <= small);
        return Some(small >= 2 && trials.all(|trial| small % trial != 0));
    }
    let number = number.to_big();
    if number < BigInt::ZERO || WITNESSES.iter().any(|prime| &number % prime == BigInt::ZERO) {
        return Some(false);
    }
    let before: BigInt = &number - 1;
    let twos = before.trailing_zeros()?;
    let passes = |witness: &u8| {
        let mut power = BigInt::from(*witness).modpow(&(&before >> twos), &number);
        power == BigInt::from(1)
            || (0..twos).any(|_| {
                let found = power == before;
                power = &power * &power % &number;
                found
            })
    };
    if !WITNESSES.iter().all(passes) {
        return Some(false);
    }
    (number < BigInt::from(EXACT_BELOW)).then_some(true)
}

pub fn is_square(number: &Int) -> bool {
    number.isqrt().is_some_and(|root| &root * &root == *number)
}

/// 0 counts.
pub fn is_fibonacci(number: &Int) -> bool {
    let (mut current, mut next) = (Int::ZERO, Int::ONE);
    while current < *number {
        (next, current) = (&current + &next, next);
    }
    current == *number
}

/// 1 counts. The base is at least 2.
pub fn is_power(number: &Int, base: &Int) -> bool {
    let mut power = Int::ONE;
    while power < *number {
        power = &power * base;
    }
    power == *number
}

/// The digits of a natural number, the leading one first; 0 has one. The base is at least 2.
pub fn digits(number: &Int, base: &Int) -> Vec<Int> {
    let mut digits = Vec::new();
    let mut rest = number.clone();
    while let (Some(digit), Some(quotient)) = (rest.remainder(base), rest.quotient(base)) {
        digits.push(digit);
        if quotient.is_zero() {
            break;
        }
        rest = quotient;
    }
    digits.reverse();
    digits
}

/// The positive divisors of a natural number, in order; none for 0. `charge` is told of the work.
pub fn divisors(number: &Int, mut charge: impl FnMut(u64) -> Result<()>) -> Result<Vec<Int>> {
    if number.is_zero() {
        return Ok(Vec::new());
    }
    let mut divisors = vec![Int::ONE];
    let mut rest = number.clone();
    let mut prime = Int::from(2);
    while rest != Int::ONE {
        charge(1 + rest.bits() / 64)?;
        if &prime * &prime > rest {
            prime = rest.clone();
        }
        let coprime = divisors.len();
        while rest.remainder(&prime) == Some(Int::ZERO) {
            rest = rest.quotient(&prime).unwrap_or(Int::ONE);
            for _ in 0..coprime {
                charge(1 + number.bits() / 64)?;
                divisors.push(&divisors[divisors.len() - coprime] * &prime);
            }
        }
        prime = &prime + &Int::ONE;
    }
    divisors.sort_unstable();
    Ok(divisors)
}

/// The Fibonacci numbers from the largest that fits in a natural number down to 1, each with
/// whether taking the largest that fits, again and again, uses it.
pub fn zeckendorf(number: &Int) -> Vec<(Int, bool)> {
    let (mut places, mut current, mut next) = (Vec::new(), Int::ONE, Int::from(2));
    while current <= *number {
        places.push(current.clone());
        (next, current) = (&current + &next, next);
    }
    let mut rest = number.clone();
    let take = |place: Int| {
        let used = place <= rest;
        if used {
            rest = &rest - &place;
        }
        (place, used)
    };
    places.into_iter().rev().map(take).collect()
}

/// The smallest part of a natural number in Zeckendorf's sum, or 0 for 0.
pub fn fibonacci_part(number: &Int) -> Int {
    zeckendorf(number).into_iter().rfind(|(_, used)| *used).map_or(Int::ZERO, |(place, _)| place)
}

/// The greatest power of the base that divides a natural number, or 0 for 0.
pub fn power_part(number: &Int, base: &Int) -> Int {
    let places = digits(number, base).into_iter().rev().position(|digit| !digit.is_zero());
    places.map_or(Int::ZERO, |places| (0..places).fold(Int::ONE, |power, _| &power * base))
}

/// A natural number times the golden ratio, rounded down.
pub fn golden(number: &Int) -> Int {
    let root = (&(number * number) * &Int::from(5)).isqrt();
    root.and_then(|root| (number + &root).quotient(&Int::from(2))).unwrap_or(Int::ZERO)
}
