//! The whole state graph of one start, built with petgraph and solved backwards from its ends.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use kernel::{Failure, Game, Limits, Position, Referee, Value};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxBuildHasher;

use super::retrograde::{self, Id, Score, UNDECIDED};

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
    let mut nodes = Nodes::default();
    nodes.find_or_add(&mut graph, start);
    let mut ends = Vec::new();
    let mut position = Position::default();
    let mut next = 0;
    while next < graph.node_count() {
        let node = NodeIndex::new(next);
        position.values.clone_from(&graph[node].position.values);
        position.turn = graph[node].position.turn;
        let end = referee.expand(&position, |step| {
            let target = nodes.find_or_add(&mut graph, step.next);
            graph.add_edge(node, target, ());
        })?;
        ends.push(end.map_or(UNDECIDED, |end| Score { value: end.value, length: 0 }));
        limits.allow_table(graph.node_count(), 100 + 32 * start.values.len())?;
        next += 1;
    }
    let moves = |id| graph.neighbors(NodeIndex::from(id)).map(|target| target.index() as Id);
    let scores = retrograde::solve(moves, ends);
    graph.node_weights_mut().zip(scores).for_each(|(node, score)| node.value = score.value);
    Ok(graph)
}

/// Finds a position's node, with no second copy of the position.
#[derive(Default)]
struct Nodes(HashTable<(u64, NodeIndex)>);

impl Nodes {
    fn find_or_add(&mut self, graph: &mut StateGraph, position: &Position) -> NodeIndex {
        let hash = FxBuildHasher.hash_one(position);
        let same =
            |entry: &(u64, NodeIndex)| entry.0 == hash && graph[entry.1].position == *position;
        let entry = self.0.entry(hash, same, |entry| entry.0);
        let add =
            || (hash, graph.add_node(Node { position: position.clone(), value: Value::Draw }));
        entry.or_insert_with(add).get().1
    }
}
