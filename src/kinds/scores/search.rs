//! Finds the lead of every position that the starts reach, depth first, or a cycle among them.

use std::fmt::Write;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use kernel::certificate::Proof;
use kernel::game::{Effect, Move};
use kernel::kinds::scores::certificate::{Rows, Scores};
use kernel::term::{Node, Operator};
use kernel::{
    Checked, Diagnostic, Failure, Game, Int, Limit, Limits, Meter, Player, Position, Referee,
    Remedy,
};
use rustc_hash::FxBuildHasher;

use crate::solve::{Method, Request, Starts, certify, no_starts, unsolved};

/// The most moves of a cycle that are shown.
const SHOWN: usize = 12;
/// A position that is one number below this is found by that number, without hashing.
const DIRECT: usize = 1 << 24;

pub fn solve(game: &Game, starts: Option<&Starts>, request: &Request) -> Result<Checked, Failure> {
    if !request.allows(Method::Finite) {
        return Err(unsolved("only the finite method solves a game with scores"));
    }
    let Some(starts) = starts else {
        let error = Diagnostic::new("a game with scores is solved from a start, and it has none");
        return Err(error.remedy(Remedy::GiveStart).into());
    };
    let limits = &request.limits;
    kernel::progress::stage("working out the leads");
    let mut search = Search {
        game,
        limits,
        referee: Referee::new(game, limits),
        takes: fixed_takes(game, &starts.largest(), limits),
        meter: Meter::new(limits),
        graph: Graph::default(),
        path: Vec::new(),
        edges: Vec::new(),
        position: Position::default(),
    };
    for start in (starts.each)() {
        search.settle(&start?)?;
    }
    if search.graph.nodes.is_empty() {
        return Err(no_starts());
    }
    let positions = search.graph.rows(game.is_partisan());
    drop(search);
    certify(game, Proof::FiniteScores(Scores { positions }.into()), request)
}

/// Each amount with its gain, where the moves take the same from one pile at every size.
/// The referee then need not be asked again at each size.
fn fixed_takes(game: &Game, largest: &Int, limits: &Limits) -> Option<Vec<(i64, Int)>> {
    let is_fixed = |rule: &Move| {
        matches!(rule.effects[..], [Effect::Assign { operator: Some(Operator::Subtract), .. }])
            && !rule.expressions().into_iter().any(|it: Node| it.reads_slot(|_| true))
    };
    let is_plain = game.pile_slots() == 1 && game.memory.is_empty() && game.endings.is_empty();
    if !is_plain || game.is_partisan() || !game.moves.iter().all(is_fixed) {
        return None;
    }
    let (size, mut takes) = (largest.to_i64()?, Vec::new());
    let top = Position { values: vec![largest.clone()], turn: Player::First };
    let take = |step: kernel::Step| {
        let left = step.next.values[0].to_i64().filter(|left| *left < size);
        takes.push(left.map(|left| (size - left, step.gain.clone())));
    };
    Referee::new(game, limits).expand(&top, take).ok()?;
    takes.into_iter().collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Met,
    OnThePath,
    Settled,
}

struct Spot {
    /// Where its numbers end among those of all positions.
    end: usize,
    turn: Player,
    state: State,
    rank: u32,
    totals: [Int; 2],
}

/// The positions that have been met, numbered in that order.
#[derive(Default)]
struct Graph {
    nodes: Vec<Spot>,
    numbers: Vec<Int>,
    hashed: HashTable<usize>,
    /// By size, one more than the number of the position, or 0.
    direct: Vec<u32>,
}

fn key<'a>(nodes: &[Spot], numbers: &'a [Int], node: usize) -> (&'a [Int], Player) {
    let first = node.checked_sub(1).map_or(0, |before| nodes[before].end);
    (&numbers[first..nodes[node].end], nodes[node].turn)
}

impl Graph {
    fn key(&self, node: usize) -> (&[Int], Player) {
        key(&self.nodes, &self.numbers, node)
    }

    fn position(&self, node: usize) -> Position {
        let (values, turn) = self.key(node);
        Position { values: values.to_vec(), turn }
    }

    #[inline]
    fn meet(&mut self, values: &[Int], turn: Player) -> usize {
        let Graph { nodes, numbers, hashed, direct } = self;
        let new = nodes.len();
        let size = match (values, turn) {
            ([size], Player::First) => size.to_usize().filter(|size| *size < DIRECT),
            _ => None,
        };
        let node = if let Some(size) = size {
            if direct.len() <= size {
                direct.resize(size + 1, 0);
            }
            if direct[size] == 0 {
                direct[size] = new as u32 + 1;
            }
            direct[size] as usize - 1
        } else {
            let hash = |key: (&[Int], Player)| FxBuildHasher.hash_one(key);
            let is_it = |node: &usize| key(nodes, numbers, *node) == (values, turn);
            let rehash = |node: &usize| hash(key(nodes, numbers, *node));
            *hashed.entry(hash((values, turn)), is_it, rehash).or_insert(new).get()
        };
        if node == new {
            numbers.extend_from_slice(values);
            let totals = [Int::ZERO, Int::ZERO];
            nodes.push(Spot { end: numbers.len(), turn, state: State::Met, rank: 0, totals });
        }
        node
    }

