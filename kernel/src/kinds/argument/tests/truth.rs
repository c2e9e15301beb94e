//! Holds what an accepted argument says against brute force.

use std::collections::btree_map::{BTreeMap, Entry};

use super::super::plan::Claim;
use super::tuples;
use crate::game::Outcome;
use crate::{Checked, Evaluator, Facts, Game, Int, Limits, Position, Referee, Value};

/// Larger numbers are not explored.
const HORIZON: i32 = 60;

/// The values of the positions that play reaches, but for those that depend on larger ones.
pub fn solve(game: &Game, starts: &[Position]) -> BTreeMap<Position, Value> {
    let (mut referee, mut waiting) = (Referee::new(game, &Limits::default()), starts.to_vec());
    let (mut graph, mut values, mut is_closed) = (BTreeMap::new(), BTreeMap::new(), true);
    while let Some(at) = waiting.pop() {
        if at.values.iter().any(|it| it.abs() > HORIZON.into()) {
            is_closed = false;
        } else if let Entry::Vacant(entry) = graph.entry(at.clone()) {
            let (moves, end) = referee.moves(&at).unwrap_or_else(|why| panic!("{why} in\n{game}"));
            let next = Vec::from_iter(moves.into_iter().map(|(_, next)| next));
            values.extend(end.map(|end| (at.clone(), end.value)));
            waiting.extend(next.clone());
            entry.insert(next);
        }
    }
    loop {
        let known = values.len();
        for (at, next) in graph.iter().filter(|(_, next)| !next.is_empty()) {
            if next.iter().any(|it| values.get(it) == Some(&Value::Loss)) {
                values.insert(at.clone(), Value::Win);
            } else if next.iter().all(|it| values.get(it) == Some(&Value::Win)) {
                values.insert(at.clone(), Value::Loss);
            }
        }
        if values.len() == known {
            break;
        }
    }
    for at in graph.into_keys().filter(|_| is_closed) {
        values.entry(at).or_insert(Value::Draw);
    }
    values
}

fn starts(game: &Game) -> Vec<Position> {
    let count = if game.heaps.is_some() { 3 } else { game.pile_slots() };
    let sizes = Vec::from_iter((0..[32, 9, 7].get(count - 1).copied().unwrap_or(3)).map(Int::from));
    let mut referee = Referee::new(game, &Limits::default());
    tuples(&sizes, count).iter().filter_map(|sizes| referee.start(sizes).unwrap()).collect()
}

/// Panics on a false claim, and returns how many it compared. The only free param may be `K`.
pub fn compare(checked: &Checked) -> usize {
    let Facts::Argument(facts) = checked.facts() else { unreachable!() };
    let (game, limits, mut compared) = (checked.game(), Limits::default(), 0);
    if facts.own.is_some() {
        for (position, value) in solve(game, &starts(game)) {
            let said = facts.value(&position).unwrap();
            assert!(said.is_none_or(|said| said == value), "at {position:?}: {checked}");
        }
    }
    for value in if facts.free.is_empty() { &[0][..] } else { &[0, 1, 2, 3, 4, 5, 7, 13] } {
        let line = |line: &str| match line.starts_with("param K ") && !facts.free.is_empty() {
            true => format!("param K = {value}\n"),
            false => format!("{line}\n"),
        };
        // `assume` may exclude a value for which the rules cannot even be read.
        let text = String::from_iter(game.to_string().lines().map(line));
        let Ok(game) = Game::read(&text, &limits) else { continue };
        let mut evaluator = Evaluator::new(&game.source, &limits);
        let mut plans = Vec::from_iter(facts.plans.iter().map(|plan| plan.bound(&game)));
        plans.retain(|it| it.when.as_ref().is_none_or(|it| evaluator.truth(it).unwrap_or(false)));
        if plans.is_empty() {
            assert!(
                !checked.settles_all_starts() || starts(&game).is_empty(),
                "{value}: {checked}"
            );
            continue;
        }
        let starts = starts(&game);
        let truth = solve(&game, &starts);
        for (plan, start) in plans.iter().flat_map(|plan| starts.iter().map(move |it| (plan, it))) {
            let is_lost = match &plan.claim {
                Claim::Positions(it) => {
                    evaluator.enter(&start.values, start.turn).unwrap();
                    evaluator.truth(&it.theorem).unwrap()
                }
                Claim::Totals(_) => unreachable!("`piles.rs` compares those"),
                Claim::Heaps { value, .. } => {
                    let values = facts.nim_values(value, &start.values).unwrap();
                    let values = values.iter().map(|it| it.to_i64().unwrap());
                    let is_turned =
                        game.stuck == Outcome::NextWins && values.clone().all(|it| it <= 1);
                    (values.fold(0, |all, it| all ^ it) == 0) != is_turned
                }
            };
            let Some(value) = truth.get(start) else { continue };
            let said = if is_lost { Value::Loss } else { Value::Win };
            assert_eq!(said, *value, "at {start:?} in\n{game}\n{checked}");
            compared += 1;
        }
    }
    compared
}
