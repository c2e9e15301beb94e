//! The whole state graph of one start, built with petgraph and solved backwards from its ends.

use indexmap::IndexSet;
use kernel::{Failure, Game, Limits, Position, Referee, Value};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxBuildHasher;

use super::layers::{Layers, Spot};

/// A start's graph with more moves than this costs more than the sweep that it would save.
/// So its nodes and edges can be numbered in 16 bits, which halves the memory to be touched.
const MOST_MOVES: usize = 60_000;
const MOST_SPOTS: usize = 1_000_000;

/// The values that were read off a graph, by size and then state.
pub type Known = Vec<Option<Value>>;

/// Every position that the start reaches, with one edge for each move, and its value. `None` if
/// the graph is large, or if a move may take nothing.
pub fn solve(start: &Position, layers: &Layers, log: &mut Vec<String>) -> Option<Known> {
    let start = layers.spot(start).filter(|it| it.size <= MOST_MOVES && !layers.has_passes)?;
    let moves = (0..=start.size).map(|size| layers.at(size).move_count() + 1).sum();
    let width = layers.states.len();
    let spots = width.saturating_mul(start.size + 1);
    if moves > MOST_MOVES || spots > MOST_SPOTS {
        return None;
    }
    let place = |spot: Spot| spot.size * width + spot.state;
    let mut graph = DiGraph::<Value, (), u16>::with_capacity(spots.min(moves), moves);
    let mut nodes: Vec<Option<NodeIndex<u16>>> = vec![None; spots];
    nodes[place(start)] = Some(graph.add_node(Value::Loss));
    for size in (0..=start.size).rev() {
        for cell in &layers.at(size).cells {
            let spot = Spot { size, state: cell.state };
            let Some(node) = nodes[place(spot)] else { continue };
            graph[node] = cell.over.unwrap_or(Value::Loss);
            for hop in &cell.hops {
                let target = &mut nodes[place(spot.after(hop))];
                let target = *target.get_or_insert_with(|| graph.add_node(Value::Loss));
                graph.add_edge(node, target, ());
            }
        }
    }
    let (positions, moves) = (graph.node_count(), graph.edge_count());
    log.push(format!("the state graph of the start has {positions} positions and {moves} moves"));
    // Every move lowers the size, so its target has been valued.
    let mut value = |node: &NodeIndex<u16>| {
        let mut best = graph[*node];
        for target in graph.neighbors(*node) {
            match graph[target] {
                Value::Loss => best = Value::Win,
                Value::Draw if best == Value::Loss => best = Value::Draw,
                _ => {}
            }
        }
        graph[*node] = best;
        best
    };
    Some(nodes.iter().map(|node| node.as_ref().map(&mut value)).collect())
}

/// Fails at the error in the rules that is nearest to the start, if there is one within the limits.
pub fn explore(game: &Game, start: &Position, limits: &Limits) -> Result<(), Failure> {
    let mut referee = Referee::new(game, limits);
    let mut positions = IndexSet::<_, FxBuildHasher>::from_iter([start.clone()]);
    let mut next = 0;
    while let Some(position) = positions.get_index(next).cloned() {
        referee.expand(&position, |step| _ = positions.insert(step.next.clone()))?;
        limits.allow_table(positions.len(), 100 + 32 * start.values.len())?;
        next += 1;
    }
    Ok(())
}
