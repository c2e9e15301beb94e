//! A guard made from the very statement that a move works, cut down to what a sample shows to matter.

use kernel::kinds::argument::logic::{Meaning, Op, Prop, Sum};
use kernel::kinds::argument::lower::Lowering;
use kernel::term::{Function, Operator};

use super::points::Points;
use super::sample::Sample;
use crate::kinds::argument::reason::{conjuncts, rewritten};
use crate::kinds::argument::spell;

struct Guard<'a, 'g> {
    lowering: &'a mut Lowering<'g>,
    sample: &'a Sample,
    works: &'a Points,
    /// What was supposed, in order to settle a minimum, a maximum or a sign.
    supposed: Vec<Prop>,
}

/// It holds wherever the move `works`, and nowhere else in the `domain`.
pub fn where_it_works(
    lowering: &mut Lowering,
    claim: &Prop,
    sample: &Sample,
    works: &Points,
    domain: &Points,
) -> Prop {
    let mut guard = Guard { lowering, sample, works, supposed: Vec::new() };
    let settled = guard.prop(claim);
    let mut parts = [guard.supposed.clone(), conjuncts(&settled)].concat();
    // A part rules out no point at which it is in error, so whatever guards it is kept.
    let mut points =
        Vec::from_iter(parts.iter().map(|it| domain.without(&guard.points(&it.negated()))));
    let mut longest_first = Vec::from_iter(0..parts.len());
    longest_first.sort_by_cached_key(|at| {
        std::cmp::Reverse(spell::condition(guard.lowering, &parts[*at]).to_string().len())
    });
    for at in longest_first {
        let others = points.iter().enumerate().filter(|(other, _)| *other != at);
        if others.fold(domain.without(works), |wrong, (_, it)| wrong.and(it)).is_empty() {
            (parts[at], points[at]) = (true.into(), domain.clone());
        }
    }
    Prop::all(parts)
}

impl Guard<'_, '_> {
    fn points(&self, prop: &Prop) -> Points {
        self.sample.holds(&spell::condition(self.lowering, prop))
    }

    fn supposes(&mut self, prop: Prop) -> bool {
        let holds = self.works.without(&self.points(&prop)).is_empty();
        self.supposed.extend(holds.then_some(prop));
        holds
    }

    fn prop(&mut self, prop: &Prop) -> Prop {
        match prop {
            Prop::All(parts) => Prop::all(parts.iter().map(|it| self.prop(it))),
            Prop::Any(parts) => {
                let mut parts = Vec::from_iter(parts.iter().map(|it| self.prop(it)));
                parts.retain(|it| self.points(it).shared(self.works) > 0);
                Prop::any(parts)
            }
            leaf => rewritten(leaf, &mut |sum| self.sum(sum)),
        }
    }

    fn sum(&mut self, sum: &Sum) -> Sum {
        sum.terms.iter().fold(sum.constant.clone().into(), |total: Sum, (atom, factor)| {
            let settled = match self.lowering.terms.meaning(*atom).clone() {
                Meaning::Apply(op, parts) if op != Op::Binary(Operator::Multiply) => {
                    let parts = parts.iter().map(|it| self.sum(it)).collect();
                    self.applied(op, parts)
                }
                _ => Sum::of(*atom),
            };
            total.plus_times(factor, &settled)
        })
    }

    fn applied(&mut self, op: Op, parts: Vec<Sum>) -> Sum {
        let options = match op {
            Op::Call(Function::Abs) => vec![parts[0].clone(), parts[0].negated()],
            Op::Call(Function::Min | Function::Max) => parts.clone(),
            _ => Vec::new(),
        };
        let beats = |a: &Sum, b: &Sum| {
            if op == Op::Call(Function::Min) { a.at_most(b) } else { b.at_most(a) }
        };
        let sure = options
            .iter()
            .find(|one| self.supposes(Prop::all(options.iter().map(|other| beats(one, other)))));
        sure.cloned().unwrap_or_else(|| self.lowering.terms.apply(op, parts))
    }
}
