//! Graphs for Graphviz: the strategy on its kinds of position, or every position of one game.

mod states;

use kernel::{Checked, Diagnostic, Failure, Remedy};

use crate::document;

pub use states::state_graph;

/// The style of a box from which the strategy only avoids losing, and what the legend says of it.
pub const DASHED: &str = ", style=\"rounded,dashed\"";
pub const DASHED_LEGEND: &str = "From a solid box we win; from a dashed one we do not lose.";

/// The most nodes that are drawn unasked, and the most lines on an arrow.
pub const NODES: usize = 150;
const LINES: usize = 6;
/// The longest piece of a string, in characters. Graphviz refuses one of more than 16 kB.
const PIECE: usize = 2000;

pub fn too_long() -> Failure {
    let refusal = Diagnostic::new("there is no strategy short enough to draw");
    Failure::unsolved(
        refusal.help("the full graph shows the start's positions").remedy(Remedy::AllCases),
    )
}

/// A graph for `dot` to lay out, from its statements. The legend goes below the game's title.
pub fn digraph(checked: &Checked, legend: Vec<&str>, lines: Vec<String>) -> String {
    let label = quoted([document::title(checked)].into_iter().chain(legend));
    let header = [
        format!("graph [label={label}, labelloc=t, fontname=Helvetica, nodesep=0.5, pad=0.2]"),
        "node [shape=box, style=\"rounded,filled\", fillcolor=\"#e3f0fb\", fontname=Helvetica]"
            .to_string(),
        "edge [fontname=Helvetica, fontsize=11]".to_string(),
    ];
    let body: String = header.iter().chain(&lines).map(|line| format!("  {line};\n")).collect();
    format!("// Render with: dot -Tsvg FILE -o strategy.svg\ndigraph strategy {{\n{body}}}\n")
}

pub fn arrow(from: &str, to: &str, mut labels: Vec<String>, all_cases: bool) -> String {
    if !all_cases && labels.len() > LINES {
        let more = labels.drain(LINES - 1..).len();
        labels.push(format!("and {more} more"));
    }
    // The spaces keep a label off its arrow.
    format!("{from} -> {to} [label={}]", quoted(labels.iter().map(|label| format!("  {label}  "))))
}

/// The node `start`.
pub fn start_node(position: &str) -> String {
    format!("start [label={}, shape=ellipse, style=bold]", quoted(["start", position]))
}

/// A node at which the game is over.
pub fn end_node(name: &str, label: &str) -> String {
    format!("{name} [label=\"{label}\", shape=doubleoctagon, style=solid]")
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
