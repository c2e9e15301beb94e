//! The numbers of an expression, in all lanes.

use num_integer::Integer;

use super::{Column, Lanes, Mask};
use crate::Result;
use crate::term::{Array, Fold, Function, Num, Operator, Set};

impl Lanes {
    pub fn number(&mut self, expression: &Num, mask: &Mask) -> Result<Column> {
        match expression {
            _ if mask.is_empty() => Ok(Column::constant(0)),
            Num::Literal(value, _) => {
                Ok(value.to_i64().map_or_else(|| self.fault(mask), Column::constant))
            }
            Num::Variable(_, slot) => Ok(self.slots[*slot].clone()),
            Num::Local(local) => Ok(self.locals[local.index].clone()),
            Num::Element(array, index, _) => match self.slot(array, index, mask)? {
                Some(slot) => Ok(self.slots[slot].clone()),
                None => self.number_plainly(expression, mask),
            },
            Num::Binary(operator, left, right, _) => {
                let (left, right) = (self.number(left, mask)?, self.number(right, mask)?);
                self.operate(*operator, &left, &right, mask)
            }
            Num::If(test, yes, no) => {
                let chosen = self.truth(test, mask)?;
                let rest = mask.without(&chosen);
                let (yes, no) = (self.number(yes, &chosen)?, self.number(no, &rest)?);
                if chosen.is_empty() || rest.is_empty() {
                    return Ok(if chosen.is_empty() { no } else { yes });
                }
                self.charge_pass()?;
                Ok(Column::from_fn(self.len, |it| if chosen.has(it) { &yes } else { &no }.at(it)))
            }
            Num::Call(function @ (Function::Negate | Function::Abs | Function::Isqrt), all, _) => {
                let value = self.number(&all[0], mask)?;
                self.apply(*function, &value, mask)
            }
            Num::Call(
                function @ (Function::Min | Function::Max | Function::Gcd | Function::Xor),
                all,
                _,
            ) => {
                let first = self.number(&all[0], mask)?;
                all[1..].iter().try_fold(first, |so_far, next| {
                    let next = self.number(next, mask)?;
                    self.join(*function, &so_far, &next, mask)
                })
            }
            Num::Fold(fold @ (Fold::Sum | Fold::Min | Fold::Max), set, _) => {
                let Set::Array(array) = &**set else {
                    return self.number_plainly(expression, mask);
                };
                (1..array.len).try_fold(self.slots[array.slot].clone(), |so_far, offset| {
                    let next = self.slots[array.slot + offset].clone();
                    match fold {
                        Fold::Min => self.join(Function::Min, &so_far, &next, mask),
                        Fold::Max => self.join(Function::Max, &so_far, &next, mask),
                        _ => self.add_times(&so_far, 1, &next, mask),
                    }
                })
            }
            _ => self.number_plainly(expression, mask),
        }
    }

    /// The slot of an element, if it has one and that is the same in all lanes.
    pub fn slot(&mut self, array: &Array, index: &Num, mask: &Mask) -> Result<Option<usize>> {
        let index = self.number(index, mask)?.uniform();
        let offset = index.zip(array.low.to_i64()).and_then(|(index, low)| index.checked_sub(low));
        let offset = offset.and_then(|offset| usize::try_from(offset).ok());
        Ok(offset.filter(|offset| *offset < array.len).map(|offset| array.slot + offset))
    }

