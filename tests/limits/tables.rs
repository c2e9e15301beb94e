//! Positions, moves and choices, and small certificates that claim huge tables.

use serde_json::json;

use super::{TAKE_ONE, check, check_within, every_kind, with};
use crate::common::octal;
use crate::common::{Run, Scratch, prove, prove_with_input};

const POSITIONS: &str = "--max-positions raises it";
const MEMORY: &str = "--max-memory raises it";
const MOVES: &str = "--max-moves raises it";

#[track_caller]
fn assert_needs(flag: &str, needed: usize, run: impl Fn(&[&str]) -> Run) {
    run(&[flag, &needed.to_string()]).success();
    run(&[flag, &(needed - 1).to_string()]).fails(3, &format!("{flag} raises it"));
}

#[test]
fn the_defaults_are_those_of_the_manual() {
    let (manual, help) = (include_str!("../../docs/limits.md"), prove(&["--help"]));
    let rows = Vec::from_iter(manual.lines().filter(|line| line.starts_with("| `--max-")));
    assert_eq!(rows.len(), 5);
    for row in rows {
        let cells = Vec::from_iter(row.split('|').map(|cell| cell.trim().replace(['`', ','], "")));
        let (_, rest) = help.success().split_once(&format!("{} <N>", cells[1])).unwrap();
        let (_, default) = rest.split_once("[default: ").unwrap();
        assert!(default.starts_with(&format!("{}]", cells[2])), "{row}");
    }
}

#[test]
fn positions_are_counted_exactly() {
    let [(_, strategy), _, (_, finite), _, (heaps, values)] = every_kind();
    let flag = "--max-positions";
    // The piles 0 to 9.
    assert_needs(flag, 10, |limit| check(TAKE_ONE, &finite, limit));
    assert_needs(flag, 10, |limit| check(heaps, &values, limit));
    assert_needs(flag, 10, |limit| {
        prove_with_input(&[&["-", "--method", "finite"], limit].concat(), TAKE_ONE)
    });
    // The window: a threshold of 301, two steps of 1 and a period of 2.
    let rules = "pile n\nmove take if n != 300 or n > 0: n -= 1";
    assert_needs(flag, 305, |limit| check(rules, &strategy, limit));
}

#[test]
fn choices_are_counted_exactly() {
    // A plain `n -= k` would rule out the larger values without a try.
    let rules = |most: &str| format!("pile n = 1\nmove take k in 1..{most}: n -= xor(k, 0)");
    let solve = |most, limit: &[&str]| {
        prove_with_input(&[&["-", "--method", "finite"], limit].concat(), rules(most))
    };
    let proof = json!({"finite": {"positions": ["0: lost in 0", "1: won in 1 by take 1"]}});
    assert_needs("--max-choices", 1000, |limit| solve("1000", limit));
    assert_needs("--max-choices", 1000, |limit| check(&rules("1000"), &proof, limit));
    solve("10^7 + 1", &[]).fails(3, "10000000 choices");
    let narrowed = "pile n = 5\nmove take k in 1..10^10: n -= k";
    let run = prove_with_input(&["-", "--method", "finite"], narrowed);
    assert!(run.success().contains("first player wins, by taking 5"), "{run}");
}

#[test]
fn moves_are_counted_in_every_kind() {
    for (rules, proof) in every_kind() {
        check(rules, &proof, &["--max-moves", "10^5"]).success();
        check(rules, &proof, &["--max-moves", "1"]).fails(3, MOVES);
    }
}

#[test]
fn a_strategy_is_followed_within_the_limits() {
    let scratch = Scratch::new();
    let file = scratch.file("even.strategy", "claim first wins\nsafe if n % 2 == 0");
    let follow = |limit: &[&str]| {
        prove(&[&["check", &file, "--take", "1,3,5", "--n", "999"], limit].concat())
    };
    follow(&[]).success();
    for flag in ["--max-positions", "--max-moves", "--max-choices", "--max-digits"] {
        follow(&[flag, "2"]).fails(3, &format!("{flag} raises it"));
    }
}

#[test]
fn the_search_for_an_opening_among_huge_heaps_is_counted() {
    // Heaps of value 1 cancel in pairs. None can reach the value 3, so all are searched before the 2.
    let heaps = String::from_iter((0..3000).map(|at| format!(", {}", 1_000_000 + 3 * at)));
    let rules = format!("heaps n = 2{heaps}\nmove take k in 1..2: n -= k");
    let proof = json!({"grundy": {"octal": "0.33", "period": 3, "values": ["0 1 2"]}});
    // Each has two moves, at 32 steps a move.
    assert_needs("--max-moves", 3000 * 2 * 32, |limit| check(&rules, &proof, limit));
}

