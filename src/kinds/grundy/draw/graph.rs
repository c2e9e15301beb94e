//! Single heaps with their nim values, and the moves that account for each value.

use std::collections::BTreeMap;

use kernel::kinds::grundy::{Facts, Repeats};
use kernel::{Checked, Failure, Int, Player, Position, comma_separated};

use crate::draw::dot::{arrow, digraph, quoted, too_long};
use crate::kinds::finite::explain::referee;

/// The largest heap that is drawn unasked.
const LARGEST: usize = 40;
/// The largest that is drawn of a period that ends later than that.
const SAMPLE: usize = 20;

pub fn nim_values(checked: &Checked, facts: &Facts, all_cases: bool) -> Result<String, Failure> {
    let (game, listed) = (checked.game(), &facts.evidence.values.0);
    let values = match facts.repeats {
        _ if all_cases || listed.len() <= LARGEST + 1 => listed,
        Some(_) => &listed[..=SAMPLE],
        None => return Err(too_long()),
    };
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
            lines.push(arrow(
                &format!("heap{heap}"),
                &to,
                vec![game.label_text(&label)],
                all_cases,
            ));
        }
    }
    let scope = match facts.repeats {
        Some(Repeats { preperiod, period, .. }) => {
            format!("The values have period {period} from heap {preperiod} on.")
        }
        None => "No period was proved.".to_string(),
    };
    let mut drawn = format!("{scope} Heaps up to {} are drawn", values.len() - 1);
    if values.len() < listed.len() {
        drawn += &format!("; --all-cases goes up to {}", listed.len() - 1);
    }
    drawn.push('.');
    let legend = vec![
        "From each heap, one move is drawn to each smaller nim value; none reaches its own.",
        "A heap with a double border has value 0, and is lost for the player to move.",
        &drawn,
    ];
    Ok(digraph(checked, legend, lines))
}
