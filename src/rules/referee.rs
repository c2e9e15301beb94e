//! The meaning of a game: its starts, its endings and the legal moves of a position.

use super::expr::Node;
use super::game::{Effect, Move, Target, Variable};
use super::{Diagnostic, Error, Evaluator, Game, Int, Label, Limits, Player, Position};
use super::{Result, Span, Value};

/// Applies the rules of one game, within limits that count all the work it does.
#[derive(Clone, Debug)]
pub struct Referee<'g> {
    game: &'g Game,
    evaluator: Evaluator,
    pile_slots: usize,
    partisan: bool,
    // Buffers that are kept between positions, since graphs have millions of them.
    next: Position,
    assigned: Vec<(usize, Span)>,
    spare: Vec<Vec<Int>>,
}

/// A legal move, on loan from the referee.
pub struct Step<'a> {
    pub rule: usize,
    pub values: &'a [Int],
    pub heap: Option<&'a Int>,
    pub next: &'a Position,
}

impl Step<'_> {
    pub fn label(&self) -> Label {
        Label { rule: self.rule, values: self.values.to_vec(), heap: self.heap.cloned() }
    }
}

/// Legal moves, each with the position that it leaves.
type Moves = Vec<(Label, Position)>;

/// How a game that is over came to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct End {
    /// The result for the player who would be next to move.
    pub value: Value,
    /// Whether it was for want of a move, and not by an `end` rule.
    pub stuck: bool,
}

