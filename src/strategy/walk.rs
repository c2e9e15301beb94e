//! Follows a strategy through every play from one start, the shortest first.

use std::fmt::Write;
use std::sync::Arc;

use indexmap::IndexSet;
use kernel::kinds::finite::certificate::{Finite, Rows, Status};
use kernel::{Failure, Game, Label, Limit, Limits, Player, Position};
use petgraph::algo::{kosaraju_scc, toposort};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxBuildHasher;

use super::follow::Follower;
use crate::read::Strategy;
use crate::solve::paths::shortest;

/// From how many positions on cycles the shortest way round is sought.
const CYCLES_TRIED: usize = 200;

/// What it costs to keep a move, in steps of the referee.
const STEPS_FOR_AN_EDGE: u64 = 4;

type Plays = DiGraph<(), Label>;

/// The certificate for the start, or the shortest play that breaks the strategy.
pub fn walk(
    follower: &mut Follower,
    start: &Position,
    limits: &Limits,
) -> Result<Result<Finite, Vec<Label>>, Failure> {
    // Each position comes with whether the claimed winner is to move.
    let mut nodes = IndexSet::<_, FxBuildHasher>::from_iter([(
        start.clone(),
        follower.strategy.claim == Player::First,
    )]);
    let mut graph = Plays::new();
    let (root, mut done) = (graph.add_node(()), 0);
    while let Some((position, ours)) = nodes.get_index(done).cloned() {
        let node = NodeIndex::new(done);
        let Ok(moves) = follower.options(&position, ours)? else {
            return Ok(Err(shortest(&graph, root, |other| other == node, false)));
        };
        for (label, next) in moves {
            let (index, new) = nodes.insert_full((next, !ours));
            let target = if new { graph.add_node(()) } else { NodeIndex::new(index) };
            graph.add_edge(node, target, label);
        }
        limits
            .allow(Limit::Moves, follower.work() + STEPS_FOR_AN_EDGE * graph.edge_count() as u64)?;
        limits.allow_table(nodes.len(), 150 + 16 * start.values.len())?;
        limits.allow(Limit::Megabytes, graph.edge_count() / 8_000)?;
        done += 1;
    }
    let Ok(order) = toposort(&graph, None) else { return Ok(Err(shortest_loop(&graph, root))) };
    let mut ranks = vec![0_usize; nodes.len()];
    for node in order.into_iter().rev() {
        ranks[node.index()] =
            graph.neighbors(node).map(|next| ranks[next.index()] + 1).max().unwrap_or(0);
    }
    let mut rows = Vec::from_iter(nodes.iter().enumerate());
    rows.sort_unstable_by_key(|(_, node)| *node);
    let (game, mut text) = (follower.game, String::new());
    let partisan = game.is_partisan();
    for (index, (position, ours)) in rows {
        let words = position
            .values
            .iter()
            .map(ToString::to_string)
            .chain(partisan.then(|| position.turn.to_string()));
        let status = if *ours { Status::Won } else { Status::Lost };
        _ = write!(
            text,
            "{}: {} in {}",
            Vec::from_iter(words).join(" "),
            status.words(),
            ranks[index]
        );
        let label =
            graph.edges(NodeIndex::new(index)).map(|edge| edge.weight()).min().filter(|_| *ours);
        text.extend(label.map(|label| format!(" by {}", game.label_text(label))));
        text.push('\n');
    }
    Ok(Ok(Finite { complete: false, stops_at_wins: false, positions: Rows::Text(Arc::new(text)) }))
}

/// The shortest play that breaks the strategy, if one is found within the limits.
pub fn broken_by(
    game: &Game,
    strategy: &Strategy,
    start: &Position,
    limits: &Limits,
) -> Option<Vec<Label>> {
    walk(&mut Follower::new(game, strategy, limits), start, limits).ok()?.err()
}

/// The shortest play that comes back to one of its own positions.
fn shortest_loop(graph: &Plays, root: NodeIndex) -> Vec<Label> {
    let mut on_cycles =
        Vec::from_iter(kosaraju_scc(graph).into_iter().filter(|part| part.len() > 1).flatten());
    // Positions were numbered in the order of their distance from the start.
    on_cycles.sort_unstable();
    let loops = on_cycles.into_iter().take(CYCLES_TRIED).map(|node| {
        [
            shortest(graph, root, |other| other == node, false),
            shortest(graph, node, |other| other == node, true),
        ]
        .concat()
    });
    loops.min_by_key(Vec::len).unwrap_or_default()
}
