//! Derives a position's moves a whole column at a time: all the values of a move's last variable,
//! in machine words.
//!
//! It knows nothing of errors. At an overflow, a fault or a limit it gives up on the position, and
//! the referee says what happens there.

use kernel::game::{Effect, Move, Target};
use kernel::term::{Node, Num, Operator, Set};
use kernel::{Evaluator, Game, Int, Label, Limits, Position};

/// Beyond this many at one position, batches would take more memory than the referee's loop.
const MOST_BATCHES: usize = 10_000;

/// The legal moves of one rule that differ only in their last variable.
pub struct Batch {
    rule: usize,
    outer: Vec<Int>,
    /// The values of the last variable; `None` for the one move of a rule without variables.
    last: Option<Vec<i64>>,
    /// The slots that change, each with its new value after every move.
    pub changes: Vec<(usize, Vec<i64>)>,
}

impl Batch {
    pub fn len(&self) -> usize {
        self.last.as_ref().map_or(1, Vec::len)
    }

    pub fn label(&self, place: usize) -> Label {
        let last = self.last.iter().map(|last| Int::from(last[place]));
        let values = self.outer.iter().cloned().chain(last).collect();
        Label { rule: self.rule, values, heap: None }
    }
}

/// A number, by how it depends on the innermost bound variable.
enum Formula<'g> {
    Fixed(&'g Num),
    Variable,
    Binary(Operator, Box<Formula<'g>>, Box<Formula<'g>>),
    OneByOne(&'g Num),
}

impl<'g> Formula<'g> {
    fn new(number: &'g Num, variable: Option<usize>) -> Formula<'g> {
        let part = |part| Box::new(Formula::new(part, variable));
        match number {
            _ if !reads(number, variable) => Formula::Fixed(number),
            Num::Local(_) => Formula::Variable,
            Num::Binary(operator, a, b, _) => Formula::Binary(*operator, part(a), part(b)),
            _ => Formula::OneByOne(number),
        }
    }
}

fn reads(number: &Num, variable: Option<usize>) -> bool {
    Node::Num(number).reads_local(|index| Some(index) == variable)
}

struct ColumnMove<'g> {
    rule: &'g Move,
    /// What the last variable's set maps its source by, if it is a comprehension.
    mapping: Option<Formula<'g>>,
    effects: Vec<(&'g Effect, Formula<'g>)>,
}

impl<'g> ColumnMove<'g> {
    fn new(rule: &'g Move) -> Option<ColumnMove<'g>> {
        let last = rule.choices.len().checked_sub(1);
        let effect = |effect: &'g Effect| match effect {
            Effect::Assign { target: Target::Element(_, index), .. } if reads(index, last) => None,
            Effect::Assign { value, .. } => Some((effect, Formula::new(value, last))),
            Effect::Leave(_) => None,
        };
        let mapping = match rule.choices.last() {
            Some((_, Set::Comprehension { value, .. })) => Some(Formula::new(value, last)),
            _ => None,
        };
        Some(ColumnMove {
            rule,
            mapping,
            effects: rule.effects.iter().map(effect).collect::<Option<_>>()?,
        })
    }
}

pub struct Columns<'g> {
    plans: Vec<ColumnMove<'g>>,
    machine: Machine<'g>,
}

impl<'g> Columns<'g> {
    /// `None` for rules that do not lend themselves to columns.
    pub fn new(game: &'g Game, limits: &Limits) -> Option<Columns<'g>> {
        let plans = game.moves.iter().map(ColumnMove::new).collect::<Option<_>>()?;
        let machine = Machine { game, evaluator: Evaluator::new(&game.source, limits) };
        game.heaps.is_none().then_some(Columns { plans, machine })
    }

    pub fn work(&self) -> u64 {
        self.machine.evaluator.work()
    }

    /// The moves, in the referee's order, of a position where no `end` rule applies.
    pub fn moves(&mut self, position: &Position) -> Option<Vec<Batch>> {
        self.machine.evaluator.enter(&position.values, position.turn).ok()?;
        let mut batches = Vec::new();
        for (rule, plan) in self.plans.iter().enumerate() {
            self.machine.choose(rule, plan, &mut batches)?;
        }
        Some(batches)
    }
}

struct Machine<'g> {
    game: &'g Game,
    evaluator: Evaluator,
}

