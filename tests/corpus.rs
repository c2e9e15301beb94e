//! Published problems and periods, against their known answers.

#![cfg(feature = "solver")]

mod common;

use common::{Run, cases, game_path, prove};
use serde_json::Value;

/// The games with one pile, bounded steps and finite memory, but for `belarus330`: its players
/// name the moves, and the periods of all their choices together are beyond the limits.
const PERIODIC: [&str; 11] = [
    "aime2024-i-3",
    "codeabbey-matches",
    "estonia-id-digits",
    "even-haul-12",
    "hackerrank-235",
    "ibero2000",
    "kordemsky27",
    "leetcode292",
    "matches100",
    "matches17",
    "partisan-134-12",
];

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn is_periodic(case: &Value) -> bool {
    PERIODIC.iter().any(|name| case["game"] == *name)
}

fn solve(case: &Value, start: &Value) -> Run {
    let mut args = vec![game_path(case["game"].as_str().unwrap()), "--emit=json".to_string()];
    for (name, values) in start["set"].as_object().unwrap() {
        let values: Vec<String> = list(values).iter().map(Value::to_string).collect();
        args.push(format!("--set={name}={}", values.join(",").replace('"', "")));
    }
    prove(&args.iter().map(String::as_str).collect::<Vec<_>>())
}

fn assert_right(run: &Run, start: &Value) {
    let verdict = run.json();
    assert_eq!(verdict["winner"], start["winner"], "{run}");
    match start["openings"].as_array() {
        Some(openings) if openings.is_empty() => assert!(verdict["opening"].is_null(), "{run}"),
        Some(openings) => assert!(openings.contains(&verdict["opening"]), "{run}"),
        None => {}
    }
}

fn starts(case: &Value) -> impl Iterator<Item = &Value> {
    list(&case["checks"]).iter().chain(list(&case["far"]))
}

#[test]
fn periodic_games_are_solved_for_every_start() {
    let games: Vec<Value> = cases("games.json").into_iter().filter(is_periodic).collect();
    assert_eq!(games.len(), PERIODIC.len());
    for case in &games {
        for start in starts(case) {
            let run = solve(case, start);
            assert_right(&run, start);
            assert_eq!(run.json()["scope"], "all", "{run}");
            assert_eq!(run.json()["method"], "periodic", "{run}");
        }
    }
}

#[test]
fn other_games_get_the_right_answer_or_a_reason() {
    for case in cases("games.json").iter().filter(|case| !is_periodic(case)) {
        for start in starts(case) {
            let run = solve(case, start);
            if run.code == 0 {
                assert_right(&run, start);
            } else {
                run.fails(3, "no answer: ");
                assert!(!run.stdout.contains("winner"), "{run}");
            }
        }
    }
}

#[test]
fn subtraction_games_have_their_known_periods() {
    let mut rows = cases("periods.json");
    rows.retain(|row| row["args"][0] == "--take" && row["period"].as_u64().unwrap() < 10_000_000);
    assert!(!rows.is_empty());
    for row in rows {
        let args = list(&row["args"]).iter().map(|arg| arg.as_str().unwrap());
        let run = prove(&args.chain(["--emit", "json"]).collect::<Vec<_>>());
        let verdict = run.json();
        assert_eq!(verdict["period"], row["period"], "{run}");
        assert_eq!(verdict["preperiod"], row["preperiod"], "{run}");
    }
}
