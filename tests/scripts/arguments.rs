//! Scripts that follow an argument step by step, and the lemmas that they cite.

use super::accepted::proves;
use super::assistant::Assistant;
use super::rejected::fails_after;
use crate::common::game_path;

/// Only the script of an argument about piles defines this.
pub const BY_STEPS: &str = "thePlan";

const NIM: &str = "pile h[1..3] = 3, 4, 5\nmove take i in 1..3, k in 1..h[i]: h[i] -= k";
const BACHET: &str = "param K = 10\npile n = 100\nassume K >= 1\nmove take k in 1..K: n -= k";

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn of_game(assistant: Assistant, name: &str) -> String {
    assistant.emit(&[&game_path(name), "--method", "argument"], "").success().to_string()
}

fn of_frozen(assistant: Assistant, name: &str) -> String {
    let file = format!("{}/tests/frozen/0.2/argument-{name}.json", env!("CARGO_MANIFEST_DIR"));
    assistant.emit(&["check", &file], "").success().to_string()
}

/// A unit test holds each statement against its line in the checker's list.
pub fn every_lemma_is_proved(assistant: Assistant) {
    let (folder, ending) = assistant.spell(("lean", "lean"), ("coq", "v"));
    let statement = read(&format!("src/script/{folder}/statement.{ending}"));
    let (options, _) = statement.split_once(assistant.spell("--@ play", "(*@ play")).unwrap();
    let list = read("kernel/src/kinds/argument/lemmas.txt");
    let lines = list.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let names = Vec::from_iter(lines.map(|line| line.split(' ').next().unwrap()));
    let all = match assistant {
        Assistant::Lean => {
            let haves: String = names.iter().map(|name| format!("  have := {name}\n")).collect();
            format!("theorem all : True := by\n{haves}  trivial\n#print axioms all\n")
        }
        Assistant::Coq => {
            format!("Definition all := ({}).\nPrint Assumptions all.\n", names.join(", "))
        }
    };
    let decide = assistant.spell("", include_str!("../../src/script/coq/decide.v"));
    let functions = read(&format!("src/script/{folder}/functions.{ending}"));
    let lemmas = read(&format!("src/kinds/argument/script/lemmas.{ending}"));
    assistant.checks(&[options, decide, &functions, &lemmas, &all].join("\n"));
}

pub fn divisors_and_an_ending(assistant: Assistant) {
    let script = of_game(assistant, "ukraine-divisor");
    assert!(script.contains("divisor_chain 2 d n") && !script.contains("prime_least"), "{script}");
    proves(assistant, &script, &[BY_STEPS, "Lose (start n) ↔ n % 2 = 1", "Lose (start 101)"]);
}

pub fn an_array_and_nim_sums(assistant: Assistant) {
    proves(
        assistant,
        assistant.emit(&["-", "--method", "argument"], NIM).success(),
        &[BY_STEPS, "xorOf (xorOf", "Win (start [3"],
    );
}

pub fn turns_and_a_comprehension(assistant: Assistant) {
    let rules = "pile n = 30\n\
        move small k in 1..2 if turn == first: n -= k\n\
        move power k in {2^j for j in 0..n} if turn == second: n -= k\n";
    let run = assistant.emit(&["-", "--method", "argument"], rules);
    proves(assistant, run.success(), &[BY_STEPS, "otherPlayer", "toPower 2 j"]);
}

pub fn rounds_and_misere_piles(assistant: Assistant) {
    proves(assistant, &of_frozen(assistant, "rounds"), &["byRounds := true"]);
    proves(assistant, &of_frozen(assistant, "misere"), &["some move is legal"]);
}

pub fn every_value_of_a_param(assistant: Assistant) {
    let run = assistant.emit(&["-", "--for-all", "K"], BACHET);
    let given = assistant.spell("K = 10 → Win (start 100)", "K = 10 -> Win (start 100)");
    proves(assistant, run.success(), &["Params", "% (K + 1) = 0", given]);
}

/// Coq follows the argument, and Lean is given automata.
pub fn a_step_that_cites_many_lemmas(assistant: Assistant) {
    let script = of_game(assistant, "wythoff");
    assert_eq!(script.contains(BY_STEPS), assistant.spell(false, true), "{script}");
    proves(assistant, &script, &["second_player_wins", "Lose (start 12 20)"]);
}

pub fn misere_heaps_by_a_formula(assistant: Assistant) {
    let rules = "heaps n = 1, 1, 1\nmove take k in 1..n: n -= k\nstuck: next wins\n";
    let run = assistant.emit(&["-", "--method", "argument"], rules);
    proves(assistant, run.success(), &["heapValue", "↔ (AllSmall heaps ↔", "Lose (start [1"]);
}

pub fn splitting_heaps_by_a_formula(assistant: Assistant) {
    proves(assistant, &of_frozen(assistant, "heaps"), &["heapValue", "second_player_wins"]);
}

/// Without the lemma, an even number might divide an odd one.
pub fn corrupted_citation(assistant: Assistant) {
    fails_after(
        assistant,
        &of_game(assistant, "ukraine-divisor"),
        "divisor_chain 2 d n",
        "divisor_chain 3 d n",
    );
}
