//! The referee for a block of positions at once.
//!
//! A lane is faulty if the rules are in error there, if its game is drawn, or if one of its moves
//! leaves the box or does not go back in the order. In every other lane the edges are exactly the
//! legal moves.

use super::grid::{Block, Grid};
use crate::game::{Effect, Move, Target};
use crate::lanes::{Column, Lanes, Mask, signed};
use crate::term::{Comparison, Node, Num, Operator, Set};
use crate::{Game, Limits, Player, Result, Value};

/// A shorter range of choices is not worth a ray.
const LONG_RANGE: i64 = 16;

/// A move from some lanes of a block.
#[derive(Clone)]
pub struct Edge {
    pub from: Mask,
    /// What it adds to the place of the bit.
    pub shift: Column,
    /// With a ray, it also stands for each move that goes on by a multiple of the ray.
    pub ray: Option<usize>,
}

pub struct BlockReferee<'a> {
    pub lanes: Lanes,
    /// The lanes in which the game is over, and won by the player to move.
    pub won: Vec<u64>,
    rules: Rules<'a>,
}

struct Rules<'a> {
    game: &'a Game,
    grid: &'a Grid,
    /// For each move that may run along a ray, the multiple of its last choice that each effect takes.
    multiples: Vec<Option<Vec<u32>>>,
    /// The lanes that have a move, where having none is not a loss.
    can_move: Option<Vec<u64>>,
    assigned: Vec<(usize, Column)>,
    hints: Hints,
}

/// What would make a better layout. No check depends on it.
#[derive(Default)]
pub struct Hints {
    pub rays: Vec<Vec<u32>>,
    /// A bit for each slot that some move raised past the box.
    pub overflowing: u64,
}

type Visit<'a> = dyn FnMut(Edge) + 'a;

impl<'a> BlockReferee<'a> {
    pub fn new(game: &'a Game, grid: &'a Grid, limits: &Limits) -> BlockReferee<'a> {
        let rules = Rules {
            game,
            grid,
            multiples: game.moves.iter().map(multiples).collect(),
            can_move: None,
            assigned: Vec::new(),
            hints: Hints::default(),
        };
        BlockReferee { lanes: Lanes::new(game, limits), won: Vec::new(), rules }
    }

    pub fn hints(&self) -> &Hints {
        &self.rules.hints
    }

    /// Shows every edge to `visit`, and leaves the results in `won` and the lanes' faults.
    pub fn expand(&mut self, block: &Block, visit: &mut Visit) -> Result<()> {
        let BlockReferee { lanes, won, rules } = self;
        let Rules { game, grid, .. } = *rules;
        let mut playing = lanes.begin(block.len);
        lanes.meter.spend(8 + (1 + grid.rays.len()) * (2 + block.len / 256))?;
        lanes.turn = grid.turn(block.first);
        lanes.slots.clear();
        for (slot, axis) in grid.axes.iter().enumerate() {
            let slope = if slot == grid.along { axis.sign } else { 0 };
            let line = Column::line(axis.value(grid.steps(slot, block.first)), slope, block.len);
            lanes.slots.push(line.expect("the box has small numbers"));
        }
        won.clear();
        won.resize(lanes.faults.len(), 0);
        for ending in &game.endings {
            let ended = lanes.truth(&ending.condition, &playing)?;
            match ending.outcome.value_for(lanes.turn) {
                Value::Win => ended.add_to(won),
                Value::Draw => ended.add_to(&mut lanes.faults),
                Value::Loss => {}
            }
            playing = playing.without(&ended);
        }
        let stuck = game.stuck.value_for(lanes.turn);
        rules.can_move = (stuck != Value::Loss).then(|| vec![0; won.len()]);
        for rule in 0..game.moves.len() {
            rules.choose(lanes, rule, 0, &playing, visit)?;
        }
        if let Some(can_move) = &rules.can_move {
            let marks = if stuck == Value::Win { won } else { &mut lanes.faults };
            playing.words().for_each(|at| marks[at] |= playing.word(at) & !can_move[at]);
        }
        Ok(())
    }
}

