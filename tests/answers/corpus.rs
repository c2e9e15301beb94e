//! Published problems and periods, against their known answers.

use crate::common::{Run, cases, game_path, prove};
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

/// Some of its starts reach infinitely many positions, so a limit may end the search.
const ENDLESS: &str = "imo1990-5";

const FEW_MOVES: &str = "--max-moves=10^4";

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn is_periodic(case: &Value) -> bool {
    PERIODIC.iter().any(|name| case["game"] == *name)
}

fn has_heaps(case: &Value) -> bool {
    let rules = std::fs::read_to_string(game_path(case["game"].as_str().unwrap())).unwrap();
    rules.lines().any(|line| line.starts_with("heaps "))
}

pub fn is_automatic(case: &Value) -> bool {
    case["all_starts"] == true && !is_periodic(case) && !has_heaps(case)
}

/// Runs `prove` with these first arguments on one start of a game.
pub fn ask(command: &[&str], case: &Value, start: &Value) -> Run {
    let mut args = vec![game_path(case["game"].as_str().unwrap())];
    for (name, values) in start["set"].as_object().unwrap() {
        let values: Vec<String> = list(values).iter().map(Value::to_string).collect();
        args.push(format!("--set={name}={}", values.join(",").replace('"', "")));
    }
    if case["game"] == ENDLESS {
        args.push("--max-choices=10000".to_string());
    }
    prove(&Vec::from_iter(command.iter().copied().chain(args.iter().map(String::as_str))))
}

fn solve(case: &Value, start: &Value) -> Run {
    ask(&["--emit=json"], case, start)
}

fn is_excused(case: &Value, run: &Run) -> bool {
    case["game"] == ENDLESS && run.code != 0 && run.fails(3, "raises it").code == 3
}

pub fn assert_right(run: &Run, start: &Value) {
    let verdict = run.json();
    assert_eq!(verdict["winner"], start["winner"], "{run}");
    match start["openings"].as_array() {
        Some(openings) if openings.is_empty() => assert!(verdict["opening"].is_null(), "{run}"),
        Some(openings) => assert!(openings.contains(&verdict["opening"]), "{run}"),
        None => {}
    }
}

pub fn starts(case: &Value) -> impl Iterator<Item = &Value> {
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
fn heap_games_are_solved_for_far_starts() {
    let mut games = cases("games.json");
    games.retain(|case| has_heaps(case) && case["all_starts"] == true);
    assert!(!games.is_empty());
    for case in &games {
        for start in list(&case["far"]) {
            let run = solve(case, start);
            assert_right(&run, start);
            assert_eq!(run.json()["scope"], "all", "{run}");
        }
    }
}

#[test]
fn other_games_are_solved_for_each_start() {
    for case in cases("games.json").iter().filter(|case| !is_periodic(case)) {
        // A vain search for an automaton would cost seconds at each start.
        let method = if has_heaps(case) { "--method=auto" } else { "--method=finite" };
        for start in list(&case["checks"]) {
            let run = ask(&["--emit=json", method], case, start);
            if !is_excused(case, &run) {
                assert_right(&run, start);
            }
        }
    }
}

#[test]
fn far_starts_get_the_right_answer_or_a_reason() {
    for case in cases("games.json").iter().filter(|case| !is_periodic(case)) {
        for start in list(&case["far"]) {
            let run = ask(&["--emit=json", FEW_MOVES], case, start);
            if run.code == 0 {
                assert_right(&run, start);
            } else {
                assert!(!run.fails(3, "no answer: ").stdout.contains("winner"), "{run}");
            }
        }
    }
}

#[test]
fn tables_list_every_winning_opening() {
    let sorted = |labels: &Value| {
        let mut labels = Vec::from_iter(list(labels).iter().map(Value::to_string));
        labels.sort();
        labels
    };
    for case in &cases("games.json") {
        for (index, start) in list(&case["checks"]).iter().enumerate() {
            // `--length` goes straight to the finite graph, and spares the search for an automaton.
            let searches =
                is_periodic(case) || has_heaps(case) || (index == 0 && is_automatic(case));
            let length = (!searches).then_some("--length");
            let command = Vec::from_iter(["table", "--format=jsonl"].into_iter().chain(length));
            let run = ask(&command, case, start);
            if !is_excused(case, &run) {
                let row = run.json();
                assert_eq!(row["winner"], start["winner"], "{run}");
                if start["openings"].is_array() {
                    assert_eq!(sorted(&row["openings"]), sorted(&start["openings"]), "{run}");
                }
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
