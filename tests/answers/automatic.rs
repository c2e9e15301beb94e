//! Published problems whose losing positions an automaton reads, and some where none does.

use serde_json::{Value, json};

use super::corpus::{ask, assert_right, is_automatic, starts};
use crate::common::{Scratch, cases, certificate, game_path, prove, prove_with_input};

#[test]
fn linear_games_are_solved_for_every_start() {
    let (games, scratch) = (cases("games.json"), Scratch::new());
    let games = Vec::from_iter(games.iter().filter(|it| is_automatic(it)));
    assert!(games.len() >= 15);
    for case in games {
        let mut proof = Value::Null;
        for start in starts(case) {
            let rules = ask(&["--emit=rules"], case, start);
            let check = |proof: &Value| {
                let file = certificate(rules.success(), proof).to_string();
                prove(&["check", &scratch.file("proof.json", file), "--emit=json"])
            };
            // One proof serves every start, until a param changes.
            let mut run = check(&proof);
            if run.code != 0 {
                proof = ask(&["--emit=certificate"], case, start).json()["proof"].take();
                run = check(&proof);
            }
            run.command += &format!(" for {}", rules.command);
            assert_right(&run, start);
            assert_eq!(run.json()["scope"], "all", "{run}");
        }
    }
}

/// Project Euler's problem 301.
#[test]
fn a_billion_starts_are_counted() {
    let flags = ["--over=h=1..3*2^30", "--count", "--format=jsonl"];
    let run = prove(&[&["table", &game_path("euler301")], &flags[..]].concat());
    assert_eq!(run.json(), json!({"first": (1 << 30) - 2_178_309, "second": 2_178_309, "draw": 0}));
}

#[test]
fn tables_and_play_work_from_huge_starts() {
    // The lost sizes are one less than a power of 2, and 2^100 is near 10^30.
    let (scratch, lost) = (Scratch::new(), (1_u128 << 100) - 1);
    let game = scratch.file("half.game", "pile n\nmove take k in 1..n / 2: n -= k");
    let table = prove(&["table", &game, "--over=n=2^100-2..2^100+1", "--format=jsonl"]);
    let openings = |line| serde_json::from_str::<Value>(line).unwrap()["openings"].take();
    assert_eq!(
        Value::from_iter(table.success().lines().map(openings)),
        json!([[format!("take {}", lost / 2)], [], ["take 1"], ["take 2"]])
    );
    let play = prove_with_input(&["play", &game, "--n=2^100+6", "--as=second"], "take 5\n");
    for reply in [7, lost - 5 - lost / 2] {
        assert!(play.success().contains(&format!("I play `take {reply}`.")), "{play}");
    }
}

#[test]
fn without_an_automaton_the_given_start_is_proved_and_the_reason_is_given() {
    for (name, reason) in
        [("baltic-sl2023-marbles", "is not linear"), ("imo-sl2004-c5", "--effort")]
    {
        let case = cases("games.json").into_iter().find(|case| case["game"] == name).unwrap();
        let start = starts(&case).next().unwrap();
        // The lower limit only cuts short the vain search.
        let run = ask(&["--emit=json", "--max-moves=10^6"], &case, start);
        assert_right(&run, start);
        assert_eq!(run.json()["scope"], "start", "{run}");
        let run = ask(&[], &case, start);
        assert!(run.success().contains(reason) || run.stderr.contains(reason), "{run}");
    }
}
