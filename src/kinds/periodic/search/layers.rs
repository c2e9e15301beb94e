//! The solver's table of moves: one layer for each small size, and one for each residue beyond.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use indexmap::IndexSet;
use kernel::{Failure, Game, Int, Label, Limit, Limits, Position, Referee, Repetition, Value};
use rustc_hash::FxBuildHasher;

use super::not_periodic;

/// A position: the size of the pile, and the number of its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Spot {
    pub size: usize,
    pub state: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Hop {
    pub label: usize,
    pub taken: usize,
    pub state: usize,
}

/// What can be done in one state at one size. Either the game is over or there are moves.
#[derive(PartialEq, Eq)]
pub struct Cell {
    pub state: usize,
    pub over: Option<Value>,
    /// Ordered by the number of the label.
    pub hops: Vec<Hop>,
}

#[derive(PartialEq, Eq)]
pub struct Layer {
    pub start: Option<usize>,
    /// The states that some start reaches at this size, in order.
    pub cells: Vec<Cell>,
}

pub struct Layers {
    pub threshold: usize,
    pub modulus: usize,
    pub max_step: usize,
    /// Whether any move takes nothing.
    pub has_passes: bool,
    pub partisan: bool,
    /// Each state as its position with an empty pile.
    pub states: IndexSet<Position, FxBuildHasher>,
    pub labels: IndexSet<Label, FxBuildHasher>,
    /// From the largest size down. Equal layers are shared, as thresholds can run into millions.
    descending: Vec<Rc<Layer>>,
}

impl Spot {
    /// The position that stands for this one, where sizes repeat with `period` from `threshold` on.
    #[inline]
    pub fn folded(self, threshold: usize, period: usize) -> Spot {
        match self.size.checked_sub(threshold) {
            Some(excess) => Spot { size: threshold + excess % period, ..self },
            None => self,
        }
    }

    pub fn after(self, hop: &Hop) -> Spot {
        Spot { size: self.size - hop.taken, state: hop.state }
    }
}

impl Cell {
    pub fn hop(&self, label: usize) -> Option<&Hop> {
        self.hops.binary_search_by_key(&label, |hop| hop.label).ok().map(|at| &self.hops[at])
    }
}

impl Layer {
    pub fn move_count(&self) -> usize {
        self.cells.iter().map(|cell| cell.hops.len()).sum()
    }
}

impl Layers {
    pub fn new(game: &Game, repetition: &Repetition, limits: &Limits) -> Result<Layers, Failure> {
        let [threshold, modulus, max_step] =
            [&repetition.threshold, &repetition.modulus, &repetition.max_step]
                .map(|value| value.to_usize().unwrap_or(usize::MAX));
        limits.allow_table(threshold.saturating_add(modulus), 100)?;
        let layers = Layers {
            threshold,
            modulus,
            max_step,
            has_passes: false,
            partisan: game.is_partisan(),
            states: IndexSet::default(),
            labels: IndexSet::default(),
            descending: Vec::new(),
        };
        let referee = Referee::new(game, limits);
        let mut builder = Builder { game, limits, referee, layers, cells: 0, hops: 0 };
        builder.add_residues()?;
        // Each amount first fits at a size of its own, so that many layers cannot be shared.
        let top = builder.layers.at(threshold);
        let amounts =
            BTreeSet::from_iter(top.cells.iter().flat_map(|cell| &cell.hops).map(|hop| hop.taken));
        limits.allow(
            Limit::Megabytes,
            amounts.len().saturating_mul(top.move_count()) / 1_000_000 * size_of::<Hop>(),
        )?;
        builder.add_small_sizes()?;
        Ok(builder.layers)
    }

    #[inline]
    pub fn at(&self, size: usize) -> &Layer {
        let top = self.threshold + self.modulus - 1;
        let row = match size > top {
            true if self.modulus == 1 => top,
            true => self.threshold + (size - self.threshold) % self.modulus,
            false => size,
        };
        &self.descending[top - row]
    }

    /// The cell of a position that some start reaches.
    pub fn cell(&self, spot: Spot) -> &Cell {
        let cells = &self.at(spot.size).cells;
        &cells[cells.partition_point(|cell| cell.state < spot.state)]
    }

    pub fn spots(&self, size: usize) -> impl Iterator<Item = Spot> {
        self.at(size).cells.iter().map(move |cell| Spot { size, state: cell.state })
    }

    pub fn start(&self, size: usize) -> Option<Spot> {
        self.at(size).start.map(|state| Spot { size, state })
    }

    pub fn spot(&self, position: &Position) -> Option<Spot> {
        let state = self.states.get_index_of(&with_size(position, 0))?;
        Some(Spot { size: position.values[0].to_usize()?, state })
    }
}

fn with_size(position: &Position, size: usize) -> Position {
    let mut position = position.clone();
    position.values[0] = Int::from(size);
    position
}

struct Builder<'a> {
    game: &'a Game,
    limits: &'a Limits,
    referee: Referee<'a>,
    layers: Layers,
    cells: usize,
    hops: usize,
}

