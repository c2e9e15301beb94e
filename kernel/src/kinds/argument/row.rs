//! An array whose length is free: its piles, and totals over all of them, as terms of the logic.

use super::logic::{Meaning, Op, Prop, Sum};
use super::lower::{Lowering, State, beyond};
use crate::game::{Effect, Move, Target};
use crate::term::{Fold, Function, Name, Node, Num, Set};
use crate::{Failure, Game, Inapplicable};

type Result<T> = std::result::Result<T, Failure>;

#[derive(Clone)]
pub(super) struct Row {
    pub bounds: (Num, Num),
    /// The totals that are known to have a value, by their text.
    pub totals: Vec<(Name, Sum)>,
    pub view: View,
}

/// What the expression in hand may read of the array.
#[derive(Clone, PartialEq)]
pub(super) enum View {
    Whole,
    Totals,
    /// The pile with this index, taken to have this size.
    One(Sum, Sum),
}

/// What one pile adds to a total: the amount if the condition holds, and else nothing.
pub type Share = (Prop, Sum);

impl Row {
    /// `None` unless a position is one array and nothing else.
    pub fn of(game: &Game) -> Option<Row> {
        let ([array], [], false) = (&game.piles[..], &game.memory[..], game.is_partisan()) else {
            return None;
        };
        let bounds = array.indices.as_ref()?.written.clone();
        Some(Row { bounds, totals: Vec::new(), view: View::Whole })
    }
}