    fn rows(&self, partisan: bool) -> Rows {
        let direct = self.direct.iter().filter_map(|node| (*node as usize).checked_sub(1));
        let mut order = Vec::from_iter(direct.chain(self.hashed.iter().copied()));
        order.sort_unstable_by_key(|node| self.key(*node));
        let (mut text, mut digits) = (String::new(), itoa::Buffer::new());
        let mut put = |text: &mut String, before: &str, number: &Int| {
            text.push_str(before);
            match number.to_i64() {
                Some(small) => text.push_str(digits.format(small)),
                None => _ = write!(text, "{number}"),
            }
        };
        for node in order {
            let (Spot { totals, rank, .. }, (values, turn)) = (&self.nodes[node], self.key(node));
            let gap = |at: usize| if at == 0 { "" } else { " " };
            values.iter().enumerate().for_each(|(at, value)| put(&mut text, gap(at), value));
            if partisan {
                _ = write!(text, "{}{turn}", gap(values.len()));
            }
            put(&mut text, ": ", &totals[0]);
            put(&mut text, " to ", &totals[1]);
            put(&mut text, " within ", &u64::from(*rank).into());
            text.push('\n');
        }
        Rows(text)
    }
}

/// A position on the path. Its moves are the edges from `first` on, and those before `waiting`
/// may lead to positions that are not settled.
struct Frame {
    node: usize,
    first: usize,
    waiting: usize,
}

struct Search<'a> {
    game: &'a Game,
    limits: &'a Limits,
    referee: Referee<'a>,
    takes: Option<Vec<(i64, Int)>>,
    meter: Meter,
    graph: Graph,
    path: Vec<Frame>,
    /// What each move leaves, and its gain.
    edges: Vec<(usize, Int)>,
    position: Position,
}

impl Search<'_> {
    fn settle(&mut self, start: &Position) -> Result<(), Failure> {
        let start = self.graph.meet(&start.values, start.turn);
        if self.graph.nodes[start].state == State::Met {
            self.enter(start)?;
        }
        // The last moves come first: they tend to take most, which keeps the path short.
        while let Some(frame) = self.path.last_mut() {
            if frame.waiting == frame.first {
                self.leave();
                continue;
            }
            frame.waiting -= 1;
            let next = self.edges[frame.waiting].0;
            match self.graph.nodes[next].state {
                State::Met => self.enter(next)?,
                State::OnThePath => return Err(self.cycle(next)?.into()),
                State::Settled => {}
            }
        }
        Ok(())
    }

    fn enter(&mut self, node: usize) -> Result<(), Failure> {
        let Search { graph, edges, position, .. } = self;
        let (first, (values, turn)) = (edges.len(), graph.key(node));
        if let (Some(takes), Some(size)) = (&self.takes, values.first().and_then(Int::to_i64)) {
            self.meter.spend(takes.len())?;
            for (amount, gain) in takes.iter().filter(|(amount, _)| *amount <= size) {
                edges.push((graph.meet(&[Int::from(size - amount)], turn), gain.clone()));
            }
        } else {
            position.values.clear();
            position.values.extend_from_slice(values);
            position.turn = turn;
            self.referee.expand(position, |step| {
                edges.push((graph.meet(&step.next.values, step.next.turn), step.gain.clone()));
            })?;
        }
        graph.nodes[node].state = State::OnThePath;
        self.path.push(Frame { node, first, waiting: edges.len() });
        // A position also has an entry in a table and a place on the path, and later a row.
        let bytes = graph.nodes.len() * 2 * size_of::<Spot>()
            + size_of_val(&graph.numbers[..])
            + size_of_val(&edges[..]);
        self.limits.allow(Limit::Positions, graph.nodes.len())?;
        if graph.nodes.len() > i32::MAX as usize {
            return Err(unsolved("the game has too many positions to list"));
        }
        Ok(self.limits.allow_memory(bytes, 1)?)
    }

    /// Settles the last position of the path, by the first of its best moves.
    fn leave(&mut self) {
        let Some(Frame { node, first, .. }) = self.path.pop() else { return };
        let (nodes, mut rank) = (&mut self.graph.nodes, 0);
        let mut best: Option<(Int, &Int, usize)> = None;
        for (next, gain) in &self.edges[first..] {
            let left = &nodes[*next];
            rank = rank.max(left.rank + 1);
            let worth = &(gain + &left.totals[1]) - &left.totals[0];
            if best.as_ref().is_none_or(|(most, ..)| worth > *most) {
                best = Some((worth, gain, *next));
            }
        }
        if let Some((_, gain, next)) = best {
            nodes[node].totals = [gain + &nodes[next].totals[1], nodes[next].totals[0].clone()];
        }
        (nodes[node].rank, nodes[node].state) = (rank, State::Settled);
        self.edges.truncate(first);
    }

    /// The error that shows the moves from this position of the path, round to itself.
    fn cycle(&mut self, node: usize) -> Result<Diagnostic, Failure> {
        let on_it = self.path.iter().map(|frame| frame.node).skip_while(|it| *it != node);
        let (game, cycle) = (self.game, Vec::from_iter(on_it.chain([node])));
        let first = game.position_text(&self.graph.position(node));
        let mut steps = Vec::new();
        for pair in cycle.windows(2).take(SHOWN) {
            let (moves, _) = self.referee.moves(&self.graph.position(pair[0]))?;
            let to = self.graph.position(pair[1]);
            steps.extend(moves.iter().find(|(_, left)| *left == to).map(|(label, _)| {
                format!("`{}` leaves {}", game.label_text(label), game.position_text(&to))
            }));
        }
        if cycle.len() - 1 > SHOWN {
            steps.push(format!("and after {} moves in all it is {first} again", cycle.len() - 1));
        }
        let message = format!(
            "a game with scores must end, but play can go round for ever: from {first}, {}",
            steps.join("; ")
        );
        Ok(Diagnostic::new(message).help("forbid one of these moves, or count them in a memory"))
    }
}
