//! Where a person's strategy holds on one pile, and which moves it allows, at every size.

use kernel::{Failure, Limit, Limits, Player, Value};
use rustc_hash::FxHashMap;

use super::layers::{Layers, Spot};
use super::sweep::Values;
use crate::strategy::follow::Follower;

pub struct Guide<'a> {
    layers: &'a Layers,
    claim: Player,
    /// By the layer's row, the state, and whether the claimed winner is to move: the labels that
    /// play may go on with. Missing where the strategy fails at once.
    options: FxHashMap<(usize, usize, bool), Vec<usize>>,
    /// By size and state: whether it holds with the opponent to move, and with the claimed winner.
    holds: Vec<[bool; 2]>,
    pub threshold: usize,
    pub period: usize,
}

impl<'a> Guide<'a> {
    /// Follows the strategy from one size after another, until where it holds repeats.
    pub fn follow(
        layers: &'a Layers,
        follower: &mut Follower,
        limits: &Limits,
    ) -> Result<Guide<'a>, Failure> {
        let mut guide = Guide::new(layers, follower)?;
        let mut seen = FxHashMap::default();
        for size in 0.. {
            let end = size * layers.states.len();
            limits.allow(Limit::Positions, end + seen.len() * layers.max_step / 8)?;
            if size >= layers.threshold + layers.max_step {
                let window = guide.holds[end - layers.max_step * layers.states.len()..].to_vec();
                if let Some(earlier) = seen.insert((size % layers.modulus, window), size) {
                    (guide.threshold, guide.period) = (earlier, size - earlier);
                    break;
                }
            }
            guide.add_size(size);
        }
        Ok(guide)
    }

    /// The positions that the strategy may leave count as lost, and all others as won.
    pub fn values(&self) -> Values {
        let value = |[left, _]: &[bool; 2]| Some(if *left { Value::Loss } else { Value::Win });
        let values = self.holds.iter().map(value).collect();
        Values::given(self.threshold, self.period, self.layers.states.len(), values)
    }

    fn new(layers: &'a Layers, follower: &mut Follower) -> Result<Guide<'a>, Failure> {
        let (claim, mut options) = (follower.strategy.claim, FxHashMap::default());
        for spot in (0..layers.threshold + layers.modulus).flat_map(|size| layers.spots(size)) {
            let mut position = layers.states[spot.state].clone();
            position.values[0] = spot.size.into();
            for ours in [false, true]
                .into_iter()
                .filter(|ours| !layers.partisan || *ours == (position.turn == claim))
            {
                let moves = follower.options(&position, ours)?;
                let labels = moves.map(|moves| {
                    moves
                        .iter()
                        .filter_map(|(label, _)| layers.labels.get_index_of(label))
                        .collect()
                });
                options.extend(labels.ok().map(|labels| ((spot.size, spot.state, ours), labels)));
            }
        }
        Ok(Guide { layers, claim, options, holds: Vec::new(), threshold: 0, period: 1 })
    }

    fn options(&self, spot: Spot, ours: bool) -> Option<&Vec<usize>> {
        let row = spot.folded(self.layers.threshold, self.layers.modulus).size;
        self.options.get(&(row, spot.state, ours))
    }

    /// The strategy holds where all that may follow does. A loop of passes never comes to hold.
    fn add_size(&mut self, size: usize) {
        let (layers, width) = (self.layers, self.layers.states.len());
        self.holds.resize((size + 1) * width, [false; 2]);
        let mut grew = true;
        while std::mem::take(&mut grew) {
            for (spot, ours) in layers.spots(size).flat_map(|spot| [(spot, false), (spot, true)]) {
                let holds = |label: &usize| {
                    let next = layers.cell(spot).hop(*label).map(|hop| spot.after(hop));
                    next.is_some_and(|next| {
                        self.holds[next.size * width + next.state][usize::from(!ours)]
                    })
                };
                if self.options(spot, ours).is_some_and(|labels| labels.iter().all(holds)) {
                    let known = std::mem::replace(
                        &mut self.holds[size * width + spot.state][usize::from(ours)],
                        true,
                    );
                    grew |= !known && layers.has_passes;
                }
            }
        }
    }

    /// Whether the claimed winner may make this move.
    pub fn allows(&self, spot: Spot, label: usize) -> bool {
        self.options(spot, true).is_some_and(|labels| labels.contains(&label))
    }

    /// The value of a start for the first player, if the strategy holds from there.
    pub fn start_value(&self, start: Spot) -> Option<Value> {
        let size = start.folded(self.threshold, self.period).size;
        let first = self.claim == Player::First;
        self.holds[size * self.layers.states.len() + start.state][usize::from(first)]
            .then_some(if first { Value::Win } else { Value::Loss })
    }
}
