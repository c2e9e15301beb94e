//! The language's functions on primes, powers, divisors and digits.

use num_bigint::BigInt;

use crate::{Diagnostic, Error, Int, Result};

const WITNESSES: [u8; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];

/// Below this, the Miller-Rabin test with `WITNESSES` is exact (Sorenson and Webster, 2015).
const EXACT_BELOW: u128 = 3_317_044_064_679_887_385_961_981;

/// Larger factors are found sooner by Pollard's rho than by trial.
const TRIALS_BELOW: i32 = 1024;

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

/// What to say where [`is_prime`] has no answer.
pub(crate) fn undecided(number: &Int) -> Diagnostic {
    Diagnostic::new(format!("cannot decide whether {number} is prime"))
        .help("primality is decided for numbers below 3 * 10^24")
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

/// The prime factors of a natural number in order, with repeats; none for 0 and 1.
/// `charge` is told of the work, and ends a search that is too long.
pub fn factorise(number: &Int, mut charge: impl FnMut(u64) -> Result<()>) -> Result<Vec<Int>> {
    let (mut primes, mut rest) = (Vec::new(), number.clone());
    let mut trial = Int::from(2);
    while trial < Int::from(TRIALS_BELOW) && &trial * &trial <= rest {
        charge(1 + rest.bits() / 64)?;
        if rest.remainder(&trial) == Some(Int::ZERO) {
            rest = rest.quotient(&trial).unwrap_or(Int::ONE);
            primes.push(trial.clone());
        } else {
            trial = &trial + &Int::ONE;
        }
    }
    // No part has a factor below `trial`.
    let mut parts = Vec::from_iter((rest > Int::ONE).then_some(rest));
    while let Some(part) = parts.pop() {
        let is_prime = part < &trial * &trial || {
            charge(part.bits().saturating_mul(1 + (part.bits() / 64).saturating_pow(2)))?;
            is_prime(&part).ok_or_else(|| Error::Beyond(undecided(&part)))?
        };
        if is_prime {
            primes.push(part);
        } else {
            let factor = proper_factor(&part, &mut charge)?;
            parts.extend(part.quotient(&factor).into_iter().chain([factor]));
        }
    }
    primes.sort_unstable();
    Ok(primes)
}

/// Some divisor of a composite number other than 1 and itself, by Pollard's rho with Brent's cycles.
fn proper_factor(number: &Int, charge: &mut impl FnMut(u64) -> Result<()>) -> Result<Int> {
    let times = |a: &Int, b: &Int| match (a.to_i64(), b.to_i64(), number.to_i64()) {
        (Some(a), Some(b), Some(modulus)) => {
            let product = i128::from(a) * i128::from(b) % i128::from(modulus);
            Int::from(i64::try_from(product).expect("a remainder is smaller than its modulus"))
        }
        _ => (a * b).remainder(number).unwrap_or(Int::ZERO),
    };
    let cost = (number.bits() / 32).saturating_pow(2).max(1);
    let mut shift = Int::ZERO;
    loop {
        shift = &shift + &Int::ONE;
        let (mut mark, mut walker, mut product) = (Int::ZERO, Int::ZERO, Int::ONE);
        for step in 1_u64.. {
            charge(cost)?;
            walker = &times(&walker, &walker) + &shift;
            product = times(&product, &(&walker - &mark));
            if step.is_power_of_two() {
                mark = walker.clone();
            }
            // A gcd is dear, but early on a long batch would catch all the factors at once.
            if step < 128 || step % 32 == 0 {
                match product.gcd(number) {
                    factor if factor == *number => break,
                    factor if factor > Int::ONE => return Ok(factor),
                    _ => {}
                }
            }
        }
    }
}

/// The positive divisors of a natural number, in order; none for 0. `charge` is told of the work.
pub fn divisors(number: &Int, mut charge: impl FnMut(u64) -> Result<()>) -> Result<Vec<Int>> {
    let mut divisors = Vec::from_iter((!number.is_zero()).then_some(Int::ONE));
    for repeats in factorise(number, &mut charge)?.chunk_by(Int::eq) {
        let coprime = divisors.len();
        for prime in repeats {
            for _ in 0..coprime {
                charge(1 + number.bits() / 64)?;
                divisors.push(&divisors[divisors.len() - coprime] * prime);
            }
        }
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

/// What is left of a natural number without its factors 2, or 0 for 0.
pub fn odd_part(number: &Int) -> Int {
    number.quotient(&power_part(number, &Int::from(2))).unwrap_or(Int::ZERO)
}

/// The greatest power of the base that is at most a natural number, or 0 for 0.
pub fn floor_power(number: &Int, base: &Int) -> Int {
    let (mut power, mut next) = (Int::ZERO, Int::ONE);
    while next <= *number {
        (next, power) = (&next * base, next);
    }
    power
}

/// A natural number times the golden ratio, rounded down.
pub fn golden(number: &Int) -> Int {
    let root = (&(number * number) * &Int::from(5)).isqrt();
    root.and_then(|root| (number + &root).quotient(&Int::from(2))).unwrap_or(Int::ZERO)
}
