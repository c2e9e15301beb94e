//! What people read about one start: the summary, the proof and the graphs, by rows or nim values.
use crate::common::prove_with_input;
use insta::assert_snapshot;

const RACE: &str =
    "pile goal = 100\nmemory total = 0\nmove add k in 1..10 if total + k <= goal: total += k";
const WYTHOFF: &str = include_str!("../cases/games/wythoff.game");
const LASKER: &str = include_str!("../cases/games/lasker-nim.game");
const MISERE: &str = include_str!("../cases/games/lasker-nim-misere.game");
const ONCE: &str = include_str!("../cases/games/leetcode464.game");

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
    let rules = include_str!("../cases/games/dudeney31.game");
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

fn proof(rules: &str) -> String {
    output(rules, "--method finite --emit markdown")
}

#[test]
fn two_equal_piles_are_mirrored() {
    let proof = proof("pile a = 9\npile b = 9\nmove x k in 1..a: a -= k\nmove y k in 1..b: b -= k");
    assert!(proof.contains("(a, b) = (0, 0), (1, 1), …, (9, 9)"), "{proof}");
    assert!(proof.contains("We mirror the move") && !proof.contains("| "), "{proof}");
}

#[test]
fn three_piles_are_levelled_where_two_may_be_lowered() {
    let proof = proof(include_str!("../cases/games/moore-nim.game"));
    assert!(proof.contains("equal to the smallest of them"), "{proof}");
    assert!(proof.contains("(take 1 from *h\\[2\\]* and 2 from *h\\[3\\]*)"), "{proof}");
}

#[test]
fn replies_without_a_rule_are_grouped_and_none_is_left_out() {
    let proof = proof(WYTHOFF);
    assert!(proof.contains("(1, 0), (2, 0), …, (12, 0)"), "{proof}");
    for false_here in ["left out", "mirror", "In each of them"] {
        assert!(!proof.contains(false_here), "{false_here}: {proof}");
    }
}

#[test]
fn a_nim_sum_of_zero_is_noted_only_where_it_holds() {
    let nim = "pile h[1..3] = 3, 4, 5\nmove take i in 1..3, k in 1..h[i]: h[i] -= k";
    assert!(proof(nim).contains("In each of them the nim-sum is 0"));
    assert!(!proof(&format!("{nim}\nstuck: next wins")).contains("In each of them"));
}

#[test]
fn flags_are_written_as_a_set() {
    let proof = proof(ONCE);
    assert!(proof.contains("(11, {5, 6})") && !proof.contains("0, 0, 0"), "{proof}");
}

#[test]
fn a_win_in_one_move_needs_no_safe_positions() {
    let proof = proof(
        "players \"Ann\", \"Bo\"\npile n = 9\nmove take k in {4, 9}: n -= k\nend if n == 5: next wins",
    );
    assert!(proof.contains("Ann takes 9. That ends the game, and Ann wins."), "{proof}");
    assert!(!proof.contains("safe"), "{proof}");
}

#[test]
fn the_proof_says_whose_side_it_takes() {
    let proof = proof("players \"Ann\", \"Bo\"\npile n = 9\nmove take k in 1..2: n -= k");
    assert!(proof.contains("We play for Bo, and the opponent is Ann."), "{proof}");
}

#[test]
fn a_table_has_no_columns_for_replies_that_are_never_made() {
    let proof = proof("pile n = 2\nmove take k in 1..2: n -= k\nend if n < 2: next wins");
    assert!(proof.contains("| From | Opponent takes | Leaving |\n"), "{proof}");
}
