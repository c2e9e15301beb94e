//! The sentences that lead from what a goal assumes to where only arithmetic is left.

use kernel::kinds::argument::goals::{Goal, Purpose};
use kernel::kinds::argument::logic::Prop;

use super::cited::Cited;
use super::writer::Writer;
use crate::document::blocks::{Text, text};
use crate::kinds::argument::lemmas::Reason;

/// With more steps than this in one goal, only their reasons are given.
const MOST_STEPS: usize = 6;

/// What one lemma adds to what is known.
enum Inference {
    Holds(Prop),
    If(Prop, Prop),
    /// The first holds, for otherwise the second would, which cannot be.
    Otherwise(Prop, Prop),
    /// What is supposed gives this, which cannot be.
    Absurd(Prop),
}

impl Writer<'_> {
    pub fn reasoning(&mut self, goal: &Goal) -> Text {
        let (cited, mut words) = (self.trimmed(goal), text![]);
        let inferences = self.inferences(goal, cited.clone());
        if inferences.len() > MOST_STEPS
            || cited.iter().any(|it| matches!(it.reason, Reason::Rule(_)))
        {
            return self.recall(&cited);
        }
        for (count, (inference, cited)) in inferences.iter().enumerate() {
            let link = ["Then ", "Also ", "Next, ", "Also "][count.min(2 + count % 2)];
            words.sentence(match inference {
                Inference::Holds(it) | Inference::Absurd(it) => text![link, self.consequence(it)],
                Inference::If(open, it) => {
                    text!["If ", self.consequence(open), ", then ", self.consequence(it)]
                }
                Inference::Otherwise(it, absurd) => {
                    text![link, self.consequence(it), ": otherwise ", self.consequence(absurd)]
                }
            });
            if let Reason::Since(reason) = cited.reason {
                let reason = self.worded(reason, cited);
                words.push(if self.is_news(&reason) {
                    text![", since ", reason]
                } else {
                    text![", as before"]
                });
            }
            words.push(if matches!(inference, Inference::Absurd(_)) {
                "; but that is impossible."
            } else {
                "."
            });
            words.sentence(self.notation.definitions());
        }
        words
    }

    /// Each lemma in turn, the one with the least left to assume first.
    fn inferences(&mut self, goal: &Goal, mut waiting: Vec<Cited>) -> Vec<(Inference, Cited)> {
        let (mut context, mut all) = (goal.known.and(&goal.given), Vec::new());
        while !waiting.is_empty() {
            let mut open = Vec::from_iter(
                waiting.iter().map(|it| self.simplified(&[&context], &it.condition)),
            );
            let next = (0..open.len())
                .min_by_key(|at| (waiting[*at].reason != Reason::Silent, open[*at].sums().len()))
                .unwrap_or(0);
            let (cited, open) = (waiting.remove(next), open.swap_remove(next));
            let found = self.simplified(&[&context, &open], &cited.conclusion);
            context = context.and(&cited.fact());
            if cited.reason == Reason::Silent || found.is(true) || open.is(false) {
                continue;
            }
            let inference = match (open.is(true), found.is(false)) {
                (true, false) => Inference::Holds(found),
                (false, false) => Inference::If(open, found),
                (is_sure, true) => {
                    let said = Some(self.simplified(&[&goal.known], &cited.conclusion))
                        .filter(|it| !it.is(false));
                    match said.unwrap_or_else(|| cited.conclusion.clone()) {
                        // A conclusion such as 2 = 3 is not worth saying.
                        said if said.is(false) && is_sure => Inference::Absurd(
                            self.simplified(&[&goal.known], &cited.condition.negated()),
                        ),
                        said if said.is(false) => Inference::Holds(open.negated()),
                        said if is_sure => Inference::Absurd(said),
                        said => Inference::Otherwise(open.negated(), said),
                    }
                }
            };
            all.push((inference, cited));
        }
        all
    }

    /// A reason, with the numbers that its phrases mean.
    fn worded(&mut self, reason: &str, cited: &Cited) -> Text {
        let found = cited
            .phrases
            .iter()
            .find_map(|(phrase, value)| Some((reason.split_once(phrase)?, value)));
        match found {
            Some(((before, after), value)) => {
                text![self.worded(before, cited), self.number(value), self.worded(after, cited)]
            }
            None => reason.to_string().into(),
        }
    }

    /// Whether a reason has not been given yet. From now on it has.
    fn is_news(&mut self, reason: &Text) -> bool {
        let reason = reason.to_string();
        let is_news = !self.told.contains(&reason);
        self.told.push(reason);
        is_news
    }

    /// Those of the reasons that have not been given yet.
    pub fn recall(&mut self, all: &[Cited]) -> Text {
        let (mut words, mut clauses) = (text![], Vec::new());
        for cited in all {
            let (Reason::Rule(plain) | Reason::Since(plain)) = cited.reason else { continue };
            let reason = self.worded(plain, cited);
            match cited.reason {
                _ if !self.is_news(&reason) => {}
                Reason::Rule(_) => words.sentence(reason),
                _ => clauses.push(reason),
            }
        }
        if !clauses.is_empty() {
            words.sentence(text![
                "This uses the fact that ",
                Text::join(clauses, "; and that "),
                "."
            ]);
        }
        words
    }

    /// For minor goals, only the new reasons that they rest on.
    pub fn briefly(&mut self, is_wanted: impl Fn(Purpose) -> bool) -> Text {
        let cited =
            Vec::from_iter(self.goals(is_wanted).iter().flat_map(|goal| self.trimmed(goal)));
        self.recall(&cited)
    }
}
