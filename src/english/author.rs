//! What a proof owes to a person's strategy, and what it adds.

use super::words::code;
use crate::document::blocks::{Block, Document, Text, text};
use crate::read::Strategy;

pub fn credit(strategy: &Strategy) -> Text {
    let added = match (strategy.safe.is_empty(), strategy.plays.is_empty()) {
        _ if strategy.value.is_some() => {
            text!["It gives the nim value; the moves below were filled in."]
        }
        (_, true) => text!["It names no moves, so every opening and reply below was filled in."],
        (true, false) => {
            text!["It gives the moves; the safe positions and the cases below were filled in."]
        }
        (false, false) => text![
            "Wherever none of its ",
            code("play"),
            " lines applies, a move that leaves a safe position was filled in."
        ],
    };
    text!["This proof expands the strategy that is quoted at the end. ", added]
}

pub fn quote(document: &mut Document, strategy: &Strategy) {
    document.heading("The strategy, as it was given");
    let printable = |line: &str| line.replace(char::is_control, " ");
    let lines: Vec<String> = strategy.source.lines().map(printable).collect();
    document.blocks.push(Block::Code(lines.join("\n")));
}
