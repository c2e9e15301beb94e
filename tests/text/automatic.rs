//! What people read about linear games: descriptions in words, automata, races and drawings.
use crate::common::{game_path, prove, prove_with_input};
use insta::assert_snapshot;
use serde_json::{Value, json};

const TWO_PILES: &str = "pile h[1..2] = 5, 4\nmove take i in 1..2, k in 1..h[i]: h[i] -= k";

fn output(rules: &str, format: &str) -> String {
    prove_with_input(&["-", "--method", "automatic", "--emit", format], rules).success().into()
}

/// The certificate for these rules, changed and then told in this format.
fn retold(rules: &str, format: &str, change: impl Fn(&mut Value)) -> String {
    let mut certificate: Value = serde_json::from_str(&output(rules, "certificate")).unwrap();
    change(&mut certificate["proof"]["automatic"]);
    prove_with_input(&["check", "-", "--emit", format], certificate.to_string()).success().into()
}

#[test]
fn descriptions_are_put_into_words() {
    for (written, words) in [
        ("xor(h[1], h[2]) == 0", "the nim-sum of h[1] and h[2] is 0"),
        ("abs(h[1] - h[2]) <= 0", "h[1] and h[2] differ by at most 0"),
        ("min(h) == max(h)", "h[1] and h[2] are equal"),
        ("h[1] == h[2] and sum(h) % 2 == 0", "the sum of h[1] and h[2] is even"),
        ("h[1] == h[2] and (h[1] + h[2]) % 4 in {0, 2}", "h[1] + h[2] ≡ 0 or 2 (mod 4)"),
        ("max(h) <= 0 or h[1] > 0 and h[1] == h[2]", "are each at most 0\n- h[1] > 0 and"),
    ] {
        let summary =
            retold(TWO_PILES, "text", |it| it["description"] = json!({"starts": written}));
        assert!(summary.contains(words), "{written}: {summary}");
    }
}

#[test]
fn without_a_description_the_automaton_is_shown() {
    let wythoff = include_str!("../cases/games/wythoff.game");
    let proof = retold(wythoff, "markdown", |it| it["description"] = json!({}));
    assert!(proof.contains("(0, 0), (1, 2), (2, 1), (3, 5), (5, 3), (4, 7), (7, 4), (6, 10), …"));
    assert_snapshot!("wythoff_automaton", proof);
}

#[test]
fn a_partial_result_says_so() {
    let only_the_end = |proof: &mut Value| {
        let zero = json!({"accepting": [0], "next": [[0, 1, 1, 1], [1, 1, 1, 1]]});
        proof["modes"][0]["invariant"] = zero.clone();
        proof["modes"][0]["losing"] = zero;
        proof["complete"] = json!(false);
        proof["description"] = json!({});
    };
    let proof = retold(&TWO_PILES.replace("5, 4", "0, 0"), "markdown", only_the_end);
    assert!(
        proof.contains("This is a partial result") && !proof.contains("exactly when"),
        "{proof}"
    );
    assert!(proof.contains("Nothing is claimed of other positions."), "{proof}");
}

#[test]
fn a_race_is_a_table_of_residues() {
    let run = prove(&[&game_path("count-to-25"), "--method=automatic", "--emit=markdown"]);
    assert_snapshot!("count_to_25", run.success());
}

#[test]
fn a_race_that_changes_beyond_the_samples_gets_no_table() {
    let race =
        "pile goal = 9\nmemory total = 0\nmove add k in 1..2 if total + k <= goal: total += k";
    assert!(output(race, "markdown").contains("Only the distance"));
    // A step of 4 changes no value modulo 3, but it is a move that a table would lack.
    let late = format!("{race}\nmove leap if total >= 1024 and total + 4 <= goal: total += 4");
    assert!(!output(&late, "markdown").contains("Only the distance"));
}

#[test]
fn the_drawing_merges_parallel_arrows_and_leaves_out_the_dead_state() {
    let graph = output(TWO_PILES, "dot");
    let arrows: Vec<_> = graph.lines().filter(|line| line.contains("->")).map(str::trim).collect();
    assert_eq!(arrows, ["start -> state0;", "state0 -> state0 [label=\"  00, 11  \"];"]);
    assert!(graph.contains("doublecircle"), "{graph}");
}

#[test]
fn the_full_graph_has_every_position() {
    let arguments = ["-", "--method", "automatic", "--emit", "dot", "--graph", "full"];
    let run = prove_with_input(&arguments, TWO_PILES.replace("5, 4", "1, 2"));
    // Each of the 2 × 3 positions has a move for every stone in it.
    assert_eq!(run.success().matches(" -> ").count(), 9);
}

#[test]
fn the_move_rule_of_nim_is_in_words() {
    let proof = output(&TWO_PILES.replace("1..2", "1..3").replace("5, 4", "3, 4, 5"), "markdown");
    let words = proof.replace(['*', '\\'], "");
    assert!(words.contains("make h[1] equal to the nim-sum of h[2] and h[3]"), "{proof}");
    assert!(!proof.contains("xor"), "{proof}");
}

#[test]
fn without_a_move_rule_the_examples_lead_to_wythoff_pairs() {
    let proof = output(include_str!("../cases/games/wythoff.game"), "markdown");
    let pairs =
        [(0, 0), (1, 2), (3, 5), (4, 7), (6, 10), (8, 13), (9, 15), (11, 18), (12, 20), (14, 23)];
    let is_pair = |cell: &str| {
        let mut both = pairs.iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        both.any(|(a, b)| cell.trim() == format!("a = {a}, b = {b}"))
    };
    let rows: Vec<_> = proof.lines().filter(|line| line.starts_with("| a = ")).collect();
    assert_eq!(rows.len(), 5, "{proof}");
    for row in rows {
        let cells: Vec<_> = row.split('|').collect();
        assert!(!is_pair(cells[1]) && is_pair(cells[3]), "{row}");
    }
}

