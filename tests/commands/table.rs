//! `prove table`, against published answers and brute force.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::common::brute::{self, Options, Worth};
use crate::common::{Run, game_path, prove_with_input};
use serde_json::{Value, json};

const NIM: &str = "pile h[1..2]\nmove take i in 1..2, k in 1..h[i]: h[i] -= k";

/// With rules, they are the game.
fn table(rules: &str, flags: &str) -> Run {
    let game = (!rules.is_empty()).then_some("-");
    prove_with_input(
        &Vec::from_iter(["table"].into_iter().chain(game).chain(flags.split_whitespace())),
        rules,
    )
}

fn parse(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn rows(rules: &str, flags: &str) -> Vec<Value> {
    parse(table(rules, &format!("{flags} --format jsonl")).success())
}

fn rules(name: &str) -> String {
    std::fs::read_to_string(game_path(name)).unwrap()
}

fn column(rows: &[Value], name: &str) -> Value {
    rows.iter().map(|row| row[name].clone()).collect()
}

#[test]
fn published_counts() {
    let aime = rows("", "--take 1,4 --over n=1..2024 --count");
    assert_eq!(aime, [json!({"first": 1215, "second": 809, "draw": 0})]);
    let jbmo = rows(&rules("jbmo-sl-calculator"), "--over n=1..2019 --count");
    assert_eq!(jbmo, [json!({"first": 1088, "second": 931, "draw": 0})]);
}

#[test]
fn periodic_counts_are_arithmetic() {
    // The second player wins when n is 0 or 2 modulo 5.
    assert_eq!(
        rows("", "--take 1,4 --over n=1..10^18 --count"),
        [json!({"first": "600000000000000000", "second": "400000000000000000", "draw": 0})]
    );
    let bounded = "pile n\nassume n <= 100\nmove take k in 1..3: n -= k";
    let counts = rows(bounded, "--over n=0..10^30 --count");
    assert_eq!(counts, [json!({"first": 75, "second": 26, "draw": 0})]);
}

#[test]
fn rows_and_counts_agree_with_brute_force_around_a_preperiod() {
    let solved = brute::solve(0..=60_usize, |&n| {
        let moves = [2, 4, 7].into_iter().filter(|k| *k <= n).map(|k| (format!("take {k}"), n - k));
        if n < 2 { Options::Over(Worth::Loss) } else { Options::Moves(moves.collect()) }
    });
    let mut nim: Vec<usize> = Vec::new();
    for n in 0..=60_usize {
        let reached =
            Vec::from_iter([2, 4, 7].iter().filter_map(|k| Some(nim[n.checked_sub(*k)?])));
        nim.extend((0..4).find(|value| !reached.contains(value)));
    }
    let row = |n: usize| {
        let (winner, openings) = (solved.worth(&n).winner(), solved.openings(&n));
        json!({"n": n, "winner": winner, "openings": openings, "nim": nim[n]})
    };
    assert_eq!(rows("", "--take 2,4,7 --over n=0..60"), Vec::from_iter((0..=60).map(row)));
    for (low, high) in [(0, 0), (0, 2), (1, 4), (3, 59), (4, 4), (20, 21), (21, 60)] {
        let second = (low..=high).filter(|n| solved.worth(n) == Worth::Loss).count();
        let counts = rows("", &format!("--take 2,4,7 --over n={low}..{high} --count"));
        assert_eq!(
            counts,
            [json!({"first": high + 1 - low - second, "second": second, "draw": 0})]
        );
    }
}

#[test]
fn without_a_range_there_is_one_row_for_the_start() {
    let row = json!({"winner": "first", "openings": ["times 4", "times 5", "times 6"]});
    let mut found = rows(&rules("multiply-to-1000"), "");
    found[0].as_object_mut().unwrap().remove("nim");
    assert_eq!(found, [row]);
}

#[test]
fn large_integers_are_strings() {
    let rows = rows("", "--take 1..3 --over n=2^53..2^53+1");
    assert_eq!(column(&rows, "n"), json!([9007199254740992_u64, "9007199254740993"]));
    assert_eq!(column(&rows, "openings"), json!([[], ["take 1"]]));
}

#[test]
fn arrays_and_heaps_range_each_element() {
    let heaps = "heaps h = 9, 9\nmove take k in 1..h: leave h - k";
    for rules in [NIM, heaps] {
        let rows = rows(rules, "--over h=0..1");
        assert_eq!(column(&rows, "h"), json!([[0, 0], [0, 1], [1, 0], [1, 1]]));
        assert_eq!(column(&rows, "winner"), json!(["second", "first", "first", "second"]));
    }
    let one = rows(NIM, "--set h=3,0 --over h[2]=3..4");
    assert_eq!(column(&one, "h[2]"), json!([3, 4]));
    assert_eq!(column(&one, "openings"), json!([[], ["take 2 1"]]));
    assert_eq!(column(&rows("", "--octal 0.77 --over n=0..2"), "n"), json!([0, 1, 2]));
}

#[test]
fn excluded_starts_are_skipped_and_the_given_start_is_not_solved() {
    let rules = "pile n = 10^20\nassume n % 2 == 1\nmemory most = n - 1\n\
                 move take k in 1..most: n -= k, most = 2 * k";
    // Fibonacci nim.
    let found = rows(rules, "--over n=2..13");
    assert_eq!(column(&found, "n"), json!([3, 5, 7, 9, 11, 13]));
    let winners = json!(["second", "second", "first", "first", "first", "second"]);
    assert_eq!(column(&found, "winner"), winners);
    assert_eq!(rows(rules, "--over n=4..4 --count"), [json!({"first": 0, "second": 0, "draw": 0})]);
    table(rules, "").fails(2, "excluded by `assume`");
}

#[test]
fn openings_past_a_thousand_are_left_out() {
    let rules = "pile n\nmove finish k in 1..n: n = 0";
    let rows = rows(rules, "--over n=1000..1001");
    assert_eq!(column(&rows, "more"), json!([null, true]));
    assert_eq!(rows[1]["openings"], rows[0]["openings"]);
    assert_eq!(rows[1]["openings"][999], "finish 1000");
}

#[test]
fn the_winner_hurries_and_the_loser_delays() {
    let lengths = column(&rows("", "--take 1..3 --over n=0..9 --length"), "length");
    assert_eq!(lengths, json!([0, 1, 1, 1, 2, 3, 3, 3, 4, 5]));
    let draw = json!({"winner": "draw", "openings": [], "length": null});
    assert_eq!(rows("", "--take 0,1 --n 3 --length"), [draw]);
}

#[test]
fn a_sweep_adds_periods_in_order() {
    let rules = "param K = 1\nassume K != 7\npile n\nmove take k in 1..K: n -= k";
    let row = |k| json!({"K": k, "period": k + 1, "preperiod": 0});
    let expected = Vec::from_iter((1..=30).filter(|k| *k != 7).map(row));
    assert_eq!(rows(rules, "--over K=1..30"), expected);
    assert_eq!(
        table(rules, "--over n=3..4 --over K=2..3 --length --format csv").success(),
        "n,K,winner,openings,length,period,preperiod,error\n\
         3,2,second,,2,3,0,\n4,2,first,take 1,3,3,0,\n3,3,first,take 3,1,4,0,\n4,3,second,,2,4,0,\n"
    );
    let counts = rows(rules, "--over K=1..2 --over n=1..6 --count");
    assert_eq!(counts, [json!({"first": 7, "second": 5, "draw": 0})]);
}

#[test]
fn a_row_that_hits_a_limit_does_not_lose_the_others() {
    let rules =
        "param K = 1\npile n = if K == 2 then 10^6 else 5\nmove take k in 1..isqrt(n): n -= k * k";
    let flags = "--over K=1..3 --max-positions 1000 --format jsonl";
    let found = parse(
        &table(rules, flags).fails(3, "no answer for K = 2").fails(3, "--max-positions").stdout,
    );
    assert_eq!(column(&found, "winner"), json!(["second", null, "second"]));
    assert!(found[1]["error"].as_str().unwrap().contains("limit of 1000 positions"));
    let counts = table(rules, &format!("{flags} --count")).fails(3, "--max-positions").any_json();
    assert_eq!(counts, json!({"first": 0, "second": 2, "draw": 0, "error": "not counted: K = 2"}));
}

#[test]
fn a_huge_range_without_a_theorem_ends_at_once() {
    for rules in
        [&rules("subtract-a-square"), "heaps n\nmove take k in 1..isqrt(n): leave n - k * k"]
    {
        assert_eq!(table(rules, "--over n=1..10^18").fails(3, "--max-positions").stdout, "");
    }
}

#[test]
fn text_is_aligned_and_csv_is_quoted() {
    assert_eq!(
        table("", "--take 1,3 --over n=9..10").success(),
        "n   winner  openings\n9   first   take 1; take 3\n10  second\n"
    );
    assert_eq!(
        table(NIM, "--over h=1..2 --format csv").success(),
        "h,winner,openings\n\"1,1\",second,\n\"1,2\",first,take 2 1\n\"2,1\",first,take 1 1\n\"2,2\",second,\n"
    );
}

#[test]
fn two_piles_show_as_a_grid() {
    let run = table(&format!("{NIM}\nassume h[1] <= h[2]"), "--over h=0..2");
    let lines: Vec<&str> = run.success().lines().take(5).collect();
    assert_eq!(
        lines,
        [
            "h[1] \\ h[2]  0 1 2",
            "          0  S . .",
            "          1    S .",
            "          2      S",
            ""
        ]
    );
}

#[test]
fn a_closed_pipe_ends_an_endless_table_quietly() {
    for flags in ["--take 1..3 --over n=0..10^18", "--over K=1..10^18"] {
        let mut child = Command::new(env!("CARGO_BIN_EXE_prove"))
            .arg("table")
            .args(flags.split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(3).count(), 3);
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn bad_ranges_are_refused() {
    for (rules, flags, reason) in [
        ("", "--over n", "needs a name and a range"),
        ("", "--over m=1..2", "no param or pile `m`"),
        ("", "--over last=1..2", "is memory"),
        ("", "--over n=5..1", "is empty"),
        ("", "--over n=-1..1", "below 0"),
        ("", "--over n=1..x", "--over n"),
        ("", "--over K=1..2 --over K=3..4", "ranged twice"),
        ("", "--take 1..3", "`n` has no start"),
        ("", "--count --length", "cannot be used with"),
        (NIM, "--over h=1..2 --over h[1]=1..2", "ranged twice"),
        (NIM, "--over h[1]=1..2", "`h[2]` has no start"),
        ("param S = {1}\npile n = 3\nmove take k in S: n -= k", "--over S=1..2", "is a set"),
        (
            "pile winner\nmove one: winner -= 1",
            "--over winner=1..2 --format csv",
            "name of a field",
        ),
    ] {
        assert_eq!(table(rules, flags).fails(2, reason).stdout, "");
    }
}

/// The nim values of Kayles, from the definition.
fn kayles(count: usize) -> Vec<usize> {
    let mut values: Vec<usize> = Vec::new();
    for heap in 0..count {
        let totals = (1..=heap.min(2)).map(|taken| heap - taken);
        let splits = totals.flat_map(|total| (0..=total).map(move |left| (left, total - left)));
        let reached = Vec::from_iter(splits.map(|(left, right)| values[left] ^ values[right]));
        values.push((0..).find(|value| !reached.contains(value)).unwrap());
    }
    values
}

#[test]
fn heaps_have_a_nim_column() {
    for flags in ["--over n=0..9", "--over n=0..9 --length"] {
        assert_eq!(column(&rows("", &format!("--octal 0.77 {flags}")), "nim"), json!(kayles(10)));
    }
    // 10^30 and 100 are alike modulo the period, 12.
    let far = rows("", "--octal 0.77 --heaps 10^30,5");
    assert_eq!(far[0]["nim"], json!(kayles(101)[100] ^ kayles(6)[5]));
    let flags = "--take 1,2 --heaps 1 --over n=2..3";
    assert_eq!(
        table("", flags).success(),
        "n  winner  nim  openings\n2  first   2    take 2 from 2\n3  second  0\n"
    );
    assert_eq!(
        table("", &format!("{flags} --format csv")).success(),
        "n,winner,openings,nim\n2,first,take 2 from 2,2\n3,second,,0\n"
    );
    assert!(rows("", "--octal 0.77 --misere --n 3")[0].get("nim").is_none());
}

#[test]
fn heaps_are_counted_without_going_through_the_starts() {
    let values = kayles(200);
    for (low, high) in [(0, 0), (0, 40), (60, 199)] {
        let range = &values[low..=high];
        let pairs = range.iter().flat_map(|a| range.iter().map(move |b| a ^ b));
        let lost: usize = pairs.map(|sum| range.iter().filter(|c| **c == sum).count()).sum();
        let expected = [json!({"first": range.len().pow(3) - lost, "second": lost, "draw": 0})];
        let flags = format!("--over n={low}..{high} --count");
        assert_eq!(rows("", &format!("--octal 0.77 --heaps 1,1,1 {flags}")), expected);
        // A ranged param makes it count by the period.
        let swept = "param K = 2\nheaps n = 1, 1, 1\nmove knock k in 1..K, a in 0..n - k: leave a, n - k - a";
        assert_eq!(rows(swept, &format!("--over K=2..2 {flags}")), expected);
    }
    // The values are n mod 4, so a quarter of all triples are lost.
    let huge = rows("", "--take 1..3 --heaps 1,1,1 --over n=10^18+1..2*10^18 --count");
    let quarters = |digits: &str| format!("{digits}{}", "0".repeat(52));
    assert_eq!(huge, [json!({"first": quarters("75"), "second": quarters("25"), "draw": 0})]);
}

#[test]
fn a_sweep_over_heaps_gives_the_period_of_the_nim_values() {
    for (start, flags) in [("", ""), (" = 5", ""), (" = 5", "--length")] {
        let rules = format!("param K = 1\nheaps n{start}\nmove take k in 1..K if k <= n: n -= k");
        let found = rows(&rules, &format!("--over K=1..3 {flags}"));
        assert_eq!(column(&found, "period"), json!([2, 3, 4]));
        assert_eq!(column(&found, "preperiod"), json!([0, 0, 0]));
    }
}

#[test]
fn small_heaps_need_no_period() {
    // Officers, as in Winning Ways.
    let found = rows("", "--octal 0.6 --over n=0..10");
    assert_eq!(column(&found, "nim"), json!([0, 0, 1, 2, 0, 1, 2, 3, 1, 2, 3]));
}
