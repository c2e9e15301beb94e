//! True certificates that were written without the solver, to be spoiled by the tests.

use serde_json::{Value, json};

use crate::common::brute::Worth;
use crate::common::model::{Cond, Game, Move, Num, Position};
use crate::common::{Run, certificate, check_with_both};

pub const PLAIN_RULES: &str = "pile n = 10\nmove take k in 1..2: n -= k";

/// Take 1 or 2: leave a multiple of 3.
pub fn plain_strategy() -> Value {
    json!({"periodic": {
        "period": 3,
        "claims": [
            {"player": "first", "goal": "win", "starts": [
                {"sizes": {"residue": 1}, "opening": "take 1"},
                {"sizes": {"residue": 2}, "opening": "take 2"}]},
            {"player": "second", "goal": "win", "starts": [{"sizes": {"residue": 0}}]}],
        "classes": [{"sizes": {"residue": 0}, "goal": "win", "cases": [
            {"move": "take 1", "reply": "take 2"},
            {"move": "take 2", "reply": "take 1"}]}]}})
}

pub fn plain_table() -> Value {
    json!({"periodic-table": {"threshold": 0, "period": 3, "columns": [{"lost": ["8000000000000000"]}]}})
}

pub fn check(rules: &str, proof: &Value) -> Run {
    check_with_both(certificate(rules, proof).to_string(), &[])
}

/// The proof with one field set. The path starts inside the proof's kind: `/classes/0/rank`.
pub fn with(mut proof: Value, path: &str, value: Value) -> Value {
    let (parent, field) = path.rsplit_once('/').unwrap();
    let body = proof.as_object_mut().unwrap().values_mut().next().unwrap();
    body.pointer_mut(parent).unwrap()[field] = value;
    proof
}

/// Take 1 or 2, with two passes to share: a pass is answered by a pass, which needs a rank.
pub fn two_passes() -> (Game, Value) {
    let pass = Move {
        guard: Some(Cond::Compare("<", Num::Memory(0), Num::Const(2))),
        remembered: vec![(0, Num::Memory(0).with("+", Num::Const(1)))],
        ..Move::taking("pass", 0, 0)
    };
    let moves = vec![Move::taking("take", 1, 2), pass];
    let game = Game { memory: vec![(2, Num::Const(0))], ..Game::of(moves) };
    let class = |used| {
        let mut class = plain_strategy()["periodic"]["classes"][0].take();
        class["memory"] = json!([{"name": "m0", "values": [used]}]);
        class
    };
    let mut fresh = class(0);
    fresh["rank"] = json!(1);
    fresh["cases"].as_array_mut().unwrap().push(json!({"move": "pass 0", "reply": "pass 0"}));
    (game, with(plain_strategy(), "/classes", json!([fresh, class(2)])))
}

/// Different moves for each player, one pass, and a draw at one size.
pub fn uneven_game() -> Game {
    let first = Some(Cond::FirstToMove);
    let second = Some(Cond::Not(Box::new(Cond::FirstToMove)));
    let moves = vec![
        Move { guard: first, ..Move::taking("left", 1, 2) },
        Move { guard: second, ..Move::taking("right", 1, 2) },
        Move::single_pass(0),
    ];
    let endings = vec![(Cond::Compare("==", Num::Pile, Num::Const(4)), "draw")];
    Game { memory: vec![(1, Num::Const(0))], endings, ..Game::of(moves) }
}

/// The table of [`uneven_game`], from brute force. The pass lowers the rank.
pub fn uneven_table() -> Value {
    let (threshold, period) = (9, 3);
    let solved = uneven_game().solve(30);
    let column = |used: i64, turn: &str| {
        let bits = |worth| {
            let marked = |size: &i64| {
                let position =
                    Position { size: *size, memory: vec![used], first_to_move: turn == "first" };
                solved.worth(&position) == worth
            };
            let word: u64 = (0..threshold + period).filter(marked).map(|at| 1 << (63 - at)).sum();
            [format!("{word:016x}")]
        };
        json!({
            "memory": [used], "turn": turn, "lost": bits(Worth::Loss), "drawn": bits(Worth::Draw),
            "ranks": vec![1 - used; (threshold + period) as usize],
        })
    };
    let columns =
        [column(0, "first"), column(0, "second"), column(1, "first"), column(1, "second")];
    json!({"periodic-table": {"threshold": threshold, "period": period, "columns": columns}})
}
