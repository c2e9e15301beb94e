//! The meaning of a game: its starts, its endings and the legal moves of a position.

mod effects;
mod starts;

use crate::game::Move;
use crate::term::{Cond, Node};
use crate::{Error, Evaluator, Game, Int, Label, Limits, Player, Position, Result, Span, Value};

/// Applies the rules of one game, within limits that count all the work it does.
#[derive(Clone, Debug)]
pub struct Referee<'g> {
    game: &'g Game,
    evaluator: Evaluator,
    pile_slots: usize,
    partisan: bool,
    has_scores: bool,
    gain: Int,
    /// For each move, once it is needed: the first parts of its guard that ignore its last variable.
    gates: Vec<&'g [Cond]>,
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
    /// The points that the mover earns.
    pub gain: &'a Int,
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
            has_scores: game.has_scores(),
            gain: Int::ZERO,
            gates: Vec::new(),
            next: Position::default(),
            assigned: Vec::new(),
            spare: Vec::new(),
        }
    }

    /// The steps taken so far, as the limit on moves counts them.
    pub fn work(&self) -> u64 {
        self.evaluator.work()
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

    /// Shows the legal moves of one rule whose first variables have these values, which are from
    /// their sets. It is for piles, at a position where no `end` rule applies.
    pub(crate) fn expand_from(
        &mut self,
        position: &Position,
        rule: usize,
        values: &[Int],
        mut visit: impl FnMut(Step<'_>),
    ) -> Result<()> {
        self.evaluator.enter(&position.values, position.turn)?;
        self.evaluator.locals.extend_from_slice(values);
        self.choose(position, 0, rule, &mut visit)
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

    /// The points that the mover earned with the legal move that was last played.
    pub fn gain(&self) -> &Int {
        &self.gain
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
        if depth == rule.choices.len() {
            return self.offer(position, heap, index, visit);
        }
        let mut values = self.spare.pop().unwrap_or_default();
        self.evaluator.candidates(rule, self.pile_slots, &mut values)?;
        if !values.is_sorted_by(|a, b| a < b) {
            values.sort_unstable();
            values.dedup();
        }
        self.evaluator.locals.push(values.first().cloned().unwrap_or(Int::ZERO));
        if depth + 1 == rule.choices.len() && values.len() > 2 && self.is_shut(index)? {
            values.clear();
        }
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

    /// Whether the guard fails before it comes to the last variable, and so for all of its values.
    fn is_shut(&mut self, rule: usize) -> Result<bool> {
        if self.gates.is_empty() {
            self.gates = self.game.moves.iter().map(gate).collect();
        }
        for part in self.gates[rule] {
            if !self.evaluator.truth(part)? {
                return Ok(true);
            }
        }
        Ok(false)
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
            visit(Step {
                rule,
                values: &self.evaluator.locals,
                heap,
                next: &self.next,
                gain: &self.gain,
            });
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
        let is_legal = match self.game.heaps {
            Some(_) => self.change_heap(heap, rule),
            None => self.change_variables(rule),
        }?;
        if self.has_scores && is_legal {
            self.gain = rule.gain.as_ref().map_or(Ok(Int::ZERO), |it| self.evaluator.number(it))?;
        }
        Ok(is_legal)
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

fn gate(rule: &Move) -> &[Cond] {
    let parts = match &rule.guard {
        Some(Cond::And(parts)) => &parts[..],
        guard => guard.as_slice(),
    };
    let reads_last = |part| Node::Cond(part).reads_local(|it| it + 1 == rule.choices.len());
    &parts[..parts.iter().position(reads_last).unwrap_or(parts.len())]
}
