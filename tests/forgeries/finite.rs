//! Forged lists of positions.

use serde_json::{Value, json};

use super::mutants::corrupt;
use crate::common::finite::{Effect, Game, Guard, Move};
use crate::common::{Run, certificate, check_with_both};

const TAKE: &str = "pile n = 4\nmove take k in 1..2: n -= k";
const TAKE_ROWS: [&str; 5] = [
    "0: lost in 0",
    "1: won in 1 by take 1",
    "2: won in 1 by take 2",
    "3: lost in 2",
    "4: won in 3 by take 1",
];
const SEESAW: &str = "pile n = 0\nmove flip: n = 1 - n";
const MISERE_HEAPS: &str = "heaps n = 1, 1\nmove take k in 1..n: n -= k\nstuck: next wins";

fn check_proof(rules: &str, finite: Value) -> Run {
    check_with_both(certificate(rules, &json!({"finite": finite})).to_string(), &[])
}

fn check(rules: &str, rows: &[&str]) -> Run {
    check_proof(rules, json!({"positions": rows}))
}

fn check_complete(rules: &str, rows: &[&str]) -> Run {
    check_proof(rules, json!({"complete": true, "positions": rows}))
}

fn with_row(at: usize, row: &str) -> Vec<&str> {
    let mut rows = TAKE_ROWS.to_vec();
    rows[at] = row;
    rows
}

#[track_caller]
fn accepted(run: Run, verdict: &str) {
    assert!(run.success().contains(verdict), "{run}");
}

#[test]
fn a_cycle_is_no_win() {
    accepted(check(SEESAW, &["0: drawn by flip", "1: drawn by flip"]), "a draw");
    for (won, lost) in [(1, 0), (0, 1), (5, 5), (u32::MAX, u32::MAX - 1)] {
        let rows = [&*format!("0: won in {won} by flip"), &format!("1: lost in {lost}")];
        check(SEESAW, &rows).fails(1, "the rank does not fall");
    }
    check(SEESAW, &["0: won in 1 by flip", "1: not won"]).fails(1, "leaves the opponent too much");
    check(SEESAW, &["0: lost in 1", "1: not lost by flip"]).fails(1, "more than the row admits");
    check(SEESAW, &["0: not lost by flip", "1: not won"]).fails(1, "do not settle who wins");
    let pass = "pile n = 0\nmove pass: nothing";
    check(pass, &["0: won in 1 by pass"]).fails(1, "leaves the opponent too much");
}

#[test]
fn no_branch_may_be_missing() {
    accepted(check(TAKE, &TAKE_ROWS), "the first player wins, opening with `take 1`");
    for at in 0..4 {
        let rows = [&TAKE_ROWS[..at], &TAKE_ROWS[at + 1..]].concat();
        check(TAKE, &rows).fails(1, &format!("which leaves n = {at}: it can arise, but"));
    }
    check(TAKE, &TAKE_ROWS[..4]).fails(1, "do not settle who wins");
    check(TAKE, &[]).fails(1, "nothing is claimed");
    check(TAKE, &["4: won in 0"]).fails(1, "leaves it out");
    check(TAKE, &with_row(4, "4: won in 3")).fails(1, "the strategy has no move to make");
}

#[test]
fn moves_must_be_legal() {
    check(TAKE, &with_row(4, "4: won in 1 by take 4")).fails(1, "`take 4` is not legal");
    check(TAKE, &with_row(3, "3: lost in 2 by take 1")).fails(1, "the move never applies");
    let over = format!("{TAKE}\nend if n == 4: previous wins");
    check(&over, &TAKE_ROWS).fails(1, "`take 1` is not legal");
    check(&over, &["4: won in 0"]).fails(1, "the game is over, with another result");
    let divisors = "pile n = 2\nmove add d in divisors(n) if n == 2: n += d";
    for d in [-2, 0, 3] {
        let rows = ["0: lost in 0", &format!("2: won in 1 by add {d}"), "5: lost in 0"];
        check(divisors, &rows).fails(1, "is not legal");
    }
}

#[test]
fn a_complete_list_has_every_move_and_exact_lengths() {
    accepted(check_complete(TAKE, &TAKE_ROWS), "the first player wins");
    for (at, row) in [(4, "4: won in 5 by take 1"), (4, "4: won in 4294967295 by take 1")] {
        check(TAKE, &with_row(at, row)).success();
        check_complete(TAKE, &with_row(at, row)).fails(1, "not the length of best play");
    }
    check_complete(TAKE, &with_row(4, "4: not lost by take 1")).fails(1, "gives exact values");
    let (rules, rows) = (TAKE.replace("= 4", "= 2"), [TAKE_ROWS[0], TAKE_ROWS[2]]);
    check(&rules, &rows).success();
    check_complete(&rules, &rows).fails(1, "leaves it out");
}

