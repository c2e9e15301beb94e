//! Random games of the periodic kind, against brute force.

use crate::common::audit::audit;
use crate::common::brute::period_and_preperiod;
use crate::common::model::{Cond, Game, Move, Num};
use crate::common::random::{Inventor, seeds};
use crate::common::{Run, Scratch, certificate, prove_check, prove_with_input};
use serde_json::Value;

/// Past every constant that a random game compares the pile with.
const SMALL_SIZES: i64 = 300;

fn prove(game: &Game, options: &[&str]) -> Run {
    prove_with_input(&[&["-"], options].concat(), game.to_string())
}

fn admits_a_start(game: &Game) -> bool {
    (0..SMALL_SIZES).any(|size| game.start(size).is_some())
}

#[track_caller]
fn succeeded(run: Run, context: &str) -> Value {
    assert_eq!(run.code, 0, "{context}{run}");
    run.json()
}

#[test]
fn theorems_agree_with_brute_force() {
    for seed in seeds(150) {
        let mut inventor = Inventor::new(seed);
        let game = inventor.game();
        if !admits_a_start(&game) {
            continue;
        }
        let context = format!("seed {seed}\n{game}");
        let theorem = succeeded(prove(&game, &["--emit", "json"]), &context);
        assert_eq!(theorem["scope"], "all", "{context}");
        let number = |field: &str| theorem[field].as_i64().unwrap();
        let (period, preperiod) = (number("period"), number("preperiod"));

        let end = 2 * (preperiod + 2 * period) + SMALL_SIZES;
        let solved = game.solve(end);
        let worth = |size| game.start(size).map(|start| solved.worth(&start));
        let worths: Vec<_> = (0..end).map(worth).collect();
        let expected = period_and_preperiod(&worths);
        assert_eq!((period as usize, preperiod as usize), expected, "{context}");

        let written = succeeded(prove(&game, &["--emit", "certificate"]), &context);
        let admitted = worths.iter().flatten().count();
        assert_eq!(audit(&written["proof"], &game, end), Ok(admitted), "{context}");

        for size in [inventor.rng.i64(0..8), inventor.rng.i64(8..end)] {
            let run = prove(&game, &["--n", &size.to_string(), "--emit", "json"]);
            let Some(start) = game.start(size) else {
                run.fails(2, "excluded by `assume`");
                continue;
            };
            let (verdict, openings) = (succeeded(run, &context), solved.openings(&start));
            assert_eq!(verdict["winner"], solved.worth(&start).winner(), "n = {size}, {context}");
            match verdict["opening"].as_str() {
                Some(opening) => assert!(openings.contains(&opening), "n = {size}, {context}"),
                None => assert!(openings.is_empty(), "n = {size}, {context}"),
            }
        }
    }
}

/// Below its threshold, a game may have a move that is longer than all later ones.
#[test]
fn a_long_move_from_small_piles_only() {
    let leap = Move {
        guard: Some(Cond::Compare("<", Num::Pile, Num::Const(30))),
        remembered: vec![(0, Num::Pile.with("%", Num::Const(4)))],
        ..Move::taking("leap", 11, 12)
    };
    let moves = vec![Move::taking("take", 1, 2), leap];
    let game = Game { memory: vec![(3, Num::Const(0))], ..Game::of(moves) };
    let written = prove(&game, &["--emit", "certificate"]).json();
    assert_eq!(audit(&written["proof"], &game, 100), Ok(100));
}

#[test]
fn a_proof_under_altered_rules_is_accepted_only_if_it_still_holds() {
    let scratch = Scratch::new();
    let mut rejected = 0;
    for seed in seeds(100) {
        let mut inventor = Inventor::new(seed);
        let game = inventor.game();
        if !admits_a_start(&game) {
            continue;
        }
        let written = succeeded(prove(&game, &["--emit", "certificate"]), &game.to_string());
        for _ in 0..4 {
            let mut altered = game.clone();
            inventor.alter(&mut altered);
            let forged = certificate(&altered.to_string(), &written["proof"]);
            let run = prove_check(&[&scratch.file("forged.json", forged.to_string())]);
            if run.code == 0 {
                let audited = audit(&written["proof"], &altered, SMALL_SIZES);
                assert!(audited.is_ok(), "seed {seed}: {audited:?}\n{run}");
            } else {
                run.fails(1, "rejected");
                rejected += 1;
            }
        }
    }
    assert!(rejected > 0, "no alteration mattered");
}

#[test]
fn printing_and_rereading_rules_changes_nothing() {
    for seed in seeds(60) {
        let game = Inventor::new(seed).game();
        let printed = prove(&game, &["--emit", "rules"]);
        let again = prove_with_input(&["-", "--emit", "rules"], printed.success());
        assert_eq!(again.success(), printed.stdout, "seed {seed}\n{game}");
    }
}
