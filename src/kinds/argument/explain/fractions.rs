//! Letters for the whole fractions of a param, such as b = (K + 1)/2, and the shortest sums in them.

use kernel::Int;
use kernel::kinds::argument::logic::{Atom, Meaning, Op, Prop, Sum};
use kernel::term::Operator;

use super::writer::Writer;
use crate::document::blocks::{Text, math, text};
use crate::english::words::series;
use crate::kinds::argument::spell;

/// Every denominator divides this, so that all can be written over it.
const UNIT: i64 = 720_720 * 16;

/// The param and its fractions, each as a multiple of the param and a constant, over [`UNIT`].
pub struct Fractions(Vec<(Atom, [i64; 2])>);

impl Writer<'_> {
    /// Names the quotients among these atoms that are linear in one param, and says what they are.
    pub fn fractions(&mut self, atoms: &[Atom]) -> (Fractions, Text) {
        let param =
            atoms.iter().find(|it| matches!(self.lowering.terms.meaning(**it), Meaning::Param(_)));
        let (mut all, mut words) = (Vec::from_iter(param.map(|it| (*it, [UNIT, 0]))), Vec::new());
        for atom in atoms {
            let written = spell::number(&self.lowering, &Sum::of(*atom)).to_string();
            let Meaning::Apply(Op::Binary(Operator::Divide), parts) =
                self.lowering.terms.meaning(*atom)
            else {
                continue;
            };
            let form = Fractions(all[..all.len().min(1)].to_vec())
                .form(&parts[0])
                .filter(|it| it.1.terms.is_empty());
            let divisor =
                parts[1].as_constant().and_then(Int::to_i64).filter(|it| *it > 0 && UNIT % it == 0);
            if let (Some((form, _)), Some(divisor), true) =
                (form, divisor, self.notation.exact.contains(&written))
            {
                all.push((*atom, form.map(|it| it / divisor)));
                let (value, letter) =
                    (self.number(&Sum::of(*atom)), self.notation.fresh("bcdefghij"));
                words.push(text![math![&*letter], " = ", value]);
                self.notation.letters.push((written, letter));
            }
        }
        (
            Fractions(all),
            if words.is_empty() { text![] } else { text!["Put ", series(words, "and"), "."] },
        )
    }
}

impl Fractions {
    /// What the param and the constant add up to in a sum, and the rest of it.
    fn form(&self, sum: &Sum) -> Option<([i64; 2], Sum)> {
        let small = |it: &Int| it.to_i64().filter(|it| it.abs() < 1 << 16);
        let (mut form, mut rest) = ([0, small(&sum.constant)? * UNIT], Sum::from(0));
        for (atom, factor) in &sum.terms {
            match self.0.iter().find(|it| it.0 == *atom) {
                Some((_, own)) => {
                    form = [0, 1]
                        .map(|at| form[at].checked_add(small(factor)?.checked_mul(own[at])?))
                        .map(|it| it.unwrap_or(i64::MAX))
                }
                None => rest.terms.push((*atom, factor.clone())),
            }
        }
        (!form.contains(&i64::MAX)).then_some((form, rest))
    }

    /// The shortest sum of at most two of them and a constant that has this form.
    fn shortest(&self, [slope, offset]: [i64; 2]) -> Option<Sum> {
        let multiples = self.0.iter().flat_map(|(atom, own)| {
            [1, -1, 2, -2, 3, -3].map(|times| (Some(*atom), times, own.map(|it| it * times)))
        });
        let multiples = Vec::from_iter([(None, 0, [0, 0])].into_iter().chain(multiples));
        let pairs = multiples.iter().flat_map(|a| multiples.iter().map(move |b| [a, b]));
        let fitting = pairs
            .filter(|[a, b]| a.2[0] + b.2[0] == slope && (offset - a.2[1] - b.2[1]) % UNIT == 0)
            .map(|[a, b]| {
                let constant = Sum::from((offset - a.2[1] - b.2[1]) / UNIT);
                [a, b].iter().fold(constant, |sum, it| {
                    it.0.map_or(sum.clone(), |atom| sum.plus_times(&it.1.into(), &Sum::of(atom)))
                })
            });
        fitting.min_by_key(|sum| {
            let weight = |(_, times): &(Atom, Int)| {
                4 + usize::from(times.abs() != Int::ONE) * 2 + usize::from(times.is_negative())
            };
            sum.terms.iter().map(weight).sum::<usize>() + usize::from(!sum.constant.is_zero())
        })
    }

    pub fn sum(&self, sum: &Sum) -> Sum {
        self.form(sum)
            .and_then(|(form, rest)| Some(rest.plus(&self.shortest(form)?)))
            .unwrap_or(sum.clone())
    }

    /// An equation in one other atom is also divided through, where that leaves whole numbers.
    pub fn prop(&self, prop: &Prop) -> Prop {
        let each = |parts: &[Prop]| Vec::from_iter(parts.iter().map(|it| self.prop(it)));
        let divided = |sum: &Sum| {
            let (form, rest) = self.form(sum)?;
            let [(atom, factor)] = rest.terms.as_slice() else { return None };
            let factor = factor.to_i64().filter(|factor| form.iter().all(|it| it % factor == 0))?;
            Some(Sum::of(*atom).plus(&self.shortest(form.map(|it| -it / factor))?.negated()))
        };
        let equation = |sum: &Sum| divided(sum).unwrap_or_else(|| self.sum(sum)).equals(&0.into());
        match prop {
            Prop::NotNegative(sum) => self.sum(sum).is_natural(),
            Prop::Zero(sum) => equation(sum),
            Prop::NotZero(sum) => equation(sum).negated(),
            Prop::All(parts) => Prop::all(each(parts)),
            Prop::Any(parts) => Prop::any(each(parts)),
        }
    }
}
