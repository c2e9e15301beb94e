//! Guesses a box for a game's positions, and an order in which every move goes back, by trying
//! moves. A wrong guess costs only time.

use std::collections::BTreeSet;

use kernel::kinds::finite::dense::certificate::{Axis, Layout};
use kernel::{Game, Int, Limits, Player, Position, Referee};

/// The steps of one kind of trial.
const TRIAL_STEPS: u64 = 10_000;
const WALKS: usize = 24;
const WALK: usize = 6;
/// Most walks begin with piles no larger than this, where moves are few.
const SMALL: i64 = 24;
/// Shorter rows would not repay reading the rules for each.
const SHORTEST_ROW: i64 = 8;
const MOST_ROWS_IN_A_SLAB: i64 = 4096;
const MOST_SLOTS: usize = 60;

pub struct Survey {
    names: Vec<String>,
    /// The least and greatest value of each slot, and of the turn if it matters.
    pub bounds: Vec<(i64, i64)>,
    /// The greatest that the rules allow.
    ceilings: Vec<i64>,
    /// The directions in which some move changed them.
    signs: BTreeSet<Vec<i8>>,
    /// For each pile, the most that had to be taken to lower it alone. `None` if that ever failed.
    pub paces: Vec<Option<i64>>,
    /// The most moves that a position had.
    pub breadth: u64,
    slots: usize,
}

impl Survey {
    /// `sizes` bounds the piles of the starts, of which `start` is one.
    pub fn new(
        game: &Game,
        start: &Position,
        sizes: &[(i64, i64)],
        limits: &Limits,
    ) -> Option<Self> {
        let (mut names, slots) = (game.slot_names(), start.values.len());
        if game.heaps.is_some() || slots > MOST_SLOTS {
            return None;
        }
        let (mut bounds, mut ceilings) = (sizes.to_vec(), vec![i64::MAX; sizes.len()]);
        for memory in &game.memory {
            let declared = memory.range.as_ref();
            let low = declared.map_or(Some(0), |range| range.low.to_i64())?;
            let high = declared.and_then(|range| range.high.to_i64());
            for slot in memory.slots() {
                let whole = high.filter(|high| high.saturating_sub(low) < MOST_ROWS_IN_A_SLAB);
                bounds.push((low, whole.or(start.values[slot].to_i64())?));
                ceilings.push(high.unwrap_or(i64::MAX));
            }
        }
        if game.is_partisan() {
            names.push("turn".to_string());
            bounds.push((0, 1));
            ceilings.push(1);
        }
        let (signs, paces) = (BTreeSet::new(), vec![Some(1); sizes.len()]);
        let mut survey = Survey { names, bounds, ceilings, signs, paces, breadth: 0, slots };
        let trial = Limits { moves: TRIAL_STEPS, choices: TRIAL_STEPS, ..*limits };
        survey.walk(game, start, &trial);
        for (pile, (_, largest)) in sizes.iter().enumerate() {
            if survey.signs.iter().any(|signs| signs[pile] < 0) {
                survey.bounds[pile].0 = 0;
            }
            if survey.signs.iter().any(|signs| signs[pile] > 0) {
                // A pile that can always grow is presumably fed by the others.
                let all = sizes.iter().fold(0_i64, |all, (_, high)| all.saturating_add(*high));
                survey.bounds[pile].1 =
                    summit(game, start, pile, &trial).unwrap_or(all).max(*largest);
            }
        }
        Some(survey)
    }

    /// Plays at random, from the start and from small positions.
    fn walk(&mut self, game: &Game, start: &Position, trial: &Limits) {
        let (mut random, piles) = (fastrand::Rng::with_seed(1), game.pile_slots());
        let mut referees = [Referee::new(game, trial), Referee::new(game, trial)];
        for walk in 0..WALKS {
            let (mut at, is_small) = (start.clone(), walk % 3 > 0);
            for (pile, (_, high)) in at.values.iter_mut().zip(&self.bounds).take(piles) {
                *pile = if is_small { random.i64(0..=SMALL.min(*high)) } else { *high }.into();
            }
            for _ in 0..WALK {
                let referee = &mut referees[usize::from(is_small)];
                let Ok((mut moves, _)) = referee.moves(&at) else {
                    self.breadth = self.breadth.max(referee.work().min(TRIAL_STEPS));
                    break;
                };
                self.note(&at, &Vec::from_iter(moves.iter().map(|(_, next)| next)), is_small);
                if moves.is_empty() {
                    break;
                }
                // `Rng::usize` gives other numbers on 32 bits.
                at = moves.swap_remove(random.u64(..moves.len() as u64) as usize).1;
            }
        }
    }

