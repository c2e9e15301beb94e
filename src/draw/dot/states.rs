//! The start's whole state graph: one node for each position, and one edge for each move.

use std::collections::{BTreeSet, HashMap};

use kernel::{Checked, Diagnostic, Failure, Game, Limit, Limits, Position, Referee, Remedy, Value};
use petgraph::graph::DiGraph;
use petgraph::visit::{DfsPostOrder, Walker};

use super::quoted;
use crate::document;
use crate::kinds::solved;

const HEADER: &str = "\
// Every node has fixed coordinates, in rows by pile size, so no layout has to be computed.
// Render with: neato -n2 -Tsvg FILE -o graph.svg (a tall graph is too large for a PNG).
digraph states {
  node [style=filled, fontname=Helvetica, fontsize=10, fixedsize=true];
  edge [fontname=Helvetica, fontsize=8, color=gray60, fontcolor=gray30, arrowsize=0.6];
";

const LEGEND: [&str; 4] = [
    "For the player to move, an ellipse is won,",
    "a box with a double border is lost, and a dashed hexagon is drawn.",
    "A bold arrow leads from a won position to a lost one.",
    "The start is at the top, with a thick border.",
];

/// What a node and an edge cost while the graph is written, in bytes.
const NODE_BYTES: usize = 1000;
const EDGE_BYTES: usize = 400;
/// Lengths, in points.
const LETTER_WIDTH: usize = 7;
const LINE_HEIGHT: usize = 12;
const PADDING: usize = 10;
const GAP: usize = 64;
const ARROWHEAD: usize = 6;
/// With one position for each size, nodes stand at the squares modulo this prime, so that of any
/// so many in a row no three are in line, and arrows pass by the nodes between their ends.
const SPREAD: usize = 7;

struct Graph {
    /// The start comes first.
    positions: Vec<Position>,
    moves: Vec<(usize, usize, String)>,
}

pub fn state_graph(checked: &Checked, limits: &Limits) -> Result<String, Failure> {
    let game = checked.game();
    let Some(verdict) = checked.verdict() else {
        return Err(crate::emit::no_start("the full graph"));
    };
    let solved = solved(checked);
    let rows = solved.rows_of_sizes(&verdict.start);
    // A hopeless graph is refused before it is walked.
    let least = rows.unwrap_or(1);
    limits.allow(Limit::Positions, least)?;
    limits.allow(Limit::Megabytes, least.saturating_mul(NODE_BYTES) / 1_000_000)?;
    let graph = Graph::explore(game, &verdict.start, limits)?;
    let values = graph.positions.iter().map(|position| solved.value(position));
    let values: Vec<Value> = values.collect::<Option<_>>().ok_or_else(|| {
        let refusal = Diagnostic::new("this certificate does not give the value of every position");
        Failure::unsolved(refusal.remedy(Remedy::FullGraph))
    })?;
    let labels: Vec<Vec<String>> = graph.positions.iter().map(|at| label(game, at)).collect();
    let widest = labels.iter().flatten().map(String::len).max();
    let width = LETTER_WIDTH * widest.unwrap_or(0) + 2 * PADDING;
    let height = LINE_HEIGHT * labels.iter().map(Vec::len).max().unwrap_or(1) + 2 * PADDING;
    let legend = quoted([document::title(checked)].into_iter().chain(LEGEND));
    let inches = |points: usize| format!("{}.{:02}", points / 72, points % 72 * 100 / 72);
    let mut dot = format!(
        "{HEADER}  node [width={}, height={}];\n  graph [label={legend}, labelloc=t, \
         fontname=Helvetica, layout=nop2, outputorder=edgesfirst];\n",
        inches(width),
        inches(height)
    );
    let point = |(column, row)| (column * (width + GAP), row * (height + GAP));
    let places = if rows.is_some() { graph.grid() } else { graph.layers() };
    let points: Vec<(usize, usize)> = places.into_iter().map(point).collect();
    for (index, (x, y)) in points.iter().enumerate() {
        let look = match values[index] {
            Value::Win => "shape=ellipse, fillcolor=\"#e3f0fb\"",
            Value::Loss => "shape=box, peripheries=2, fillcolor=\"#f9c99b\"",
            Value::Draw => "shape=hexagon, style=\"filled,dashed\", fillcolor=\"#eeeeee\"",
        };
        let start = if index == 0 { ", penwidth=3" } else { "" };
        let label = quoted(&labels[index]);
        dot += &format!("  p{index} [label={label}, pos=\"{x},{y}\", {look}{start}];\n");
    }
    for (index, (from, to, label)) in graph.moves.iter().enumerate() {
        let wins = values[*from] == Value::Win && values[*to] == Value::Loss;
        let look = if wins { ", style=bold, color=black" } else { "" };
        let place = route(points[*from], points[*to], height, index);
        dot += &format!("  p{from} -> p{to} [label={label}{place}{look}];\n");
    }
    Ok(dot + "}\n")
}

/// A line for each pile or memory; an array, or the heaps, stay on one.
fn label(game: &Game, position: &Position) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for part in game.position_text(position).split(", ") {
        match lines.last_mut() {
            Some(last) if part.starts_with(|first: char| first.is_ascii_digit()) => {
                *last += &format!(", {part}")
            }
            _ => lines.push(part.to_string()),
        }
    }
    lines
}

