//! What people read: the summary, the Markdown proof and the graphs.
use crate::common::{Scratch, certificate, prove, prove_with_input};
use insta::assert_snapshot;
use serde_json::json;

const HOSTILE: &str = r#"game "<b>A</b> | *x* [y](z) ``` \N &lt; $a$ #"
players "1. _Ann_", "- <i>Ben"
pile n = 9
move take k in 1..2: n -= k
"#;
const WAITING: &str = "pile n = 9\nmove take k in {2, 3}: n -= k\nmove wait if n % 5 == 1: nothing";

/// What `prove` prints for these arguments, which hold no spaces.
fn output(arguments: &str) -> String {
    prove(&arguments.split(' ').collect::<Vec<_>>()).success().to_string()
}

fn output_for(rules: &str, arguments: &str) -> String {
    let arguments: Vec<_> = ["-"].into_iter().chain(arguments.split(' ')).collect();
    prove_with_input(&arguments, rules).success().to_string()
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "{words:?} is not in:\n{text}");
}

#[test]
fn the_default_game_in_every_format() {
    for format in ["text", "markdown", "dot", "certificate"] {
        assert_snapshot!(format!("default_{format}"), output(&format!("--emit {format}")));
    }
}

#[test]
fn proofs_of_other_shapes() {
    assert_snapshot!("misere", output("--take 1..3 --misere --n 21 --emit markdown"));
    assert_snapshot!("preperiod", output("--take 2,4,7 --emit markdown"));
    let ticks =
        "pile n = 9\nmemory c in 0..2 = 2\nmove take k in 1..2: n -= k\nmove tick if c > 0: c -= 1";
    assert_snapshot!("ranks", output_for(ticks, "--emit markdown"));
}

#[test]
fn rows_that_follow_one_rule_become_a_sentence() {
    let proof = output("--take 1..46 --no-repeat --emit markdown");
    assert_says(&proof, "If the opponent takes k, we take 47 − k. This is never a repeat");
    assert!(!proof.contains('|'), "{proof}");
    let spelled_out = output("--take 1..46 --no-repeat --emit markdown --all-cases");
    assert_says(&spelled_out, "| 46             | 1       | take 1  | 0        |");
}

#[test]
fn a_long_table_is_cut_short_and_says_so() {
    assert_says(
        &output("--take 1..23 --no-repeat --emit markdown"),
        "`--all-cases` prints them all",
    );
    let proof = output("--take 1..23 --no-repeat --emit markdown --all-cases");
    assert!(!proof.contains("--all-cases"));
    let table = proof.lines().skip_while(|line| !line.starts_with("| From"));
    let rows = table.take_while(|line| line.starts_with('|')).count() - 2;
    let verdict =
        prove(&["--take", "1..23", "--no-repeat", "--all-cases", "--emit", "json"]).json();
    assert_eq!(verdict["cases"], rows);
}

#[test]
fn independence_of_the_stuck_convention_is_claimed_only_when_it_holds() {
    assert_says(&output("--emit markdown"), "never relies on it");
    // With 2 or 3 to take, the second player wins from 1 only because the first is stuck.
    let relies = output("--take 2,3 --emit markdown");
    assert_says(&relies, "The proof above uses this convention");
    assert!(!relies.contains("never relies"));
    assert!(!output("--take 1..3 --emit markdown").contains("stuck"));
}

#[test]
fn rules_that_only_look_familiar_are_told_literally() {
    for (start, effect) in [("0", "last = 3 - k"), ("1", "last = k")] {
        let rules = format!(
            "pile n\nmemory last in 0..2 = {start}\nmove take k in 1..2 if k != last: n -= k, {effect}"
        );
        let proof = output_for(&rules, "--emit markdown");
        assert_says(&proof, "provided that k ≠ *last*");
        assert!(!proof.contains("just took") && !proof.contains("last move took"), "{proof}");
    }
    let renamed = "pile m\nmemory z in 0..3 = 0\nmove grab j in 1..3 if z != j: m = m - j, z = j";
    let words = "take 1 to 3 stones, but not the amount that the opponent just took";
    assert_says(&output_for(renamed, "--emit markdown"), words);
}

#[test]
fn a_partial_claim_is_stated_as_partial() {
    let sizes = json!({"residue": 0});
    let cases =
        json!([{"move": "take 1", "reply": "take 2"}, {"move": "take 2", "reply": "take 1"}]);
    let proof = json!({"periodic": {
        "period": 3,
        "claims": [{"player": "second", "goal": "win", "starts": [{"sizes": sizes}]}],
        "classes": [{"sizes": sizes, "goal": "win", "cases": cases}],
    }});
    let scratch = Scratch::new();
    let certificate = certificate("pile n\nmove take k in 1..2: n -= k", &proof);
    let file = scratch.file("partial.json", certificate.to_string());
    let run = prove(&["check", &file, "--emit", "markdown"]);
    assert_says(
        run.success(),
        "The second player wins when n ≡ 0 (mod 3). This is a partial result",
    );
    assert!(!run.success().contains("first player wins"), "{run}");
}

#[test]
fn a_table_gets_the_argument_from_its_lost_positions() {
    let lost = json!(["8000000000000000"]);
    let proof =
        json!({"periodic-table": {"threshold": 0, "period": 3, "columns": [{"lost": lost}]}});
    let scratch = Scratch::new();
    let certificate = certificate("pile n = 7\nmove take k in 1..2: n -= k", &proof);
    let file = scratch.file("table.json", certificate.to_string());
    assert_snapshot!("table", prove(&["check", &file, "--emit", "markdown"]).success());
    prove(&["check", &file, "--emit", "dot"]).fails(3, "no strategy short enough to draw");
}

#[test]
fn titles_and_names_stay_text() {
    let proof = output_for(HOSTILE, "--emit markdown");
    assert_says(&proof, r"# \<b\>A\</b\> \| \*x\* \[y\](z) \`\`\` \\N \&lt; \$a\$ \#");
    assert_says(&proof, r"1\. \_Ann\_ and - \<i\>Ben take turns");
    assert_says(&proof, "````text\ngame \"<b>");
    for graph in ["--emit dot", "--emit dot --graph full"] {
        assert_says(
            &output_for(HOSTILE, graph),
            r#"label="<b>A</b> | *x* [y](z) ``` \\N &amp;lt; $a$"#,
        );
    }
}

#[test]
fn the_full_graph_has_a_node_for_each_position_and_an_edge_for_each_move() {
    let graph = output("--emit dot --graph full");
    let (edges, nodes): (Vec<_>, Vec<_>) = graph
        .lines()
        .filter(|line| line.starts_with("  p"))
        .partition(|line| line.contains(" -> "));
    assert_eq!((nodes.len(), edges.len()), (9_989, 39_897));
    let node = |label: &str| *nodes.iter().find(|node| node.contains(label)).unwrap();
    assert_says(node(r#""n = 2000\nlast = 0""#), "shape=ellipse");
    assert_says(node(r#""n = 1996\nlast = 4""#), "shape=box");
    assert_says(&output_for(WAITING, "--emit dot --graph full"), "shape=hexagon");
}

#[test]
fn the_full_graph_needs_a_start_of_modest_size() {
    prove(&["--take", "1..3", "--emit", "dot", "--graph", "full"]).fails(2, "needs a start");
    prove(&["--n", "10^30", "--emit", "dot", "--graph", "full"]).fails(3, "--max-positions");
}
