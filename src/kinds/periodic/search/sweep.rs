//! Values one size after another, until the values provably repeat.
//!
//! Past the rules' threshold, a layer's values depend only on its residue and on the `max_step`
//! layers below it. So once those recur, everything after them does; Brent's method finds when.

use kernel::certificate::Bits;
use kernel::kinds::periodic::certificate::{Column, Table};
use kernel::{Failure, Limit, Limits, Position, Value};

use super::graph::Known;
use super::layers::{Cell, Layers, Spot};
use super::parts::Parts;

/// The value of every position.
pub struct Values {
    pub threshold: usize,
    pub period: usize,
    width: usize,
    /// By size and then state; `None` where no start leads.
    values: Vec<Option<Value>>,
    /// Likewise, how many moves that take nothing a win may need. Empty if there are none.
    ranks: Vec<u32>,
}

pub fn sweep(
    layers: &Layers,
    known: &Known,
    parts: &mut Parts,
    limits: &Limits,
) -> Result<Values, Failure> {
    let width = layers.states.len();
    let mut table = Values::empty(layers);
    let window = |end: usize| (end - layers.max_step) * width..end * width;
    let (mut checkpoint, mut patience) = (layers.threshold + layers.max_step, layers.modulus);
    let (mut size, mut work) = (0, 0_usize);
    loop {
        let run = if size < checkpoint { checkpoint } else { 0 } + layers.modulus;
        for _ in 0..run {
            limits.allow_table((size + 1) * width, 8)?;
            work += table.add_layer(layers, size, known);
            limits.allow(Limit::Moves, work)?;
            size += 1;
        }
        // Compared from the top down, where two windows are most likely to differ.
        let (now, then) = (&table.values[window(size)], &table.values[window(checkpoint)]);
        if now.iter().rev().eq(then.iter().rev()) {
            break;
        }
        let recurs = |state: usize| (state..now.len()).step_by(width).all(|at| now[at] == then[at]);
        let least_period = parts.least_period(size - checkpoint, recurs);
        limits.allow_table(least_period.saturating_mul(width), 8)?;
        if size - checkpoint >= patience {
            (checkpoint, patience) = (size, patience + patience / 2 + 1);
        }
    }
    (table.threshold, table.period) = (checkpoint, size - checkpoint);
    while table.threshold > 0 && table.layers_agree(table.threshold - 1, table.period) {
        table.threshold -= 1;
    }
    Ok(table)
}

impl Values {
    /// From values by size and then state, which repeat as stated.
    pub fn given(
        threshold: usize,
        period: usize,
        width: usize,
        values: Vec<Option<Value>>,
    ) -> Values {
        Values { threshold, period, width, values, ranks: Vec::new() }
    }

    /// The values of the sizes below `end`, with no period.
    pub fn below(end: usize, layers: &Layers, limits: &Limits) -> Result<Values, Failure> {
        let mut table = Values { threshold: end, ..Values::empty(layers) };
        limits.allow_table(end.saturating_mul(table.width), 8)?;
        let mut work = 0;
        for size in 0..end {
            work += table.add_layer(layers, size, &Known::default());
            limits.allow(Limit::Moves, work)?;
        }
        Ok(table)
    }

    fn empty(layers: &Layers) -> Values {
        let width = layers.states.len();
        Values { threshold: 0, period: 0, width, values: Vec::new(), ranks: Vec::new() }
    }

    /// The value at a size that was swept, unless no start leads there.
    pub fn listed(&self, spot: Spot) -> Option<Value> {
        self.values[spot.size * self.width + spot.state]
    }

    /// Values the positions of the next size, and returns how many moves that looked at.
    fn add_layer(&mut self, layers: &Layers, size: usize, known: &Known) -> usize {
        let base = size * self.width;
        self.values.resize(base + self.width, None);
        let cells = &layers.at(size).cells;
        if layers.has_passes {
            return self.add_layer_with_passes(cells, size);
        }
        let mut work = 0;
        for cell in cells {
            let read = || known.get(base + cell.state).copied().flatten();
            self.values[base + cell.state] = read().or_else(|| self.best(cell, size));
            work += cell.hops.len() + 1;
        }
        work
    }

    /// Moves that take nothing stay in the layer, so it is valued in rounds, which are the ranks.
    fn add_layer_with_passes(&mut self, cells: &[Cell], size: usize) -> usize {
        let base = size * self.width;
        self.ranks.resize(base + self.width, 0);
        let mut open: Vec<&Cell> = cells.iter().collect();
        let mut work = 0;
        for round in 0.. {
            work += open.iter().map(|cell| cell.hops.len() + 1).sum::<usize>();
            let mut decided = Vec::new();
            open.retain(|cell| {
                let value = self.best(cell, size).filter(|value| *value != Value::Draw);
                decided.extend(value.map(|value| (base + cell.state, value)));
                value.is_none()
            });
            if decided.is_empty() {
                break;
            }
            for (at, value) in decided {
                (self.values[at], self.ranks[at]) = (Some(value), round);
            }
        }
        open.iter().for_each(|cell| self.values[base + cell.state] = Some(Value::Draw));
        work
    }

    /// The best that the mover can get, counting positions not yet valued as drawn.
    #[inline]
    fn best(&self, cell: &Cell, size: usize) -> Option<Value> {
        let mut best = Value::Loss;
        for hop in &cell.hops {
            match self.values[(size - hop.taken) * self.width + hop.state] {
                Some(Value::Loss) => return Some(Value::Win),
                Some(Value::Win) => {}
                _ => best = Value::Draw,
            }
        }
        cell.over.or(Some(best))
    }

    fn layers_agree(&self, size: usize, shift: usize) -> bool {
        let layer = |size: usize| size * self.width..(size + 1) * self.width;
        self.values[layer(size)] == self.values[layer(size + shift)]
            && self.ranks.get(layer(size)) == self.ranks.get(layer(size + shift))
    }

    /// The value of a position that some start reaches.
    pub fn at(&self, spot: Spot) -> Value {
        self.listed(spot.folded(self.threshold, self.period)).unwrap_or(Value::Win)
    }

    /// The complete certificate.
    pub fn table(&self, layers: &Layers) -> Table {
        let rows = self.threshold + self.period;
        let partisan = layers.partisan;
        let column = |(state, position): (usize, &Position)| {
            let entries = || (0..rows).map(|size| size * self.width + state);
            let bits = |wanted: Value| {
                let mut bits = Bits::zeros(rows);
                let matching =
                    entries().enumerate().filter(|(_, at)| self.values[*at] == Some(wanted));
                matching.for_each(|(size, _)| bits.set(size));
                bits
            };
            let drawn =
                Some(bits(Value::Draw)).filter(|bits| bits.words.iter().any(|word| *word != 0));
            let ranks = entries().map_while(|at| self.ranks.get(at)).map(|rank| *rank as usize);
            let ranks =
                Some(ranks.collect::<Vec<_>>()).filter(|all| all.iter().any(|rank| *rank > 0));
            Column {
                memory: position.values[1..].iter().map(Into::into).collect(),
                turn: partisan.then(|| position.turn.into()),
                lost: bits(Value::Loss),
                drawn: drawn.unwrap_or_default(),
                ranks: ranks.unwrap_or_default(),
            }
        };
        let mut states: Vec<_> = layers.states.iter().enumerate().collect();
        states.sort_unstable_by_key(|(_, position)| *position);
        let columns = states.into_iter().map(column).collect();
        Table { threshold: self.threshold, period: self.period, columns }
    }
}