    fn note(&mut self, at: &Position, moves: &[&Position], is_small: bool) {
        let piles = self.paces.len();
        self.breadth = self.breadth.max(moves.len() as u64);
        for next in moves {
            let signs = next.values.iter().zip(&at.values).map(|(new, old)| new.cmp(old) as i8);
            let turn = if at.turn == Player::First { 1 } else { -1 };
            self.signs
                .insert(signs.chain((self.names.len() > self.slots).then_some(turn)).collect());
            for slot in (piles..self.slots).filter(|_| !is_small) {
                let high = &mut self.bounds[slot].1;
                *high = next.values[slot].to_i64().unwrap_or(i64::MAX).max(*high);
            }
        }
        let is_roomy = |pile: &usize| at.values[*pile] > Int::from(SMALL / 2) || !is_small;
        for pile in (0..piles).filter(is_roomy) {
            let is_alone = |next: &&&Position| {
                (0..piles).all(|it| (next.values[it] == at.values[it]) != (it == pile))
            };
            let taken = |next: &&Position| (&at.values[pile] - &next.values[pile]).to_i64();
            let least = moves.iter().filter(is_alone).filter_map(taken).filter(|it| *it > 0).min();
            self.paces[pile] = self.paces[pile].zip(least).map(|(pace, least)| pace.max(least));
        }
    }

    pub fn positions(&self) -> u64 {
        let len = |(low, high): &(i64, i64)| high.abs_diff(*low).saturating_add(1);
        self.bounds.iter().map(len).fold(1, u64::saturating_mul)
    }

    /// Doubles the axes whose bits are set. False if none can grow.
    pub fn widen(&mut self, slots: u64) -> bool {
        let before = self.bounds.clone();
        for (slot, (low, high)) in self.bounds.iter_mut().enumerate() {
            if slots >> slot & 1 == 1 {
                *high = (2 * *high - *low + 1).min(self.ceilings[slot]);
            }
        }
        before != self.bounds
    }

    /// `None` if no order of the axes suits every move, or rows would be short.
    pub fn layout(&self) -> Option<Layout> {
        let len = |slot: usize| self.bounds[slot].1.saturating_sub(self.bounds[slot].0) + 1;
        let mut waiting = Vec::from_iter(0..self.bounds.len());
        waiting.sort_by_key(|slot| self.bounds[*slot].1.abs_diff(self.bounds[*slot].0));
        let (mut moves, mut order, mut axes) = (self.signs.clone(), Vec::new(), Vec::new());
        while !waiting.is_empty() {
            let never = |slot: usize, sign: i8| moves.iter().all(|signs| signs[slot] != sign);
            let slot =
                waiting.remove(waiting.iter().position(|it| never(*it, 1) || never(*it, -1))?);
            let (low, high) = self.bounds[slot];
            let (from, to) = if never(slot, 1) { (low, high) } else { (high, low) };
            let name = self.names[slot].clone();
            axes.push(Axis { name, from: from.try_into().ok()?, to: to.try_into().ok()? });
            moves.retain(|signs| signs[slot] == 0);
            order.push(slot);
        }
        let rows = |place: usize| {
            order[place + 1..].iter().fold(1, |all, it| len(*it).saturating_mul(all))
        };
        let is_fit = |place: &usize| {
            let slot = order[*place];
            slot < self.slots && len(slot) >= SHORTEST_ROW && rows(*place) <= MOST_ROWS_IN_A_SLAB
        };
        let along = (0..order.len()).filter(is_fit).max_by_key(|it| len(order[*it]).min(512))?;
        moves.is_empty().then_some(Layout { axes, along, rays: Vec::new() })
    }
}

/// How high a pile can be raised, if from some size on no move raises it.
fn summit(game: &Game, start: &Position, pile: usize, trial: &Limits) -> Option<i64> {
    let raised = |size: i64| {
        let (mut at, mut most) = (start.clone(), size);
        at.values[pile] = size.into();
        let _ = Referee::new(game, trial).expand(&at, |step| {
            most = most.max(step.next.values[pile].to_i64().unwrap_or(i64::MAX));
        });
        (most > size).then_some(most)
    };
    let (mut low, mut high) = (start.values[pile].to_i64()?, i64::from(i32::MAX));
    let mut summit = raised(low).filter(|_| raised(high).is_none())?;
    while high - low > 1 {
        let middle = low.midpoint(high);
        match raised(middle) {
            Some(most) => (low, summit) = (middle, summit.max(most)),
            None => high = middle,
        }
    }
    Some(summit)
}
