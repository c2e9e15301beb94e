//! The nim value that the rules give one heap, from the values of the smaller ones.
//!
//! The last variable of a move is not tried value by value. Its values are cut into *runs*, along
//! which the guard stays true or stays false and each heap that is left changes by a fixed step.
//! Whatever is unusual about a heap, an error in the rules above all, is left to the referee.

mod choices;
mod lines;
mod reached;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;

use crate::game::Move;
use crate::term::{Cond, Node, Num, Operator};
use crate::{Game, Int, Label, Limits, Meter, Player, Position, Referee, Result};
use choices::{Choices, Source};
use lines::{Line, Tracer};
use reached::Reached;
pub use reached::Table;

/// Choices are taken one remainder at a time, for a modulus up to this.
const LONGEST_STRIDE: i64 = 60;
/// How many steps on the table of values count as one move of the referee.
const STEPS_IN_A_MOVE: u64 = 32;

/// The least value that no move from a heap reaches, or a move that does not shrink it.
pub type Least = std::result::Result<usize, Label>;

#[derive(Clone)]
pub struct Options<'g> {
    game: &'g Game,
    referee: Referee<'g>,
    rules: Vec<Rule<'g>>,
    walk: Walk,
    meter: Meter,
}

#[derive(Clone)]
struct Rule<'g> {
    written: &'g Move,
    source: Source<'g>,
    shape: Shape<'g>,
}

#[derive(Clone)]
struct Shape<'g> {
    /// The parts of the guard that the source does not see to.
    guards: Vec<&'g Cond>,
    leaves: Vec<Num>,
    stride: i64,
}

/// The state of the work on one heap.
#[derive(Clone)]
struct Walk {
    tracer: Tracer,
    reached: Reached,
    heap: i64,
    parts: Vec<Line>,
}

impl<'g> Options<'g> {
    pub fn new(game: &'g Game, limits: &Limits) -> Options<'g> {
        let rule = |written: &'g Move| {
            let (source, guards) = Source::new(written, limits);
            let leaves = match &written.effects[..] {
                [effect] => effect.results(),
                _ => vec![Num::Variable(written.name.clone(), 0)],
            };
            Rule { written, source, shape: Shape { guards, leaves, stride: stride(written) } }
        };
        let (tracer, reached) = (Tracer::new(game, limits), Reached::new());
        Options {
            game,
            referee: Referee::new(game, limits),
            rules: game.moves.iter().map(rule).collect(),
            walk: Walk { tracer, reached, heap: 0, parts: Vec::new() },
            meter: Meter::new(limits),
        }
    }

    /// The steps taken so far, as the limit on moves counts them.
    pub fn work(&self) -> u64 {
        let on_the_table = self.walk.reached.steps / STEPS_IN_A_MOVE;
        let on_the_rules = self.referee.work().saturating_add(self.walk.tracer.evaluator.work());
        on_the_rules.saturating_add(on_the_table)
    }

    /// The steps that a copy takes to make.
    pub fn weight(&self) -> u64 {
        crate::steps([self.rules.iter().map(|rule| 1 + rule.source.len() / 32).sum()])
    }

    /// The table must hold all smaller heaps.
    pub fn least_excluded(&mut self, heap: usize, table: &Table) -> Result<Least> {
        if self.by_runs(heap, table).is_none()
            && let Some(growth) = self.by_referee(heap, table)?
        {
            return Ok(Err(growth));
        }
        let least = self.walk.reached.least_missing(table);
        self.meter.spend(self.work() - self.meter.spent)?;
        Ok(Ok(least))
    }

    fn by_referee(&mut self, heap: usize, table: &Table) -> Result<Option<Label>> {
        let (reached, mut growth) = (&mut self.walk.reached, None);
        reached.clear(table);
        let values = Vec::from_iter((heap > 0).then(|| heap.into()));
        let add = |sum, left: &Int| Some(sum ^ table.values()[..heap].get(left.to_usize()?)?);
        self.referee.expand(&Position { values, turn: Player::First }, |step| {
            match step.next.values.iter().try_fold(0, add) {
                Some(sum) => reached.mark(sum),
                None => _ = growth.get_or_insert_with(|| step.label()),
            }
        })?;
        Ok(growth)
    }

