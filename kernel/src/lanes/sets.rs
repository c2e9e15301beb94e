//! The members of a set, in all lanes.

use super::{Column, Lanes, Mask};
use crate::game::Move;
use crate::narrow::{Bounds, worth_trying};
use crate::term::{Comparison, Node, Set};
use crate::{Evaluator, Int, Limit, Player, Result};

/// Is shown a member, and the lanes in which it is one. It may bind the locals that are not in scope.
type Visit<'a> = dyn FnMut(&mut Lanes, Column, &Mask) -> Result<()> + 'a;

impl Bounds for Lanes {
    fn slot(&self, slot: usize) -> Option<[i64; 2]> {
        Some([self.slots[slot].min, self.slots[slot].max])
    }

    fn local(&self, local: usize) -> Option<[i64; 2]> {
        Some([self.locals[local].min, self.locals[local].max])
    }

    fn turn(&self) -> Player {
        self.turn
    }

    fn pile_slots(&self) -> usize {
        self.pile_slots
    }
}

impl Lanes {
    /// Shows every member to `visit`, some perhaps twice.
    pub fn members(&mut self, set: &Set, mask: &Mask, visit: &mut Visit) -> Result<()> {
        self.meter.spend(1)?;
        match set {
            _ if mask.is_empty() => Ok(()),
            Set::One(member) => {
                let member = self.number(member, mask)?;
                visit(self, member, mask)
            }
            Set::Range(low, high) => {
                let (low, high) = (self.number(low, mask)?, self.number(high, mask)?);
                self.range(&low, &high, mask, visit)
            }
            Set::List(items) => items.iter().try_for_each(|item| self.members(item, mask, visit)),
            Set::Comprehension { value, variable, source, filter } => {
                self.members(source, mask, &mut |lanes, member, mask| {
                    lanes.bind(variable.index, member);
                    let kept = filter.as_ref().map(|it| lanes.truth(it, mask)).transpose()?;
                    let mask = kept.as_ref().unwrap_or(mask);
                    let value = lanes.number(value, mask)?;
                    if mask.is_empty() { Ok(()) } else { visit(lanes, value, mask) }
                })
            }
            Set::If(test, yes, no) => {
                let chosen = self.truth(test, mask)?;
                self.members(yes, &chosen, visit)?;
                self.members(no, &mask.without(&chosen), visit)
            }
            Set::Array(array) => (array.slot..array.slot + array.len)
                .try_for_each(|slot| visit(self, self.slots[slot].clone(), mask)),
            Set::Param(..) | Set::Named(..) | Set::Call(..) => self.listed(set, mask, visit),
        }
    }

    /// Shows the values worth trying for the move's variable with this index. The earlier are bound.
    pub fn candidates(
        &mut self,
        rule: &Move,
        index: usize,
        mask: &Mask,
        visit: &mut Visit,
    ) -> Result<()> {
        let set = &rule.choices[index].1;
        let (Set::Range(low, high), false) = (set, mask.is_empty()) else {
            return self.members(set, mask, visit);
        };
        let (low, high) = (self.number(low, mask)?, self.number(high, mask)?);
        let found = worth_trying(self, rule, index, [low.min, high.max]);
        self.meter.spend(found.as_ref().map_or(0, |it| it.steps) + 1)?;
        // A range that moves along with the lanes may have fewer members than its values.
        let longest = i128::from(high.max) - i128::from(low.max);
        let Some(found) = found.filter(|it| it.count() <= longest) else {
            return self.range(&low, &high, mask, visit);
        };
        self.limits.allow(Limit::Choices, found.count())?;
        for value in found.values() {
            self.charge_member(low.is_scattered() || high.is_scattered())?;
            let mask = high.between(value, i64::MAX, &low.between(i64::MIN, value, mask));
            if !mask.is_empty() {
                visit(self, Column::constant(value), &mask)?;
            }
        }
        Ok(())
    }

    fn range(&mut self, low: &Column, high: &Column, mask: &Mask, visit: &mut Visit) -> Result<()> {
        let room = self.add_times(high, -1, low, mask)?;
        for offset in 0..=room.max {
            let mask = room.between(offset, i64::MAX, mask);
            if mask.is_empty() {
                break;
            }
            self.limits.allow(Limit::Choices, offset)?;
            self.charge_member(room.is_scattered())?;
            let member = self.add_times(low, 1, &Column::constant(offset), &mask)?;
            visit(self, member, &mask)?;
        }
        Ok(())
    }

    fn charge_member(&mut self, takes_a_pass: bool) -> Result<()> {
        Ok(self.meter.spend(if takes_a_pass { self.len / 8 + 2 } else { 2 })?)
    }

    /// Shows the first member of each lane's list, then the second, and so on.
    fn listed(&mut self, set: &Set, mask: &Mask, visit: &mut Visit) -> Result<()> {
        let (limits, mut held) = (self.limits, 0_usize);
        let lists: Vec<Vec<i64>> =
            self.plainly(Node::Set(set), mask, |plain: &mut Evaluator| {
                let mut members = Vec::new();
                plain.members(set, &mut members)?;
                held += members.len();
                limits.allow_memory(held, 8)?;
                Ok(members.iter().map(Int::to_i64).collect())
            })?;
        let mut mask = mask.clone();
        for place in 0..lists.iter().map(Vec::len).max().unwrap_or(0) {
            if let [list] = &lists[..] {
                visit(self, Column::constant(list[place]), &mask)?;
                continue;
            }
            self.charge_pass()?;
            mask = mask.such_that(|lane| place < lists[lane].len());
            let member = |lane: usize| lists[lane].get(place).copied().unwrap_or(0);
            visit(self, Column::from_fn(self.len, member), &mask)?;
        }
        Ok(())
    }

    pub(super) fn contains(&mut self, set: &Set, value: &Column, mask: &Mask) -> Result<Mask> {
        let mut absent = mask.clone();
        match set {
            Set::Range(low, high) => {
                let (low, high) = (self.number(low, mask)?, self.number(high, mask)?);
                let above = self.compare(value, Comparison::AtLeast, &low, mask)?;
                return self.compare(value, Comparison::AtMost, &high, &above);
            }
            Set::List(items) => {
                for item in items {
                    absent = absent.without(&self.contains(item, value, mask)?);
                }
            }
            _ => self.members(set, mask, &mut |lanes, member, mask| {
                absent = absent.without(&lanes.compare(value, Comparison::Equal, &member, mask)?);
                Ok(())
            })?,
        }
        Ok(mask.without(&absent))
    }
}