impl Machine<'_> {
    fn choose(&mut self, rule: usize, plan: &ColumnMove, batches: &mut Vec<Batch>) -> Option<()> {
        let depth = self.evaluator.locals.len();
        let mut values = match (&plan.rule.choices[depth..], &plan.mapping) {
            ([], _) => vec![0],
            ([(_, Set::Comprehension { source, filter, .. })], Some(mapping)) => {
                let mut source = self.members(source)?;
                if let Some(filter) = filter {
                    source = self.select(source, |evaluator| evaluator.truth(filter).ok())?;
                }
                self.column(mapping, &source)?
            }
            _ if plan.rule.guard.is_some() => {
                let mut values = Vec::new();
                self.evaluator.candidates(plan.rule, self.game.pile_slots(), &mut values).ok()?;
                values.iter().map(Int::to_i64).collect::<Option<_>>()?
            }
            ([(_, set), ..], _) => self.members(set)?,
        };
        if !values.is_sorted_by(|a, b| a < b) {
            values.sort_unstable();
            values.dedup();
        }
        if depth + 1 >= plan.rule.choices.len() {
            return self.offer(rule, plan, values, batches);
        }
        for value in values {
            self.evaluator.locals.push(Int::from(value));
            self.choose(rule, plan, batches)?;
            self.evaluator.locals.truncate(depth);
        }
        Some(())
    }

    fn offer(
        &mut self,
        rule: usize,
        plan: &ColumnMove,
        mut last: Vec<i64>,
        batches: &mut Vec<Batch>,
    ) -> Option<()> {
        let has_variable = !plan.rule.choices.is_empty();
        match &plan.rule.guard {
            Some(guard) if has_variable => {
                last = self.select(last, |evaluator| evaluator.truth(guard).ok())?;
            }
            Some(guard) if !self.evaluator.truth(guard).ok()? => last.clear(),
            _ => {}
        }
        if last.is_empty() {
            return Some(());
        }
        let mut changes = self.changes(plan, &last)?;
        let piles = self.game.pile_slots();
        let negative = |column: &[i64]| column.iter().fold(0, |all, value| all | value) < 0;
        if changes.iter().any(|(slot, column)| *slot < piles && negative(column)) {
            let legal = |place: usize| {
                changes.iter().all(|(slot, column)| *slot >= piles || column[place] >= 0)
            };
            let legal: Vec<bool> = (0..last.len()).map(legal).collect();
            for column in changes.iter_mut().map(|(_, column)| column).chain([&mut last]) {
                let mut legal = legal.iter();
                column.retain(|_| legal.next() == Some(&true));
            }
        }
        for (slot, column) in changes.iter().filter(|(slot, _)| *slot >= piles) {
            let memory = self.game.memory.iter().rfind(|memory| memory.slot <= *slot)?;
            let range = match &memory.range {
                Some(range) => range.low.to_i64()?.max(0)..=range.high.to_i64()?,
                None => 0..=i64::MAX,
            };
            column.iter().all(|value| range.contains(value)).then_some(())?;
        }
        if !last.is_empty() {
            let outer = self.evaluator.locals.clone();
            batches.push(Batch { rule, outer, last: has_variable.then_some(last), changes });
        }
        (batches.len() <= MOST_BATCHES).then_some(())
    }

    fn changes(&mut self, plan: &ColumnMove, last: &[i64]) -> Option<Vec<(usize, Vec<i64>)>> {
        let mut changes: Vec<(usize, Vec<i64>)> = Vec::new();
        for (effect, formula) in &plan.effects {
            let Effect::Assign { target, operator, span, .. } = effect else { return None };
            let slot = match target {
                Target::Variable(_, slot) => *slot,
                Target::Element(array, index) => {
                    self.evaluator.element_slot(array, index, *span).ok()?
                }
            };
            changes.iter().all(|(earlier, _)| *earlier != slot).then_some(())?;
            let mut column = self.column(formula, last)?;
            if let Some(operator) = operator {
                let old = self.evaluator.values[slot].to_i64()?;
                operate(*operator, &mut column, |_, value| (old, value))?;
            }
            changes.push((slot, column));
        }
        Some(changes)
    }

    fn members(&mut self, set: &Set) -> Option<Vec<i64>> {
        if let Set::Range(low, high) = set {
            let (low, end) = (self.word(low)?, self.word(high)?.checked_add(1)?);
            let count = end.checked_sub(low)?.max(0);
            // The referee narrows a longer range, and weighs it against the limit on memory.
            (count < 1_000_000).then_some(())?;
            self.evaluator.charge(count).ok()?;
            return Some((low..end).collect());
        }
        let mut members = Vec::new();
        self.evaluator.members(set, &mut members).ok()?;
        members.iter().map(Int::to_i64).collect()
    }

    fn word(&mut self, number: &Num) -> Option<i64> {
        self.evaluator.number(number).ok()?.to_i64()
    }

    /// The formula at each of these values of its variable.
    fn column(&mut self, formula: &Formula, values: &[i64]) -> Option<Vec<i64>> {
        match formula {
            Formula::Fixed(number) => Some(vec![self.word(number)?; values.len()]),
            Formula::Variable => Some(values.to_vec()),
            Formula::Binary(operator, left, right) => {
                let (mut left, right) = (self.column(left, values)?, self.column(right, values)?);
                operate(*operator, &mut left, |place, value| (value, right[place]))?;
                Some(left)
            }
            Formula::OneByOne(number) => values
                .iter()
                .map(|value| self.with(*value, |it| it.number(number).ok()?.to_i64()))
                .collect(),
        }
    }

    fn select(
        &mut self,
        mut values: Vec<i64>,
        test: impl Fn(&mut Evaluator) -> Option<bool>,
    ) -> Option<Vec<i64>> {
        let mut failed = false;
        values.retain(|value| {
            let holds = if failed { None } else { self.with(*value, &test) };
            failed = holds.is_none();
            holds == Some(true)
        });
        (!failed).then_some(values)
    }

    /// Evaluates with one more variable bound.
    fn with<T>(&mut self, value: i64, run: impl Fn(&mut Evaluator) -> T) -> T {
        let depth = self.evaluator.locals.len();
        self.evaluator.locals.push(Int::from(value));
        let result = run(&mut self.evaluator);
        self.evaluator.locals.truncate(depth);
        result
    }
}

