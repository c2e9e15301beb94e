//! Every position that some start can reach, with its moves, derived from the rules alone.
//!
//! From the threshold on, a row stands for all sizes with one residue. That is exact: a play that
//! reaches one of them can be shifted by the modulus, up or down, to reach any other.

use std::collections::HashMap;
use std::hash::Hash;

use crate::kinds::repeats;
use crate::{
    End, Failure, Flaw, Game, Inapplicable, Int, Label, Limit, Limits, Meter, Player, Position,
    Referee,
};

/// A position: the size of the pile, and an index into the states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub size: usize,
    pub state: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    /// An index into the labels.
    pub label: usize,
    pub step: usize,
    pub state: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Options {
    Over(End),
    /// At least one move, ordered by the index of the label.
    Moves(Vec<Edge>),
}

/// The memory, and the player to move.
pub type State = (Vec<Int>, Player);

#[derive(Debug)]
pub struct Arena {
    pub threshold: usize,
    pub modulus: usize,
    pub max_step: usize,
    states: Numbered<State>,
    labels: Numbered<Label>,
    options: Numbered<Options>,
    /// For each row, the states that arise there, in order, each with the index of its options.
    rows: Vec<Vec<(usize, usize)>>,
    /// For each row, the state of its start, unless `assume` excludes it.
    starts: Vec<Option<usize>>,
    /// About how much memory the states, labels and options take.
    bytes: usize,
}

impl Place {
    pub fn after(self, edge: &Edge) -> Place {
        Place { size: self.size - edge.step, state: edge.state }
    }
}

impl Arena {
    pub(super) fn new(game: &Game, limits: &Limits) -> Result<Arena, Failure> {
        let repetition = game.repetition(limits).map_err(Inapplicable::NoRepetition)?;
        let small = |value: &Int| value.to_usize().ok_or(limits.exceeded(Limit::Positions));
        let rows = small(&(&repetition.threshold + &repetition.modulus))?;
        // A row for each size below the threshold and in one round of the modulus, at 100 bytes.
        limits.allow_table(rows, 100)?;
        let mut arena = Arena {
            threshold: small(&repetition.threshold)?,
            modulus: small(&repetition.modulus)?,
            max_step: small(&repetition.max_step)?,
            states: Numbered::new(),
            labels: Numbered::new(),
            options: Numbered::new(),
            rows: vec![Vec::new(); rows],
            starts: Vec::new(),
            bytes: 0,
        };
        arena.explore(game, limits)?;
        Ok(arena)
    }

    fn explore(&mut self, game: &Game, limits: &Limits) -> Result<(), Failure> {
        let mut referee = Referee::new(game, limits);
        let mut waiting = Vec::new();
        for size in 0..self.rows.len() {
            let state = referee.start(&[Int::from(size)])?.map(|start| self.number_state(&start));
            self.starts.push(state);
            state.into_iter().for_each(|state| self.reach(Place { size, state }, &mut waiting));
            self.allow_growth(limits)?;
        }
        let (mut positions, mut meter) = (0, Meter::new(limits));
        while let Some(place) = waiting.pop() {
            let options = self.derive(game, &mut referee, place, limits)?;
            if let Options::Moves(edges) = &options {
                for edge in edges {
                    // The sizes that this row stands for can lead to several rows below the threshold.
                    let mut next = place.after(edge);
                    self.reach(next, &mut waiting);
                    while place.size >= self.threshold && next.size < self.threshold {
                        meter.spend(1)?;
                        next.size += self.modulus;
                        self.reach(next, &mut waiting);
                    }
                }
                if self.options.find(&options).is_none() {
                    self.bytes += 2 * size_of_val(edges.as_slice());
                }
            }
            let (index, row) = (self.options.number(options), &mut self.rows[place.size]);
            let at = row.partition_point(|(state, _)| *state < place.state);
            row[at].1 = index;
            positions += 1;
            limits.allow_table(positions + waiting.len(), 100)?;
            self.allow_growth(limits)?;
        }
        Ok(())
    }

