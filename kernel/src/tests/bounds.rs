//! Both sides of each fixed bound, on a small stack.

use super::{game, read, underlined};
use crate::{Error, Limits, Referee, comma_separated};

/// The text for `most` is read, printed and played; those for `beyond` are refused.
fn assert_bound(text: fn(usize) -> String, most: usize, beyond: &[usize], reason: &str) {
    let check = || {
        let largest = game(&text(most));
        assert_eq!(game(&largest.to_string()).difference(&largest), None);
        let mut referee = Referee::new(&largest, &Limits::default());
        let start = referee.given_start().unwrap().unwrap();
        referee.moves(&start).unwrap();
        for size in [most + 1].iter().chain(beyond) {
            let Error::Beyond(diagnostic) = *read(&text(*size)).unwrap_err() else { panic!() };
            assert!(
                diagnostic.place.is_some() && diagnostic.message.contains(reason),
                "{diagnostic}"
            );
        }
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(2_000_000).spawn_scoped(scope, check).unwrap();
    });
}

fn nested(before: &str, after: &str, count: usize) -> String {
    format!(
        "pile n = 1\npile h[1..1] = 1\nmove m: n = {}n{}",
        before.repeat(count),
        after.repeat(count)
    )
}

#[test]
fn depth_of_expressions() {
    let shapes: [fn(usize) -> String; 7] = [
        |count| nested("(", ")", count),
        |count| nested("-", "", count),
        |count| nested("", " + 1", count),
        |count| nested("1^", "", count),
        |count| nested("abs(", ")", count),
        |count| nested("h[", "]", count),
        |count| format!("pile n = 1\nassume {}is_square(n)", "not ".repeat(count - 1)),
    ];
    for shape in shapes {
        assert_bound(shape, 199, &[100_000], "200 levels");
    }
    assert_bound(|count| nested("sum({", "})", count), 99, &[100_000], "200 levels");
    assert_bound(|count| nested("if n > 1 then 1 else ", "", count), 198, &[9000], "200 levels");
}

#[test]
fn depth_through_set_params() {
    let chain = |count: usize| {
        let links: String = (1..=count).map(|i| format!("param S{i} = S{}\n", i - 1)).collect();
        format!("param S0 = 1..2\n{links}pile n = 1\nmove m k in S{count}: n -= k")
    };
    assert_bound(chain, 197, &[20_000], "200 levels");
}

#[test]
fn long_lists_are_flat() {
    let text = format!("pile n\nassume n > 0{}", " and n > 0 or 0 < n < 2".repeat(20_000));
    assert_eq!(game(&text).assumptions.len(), 1);
}

#[test]
fn params_side_by_side_add_no_depth() {
    let text = format!("param K = 1\npile n\nassume n in {{K{}}}", ", K".repeat(300));
    assert_eq!(game(&text).assumptions.len(), 1);
}

#[test]
fn a_declared_range_may_hold_one_value() {
    assert_eq!(game("pile h[3..3]\nmemory m in 5..5 = 5").slot_names(), ["h[3]", "m"]);
}

#[test]
fn the_first_character_past_the_length_is_underlined() {
    let text = format!("#{}𝑛é", "𝑥".repeat(249_998) + "xxx");
    let Error::Beyond(diagnostic) = *read(&text).unwrap_err() else { panic!() };
    assert_eq!(underlined(&diagnostic), "é");
}

#[test]
fn length_of_the_text() {
    assert_bound(|size| format!("pile n = 1#{}", "x".repeat(size - 11)), 1_000_000, &[], "bytes");
}

#[test]
fn slots() {
    let array = |count: usize| format!("pile n = 1\nmemory m[2..{count}] = 0");
    assert_bound(array, 100_000, &[usize::MAX], "at most 100000");
    assert_bound(|count| format!("heaps n = 1{}", ",1".repeat(count - 1)), 100_000, &[], "at most");
}

#[test]
fn variables_of_a_move() {
    let rule = |count| {
        let choices = comma_separated((0..count).map(|i| format!("v{i} in 1..1")));
        format!("pile n = 1\nmove m {choices}: n -= 1")
    };
    assert_bound(rule, 32, &[10_000], "at most 32");
}

#[test]
fn length_of_a_number() {
    let literal = |digits| format!("pile n = {}", "9".repeat(digits));
    assert_bound(literal, 10_000, &[900_000], "10000 digits");
    for text in ["pile n = 9^9^9", "pile n = sum(1..10^15)"] {
        assert!(matches!(*read(text).unwrap_err(), Error::Limit(_)), "{text}");
    }
}
