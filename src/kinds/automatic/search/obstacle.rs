//! Says what stands in the way of an argument for all starts, in terms that a user can act on.

use std::collections::{BTreeMap, BTreeSet};

use kernel::automata::decide::Decider;
use kernel::{Error, Game, Int, Label, Limits, Position, Referee};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::frame::Frame;
use super::samples;
use crate::solve::cube::cube;
use crate::solve::paths::shortest;

/// How many starts are searched for play that goes round, and how many positions from them all.
const STARTS: usize = 250;
const POSITIONS: usize = 3_000;
/// The longest such play that is looked for.
const LONGEST_LOOP: usize = 6;
/// The greatest lower bound on a pile that is suggested.
const HIGHEST_FLOOR: i64 = 2;

pub enum Obstacle {
    Fault(Position),
    Draw(Position),
    NoRank,
}

impl Obstacle {
    pub fn explain(&self, frame: &Frame, limits: &Limits) -> String {
        let game = frame.game;
        match self {
            Obstacle::Fault(position) => {
                let at = game.position_text(position);
                let what = match Referee::new(game, limits).moves(position).map_err(|it| *it) {
                    Err(Error::Rules(error)) => format!(": {}", error.message),
                    _ => String::new(),
                };
                format!("the rules are in error at {at}, which some start may reach{what}")
            }
            Obstacle::Draw(position) => {
                format!(
                    "the game is drawn at {}, which some start may reach",
                    game.position_text(position)
                )
            }
            Obstacle::NoRank => {
                let Some((position, labels)) = a_loop(frame) else {
                    return "it was not proved that play always ends: no sum of the position's numbers was found that falls with every move".to_string();
                };
                let moves =
                    Vec::from_iter(labels.iter().map(|it| format!("`{}`", game.label_text(it))));
                let advice = excluding_loops(game, limits)
                    .map(|condition| format!("; `assume {condition}` excludes such play"));
                format!(
                    "play can go round for ever: from {}, playing {} comes back there{}",
                    game.position_text(&position),
                    moves.join(" and then "),
                    advice.unwrap_or_default()
                )
            }
        }
    }
}

/// A position that play reaches from a small start, with moves that lead back to it.
fn a_loop(frame: &Frame) -> Option<(Position, Vec<Label>)> {
    let mut referee = samples::referee(frame);
    let starts = cube(frame.game.pile_slots().min(10), STARTS).chain(frame.game.start_sizes());
    let starts = starts.filter(|piles| piles.len() == frame.game.pile_slots());
    let mut seen = BTreeSet::from_iter(starts.filter_map(|piles| referee.start(&piles).ok()?));
    let mut positions = Vec::from_iter(seen.iter().cloned());
    let mut moves = BTreeMap::new();
    while let Some(position) =
        positions.get(moves.len()).filter(|_| moves.len() < POSITIONS).cloned()
    {
        let legal = referee.moves(&position).map(|(legal, _)| legal).unwrap_or_default();
        positions.extend(
            legal.iter().map(|(_, next)| next).filter(|next| seen.insert((*next).clone())).cloned(),
        );
        moves.insert(position, legal);
    }
    let mut graph = DiGraph::<&Position, &Label>::new();
    let nodes = BTreeMap::from_iter(moves.keys().map(|it| (it, graph.add_node(it))));
    for (position, legal) in &moves {
        for (label, next) in legal.iter().filter(|(_, next)| nodes.contains_key(next)) {
            graph.add_edge(nodes[position], nodes[next], label);
        }
    }
    let parts = kosaraju_scc(&graph).into_iter();
    let on_loops = parts.filter(|part| part.len() > 1 || graph.contains_edge(part[0], part[0]));
    let node = on_loops.flatten().min()?;
    let labels = shortest(&graph, node, |other| other == node, true);
    (labels.len() <= LONGEST_LOOP)
        .then(|| (graph[node].clone(), labels.into_iter().cloned().collect()))
}

/// Lower bounds on the piles that the given start meets, and under which play is proved to end.
fn excluding_loops(game: &Game, limits: &Limits) -> Option<String> {
    let (names, start) = (game.slot_names(), game.start_sizes());
    let ends = |bounds: &[String]| {
        let mut game = game.clone();
        let condition = game.read_condition(&bounds.join(" and "), limits).ok()?;
        game.assumptions.push((condition, <_>::default()));
        let frame = Frame::new(&game, limits).ok()?;
        frame.try_argument(&mut Decider::new(frame.space.numeration, limits)).ok()?.ok().map(drop)
    };
    (1..=HIGHEST_FLOOR).find_map(|floor| {
        let meets =
            |slot: &usize| start.as_ref().is_none_or(|start| start[*slot] >= Int::from(floor));
        let slots = (0..game.pile_slots()).filter(meets);
        let mut bounds = Vec::from_iter(slots.map(|slot| format!("{} >= {floor}", names[slot])));
        ends(&bounds)?;
        for at in (0..bounds.len()).rev() {
            let fewer = [&bounds[..at], &bounds[at + 1..]].concat();
            if ends(&fewer).is_some() {
                bounds = fewer;
            }
        }
        Some(bounds.join(" and "))
    })
}
