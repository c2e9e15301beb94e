//! Changes each transition and each accepting flag of automata that the solver found.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::common::automata::claimed;
use crate::common::brute::Worth;
use crate::common::random::seeds;
use crate::common::{Scratch, prove_check, prove_with_input};

const FEW_MOVES: &str = "--max-moves=5*10^6";

/// Every automaton that differs from this one in a single transition or flag.
fn neighbours(automaton: &Value) -> Vec<Value> {
    let (rows, mut all) = (automaton["next"].as_array().unwrap(), Vec::new());
    let accepting = automaton["accepting"].as_array().unwrap();
    for (state, row) in rows.iter().enumerate() {
        let flags = (0..rows.len()).filter(|it| accepting.contains(&json!(it)) != (*it == state));
        all.push(json!({"accepting": Vec::from_iter(flags), "next": rows}));
        for (letter, old) in row.as_array().unwrap().iter().enumerate() {
            for target in (0..rows.len()).filter(|target| old != target) {
                let mut changed = automaton.clone();
                changed["next"][state][letter] = json!(target);
                all.push(changed);
            }
        }
    }
    // A large automaton has thousands, so it gets a sample, whose size `PROVE_GAMES` sets.
    if rows.len() > 10 {
        fastrand::Rng::with_seed(0).shuffle(&mut all);
        all.truncate(seeds(25).count());
    }
    all
}

/// Each mutant is rejected, or claims only what `truth` says of a mode and its small positions.
/// The mutants have no description, which would give them away.
fn corrupt(mut original: Value, truth: impl Fn(usize, &[i64]) -> Option<Worth>) {
    original["proof"]["automatic"].as_object_mut().unwrap().remove("description");
    let scratch = Scratch::new();
    let holds = |file: &Value| {
        // A wrong automaton can blow up, and the library has no way to lower the limits.
        let run = prove_check(&[&scratch.file("mutant.json", file.to_string()), FEW_MOVES]);
        if run.code != 0 {
            let (code, reason) = if run.code == 3 { (3, "raises it") } else { (1, "rejected: ") };
            run.fails(code, reason);
            return false;
        }
        let proof = &file["proof"]["automatic"];
        for (index, mode) in proof["modes"].as_array().unwrap().iter().enumerate() {
            let tracks = mode["rank"][0].as_array().unwrap().len() as u32 - 1;
            let side = 1_i64 << (10 / tracks);
            for code in 0..side.pow(tracks) {
                let at = Vec::from_iter((0..tracks).map(|track| code / side.pow(track) % side));
                let both = claimed(proof, mode, &at).zip(truth(index, &at));
                assert!(both.is_none_or(|(claim, truth)| claim == truth), "{at:?} in {file}");
            }
        }
        true
    };
    assert!(holds(&original));
    let mut rejected = 0;
    for mode in 0..original["proof"]["automatic"]["modes"].as_array().unwrap().len() {
        for set in ["losing", "invariant"] {
            let pointer = format!("/proof/automatic/modes/{mode}/{set}");
            for changed in original.pointer(&pointer).into_iter().flat_map(neighbours) {
                let mut mutant = original.clone();
                *mutant.pointer_mut(&pointer).unwrap() = changed;
                rejected += usize::from(!holds(&mutant));
            }
        }
    }
    assert!(rejected > 0, "no mutant of {original} was rejected");
}

fn corrupt_the_solution(rules: &str, loses: fn(&[i64]) -> bool) {
    let run = prove_with_input(&["-", "--method=automatic", "--emit=certificate"], rules);
    corrupt(run.json(), |_, at| Some(if loses(at) { Worth::Loss } else { Worth::Win }));
}

#[test]
fn of_nim() {
    let rules = "pile h[1..3]\nmove take i in 1..3, k in 1..h[i]: h[i] -= k";
    corrupt_the_solution(rules, |h| h[0] ^ h[1] == h[2]);
}

#[test]
fn of_taking_at_most_half() {
    let rules = "pile n\nmove take k in 1..n / 2: n -= k";
    corrupt_the_solution(rules, |n| (n[0] + 1).count_ones() == 1);
}

#[test]
fn of_wythoffs_game() {
    corrupt_the_solution(include_str!("../cases/games/wythoff.game"), |h| {
        let partner = (h[0] - h[1]).abs() as f64 * (1.0 + 5_f64.sqrt()) / 2.0;
        h[0].min(h[1]) == partner as i64
    });
}

/// A position has one value, so a mutant that contradicts the original makes one of them false.
#[test]
fn of_the_gallery() {
    let files = gallery();
    assert!(!files.is_empty());
    for file in files.values() {
        let proof = &file["proof"]["automatic"];
        corrupt(file.clone(), |mode, at| claimed(proof, &proof["modes"][mode], at));
    }
}

/// The gallery's certificates of this kind, by the name of the game.
fn gallery() -> BTreeMap<String, Value> {
    let folders = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/proofs")).unwrap();
    let read = |folder: std::fs::DirEntry| {
        let bytes = std::fs::read(folder.path().join("certificate.json")).ok()?;
        let file: Value = serde_json::from_slice(&bytes).unwrap();
        file["proof"].get("automatic")?;
        Some((folder.file_name().into_string().unwrap(), file))
    };
    folders.map(Result::unwrap).filter_map(read).collect()
}
