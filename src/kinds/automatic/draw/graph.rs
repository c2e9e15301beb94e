//! The automaton that tells the second player's starts: a node for each state.

use kernel::kinds::automatic::Facts;
use kernel::{Checked, Failure};

use crate::draw::dot::{NODES, arrow, digraph, quoted, too_long};
use crate::english::words::result;

/// The most letters on one line of an arrow's label.
const LETTERS: usize = 4;

pub fn automaton(checked: &Checked, facts: &Facts, all_cases: bool) -> Result<String, Failure> {
    let (game, starts) = (checked.game(), &facts.starts);
    let (winner, machine) = super::telling(game, facts);
    if machine.live.len() > NODES && !all_cases {
        return Err(too_long());
    }
    let mut lines = [
        "rankdir=LR",
        "node [shape=circle, style=filled]",
        "start [shape=plaintext, style=solid]",
        "start -> state0",
    ]
    .map(String::from)
    .to_vec();
    for &state in &machine.live {
        let shape = if machine.accepts_in(state) { ", shape=doublecircle" } else { "" };
        lines.push(format!("state{state} [label={}{shape}]", quoted(machine.state_name(state))));
        for (next, letters) in machine.arrows(state) {
            let rows = letters.chunks(LETTERS).map(|row| row.join(", ")).collect();
            lines.push(arrow(&format!("state{state}"), &format!("state{next}"), rows, all_cases));
        }
    }
    let reading = match game.pile_slots() {
        0 => "There is one start, and it has no digits to follow.".to_string(),
        _ => format!("Write {}, and follow the digits from the left.", machine.input()),
    };
    let verdict = format!("{} if the path ends in a double circle.", result(game, winner, true));
    let mut legend = vec![reading.as_str()];
    if game.pile_slots() > 1 {
        legend.push("A label has one digit of each number; pad them with leading zeros.");
    }
    legend.push(&verdict);
    legend.push(match starts.are_all {
        true => "From any other start that the rules allow, the other player wins.",
        false => "This is a partial result: nothing is shown of other starts.",
    });
    Ok(digraph(checked, legend, lines))
}