impl<'g> Referee<'g> {
    pub fn new(game: &'g Game, limits: &Limits) -> Referee<'g> {
        Referee {
            game,
            evaluator: Evaluator::new(&game.source, limits),
            pile_slots: game.pile_slots(),
            partisan: game.is_partisan(),
            next: Position::default(),
            assigned: Vec::new(),
            spare: Vec::new(),
        }
    }

    /// The steps taken so far, as the limit on moves counts them.
    pub fn work(&self) -> u64 {
        self.evaluator.work()
    }

    /// The start that the rules give, if they give one. It is an error if `assume` excludes it.
    pub fn given_start(&mut self) -> Result<Option<Position>> {
        let Some(sizes) = self.game.start_sizes() else { return Ok(None) };
        match self.start_or_objection(&sizes)? {
            Ok(start) => Ok(Some(start)),
            Err(span) => {
                let start =
                    self.game.position_text(&Position { values: sizes, turn: Player::First });
                Err(Diagnostic::new(format!("the start {start} is excluded by `assume`"))
                    .at(&self.game.source, span)
                    .help("choose a start that satisfies this condition")
                    .into())
            }
        }
    }

    /// The start with these natural numbers as its piles or heaps; `None` if `assume` excludes it.
    pub fn start(&mut self, sizes: &[Int]) -> Result<Option<Position>> {
        Ok(self.start_or_objection(sizes)?.ok())
    }

    fn start_or_objection(&mut self, sizes: &[Int]) -> Result<std::result::Result<Position, Span>> {
        let mut start = Position { values: sizes.to_vec(), turn: Player::First };
        if self.game.heaps.is_some() {
            start.values.retain(|size| !size.is_zero());
            start.values.sort_unstable_by(|a, b| b.cmp(a));
            return Ok(Ok(start));
        }
        self.evaluator.enter(sizes, Player::First)?;
        match self.admit_start() {
            Ok(Some(objection)) => Ok(Err(objection)),
            Ok(None) => Ok(Ok(Position { values: self.evaluator.values.clone(), ..start })),
            Err(error) => Err(self.locate(error, "at the start", &start)),
        }
    }

    /// Fills in the memory, and returns the place of an assumption that fails.
    /// Assumptions about piles alone come first, since they may be what keeps memory in range.
    fn admit_start(&mut self) -> Result<Option<Span>> {
        for with_memory in [false, true] {
            if with_memory {
                self.game.memory.iter().try_for_each(|variable| self.start_memory(variable))?;
            }
            for (condition, span) in &self.game.assumptions {
                let reads_memory = Node::Cond(condition).reads_slot(|slot| slot >= self.pile_slots);
                if reads_memory == with_memory && !self.evaluator.truth(condition)? {
                    return Ok(Some(*span));
                }
            }
        }
        Ok(None)
    }

    fn start_memory(&mut self, variable: &Variable) -> Result<()> {
        for (slot, start) in variable.slots().zip(variable.start.iter().cycle()) {
            let value = self.evaluator.number(start)?;
            self.require_in_range(slot, &value, variable.span)?;
            self.evaluator.values.push(value);
        }
        Ok(())
    }

    /// Shows every legal move to `visit`, in a fixed order, or says how the game has ended.
    pub fn expand(
        &mut self,
        position: &Position,
        mut visit: impl FnMut(Step<'_>),
    ) -> Result<Option<End>> {
        if let Some(value) = self.ending(position)? {
            return Ok(Some(End { value, stuck: false }));
        }
        let mut any = false;
        let mut visit = |step: Step<'_>| {
            any = true;
            visit(step);
        };
        let heaps = self.game.heaps.is_some();
        for heap in 0..if heaps { position.values.len() } else { 1 } {
            if heaps {
                if heap > 0 && position.values[heap - 1] == position.values[heap] {
                    continue;
                }
                self.evaluator.values.clear();
                self.evaluator.values.push(position.values[heap].clone());
            }
            for rule in 0..self.game.moves.len() {
                self.choose(position, heap, rule, &mut visit)
                    .map_err(|error| self.locate_move(error, rule, position))?;
            }
        }
        Ok((!any).then(|| End { value: self.game.stuck.value_for(position.turn), stuck: true }))
    }

    /// The legal moves with the positions that they leave, and how the game ended if it has.
    pub fn moves(&mut self, position: &Position) -> Result<(Moves, Option<End>)> {
        let mut moves = Vec::new();
        let end = self.expand(position, |step| moves.push((step.label(), step.next.clone())))?;
        Ok((moves, end))
    }

    /// The position after one move, or `None` if it is not legal. No other move is looked at.
    pub fn play(&mut self, position: &Position, label: &Label) -> Result<Option<Position>> {
        if self.ending(position)?.is_some() {
            return Ok(None);
        }
        let mut heap = 0;
        if let Some(size) = &label.heap {
            let Some(found) = position.values.iter().position(|value| value == size) else {
                return Ok(None);
            };
            heap = found;
            self.evaluator.values = vec![size.clone()];
        }
        let rule = &self.game.moves[label.rule];
        let mut attempt = || {
            for ((_, set), value) in rule.choices.iter().zip(&label.values) {
                if !self.evaluator.contains(set, value)? {
                    return Ok(false);
                }
                self.evaluator.locals.push(value.clone());
            }
            self.attempt(position, heap, rule)
        };
        let legal = attempt().map_err(|error| self.locate_move(error, label.rule, position))?;
        Ok(legal.then(|| self.next.clone()))
    }

    /// The result of the first `end` rule that applies. Leaves the evaluator at the position.
    pub fn ending(&mut self, position: &Position) -> Result<Option<Value>> {
        self.evaluator.enter(&position.values, position.turn)?;
        for ending in &self.game.endings {
            match self.evaluator.truth(&ending.condition) {
                Ok(true) => return Ok(Some(ending.outcome.value_for(position.turn))),
                Ok(false) => {}
                Err(error) => return Err(self.locate(error, "at the position", position)),
            }
        }
        Ok(None)
    }

    /// Runs through the values of the first variable of the move that is not yet bound.
    fn choose(
        &mut self,
        position: &Position,
        heap: usize,
        index: usize,
        visit: &mut impl FnMut(Step<'_>),
    ) -> Result<()> {
        let rule = &self.game.moves[index];
        let depth = self.evaluator.locals.len();
        let Some((_, set)) = rule.choices.get(depth) else {
            return self.offer(position, heap, index, visit);
        };
        let mut values = self.spare.pop().unwrap_or_default();
        self.evaluator.members(set, &mut values)?;
        if !values.is_sorted_by(|a, b| a < b) {
            values.sort_unstable();
            values.dedup();
        }
        self.evaluator.locals.push(Int::ZERO);
        for value in values.drain(..) {
            self.evaluator.locals[depth] = value;
            if depth + 1 == rule.choices.len() {
                self.offer(position, heap, index, visit)?;
            } else {
                self.choose(position, heap, index, visit)?;
            }
        }
        self.evaluator.locals.truncate(depth);
        self.spare.push(values);
        Ok(())
    }

    #[inline(always)]
    fn offer(
        &mut self,
        position: &Position,
        heap: usize,
        rule: usize,
        visit: &mut impl FnMut(Step<'_>),
    ) -> Result<()> {
        if self.attempt(position, heap, &self.game.moves[rule])? {
            let heap = self.game.heaps.as_ref().map(|_| &position.values[heap]);
            visit(Step { rule, values: &self.evaluator.locals, heap, next: &self.next });
        }
        Ok(())
    }

    /// Whether the move is legal with its variables as bound; if so `self.next` is what it leaves.
    #[inline(always)]
    fn attempt(&mut self, position: &Position, heap: usize, rule: &Move) -> Result<bool> {
        if let Some(guard) = &rule.guard
            && !self.evaluator.truth(guard)?
        {
            return Ok(false);
        }
        self.next.values.clone_from(&position.values);
        self.next.turn = if self.partisan { position.turn.other() } else { Player::First };
        if position.values.len() > 8 {
            self.evaluator.charge(position.values.len() / 8)?;
        }
        match self.game.heaps {
            Some(_) => self.change_heap(heap, rule),
            None => self.change_variables(rule),
        }
    }

    fn change_heap(&mut self, heap: usize, rule: &Move) -> Result<bool> {
        let mut fault = None;
        for effect in &rule.effects {
            self.next.values.remove(heap);
            let (sizes, resized) = match effect {
                Effect::Leave(sizes) => (&sizes[..], None),
                Effect::Assign { .. } => {
                    (&[][..], Some(self.assignment(effect).map(|(_, size, _)| size)))
                }
            };
            for size in sizes.iter().map(|size| self.evaluator.number(size)).chain(resized) {
                match size {
                    Ok(size) if size.is_negative() => return Ok(false),
                    Ok(size) if size.is_zero() => {}
                    Ok(size) => {
                        let place = self.next.values.partition_point(|other| *other >= size);
                        self.next.values.insert(place, size);
                    }
                    Err(error) => postpone(error, &mut fault)?,
                }
            }
        }
        fault.map_or(Ok(true), Err)
    }

    /// A pile below 0 makes the move illegal, whatever else is wrong with it, so faults wait.
    #[inline(always)]
    fn change_variables(&mut self, rule: &Move) -> Result<bool> {
        let mut fault = None;
        self.assigned.clear();
        for effect in &rule.effects {
            match self.assignment(effect) {
                Ok((slot, value, _)) if slot < self.pile_slots && value.is_negative() => {
                    return Ok(false);
                }
                Ok((slot, value, span)) => {
                    self.next.values[slot] = value;
                    self.assigned.push((slot, span));
                }
                Err(error) => postpone(error, &mut fault)?,
            }
        }
        if let Some(fault) = fault {
            return Err(fault);
        }
        for (count, &(slot, span)) in self.assigned.iter().enumerate() {
            if self.assigned[..count].iter().any(|(earlier, _)| *earlier == slot) {
                let name = &self.game.slot_names()[slot];
                return Err(self.evaluator.fault(span, format!("`{name}` is assigned twice")));
            }
            if slot >= self.pile_slots {
                self.require_in_range(slot, &self.next.values[slot], span)?;
            }
        }
        Ok(true)
    }

    /// The slot that an effect assigns, its new value, and the place of the effect.
    #[inline(always)]
    fn assignment(&mut self, effect: &Effect) -> Result<(usize, Int, Span)> {
        let Effect::Assign { target, operator, value, span } = effect else {
            return Err(Diagnostic::new("`leave` needs a game of `heaps`").into());
        };
        let slot = match target {
            Target::Variable(_, slot) => *slot,
            Target::Element(array, index) => self.evaluator.element_slot(array, index, *span)?,
        };
        let mut value = self.evaluator.number(value)?;
        if let Some(operator) = operator {
            let old = self.evaluator.values[slot].clone();
            value = self.evaluator.operate(*operator, &old, &value, span)?;
        }
        Ok((slot, value, *span))
    }

    fn require_in_range(&self, slot: usize, value: &Int, span: Span) -> Result<()> {
        let declared = self.game.memory.iter().rfind(|variable| variable.slot <= slot);
        let problem = match declared.and_then(|variable| variable.range.as_ref()) {
            Some(range) if *value < range.low || *value > range.high => {
                format!("outside its range {}..{}", range.low, range.high)
            }
            None if value.is_negative() => "below 0".to_string(),
            _ => return Ok(()),
        };
        let name = &self.game.slot_names()[slot];
        Err(self.evaluator.fault(span, format!("`{name}` would be {value}, which is {problem}")))
    }

    #[cold]
    fn locate_move(&self, error: Box<Error>, rule: usize, position: &Position) -> Box<Error> {
        let bound = self.evaluator.locals.iter().take(self.game.moves[rule].choices.len());
        let heap = self.game.heaps.as_ref().and(self.evaluator.values.first().cloned());
        let label = self.game.label_text(&Label { rule, values: bound.cloned().collect(), heap });
        self.locate(error, &format!("in the move `{label}` at the position"), position)
    }

    #[cold]
    fn locate(&self, mut error: Box<Error>, context: &str, position: &Position) -> Box<Error> {
        if let Error::Rules(diagnostic) = &mut *error {
            let position = self.game.position_text(position);
            diagnostic.help = Some(format!("this happens {context} {position}"));
        }
        error
    }
}

/// Keeps the first error in the rules for later; a limit ends the work at once.
#[cold]
fn postpone(error: Box<Error>, first: &mut Option<Box<Error>>) -> Result<()> {
    if !matches!(*error, Error::Rules(_)) {
        return Err(error);
    }
    first.get_or_insert(error);
    Ok(())
}