#[test]
fn an_automaton_that_is_a_mere_list_is_given_as_one() {
    // From 5 on the game is won at once; 4, 3 and 2 can reach it, and 1 can only move to 2 or 3.
    let rules = "pile n = 1\nmove add: n += 1\nmove triple: n *= 3\nend if n >= 5: previous wins\nassume n >= 1";
    let proof = retold(rules, "markdown", |it| it["description"] = json!({}));
    assert!(proof.contains("*safe* when n is 1 or at least 5."), "{proof}");
    // The multiples of 3 never settle down, so they are no list.
    let rules = "pile n = 7\nmove take k in 1..2: n -= k";
    let proof = retold(rules, "markdown", |it| it["description"] = json!({}));
    assert!(proof.contains("when the automaton below accepts it"), "{proof}");
}

#[test]
fn what_the_params_make_true_is_not_supposed() {
    let summary = output(&format!("param K = 2\n{TWO_PILES}\nassume K >= 1"), "text");
    assert!(!summary.contains("Suppose") && !summary.contains("such"), "{summary}");
    let summary = output(&format!("param K = 2\n{TWO_PILES}\nassume K >= 1 and h[1] >= K"), "text");
    assert!(summary.contains("Suppose that at the start h[1] ≥ 2."), "{summary}");
}

#[test]
fn equal_powers_are_put_into_words() {
    let written = "h[1] == h[2] and power_part(h[1], 2) == power_part(h[2], 2)";
    let summary = retold(TWO_PILES, "text", |it| it["description"] = json!({"starts": written}));
    assert!(summary.contains("powers of 2 that divide h[1] and h[2] are equal"), "{summary}");
}

#[test]
fn products_and_quotients_are_formulas() {
    let rules = "pile a = 3\npile b = 2\nmove cut t in 1..a / b: a -= t * b\nmove odd if a > b: a -= a / (2 * b) + 1";
    let run = prove_with_input(&["-", "--method", "finite", "--emit", "markdown"], rules);
    for formula in ["t·b", "⌊a/b⌋", "⌊a/(2·b)⌋ + 1"] {
        assert!(run.success().contains(formula), "{formula}: {}", run.success());
    }
}

#[test]
fn a_quantity_that_meets_a_sign_is_in_symbols_and_explained() {
    let halve = "pile n\nmove dec: n -= 1\nmove halve if n > 0: n = n / 2";
    let two = "pile n\nmove two: n -= 2\nmove take k in 1..n / 2: n -= k";
    for (rules, formula) in
        [(halve, "power_part(n, 2) ≡ 2 (mod 3)"), (two, "n + 1 = 5·power_part(n + 1, 2)")]
    {
        let summary = output(rules, "text");
        assert!(summary.contains(formula), "{summary}");
        assert!(summary.contains("is the greatest power of y that divides x"), "{summary}");
    }
}

#[test]
fn alternatives_are_a_list_within_the_theorem() {
    let rules = "pile h[1..2] = 2, 2\n\
        move even i in 1..2, k in 1..h[i] if turn == first and k % 2 == 0: h[i] -= k\n\
        move odd i in 1..2, k in 1..h[i] if turn == second and k % 2 == 1: h[i] -= k";
    for (format, opening, closing, item) in [
        ("text", "at least one of these holds:", "Otherwise", "\n- "),
        ("latex", "\\begin{provetheorem}", "\\end{provetheorem}", "\\item "),
        ("html", "<div class=\"theorem\">", "</div>", "<li>"),
    ] {
        let proof = output(rules, format);
        let theorem = proof.split_once(opening).unwrap().1.split_once(closing).unwrap().0;
        assert_eq!(theorem.matches(item).count(), 3, "{theorem}");
    }
}

#[test]
fn a_game_without_piles_has_one_start_and_no_digits() {
    // Two pegs move right among four holes: Welter's game, where {2, 3} is worth (2 xor 3) − 1 = 0.
    let rules = "param K = 2\nmemory h[1..4] in 0..1 = 0\nmove jump i in 1..4, j in i + 1..4 \
        if h[i] != (if i <= K then 1 else 0) and h[j] == (if j <= K then 1 else 0): \
        h[i] = 1 - h[i], h[j] = 1 - h[j]";
    for format in ["text", "markdown", "dot", "html"] {
        let proof = output(rules, format);
        for nonsense in ["Write  in", "() = ()", "every start", "in base 2"] {
            assert!(!proof.contains(nonsense), "{nonsense:?} is in:\n{proof}");
        }
    }
    let proof = output(rules, "markdown");
    assert!(proof.contains("**Theorem.** The second player wins.\n"), "{proof}");
    assert!(proof.contains("\n- h = (1, 1, 1, 1)\n") && proof.contains("`K` is 2"), "{proof}");
}

#[test]
fn two_automata_of_different_sizes_are_told_apart() {
    let sizes = |rules: &str| retold(rules, "text", |it| it["description"] = json!({}));
    let summary = sizes(&format!("{TWO_PILES}\nassume h[1] >= 1"));
    assert!(
        summary.contains("with 2 states accepts") && summary.contains("with 1 state,"),
        "{summary}"
    );
    assert!(summary.contains("The automaton for starts is a separate one"), "{summary}");
    assert!(!sizes(TWO_PILES).contains("separate"));
}
