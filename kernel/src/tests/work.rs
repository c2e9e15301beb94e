//! What the rules count against the limits that flags raise.

use super::{constant, game, reached};
use crate::{Game, Limit, Limits, Referee, comma_separated};

/// The moves from the start count as `steps`, or up to twice as many.
#[track_caller]
fn assert_work(text: &str, steps: u64) {
    let game = game(text);
    let mut referee = Referee::new(&game, &Limits::default());
    let start = referee.given_start().unwrap().unwrap();
    referee.moves(&start).unwrap();
    assert!((steps..=2 * steps).contains(&referee.work()), "{}: {text}", referee.work());
}

#[test]
fn costly_arithmetic_counts_as_several_steps() {
    // The length of `B` in words of 64 bits.
    let words = 100;
    for (condition, steps) in [
        ("B % 7 > 0", 2 * words),
        ("isqrt(B) > 0", words * words),
        ("gcd(B, 3) > 0", words * words),
        ("is_square(B)", words * words),
        ("is_prime(B)", words * words * words),
        ("size(1001..2000) > 0", 1000),
        ("size(B..B + 9) > 0", 10 * words),
        ("size(digits(10^18)) > 0", 19),
        // 1927 digits, at a step for every four words.
        ("size(digits(B)) > 0", 1927 * words / 4),
        // A trial for each number up to the root of a prime, or up to a factor, and one for each
        // divisor. The last two numbers have four words.
        ("size(divisors(1000003)) > 0", 1000),
        ("size(divisors(1009^20)) > 0", 1009 * 4),
        ("size(divisors(2^200)) > 0", 200 * 4),
    ] {
        assert_work(&format!("param B = 2^6400 - 1\npile n = 1\nend if {condition}: draw"), steps);
    }
}

#[test]
fn eight_members_of_a_list_or_numbers_of_a_position_count_as_a_step() {
    assert_work(&format!("pile n = 1\nend if n in {{{}}}: draw", comma_separated(0..800)), 100);
    assert_work("pile h[1..800] = 1\nmove pass: nothing", 100);
}

#[test]
fn a_range_is_measured_before_it_is_listed() {
    let limits = Limits { megabytes: 10, ..Limits::default() };
    assert_eq!(reached(constant("size(1..10^6)", &limits)), Some(Limit::Megabytes));
}

#[test]
fn the_names_of_elements_get_a_tenth_of_the_memory() {
    let limits = Limits { megabytes: 1, ..Limits::default() };
    // Each name has about 100 bytes.
    let read = |count| Game::read(&format!("pile h[10^99 + 1..10^99 + {count}]"), &limits);
    assert_eq!(reached(read(800)), None);
    assert_eq!(reached(read(1200)), Some(Limit::Megabytes));
}

#[test]
fn a_computed_number_of_64_bits_passes_any_limit_on_digits() {
    let limits = Limits { digits: 2, ..Limits::default() };
    assert_eq!(reached(constant("2^62 * 3", &limits)), None);
    assert_eq!(reached(constant("2^62 * 4", &limits)), Some(Limit::Digits));
}

#[test]
fn a_size_that_saturated_is_refused_under_any_limit() {
    let limits = Limits { megabytes: u64::MAX, ..Limits::default() };
    limits.allow_memory(2_000, 1_000_000).unwrap();
    assert_eq!(limits.allow_memory(usize::MAX, 1).unwrap_err().limit, Limit::Megabytes);
}
