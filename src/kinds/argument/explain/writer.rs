//! Puts the goals of one part into words. Every statement is printed from what the kernel derived,
//! and is shortened only in ways that its arithmetic confirms.

use kernel::Failure;
use kernel::kinds::argument::certificate::Citations;
use kernel::kinds::argument::citations;
use kernel::kinds::argument::goals::{Goal, Purpose};
use kernel::kinds::argument::logic::{Meaning, Op, Prop, Sum};
use kernel::kinds::argument::lower::{Lowering, State};
use kernel::kinds::argument::plan::Plan;
use kernel::kinds::argument::rules::Step;
use kernel::term::Operator;

use super::cited::Cited;
use super::notation::Notation;
use crate::document::blocks::{Document, Text, text};
use crate::kinds::argument::reason::{follows, gather, simplified, with_remainders};
use crate::kinds::argument::spell;

pub struct Writer<'g> {
    pub lowering: Lowering<'g>,
    pub notation: Notation<'g>,
    /// Any position, and the moves from it.
    pub at: State,
    pub steps: Vec<Step>,
    goals: Vec<(Goal, Vec<Cited>)>,
    /// The reasons that have been given.
    pub told: Vec<String>,
    /// What the move under discussion leaves in the piles.
    pub left: Vec<Sum>,
}

impl<'g> Writer<'g> {
    pub fn new(mut lowering: Lowering<'g>) -> Result<Writer<'g>, Failure> {
        let (at, notation) = (lowering.anywhere(), Notation::new(lowering.game));
        Ok(Writer {
            steps: lowering.steps(&at)?,
            lowering,
            notation,
            at,
            goals: Vec::new(),
            told: Vec::new(),
            left: Vec::new(),
        })
    }

    /// Turns to a part.
    pub fn enter(&mut self, plan: &Plan, steps: &[Citations]) -> Result<(), Failure> {
        self.goals.clear();
        self.notation.letters.clear();
        self.notation.exact.clear();
        for goal in self.lowering.goals(plan)? {
            let mut cited = Vec::new();
            for step in steps.iter().filter(|it| it.goal == goal.purpose.to_string()) {
                for (lemma, terms) in citations(step, &goal, &mut self.lowering)? {
                    cited.push(Cited::new(lemma, &terms, &mut self.lowering)?);
                }
            }
            self.goals.push((goal, cited));
        }
        let (goal, mut atoms) = (self.goal(Purpose::Cover), Vec::new());
        let sums =
            self.goals.iter().flat_map(|(goal, _)| [goal.given.sums(), goal.claim.sums()].concat());
        gather(&self.lowering.terms, sums, &mut atoms);
        for atom in atoms {
            if let Meaning::Apply(Op::Binary(Operator::Divide), parts) =
                self.lowering.terms.meaning(atom).clone()
            {
                let rest = self.lowering.terms.apply(Op::Binary(Operator::Remainder), parts);
                if self.follows(&[&goal.known], &rest.equals(&0.into())) {
                    self.notation
                        .exact
                        .push(spell::number(&self.lowering, &Sum::of(atom)).to_string());
                }
            }
        }
        Ok(())
    }

    pub fn goals(&self, is_wanted: impl Fn(Purpose) -> bool) -> Vec<Goal> {
        self.goals.iter().map(|it| &it.0).filter(|it| is_wanted(it.purpose)).cloned().collect()
    }

    pub fn goal(&self, purpose: Purpose) -> Goal {
        self.goals(|it| it == purpose).pop().expect("every plan has this goal")
    }

    pub fn cited(&self, goal: &Goal) -> Vec<Cited> {
        self.goals
            .iter()
            .filter(|it| it.0.purpose == goal.purpose)
            .flat_map(|it| it.1.clone())
            .collect()
    }

    /// All that a goal assumes and cites.
    pub fn context(&self, goal: &Goal) -> Prop {
        Prop::all(
            [goal.known.clone(), goal.given.clone()]
                .into_iter()
                .chain(self.cited(goal).iter().map(Cited::fact)),
        )
    }

    pub fn follows(&mut self, facts: &[&Prop], claim: &Prop) -> bool {
        follows(&mut self.lowering.terms, facts, claim)
    }

    pub fn simplified(&mut self, facts: &[&Prop], prop: &Prop) -> Prop {
        simplified(&mut self.lowering.terms, facts, prop)
    }

    pub fn number(&mut self, sum: &Sum) -> Text {
        let sum = with_remainders(&mut self.lowering.terms, sum);
        self.notation.number(&spell::number(&self.lowering, &sum))
    }

    /// A paragraph, with the definitions that it needs.
    pub fn paragraph(&mut self, document: &mut Document, mut words: Text) {
        words.sentence(self.notation.definitions());
        document.paragraph(words);
    }

    /// An opening, with one item as its next sentences, or with several as a list.
    pub fn cases(
        &mut self,
        document: &mut Document,
        mut opening: Text,
        mut items: Vec<Text>,
        mut closing: Text,
    ) {
        if items.len() > 1 {
            document.paragraph(opening);
            document.list(items);
        } else {
            opening.sentence(items.pop().unwrap_or_default());
            opening.sentence(closing);
            closing = opening;
        }
        self.paragraph(document, closing);
    }

    /// The statement, with each choice narrowed to an alternative that surely holds, where one does.
    pub fn narrowed(&mut self, context: &Prop, prop: &Prop) -> Prop {
        match prop {
            Prop::All(parts) => {
                Prop::all(Vec::from_iter(parts.iter().map(|it| self.narrowed(context, it))))
            }
            Prop::Any(parts) => match parts.iter().find(|it| self.follows(&[context], it)) {
                Some(sure) => self.narrowed(context, sure),
                None => Prop::any(Vec::from_iter(
                    parts.iter().filter(|it| !self.follows(&[context], &it.negated())).cloned(),
                )),
            },
            _ => prop.clone(),
        }
    }

    /// Names the witnesses in these terms: `let p be the least prime factor of n`. Functions that
    /// `spared` has too keep their general letters.
    pub fn witnesses(&mut self, sums: &[Sum], spared: &Prop) -> Text {
        let (mut atoms, mut general) = (Vec::new(), Vec::new());
        gather(&self.lowering.terms, sums, &mut atoms);
        gather(&self.lowering.terms, spared.sums(), &mut general);
        let op = |atom: &usize| match self.lowering.terms.meaning(*atom) {
            Meaning::Apply(op, _) => Some(*op),
            _ => None,
        };
        atoms.retain(|atom| general.iter().all(|it| op(it) != op(atom)));
        let numbers =
            Vec::from_iter(atoms.iter().map(|it| spell::number(&self.lowering, &Sum::of(*it))));
        let named = Vec::from_iter(numbers.iter().filter_map(|it| self.notation.name(it)));
        if named.is_empty() {
            text![]
        } else {
            text!["let ", Text::join(named, ", let "), ", and "]
        }
    }
}
