//! The starts, endings and legal moves of a position whose numbers are sums of variables.

use super::formula::{Formula, Linear};
use super::symbolic::{Cases, MOST_CASES, Symbolic, beyond, only, when};
use crate::game::{Effect, Move, Target};
use crate::term::{Node, Num, Operator};
use crate::{Failure, Play, Value};

/// Every case of a start or a move holds a whole position.
const MOST_SLOTS: usize = 256;

/// A legal move: its label, and the slots of the position that it leaves.
#[derive(Clone, Debug)]
pub struct Transition {
    pub rule: usize,
    pub values: Vec<Linear>,
    /// With heaps, the sizes that replace the chosen heap, some of which may be 0.
    pub next: Vec<Linear>,
}

impl Symbolic<'_> {
    /// With the piles as the only slots: the whole start, where `assume` allows it.
    pub fn starts(&mut self) -> Cases<Vec<Linear>> {
        let (game, piles) = (self.game, self.slots.clone());
        self.require_few_slots()?;
        let assume = |me: &mut Self, starts, with_memory: bool| {
            game.assumptions.iter().try_fold(starts, |starts, (condition, _)| {
                if Node::Cond(condition).reads_slot(|slot| slot >= game.pile_slots()) != with_memory
                {
                    return Ok(starts);
                }
                me.each(starts, |me, slots: Vec<Linear>| {
                    me.slots.clone_from(&slots);
                    Ok(when(me.condition(condition)?, slots))
                })
            })
        };
        let mut starts = assume(self, only(piles.clone()), false)?;
        for start in
            game.memory.iter().flat_map(|memory| memory.start.iter().cycle().take(memory.width()))
        {
            starts = self.each(starts, |me, slots| {
                me.slots.clone_from(&slots);
                me.with(&[start], |me, value| {
                    Ok(when(me.in_range(slots.len(), &value[0]), [&slots[..], &value].concat()))
                })
            })?;
        }
        let starts = assume(self, starts, true);
        self.slots = piles;
        starts
    }

    fn require_few_slots(&self) -> Result<(), Failure> {
        if self.game.variables().map(|variable| variable.width()).sum::<usize>() > MOST_SLOTS {
            return Err(beyond(format!("a position has more than {MOST_SLOTS} numbers")));
        }
        Ok(())
    }

    /// That a memory may hold the value. Where it may not, the rules are in error.
    fn in_range(&mut self, slot: usize, value: &Linear) -> Formula {
        let declared = self.game.memory.iter().find(|memory| memory.slots().contains(&slot));
        let fits =
            declared.and_then(|memory| memory.range.as_ref()).map_or(value.is_natural(), |range| {
                value.between(
                    &Linear::constant(range.low.clone()),
                    &Linear::constant(range.high.clone()),
                )
            });
        self.fault(&fits.not());
        fits
    }

    /// The result of the first `end` rule that applies, or `None`.
    pub fn ending(&mut self) -> Cases<Option<Value>> {
        self.game.endings.iter().try_fold(only(None), |so_far, ending| {
            self.each(so_far, |me, result| match result {
                Some(_) => Ok(only(result)),
                None => me.branch(&ending.condition, |me, ends| {
                    Ok(only(ends.then(|| ending.outcome.value_for(me.turn))))
                }),
            })
        })
    }

    /// Every legal move, if no `end` rule applies.
    pub fn moves(&mut self) -> Cases<Transition> {
        self.require_few_slots()?;
        self.each((0..self.game.moves.len()).flat_map(only).collect(), |me, rule| {
            let (faults, unroll) = (me.faults.len(), me.unroll);
            me.choose(rule, None).or_else(|_| {
                // What is not linear in a variable may be so for each of its values.
                me.faults.truncate(faults);
                me.unroll = MOST_CASES;
                let moves = me.choose(rule, None);
                me.unroll = unroll;
                moves
            })
        })
    }

    /// The move that the first line to apply prescribes, where that move is legal.
    pub fn prescribed(&mut self, lines: &[Play]) -> Cases<Transition> {
        let applying = lines.iter().try_fold(only(None), |so_far, line| {
            self.each(so_far, |me, found| match (found, &line.condition) {
                (None, Some(condition)) => {
                    me.branch(condition, |_, holds| Ok(only(holds.then_some(line))))
                }
                _ => Ok(only(found.or(Some(line)))),
            })
        })?;
        self.each(applying, |me, line| {
            let Some(line) = line else { return Ok(Vec::new()) };
            me.with(&Vec::from_iter(&line.values), |me, values| me.choose(line.rule, Some(&values)))
        })
    }

    /// Binds the first variable of the move that is not yet bound, to any member of its set or to
    /// the one that is given.
    fn choose(&mut self, index: usize, given: Option<&[Linear]>) -> Cases<Transition> {
        let (rule, depth) = (&self.game.moves[index], self.locals.len());
        let Some((_, set)) = rule.choices.get(depth) else {
            let guard = rule
                .guard
                .as_ref()
                .map_or(Ok(Formula::Constant(true)), |guard| self.condition(guard))?;
            let left = self.each(when(guard, ()), |me, ()| me.effects(rule))?;
            return self.each(left, |me, next| {
                Ok(only(Transition { rule: index, values: me.locals.clone(), next }))
            });
        };
        let values = match given {
            Some(values) => when(self.contains(set, &values[depth])?, values[depth].clone()),
            None => self.members(set)?,
        };
        self.each(values, |me, value| {
            me.locals.push(value);
            let moves = me.choose(index, given);
            me.locals.pop();
            moves
        })
    }

    /// An error in an effect counts even where a negative pile makes the move illegal, which is
    /// stricter than the rules: it can only make a certificate fail.
    fn effects(&mut self, rule: &Move) -> Cases<Vec<Linear>> {
        let mut writes = only(Vec::new());
        for effect in &rule.effects {
            let assignments = match effect {
                Effect::Leave(sizes) => {
                    return self.with(&Vec::from_iter(sizes), |_, sizes| {
                        Ok(when(Formula::all(sizes.iter().map(Linear::is_natural)), sizes))
                    });
                }
                Effect::Assign { target, operator, value, .. } => {
                    self.assignment(effect, target, *operator, value)?
                }
            };
            writes = self.each(writes, |me, earlier| {
                me.each(assignments.clone(), |_, write| Ok(only([&earlier[..], &[write]].concat())))
            })?;
        }
        let piles = if self.game.heaps.is_some() { 1 } else { self.game.pile_slots() };
        self.each(writes, |me, writes| {
            let on_piles = writes.iter().filter(|(slot, _)| *slot < piles);
            let legal = Formula::all(on_piles.map(|(_, value)| value.is_natural()));
            me.each(when(legal, ()), |me, ()| {
                let mut next = me.slots.clone();
                for (count, (slot, value)) in writes.iter().enumerate() {
                    me.fault(&Formula::Constant(
                        writes[..count].iter().any(|(earlier, _)| earlier == slot),
                    ));
                    if *slot >= piles {
                        me.in_range(*slot, value);
                    }
                    next[*slot] = value.clone();
                }
                Ok(only(next))
            })
        })
    }

    fn assignment(
        &mut self,
        effect: &Effect,
        target: &Target,
        operator: Option<Operator>,
        value: &Num,
    ) -> Cases<(usize, Linear)> {
        let slots = match target {
            Target::Variable(_, slot) => only(*slot),
            Target::Element(array, index) => self.element_slot(array, index)?,
        };
        self.each(slots, |me, slot| {
            let new = me.with(&[value], |me, value| match operator {
                Some(operator) => me.operate(operator, &me.slots[slot].clone(), &value[0], effect),
                None => Ok(only(value[0].clone())),
            })?;
            me.each(new, |_, new| Ok(only((slot, new))))
        })
    }
}
