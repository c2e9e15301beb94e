//! Lean proofs by automata, for all starts.

use serde_json::Value;

use super::assistant::Assistant::Lean;
use crate::common::{Scratch, prove, prove_with_input};

const AUTOMATIC: &str = "--method=automatic";
const NO_PLAIN_CONDITION: &str = include_str!("games/hostile-automata.game");

/// The script of a certificate with no description, which only automata can prove.
fn by_automata(certificate: &str) -> String {
    let mut certificate: Value = serde_json::from_str(certificate).unwrap();
    certificate["proof"]["automatic"].as_object_mut().unwrap().remove("description");
    let scratch = Scratch::new();
    let run =
        prove(&["check", &scratch.file("bare.json", certificate.to_string()), "--emit", "lean"]);
    assert_eq!(run.stderr, "", "{run}");
    run.success().to_string()
}

fn certificate(rules: &str) -> crate::common::Run {
    prove_with_input(&["-", AUTOMATIC, "--max-moves=10^7", "--emit=certificate"], rules)
}

#[test]
fn automata_too_large_for_lean_leave_only_the_given_start() {
    let rules = "pile n = 9\nmove take k in 1..n / 2: n -= k\nend if n > 10^6 and n < 10^6: draw";
    let run = prove_with_input(&["-", AUTOMATIC, "--emit=lean"], rules);
    assert!(run.success().contains("Only the given start is proved"), "{run}");
    assert!(
        run.stderr.contains("too large to check") && run.stderr.contains("only this start"),
        "{run}"
    );
}

mod with_lean {
    use super::*;
    use crate::common::case_path;
    use crate::common::random::seeds;
    use crate::common::two_piles::Game;

    fn claims(script: &str) -> &str {
        script.split("def Claims").nth(1).unwrap().split("\n\n").next().unwrap()
    }

    /// Lean must fail, and first in a declaration that begins so.
    #[track_caller]
    fn fails_in(script: &str, declaration: &str) {
        let run = Lean.check(script);
        assert_eq!(run.code, 1, "{run}");
        let error = run.stdout.lines().find(|line| line.contains(": error")).unwrap();
        let line: usize = error.split(':').nth(1).unwrap().parse().unwrap();
        let culprit =
            script.lines().take(line).filter(|it| it.starts_with("theorem ")).last().unwrap();
        assert!(culprit.starts_with(declaration), "{culprit}\n{run}");
        assert!(run.stdout.contains("`decide`") && run.stdout.contains("is false"), "{run}");
        assert!(run.stdout.rsplit("'claims_hold'").next().unwrap().contains("sorryAx"), "{run}");
    }

    #[test]
    #[ignore = "needs lean"]
    fn powers_of_two_are_proved_in_base_two() {
        let script = Lean
            .emit(&[&case_path("games/half-35-sticks.game"), AUTOMATIC], "")
            .success()
            .to_string();
        assert!(claims(&script).contains("(Lose (start n) ↔ IsPower ((n : Int) + 1) 2)"));
        Lean.accepts(&script);
    }

    #[test]
    #[ignore = "needs lean"]
    fn fibonacci_nim_is_proved_in_zeckendorfs_digits() {
        let script =
            Lean.emit(&["fibonacci-nim", AUTOMATIC, "--n", "10^30"], "").success().to_string();
        assert!(claims(&script).contains("(Lose (start n) ↔ IsFibonacci (n : Int))"));
        Lean.accepts(&script);
    }

    #[test]
    #[ignore = "needs lean"]
    fn a_theorem_without_a_plain_condition_is_stated_with_its_automaton() {
        let script = by_automata(certificate(NO_PLAIN_CONDITION).success());
        assert!(claims(&script).contains("↔ secondPlayerStarts.Accepts (inBase 2) ["));
        Lean.accepts(&script);
    }

    #[test]
    #[ignore = "needs lean"]
    fn a_persons_strategy_is_proved_for_the_starts_that_it_wins() {
        let scratch = Scratch::new();
        let strategy =
            scratch.file("few.strategy", "claim first wins\nsafe if n in {1, 3, 7, 15, 31}");
        let game = case_path("games/half-35-sticks.game");
        let script = Lean.emit(&["check", &strategy, "--game", &game], "").success().to_string();
        assert!(
            claims(&script).contains("→ Win (start n)")
                && claims(&script).contains("Win (start 35)")
        );
        Lean.accepts(&script);
    }

    /// The losing set comes first among the automata, and its last number says which states accept.
    #[test]
    #[ignore = "needs lean"]
    fn a_corrupted_automaton_fails() {
        let script = Lean.emit(&["at-most-half", AUTOMATIC], "").success().to_string();
        let losing = script.lines().find(|line| line.starts_with("def A0 ")).unwrap();
        let (table, accepting) = losing.rsplit_once(" 0x").unwrap();
        let flipped = u64::from_str_radix(accepting, 16).unwrap() ^ 0b110;
        fails_in(&script.replace(losing, &format!("{table} {flipped}")), "theorem Step");
    }

    #[test]
    #[ignore = "needs lean"]
    fn a_corrupted_automaton_in_the_statement_fails() {
        let script =
            by_automata(prove(&["at-most-half", AUTOMATIC, "--emit=certificate"]).success());
        let (before, after) = script.split_once("withRows\n  [[0, 1],").unwrap();
        fails_in(&format!("{before}withRows\n  [[0, 2],{after}"), "theorem Step");
    }

    #[test]
    #[ignore = "needs lean"]
    fn random_games_are_proved_by_automata() {
        let games = seeds(1).map(|seed| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let tries =
                std::iter::repeat_with(move || certificate(&Game::invent(&mut rng).to_string()));
            (seed, tries.take(50).find(|run| run.code == 0).unwrap())
        });
        for (seed, run) in games {
            println!("seed {seed}: {}", run.json()["rules"]);
            Lean.accepts(&by_automata(run.success()));
        }
    }
}
