//! What the checker of one pile counts while it explores the rules and follows a strategy.

use serde_json::json;

use super::{check, check_within, every_kind, with};
use crate::common::Run;

/// What a table with no columns is told, once the rules have been explored within the limits.
const EXPLORED: &str = "the certificate leaves it out";

fn explore(rules: &str, options: &[&str]) -> Run {
    check(rules, &json!({"periodic-table": {"threshold": 0, "period": 1, "columns": []}}), options)
}

#[test]
fn every_position_that_can_arise_is_counted() {
    // The sizes 0 to 21 stand for all, and each has 10 values of the memory.
    let rules = "pile n\nmemory m in 0..9 = 0\nmove wait if n != 20 or n > 0: m = (m + 1) % 10";
    explore(rules, &["--max-positions", "220"]).fails(1, EXPLORED);
    explore(rules, &["--max-positions", "219"]).fails(3, "--max-positions raises it");
}

#[track_caller]
fn needs_a_few_megabytes(rules: &str) {
    explore(rules, &["--max-memory", "1"]).fails(3, "--max-memory raises it");
    explore(rules, &["--max-memory", "5"]).fails(1, EXPLORED);
}

#[test]
fn long_numbers_in_the_memory_and_in_moves_count_by_their_length() {
    // 300 numbers of 3,750 bytes.
    let head = "param B = 2^30000\npile n\nmemory m in 0..300 = 0";
    needs_a_few_megabytes(&format!("{head}\nmemory b = 0\nmove up if m < 300: m += 1, b = B"));
    needs_a_few_megabytes(&format!("{head}\nmove up k in {{B + m}} if m < 300: m += 1"));
}

#[test]
fn a_wide_memory_counts_for_each_of_its_numbers() {
    needs_a_few_megabytes(
        "pile n\nmemory m in 0..250 = 0\nmemory a[1..200] = 0\nmove up if m < 250: m += 1",
    );
}

#[test]
fn the_moves_of_all_sizes_count_together() {
    // The sizes up to 220 have 24,310 moves.
    needs_a_few_megabytes("pile n\nmove take k in 1..220: n -= k");
}

#[test]
fn answering_a_move_counts_as_more_than_visiting_a_size() {
    let [(rules, strategy), ..] = every_kind();
    // The window has about 1,000 sizes, with a move and a reply at every other one.
    let starts = json!([{"sizes": {"size": 9}, "opening": "take"},
        {"sizes": {"size": 999}, "opening": "take"}]);
    let proof = with(&strategy, "/claims/0/starts", starts);
    check(rules, &proof, &["--max-moves", "20000"]).success();
    check(rules, &proof, &["--max-moves", "1200"]).fails(3, "--max-moves raises it");
}

#[test]
fn a_start_that_is_left_unsettled_takes_a_few_bytes() {
    let claims =
        json!([{"player": "second", "goal": "win", "starts": [{"sizes": {"size": 300_000}}]}]);
    let proof = json!({"periodic": {"period": 1, "claims": claims, "classes": []}});
    let run = check_within(100, "pile n", &proof);
    assert!(run.success().contains("Not every start is settled."), "{run}");
}