impl Lowering<'_> {
    /// Whether the number of piles is free.
    pub fn has_row(&self) -> bool {
        self.row.is_some()
    }

    pub(super) fn row(&mut self) -> Result<&mut Row> {
        self.row.as_mut().ok_or_else(|| Inapplicable::FixedLength.into())
    }

    fn bounds(&mut self) -> Result<[Sum; 2]> {
        let ((low, high), at) = (self.row()?.bounds.clone(), State::of(Vec::new()));
        Ok([self.number(&low, &at)?, self.number(&high, &at)?])
    }

    pub fn is_index(&mut self, index: &Sum) -> Result<Prop> {
        let [low, high] = self.bounds()?;
        Ok(low.at_most(index).and(&index.at_most(&high)))
    }

    pub(super) fn are_distinct_piles(&mut self, indices: &[Sum]) -> Result<Prop> {
        let mut all = Vec::new();
        for (count, index) in indices.iter().enumerate() {
            let is_new = Prop::all(indices[..count].iter().map(|it| it.equals(index).negated()));
            all.extend([self.is_index(index)?, self.paid(is_new)?]);
        }
        Ok(Prop::all(all))
    }

    /// The size of a pile before the move.
    pub fn pile(&mut self, index: &Sum) -> Sum {
        self.terms.atom(Meaning::Apply(Op::Pile, vec![index.clone()]))
    }

    /// The unknown for a total before the move. Its name is its text.
    pub fn unknown(&mut self, total: &Num) -> Sum {
        self.terms.atom(Meaning::Local(total.to_string().into(), 0))
    }

    /// The value of an element or a total. `None` for any other number.
    pub(super) fn in_row(&mut self, number: &Num, at: &State) -> Result<Option<Sum>> {
        let (node, Some(row)) = (Node::Num(number), &self.row) else { return Ok(None) };
        match number {
            Num::Element(_, index, _) => {
                let (view, index) = (row.view.clone(), self.number(index, at)?);
                let is_index = self.is_index(&index)?;
                self.require(is_index)?;
                match view {
                    View::Whole => Ok(Some(self.pile(&index))),
                    View::One(own, size) if own == index => Ok(Some(size)),
                    _ => Err(beyond(node)),
                }
            }
            Num::Fold(_, set, _) if is_over_piles(set) && !node.reads_local(|_| true) => {
                let text = number.to_string();
                let found = row.totals.iter().find(|it| *it.0 == text).map(|it| it.1.clone());
                let view = row.view.clone();
                self.terms.pay(text.len())?;
                match (view, found) {
                    (View::Whole | View::Totals, Some(value)) => Ok(Some(value)),
                    (View::Whole, None) => {
                        self.require(false.into()).map(|()| Some(self.unknown(number)))
                    }
                    _ => Err(beyond(node)),
                }
            }
            _ => Ok(None),
        }
    }

    pub(super) fn viewing<T>(
        &mut self,
        view: View,
        lower: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = std::mem::replace(&mut self.row()?.view, view);
        let result = lower(self);
        self.row()?.view = outer;
        result
    }

    /// Fails unless the total runs over every pile once, and reads no other pile for it.
    pub fn share(&mut self, total: &Num, index: &Sum, size: &Sum) -> Result<Share> {
        let (refusal, at) = (|| beyond(Node::Num(total)), State::of(Vec::new()));
        let Num::Fold(fold @ (Fold::Sum | Fold::Size | Fold::Xor), set, _) = total else {
            return Err(refusal());
        };
        let (counts, amount) = self.viewing(View::One(index.clone(), size.clone()), |me| {
            let Set::Comprehension { value, variable, source, filter } = &**set else {
                let is_array = matches!(**set, Set::Array(_));
                return is_array.then(|| (true.into(), size.clone())).ok_or_else(refusal);
            };
            let member = match &**source {
                Set::Array(_) => size,
                Set::Range(low, high)
                    if !Node::Set(source).reads_slot(|_| true)
                        && [me.number(low, &at)?, me.number(high, &at)?] == me.bounds()? =>
                {
                    index
                }
                _ => return Err(refusal()),
            };
            let at = me.bind(&at, variable, member)?;
            let counts = me.optional(filter.as_deref(), &at)?;
            Ok((counts.clone(), me.under(counts, |me| me.number(value, &at))?))
        })?;
        Ok((counts, if *fold == Fold::Size { 1.into() } else { amount }))
    }

    /// The total that had this value, with some shares taken out of it and others put in.
    pub fn changed(&mut self, total: &Num, old: &Sum, out: &[Share], new: &[Share]) -> Result<Sum> {
        if is_nim_sum(total) {
            return self.nim_sum(old.clone(), &[out, new].concat());
        }
        let mut value = old.clone();
        for (sign, shares) in [(-1, out), (1, new)] {
            for (counts, amount) in shares.iter().cloned() {
                value =
                    value.plus_times(&sign.into(), &self.terms.choose(counts, amount, 0.into()));
            }
        }
        Ok(value)
    }

    /// By cases on which shares count, for equal operands cancel only where they stand side by side.
    fn nim_sum(&mut self, so_far: Sum, shares: &[Share]) -> Result<Sum> {
        let Some((test, _)) = shares.first() else { return Ok(so_far) };
        self.terms.pay(shares.iter().map(|it| it.0.size() + it.1.size()).sum())?;
        let (alike, others): (Vec<_>, Vec<_>) =
            shares.iter().cloned().partition(|it| it.0 == *test);
        let operands = alike.into_iter().map(|it| it.1).chain([so_far.clone()]).collect();
        let with = self.terms.apply(Op::Call(Function::Xor), operands);
        let (yes, no) = (self.nim_sum(with, &others)?, self.nim_sum(so_far, &others)?);
        Ok(self.terms.choose(test.clone(), yes, no))
    }

    /// That no pile goes below 0; and, as slots, the index and the new size of each pile assigned.
    pub(super) fn effects_in_row(&mut self, rule: &Move, at: &State) -> Result<(Prop, State)> {
        let (mut slots, mut indices, mut fits) = (Vec::new(), Vec::new(), Vec::new());
        for effect in &rule.effects {
            let Effect::Assign { target: Target::Element(_, index), .. } = effect else {
                unreachable!("the game has one array, and nothing else to assign")
            };
            let (index, size) = (self.number(index, at)?, self.number(&effect.results()[0], at)?);
            let is_index = self.is_index(&index)?;
            self.require(is_index)?;
            fits.push(size.is_natural());
            indices.push(index.clone());
            slots.extend([index, size]);
        }
        let (fits, is_sound) = (Prop::all(fits), self.are_distinct_piles(&indices)?);
        self.require(fits.implies(&is_sound))?;
        Ok((fits, State::of(slots)))
    }
}

pub fn is_nim_sum(total: &Num) -> bool {
    matches!(total, Num::Fold(Fold::Xor, ..))
}

/// Whether a set is the array, or is made from it or from a range by reading it.
pub fn is_over_piles(set: &Set) -> bool {
    matches!(set, Set::Array(_) | Set::Comprehension { .. }) && Node::Set(set).reads_slot(|_| true)
}
