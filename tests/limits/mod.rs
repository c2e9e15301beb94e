//! Each limit of `docs/limits.md` from both sides, and output that cannot be finished.

mod automata;
mod files;
mod output;
mod periodic;
mod schedule;
mod signals;
mod tables;
mod text;

use crate::common::{Run, Scratch, certificate, check_with_both, run};
use serde_json::{Value, json};

const PROVE: &str = env!("CARGO_BIN_EXE_prove");
const PROVE_CHECK: &str = env!("CARGO_BIN_EXE_prove-check");

/// Whoever faces an even pile loses.
const TAKE_ONE: &str = "pile n = 9\nmove take: n -= 1";

/// A true certificate of each kind, for taking one stone at a time: the rules and the proof.
fn every_kind() -> [(&'static str, Value); 5] {
    let row = |n: u32| format!("{n}: {}", ["lost in #", "won in # by take"][n as usize % 2]);
    let rows = Vec::from_iter((0..=9).map(|n| row(n).replace('#', &n.to_string())));
    let strategy = json!({"period": 2,
        "claims": [{"player": "first", "goal": "win",
            "starts": [{"sizes": {"residue": 1}, "opening": "take"}]}],
        "classes": [{"sizes": {"residue": 0}, "goal": "win",
            "cases": [{"move": "take", "reply": "take"}]}]});
    let table = json!({"threshold": 0, "period": 2, "columns": [{"lost": ["8000000000000000"]}]});
    let values = json!({"values": ["0 1 0 1 0 1 0 1 0 1"]});
    [
        (TAKE_ONE, json!({"periodic": strategy})),
        (TAKE_ONE, json!({"periodic-table": table})),
        (TAKE_ONE, json!({"finite": {"positions": rows}})),
        (TAKE_ONE, even_piles(2)),
        ("heaps n = 9\nmove take: n -= 1", json!({"grundy": values})),
    ]
}

/// That the even piles are lost, by an automaton that counts modulo an even number of states.
fn even_piles(states: usize) -> Value {
    let next = Vec::from_iter((0..states).map(|at| [2 * at % states, (2 * at + 1) % states]));
    let losing = json!({"accepting": Vec::from_iter((0..states).step_by(2)), "next": next});
    json!({"automatic": {"numeration": "base 2", "modes": [{"losing": losing, "rank": [[1, 0]]}]}})
}

/// The proof with one value replaced. The path starts inside the proof's kind.
fn with(proof: &Value, path: &str, value: Value) -> Value {
    let mut proof = proof.clone();
    let body = proof.as_object_mut().unwrap().values_mut().next().unwrap();
    *body.pointer_mut(path).unwrap() = value;
    proof
}

#[track_caller]
fn check(rules: &str, proof: &Value, options: &[&str]) -> Run {
    check_with_both(certificate(rules, proof).to_string(), options)
}

/// Runs a script in which `"$@"` is the command.
#[track_caller]
fn in_shell(script: &str, command: &[&str]) -> Run {
    run("sh", &[&["-c", script, "sh"], command].concat(), &[])
}

/// Runs a command that dies if it asks for more memory than this.
#[track_caller]
fn within(megabytes: u32, command: &[&str]) -> Run {
    in_shell(&format!("ulimit -v {megabytes}000 && exec \"$@\""), command)
}

#[track_caller]
fn check_within(megabytes: u32, rules: &str, proof: &Value) -> Run {
    let scratch = Scratch::new();
    let file = scratch.file("small.json", certificate(rules, proof).to_string());
    within(megabytes, &[PROVE_CHECK, &file])
}
