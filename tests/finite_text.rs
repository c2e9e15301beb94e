//! What people read about one start: the summary, the proof and the graphs, by rows or nim values.
#![cfg(feature = "solver")]

mod common;

use common::prove_with_input;
use insta::assert_snapshot;

const RACE: &str =
    "pile goal = 100\nmemory total = 0\nmove add k in 1..10 if total + k <= goal: total += k";
const WYTHOFF: &str = include_str!("cases/games/wythoff.game");
const LASKER: &str = include_str!("cases/games/lasker-nim.game");
const MISERE: &str = include_str!("cases/games/lasker-nim-misere.game");
const ONCE: &str = include_str!("cases/games/leetcode464.game");

fn output(rules: &str, arguments: &str) -> String {
    let arguments: Vec<_> = ["-"].into_iter().chain(arguments.split(' ')).collect();
    prove_with_input(&arguments, rules).success().to_string()
}

#[test]
fn the_race_to_100_has_its_known_totals_and_one_rule() {
    let summary = output(RACE, "--method finite");
    assert!(summary.contains("total = 1, 12, 23, …, 100."), "{summary}");
    assert!(summary.contains("Only this start is settled."), "{summary}");
    let proof = output(RACE, "--method finite --emit markdown");
    assert!(proof.contains("we answer with 11 − k"), "{proof}");
}

#[test]
fn proofs_of_each_shape() {
    for (name, rules, options) in [
        ("grid", WYTHOFF, "--method finite --set a=6 --set b=10"),
        ("draw", ONCE, "--method finite --set M=3"),
        ("misere_heaps", MISERE, "--method finite --set n=2,3"),
        ("nim_values", LASKER, "--method grundy"),
    ] {
        assert_snapshot!(name, output(rules, &format!("{options} --emit markdown")));
    }
}

#[test]
fn a_long_proof_is_cut_short_and_says_so() {
    let rules = include_str!("cases/games/dudeney31.game");
    let short = output(rules, "--method finite --emit markdown");
    assert!(short.contains("`--all-cases` prints them all") && short.lines().count() < 100);
    assert!(!output(rules, "--method finite --emit markdown --all-cases").contains("--all-cases"));
}

#[test]
fn the_strategy_graph_has_a_box_for_each_safe_total() {
    let graph = output(RACE, "--method finite --emit dot");
    let boxes = graph.lines().filter(|line| line.starts_with("  safe") && !line.contains("->"));
    assert_eq!(boxes.count(), 10);
}

#[test]
fn the_full_graph_has_every_position_with_either_method() {
    for method in ["finite", "grundy"] {
        let graph = output(LASKER, &format!("--method {method} --n 3 --emit dot --graph full"));
        // The partitions of 0, 1, 2 and 3.
        let nodes = graph.lines().filter(|line| line.starts_with("  p") && !line.contains("->"));
        assert_eq!(nodes.count(), 1 + 1 + 2 + 3, "{graph}");
    }
}
