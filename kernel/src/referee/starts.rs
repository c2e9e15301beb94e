//! The starts of a game: its memory filled in, and its assumptions tried.

use super::Referee;
use crate::game::Variable;
use crate::term::Node;
use crate::{Diagnostic, Int, Player, Position, Result, Span};

impl Referee<'_> {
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
        }
        self.evaluator.enter(&start.values, Player::First)?;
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
}
