//! Finds the positions that the starts reach, and their moves while those are few enough to keep.

use std::collections::VecDeque;

use super::store::{Id, Store};
use super::{Score, UNDECIDED};
use crate::check::Failure;
use crate::rules::{End, Exceeded, Game, Limit, Position, Referee, Step};
use crate::solve::Request;

/// Beyond this many, storing the edges twice over would cost more memory than it saves time.
const MOST_EDGES: usize = 32_000_000;

/// Besides its key, a position costs about this much in the solver's tables.
const BYTES_FOR_A_POSITION: usize = 32;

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
    position: Position,
}

impl<'a> Explorer<'a> {
    pub fn new(game: &'a Game, request: &'a Request) -> Explorer<'a> {
        let (store, referee) =
            (Store::new(game.heaps.is_some()), Referee::new(game, &request.limits));
        Explorer { game, request, store, referee, position: Position::default() }
    }

    pub fn add(&mut self, start: &Position) -> Result<Id, Failure> {
        let id = self.store.number(start);
        within_limits(&self.store, self.request)?;
        Ok(id)
    }

    /// Shows each move of a position to `visit`, with the id of what it leaves, which may be new.
    #[inline]
    pub fn expand(
        &mut self,
        id: Id,
        mut visit: impl FnMut(Id, &Step),
    ) -> Result<Option<End>, Failure> {
        let Explorer { store, referee, position, request, .. } = self;
        store.read(id, position);
        let (mut known, mut room) = (store.len(), Ok(()));
        let end = referee.expand(position, |step| {
            if room.is_ok() {
                let target = store.number(step.next);
                if target as usize >= known {
                    (known, room) = (store.len(), within_limits(store, request));
                }
                visit(target, &step);
            }
        })?;
        room?;
        Ok(end)
    }

    /// The whole graph, with the scores of the positions where the game is over; or, if it has too
    /// many edges, the direction of those seen.
    pub fn explore(&mut self) -> Result<Result<(Edges, Vec<Score>), Direction>, Failure> {
        let megabytes = usize::try_from(self.request.limits.megabytes).unwrap_or(usize::MAX);
        let most_edges = MOST_EDGES.min(megabytes.saturating_mul(1_000_000 / 32));
        let (mut edges, mut scores) = (Edges::default(), Vec::new());
        let mut waiting = VecDeque::new();
        // Mostly breadth first. A share of the work goes to the newest positions, which is where an
        // infinite game soon passes a limit.
        let (mut on_oldest, mut on_newest, mut done) = (0, 0, 0);
        loop {
            waiting.extend(scores.len() as Id..self.store.len() as Id);
            scores.resize(self.store.len(), UNDECIDED);
            edges.spans.resize(self.store.len(), (0, 0));
            let newest = 16 * on_newest < on_oldest;
            let Some(id) = (if newest { waiting.pop_back() } else { waiting.pop_front() }) else {
                return Ok(Ok((edges, scores)));
            };
            let (start, work) = (edges.count(), self.referee.work());
            if let Some(end) = self.expand(id, |target, _| edges.targets.push(target))? {
                scores[id as usize].value = end.value;
            }
            *(if newest { &mut on_newest } else { &mut on_oldest }) += self.referee.work() - work;
            if edges.count() > most_edges {
                return Ok(Err(self.direction(&edges)));
            }
            edges.spans[id as usize] = (start as u32, edges.count() as u32);
            done += 1;
            self.request.progress.count("exploring", done);
        }
    }

    fn direction(&self, edges: &Edges) -> Direction {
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