impl Builder<'_> {
    /// Among large sizes play moves from residue to residue, so these layers are closed together.
    fn add_residues(&mut self) -> Result<(), Failure> {
        let (threshold, modulus) = (self.layers.threshold, self.layers.modulus);
        let starts = (threshold..threshold + modulus).map(|size| self.start(size));
        let starts: Vec<Option<usize>> = starts.collect::<Result<_, _>>()?;
        let mut found: Vec<BTreeMap<usize, Cell>> =
            starts.iter().map(|_| BTreeMap::new()).collect();
        let mut waiting: BTreeSet<(usize, usize)> =
            (0..modulus).filter_map(|offset| Some((offset, starts[offset]?))).collect();
        while let Some((offset, state)) = waiting.pop_first() {
            if found[offset].contains_key(&state) {
                continue;
            }
            let cell = self.cell(Spot { size: threshold + offset, state })?;
            let lower = |hop: &Hop| ((offset + modulus - hop.taken % modulus) % modulus, hop.state);
            waiting.extend(cell.hops.iter().map(lower));
            found[offset].insert(state, cell);
        }
        let layer = |(cells, start): (BTreeMap<usize, Cell>, _)| {
            Rc::new(Layer { start, cells: cells.into_values().collect() })
        };
        self.layers.descending = found.into_iter().zip(starts).rev().map(layer).collect();
        Ok(())
    }

    /// Below the threshold, a size is reached only from itself and from the sizes above it.
    fn add_small_sizes(&mut self) -> Result<(), Failure> {
        let (threshold, max_step) = (self.layers.threshold, self.layers.max_step);
        // The states that moves from above have led to. Down here a move may pass `max_step`.
        let mut arrivals: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
        for size in (0..threshold + max_step).rev() {
            if size < threshold {
                let arrived = arrivals.remove(&size).unwrap_or_default();
                self.add_layer(size, arrived)?;
            }
            for hop in self.layers.at(size).cells.iter().flat_map(|cell| &cell.hops) {
                if hop.taken > 0 && size - hop.taken < threshold {
                    arrivals.entry(size - hop.taken).or_default().insert(hop.state);
                }
            }
        }
        Ok(())
    }

    fn add_layer(&mut self, size: usize, mut states: BTreeSet<usize>) -> Result<(), Failure> {
        let start = self.start(size)?;
        states.extend(start);
        let mut waiting: Vec<usize> = states.iter().copied().collect();
        let mut cells = Vec::new();
        while let Some(state) = waiting.pop() {
            let cell = self.cell(Spot { size, state })?;
            let passes = cell.hops.iter().filter(|hop| hop.taken == 0);
            waiting.extend(passes.map(|hop| hop.state).filter(|state| states.insert(*state)));
            cells.push(cell);
        }
        cells.sort_unstable_by_key(|cell| cell.state);
        let layer = Layer { start, cells };
        let above = &self.layers.descending[self.layers.descending.len() - self.layers.modulus];
        let layer = if **above == layer {
            self.hops -= layer.move_count();
            Rc::clone(above)
        } else {
            Rc::new(layer)
        };
        self.layers.descending.push(layer);
        Ok(())
    }

    fn start(&mut self, size: usize) -> Result<Option<usize>, Failure> {
        let start = self.referee.start(&[Int::from(size)])?;
        Ok(start.map(|start| self.layers.states.insert_full(with_size(&start, 0)).0))
    }

    fn cell(&mut self, spot: Spot) -> Result<Cell, Failure> {
        let Layers { states, labels, .. } = &mut self.layers;
        let position = with_size(&states[spot.state], spot.size);
        let mut state = position.clone();
        let mut label = Label { rule: 0, values: Vec::new(), heap: None };
        let (mut hops, mut growth) = (Vec::new(), None);
        let bytes = |value: &Int| 32 + value.bits() as usize / 8;
        let state_bytes = 100 + position.values.iter().map(bytes).sum::<usize>();
        let end = self.referee.expand(&position, |step| {
            let Some(taken) = (&position.values[0] - &step.next.values[0]).to_usize() else {
                growth = Some(step.label());
                return;
            };
            if self.limits.allow_table(states.len(), state_bytes).is_err() {
                return;
            }
            state.values[1..].clone_from_slice(&step.next.values[1..]);
            (state.values[0], state.turn) = (Int::ZERO, step.next.turn);
            label.rule = step.rule;
            step.values.clone_into(&mut label.values);
            hops.push(Hop { label: number(labels, &label), taken, state: number(states, &state) });
        })?;
        if let Some(label) = growth {
            return Err(not_periodic(format!(
                "`{}` adds to the pile",
                self.game.label_text(&label)
            )));
        }
        hops.sort_unstable_by_key(|hop| hop.label);
        self.layers.has_passes |= hops.iter().any(|hop| hop.taken == 0);
        self.cells += 1;
        self.hops += hops.len();
        self.limits.allow_table(self.layers.states.len(), state_bytes)?;
        self.limits.allow_table(self.cells, 100)?;
        self.limits.allow(Limit::Megabytes, self.hops * 2 * size_of::<Hop>() / 1_000_000)?;
        Ok(Cell { state: spot.state, over: end.map(|end| end.value), hops })
    }
}

/// The number of an item, which is copied only if it is new.
fn number<T: Clone + Eq + std::hash::Hash>(
    set: &mut IndexSet<T, FxBuildHasher>,
    item: &T,
) -> usize {
    set.get_index_of(item).unwrap_or_else(|| set.insert_full(item.clone()).0)
}
