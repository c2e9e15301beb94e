//! Scripts that prove heap games from their nim values.

use super::assistant::Assistant;
use crate::common::Run;

/// Dawson's chess, 0.137, whose values have period 34 from heap 52 on (Guy and Smith).
const CROSSES: &str =
    "heaps n = 10^30, 7\nmove mark i in 1..n: leave max(i - 2, 0), max(n - i - 1, 0)";

/// Lasker's Nim, in which the heaps from 0 on have the values 0, 1, 2, 4, 3, 5, 6, 8.
const LASKER: &str =
    "heaps n = 3, 5, 7\nmove take k in 1..n: n -= k\nmove split a in 1..n - 1: leave a, n - a";

/// A heap is worth its remainder by 4.
const ONE_TO_THREE: &str = "heaps n = 5, 7, 2, 5\nmove take k in 1..3: n -= k";

fn by_table(assistant: Assistant, rules: &str) -> String {
    assistant.emit(&["-", "--method", "grundy"], rules).success().to_string()
}

#[track_caller]
fn states(script: &str, claims: &[&str]) {
    for claim in claims {
        assert!(script.contains(claim), "{claim}\n{script}");
    }
}

pub fn octal_game_for_all_heaps(assistant: Assistant) {
    let script = assistant.script(CROSSES);
    let all = assistant.spell("∀ heaps : List Nat,\n", "Forall (fun n => 0 <= n) heaps");
    let period = assistant.spell("52 ≤ n → nimValue (n + 34)", "52 <= n -> nimValue (n + 34)");
    states(&script, &[all, period, "(start [1000000000000000000000000000000"]);
    assistant.accepts(&script);
}

pub fn small_heaps_without_a_period(assistant: Assistant) {
    let script = by_table(assistant, LASKER);
    let values = assistant.spell("[0, 1, 2, 4, 3, 5, 6, 8]", "[0; 1; 2; 4; 3; 5; 6; 8]");
    let scope = assistant.spell("(∀ n ∈ heaps, n ≤ 7) →", "Forall (fun n => 0 <= n <= 7) heaps");
    states(&script, &["heaps are at most 7", values, scope, "Win (start [7"]);
    assistant.accepts(&script);
}

/// The edited script must fail, and say this.
#[track_caller]
fn fails(assistant: Assistant, edits: &[(&str, &str)], reason: &str) {
    let script = edits.iter().fold(by_table(assistant, ONE_TO_THREE), |script, (old, new)| {
        assert!(script.contains(old), "the script lacks `{old}`");
        script.replace(old, new)
    });
    let run = assistant.check(&script);
    assert_eq!(run.code, 1, "{run}");
    let reasons = assistant.spell(run.stdout.clone(), failing_proof(&script, &run));
    assert!(reasons.contains(reason), "{reasons}\n{run}");
}

/// The line at which Coq stopped, after the one before it.
fn failing_proof(script: &str, run: &Run) -> String {
    let line = run.stderr.split(", line ").nth(1).and_then(|rest| rest.split(',').next());
    let line: usize = line.map_or(0, |line| line.parse().unwrap());
    script.lines().take(line).skip(line.saturating_sub(2)).collect()
}

/// Lean's packed copy of the values is changed to match, so that only the rules object.
pub fn corrupted_table(assistant: Assistant) {
    let lean = [("[0, 1, 2, 3]", "[0, 1, 3, 2]"), ("0xe4e4e4", "0xb4b4b4")];
    let edits = assistant.spell(&lean[..], &[("[0; 1; 2; 3]", "[0; 1; 3; 2]")]);
    fails(assistant, edits, "heapIsRight");
}

/// The period 3, claimed wherever 4 was.
pub fn corrupted_period(assistant: Assistant) {
    let lean = [
        ("[0, 1, 2, 3]", "[0, 1, 2]"),
        ("% 4)", "% 3)"),
        ("thePeriod : Nat := 4", "thePeriod : Nat := 3"),
        ("listedCount : Nat := 4", "listedCount : Nat := 3"),
        ("(n + 4)", "(n + 3)"),
    ];
    let coq = [("mod 4)", "mod 3)"), ("thePeriod : Z := 4", "thePeriod : Z := 3")];
    fails(assistant, assistant.spell(&lean[..], &coq), assistant.spell("repeatsAt", "heapIsRight"));
}

/// The values 3, 1, 1 and 3 have nim-sum 0.
pub fn false_claim(assistant: Assistant) {
    let edit = assistant.spell(("[7, 5, 5, 2]", "[7, 5, 5, 3]"), ("[7; 5; 5; 2]", "[7; 5; 5; 3]"));
    fails(assistant, &[edit], assistant.spell("[7, 5, 5, 3]) ≠ 0", "Theorem given_start"));
}

mod with_lean {
    use super::*;

    #[test]
    #[ignore = "needs lean"]
    fn rules_that_repeat_and_are_not_octal() {
        let rules = "heaps n = 5, 10^20\nmove take k in 1..5 if is_prime(k) or n % 3 == 1: n -= k";
        let script = by_table(Assistant::Lean, rules);
        states(&script, &["∀ heaps : List Nat,\n", "theorem rules_steady"]);
        Assistant::Lean.accepts(&script);
    }
}

/// Its period is 349, from heap 3479 on.
#[test]
fn a_large_table_is_refused_or_cut_to_the_start() {
    let emit = |more: &[&str]| Assistant::Lean.emit(&[&["--octal", "0.156"], more].concat(), "");
    emit(&[]).fails(3, "too large to check").fails(3, "--any-size");
    states(emit(&["--any-size"]).success(), &["3479 ≤ n → nimValue (n + 349)"]);
    let run = emit(&["--heaps", "30,4"]);
    states(run.success(), &["heaps are at most 30", "More is known, but"]);
    assert!(run.stderr.contains("only heaps up to the start's largest"), "{run}");
}

/// The rules are octal, but the arithmetic tactics know nothing of primes.
#[test]
fn a_doubtful_tie_to_the_code_is_not_written() {
    let rules = "heaps n = 9\nmove cut k in 1..2, a in 0..n - k if is_prime(k): leave a, n - k - a";
    for assistant in [Assistant::Lean, Assistant::Coq] {
        let run = assistant.emit(&["-"], rules);
        states(run.success(), &["heaps are at most 9"]);
        assert!(run.stderr.contains("cannot cover all starts"), "{run}");
    }
}
