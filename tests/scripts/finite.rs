//! Scripts that prove one start from a finite certificate.

use serde_json::json;

use super::accepted::proves;
use super::assistant::Assistant;
use crate::common::{certificate, prove_with_input};

const KAYLES: &str = include_str!("games/misere-kayles.game");

fn script(assistant: Assistant, rules: &str) -> String {
    assistant.emit(&["-", "--method", "finite"], rules).success().to_string()
}

/// `prove check` on a certificate with these rows.
fn from_rows(assistant: Assistant, rules: &str, finite: serde_json::Value) -> crate::common::Run {
    let text = certificate(rules, &json!({ "finite": finite })).to_string();
    prove_with_input(&["check", "-", "--emit", assistant.spell("lean", "coq")], text)
}

pub fn finite_draw_with_primes_and_digits(assistant: Assistant) {
    let script = script(assistant, include_str!("games/primes-and-digits.game"));
    let start = assistant.spell("(start 14 [1, 0])", "(start 14 [1; 0])");
    let claim = format!("¬ Win {start} ∧ ¬ Lose {start}");
    proves(assistant, &script, &[&claim, "Only the given start is proved"]);
}

/// Knocking down the middle of the four leaves three single pins.
pub fn misere_heaps(assistant: Assistant) {
    let claim = assistant.spell("Win (start [4, 1])", "Win (start [4; 1])");
    proves(assistant, &script(assistant, KAYLES), &[claim]);
}

pub fn complete_certificate(assistant: Assistant) {
    let rules = "pile n = 3\nmove take k in 1..2: n -= k";
    let rows = ["0: lost in 0", "1: won in 1 by take 1", "2: won in 1 by take 2", "3: lost in 2"];
    let run = from_rows(assistant, rules, json!({"complete": true, "positions": rows}));
    proves(assistant, run.success(), &["Lose (start 3)"]);
}

/// The first opening leaves a won position, and the second a heap below 0.
pub fn corrupted_row(assistant: Assistant) {
    let script = script(assistant, KAYLES);
    for wrong in ["knock 2 0 4", "knock 2 3 4"] {
        let edited = script.replace("knock 2 1 4", wrong);
        assert_ne!(edited, script);
        let run = assistant.check(&edited);
        assert_eq!(run.code, 1, "{run}");
        let reason = assistant.spell("rowTable.all = true", "\"true = true\"");
        assert!(format!("{}{}", run.stdout, run.stderr).contains(reason), "{run}");
    }
}

#[test]
fn a_finite_certificate_with_no_start_has_no_script() {
    for assistant in [Assistant::Lean, Assistant::Coq] {
        from_rows(assistant, "pile n\nmove take: n -= 1", json!({"positions": ["0: lost in 0"]}))
            .fails(2, "the game has none");
    }
}

/// One lost row with a million choices, none of them legal.
#[test]
fn choices_count_towards_the_size_even_if_illegal() {
    let rules = "pile n = 0\nmove take k in 1..10^6: n -= k";
    let args = ["-", "--method", "finite"];
    Assistant::Lean.emit(&args, rules).fails(3, "too large to check");
    let run = Assistant::Lean.emit(&[&args[..], &["--any-size"]].concat(), rules);
    assert!(run.success().contains("Lose (start 0)"), "{run}");
    for rules in [
        "pile n = 0\nmove take i in 1..1000, j in 1..1000 if i + j < 3: n -= i",
        "pile n = 1\nmove take k in 1..10^6 if k < 2: n -= k, gain k",
    ] {
        Assistant::Lean.emit(&args, rules).fails(3, "too large to check");
    }
}
