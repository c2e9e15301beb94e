//! Brute force on as much of a game as a small budget reaches. It takes only the legal moves from
//! the product.

use std::cell::Cell;

use kernel::{Error, Game, Int, Label, Position, Referee, Value};
use rustc_hash::FxHashMap;

use crate::brute::{self, Options, Solved, Worth};
use crate::limits;

/// In the referee's steps, and in numbers held.
const BUDGET: u64 = 30_000;

enum Node {
    Over(Value),
    Moves(Vec<usize>),
    InError,
    /// Beyond the budget.
    Unexplored,
}

pub struct Truth<'g> {
    game: &'g Game,
    positions: Vec<Position>,
    numbers: FxHashMap<Position, usize>,
    nodes: Vec<Node>,
    /// With a draw for each position that is in error or unexplored, so wins and losses are real.
    solved: Solved<usize>,
    /// Whether play can reach such a position.
    open: Vec<bool>,
    /// How many claims met a known value.
    pub compared: Cell<usize>,
}

impl<'g> Truth<'g> {
    /// Explores from each root in turn, so the small ones should come first.
    pub fn new(game: &'g Game, roots: impl IntoIterator<Item = Position>) -> Truth<'g> {
        let (mut positions, mut numbers) = (Vec::new(), FxHashMap::default());
        let (mut nodes, mut held) = (Vec::new(), 0);
        let mut number = |position: &Position, positions: &mut Vec<Position>| {
            numbers.get(position).copied().unwrap_or_else(|| {
                numbers.insert(position.clone(), positions.len());
                positions.push(position.clone());
                positions.len() - 1
            })
        };
        let mut referee = Referee::new(game, &limits());
        for root in roots {
            number(&root, &mut positions);
            while let Some(position) = positions.get(nodes.len()).cloned() {
                held += position.values.len() as u64;
                if referee.work().saturating_add(held) > BUDGET {
                    nodes.push(Node::Unexplored);
                    continue;
                }
                let mut next = Vec::new();
                let end =
                    referee.expand(&position, |it| next.push(number(it.next, &mut positions)));
                nodes.push(match end {
                    Ok(Some(end)) => Node::Over(end.value),
                    Ok(None) => Node::Moves(next),
                    Err(error) if matches!(*error, Error::Rules(_)) => Node::InError,
                    Err(_) => Node::Unexplored,
                });
            }
        }
        let solved = brute::solve(0..nodes.len(), |at| match &nodes[*at] {
            Node::Over(Value::Win) => Options::Over(Worth::Win),
            Node::Over(Value::Loss) => Options::Over(Worth::Loss),
            Node::Moves(next) => {
                Options::Moves(next.iter().map(|it| (String::new(), *it)).collect())
            }
            _ => Options::Over(Worth::Draw),
        });
        let open = reach_the_unknown(&nodes);
        Truth { game, positions, numbers, nodes, solved, open, compared: Cell::new(0) }
    }

    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// `None` if it depends on what was not explored.
    pub fn value(&self, position: &Position) -> Option<Value> {
        let at = self.numbers.get(position)?;
        match self.solved.worth(at) {
            Worth::Win => Some(Value::Win),
            Worth::Loss => Some(Value::Loss),
            Worth::Draw => (!self.open[*at]).then_some(Value::Draw),
        }
    }

    /// The number of moves under best play, unless that is a draw or not known.
    pub fn length(&self, position: &Position) -> Option<u64> {
        self.numbers
            .get(position)
            .filter(|at| !self.open[**at])
            .and_then(|at| self.solved.length(at))
    }

    fn node(&self, position: &Position) -> &Node {
        self.numbers.get(position).map_or(&Node::Unexplored, |at| &self.nodes[*at])
    }

    pub fn has_moves(&self, position: &Position) -> bool {
        matches!(self.node(position), Node::Moves(_))
    }

    #[track_caller]
    pub fn require(&self, holds: bool, claim: &str, position: &Position) {
        let Truth { game, .. } = self;
        let (place, value) = (|| game.position_text(position), || self.value(position));
        assert!(holds, "accepted, but {claim} is false at {} ({:?}) in\n{game}", place(), value());
    }

    #[track_caller]
    pub fn require_within(&self, least: Value, most: Value, claim: &str, position: &Position) {
        let Some(value) = self.value(position) else { return };
        self.compared.set(self.compared.get() + 1);
        self.require((least..=most).contains(&value), claim, position);
    }

    #[track_caller]
    pub fn require_value(&self, value: Value, claim: &str, position: &Position) {
        self.require_within(value, value, claim, position);
    }

    #[track_caller]
    pub fn require_no_error(&self, position: &Position) {
        let in_error = matches!(self.node(position), Node::InError);
        self.require(!in_error, "that the rules are free of errors", position);
    }

    /// The move is legal, and keeps at least this value.
    #[track_caller]
    pub fn require_good_move(&self, label: &Label, least: Value, position: &Position) {
        if matches!(self.node(position), Node::InError | Node::Unexplored) {
            return;
        }
        let (moves, _) = Referee::new(self.game, &limits()).moves(position).unwrap();
        let next = moves.iter().find(|(legal, _)| legal == label).map(|(_, next)| next);
        self.require(next.is_some(), "that the move is legal", position);
        self.require_within(
            Value::Loss,
            least.reversed(),
            "that a good move leads here",
            next.unwrap(),
        );
    }
}

fn reach_the_unknown(nodes: &[Node]) -> Vec<bool> {
    let (mut parents, mut waiting) = (vec![Vec::new(); nodes.len()], Vec::new());
    for (at, node) in nodes.iter().enumerate() {
        match node {
            Node::Moves(next) => next.iter().for_each(|next| parents[*next].push(at)),
            Node::Over(_) => {}
            Node::InError | Node::Unexplored => waiting.push(at),
        }
    }
    let mut open = vec![false; nodes.len()];
    while let Some(at) = waiting.pop() {
        open[at] = true;
        waiting.append(&mut parents[at]);
    }
    open
}

/// The start with these piles or heaps, unless it is excluded or in error.
pub fn start(referee: &mut Referee, sizes: &[usize]) -> Option<Position> {
    referee.start(&Vec::from_iter(sizes.iter().map(|size| Int::from(*size)))).ok()?
}