    #[inline]
    pub fn operate(&mut self, op: Operator, a: &Column, b: &Column, mask: &Mask) -> Result<Column> {
        let (zero, divides) = (Column::constant(0), |b: i64| b > 0);
        match (op, a.uniform(), b.uniform()) {
            (Operator::Add, ..) => self.add_times(a, 1, b, mask),
            (Operator::Subtract, ..) => self.add_times(a, -1, b, mask),
            (Operator::Multiply, Some(factor), _) => self.add_times(&zero, factor, b, mask),
            (Operator::Multiply, _, Some(factor)) => self.add_times(&zero, factor, a, mask),
            (Operator::Multiply, ..) => self.zip(a, b, mask, i64::checked_mul),
            (Operator::Remainder, _, Some(b)) if divides(b) && b & (b - 1) == 0 => {
                self.zip(a, &zero, mask, |a, _| Some(a & (b - 1)))
            }
            (Operator::Remainder, ..) => {
                self.zip(a, b, mask, |a, b| divides(b).then(|| a.rem_euclid(b)))
            }
            (Operator::Divide, ..) => {
                self.zip(a, b, mask, |a, b| divides(b).then(|| a.div_euclid(b)))
            }
            (Operator::Power, ..) => self.zip(a, b, mask, |a, b| a.checked_pow(b.try_into().ok()?)),
        }
    }

    /// `a + factor * b`. It takes no pass over the lanes if both are lines, or a constant is added.
    #[inline]
    pub fn add_times(
        &mut self,
        a: &Column,
        factor: i64,
        b: &Column,
        mask: &Mask,
    ) -> Result<Column> {
        let sum = |a: i64, b: i64| a.checked_add(factor.checked_mul(b)?);
        let lines = a.base_and_slope().zip(b.base_and_slope());
        let quickly = match (lines, a.uniform(), b.uniform()) {
            (Some((a, b)), ..) => sum(a.0, b.0)
                .zip(sum(a.1, b.1))
                .and_then(|(base, slope)| Column::line(base, slope, self.len)),
            (_, _, Some(b)) => sum(0, b).and_then(|amount| a.plus(amount)),
            (_, Some(a), _) if factor == 1 => b.plus(a),
            _ => None,
        };
        quickly.map_or_else(|| self.zip(a, b, mask, sum), Ok)
    }

    fn apply(&mut self, function: Function, value: &Column, mask: &Mask) -> Result<Column> {
        let zero = Column::constant(0);
        match function {
            Function::Negate => self.add_times(&zero, -1, value, mask),
            Function::Abs => self.zip(value, &zero, mask, |value, _| value.checked_abs()),
            _ => {
                // Neighbours mostly have the same root.
                let (mut root, mut squares) = (0, 0..=0);
                self.zip(value, &zero, mask, |value, _| {
                    if !squares.contains(&value) {
                        root = value.checked_isqrt()?;
                        squares = root * root..=(root * root).saturating_add(2 * root);
                    }
                    Some(root)
                })
            }
        }
    }

    fn join(&mut self, function: Function, a: &Column, b: &Column, mask: &Mask) -> Result<Column> {
        let (less, more) = if a.max <= b.min { (a, b) } else { (b, a) };
        match function {
            Function::Min if less.max <= more.min => Ok(less.clone()),
            Function::Max if less.max <= more.min => Ok(more.clone()),
            Function::Min => self.zip(a, b, mask, |a, b| Some(a.min(b))),
            Function::Max => self.zip(a, b, mask, |a, b| Some(a.max(b))),
            Function::Xor => self.zip(a, b, mask, |a, b| (a >= 0 && b >= 0).then_some(a ^ b)),
            _ => {
                self.zip(a, b, mask, |a, b| a.unsigned_abs().gcd(&b.unsigned_abs()).try_into().ok())
            }
        }
    }

    /// Lane by lane. `None` is a fault.
    fn zip(
        &mut self,
        a: &Column,
        b: &Column,
        mask: &Mask,
        mut value: impl FnMut(i64, i64) -> Option<i64>,
    ) -> Result<Column> {
        if let (Some(a), Some(b)) = (a.uniform(), b.uniform()) {
            return Ok(value(a, b).map_or_else(|| self.fault(mask), Column::constant));
        }
        self.charge_pass()?;
        Ok(Column::from_fn(self.len, |lane| {
            value(a.at(lane), b.at(lane)).unwrap_or_else(|| {
                self.faults[lane / 64] |= u64::from(mask.has(lane)) << (lane % 64);
                0
            })
        }))
    }
}
