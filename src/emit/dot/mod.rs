//! Graphs for Graphviz: the strategy on its kinds of position, or every position of one game.

mod automaton;
mod finite;
mod heaps;
mod states;
mod strategy;

use crate::check::Failure;
use crate::rules::Diagnostic;

pub use states::state_graph;
pub use strategy::strategy;

/// The longest piece of a string, in characters. Graphviz refuses one of more than 16 kB.
const PIECE: usize = 2000;

/// Lines of plain text as one DOT string.
fn quoted(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let (mut quoted, mut written) = (String::from('"'), 0);
    for (index, line) in lines.into_iter().enumerate() {
        quoted.push_str(if index == 0 { "" } else { "\\n" });
        for character in line.as_ref().chars() {
            written += 1;
            if written % PIECE == 0 {
                quoted.push_str("\" + \"");
            }
            match character {
                '"' | '\\' => quoted.extend(['\\', character]),
                // Graphviz reads HTML entities even in plain labels.
                '&' => quoted.push_str("&amp;"),
                _ if character.is_control() => quoted.push(' '),
                _ => quoted.push(character),
            }
        }
    }
    quoted + "\""
}

fn cannot_draw(reason: &str, help: &str) -> Failure {
    Failure::Unsolved(Box::new(Diagnostic::new(reason).help(help)))
}
