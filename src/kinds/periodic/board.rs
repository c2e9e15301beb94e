//! A periodic certificate, for the board.

use kernel::certificate::Goal;
use kernel::kinds::periodic::certificate::{Class, Column, Condition, Strategy, Table};
use kernel::{Facts, Game, Player};
use serde_json::{Map, Value as Json, json};

use super::explain::class_names;
use crate::board::{key, terms::turn};
use crate::kinds::Method;
use crate::solve::budget::Budget;
use crate::solve::{Detail, Request};

/// The most positions whose values go into a page, at a letter each.
const MOST_VALUES: usize = 300_000;

/// The strategy that the proof describes.
pub fn classes(game: &Game, strategy: &Strategy) -> Json {
    let names = game.slot_names();
    let condition = |Condition { name, values }: &Condition| {
        let values = values.iter().map(ToString::to_string);
        json!([names.iter().position(|it| it == name), Json::from_iter(values)])
    };
    let class = |(class, name): (&Class, String)| {
        json!({
            "kind": name.split('_').next(),
            "sizes": class.sizes,
            "memory": Json::from_iter(class.memory.iter().map(condition)),
            "turn": class.turn.map(|it| turn(it.into())),
            "wins": class.goal == Goal::Win,
            "cases": Json::from_iter(class.cases.iter().map(|it| json!([it.label, it.reply]))),
        })
    };
    let starts = strategy.claims.iter().flat_map(|claim| &claim.starts);
    json!({
        "form": "classes",
        "period": strategy.period,
        "classes": Json::from_iter(strategy.classes.iter().zip(class_names(strategy)).map(class)),
        "openings": Vec::from_iter(starts.filter(|it| it.opening.is_some())),
    })
}

/// The value of every position, unless they are too many.
pub fn values(table: &Table) -> Option<Json> {
    let rows = table.threshold + table.period;
    (rows.saturating_mul(table.columns.len()) <= MOST_VALUES).then_some(())?;
    let column = |Column { memory, turn, lost, drawn, ranks }: &Column| {
        let letter = |row| match (lost.get(row), drawn.get(row)) {
            (true, _) => 'L',
            (_, true) => 'D',
            _ => 'W',
        };
        let values = String::from_iter((0..rows).map(letter));
        (
            key(memory, turn.map_or(Player::First, Into::into)),
            json!({"values": values, "ranks": ranks}),
        )
    };
    let columns = Map::from_iter(table.columns.iter().map(column));
    Some(
        json!({"form": "period", "threshold": table.threshold, "period": table.period, "columns": columns}),
    )
}

/// The same, found and checked afresh. A strategy says nothing of what follows a slip.
pub fn solved_again(game: &Game) -> Option<Json> {
    let request = Request { detail: Detail::Complete, ..Request::default() };
    let mut search = Method::Periodic.for_all_starts(game, None, true, &request)?;
    let checked = search.run(Budget::MOMENT, &mut Vec::new()).ok()??;
    let Facts::Periodic(facts) = checked.facts() else { return None };
    values(super::Periodic { checked: &checked, facts }.table()?)
}
