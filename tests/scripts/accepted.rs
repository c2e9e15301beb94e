//! Scripts that must check, and state the known answer.

use super::arguments::BY_STEPS;
use super::assistant::Assistant;
use crate::common::random::{Inventor, seeds};
use crate::common::{case_path, game_path};

/// The default game, whose proof goes step by step.
pub const IN_STEPS: &[&str] = &["--n", "2000"];
/// A game with too many cases to write out, so that the kernel verifies packed marks.
pub const IN_MARKS: &[&str] = &["--take", "1..9", "--no-repeat", "--n", "64"];

/// The claims are spelled as in Lean.
#[track_caller]
pub fn proves(assistant: Assistant, script: &str, claims: &[&str]) {
    for claim in claims {
        let in_coq = [("%", "mod"), ("↔", "<->"), ("∨", "\\/"), ("∧", "/\\"), ("¬", "~")]
            .iter()
            .fold(claim.to_string(), |claim, (lean, coq)| claim.replace(lean, coq));
        let claim = assistant.spell(*claim, &in_coq);
        assert!(script.replace(' ', "").contains(&claim.replace(' ', "")), "{claim}\n{script}");
    }
    assistant.accepts(script);
}

pub fn default_game(assistant: Assistant) {
    let claims = [BY_STEPS, "Win (start 2000)", "Lose (start n) ↔ n % 13 = 0 ∨ n % 13 = 7"];
    proves(assistant, assistant.emit(IN_STEPS, "").success(), &claims);
}

/// The first has a certificate for only some starts, and the second an automatic one.
pub fn strategies_that_hold(assistant: Assistant) {
    let kinds = case_path("strategies/four-kinds.strategy");
    proves(assistant, assistant.emit(&["check", &kinds], "").success(), &["Win (start 2000)"]);
    let (mirror, game) = (case_path("strategies/mirror.strategy"), game_path("two-equal-stacks"));
    let run = assistant.emit(&["check", &mirror, "--game", &game, "--set", "stack=3,3"], "");
    proves(assistant, run.success(), &["Lose (start [3", "↔ stack1 = stack2"]);
}

pub fn misere_play_with_a_preperiod(assistant: Assistant) {
    let args = ["--take", "2,4,7", "--misere", "--n", "10^30+7"];
    let verdict = crate::common::prove(&[&args[..], &["--emit", "json"]].concat()).json();
    assert_ne!(verdict["preperiod"], 0);
    let claims = ["(start 1000000000000000000000000000007)"];
    proves(assistant, assistant.emit(&args, "").success(), &claims);
}

pub fn own_moves_and_one_pass(assistant: Assistant) {
    let script = assistant.script(include_str!("games/own-moves.game"));
    proves(assistant, &script, &["otherPlayer", "(start 30)"]);
}

pub fn parity_of_hauls(assistant: Assistant) {
    let run = assistant.emit(&[&game_path("kordemsky27")], "");
    proves(assistant, run.success(), &["Win (start 27)", "Allowed n"]);
}

pub fn endless_passes_draw(assistant: Assistant) {
    let script = assistant.script(include_str!("games/endless-passes.game"));
    proves(assistant, &script, &["¬ Win (start 20) ∧ ¬ Lose (start 20)", "neither_player_wins"]);
}

pub fn large_table(assistant: Assistant) {
    let run = assistant.emit(IN_MARKS, "");
    proves(assistant, run.success(), &["Lose (start 64)", "n % 32", "0x"]);
}

/// The title and the players try to declare `smuggled`, which would clash with this one.
fn smuggles_nothing(assistant: Assistant, rules: &str) {
    let clash = assistant.spell("def smuggled := 0", "Definition smuggled := 0.");
    assistant.accepts(&format!("{}\n{clash}\n", assistant.script(rules)));
}

pub fn hostile_names_in_steps(assistant: Assistant) {
    smuggles_nothing(assistant, include_str!("games/hostile-steps.game"));
}

/// These rules are beyond linear arithmetic.
pub fn hostile_names_in_marks(assistant: Assistant) {
    smuggles_nothing(assistant, include_str!("games/hostile-marks.game"));
}

/// The fixed proofs name their own variables with single letters too.
pub fn a_memory_for_every_letter(assistant: Assistant) {
    let letters = ('a'..='z').filter(|letter| !"np".contains(*letter));
    let memory: String = letters.map(|letter| format!("memory {letter} in 0..1 = 0\n")).collect();
    for set in ["1..2", "divisors(2)"] {
        let rules = format!("pile n = 9\n{memory}move take amount in {set}: n -= amount\n");
        proves(assistant, &assistant.script(&rules), &["Lose (start 9)"]);
    }
}

pub fn rules_that_read_the_pile(assistant: Assistant) {
    assistant.accepts(&assistant.script(include_str!("games/reads-the-pile.game")));
}

/// The first is proved step by step, and `is_prime` puts the second beyond that.
pub fn guards_that_bound_a_choice(assistant: Assistant) {
    let rules = "pile n = 22\nmove take k in 1..n if k == 2 or k == 5 or k == 7: n -= k";
    proves(assistant, &assistant.script(rules), &["Lose (start 22)", "n % 22"]);
    assistant.accepts(&assistant.script(include_str!("games/guards-and-quotients.game")));
}

pub fn quotients_under_a_remainder(assistant: Assistant) {
    let rules = "pile n\nmove take k in 1..2 if k == 1 or n / 2 % 2 == 0: n -= k";
    assistant.accepts(&assistant.script(rules));
}

pub fn random_games(assistant: Assistant) {
    for seed in seeds(assistant.spell(1, 2)) {
        let game = Inventor::new(seed).game();
        let Some(start) = (20..300).chain(0..20).find(|size| game.start(*size).is_some()) else {
            continue;
        };
        println!("seed {seed}, --n {start}\n{game}");
        let args = ["-", "--any-size", "--n", &start.to_string()];
        assistant.accepts(assistant.emit(&args, &game.to_string()).success());
    }
}

pub fn no_moves_at_all(assistant: Assistant) {
    let script = assistant.script("pile n = 4\nend if n == 2: next wins\n");
    proves(assistant, &script, &["Lose (start 4)", "Lose (start n) ↔ ¬ (n = 2)"]);
}
