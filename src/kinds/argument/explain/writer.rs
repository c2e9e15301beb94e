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

use super::notation::Notation;
use crate::document::blocks::{Document, Text, text};
use crate::kinds::argument::lemmas::{ENTRIES, Reason};
use crate::kinds::argument::reason::{
    conjuncts, follows, gather, rewritten, simplified, with_remainders,
};
use crate::kinds::argument::spell;

/// With more steps than this in one goal, only their reasons are given.
const MOST_STEPS: usize = 6;

pub struct Writer<'g> {
    pub lowering: Lowering<'g>,
    pub notation: Notation<'g>,
    /// Any position, and the moves from it.
    pub at: State,
    pub steps: Vec<Step>,
    goals: Vec<(Goal, Vec<Cited>)>,
    /// The reasons that have been given.
    told: Vec<&'static str>,
}

#[derive(Clone)]
struct Cited {
    condition: Prop,
    conclusion: Prop,
    reason: Reason,
}

impl Cited {
    fn fact(&self) -> Prop {
        self.condition.implies(&self.conclusion)
    }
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
                    let (condition, conclusion) = lemma.of(&terms, &mut self.lowering)?;
                    let entry = ENTRIES.iter().find(|it| it.lemma.name == lemma.name);
                    cited.push(Cited {
                        condition,
                        conclusion,
                        reason: entry.map_or(Reason::Plain, |it| it.reason),
                    });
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

    fn cited(&self, goal: &Goal) -> Vec<Cited> {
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

    pub fn clause(&mut self, prop: &Prop) -> Text {
        let prop =
            rewritten(prop, &mut |sum| reduced(with_remainders(&mut self.lowering.terms, sum)));
        self.notation.condition(&spell::condition(&self.lowering, &prop))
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

    /// The sentences that lead from what a goal assumes to where only arithmetic is left.
    pub fn reasoning(&mut self, goal: &Goal) -> Text {
        let (mut waiting, mut sentences) = (self.trimmed(goal), Vec::new());
        let (mut context, mut reasons, mut rules) =
            (goal.known.and(&goal.given), Vec::new(), Vec::new());
        while !waiting.is_empty() {
            let open = Vec::from_iter(
                waiting.iter().map(|it| self.simplified(&[&context], &it.condition)),
            );
            let next = (0..open.len())
                .min_by_key(|at| (waiting[*at].reason != Reason::Silent, open[*at].sums().len()))
                .unwrap_or(0);
            let (cited, open) = (waiting.remove(next), &open[next]);
            let found = self.simplified(&[&context, open], &cited.conclusion);
            context = context.and(&cited.fact());
            match cited.reason {
                Reason::Silent => {}
                Reason::Rule(rule) => rules.extend((!rules.contains(&rule)).then_some(rule)),
                _ if found.is(true) || open.is(false) => {}
                reason if found.is(false) => {
                    let said = self.simplified(&[&goal.known], &cited.conclusion);
                    sentences.push((
                        open.clone(),
                        if said.is(false) { cited.conclusion.clone() } else { said },
                        reason,
                        true,
                    ));
                }
                reason => sentences.push((open.clone(), found, reason, false)),
            }
            if let Reason::Since(reason) = cited.reason {
                reasons.extend((!reasons.contains(&reason)).then_some(reason));
            }
        }
        let mut words = text![];
        if sentences.len() > MOST_STEPS || !rules.is_empty() {
            for rule in rules {
                words.sentence(if self.told.contains(&rule) { "" } else { rule });
                self.told.push(rule);
            }
            words.sentence(self.recall(reasons));
            return words;
        }
        for (count, (open, found, reason, is_absurd)) in sentences.into_iter().enumerate() {
            let link = ["Then ", "Also ", "And "][count.min(2)];
            words.sentence(match () {
                _ if open.is(true) => text![link, self.clause(&found)],
                _ => text!["If ", self.clause(&open), ", then ", self.clause(&found)],
            });
            match reason {
                Reason::Since(reason) if self.told.contains(&reason) => words.push(", as above"),
                Reason::Since(reason) => {
                    self.told.push(reason);
                    words.push(text![", since ", reason]);
                }
                _ => {}
            }
            words.push(if is_absurd { "; but that is impossible here." } else { "." });
        }
        words
    }

    /// Those of the reasons that have not been given yet.
    fn recall(&mut self, mut reasons: Vec<&'static str>) -> Text {
        reasons.retain(|it| !self.told.contains(it));
        self.told.extend(&reasons);
        let all = Text::join(reasons.iter().map(|it| text!["that ", *it]), "; and ");
        if reasons.is_empty() { all } else { text!["This uses ", all, "."] }
    }

    /// For minor goals, only the new reasons that they rest on.
    pub fn briefly(&mut self, is_wanted: impl Fn(Purpose) -> bool) -> Text {
        let mut reasons = Vec::new();
        for cited in
            self.goals(is_wanted).iter().flat_map(|goal| self.trimmed(goal)).collect::<Vec<_>>()
        {
            if let Reason::Since(reason) = cited.reason {
                reasons.extend((!reasons.contains(&reason)).then_some(reason));
            }
        }
        self.recall(reasons)
    }

    /// What a goal cites, with each conclusion cut down to the least that will do. A lemma that only
    /// shows some value not to be negative is passed over in silence.
    fn trimmed(&mut self, goal: &Goal) -> Vec<Cited> {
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

/// The sum without a factor that all its numbers share.
fn reduced(mut sum: Sum) -> Sum {
    let common = sum.terms.iter().fold(sum.constant.clone(), |all, it| all.gcd(&it.1));
    for number in sum.terms.iter_mut().map(|it| &mut it.1).chain([&mut sum.constant]) {
        *number = number.quotient(&common).unwrap_or(number.clone());
    }
    sum
}

fn leaves(prop: &Prop) -> Vec<Prop> {
    match prop {
        Prop::All(parts) | Prop::Any(parts) => parts.iter().flat_map(leaves).collect(),
        leaf => vec![leaf.clone()],
    }
}
