//! Theorems for any number of piles, against a brute force of their own and the published answer.

use serde_json::Value;

use crate::common::brute::{Options, Worth, solve};
use crate::common::{Run, check_with_both, prove_with_input};

const TAKE: &str = "move take i in 1..N, k in 1..h[i]: h[i] -= k";
const STAIRS: &str = "move down i in 2..N, k in 1..h[i]: h[i] -= k, h[i - 1] += k";

fn for_all(rules: &str, flags: &[&str]) -> Run {
    let game = format!("param N = 3\npile h[1..N] = 2\n{rules}\n");
    prove_with_input(&[&["-", "--for-all", "N"], flags].concat(), game)
}

/// A move takes up to `most` from a pile, and with `goes_down` puts them on the one before.
fn agrees(rules: &str, most: u32, goes_down: bool, stuck: Worth) {
    let verdict = for_all(rules, &["--emit", "json"]).json();
    assert_eq!((&verdict["scope"], &verdict["for_all"][0]), (&"all".into(), &"N".into()));
    let theorem = verdict["theorem"].as_str().unwrap();
    let options = |piles: &Vec<u32>| {
        let mut moves = Vec::new();
        for at in usize::from(goes_down)..piles.len() {
            for taken in 1..=piles[at].min(most) {
                let mut next = piles.clone();
                next[at] -= taken;
                next[at.saturating_sub(1)] += if goes_down { taken } else { 0 };
                moves.push((String::new(), next));
            }
        }
        if moves.is_empty() { Options::Over(stuck) } else { Options::Moves(moves) }
    };
    let limits = kernel::Limits::default();
    for count in 1..=4 {
        let digits = |code: u32| Vec::from_iter((0..count).map(|at| code / 5_u32.pow(at) % 5));
        let starts = Vec::from_iter((0..5_u32.pow(count)).map(digits));
        let solved = solve(starts.clone(), options);
        let game =
            kernel::Game::read(&format!("param N = {count}\npile h[1..N]"), &limits).unwrap();
        let theorem = game.read_condition(theorem, &limits).unwrap();
        let mut evaluator = kernel::Evaluator::new(&game.source, &limits);
        for start in starts {
            let sizes = Vec::from_iter(start.iter().map(|it| kernel::Int::from(*it as usize)));
            evaluator.enter(&sizes, kernel::Player::First).unwrap();
            let is_lost = solved.worth(&start) == Worth::Loss;
            assert_eq!(evaluator.truth(&theorem).unwrap(), is_lost, "{theorem} at {start:?}");
        }
    }
}

#[test]
fn nim_and_its_relatives() {
    agrees(TAKE, u32::MAX, false, Worth::Loss);
    agrees(&format!("{TAKE}\nstuck: next wins"), u32::MAX, false, Worth::Win);
    agrees(STAIRS, u32::MAX, true, Worth::Loss);
    agrees("move take i in 1..N, k in 1..2: h[i] -= k", 2, false, Worth::Loss);
}

#[test]
fn games_of_parity() {
    agrees("move take i in 1..N: h[i] -= 1", 1, false, Worth::Loss);
    let step = "move down i in 2..N: h[i] -= 1, h[i - 1] += 1";
    agrees(step, 1, true, Worth::Loss);
    agrees(&format!("{step}\nstuck: next wins"), 1, true, Worth::Win);
}

#[test]
fn a_far_start_is_answered_from_the_theorem() {
    let far = |even: u64| -> Value {
        let piles = format!("h=7,1000000000000000000,9,{even},5");
        for_all(STAIRS, &["--set", "N=5", "--set", &piles, "--emit", "json"]).json()
    };
    assert_eq!(far(10_u64.pow(18))["winner"], "second");
    let won = far(10_u64.pow(18) + 1);
    assert_eq!([&won["winner"], &won["opening"]], ["first", "down 4 1"]);
}

#[test]
fn the_certificate_and_the_words() {
    check_with_both(for_all(STAIRS, &["--emit", "certificate"]).success(), &[]).success();
    let run = for_all(STAIRS, &["--emit", "markdown"]);
    let words = Vec::from_iter(run.success().split_whitespace()).join(" ");
    for part in ["over all j for which j is even", "Then s becomes 0."] {
        assert!(words.contains(part), "{words}");
    }
}

#[test]
fn a_game_that_totals_do_not_describe() {
    let pairs = "move take i in 1..N, j in 1..N if i < j: h[i] -= 1, h[j] -= 1";
    for_all(pairs, &[]).fails(3, "no totals over the piles");
}
