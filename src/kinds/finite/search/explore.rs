//! Finds the positions that the starts reach, and their moves while those are few enough to keep.

use std::collections::VecDeque;

use kernel::{End, Exceeded, Failure, Game, Label, Limit, Position, Referee, Step, Value};

use super::columns::{Batch, Columns};
use super::store::Store;
use crate::solve::Request;
use crate::solve::retrograde::{Id, Score, UNDECIDED};

/// Beyond this many, storing the edges twice over would cost more memory than it saves time.
const MOST_EDGES: usize = 32_000_000;

/// Besides its key, a position costs about this much in the solver's tables.
const BYTES_FOR_A_POSITION: usize = 32;

/// Shorter columns cost more than the referee, which then takes over for some positions.
const SHORTEST_COLUMN: usize = 12;
const POSITIONS_WITHOUT_COLUMNS: usize = 256;

/// The limits are looked at after this many moves of a column.
const MOVES_AT_ONCE: usize = 4096;

/// Names one of some moves, by its place among them.
pub type Labels<'a> = &'a dyn Fn(usize) -> Label;

/// The targets of each position's moves, in the referee's order.
#[derive(Default)]
pub struct Edges {
    spans: Vec<(u32, u32)>,
    targets: Vec<Id>,
}

impl Edges {
    pub fn from(&self, id: Id) -> &[Id] {
        let (start, end) = self.spans[id as usize];
        &self.targets[start as usize..end as usize]
    }

    pub fn count(&self) -> usize {
        self.targets.len()
    }
}

/// The part of a graph that has been explored.
#[derive(Default)]
pub struct Graph {
    pub edges: Edges,
    /// The scores of the positions where the game is over.
    pub ends: Vec<Score>,
    waiting: VecDeque<Id>,
    /// The steps spent at each end of `waiting`.
    on_oldest: u64,
    on_newest: u64,
}

impl Graph {
    /// How many positions have had their moves derived.
    pub fn explored(&self) -> usize {
        self.ends.len() - self.waiting.len()
    }
}

pub enum Stop {
    Done,
    Paused,
    TooManyEdges,
}

/// Which way most moves go in the order of positions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Down,
    Up,
}

pub struct Explorer<'a> {
    pub game: &'a Game,
    pub request: &'a Request,
    pub store: Store,
    referee: Referee<'a>,
    columns: Option<Columns<'a>>,
    /// For how many more positions the columns are left out.
    without_columns: usize,
    /// The steps taken in packing and finding positions of heaps, which the referee does not see.
    lookup_work: u64,
    /// How many of the first positions are starts.
    starts: usize,
    position: Position,
    targets: Vec<Id>,
}

