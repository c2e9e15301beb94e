//! What the drawings of all kinds of certificate share: their style, and how large they may be.

use kernel::Failure;

use super::{cannot_draw, quoted};

/// The most kinds that are drawn unasked, and the most lines on an arrow.
pub const NODES: usize = 150;
const LINES: usize = 6;

pub fn too_long() -> Failure {
    cannot_draw(
        "there is no strategy short enough to draw",
        "solve with --all-cases to draw a long one, or with --graph full for the start's positions",
    )
}

/// A graph for `dot` to lay out, from its statements.
pub fn digraph(legend: Vec<&str>, lines: Vec<String>) -> String {
    let header = [
        format!(
            "graph [label={}, labelloc=t, fontname=Helvetica, nodesep=0.5, pad=0.2]",
            quoted(legend)
        ),
        "node [shape=box, style=\"rounded,filled\", fillcolor=\"#e3f0fb\", fontname=Helvetica]"
            .to_string(),
        "edge [fontname=Helvetica, fontsize=11]".to_string(),
    ];
    let body: String = header.iter().chain(&lines).map(|line| format!("  {line};\n")).collect();
    format!("// Render with: dot -Tsvg FILE -o strategy.svg\ndigraph strategy {{\n{body}}}\n")
}

pub fn arrow_label(mut labels: Vec<String>, all_cases: bool) -> String {
    if !all_cases && labels.len() > LINES {
        let more = labels.drain(LINES - 1..).len();
        labels.push(format!("and {more} more"));
    }
    // The spaces keep a label off its arrow.
    quoted(labels.iter().map(|label| format!("  {label}  ")))
}
