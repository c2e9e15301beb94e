//! The lemmas that a goal cites, each cut down to what the goal needs of it.

use kernel::Failure;
use kernel::kinds::argument::goals::Goal;
use kernel::kinds::argument::lemmas::Lemma;
use kernel::kinds::argument::logic::{Meaning, Prop, Sum};
use kernel::kinds::argument::lower::Lowering;

use super::writer::Writer;
use crate::kinds::argument::lemmas::{ENTRIES, Reason};
use crate::kinds::argument::reason::{conjuncts, gather};

#[derive(Clone)]
pub struct Cited {
    pub condition: Prop,
    pub conclusion: Prop,
    pub reason: Reason,
    /// Phrases of the reason, each with the fixed number that it means here. A longer phrase comes first.
    pub phrases: Vec<(&'static str, Sum)>,
}

impl Cited {
    pub fn new(lemma: &Lemma, terms: &[Sum], lowering: &mut Lowering) -> Result<Cited, Failure> {
        let (condition, conclusion) = lemma.of(terms, lowering)?;
        let entry = ENTRIES.iter().find(|it| it.lemma.name == lemma.name);
        let fixed = |name: &str| {
            let value = &terms[lemma.variables.iter().position(|it| *it == name)?];
            let mut atoms = Vec::new();
            gather(&lowering.terms, [value], &mut atoms);
            let is_fixed = |atom| {
                matches!(lowering.terms.meaning(atom), Meaning::Param(_) | Meaning::Apply(..))
            };
            atoms.into_iter().all(is_fixed).then(|| value.clone())
        };
        let mut phrases = Vec::from_iter(fixed("m").map(|it| ("the modulus", it)));
        if let Some(base) = fixed("b").and_then(|it| it.as_constant().cloned()) {
            let (square, base) = (Sum::from(&base * &base), Sum::from(base));
            phrases.extend([
                ("the base squared", square),
                ("the base plus 1", base.plus(&1.into())),
                ("the base minus 1", base.minus(&1.into())),
                ("the base", base),
            ]);
        }
        let reason = entry.map_or(Reason::Plain, |it| it.reason);
        Ok(Cited { condition, conclusion, reason, phrases })
    }

    pub fn fact(&self) -> Prop {
        self.condition.implies(&self.conclusion)
    }
}

impl Writer<'_> {
    /// What a goal cites, with each conclusion cut down to the least that will do. A lemma that only
    /// shows some value not to be negative is passed over in silence.
    pub fn trimmed(&mut self, goal: &Goal) -> Vec<Cited> {
        let mut cited = self.cited(goal);
        for at in 0..cited.len() {
            let whole = cited[at].clone();
            let silent =
                Prop::all(cited.iter().filter(|it| it.reason == Reason::Silent).map(Cited::fact));
            let given = Prop::all([goal.known.clone(), goal.given.clone(), silent, whole.fact()]);
            let mut will_do = |me: &mut Self, weaker: Cited| {
                let is_true = me.follows(&[&given], &weaker.fact());
                let old = std::mem::replace(&mut cited[at], weaker);
                let facts = Prop::all(cited.iter().map(Cited::fact));
                let holds = is_true && me.follows(&[&goal.known, &goal.given, &facts], &goal.claim);
                if !holds {
                    cited[at] = old;
                }
                holds
            };
            let with = |conclusion: &Prop, reason: Reason| Cited {
                conclusion: conclusion.clone(),
                reason,
                ..whole.clone()
            };
            let mut atoms = Vec::new();
            gather(&self.lowering.terms, whole.conclusion.sums(), &mut atoms);
            if whole.reason == Reason::Silent
                || atoms
                    .iter()
                    .any(|it| will_do(self, with(&Sum::of(*it).is_natural(), Reason::Silent)))
            {
                continue;
            }
            let (leaves, mut parts) = (leaves(&whole.conclusion), conjuncts(&whole.conclusion));
            if !matches!(whole.conclusion, Prop::Any(_)) || leaves.len() <= 2 {
                for part in parts.clone() {
                    let rest = Vec::from_iter(parts.iter().filter(|it| **it != part).cloned());
                    if will_do(self, with(&Prop::all(rest.clone()), whole.reason)) {
                        parts = rest;
                    }
                }
                continue;
            }
            // Of a conclusion with cases: one of its statements, or a bound that holds in all, or that one implies another.
            let bounds = leaves.iter().filter_map(|it| match it {
                Prop::Zero(sum) if sum.terms.len() > 1 => {
                    Some([sum.is_natural(), sum.negated().is_natural()])
                }
                _ => None,
            });
            let bounds = Vec::from_iter(bounds.flatten());
            let mut both = bounds.iter().flat_map(|a| leaves.iter().map(move |b| a.and(b)));
            let mut implications = leaves.iter().flat_map(|a| leaves.iter().map(move |b| (a, b)));
            _ = leaves.iter().any(|it| will_do(self, with(it, whole.reason)))
                || bounds.iter().any(|it| will_do(self, with(it, Reason::Plain)))
                || both.any(|it| {
                    self.follows(&[&whole.condition, &whole.conclusion], &it)
                        && will_do(self, with(&it, Reason::Plain))
                })
                || implications.any(|(a, b)| {
                    will_do(
                        self,
                        Cited { condition: whole.condition.and(a), ..with(b, whole.reason) },
                    )
                });
        }
        cited
    }
}

fn leaves(prop: &Prop) -> Vec<Prop> {
    match prop {
        Prop::All(parts) | Prop::Any(parts) => parts.iter().flat_map(leaves).collect(),
        leaf => vec![leaf.clone()],
    }
}
