//! Writes a new proof from the small positions alone, guessing that their pattern goes on. Such a
//! proof is right or very nearly so, and the checker has to tell which.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use kernel::{Game, Int, Position, Referee, Value};
use serde_json::{Value as Json, json};

use crate::brute::period_and_preperiod;
use crate::limits;
use crate::oracle::grundy::by_definition;
use crate::oracle::truth::{Truth, start};

pub fn proof(rng: &mut Rng, game: &Game) -> Option<Json> {
    let seen = rng.choice([8, 16, 32, 64, 150]).unwrap();
    match (game.heaps.is_some(), game.pile_slots()) {
        (true, _) if rng.u8(..12) > 0 => nim_values(rng, game, seen),
        (false, 1) if rng.u8(..12) > 0 => table(rng, game, seen),
        _ => listing(rng, game),
    }
}

fn nim_values(rng: &mut Rng, game: &Game, seen: usize) -> Option<Json> {
    let (heaps, _) = by_definition(game, seen);
    let values = Vec::from_iter(heaps.iter().map(|(value, _)| value.to_string()));
    if values.len() < 2 || rng.u8(..4) == 0 {
        return Some(json!({"grundy": {"values": [values.join(" ")]}}));
    }
    let (period, preperiod) = period_and_preperiod(&values);
    let mut proof = json!({"period": period, "values": [values[..preperiod + period].join(" ")]});
    let mut digits = [0; 8];
    for (heap, (_, leavings)) in heaps.iter().enumerate().take(12) {
        for left in leavings.iter().filter(|left| left.len() < 3) {
            let taken = heap.checked_sub(left.iter().sum())?;
            digits.get_mut(taken).into_iter().for_each(|digit| *digit |= 1 << left.len());
        }
    }
    if rng.u8(..3) > 0 {
        let code = format!("{}.{}", digits[0], digits.map(|it| it.to_string())[1..].concat());
        proof["octal"] = json!(code.trim_end_matches('0'));
    }
    Some(json!({"grundy": proof}))
}

fn table(rng: &mut Rng, game: &Game, seen: usize) -> Option<Json> {
    let mut referee = Referee::new(game, &limits());
    let truth = Truth::new(game, (0..seen + 20).filter_map(|size| start(&mut referee, &[size])));
    let states = truth.positions().iter().map(|it| (it.values[1..].to_vec(), it.turn));
    let states = Some(BTreeSet::from_iter(states)).filter(|states| states.len() <= 16)?;
    let at = |size: usize, (memory, turn): &(Vec<Int>, _)| Position {
        values: [&[size.into()], &memory[..]].concat(),
        turn: *turn,
    };
    let row = |size| Vec::from_iter(states.iter().map(|state| truth.value(&at(size, state))));
    let (period, threshold) = period_and_preperiod(&Vec::from_iter((0..seen).map(row)));
    // The checker takes the rows of a long table a word at a time.
    let period = period * rng.choice([1, 1, 1, (seen - threshold) / period]).unwrap();
    let ranked = rng.bool();
    let columns = states.iter().map(|state| {
        let positions = Vec::from_iter((0..threshold + period).map(|size| at(size, state)));
        let plane = |value| bits(positions.iter().map(|it| truth.value(it) == Some(value)));
        let memory = Vec::from_iter(state.0.iter().map(Int::to_i64));
        let mut column =
            json!({"memory": memory, "lost": [plane(Value::Loss)], "drawn": [plane(Value::Draw)]});
        if game.is_partisan() {
            column["turn"] = json!(state.1.to_string());
        }
        if ranked {
            column["ranks"] = positions.iter().map(|it| truth.length(it).unwrap_or(0)).collect();
        }
        column
    });
    let columns = Vec::from_iter(columns);
    Some(json!({"periodic-table": {"threshold": threshold, "period": period, "columns": columns}}))
}

fn bits(marks: impl Iterator<Item = bool>) -> String {
    let word = |marks: &[bool]| {
        marks.iter().zip((0..64).rev()).map(|(mark, place)| u64::from(*mark) << place).sum::<u64>()
    };
    Vec::from_iter(marks).chunks(64).map(|marks| format!("{:016x}", word(marks))).collect()
}

fn listing(rng: &mut Rng, game: &Game) -> Option<Json> {
    let mut referee = Referee::new(game, &limits());
    let sizes = Vec::from_iter((0..game.pile_slots().max(1)).map(|_| rng.usize(..8)));
    let root = referee.given_start().ok()?.or_else(|| start(&mut referee, &sizes))?;
    let truth = Some(Truth::new(game, [root])).filter(|it| it.positions().len() <= 100)?;
    let mut rows = BTreeMap::new();
    for position in truth.positions() {
        let (value, length) = (truth.value(position)?, truth.length(position).unwrap_or(0));
        let moves = referee.moves(position).ok()?.0.into_iter();
        let best = moves.filter(|(_, next)| truth.value(next) == Some(value.reversed()));
        let best = best.min_by_key(|(_, next)| truth.length(next));
        let by =
            best.map(|(label, _)| format!(" by {}", game.label_text(&label))).unwrap_or_default();
        let mut words = Vec::from_iter(position.values.iter().map(Int::to_string));
        words.extend(game.is_partisan().then(|| position.turn.to_string()));
        let status = match value {
            Value::Win => format!("won in {length}{by}"),
            Value::Draw => format!("drawn{by}"),
            Value::Loss => format!("lost in {length}"),
        };
        rows.insert(position, format!("{}: {status}", words.join(" ")));
    }
    let rows = Vec::from_iter(rows.into_values());
    Some(json!({"finite": {"complete": rng.bool(), "positions": rows}}))
}
