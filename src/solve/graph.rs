//! The whole state graph of one start, built with petgraph and solved backwards from its ends.

use std::collections::VecDeque;

use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

use crate::check::Failure;
use crate::rules::{Game, Limits, Position, Referee, Value};

pub struct Node {
    pub position: Position,
    /// For the player to move. What cannot be won or lost stays a draw.
    pub value: Value,
}

pub type StateGraph = DiGraph<Node, ()>;

/// Every position that the start reaches, with one edge for each move, and its value.
pub fn solve(game: &Game, start: &Position, limits: &Limits) -> Result<StateGraph, Failure> {
    let mut graph = StateGraph::new();
    let mut referee = Referee::new(game, limits);
    let unsolved = |position: &Position| Node { position: position.clone(), value: Value::Draw };
    let mut nodes = FxHashMap::from_iter([(start.clone(), graph.add_node(unsolved(start)))]);
    let mut decided = VecDeque::new();
    let mut next = 0;
    while next < graph.node_count() {
        let node = NodeIndex::new(next);
        let end = referee.expand(&graph[node].position.clone(), |step| {
            let target = nodes.get(step.next).copied().unwrap_or_else(|| {
                let target = graph.add_node(unsolved(step.next));
                nodes.insert(step.next.clone(), target);
                target
            });
            graph.add_edge(node, target, ());
        })?;
        if let Some(end) = end.filter(|end| end.value != Value::Draw) {
            graph[node].value = end.value;
            decided.push_back(node);
        }
        limits.allow_table(graph.node_count(), 100 + 32 * start.values.len())?;
        next += 1;
    }
    work_backwards(&mut graph, decided);
    Ok(graph)
}

/// A position is won once a move leads to a lost one, and lost once all its moves lead to won ones.
fn work_backwards(graph: &mut StateGraph, mut decided: VecDeque<NodeIndex>) {
    let mut hopes: Vec<usize> =
        graph.node_indices().map(|node| graph.edges(node).count()).collect();
    while let Some(node) = decided.pop_front() {
        let value = graph[node].value.reversed();
        let mut parents = graph.neighbors_directed(node, Direction::Incoming).detach();
        while let Some(parent) = parents.next_node(graph) {
            hopes[parent.index()] -= 1;
            if graph[parent].value == Value::Draw
                && (value == Value::Win || hopes[parent.index()] == 0)
            {
                graph[parent].value = value;
                decided.push_back(parent);
            }
        }
    }
}
