//! Graphs for Graphviz: the strategy on its kinds of position, or every position of one game.

pub mod drawing;
mod states;

use kernel::{Checked, Diagnostic, Facts, Failure};

pub use states::state_graph;

/// The longest piece of a string, in characters. Graphviz refuses one of more than 16 kB.
const PIECE: usize = 2000;

/// What the proof rests on, for each kind of certificate.
pub fn strategy(checked: &Checked, all_cases: bool) -> Result<String, Failure> {
    match checked.facts() {
        Facts::Periodic(facts) => {
            crate::kinds::periodic::draw::graph::strategy(checked, facts, all_cases)
        }
        Facts::Automatic(facts) => {
            crate::kinds::automatic::draw::graph::drawn(checked, facts, all_cases)
        }
        Facts::Finite(listing) => {
            crate::kinds::finite::draw::graph::strategy(checked, listing, all_cases)
        }
        Facts::Grundy(facts) => {
            crate::kinds::grundy::draw::graph::nim_values(checked, facts, all_cases)
        }
    }
}

/// Lines of plain text as one DOT string.
pub fn quoted(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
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
    Failure::unsolved(Diagnostic::new(reason).help(help))
}
