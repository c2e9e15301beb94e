//! Corrupts each field of a certificate in turn.

use serde_json::{Value, json};

use super::specimens::{two_passes, uneven_game, uneven_table};
use crate::common::audit::audit;
use crate::common::model::Game;
use crate::common::{Scratch, certificate, check_with_both};

const AUDITED_SIZES: i64 = 120;

/// The JSON pointers of a value and of everything inside it.
fn pointers(value: &Value, here: String, all: &mut Vec<String>) {
    let mut enter = |key: String, inner| pointers(inner, format!("{here}/{key}"), all);
    match value {
        Value::Array(items) => (0..).zip(items).for_each(|(at, it)| enter(format!("{at}"), it)),
        Value::Object(fields) => fields.iter().for_each(|(name, it)| enter(name.clone(), it)),
        _ => {}
    }
    all.push(here);
}

/// Replacements of the wrong type or shape, which must not be read at all.
fn malformations(value: &Value) -> Vec<Value> {
    match value {
        Value::Number(number) => vec![json!(number.to_string()), json!(number.as_f64())],
        Value::String(word) => vec![json!({word: null})],
        Value::Object(fields) => {
            let mut extended = value.clone();
            extended["note"] = json!(0);
            vec![extended, fields.values().cloned().collect()]
        }
        _ => vec![json!({})],
    }
}

/// Replacements of the right type.
fn changes(value: &Value) -> Vec<Value> {
    let mut all = Vec::new();
    match value {
        Value::Number(number) => {
            let number = number.as_i64().unwrap();
            all.extend([number - 1, number + 1, 1 << 53].map(Value::from));
            all.push(json!(u64::MAX));
        }
        Value::String(text) => all.extend(other_texts(text).into_iter().map(Value::from)),
        Value::Array(items) => {
            for at in 0..items.len() {
                all.push([&items[..at], &items[at + 1..]].concat().into());
            }
            all.push(items.iter().chain(items.first()).cloned().collect());
            all.push(json!([]));
        }
        Value::Object(fields) => {
            for name in fields.keys() {
                all.push(fields.clone().into_iter().filter(|(other, _)| other != name).collect());
            }
        }
        Value::Bool(flag) => all.push(json!(!flag)),
        _ => {}
    }
    all
}

fn other_texts(text: &str) -> Vec<String> {
    let mut all = vec![String::new()];
    let opposites = [
        ("first", "second"),
        ("win", "not-lose"),
        ("won", "lost"),
        ("drawn", "not won"),
        ("drawn", "lost in 9"),
        ("not lost", "won in 9"),
    ];
    for (one, other) in opposites.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
        all.extend(text.contains(one).then(|| text.replace(one, other)));
    }
    if let Ok(word) = u64::from_str_radix(text, 16) {
        all.extend((0..16).map(|bit| format!("{:016x}", word ^ 1 << (63 - bit))));
    } else {
        for (at, digit) in text.match_indices(|letter: char| letter.is_ascii_digit()) {
            let next = (digit.parse::<u8>().unwrap() + 1) % 10;
            all.push(format!("{}{next}{}", &text[..at], &text[at + 1..]));
        }
    }
    all
}

fn corrupt_every_field(game: &Game, proof: &Value) {
    let rules = game.to_string().replacen("pile n", "pile n = 2000", 1);
    corrupt(&rules, proof, |proof| audit(proof, game, AUDITED_SIZES).map(drop));
}

/// Every mutant is refused with the exit code of its fault, or still passes the audit.
pub fn corrupt(rules: &str, proof: &Value, audit: impl Fn(&Value) -> Result<(), String>) {
    let scratch = Scratch::new();
    let rules_file = scratch.file("rules.game", rules);
    let check = |file: &Value| check_with_both(file.to_string(), &["--game", &rules_file]);
    let original = certificate(rules, proof);
    check(&original).success();
    let mut all = Vec::new();
    pointers(&original, String::new(), &mut all);
    let mut rejected = 0;
    for pointer in all {
        let field = original.pointer(&pointer).unwrap();
        let mutate = |replacement: Value| {
            let mut mutant = original.clone();
            *mutant.pointer_mut(&pointer).unwrap() = replacement;
            mutant
        };
        for mutant in malformations(field).into_iter().map(mutate) {
            check(&mutant).fails(2, "this is not a certificate");
        }
        for replacement in changes(field) {
            let context = format!("{pointer} = {replacement}");
            let mutant = mutate(replacement);
            let run = check(&mutant);
            match run.code {
                0 => {
                    let audited = audit(&mutant["proof"]);
                    assert!(audited.is_ok(), "{context}: {audited:?}");
                }
                1 => rejected += usize::from(run.fails(1, "rejected: ").stdout.is_empty()),
                2 => drop(run.fails(2, "error: ")),
                _ => drop(run.fails(3, "raises it")),
            }
        }
    }
    assert!(rejected > 50, "only {rejected} mutants were read and found wrong");
}

#[test]
fn of_a_strategy_with_ranks() {
    let (game, proof) = two_passes();
    corrupt_every_field(&game, &proof);
}

#[test]
fn of_a_table() {
    corrupt_every_field(&uneven_game(), &uneven_table());
}

#[cfg(feature = "solver")]
mod from_the_solver {
    use super::*;
    use crate::common::model::{Cond, Move, Num};
    use crate::common::prove_with_input;

    fn corrupt_the_solution(game: &Game, fields: &[&str]) {
        let written = prove_with_input(&["-", "--emit", "certificate"], game.to_string());
        for field in fields {
            assert!(written.success().contains(field), "no {field} to corrupt: {written}");
        }
        corrupt_every_field(game, &written.json()["proof"]);
    }

    #[test]
    fn of_the_strategy_for_no_repeats() {
        let take = Move {
            guard: Some(Cond::Compare("!=", Num::Choice, Num::Memory(0))),
            remembered: vec![(0, Num::Choice)],
            ..Move::taking("take", 1, 5)
        };
        let game = Game { memory: vec![(5, Num::Const(0))], ..Game::of(vec![take]) };
        corrupt_the_solution(&game, &["\"values\"", "\"reply\"", "\"opening\""]);
    }

    #[test]
    fn of_a_strategy_with_turns_draws_and_small_cases() {
        let mut game = uneven_game();
        game.moves.pop();
        game.memory.clear();
        corrupt_the_solution(&game, &["\"turn\"", "\"not-lose\"", "\"size\"", "\"from\""]);
    }
}