    fn by_runs(&mut self, heap: usize, table: &Table) -> Option<()> {
        let walk = &mut self.walk;
        walk.heap =
            i64::try_from(heap).ok().filter(|_| heap > 0 && self.game.endings.is_empty())?;
        walk.reached.clear(table);
        walk.tracer.evaluator.enter(&[heap.into()], Player::First).ok()?;
        self.rules.iter_mut().try_for_each(|rule| walk.choose(rule, table))
    }
}

impl Walk {
    /// Runs through the values of the first variable of the move that is not yet bound.
    fn choose(&mut self, rule: &mut Rule, table: &Table) -> Option<()> {
        let evaluator = &mut self.tracer.evaluator;
        let depth = evaluator.locals.len();
        if let [(_, set), _, ..] = &rule.written.choices[depth..] {
            let mut members = Vec::new();
            evaluator.members(set, &mut members).ok()?;
            members.sort_unstable();
            members.dedup();
            for member in members {
                self.tracer.evaluator.locals.push(member);
                self.choose(rule, table)?;
                self.tracer.evaluator.locals.truncate(depth);
            }
            return Some(());
        }
        let choices = rule.source.choices(evaluator)?;
        self.tracer.bind();
        match choices {
            Choices::Range(low, high) => self.range(&rule.shape, low, high, table)?,
            Choices::Listed(members) => self.list(&rule.shape, members, table)?,
        }
        self.tracer.evaluator.locals.truncate(depth);
        Some(())
    }

    fn range(&mut self, shape: &Shape, low: i64, high: i64, table: &Table) -> Option<()> {
        let step = shape.stride;
        for mut first in (low..=high).take(step.try_into().ok()?) {
            while first <= high {
                let len = high.checked_sub(first)? / step;
                if self.is_legal(shape, Line { first, step }, len.checked_add(1)?)? {
                    self.reached.run(&self.parts, self.tracer.len, table)?;
                }
                first = first.checked_add(self.tracer.len.checked_mul(step)?)?;
            }
        }
        Some(())
    }

    fn list(&mut self, shape: &Shape, mut members: &[i64], table: &Table) -> Option<()> {
        while let (Some(&first), Some(last)) = (members.first(), members.last()) {
            let len = last.checked_sub(first)?.checked_add(1)?;
            let is_legal = self.is_legal(shape, Line { first, step: 1 }, len)?;
            let within = match self.tracer.len {
                1 => 1,
                len => members.partition_point(|member| member - first < len),
            };
            if is_legal {
                self.reached.each(
                    &self.parts,
                    members[..within].iter().map(|it| it - first),
                    table,
                )?;
            }
            members = &members[within..];
        }
        Some(())
    }

    /// Whether the moves of a run are legal, which begins here and has at most `len` of them. If
    /// so `self.parts` are the heaps that they leave, and all lie between 0 and the heap, strictly.
    fn is_legal(&mut self, shape: &Shape, choice: Line, len: i64) -> Option<bool> {
        let tracer = &mut self.tracer;
        tracer.begin(choice, len)?;
        for guard in &shape.guards {
            if !tracer.truth(guard)? {
                return Some(false);
            }
        }
        self.parts.clear();
        for size in &shape.leaves {
            let part = tracer.number(size)?;
            match tracer.compare(part, Line::fixed(0))? {
                Ordering::Less => return Some(false),
                Ordering::Equal => {}
                Ordering::Greater => self.parts.push(part),
            }
        }
        for part in &self.parts {
            tracer.compare(*part, Line::fixed(self.heap)).filter(|order| order.is_lt())?;
        }
        Some(true)
    }
}

/// A common multiple of the small numbers that the last variable is divided by. Any would be sound.
fn stride(rule: &Move) -> i64 {
    let nodes = rule.expressions().into_iter().flat_map(Node::descendants);
    nodes.fold(1, |stride, node| {
        if let Node::Num(Num::Binary(Operator::Divide | Operator::Remainder, _, divisor, _)) = node
            && let Num::Literal(divisor, _) = &**divisor
            && let Some(divisor @ 1..=LONGEST_STRIDE) = divisor.to_i64()
            && let multiple @ ..=LONGEST_STRIDE = num_integer::lcm(stride, divisor)
            && node.reads_local(|index| index + 1 == rule.choices.len())
        {
            return multiple;
        }
        stride
    })
}
