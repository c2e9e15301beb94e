//! Shortest plays in a graph whose edges are moves.

use std::collections::VecDeque;

use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

/// The shortest way to a wanted position, of at least one move if `must_move`.
pub fn shortest<N, E: Clone + Ord>(
    graph: &DiGraph<N, E>,
    from: NodeIndex,
    wanted: impl Fn(NodeIndex) -> bool,
    must_move: bool,
) -> Vec<E> {
    let mut came_by = FxHashMap::default();
    let mut waiting = VecDeque::from_iter((must_move || !wanted(from)).then_some(from));
    while let Some(node) = waiting.pop_front() {
        let mut edges = Vec::from_iter(graph.edges(node));
        edges.sort_by_key(|edge| edge.weight());
        for edge in edges {
            if wanted(edge.target()) {
                let earlier = |edge: &EdgeReference<'_, E>| came_by.get(&edge.source()).copied();
                let mut labels = Vec::from_iter(
                    std::iter::successors(Some(edge), earlier).map(|it| it.weight().clone()),
                );
                labels.reverse();
                return labels;
            }
            if edge.target() != from && !came_by.contains_key(&edge.target()) {
                came_by.insert(edge.target(), edge);
                waiting.push_back(edge.target());
            }
        }
    }
    Vec::new()
}
