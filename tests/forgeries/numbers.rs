//! Limits, overflow and the meaning of operators.

use serde_json::json;

use super::specimens::*;
use crate::common::{certificate, check_with_both};

#[test]
fn huge_sizes_reach_a_limit_and_never_wrap() {
    for huge in [1 << 32, 1 << 53, 1 << 63, u64::MAX - 1, u64::MAX] {
        for (path, value) in [
            ("/period", json!(huge)),
            ("/classes/0/sizes", json!({"size": huge})),
            ("/classes/0/sizes", json!({"residue": huge % 3, "from": huge})),
            ("/claims/1/starts/0/sizes", json!({"size": huge})),
        ] {
            check(PLAIN_RULES, &with(plain_strategy(), path, value)).fails(3, "raises it");
        }
        for path in ["/period", "/threshold"] {
            check(PLAIN_RULES, &with(plain_table(), path, json!(huge)))
                .fails(1, "does not have one entry for each size");
        }
    }
}

#[test]
fn huge_constants_in_the_rules_reach_a_limit_and_never_wrap() {
    for guard in ["n != 2^32 + 1", "n != 2^64 + 1", "n % (2^64 + 3) != 2^64", "n != 10^10^10"] {
        let rules = PLAIN_RULES.replace(':', &format!(" if {guard}:"));
        let run = check(&rules, &plain_strategy());
        match guard {
            "n != 10^10^10" => run.fails(1, "a number that has no bound"),
            _ => run.fails(3, "raises it"),
        };
    }
}

#[test]
fn a_start_beyond_a_machine_word_keeps_its_residue() {
    // Powers of 2 with an even exponent are 1 modulo 3, and the others 2.
    for (start, verdict) in [
        ("2^63 - 1", "opening with `take 1`"),
        ("2^63", "opening with `take 2`"),
        ("2^64 - 1", "the second player wins."),
        ("2^64", "opening with `take 1`"),
        ("2^128 + 1", "opening with `take 2`"),
    ] {
        for proof in [plain_strategy(), plain_table()] {
            let run = check(&PLAIN_RULES.replace("10", start), &proof);
            assert!(run.success().lines().last().unwrap().contains(verdict), "{run}");
        }
    }
}

#[test]
fn the_last_bit_of_a_word_and_the_first_of_the_next_both_count() {
    for rows in [63_usize, 64, 65, 256, 257] {
        let table = |flipped: Option<usize>| {
            let bit =
                |at: usize| u8::from((at < rows && at.is_multiple_of(3)) != (flipped == Some(at)));
            let digit = |at| format!("{:x}", (at..at + 4).fold(0, |sum, at| 2 * sum + bit(at)));
            let lost: String = (0..rows.next_multiple_of(64)).step_by(4).map(digit).collect();
            with(
                with(plain_table(), "/threshold", json!(rows - 3)),
                "/columns/0/lost",
                json!([lost]),
            )
        };
        check(PLAIN_RULES, &table(None)).success();
        check(PLAIN_RULES, &table(Some(rows - 1))).fails(1, "its value is wrong");
        if !rows.is_multiple_of(64) {
            check(PLAIN_RULES, &table(Some(rows))).fails(1, "one entry for each size");
        }
    }
}

#[test]
fn a_limit_admits_its_own_value_and_not_one_more() {
    let rules = PLAIN_RULES.replace(':', " if n != 300:");
    let file = certificate(&rules, &plain_table()).to_string();
    // The sizes 0 to 301 stand for all.
    check_with_both(&file, &["--max-positions", "302"]).success();
    check_with_both(&file, &["--max-positions", "301"]).fails(3, "--max-positions raises it");
}

#[test]
fn memory_that_grows_for_ever_reaches_the_limit_on_memory() {
    for (start, choice) in [("0", "1"), ("10^9000", "1"), ("0", "10^9000 + m")] {
        let rules =
            format!("pile n\nmemory m = {start}\nmove take k in {{{choice}}}: n -= 1, m += 1");
        let file = certificate(&rules, &plain_strategy()).to_string();
        // Counted by their true size, the long numbers pass the limit on memory first.
        let positions = if rules.contains("9000") { "2000" } else { "100000" };
        check_with_both(file, &["--max-memory", "2", "--max-positions", positions])
            .fails(3, "--max-memory raises it");
    }
}

#[cfg(feature = "solver")]
#[test]
fn the_solver_too_counts_long_numbers_by_their_size() {
    let rules = "pile n\nmemory m = 10^9000\nmove take: n -= 1, m += 1";
    let options = ["-", "--method", "periodic", "--max-memory", "2", "--max-positions", "2000"];
    crate::common::prove_with_input(&options, rules).fails(3, "--max-memory raises it");
}

#[test]
fn division_rounds_down_and_remainders_are_never_negative() {
    let ends_if = |test| check(&format!("{PLAIN_RULES}\nend if {test}: draw"), &plain_table());
    ends_if("-7 / 2 != -4 or -7 % 2 != 1 or 3 - 5 != -2").success();
    ends_if("-7 / 2 == -4").fails(1, "the game is over, with another result");
    ends_if("(n - 7) % 5 < 0").success();
}

#[test]
fn names_and_indices_outside_the_game_are_refused() {
    let spoiled = |path, value| check(PLAIN_RULES, &with(plain_strategy(), path, value));
    spoiled("/classes/0/sizes", json!({"residue": 3})).fails(1, "the residue must be");
    spoiled("/classes/0/memory", json!([{"name": "n", "values": [0]}])).fails(1, "not a memory");
    for label in ["take", "take 1 1", "take 01", "take +1", "take  1", "Take 1", ""] {
        spoiled("/classes/0/cases/0/move", json!(label)).fails(1, "is not a move of this game");
    }
    check(PLAIN_RULES, &with(plain_table(), "/columns/0/memory", json!([0, 0])))
        .fails(1, "it holds no position that can arise");
}