#[test]
fn a_complete_list_overstates_no_loss() {
    for (at, row) in [(0, "0: lost in 1"), (3, "3: lost in 3")] {
        let (rules, rows) = (TAKE.replace("= 4", &format!("= {at}")), &with_row(at, row)[..=at]);
        check(&rules, rows).success();
        check_complete(&rules, rows).fails(1, "not the length of best play");
    }
}

#[test]
fn a_row_has_one_spelling() {
    for position in ["04", "+4", "-0", "4 ", " 4", "4 0", "", "4.0", "0_4", "٤", "-4"] {
        let row = format!("{position}: won in 3 by take 1");
        check(TAKE, &with_row(4, &row)).fails(1, "does not give a position");
    }
    for claim in ["won", "won in 03", "won in -3", "won in 4294967296", "drawn in 3", "Won in 3"] {
        check(TAKE, &with_row(4, &format!("4: {claim} by take 1"))).fails(2, "a row must read");
    }
    for label in ["take 01", "take", "take 1 ", "take 1 from 4", "", "take 1\r"] {
        check(TAKE, &with_row(4, &format!("4: won in 3 by {label}"))).fails(1, "is not a move");
    }
    check(TAKE, &[&TAKE_ROWS.join("\n")]).fails(2, "a row must read");
    check(TAKE, &with_row(4, "3: won in 3 by take 1")).fails(1, "distinct and in increasing order");
    check(TAKE, &with_row(0, "9: lost in 0")).fails(1, "distinct and in increasing order");
    let long = format!("{}: lost in 0", "9".repeat(10_001));
    check(TAKE, &[&long]).fails(3, "--max-digits");
}

#[test]
fn the_turn_is_part_of_a_position_where_it_matters() {
    let rules = "pile n = 1\nmove take: n -= 1\nstuck: second wins";
    accepted(check(rules, &["0 second: won in 0", "1 first: lost in 1"]), "the second player");
    check(rules, &["0: lost in 0", "1: won in 1 by take"]).fails(1, "`turn` is given");
    check(rules, &["0 first: lost in 0", "1 first: won in 1 by take"]).fails(1, "leaves it out");
    check(rules, &["0 first: lost in 0", "1 second: won in 1 by take"])
        .fails(1, "do not settle who wins");
    check(TAKE, &with_row(0, "0 first: lost in 0")).fails(1, "`turn` is given");
}

#[test]
fn the_turn_comes_once_and_last() {
    let rules = "pile n = 0\nmove take: n -= 1\nstuck: second wins";
    accepted(check(rules, &["0 first: lost in 0"]), "the second player");
    for position in ["first 0", "0 second first", "0 first second"] {
        check(rules, &[&format!("{position}: lost in 0")]).fails(1, "does not give a position");
    }
}

#[test]
fn heaps_are_told_apart_by_their_count() {
    let rows = [": won in 0", "1: lost in 1", "1 1: won in 2 by take 1 from 1"];
    accepted(check(MISERE_HEAPS, &rows), "the first player wins");
    check(MISERE_HEAPS, &rows[..2]).fails(1, "do not settle who wins");
    check(MISERE_HEAPS, &rows[1..]).fails(1, "leaves it out");
    check(&MISERE_HEAPS.replace("1, 1", "1, 1, 1"), &rows).fails(1, "do not settle who wins");
    for (row, reason) in [
        ("1 1: won in 2 by take 1", "is not a move"),
        ("1 1: won in 2 by take 1 from 2", "is not legal"),
        ("1 0: won in 2 by take 1 from 1", "does not give a position"),
        ("1 2: won in 2 by take 2 from 2", "does not give a position"),
    ] {
        check(MISERE_HEAPS, &[rows[0], rows[1], row]).fails(1, reason);
    }
}

#[test]
fn one_long_position_cannot_slow_every_move_for_free() {
    let rules = "heaps n\nmove clear k in 1..10000 if n == 1: n = 0";
    let long = format!("{}: lost in 0", ["2"; 3200].join(" "));
    let check = |rows: &[&str]| {
        let file = certificate(rules, &json!({"finite": {"complete": true, "positions": rows}}));
        check_with_both(file.to_string(), &["--max-moves", "500000"])
    };
    let rows = [": lost in 0", "1: won in 1 by clear 1 from 1", &long];
    check(&rows[..2]).success();
    check(&rows).fails(3, "--max-moves");
}

