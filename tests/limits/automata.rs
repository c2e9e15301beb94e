//! The size of an automaton, and the fixed limits on what is decided with automata.

use serde_json::json;

use super::{TAKE_ONE, check, check_within, even_piles, with};
use crate::common::Run;

const TOO_MANY: &str = "too many for an automaton";

/// Checks that the even piles are lost, with one more condition on the move, which always holds.
fn guarded(condition: &str) -> Run {
    check(&TAKE_ONE.replace(':', &format!(" if {condition}:")), &even_piles(2), &[])
}

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..count).map(item)).join(", ")
}

#[test]
fn an_automaton_has_2000_entries_for_each_megabyte() {
    // With the dead state, and not counting the first: 333 * 2 transitions and 331 * 4.
    check(TAKE_ONE, &even_piles(332), &["--max-positions", "1990"]).success();
    check(TAKE_ONE, &even_piles(332), &["--max-positions", "1989"]).fails(3, "--max-positions");
    check(TAKE_ONE, &even_piles(332), &["--max-memory", "1"]).success();
    check(TAKE_ONE, &even_piles(334), &["--max-memory", "1"]).fails(3, "--max-memory raises it");
}

#[test]
fn a_huge_automaton_is_refused_before_it_is_built() {
    let proof = even_piles(2);
    for numeration in ["base 2", "fibonacci"] {
        let proof = with(&proof, "/numeration", json!(numeration));
        for modulus in [1_000_003, u32::MAX] {
            let rules = TAKE_ONE.replace(':', &format!(" if n % {modulus} != 5:"));
            check_within(50, &rules, &proof).fails(3, "raises it");
        }
    }
    for piles in [25, 64, 256] {
        let rules = format!("pile h[1..{piles}]\nmove take: h[1] -= 1");
        let proof = with(&proof, "/modes/0/rank", json!([]));
        check_within(50, &rules, &proof).fails(3, "--max-positions raises it");
    }
    let state = with(&proof, "/modes/0/losing/next/0/1", json!(4_000_000_000_u32));
    check_within(50, TAKE_ONE, &state).fails(1, "every state that is named exists");
}

#[test]
fn a_common_factor_does_not_count_against_a_comparison() {
    guarded("10^9 * n >= 10^9 * (n / 2)").success();
}

#[test]
fn the_base_is_at_most_10() {
    let in_base = |base: usize| {
        let row = Vec::from_iter((0..base).map(|digit| digit % 2));
        let proof = with(&even_piles(2), "/modes/0/losing/next", json!([row, row]));
        check(TAKE_ONE, &with(&proof, "/numeration", json!(format!("base {base}"))), &[])
    };
    in_base(10).success();
    in_base(11).fails(2, "up to \"base 10\"");
}

#[test]
fn a_position_has_256_numbers() {
    let with_numbers = |count: usize| {
        let mut proof = even_piles(2);
        proof["automatic"]["fixed"] = (2..=count).map(|at| format!("m[{at}]")).collect();
        proof["automatic"]["modes"][0]["memory"] = json!(vec![0; count - 1]);
        check(&format!("pile n\nmemory m[2..{count}] = 0\nmove take: n -= 1"), &proof, &[])
    };
    with_numbers(256).success();
    with_numbers(257).fails(3, TOO_MANY).fails(3, "more than 256 numbers");
}

#[test]
fn a_move_has_2000_cases() {
    let with_cases = |count| {
        let rules =
            format!("pile n\nmove take k in {{{}}}: n -= 1", list(count, |k| k.to_string()));
        check(&rules, &even_piles(2), &[])
    };
    with_cases(2000).success();
    with_cases(2001).fails(3, TOO_MANY).fails(3, "more than 2000 cases");
}

#[test]
fn a_function_has_64_numbers() {
    for (open, close) in [("max(", ")"), ("sum({", "})")] {
        let of =
            |count| guarded(&format!("{open}{}{close} >= 0", list(count, |k| format!("n + {k}"))));
        of(64).success();
        of(65).fails(3, TOO_MANY).fails(3, "more than 64");
    }
}

#[test]
fn a_coefficient_has_32_bits() {
    guarded("(2^32 - 1) * n >= 5 or n == 0").success();
    guarded("2^32 * n >= 5 or n == 0").fails(3, TOO_MANY).fails(3, "more than 32 bits");
}

#[test]
fn a_rank_has_32_parts() {
    let with_parts = |count| {
        check(TAKE_ONE, &with(&even_piles(2), "/modes/0/rank", json!(vec![[1, 0]; count])), &[])
    };
    with_parts(32).success();
    with_parts(33).fails(3, TOO_MANY).fails(3, "more than 32 parts");
}
