//! What the effects of a move do to a position, and when that makes the move illegal.

use super::Referee;
use crate::game::{Effect, Move, Target};
use crate::{Diagnostic, Error, Int, Result, Span};

impl Referee<'_> {
    pub(super) fn change_heap(&mut self, heap: usize, rule: &Move) -> Result<bool> {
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
    pub(super) fn change_variables(&mut self, rule: &Move) -> Result<bool> {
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

    pub(super) fn require_in_range(&self, slot: usize, value: &Int, span: Span) -> Result<()> {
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