impl Rules<'_> {
    fn choose(
        &mut self,
        lanes: &mut Lanes,
        index: usize,
        depth: usize,
        mask: &Mask,
        visit: &mut Visit,
    ) -> Result<()> {
        let rule = &self.game.moves[index];
        if depth == rule.choices.len() {
            return self.attempt(lanes, rule, mask, None, visit).map(drop);
        }
        if depth + 1 == rule.choices.len()
            && let Some((ray, mask)) = self.along_ray(lanes, index, mask)?
            && self.attempt(lanes, rule, &mask, Some(ray), visit)?
        {
            return Ok(());
        }
        lanes.candidates(rule, depth, mask, &mut |lanes, value, mask| {
            lanes.bind(depth, value);
            self.choose(lanes, index, depth + 1, mask, visit)
        })
    }

    /// If the last choice is free to grow until a pile runs out, binds it to its least value, and
    /// gives its ray and the lanes that have that value.
    fn along_ray(
        &mut self,
        lanes: &mut Lanes,
        index: usize,
        mask: &Mask,
    ) -> Result<Option<(usize, Mask)>> {
        let rule = &self.game.moves[index];
        let (Some(multiples), Some((choice, Set::Range(low, high)))) =
            (&self.multiples[index], rule.choices.last())
        else {
            return Ok(None);
        };
        let (low, high) = (lanes.number(low, mask)?, lanes.number(high, mask)?);
        if high.max.saturating_sub(low.min) < LONG_RANGE {
            return Ok(None);
        }
        let mask = lanes.compare(&high, Comparison::AtLeast, &low, mask)?;
        let beyond = lanes.add_times(&high, 1, &Column::constant(1), &mask)?;
        lanes.bind(choice.index, beyond);
        let (mut amounts, mut cut_short) = (vec![0; lanes.pile_slots], mask.clone());
        for (effect, multiple) in rule.effects.iter().zip(multiples).filter(|(_, it)| **it > 0) {
            match assignment(lanes, effect, &mask)? {
                Some((slot, value)) if slot < lanes.pile_slots => {
                    amounts[slot] = *multiple;
                    cut_short = value.between(0, i64::MAX, &cut_short);
                }
                _ => return Ok(None),
            }
        }
        if !cut_short.is_empty() {
            return Ok(None);
        }
        let ray = self.grid.rays.iter().position(|ray| ray.amounts == amounts);
        if ray.is_none() && !self.hints.rays.contains(&amounts) {
            self.hints.rays.push(amounts);
        }
        lanes.bind(choice.index, low);
        Ok(ray.map(|ray| (ray, mask)))
    }

    /// False, with no edge, if the move lands further back than the shadow of its ray is kept.
    fn attempt(
        &mut self,
        lanes: &mut Lanes,
        rule: &Move,
        mask: &Mask,
        ray: Option<usize>,
        visit: &mut Visit,
    ) -> Result<bool> {
        lanes.meter.spend(4 + mask.words().len() / 32)?;
        let mut legal = rule.guard.as_ref().map_or(Ok(mask.clone()), |it| lanes.truth(it, mask))?;
        let mut is_sound = true;
        self.assigned.clear();
        for effect in &rule.effects {
            if legal.is_empty() {
                return Ok(true);
            }
            let Some((slot, value)) = assignment(lanes, effect, &legal)? else {
                is_sound = false;
                continue;
            };
            if slot < lanes.pile_slots {
                legal = value.between(0, i64::MAX, &legal);
            }
            is_sound &= self.assigned.iter().all(|(earlier, _)| *earlier != slot);
            self.assigned.push((slot, value));
        }
        let edge = self.edge(lanes, if is_sound { legal.clone() } else { Mask::all(0..0) }, ray)?;
        if let Some(ray) = ray.map(|ray| &self.grid.rays[ray])
            && !edge.shift.between(i64::MIN, -signed(ray.memory) - 1, &edge.from).is_empty()
        {
            return Ok(false);
        }
        lanes.fault(&legal.without(&edge.from));
        if let Some(can_move) = &mut self.can_move {
            legal.add_to(can_move);
        }
        if !edge.from.is_empty() {
            visit(edge);
        }
        Ok(true)
    }

    /// What was assigned, from those lanes where it stays in the box and goes back in the order.
    fn edge(&mut self, lanes: &mut Lanes, mut from: Mask, ray: Option<usize>) -> Result<Edge> {
        let grid = self.grid;
        let (mut shift, mut rank) = (Column::constant(0), Column::constant(0));
        if grid.partisan {
            let next = Column::constant(i64::from(lanes.turn == Player::First));
            self.assigned.push((grid.axes.len() - 1, next));
        }
        for (slot, value) in &self.assigned {
            let (axis, (low, high)) = (&grid.axes[*slot], grid.axes[*slot].bounds());
            if value.max > high && !value.between(high + 1, i64::MAX, &from).is_empty() {
                self.hints.overflowing |= 1 << slot;
            }
            from = value.between(low, high, &from);
            let change = lanes.add_times(value, -1, &lanes.slots[*slot].clone(), &from)?;
            shift = lanes.add_times(&shift, axis.sign * signed(axis.stride), &change, &from)?;
            if grid.rows > 1 {
                rank = lanes.add_times(&rank, axis.sign * signed(axis.weight), &change, &from)?;
            }
        }
        from = if grid.rows > 1 { &rank } else { &shift }.between(i64::MIN, -1, &from);
        // A span may have no lane left, and then its shift is of no move.
        from = shift.between(-signed(grid.bits()), signed(grid.bits()), &from);
        if !matches!(shift.base_and_slope(), Some((_, 0 | -1))) {
            lanes.charge_pass()?;
        }
        Ok(Edge { from, shift, ray })
    }
}

