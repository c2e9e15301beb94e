//! `all` and `any`: their values, where they stop, their scope and their text.

use super::{assert_value, constant, fault, game, reached};
use crate::{Limit, Limits};

#[test]
fn the_first_member_that_decides_is_the_last() {
    for (condition, holds) in [
        ("all(k > 0 for k in {})", true),
        ("any(k > 0 for k in 1..0)", false),
        ("all(d % 2 == 1 for d in digits(1357))", true),
        ("all(d % 2 == 1 for d in digits(1367))", false),
        ("all(d % 2 == 1 for d in digits(1367) if d != 6)", true),
        ("any(d > 6 for d in digits(1367) if d % 2 == 0)", false),
        ("all(any(j * j == k for j in 0..k) for k in {0, 4, 9})", true),
        ("all(any(j * j == k for j in 0..k) for k in {0, 4, 8})", false),
        ("any(6 / k == 3 for k in {2, 0})", true),
        ("all(6 / k == 2 for k in {2, 0})", false),
        ("any(91 % d == 0 for d in 2..10^30)", true),
    ] {
        assert_value(&format!("if {condition} then 1 else 0"), holds.into());
    }
    let value = |condition, limits| constant(&format!("if {condition} then 1 else 0"), limits);
    let limits = Limits { choices: 1000, ..Limits::default() };
    assert!(fault(value("all(6 / k == 3 for k in {2, 0})", &limits)).message.contains("divisor"));
    assert_eq!(reached(value("all(k > 0 for k in 1..10^30)", &limits)), Some(Limit::Choices));
    let outside = fault(value("any(k > 0 for k in 1..2) and k > 0", &limits));
    assert!(outside.message.contains("unknown name `k`"), "{outside}");
}

#[test]
fn the_words_are_not_reserved_and_print_as_written() {
    let text = "pile all\npile any\n\
        move all k in 1..2 if not all(d < any for d in digits(all) if d > k): all /= k + 1\n\
        end if any(v > 1 or v < all for v in {w + 1 for w in 1..any if w > 2}): draw\n";
    assert_eq!(game(text).to_string(), text);
    let other = game(&text.replace("not all(", "not any("));
    assert!(game(text).difference(&other).is_some_and(|it| it.contains("not any(")));
}

#[test]
fn a_body_or_a_set_that_grows_does_not_repeat() {
    let repetition = |condition: &str| {
        game(&format!("pile n\nend if {condition}: draw")).repetition(&Limits::default())
    };
    assert_eq!(repetition("any(n % d == 0 for d in {4, 6})").unwrap().modulus, 12.into());
    assert_eq!(repetition("all(n > d for d in 1..9)").unwrap().threshold, 10.into());
    for condition in ["any(d == 1 for d in digits(n))", "all(is_prime(n + d) for d in {0, 2})"] {
        assert!(repetition(condition).unwrap_err().contains("grows with `n`"), "{condition}");
    }
}
