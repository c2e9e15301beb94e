//! The moves of packed positions, as the referee gave them before.
//!
//! Most moves read and write only a few slots. Two positions that agree on those have the same such
//! moves, which flip the same bits of their keys. So the referee is asked once, and all that is
//! trusted here is which slots a move can touch.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Layout;
use crate::game::{Effect, Move, Target};
use crate::term::{Array, Cond, Node, Num, Set};
use crate::{Evaluator, Game, Int, Limits, Player, Position, Referee, Value};

/// The most steps that may go into listing the instances of one move.
const MOST_INSTANCES: u64 = 2048;
/// Instances share a table while that adds no more than so many bits to what one of them touches.
const SHARED_BITS: u32 = 3;
/// So many moves are copied from a table whether or not it has them, which spares a branch.
const AT_ONCE: usize = 4;
/// All is forgotten once this many answers and moves are held.
const MOST_HELD: usize = 1 << 19;

/// A move of the rules with its first variables bound: those whose sets are the same everywhere.
pub struct Instance {
    pub rule: usize,
    pub values: Vec<Int>,
}

/// Consecutive instances, and their moves by the bits of the key that they touch.
struct Table {
    instances: Range<usize>,
    mask: u64,
    widest: u32,
    known: FxHashMap<u64, Range<usize>>,
}

pub struct Memo<'g> {
    game: &'g Game,
    layout: Layout,
    referee: Referee<'g>,
    instances: Vec<Instance>,
    tables: Vec<Table>,
    /// For each move that is known, the bits that it flips.
    flips: Vec<u64>,
    ending_mask: u64,
    endings: FxHashMap<u64, Option<Value>>,
    held: usize,
    steps: usize,
    position: Position,
}

impl<'g> Memo<'g> {
    pub fn new(game: &'g Game, layout: &Layout, limits: &Limits) -> Memo<'g> {
        let instances = Vec::from_iter((0..game.moves.len()).flat_map(|rule| {
            let all = first_values(game, &game.moves[rule], limits);
            all.into_iter().map(move |values| Instance { rule, values })
        }));
        let mut touch = Touch { layout, evaluator: small_evaluator(game, limits), bound: &[] };
        let conditions = game.endings.iter().map(|ending| Node::Cond(&ending.condition));
        let ending_mask = conditions.fold(layout.turn, |mask, node| mask | touch.node(node));
        let mut tables: Vec<Table> = Vec::new();
        for (index, instance) in instances.iter().enumerate() {
            touch.bound = &instance.values;
            let mask = touch.rule(&game.moves[instance.rule]);
            let widest = mask.count_ones();
            match tables.last_mut() {
                Some(last)
                    if (last.mask | mask).count_ones() <= last.widest.min(widest) + SHARED_BITS =>
                {
                    (last.mask, last.instances.end) = (last.mask | mask, index + 1);
                }
                _ => {
                    let (instances, known) = (index..index + 1, FxHashMap::default());
                    tables.push(Table { instances, mask, widest, known });
                }
            }
        }
        Memo {
            game,
            layout: layout.clone(),
            referee: Referee::new(game, limits),
            steps: instances.len(),
            instances,
            tables,
            flips: Vec::new(),
            ending_mask,
            endings: FxHashMap::default(),
            held: 0,
            position: Position::default(),
        }
    }

    /// Between them these have all the moves of the rules, in order.
    pub fn instances(&self) -> &[Instance] {
        &self.instances
    }

    /// The steps taken so far, as the limit on moves counts them.
    pub fn work(&self) -> u64 {
        self.referee.work().saturating_add(crate::steps([self.steps]))
    }

    /// The result of the first `end` rule that applies. `None` where the referee fails.
    #[inline]
    pub fn ending(&mut self, key: u64) -> Option<Option<Value>> {
        match self.endings.get(&(key & self.ending_mask)) {
            Some(known) => Some(*known),
            None => self.learn_ending(key),
        }
    }

    /// Appends the keys that the legal moves leave, in the referee's order, or gives the result if
    /// the game is over. `None` where the referee fails, or a move leaves the layout.
    #[inline]
    pub fn expand(&mut self, key: u64, next: &mut Vec<u64>) -> Option<Option<Value>> {
        if let Some(result) = self.ending(key)? {
            return Some(Some(result));
        }
        let before = next.len();
        for index in 0..self.tables.len() {
            let table = &self.tables[index];
            let known = table.known.get(&(key & table.mask)).cloned();
            let moves = known.or_else(|| self.learn_moves(index, key))?;
            match self.flips[moves.start..].first_chunk::<AT_ONCE>() {
                Some(flips) if moves.len() <= AT_ONCE => {
                    let length = next.len() + moves.len();
                    next.extend(flips.map(|flip| key ^ flip));
                    next.truncate(length);
                }
                _ => next.extend(self.flips[moves].iter().map(|flip| key ^ flip)),
            }
        }
        self.steps = self.steps.saturating_add(self.tables.len() + next.len() - before);
        Some((next.len() == before).then(|| {
            self.layout.unpack(key, &mut self.position);
            self.game.stuck.value_for(self.position.turn)
        }))
    }

    #[cold]
    fn learn_ending(&mut self, key: u64) -> Option<Option<Value>> {
        self.make_room(key);
        let result = self.referee.ending(&self.position).ok()?;
        self.endings.insert(key & self.ending_mask, result);
        Some(result)
    }

    #[cold]
    fn learn_moves(&mut self, table: usize, key: u64) -> Option<Range<usize>> {
        self.make_room(key);
        let Memo { layout, referee, flips, position, .. } = self;
        let (table, first, mut fit) = (&mut self.tables[table], flips.len(), true);
        for Instance { rule, values } in &self.instances[table.instances.clone()] {
            let found = referee.expand_from(position, *rule, values, |step| {
                let next = layout.pack(step.next);
                fit &= next.is_some();
                flips.extend(next.map(|next| key ^ next));
            });
            found.ok().filter(|()| fit)?;
        }
        table.known.insert(key & table.mask, first..flips.len());
        Some(first..flips.len())
    }

    /// Gets ready to ask the referee about a key.
    fn make_room(&mut self, key: u64) {
        if self.held + self.flips.len() > MOST_HELD {
            self.tables.iter_mut().for_each(|table| table.known = FxHashMap::default());
            self.flips.clear();
            self.endings.clear();
            self.held = 0;
        }
        self.held += 1;
        self.layout.unpack(key, &mut self.position);
    }
}

fn small_evaluator(game: &Game, limits: &Limits) -> Evaluator {
    Evaluator::new(&game.source, &Limits { choices: MOST_INSTANCES, ..*limits })
}

fn reads_position(node: Node) -> bool {
    node.reads_slot(|_| true) || node.reads_turn()
}

/// Every choice of values, in order, for as many variables as have few values that never change.
fn first_values(game: &Game, rule: &Move, limits: &Limits) -> Vec<Vec<Int>> {
    let mut evaluator = small_evaluator(game, limits);
    let mut all = vec![Vec::new()];
    for (_, set) in rule.choices.iter().take_while(|(_, set)| !reads_position(Node::Set(set))) {
        let mut longer = Vec::new();
        for bound in &all {
            let mut members = Vec::new();
            evaluator.locals.clone_from(bound);
            if evaluator.members(set, &mut members).is_err() {
                return all;
            }
            members.sort_unstable();
            members.dedup();
            longer.extend(members.into_iter().map(|value| [&bound[..], &[value]].concat()));
        }
        all = longer;
    }
    all
}

/// Finds the bits of a key that something may read or write, with these variables bound.
struct Touch<'a> {
    layout: &'a Layout,
    evaluator: Evaluator,
    bound: &'a [Int],
}

