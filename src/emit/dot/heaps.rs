//! Single heaps with their nim values, and the moves that account for each value.

use std::collections::BTreeMap;

use super::quoted;
use super::strategy::{digraph, too_long};
use crate::check::grundy::Facts;
use crate::check::{Checked, Failure};
use crate::explain::{self, finite::referee};
use crate::rules::{Int, Player, Position, comma_separated};

/// The largest heap that is drawn unasked.
const LARGEST: usize = 40;

pub fn nim_values(checked: &Checked, facts: &Facts, all_cases: bool) -> Result<String, Failure> {
    let (game, values) = (checked.game(), &facts.evidence.values.0);
    if values.len() > LARGEST + 1 && !all_cases {
        return Err(too_long());
    }
    let (mut referee, mut lines) = (referee(game), Vec::new());
    for (heap, value) in values.iter().enumerate() {
        let label = quoted([format!("heap {heap}"), format!("value {value}")]);
        let lost = if *value == 0 { ", peripheries=2, fillcolor=\"#f9c99b\"" } else { "" };
        lines.push(format!("heap{heap} [label={label}{lost}]"));
        let sizes = Vec::from_iter((heap > 0).then(|| Int::from(heap)));
        let mut witnesses = BTreeMap::new();
        referee.expand(&Position { values: sizes, turn: Player::First }, |step| {
            if let Some(sum) = facts.nim_sum(&step.next.values).filter(|sum| sum < value) {
                witnesses.entry(sum).or_insert_with(|| (step.label(), step.next.values.clone()));
            }
        })?;
        for (sum, (label, left)) in witnesses {
            let to = match left.as_slice() {
                [] => "heap0".to_string(),
                [only] => format!("heap{only}"),
                several => {
                    let name = format!("heaps {}", comma_separated(several));
                    let label = quoted([name.clone(), format!("nim-sum {sum}")]);
                    lines.push(format!("{} [label={label}, style=dashed]", quoted([&name])));
                    quoted([name])
                }
            };
            let label = quoted([format!("  {}  ", game.label_text(&label))]);
            lines.push(format!("heap{heap} -> {to} [label={label}]"));
        }
    }
    let legend = vec![
        explain::title(checked),
        "From each heap, one move is drawn to each smaller nim value; none reaches its own.",
        "A heap with a double border has value 0, and is lost for the player to move.",
    ];
    Ok(digraph(legend, lines))
}