/// Replaces each value by the result on the operands that its place and the value give.
fn operate(
    operator: Operator,
    column: &mut [i64],
    operands: impl Fn(usize, i64) -> (i64, i64),
) -> Option<()> {
    fn each(column: &mut [i64], result: impl Fn(usize, i64) -> Option<i64>) -> Option<()> {
        for (place, value) in column.iter_mut().enumerate() {
            *value = result(place, *value)?;
        }
        Some(())
    }
    // A loop for each operator, so that none of them branches on it.
    macro_rules! by {
        ($operation:expr) => {
            each(column, |place, value| {
                let (a, b) = operands(place, value);
                $operation(a, b)
            })
        };
    }
    match operator {
        Operator::Add => by!(i64::checked_add),
        Operator::Subtract => by!(i64::checked_sub),
        Operator::Multiply => by!(i64::checked_mul),
        Operator::Divide => by!(|a: i64, b: i64| (b > 0).then(|| a.div_euclid(b))),
        Operator::Remainder => by!(|a: i64, b: i64| (b > 0).then(|| a.rem_euclid(b))),
        Operator::Power => by!(|a: i64, b: i64| match b {
            2 => a.checked_mul(a),
            _ => a.checked_pow(u32::try_from(b).ok()?),
        }),
    }
}
