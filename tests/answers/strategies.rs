//! People's strategies: the known cases, each kind of fault, huge starts, and the solver's own.

use serde_json::json;

use crate::common::{Run, Scratch, case_path, cases, game_path, prove};

const SUBTRACTION: &str = "pile n = 21\nmove take k in 1..3: n -= k";
const STACKS: &str = "pile a = 3\npile b = 3
move left k in 1..a: a -= k\nmove right k in 1..b: b -= k";
const MIRROR: &str = "claim second wins\nplay left a - b if a > b\nplay right b - a";
/// Taking the last stone wins, and so would waiting for ever, if that counted.
const WAITING: &str = "pile n = 1\nmemory lamp in 0..1 = 0\nmove take: n -= 1
move wait if n > 0 and turn == first: lamp = 1
move dim if lamp == 1 and n > 0: lamp = 0
end if n == 0: first wins";
const HUGE: &str = "1000000000000000000000000000000";

pub fn check(rules: &str, strategy: impl AsRef<[u8]>, options: &[&str]) -> Run {
    let scratch = Scratch::new();
    let (game, strategy) = (scratch.file("a.game", rules), scratch.file("a.strategy", strategy));
    prove(&[&["check", &strategy, "--game", &game], options].concat())
}

pub fn play_length(run: &Run) -> usize {
    run.any_json()["play"].as_array().unwrap_or_else(|| panic!("{run}")).len()
}

fn check_case(strategy: &str, game: &str) -> Run {
    let strategy = case_path(&format!("strategies/{strategy}.strategy"));
    prove(&["check", &strategy, "--game", &game_path(game), "--emit", "json"])
}

fn rules_of(game: &str) -> String {
    std::fs::read_to_string(game_path(game)).unwrap()
}

#[test]
fn known_strategies_get_their_verdicts() {
    for case in cases("strategies.json") {
        let run = check_case(case["strategy"].as_str().unwrap(), case["game"].as_str().unwrap());
        assert_eq!(run.code, i32::from(case["holds"] == false), "{run}");
        if case["holds"] == false {
            assert_eq!(case["shortest_refutation"], play_length(&run), "{run}");
        }
    }
}

#[test]
fn a_forgotten_class_is_supplied() {
    let verdict = check_case("three-kinds", "ibero2000").any_json();
    assert_eq!(verdict["repair"], json!(["safe if n % 13 == 5 and last == 5"]));
    assert_eq!(verdict["winner"], "first");
}

#[test]
fn each_fault_is_named() {
    let drawn = "pile n = 1\nmove take: n -= 1\nstuck: draw";
    for (rules, lines, reason, length) in [
        (SUBTRACTION, "safe if n % 5 == 0", "At n = 19, no reply reaches a safe position", 2),
        (SUBTRACTION, "play take 4", "`take 4` is illegal", 0),
        (SUBTRACTION, "safe if n % 4 == 0\nplay take 2", "leaves n = 19, which is not safe", 0),
        (SUBTRACTION, "play take 1 if n == 21", "no line applies", 2),
        (SUBTRACTION, "play take 1", "the opponent wins", 12),
        (drawn, "play take", "in a draw", 1),
        (WAITING, "play wait", "play never ends", 2),
    ] {
        let run = check(rules, format!("claim first wins\n{lines}"), &["--emit", "json"]);
        assert_eq!(play_length(run.fails(1, reason)), length, "{run}");
    }
}

#[test]
fn every_safe_move_must_work() {
    // From 21, both 20 and 18 are even, and only 20 wins.
    let remark = "had several safe moves. No `play` line picks one, so every one must work.";
    let free = check(SUBTRACTION, "claim first wins\nsafe if n % 2 == 0", &[]);
    assert!(free.stdout.contains(remark), "{free}");
    let forced = check(SUBTRACTION, "claim first wins\nsafe if n % 5 == 0", &[]);
    assert!(forced.code == 1 && !forced.stdout.contains(remark), "{forced}");
}

#[test]
fn periodic_strategies_are_judged_at_huge_starts() {
    let at_huge = |lines: &str| {
        check(SUBTRACTION, format!("claim second wins\n{lines}"), &["--n", HUGE, "--emit", "json"])
    };
    assert_eq!(at_huge("safe if n % 4 == 0").json()["winner"], "second");
    assert_eq!(play_length(at_huge("play take 1 if n % 4 == 1").fails(1, "no line applies")), 1);
    let late = at_huge("safe if n % 4 == 0 and n != 8");
    late.fails(1, "no reply reaches a safe position");
    assert_eq!((&late.any_json()["start"], play_length(&late)), (&json!("n = 12"), 1));
}