/// The line and the label of an arrow that goes down: from the foot of one node to the head of the
/// other. Graphviz would take half a minute to work them out for forty thousand arrows.
fn route(
    (x, y): (usize, usize),
    (to_x, to_y): (usize, usize),
    height: usize,
    index: usize,
) -> String {
    if to_y >= y {
        return String::new();
    }
    let (foot, head) = (y - height / 2, to_y + height / 2);
    let at = |down: usize| {
        let across = (x * (foot - head - down) + to_x * down) / (foot - head);
        format!("{across},{}", foot - down)
    };
    let length = (x.abs_diff(to_x).pow(2) + (foot - head).pow(2)).isqrt();
    let (start, end) = (at(0), at(foot - head - (foot - head) * ARROWHEAD / length - 1));
    // Arrows that leave a node side by side have their labels at different heights.
    let label = at(GAP * (index % 5 + 1) / 6);
    format!(", pos=\"e,{to_x},{head} {start} {start} {end} {end}\", lp=\"{label}\"")
}

impl Graph {
    fn explore(game: &Game, start: &Position, limits: &Limits) -> Result<Graph, Failure> {
        let mut referee = Referee::new(game, limits);
        let mut graph = Graph { positions: vec![start.clone()], moves: Vec::new() };
        let mut numbers = HashMap::from([(start.clone(), 0)]);
        // Huge sizes make every position, and every label, longer.
        let digits: usize = start.values.iter().map(|value| value.to_string().len() + 8).sum();
        let mut from = 0;
        while from < graph.positions.len() {
            for (label, next) in referee.moves(&graph.positions[from])?.0 {
                let to = *numbers.entry(next).or_insert_with_key(|next| {
                    graph.positions.push(next.clone());
                    graph.positions.len() - 1
                });
                graph.moves.push((from, to, quoted([game.label_text(&label)])));
            }
            let bytes =
                graph.positions.len() * (NODE_BYTES + 4 * digits) + graph.moves.len() * EDGE_BYTES;
            limits.allow(Limit::Positions, graph.positions.len())?;
            limits.allow(Limit::Megabytes, bytes / 1_000_000)?;
            from += 1;
        }
        Ok(graph)
    }

    /// The column and the row of each position, such that only moves that close a cycle go up.
    fn layers(&self) -> Vec<(usize, usize)> {
        let mut graph = DiGraph::<(), (), usize>::default();
        graph.add_node(());
        graph.extend_with_edges(self.moves.iter().map(|(from, to, _)| (*from, *to)));
        let finished = DfsPostOrder::new(&graph, 0.into()).iter(&graph);
        let order: Vec<_> = finished.collect();
        let (mut depths, mut placed) = (vec![0; order.len()], vec![false; order.len()]);
        for from in order.into_iter().rev() {
            placed[from.index()] = true;
            for to in graph.neighbors(from).filter(|to| !placed[to.index()]) {
                depths[to.index()] = depths[to.index()].max(depths[from.index()] + 1);
            }
        }
        let deepest = depths.iter().copied().max().unwrap_or(0);
        let mut filled = vec![0; deepest + 1];
        let place = |depth: usize| {
            filled[depth] += 1;
            ((depth % SPREAD).pow(2) % SPREAD + filled[depth] - 1, deepest - depth)
        };
        depths.into_iter().map(place).collect()
    }

    /// The column and the row of each position: a row for each size, counted from the smallest,
    /// and a column for each content of the memory.
    fn grid(&self) -> Vec<(usize, usize)> {
        let size = |at: &Position| at.values[0].clone();
        let rest = |at: &Position| (at.turn, at.values[1..].to_vec());
        let rows = Vec::from_iter(self.positions.iter().map(size).collect::<BTreeSet<_>>());
        let columns = Vec::from_iter(self.positions.iter().map(rest).collect::<BTreeSet<_>>());
        let place = |position: &Position| {
            let row = rows.partition_point(|other| *other < size(position));
            match columns.len() {
                1 => ((row % SPREAD).pow(2) % SPREAD, row),
                _ => (columns.partition_point(|other| *other < rest(position)), row),
            }
        };
        self.positions.iter().map(place).collect()
    }
}
