//! Random games with a finite graph, against brute force.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::common::brute::{Solved, Worth};
use crate::common::finite::{Effect, Game, Guard, Move, Position};
use crate::common::random::seeds;
use crate::common::{Run, prove_with_input};

fn prove(game: &Game, line: &str) -> Run {
    let mut run = prove_with_input(&Vec::from_iter(line.split_whitespace()), game.to_string());
    run.command += &format!("\n{game}");
    run
}

fn start_options(game: &Game, sizes: &[i64]) -> String {
    match sizes {
        [a, b] if !game.heaps => format!("--set a={a} --set b={b}"),
        _ => format!("--set n={}", Vec::from_iter(sizes.iter().map(i64::to_string)).join(",")),
    }
}

fn assert_verdict(run: &Run, solved: &Solved<Position>, start: &Position) {
    let (verdict, openings) = (run.json(), solved.openings(start));
    assert_eq!(verdict["winner"], solved.worth(start).winner(), "{run}");
    match verdict["opening"].as_str() {
        Some(opening) => assert!(openings.contains(&opening), "{run}"),
        None => assert!(openings.is_empty(), "{run}"),
    }
}

fn assert_row(run: &Run, row: &Value, solved: &Solved<Position>, start: &Position) {
    assert_eq!(row["winner"], solved.worth(start).winner(), "{row} of {run}");
    assert_eq!(row["length"], json!(solved.length(start)), "{row} of {run}");
    let mut openings = solved.openings(start);
    let listed = row["openings"].as_array().unwrap().iter();
    let mut listed = Vec::from_iter(listed.map(|label| label.as_str().unwrap()));
    openings.sort_unstable();
    listed.sort_unstable();
    assert_eq!(listed, openings, "{row} of {run}");
}

/// Asks about one start in every way, and returns its worth.
fn compare_one_start(game: &Game, sizes: &[i64]) -> Worth {
    let (start, options) = (game.start(sizes), start_options(game, sizes));
    let solved = game.solve([start.clone()]);
    // On piles `auto` would first search for an automaton, which may take seconds to fail.
    let method = if game.heaps { "auto" } else { "finite" };
    let run = prove(game, &format!("- {options} --method {method} --emit json"));
    assert_verdict(&run, &solved, &start);
    let run = prove(game, &format!("- {options} --method finite --emit certificate"));
    assert_eq!(game.audit(&run.json()["proof"]), Ok(()), "{run}");
    let run = prove(game, &format!("table - {options} --length --format jsonl"));
    assert_row(&run, &run.json(), &solved, &start);
    solved.worth(&start)
}

/// Asks for a table of all starts with piles up to `most`.
fn compare_table(game: &Game, most: i64, options: &str) {
    let starts = (0..=most).flat_map(|a| (0..=most).map(move |b| game.start(&[a, b])));
    let solved = game.solve(starts);
    let ranges = format!("--over a=0..{most} --over b=0..{most}");
    let run = prove(game, &format!("table - {ranges} --length --format jsonl {options}"));
    assert_eq!(run.success().lines().count() as i64, (most + 1).pow(2), "{run}");
    for line in run.stdout.lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let start = game.start(&["a", "b"].map(|pile| row[pile].as_i64().unwrap()));
        assert_row(&run, &row, &solved, &start);
    }
}

#[test]
fn games_on_piles_have_the_winners_openings_and_lengths_of_brute_force() {
    let mut seen = BTreeSet::new();
    for seed in seeds(60) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let game = Game::invent(rng, false, 8);
        seen.insert(compare_one_start(&game, &[rng.i64(0..=8), rng.i64(0..=8)]));
        compare_table(&game, 8, "");
    }
    assert_eq!(seen.len(), 3, "wins, losses and draws must all occur");
}

#[test]
fn games_on_heaps_have_the_winners_openings_and_lengths_of_brute_force() {
    let mut seen = BTreeSet::new();
    for seed in seeds(60) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let game = Game::invent(rng, true, 7);
        let sizes = Vec::from_iter((0..rng.u8(1..4)).map(|_| rng.i64(0..=7)));
        seen.insert(compare_one_start(&game, &sizes));
    }
    assert_eq!(seen.len(), 3, "wins, losses and draws must all occur");
}

/// One megabyte holds about 30,000 moves, and beyond that the solver sweeps without storing them.
#[test]
fn graphs_with_too_many_moves_to_store_get_the_same_answers() {
    const CAP: i64 = 33;
    let (mut swept, games) = (0, seeds(6));
    for seed in games.clone() {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let mut game = Game::invent(rng, false, CAP);
        game.memory = None;
        game.moves.retain(|rule| !matches!(rule.guard, Guard::Remembered));
        let (way, corner) = if rng.bool() { (1, 0) } else { (-1, CAP) };
        let wide = [Effect::Add(way, 0), Effect::Add(0, way), Effect::Add(way, way)];
        game.moves.extend(wide.map(|effect| Move { effect, most: CAP, guard: Guard::None }));
        let start = game.start(&[corner; 2]);
        let options = start_options(&game, &[corner; 2]) + " --method finite --max-memory 1";
        let run = prove(&game, &format!("- {options} --emit json --verbose"));
        assert_verdict(&run, &game.solve([start.clone()]), &start);
        swept += usize::from(run.stderr.contains("too many moves to store"));
        compare_table(&game, CAP, "--max-memory 1");
    }
    assert!(2 * swept > games.count(), "only {swept} graphs were swept");
}