impl Touch<'_> {
    fn rule(&mut self, rule: &Move) -> u64 {
        let reads = rule.expressions().into_iter().fold(0, |mask, node| mask | self.node(node));
        rule.effects.iter().fold(reads, |mask, effect| match effect {
            Effect::Assign { target: Target::Variable(_, slot), .. } => {
                mask | self.layout.mask(*slot..slot + 1)
            }
            Effect::Assign { target: Target::Element(array, index), .. } => {
                mask | self.element(array, index)
            }
            Effect::Leave(_) => u64::MAX,
        })
    }

    fn node(&mut self, node: Node) -> u64 {
        node.descendants().fold(0, |mask, node| match node {
            Node::Num(Num::Variable(_, slot)) => mask | self.layout.mask(*slot..slot + 1),
            Node::Num(Num::Element(array, index, _)) => mask | self.element(array, index),
            Node::Set(Set::Array(array)) => mask | self.whole(array),
            Node::Cond(Cond::Turn(_)) => mask | self.layout.turn,
            _ => mask,
        })
    }

    /// One element if the index is the same everywhere, and otherwise all.
    fn element(&mut self, array: &Array, index: &Num) -> u64 {
        let node = Node::Num(index);
        let mut slot = || {
            (!reads_position(node) && !node.reads_local(|it| it >= self.bound.len()))
                .then_some(())?;
            self.evaluator.enter(&[], Player::First).ok()?;
            self.evaluator.locals.extend_from_slice(self.bound);
            let offset = (&self.evaluator.number(index).ok()? - &array.low).to_usize()?;
            (offset < array.len).then(|| array.slot + offset)
        };
        slot().map_or_else(|| self.whole(array), |slot| self.layout.mask(slot..slot + 1))
    }

    fn whole(&self, array: &Array) -> u64 {
        self.layout.mask(array.slot..array.slot + array.len)
    }
}
