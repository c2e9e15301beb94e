//! What people read about heaps whose nim values have a period, and about those with none.
use crate::common::prove_with_input;
use insta::assert_snapshot;

const BY_PARITY: &str =
    "heaps n = 10^9\nmove take k in 1..3 if k <= n and (k < 3 or n % 2 == 0): n -= k";

fn output(rules: &str, arguments: &str) -> String {
    prove_with_input(&Vec::from_iter(arguments.split(' ')), rules).success().to_string()
}

#[test]
fn proofs_of_each_shape() {
    for (name, rules, game) in [
        ("splitting", "", "--octal 4.3"),
        ("unsplit", "", "--take 1,3,4 --heaps 10^30,7"),
        ("repeating_rules", BY_PARITY, "-"),
    ] {
        assert_snapshot!(name, output(rules, &format!("{game} --emit markdown")));
    }
}

#[test]
fn kayles_has_its_published_period_and_exceptions() {
    let summary = output("", "kayles");
    for words in [
        "period 12 from heap 71 on",
        "4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7",
        "0, 3, 6, 9, 11, 15, 18, 21, 22, 28, 34, 39, 57 and 70",
        "Every start is settled.",
    ] {
        assert!(summary.contains(words), "{summary}");
    }
    let graph = output("", "kayles --emit dot");
    assert!(graph.contains("period 12 from heap 71 on. Heaps up to 20 are drawn"), "{graph}");
}

#[test]
fn a_long_period_is_cut_short_and_says_so() {
    let short = output("", "--octal 0.165 --emit markdown");
    assert!(short.contains("period 1550 from heap 5181") && short.contains("1150 more values"));
    assert!(!output("", "--octal 0.165 --emit markdown --all-cases").contains("--all-cases"));
}

#[test]
fn the_lack_of_a_period_is_stated() {
    for format in ["text", "markdown", "dot"] {
        let rules = include_str!("../cases/games/cses-grundys-game.game");
        let words = output(rules, &format!("- --emit {format}"));
        assert!(words.contains("No period") && !words.contains("Every start"), "{words}");
    }
}
