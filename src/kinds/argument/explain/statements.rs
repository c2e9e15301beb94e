//! A statement, arranged so that what it is about stands alone on the left.

use kernel::Int;
use kernel::kinds::argument::logic::{Meaning, Prop, Sum};
use kernel::term::{Comparison, Cond};

use super::writer::Writer;
use crate::document::blocks::Text;
use crate::kinds::argument::reason::{gather, rewritten, with_remainders};
use crate::kinds::argument::spell;

impl Writer<'_> {
    pub fn clause(&mut self, prop: &Prop) -> Text {
        let prop = self.tidied(prop);
        self.notation.condition(&spell::condition(&self.lowering, &prop))
    }

    /// What a move brings about: `a − k ≠ b`, where a clause would be `b + k ≠ a`.
    pub fn consequence(&mut self, prop: &Prop) -> Text {
        let prop = self.tidied(prop);
        self.notation.condition(&self.arranged(&prop))
    }

    fn tidied(&mut self, prop: &Prop) -> Prop {
        rewritten(prop, &mut |sum| reduced(with_remainders(&mut self.lowering.terms, sum)))
    }

    fn arranged(&self, prop: &Prop) -> Cond {
        let all = |parts: &[Prop]| parts.iter().map(|it| self.arranged(it)).collect();
        let (sum, [sign, turned]) = match prop {
            Prop::All(parts) if !parts.is_empty() => return Cond::And(all(parts)),
            Prop::Any(parts) if !parts.is_empty() => return Cond::Or(all(parts)),
            Prop::NotNegative(sum) => (sum, [Comparison::AtLeast, Comparison::AtMost]),
            Prop::Zero(sum) => (sum, [Comparison::Equal; 2]),
            Prop::NotZero(sum) => (sum, [Comparison::Unequal; 2]),
            _ => return spell::condition(&self.lowering, prop),
        };
        let solved =
            self.subjects(sum, sign == Comparison::AtLeast).into_iter().find_map(|subject| {
                let has = |sum: &Sum| subject.terms.iter().all(|it| sum.terms.contains(it));
                let (sum, sign) = [(sum.clone(), sign), (sum.negated(), turned)]
                    .into_iter()
                    .find(|it| has(&it.0))?;
                let [left, right] =
                    [&subject, &subject.minus(&sum)].map(|it| spell::number(&self.lowering, it));
                Some(spell::compare(left, sign, right))
            });
        solved.unwrap_or_else(|| spell::condition(&self.lowering, prop))
    }

    /// What the move leaves, or else, for a long equation, its one most involved function.
    fn subjects(&self, sum: &Sum, is_bound: bool) -> Vec<Sum> {
        let terms = &self.lowering.terms;
        let mut subjects =
            Vec::from_iter(self.left.iter().filter(|it| it.terms.len() > 1).cloned());
        if !is_bound && sum.terms.len() > 2 {
            let functions = sum.terms.iter().filter(|(atom, factor)| {
                factor.abs() == Int::ONE && matches!(terms.meaning(*atom), Meaning::Apply(..))
            });
            subjects.extend(functions.map(|it| Sum::of(it.0)).max_by_key(|it| {
                let mut atoms = Vec::new();
                gather(terms, [it], &mut atoms);
                atoms.len()
            }));
        }
        subjects
    }
}

/// The sum without a factor that all its numbers share.
fn reduced(mut sum: Sum) -> Sum {
    let common = sum.terms.iter().fold(sum.constant.clone(), |all, it| all.gcd(&it.1));
    for number in sum.terms.iter_mut().map(|it| &mut it.1).chain([&mut sum.constant]) {
        *number = number.quotient(&common).unwrap_or(number.clone());
    }
    sum
}