#[test]
fn the_search_for_an_opening_stops_at_the_first() {
    // In 0.7 a heap has the value of its parity. Here every move from every heap wins.
    let largest = 10_u64.pow(18) + 6001;
    let heaps = Vec::from_iter((0..=3000).map(|at| (largest - 2 * at).to_string())).join(", ");
    let rules = format!("heaps n = {heaps}\nmove knock a in 0..n - 1: leave a, n - 1 - a");
    let proof = octal::proof(&[0, 1], json!({"octal": "0.7", "period": 2}));
    let run = check(&rules, &proof, &["--max-moves", "80000"]);
    assert!(run.success().contains(&format!(" from {largest}`")), "{run}");
}

#[test]
fn splits_are_counted_unless_a_hint_spares_them() {
    let rules = "heaps n\nmove knock a in 0..n - 1: leave a, n - 1 - a";
    let values = Vec::from_iter((0..8000).map(|heap| heap % 2));
    let check = |fields| check(rules, &octal::proof(&values, fields), &["--max-moves", "12000"]);
    // There are 16 million splits, at 16 to a step and 32 steps to a move.
    check(json!({"octal": "0.7"})).fails(3, MOVES);
    check(json!({"octal": "0.7", "sparse": {"mask": 1, "by-size": true}})).success();
}

#[test]
fn a_row_counts_as_32_bytes_and_the_key_of_the_longest_position() {
    // At 32 bits a heap, the key has 968 bytes.
    let long = ["2147483648"; 242].join(" ");
    let with_rows = |count: u32| {
        let positions = (1..count).map(|heap| heap.to_string()).chain([long.clone()]);
        let rows = Vec::from_iter(positions.map(|position| format!("{position}: lost in 0")));
        let proof = json!({"finite": {"positions": rows}});
        check("heaps n\nmove take if n < 1: n -= 1", &proof, &["--max-memory", "1"])
    };
    with_rows(1000).success();
    with_rows(1001).fails(3, MEMORY);
}

#[test]
fn a_huge_claim_is_refused_before_anything_large_is_allocated() {
    let [(_, strategy), (_, table), ..] = every_kind();
    let refuse =
        |rules: &str, proof, code, reason| _ = check_within(50, rules, &proof).fails(code, reason);
    let (heaps, values) = ("heaps n\nmove take: n -= 1", ["0 1"]);
    for huge in [30_000_001_u64, 4_000_000_001] {
        refuse(TAKE_ONE, with(&strategy, "/period", json!(huge)), 3, POSITIONS);
        for sizes in [json!({"size": huge}), json!({"residue": 1, "from": huge})] {
            refuse(TAKE_ONE, with(&strategy, "/classes/0/sizes", sizes), 3, POSITIONS);
        }
        for field in ["/period", "/threshold"] {
            refuse(TAKE_ONE, with(&table, field, json!(huge)), 1, "one entry for each size");
        }
        let period = json!({"grundy": {"octal": "0.3", "period": huge, "values": values}});
        refuse(heaps, period, 1, "shorter than the period");
        // The rules can put the threshold or the modulus as far out.
        for guard in [format!(" if n != {huge}:"), format!(" if n % {huge} != 5:")] {
            refuse(&TAKE_ONE.replace(':', &guard), strategy.clone(), 3, POSITIONS);
            refuse(&TAKE_ONE.replace(':', &guard), table.clone(), 3, POSITIONS);
            let period = json!({"grundy": {"period": 2, "values": values}});
            refuse(&heaps.replace(':', &guard), period, 3, POSITIONS);
        }
        let rows = json!({"finite": {"positions": [format!("{huge}: lost in {huge}")]}});
        refuse("pile n\nmove take k in 1..n: n -= k", rows, 3, "--max-choices raises it");
    }
}

#[test]
fn a_claim_just_within_the_limit_on_positions_takes_little_memory() {
    let [(_, strategy), ..] = every_kind();
    let sparse = with(&with(&strategy, "/period", json!(29_999_990)), "/classes", json!([]));
    check_within(100, "pile n\nmove take: n -= 1", &sparse).fails(1, "is not safe");
    let far = with(&strategy, "/claims/0/starts/0/sizes", json!({"size": 29_999_001}));
    check_within(200, TAKE_ONE, &far).fails(3, MEMORY);
}

#[test]
fn the_members_of_classes_count_as_400_bytes() {
    let [(_, strategy), ..] = every_kind();
    // The window ends 5 past this size, and its even sizes are members.
    let reaching = |size: u32| {
        let proof = with(&strategy, "/claims/0/starts/0/sizes", json!({"size": size}));
        check("pile n\nmove take: n -= 1", &proof, &["--max-memory", "1"])
    };
    reaching(4995).success();
    reaching(4997).fails(3, MEMORY);
}