#[test]
fn linear_strategies_are_judged_at_huge_starts() {
    let rules = STACKS.replace("= 3", &format!("= {HUGE}"));
    let at_huge = |strategy: &str| check(&rules, strategy, &["--emit", "json"]);
    for right in [MIRROR, "claim second wins\nsafe if a == b"] {
        assert_eq!(at_huge(right).json()["winner"], "second");
    }
    for (lines, reason) in [
        ("play left a - b", "is illegal"),
        ("play left a - b if a > b", "no line applies"),
        ("safe if a == b\nplay left 1", "is not safe"),
    ] {
        let run = at_huge(&format!("claim second wins\n{lines}"));
        assert_eq!(play_length(run.fails(1, reason)), 1, "{run}");
    }
    let unlisted = at_huge("claim second wins\nsafe if a == b and a != 5");
    assert_eq!(
        unlisted.fails(1, "no reply reaches a safe position").any_json()["start"],
        "a = 6, b = 6"
    );
}

#[test]
fn too_many_choices_that_are_all_illegal_refute_nothing() {
    // `shut` wins at once. Automata cannot follow `n * n`, so the position is looked at itself.
    let rules = format!(
        "pile n = {HUGE}\nmemory open in 0..1 = 1\nmove shut if open == 1: open = 0
move take k in 1..n if open == 1: n -= k"
    );
    let run = check(&rules, "claim first wins\nsafe if n * n == 2\nplay shut", &[]);
    run.fails(3, "choices");
}

#[test]
fn lines_that_never_apply_are_pointed_out() {
    let strategy = "claim first wins\nsafe if n % 4 == 0\nplay take 1 if n % 4 == 7";
    let run = check(SUBTRACTION, strategy, &[]);
    let said = format!("{}{}", run.success(), run.stderr);
    assert!(said.contains("Line 3 never applies") && !said.contains("Line 2 never"), "{run}");
}

#[test]
fn the_reason_for_a_failure_is_given_once() {
    for format in ["text", "markdown"] {
        let run = check(SUBTRACTION, "claim first wins\nplay take 4", &["--emit", format]);
        let said = format!("{}{}", run.fails(1, "the argument does not hold").stdout, run.stderr);
        assert_eq!(said.matches("`take 4` is illegal").count(), 1, "{run}");
    }
}

#[test]
fn slips_are_errors() {
    for (strategy, reason) in [
        ("claim first wins\nplay grab 1", "grab"),
        ("claim first wins\nsafe if m == 0", "`m`"),
        ("claim first wins\nplay take 1, 2", "value"),
        ("claim first wins\nplay take", "value"),
        ("claim first wins\nsafe if n % 4 = 0", "write `==`"),
        ("claim first wins\nsafe if n mod 4 == 0", "write `%`"),
        ("claim first wins\nplay take 1 if n = 21", "write `==`"),
        ("claim first wins\nclaim second wins", "already a claim"),
        ("claim first wins\nsafe if n / (n - n) == 0", "a.strategy:2"),
        ("safe if n % 4 == 0", "no claim"),
        ("", "no claim"),
    ] {
        check(SUBTRACTION, strategy, &[]).fails(2, reason);
    }
}

#[test]
fn a_strategy_is_read_as_people_type_it() {
    let clean = "claim first wins\nsafe if n % 4 == 0 and n >= 0\nplay take n - 4 * (n / 4)\n";
    let typed = "\u{feff}Claim FIRST Wins\r\n\r\n\tSafe\u{a0}IF n % 4 == 0 AND n ≥ 0\r\nPLAY take n − 4 × (n / 4)";
    let wide = Vec::from_iter(typed.encode_utf16().flat_map(u16::to_le_bytes));
    let expected = check(SUBTRACTION, clean, &["--emit", "json"]).json();
    for bytes in [typed.as_bytes(), &wide] {
        assert_eq!(check(SUBTRACTION, bytes, &["--emit", "json"]).json(), expected);
    }
}

fn emit(rules: &str, options: &[&str]) -> Run {
    let scratch = Scratch::new();
    prove(&[&[&scratch.file("a.game", rules), "--emit", "strategy"], options].concat())
}

#[test]
fn the_solvers_own_strategies_hold() {
    for (rules, method) in [
        (rules_of("ibero2000"), "periodic"),
        (format!("{SUBTRACTION}\nstuck: next wins"), "periodic"),
        (STACKS.to_string(), "automatic"),
        (rules_of("two-equal-stacks"), "automatic"),
        (STACKS.to_string(), "finite"),
        (rules_of("half-35-sticks"), "finite"),
        (WAITING.to_string(), "finite"),
    ] {
        check(&rules, emit(&rules, &["--method", method]).success(), &[]).success();
    }
}

#[test]
fn safe_lines_that_let_play_go_round_are_not_written() {
    let rules = WAITING.replace("pile n = 1", "pile n = 9");
    let run = emit(&rules, &["--method", "periodic"]);
    if run.code == 0 {
        check(&rules, &run.stdout, &[]).success();
    } else {
        assert_eq!(run.fails(3, "no strategy file to write").stdout, "");
    }
}