/// The slot that an effect assigns, unless it has none or it varies, and the new value.
fn assignment(lanes: &mut Lanes, effect: &Effect, mask: &Mask) -> Result<Option<(usize, Column)>> {
    let Effect::Assign { target, operator, value, .. } = effect else { return Ok(None) };
    let slot = match target {
        Target::Variable(_, slot) => Some(*slot),
        Target::Element(array, index) => lanes.slot(array, index, mask)?,
    };
    let Some(slot) = slot else { return Ok(None) };
    let mut value = lanes.number(value, mask)?;
    if let Some(operator) = operator {
        value = lanes.operate(*operator, &lanes.slots[slot].clone(), &value, mask)?;
    }
    Ok(Some((slot, value)))
}

/// How many times each effect subtracts the last choice, if nothing else in the move reads that.
fn multiples(rule: &Move) -> Option<Vec<u32>> {
    let choice = rule.choices.last()?.0.index;
    let reads = |node: Node| node.reads_local(|local| local == choice);
    let is_choice = |it: &Num| matches!(it, Num::Local(local) if local.index == choice);
    let multiple = |effect: &Effect| {
        if matches!(effect, Effect::Assign { target: Target::Element(_, at), .. } if reads(Node::Num(at)))
        {
            return None;
        }
        match &effect.results()[..] {
            [value] if !reads(Node::Num(value)) => Some(0),
            [Num::Binary(Operator::Subtract, rest, taken, _)] if !reads(Node::Num(rest)) => {
                let Num::Binary(Operator::Multiply, a, b, _) = &**taken else {
                    return is_choice(taken).then_some(1);
                };
                match (&**a, &**b) {
                    (Num::Literal(times, _), it) | (it, Num::Literal(times, _))
                        if is_choice(it) =>
                    {
                        u32::try_from(times.to_i64()?).ok()
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    };
    let is_free = !rule.guard.as_ref().is_some_and(|guard| reads(Node::Cond(guard)));
    rule.effects.iter().map(multiple).collect::<Option<_>>().filter(|_| is_free)
}
