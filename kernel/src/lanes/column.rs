//! A number in each lane.

use std::rc::Rc;

use super::Mask;

#[derive(Clone, Debug)]
pub struct Column {
    pub min: i64,
    pub max: i64,
    form: Form,
}

#[derive(Clone, Debug)]
enum Form {
    /// `base + slope * lane`, which does not overflow in any lane.
    Line { base: i64, slope: i64 },
    /// `values[lane] + offset`, which does not overflow either. `rises` if they never fall, and
    /// not `rises` if they never rise.
    Each { values: Rc<[i64]>, offset: i64, rises: Option<bool> },
}

/// A lane or a place in a table, as a number to compute with.
#[inline]
pub fn signed(index: usize) -> i64 {
    i64::try_from(index).expect("no table is so long")
}

impl Column {
    #[inline]
    pub fn constant(value: i64) -> Column {
        Column { min: value, max: value, form: Form::Line { base: value, slope: 0 } }
    }

    /// `None` if one of the `len` lanes would overflow.
    #[inline]
    pub fn line(base: i64, slope: i64, len: usize) -> Option<Column> {
        let last = base.checked_add(slope.checked_mul(signed(len) - 1)?)?;
        Some(Column { min: base.min(last), max: base.max(last), form: Form::Line { base, slope } })
    }

    pub fn from_fn(len: usize, value: impl FnMut(usize) -> i64) -> Column {
        let values: Rc<[i64]> = (0..len).map(value).collect();
        let rises = match values.is_sorted() {
            true => Some(true),
            false => values.is_sorted_by(|a, b| a >= b).then_some(false),
        };
        let ends = [values[0], values[len - 1]];
        let extremes = if rises.is_some() { &ends[..] } else { &values[..] };
        let widen = |(min, max): (i64, i64), value: &i64| (min.min(*value), max.max(*value));
        match extremes.iter().fold((i64::MAX, i64::MIN), widen) {
            (min, max) if min == max => Column::constant(min),
            (min, max) => Column { min, max, form: Form::Each { values, offset: 0, rises } },
        }
    }

    /// The same amount more in every lane, unless something would overflow.
    #[inline]
    pub fn plus(&self, amount: i64) -> Option<Column> {
        let mut form = self.form.clone();
        let (Form::Line { base: offset, .. } | Form::Each { offset, .. }) = &mut form;
        *offset = offset.checked_add(amount)?;
        Some(Column {
            min: self.min.checked_add(amount)?,
            max: self.max.checked_add(amount)?,
            form,
        })
    }

    /// The value, if it is the same in every lane.
    #[inline]
    pub fn uniform(&self) -> Option<i64> {
        (self.min == self.max).then_some(self.min)
    }

    #[inline]
    pub fn base_and_slope(&self) -> Option<(i64, i64)> {
        match self.form {
            Form::Line { base, slope } => Some((base, slope)),
            Form::Each { .. } => None,
        }
    }

    /// Whether [`Column::between`] must look at every lane.
    pub fn is_scattered(&self) -> bool {
        matches!(self.form, Form::Each { rises: None, .. })
    }

    #[inline]
    pub fn at(&self, lane: usize) -> i64 {
        match &self.form {
            Form::Line { base, slope } => base.wrapping_add(slope.wrapping_mul(signed(lane))),
            Form::Each { values, offset, .. } => values[lane].wrapping_add(*offset),
        }
    }

    /// Those of these lanes whose value is from `low` to `high`.
    #[inline]
    pub fn between(&self, low: i64, high: i64, mask: &Mask) -> Mask {
        if low <= self.min && self.max <= high {
            return mask.clone();
        }
        if high < self.min || self.max < low || mask.is_empty() {
            return Mask::all(0..0);
        }
        let rises = match self.form {
            Form::Line { slope, .. } => slope > 0,
            Form::Each { rises: Some(rises), .. } => rises,
            Form::Each { .. } => return mask.such_that(|it| (low..=high).contains(&self.at(it))),
        };
        let first = |is_past: &dyn Fn(i64) -> bool| {
            let mut span = mask.span();
            while !span.is_empty() {
                let middle = span.start.midpoint(span.end);
                if is_past(self.at(middle)) {
                    span.end = middle;
                } else {
                    span.start = middle + 1;
                }
            }
            span.start
        };
        mask.within(match rises {
            true => first(&|value| value >= low)..first(&|value| value > high),
            false => first(&|value| value <= high)..first(&|value| value < low),
        })
    }
}
