//! Depth, arrays and numbers, wherever a text can have them. `kernel/src/tests/bounds.rs` has more shapes.

use serde_json::json;

use super::{PROVE, TAKE_ONE, check, even_piles, every_kind, with, within};
use crate::common::{Run, Scratch, prove, prove_with_input};

const DIGITS: &str = "10000 digits in a number was reached; --max-digits raises it";

fn solve(rules: &str, options: &[&str]) -> Run {
    prove_with_input(&[&["-", "--method", "finite"], options].concat(), rules)
}

/// Runs a condition that is true of even piles in a game, a strategy, and a certificate's description.
fn everywhere(condition: &str) -> [Run; 3] {
    let scratch = Scratch::new();
    let strategy = scratch.file("a.strategy", format!("claim first wins\nsafe if {condition}"));
    let mut described = even_piles(2);
    described["automatic"]["description"] = json!({"starts": condition});
    [
        solve(&format!("{TAKE_ONE}\nend if {condition}: draw"), &[]),
        prove(&["check", &strategy, "--game", &scratch.file("a.game", TAKE_ONE)]),
        check(TAKE_ONE, &described, &[]),
    ]
}

#[test]
fn an_expression_has_200_levels() {
    // The comparison, the remainder and the pile are three levels.
    let nested = |depth: usize| format!("{}n % 2 == 0", "-".repeat(depth - 3));
    everywhere(&nested(200)).iter().for_each(|run| _ = run.success());
    for depth in [201, 100_000] {
        everywhere(&nested(depth)).iter().for_each(|run| _ = run.fails(3, "200 levels"));
    }
}

#[test]
fn a_position_has_100000_numbers() {
    let rules = |numbers: u64| format!("pile n = 0\nmemory m[2..{numbers}] = 0\nmove m: n -= 1");
    let certificate = solve(&rules(100_000), &["--emit", "certificate"]).json();
    check(&rules(100_000), &certificate["proof"], &[]).success();
    solve(&rules(100_001), &[]).fails(3, "at most 100000");
    for (_, proof) in every_kind() {
        check(&rules(100_001), &proof, &[]).fails(3, "at most 100000");
    }
    let scratch = Scratch::new();
    let file = scratch.file("huge.game", rules(10_u64.pow(12)));
    within(100, &[PROVE, &file]).fails(3, "at most 100000");

    let heaps = |count: usize| format!("heaps n = 1{}\nmove m: n -= 1", ", 1".repeat(count - 1));
    let values = json!({"grundy": {"values": ["0 1"]}});
    assert!(check(&heaps(100_000), &values, &[]).success().contains("the second player wins"));
    check(&heaps(100_001), &values, &[]).fails(3, "at most 100000");
}

#[test]
fn a_move_has_32_variables() {
    let rules = |count| {
        let variables = Vec::from_iter((0..count).map(|at| format!("v{at} in 1..1")));
        format!("pile n = 1\nmove take {}: n -= 1", variables.join(", "))
    };
    solve(&rules(32), &[]).success();
    solve(&rules(33), &[]).fails(3, "at most 32");
}

#[test]
fn a_written_or_computed_number_has_10000_digits() {
    let start = |text: &str| prove(&["--take", "1", "--n", text, "--emit", "json"]);
    assert_eq!(start(&"9".repeat(10_000)).json()["winner"], "first");
    assert_eq!(start("10^9999 * 9 + (10^9999 - 1)").json()["winner"], "first");
    assert_eq!(start("10^9999 * 9").json()["winner"], "second");
    for text in ["10^10000", "10^9999 * 10", "10^9999 * 9 + 10^9999", "10^10^10"] {
        start(text).fails(3, DIGITS);
    }
    within(100, &[PROVE, "--n", "10^10^10"]).fails(3, DIGITS);
    let adding = |number: &str| everywhere(&format!("n % 2 == {number} * 0"));
    adding(&"9".repeat(10_000)).iter().for_each(|run| _ = run.success());
    for number in [&"9".repeat(10_001), "10^10^10"] {
        adding(number).iter().for_each(|run| _ = run.fails(3, "--max-digits raises it"));
    }
}

#[test]
fn a_number_in_the_evidence_has_10000_digits() {
    let [(_, strategy), (_, table), (_, finite), (_, automatic), _] = every_kind();
    let runs = |digits| {
        let number = "9".repeat(digits);
        let column = json!({"memory": [number], "lost": ["8000000000000000"]});
        let row = json!([format!("0 {number}: lost in 0")]);
        let opening = json!(format!("take {number}"));
        [
            (
                "pile n\nmemory m = 10^9999 * 9 + (10^9999 - 1)\nmove take: n -= 1",
                with(&table, "/columns/0", column),
            ),
            ("pile n\nmemory m = 0\nmove take: n -= 1", with(&finite, "/positions", row)),
            (TAKE_ONE, with(&automatic, "/modes/0/rank", json!([[1, 0], [0, number]]))),
            (TAKE_ONE, with(&strategy, "/claims/0/starts/0/opening", opening)),
        ]
        .map(|(rules, proof)| check(rules, &proof, &[]))
    };
    let [accepted @ .., label] = runs(10_000);
    accepted.iter().for_each(|run| _ = run.success());
    label.fails(1, "is not a move of this game");
    runs(10_001).iter().for_each(|run| _ = run.fails(3, DIGITS));
}

#[test]
fn primality_is_decided_below_the_least_strong_pseudoprime_to_13_bases() {
    // The bound of Sorenson and Webster, and the last prime before it.
    let asking = |number| format!("pile n = 1\nmove take if is_prime({number}): n -= 1");
    let last = solve(&asking("3317044064679887385961813"), &["--emit", "json"]);
    assert_eq!(last.json()["winner"], "first");
    solve(&asking("3317044064679887385961981"), &[]).fails(3, "prime");
}

#[test]
fn a_nim_value_is_at_most_65535() {
    let claiming = |value: u32| {
        let proof = json!({"grundy": {"values": [format!("0 {value}")]}});
        check("heaps n\nmove take: n -= 1", &proof, &[])
    };
    claiming(65_535).fails(1, "its value is wrong");
    claiming(65_536).fails(2, "up to 65535");
}

#[test]
fn a_line_to_play_has_a_million_bytes() {
    let typing = |bytes: usize| {
        let line = format!("take 1{}\n", " ".repeat(bytes - 6));
        prove_with_input(&["play", "--take", "1", "--n", "1"], line)
    };
    assert!(typing(1_000_000).success().contains("ou win"));
    typing(1_000_001).fails(2, "over 1000000 bytes");
}