#[test]
fn huge_numbers_do_not_stand_for_each_other() {
    for edge in [1_u128 << 61, 1 << 62, 1 << 63, 1 << 64, 1 << 100] {
        let rules = format!("pile n = {}\nmove take if n >= {edge}: n -= 1", edge + 1);
        let rows = [
            &*format!("{}: lost in 0", edge - 1),
            &format!("{edge}: won in 1 by take"),
            &format!("{}: lost in 2", edge + 1),
        ];
        accepted(check(&rules, &rows), "the second player wins");
        let gap = ["0: lost in 0", rows[0], &format!("{}: won in 1 by take", edge + 1)];
        check(&rules, &gap).fails(1, "leaves it out");
    }
}

#[test]
fn positions_wider_than_a_word_are_told_apart() {
    // Each move empties a pile, so the game lasts as many moves as there are full piles.
    let (names, full) = (["a", "b", "c"], u32::MAX);
    let piles = names.map(|name| format!("pile {name} = {full}"));
    let moves = names.map(|name| format!("move empty_{name} if {name} > 0: {name} = 0"));
    let rules = [piles, moves].concat().join("\n");
    let rows = Vec::from_iter((0..8_u32).map(|bits| {
        let sizes = [2, 1, 0].map(|place| (bits >> place & 1) * full);
        let claim = match (bits.count_ones(), sizes.iter().position(|size| *size > 0)) {
            (length @ (1 | 3), Some(pile)) => format!("won in {length} by empty_{}", names[pile]),
            (length, _) => format!("lost in {length}"),
        };
        format!("{}: {claim}", sizes.map(|size| size.to_string()).join(" "))
    }));
    let rows = Vec::from_iter(rows.iter().map(String::as_str));
    accepted(check_complete(&rules, &rows), "the first player wins");
    for at in 0..7 {
        check_complete(&rules, &[&rows[..at], &rows[at + 1..]].concat()).fails(1, "leaves it out");
    }
}

#[test]
fn memory_may_be_negative() {
    for far in [
        "2",
        "2305843009213693951",
        "2305843009213693952",
        "4611686018427387904",
        "100000000000000000000000",
    ] {
        let rules = format!(
            "pile n = 1\nmemory m in -{far}..{far} = 0\nmove set k in {{-{far}, -1, 0, {far}}}: \
             n -= 1, m = k\nstuck: next wins"
        );
        let (low, high) = (format!("0 -{far}: won in 0"), format!("0 {far}: won in 0"));
        let rows = [&*low, "0 -1: won in 0", "0 0: won in 0", &high, "1 0: lost in 1"];
        accepted(check(&rules, &rows), "the second player wins");
        for at in 0..4 {
            check(&rules, &[&rows[..at], &rows[at + 1..]].concat()).fails(1, "leaves it out");
        }
        let outside = format!("1 {far}0: lost in 1");
        check(&rules, &[&rows[..], &[&outside]].concat()).fails(1, "does not give a position");
    }
}

#[test]
fn a_fault_is_found_in_any_block_of_a_long_list() {
    let row = |n: usize| match n % 2 {
        0 => format!("{n}: lost in {n}"),
        _ => format!("{n}: won in {n} by take"),
    };
    for fault in [2047, 2048, 4096, 4999] {
        let mut rows = Vec::from_iter((0..5000).map(row));
        rows[fault] = format!("{fault}: lost in 0");
        let run = check_proof("pile n = 0\nmove take: n -= 1", json!({"positions": rows}));
        run.fails(1, &format!("rejected: n = {fault}, after `take`"));
    }
}

#[test]
fn every_field_is_corrupted_in_turn() {
    let step = |a, b| Move { effect: Effect::Add(a, b), most: 1, guard: Guard::None };
    let game = Game {
        heaps: false,
        cap: 2,
        memory: None,
        moves: vec![step(-1, 0), step(1, -1)],
        endings: vec![(3, "draw")],
        stuck: "previous wins",
    };
    let rules = game.to_string().replace("pile a\npile b", "pile a = 1\npile b = 1");
    let rows = [
        "0 0: lost in 0",
        "0 1: lost in 2",
        "1 0: won in 1 by go0 1",
        "1 1: won in 3 by go0 1",
        "1 2: drawn",
        "2 0: lost in 2",
    ];
    for complete in [false, true] {
        let proof = json!({"finite": {"complete": complete, "positions": rows}});
        corrupt(&rules, &proof, |proof| game.audit(proof));
    }
}
