//! A person's own `safe` lines or nim value, proved for every start by an argument.

use crate::common::{Run, Scratch, game_path, prove};

fn check(strategy: &str, game: &str, options: &[&str]) -> Run {
    let scratch = Scratch::new();
    let file = scratch.file("mine.strategy", strategy);
    prove(&[&["check", &file, "--game", &game_path(game)], options].concat())
}

#[test]
fn safe_lines_become_the_theorem() {
    let strategy = "claim second wins\nsafe if n % 8 == 0\nsafe if n % 8 == 4";
    let verdict = check(strategy, "tot2020-prime-divisor", &["--emit=json"]).json();
    assert_eq!([&verdict["scope"], &verdict["method"]], ["all", "argument"]);
    assert!(verdict["theorem"].as_str().unwrap().contains("n % 8 == 4"), "{verdict}");
}

#[test]
fn lines_that_fail_only_far_away_settle_one_start_and_name_the_step() {
    let strategy = "claim second wins\nsafe if n % 4 == 0 and n != 4000";
    let run = |format| check(strategy, "tot2020-prime-divisor", &["--n=20", "--emit", format]);
    let verdict = run("json").json();
    assert!(verdict["scope"] == "start" && verdict.get("theorem").is_none(), "{verdict}");
    let step = "not proved for every size: from every other position some move leads to a safe one";
    let report = run("text");
    assert!(report.success().contains(step), "{report}");
}

#[test]
fn a_nim_value_is_proved_or_refuted() {
    let run = |term: &str| {
        check(&format!("claim first wins\nvalue {term}"), "nim-heaps", &["--emit=json"])
    };
    let verdict = run("n").json();
    assert_eq!([&verdict["scope"], &verdict["nim_value"]], ["all", "n"]);
    let wrong = run("n % 4");
    assert_eq!(wrong.code, 1, "{wrong}");
    assert!(wrong.stdout.contains("A heap of 4 has the nim value 4, not 0."), "{wrong}");
    run("min(n, 10^6)").fails(3, "not proved for every size");
    check("claim second wins\nvalue n", "nim-heaps", &[]).fails(1, "rejected");
}

#[test]
fn the_written_strategy_of_an_argument_holds() {
    for game in ["ukraine-divisor", "at-most-half", "lightoj1296"] {
        let written = prove(&[&game_path(game), "--emit=strategy"]);
        assert_eq!(
            check(written.success(), game, &["--emit=json"]).json()["scope"],
            "all",
            "{game}"
        );
    }
}
