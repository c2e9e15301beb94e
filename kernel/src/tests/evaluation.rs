//! Expressions against their definitions.

use super::{constant, fault, underlined};
use crate::{Int, Limits};

fn value(text: &str) -> Int {
    constant(text, &Limits::default()).unwrap_or_else(|error| panic!("{error}"))
}

fn holds(text: &str) -> bool {
    value(&format!("if {text} then 1 else 0")) == Int::ONE
}

#[test]
fn precedence_and_sets() {
    let cases = [
        ("2 + 3 * 4", 14),
        ("10 - 3 - 2", 5),
        ("100 / 10 / 5", 2),
        ("7 * 3 % 4", 1),
        ("2^3^2", 512),
        ("-2^2", -4),
        ("-7 / 2", -4),
        ("2 * -3", -6),
        ("0^0", 1),
        ("(-1)^(10^30 + 1)", -1),
        ("if 1 < 2 then 1 else 2 + 3", 1),
        ("size(1 + 1..2 * 3)", 5),
        ("size(3..2) + size({}) + size(divisors(0))", 0),
        ("sum({1, 1, 5..7})", 20),
        ("sum(digits(1100))", 2),
        ("sum({k % 2 for k in 1..9 if k > 1})", 4),
        ("sum({sum({i * j for j in 1..i}) for i in {k for k in 1..3}})", 25),
        ("min({4, 2, 9}) + max(3..8) + min(5, 1, 7) + max(-1, -2)", 10),
        ("gcd(12, 18, 8) + xor(1, 2, 7)", 6),
        ("xor({1, 2, 7, 7, 8}) + xor(1..0)", 11),
    ];
    for (text, expected) in cases {
        assert_eq!(value(text), Int::from(expected), "{text}");
    }
    let truths = [
        "1 == 1 or 1 == 2 and 1 == 2",
        "not (not 1 == 1 and 1 == 2)",
        "1 <= 2 < 3 != 4 and not 1 < 3 < 2",
        "1 == 1 or 1 / 0 == 0",
        "not (1 == 2 and 1 / 0 == 0)",
        "10^29 in 1..10^30 and 4 not in {1, 5..7} and 0 not in divisors(6)",
    ];
    for text in truths {
        assert!(holds(text), "{text}");
    }
}

#[test]
fn arithmetic_is_exact_around_the_machine_word() {
    let word = 1_i128 << 63;
    let edges =
        [-word - 1, -word, -word + 1, -7, -1, 0, 1, 2, 7, 1 << 32, word - 1, word, word + 1];
    for (a, b) in edges.into_iter().flat_map(|a| edges.map(|b| (a, b))) {
        let mut cases = vec![("+", a + b), ("-", a - b), ("*", a * b)];
        if b > 0 {
            cases.extend([("/", a.div_euclid(b)), ("%", a.rem_euclid(b))]);
        }
        for (sign, expected) in cases {
            assert_eq!(value(&format!("({a}) {sign} ({b})")).to_string(), expected.to_string());
        }
        assert_eq!(holds(&format!("{a} < {b}")), a < b);
        assert_eq!(value(&format!("abs({a})")).to_string(), a.abs().to_string());
    }
    assert_eq!(value("10^30 + 7").to_string(), "1000000000000000000000000000007");
}

#[test]
fn a_range_may_lie_beyond_the_machine_word() {
    let word = 1_i128 << 63;
    for (low, high) in [(word - 2, word + 2), (-word - 3, -word), (2 * word, 2 * word)] {
        let sum = value(&format!("sum({low}..{high})"));
        assert_eq!(format!("{sum:?}"), (low..=high).sum::<i128>().to_string());
    }
}

#[test]
fn the_negative_of_a_long_prime_is_not_prime() {
    assert!(holds("is_prime(2^64 + 13) and not is_prime(-(2^64 + 13))"));
}

#[test]
fn functions_match_naive_definitions() {
    let fibonacci = [0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233];
    for x in -5..300_i64 {
        let divisors: Vec<i64> = (1..=x).filter(|d| x % d == 0).collect();
        assert_eq!(holds(&format!("is_prime({x})")), divisors.len() == 2, "{x}");
        assert_eq!(holds(&format!("is_square({x})")), (0..=x).any(|r| r * r == x), "{x}");
        assert_eq!(holds(&format!("is_fibonacci({x})")), fibonacci.contains(&x), "{x}");
        assert_eq!(holds(&format!("is_power({x}, 3)")), (0..9).any(|e| 3_i64.pow(e) == x), "{x}");
        let gcd = (1..=60).rfind(|d| x % d == 0 && 60 % d == 0).unwrap();
        assert_eq!(value(&format!("gcd({x}, 60)")), Int::from(gcd));
        if x >= 0 {
            let cases = [
                ("isqrt(x)", (0..=x).rfind(|r| r * r <= x).unwrap()),
                ("xor(x, 77)", x ^ 77),
                ("sum(divisors(x))", divisors.iter().sum()),
                ("sum(digits(x))", x % 10 + x / 10 % 10 + x / 100),
                ("size(digits(x))", x.to_string().len().try_into().unwrap()),
                ("sum(digits(x, 2))", x.count_ones().into()),
            ];
            for (text, expected) in cases {
                let text = text.replace("(x", &format!("({x}"));
                assert_eq!(value(&text), Int::from(expected), "{text}");
            }
        }
    }
    // 2^61 - 1 is a Mersenne prime; 3215031751 is a strong pseudoprime to the bases 2, 3, 5 and 7.
    assert!(holds("is_prime(2^61 - 1) and not is_prime(3215031751) and not is_prime(2^67 - 1)"));
    assert!(holds("is_square(10^40) and not is_square(10^40 + 1) and is_power(6^50, 6)"));
    assert!(holds("isqrt(10^40 - 1) == 10^20 - 1 and xor(2^70, 2^70 + 1) == 1"));
}

#[test]
fn a_function_outside_its_domain_is_an_error() {
    let cases = [
        ("1 / 0", "divisor must be positive"),
        ("1 % -2", "divisor must be positive"),
        ("2^-1", "exponent must not be negative"),
        ("min({})", "empty set"),
        ("max(2..1)", "empty set"),
        ("isqrt(-1)", "not negative"),
        ("xor(1, -1)", "not negative"),
        ("xor({1, -1})", "not negative"),
        ("digits(-1)", "not negative"),
        ("divisors(-1)", "not negative"),
        ("digits(5, 1)", "at least 2"),
    ];
    for (text, reason) in cases {
        let outer = if text.starts_with('d') { "size" } else { "abs" };
        let diagnostic = fault(constant(&format!("{outer}({text})"), &Limits::default()));
        assert!(diagnostic.message.contains(reason), "{diagnostic}");
        assert_eq!(underlined(&diagnostic), text);
    }
}