    fn derive(
        &mut self,
        game: &Game,
        referee: &mut Referee,
        place: Place,
        limits: &Limits,
    ) -> Result<Options, Failure> {
        let position = self.position(place);
        let (mut edges, mut failure) = (Vec::new(), None);
        let end = referee.expand(&position, |step| {
            if failure.is_some() {
                return;
            }
            let Some(taken) = (&position.values[0] - &step.next.values[0]).to_usize() else {
                let why = Inapplicable::AddsToPile(game.label_text(&step.label()));
                failure = Some(Flaw::Inapplicable(why).at(game.position_text(&position)));
                return;
            };
            let (label, state) = (self.number_label(step.label()), self.number_state(step.next));
            edges.push(Edge { label, step: taken, state });
            failure = self.allow_growth(limits).err();
        })?;
        edges.sort_unstable_by_key(|edge| edge.label);
        failure.map_or(Ok(end.map_or(Options::Moves(edges), Options::Over)), Err)
    }

    fn number_state(&mut self, position: &Position) -> usize {
        let (memory, known) = (&position.values[1..], self.states.items.len());
        let state = self.states.number((memory.to_vec(), position.turn));
        if state == known {
            self.bytes += bytes_to_number(memory);
        }
        state
    }

    fn number_label(&mut self, label: Label) -> usize {
        let known = self.labels.items.len();
        let index = self.labels.number(label);
        if index == known {
            self.bytes += bytes_to_number(&self.labels.items[index].values);
        }
        index
    }

    fn allow_growth(&self, limits: &Limits) -> Result<(), Failure> {
        limits.allow(Limit::Positions, self.states.items.len())?;
        Ok(limits.allow_memory(self.bytes, 1)?)
    }

    fn reach(&mut self, place: Place, waiting: &mut Vec<Place>) {
        let size = self.row_of(place.size);
        if let Err(at) = self.rows[size].binary_search_by_key(&place.state, |(state, _)| *state) {
            self.rows[size].insert(at, (place.state, 0));
            waiting.push(Place { size, ..place });
        }
    }

    #[inline]
    fn row_of(&self, size: usize) -> usize {
        repeats::fold(size, self.threshold, self.modulus)
    }

    /// The start of this size, unless `assume` excludes it.
    #[inline]
    pub fn start(&self, size: usize) -> Option<Place> {
        self.starts[self.row_of(size)].map(|state| Place { size, state })
    }

    /// The positions of this size that can arise, with their options.
    #[inline]
    pub fn positions(&self, size: usize) -> impl ExactSizeIterator<Item = (Place, &Options)> {
        let row = self.rows[self.row_of(size)].iter();
        row.map(move |&(state, index)| (Place { size, state }, &self.options.items[index]))
    }

    fn find(&self, place: Place) -> Option<&Options> {
        let row = &self.rows[self.row_of(place.size)];
        let at = row.binary_search_by_key(&place.state, |(state, _)| *state).ok()?;
        Some(&self.options.items[row[at].1])
    }

    pub fn can_arise(&self, place: Place) -> bool {
        self.find(place).is_some()
    }

    /// The options of a start, or of a position that a move leads to.
    pub fn options(&self, place: Place) -> &Options {
        self.find(place).expect("the positions that can arise are closed under moves")
    }

    pub fn states(&self) -> &[State] {
        &self.states.items
    }

    pub fn state_of(&self, position: &Position) -> Option<usize> {
        self.states.find(&(position.values.get(1..)?.to_vec(), position.turn))
    }

    pub fn label(&self, index: usize) -> &Label {
        &self.labels.items[index]
    }

    /// The move with this label, if it is among these.
    pub fn edge<'a>(&self, edges: &'a [Edge], label: &Label) -> Option<&'a Edge> {
        let index = self.labels.find(label)?;
        edges.binary_search_by_key(&index, |edge| edge.label).ok().map(|at| &edges[at])
    }

    pub fn position(&self, place: Place) -> Position {
        let (memory, turn) = &self.states.items[place.state];
        let values = [Int::from(place.size)].into_iter().chain(memory.iter().cloned()).collect();
        Position { values, turn: *turn }
    }
}

/// About what it takes to keep these numbers in a [`Numbered`], with the digits of long ones.
fn bytes_to_number(values: &[Int]) -> usize {
    let digits = values.iter().map(|value| usize::try_from(value.bits() / 8).unwrap_or(0));
    2 * size_of::<Int>() * (values.len() + 5) + digits.sum::<usize>()
}

/// Distinct items, numbered in the order in which they came.
#[derive(Debug)]
struct Numbered<T> {
    items: Vec<T>,
    numbers: HashMap<T, usize>,
}

impl<T: Clone + Eq + Hash> Numbered<T> {
    fn new() -> Numbered<T> {
        Numbered { items: Vec::new(), numbers: HashMap::new() }
    }

    fn find(&self, item: &T) -> Option<usize> {
        self.numbers.get(item).copied()
    }

    fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}