impl<'a> Explorer<'a> {
    pub fn new(game: &'a Game, request: &'a Request) -> Explorer<'a> {
        Explorer {
            game,
            request,
            store: Store::new(game.heaps.is_some()),
            referee: Referee::new(game, &request.limits),
            columns: Columns::new(game, &request.limits),
            without_columns: 0,
            lookup_work: 0,
            starts: 0,
            position: Position::default(),
            targets: Vec::new(),
        }
    }

    fn work(&self) -> u64 {
        self.referee.work() + self.columns.as_ref().map_or(0, Columns::work) + self.lookup_work
    }

    pub fn add(&mut self, start: &Position) -> Result<Id, Failure> {
        let id = self.store.number(start);
        self.starts = self.store.len();
        within_limits(&self.store, self.request)?;
        Ok(id)
    }

    /// Shows the moves of a position to `visit`, some at a time, as the ids of what they leave,
    /// which may be new.
    #[inline]
    pub fn expand(
        &mut self,
        id: Id,
        mut visit: impl FnMut(&[Id], Labels),
    ) -> Result<Option<End>, Failure> {
        self.request.limits.allow(Limit::Moves, self.work())?;
        self.store.read(id, &mut self.position);
        if self.request.stops_at_wins
            && id as usize >= self.starts
            && self.show_win(id, &mut visit)?
        {
            return Ok(None);
        }
        if let Some(batches) = self.batches() {
            self.show(&batches, visit)?;
            return Ok(None);
        }
        let Explorer { store, referee, position, request, .. } = self;
        let (mut known, mut room, mut moves) = (store.len(), Ok(()), 0);
        let end = referee.expand(position, |step: Step| {
            if room.is_ok() {
                let target = store.number(step.next);
                if target as usize >= known {
                    (known, room) = (store.len(), within_limits(store, request));
                }
                moves += 1;
                visit(&[target], &|_| step.label());
            }
        })?;
        room?;
        if self.game.heaps.is_some() {
            // A move on heaps is slow to look up: it counts as 32 steps, and 8 more for each heap.
            self.lookup_work += moves * (32 + 8 * position.values.len() as u64);
        }
        Ok(end)
    }

    /// If some move wins at once, shows it, and the moves before it as if they changed nothing.
    fn show_win(&mut self, id: Id, mut visit: impl FnMut(&[Id], Labels)) -> Result<bool, Failure> {
        let (moves, _) = self.referee.moves(&self.position)?;
        for (place, (_, next)) in moves.iter().enumerate() {
            if self.referee.ending(next)? == Some(Value::Loss) {
                let mut targets = vec![id; place];
                targets.push(self.store.number(next));
                visit(&targets, &|at| moves[at].0.clone());
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The moves of the current position by columns, if it has some and nothing is unusual.
    #[inline]
    fn batches(&mut self) -> Option<Vec<Batch>> {
        let columns = self.columns.as_mut()?;
        if self.without_columns > 0 {
            self.without_columns -= 1;
            return None;
        }
        self.referee.ending(&self.position).ok()?.is_none().then_some(())?;
        let batches = columns.moves(&self.position).unwrap_or_default();
        if batches.iter().map(Batch::len).sum::<usize>() <= SHORTEST_COLUMN * batches.len() {
            self.without_columns = POSITIONS_WITHOUT_COLUMNS;
        }
        (!batches.is_empty()).then_some(batches)
    }

    fn show(
        &mut self,
        batches: &[Batch],
        mut visit: impl FnMut(&[Id], Labels),
    ) -> Result<(), Exceeded> {
        if self.game.is_partisan() {
            self.position.turn = self.position.turn.other();
        }
        for batch in batches {
            for first in (0..batch.len()).step_by(MOVES_AT_ONCE) {
                let places = first..batch.len().min(first + MOVES_AT_ONCE);
                self.store.number_all(&self.position, &batch.changes, places, &mut self.targets);
                within_limits(&self.store, self.request)?;
                visit(&self.targets, &|place| batch.label(first + place));
            }
        }
        Ok(())
    }

    /// Explores on until the graph is whole, or has taken so many steps or positions in all.
    pub(super) fn explore(
        &mut self,
        graph: &mut Graph,
        steps: u64,
        positions: u64,
    ) -> Result<Stop, Failure> {
        let megabytes = usize::try_from(self.request.limits.megabytes).unwrap_or(usize::MAX);
        let most_edges = MOST_EDGES.min(megabytes.saturating_mul(1_000_000 / 32));
        let Graph { edges, ends, waiting, on_oldest, on_newest } = graph;
        loop {
            if edges.count() > most_edges {
                return Ok(Stop::TooManyEdges);
            }
            waiting.extend(ends.len() as Id..self.store.len() as Id);
            ends.resize(self.store.len(), UNDECIDED);
            edges.spans.resize(self.store.len(), (0, 0));
            let (start, work) = (edges.count(), self.work());
            if !waiting.is_empty() && (work > steps || ends.len() as u64 > positions) {
                return Ok(Stop::Paused);
            }
            // Mostly breadth first. A share of the work goes to the newest positions, which is
            // where an infinite game soon passes a limit.
            let newest = 16 * *on_newest < *on_oldest;
            let Some(id) = (if newest { waiting.pop_back() } else { waiting.pop_front() }) else {
                return Ok(Stop::Done);
            };
            if let Some(end) =
                self.expand(id, |targets, _| edges.targets.extend_from_slice(targets))?
            {
                ends[id as usize].value = end.value;
            }
            *(if newest { &mut *on_newest } else { &mut *on_oldest }) += self.work() - work;
            edges.spans[id as usize] = (start as u32, edges.count() as u32);
            kernel::progress::count("exploring", ends.len() - waiting.len())?;
        }
    }

    pub(super) fn direction(&self, Graph { edges, .. }: Graph) -> Direction {
        let ids = (0..edges.spans.len() as Id).take(10_000);
        let sample =
            ids.flat_map(|id| edges.from(id).iter().take(100).map(move |target| (id, *target)));
        let balance: i64 =
            sample.map(|(id, target)| if self.store.precedes(id, target) { 1 } else { -1 }).sum();
        if balance > 0 { Direction::Up } else { Direction::Down }
    }
}

fn within_limits(store: &Store, request: &Request) -> Result<(), Exceeded> {
    let limits = &request.limits;
    limits.allow(Limit::Positions, store.len())?;
    limits.allow(
        Limit::Megabytes,
        (store.bytes() + BYTES_FOR_A_POSITION * store.len()) / 1_000_000,
    )?;
    if store.len() >= Id::MAX as usize {
        return Err(Exceeded { limit: Limit::Positions, allowed: Id::MAX.into() });
    }
    Ok(())
}
