//! The proof that a term gives the nim value of every heap.

use kernel::game::Outcome;
use kernel::kinds::argument::goals::Purpose;
use kernel::kinds::argument::logic::{Meaning, Op, Sum};
use kernel::kinds::argument::lower::State;
use kernel::term::Comparison::{AtMost, Less};
use kernel::term::{Function, Name, Num};
use kernel::{Failure, Play};

use super::writer::Writer;
use crate::document::blocks::{Document, Text, Topic, math, text};
use crate::english::words::emphasis;
use crate::kinds::argument::spell;

const SUMS: &str = "So no move keeps the nim-sum of the values of all heaps. If that sum is not 0, choose a heap whose \
    value has a 1 at the place of the sum's leading binary digit. The nim-sum of the other values is smaller than \
    its value, so some move on it makes the whole sum 0.";

const NORMAL: &str = "Every move leaves smaller heaps, so the game ends. A player who has once made the sum 0 can do \
    so on every turn, is never without a move, and wins.";

const MISERE: &str = "Call a value large if it is over 1. A move on a heap whose value is not large leaves no large \
    value, and neither do the moves above that reach 0 or 1. While two or more values are large, play to make the sum 0: \
    then at least two stay large, as one alone cannot be cancelled. When only one is large, change it to 0 or 1, so as \
    to leave an odd number of ones. Once no value is large, every move changes the parity of that number, so whoever \
    faces an even number always leaves an odd one. Every move leaves smaller heaps, so the game ends. A heap of value 1 \
    has a move, so the player who cannot move faces an even number, and wins.";

impl Writer<'_> {
    /// `n`, or `0 if n = 0, n − 1 if n is even, and otherwise n`.
    pub fn nim_value(&mut self, value: &Num) -> Result<Text, Failure> {
        let (mut rest, mut cases) = (self.lowering.number(value, &self.at.clone())?, Vec::new());
        while let Some(Meaning::If(test, yes, no)) =
            rest.as_atom().map(|it| self.lowering.terms.meaning(it).clone())
        {
            cases.push(text![self.number(&yes), " if ", self.clause(&test), "; otherwise "]);
            rest = no;
        }
        Ok(text![Text::join(cases, ""), self.number(&rest)])
    }

    pub fn heaps(
        &mut self,
        document: &mut Document,
        value: &Num,
        smaller: &Name,
        replies: &[Play],
    ) -> Result<(), Failure> {
        let (at, own) = (self.at.clone(), self.lowering.number(value, &self.at.clone())?);
        let wanted = self.lowering.terms.atom(Meaning::Local(smaller.clone(), 0));
        let after_replies = State { locals: vec![wanted.clone()], ..at.clone() };
        let lowered = replies
            .iter()
            .map(|it| self.lowering.reply(it, &after_replies))
            .collect::<Result<Vec<_>, _>>()?;
        // A value that is defined by cases gets a name.
        if own
            .as_atom()
            .is_some_and(|it| matches!(self.lowering.terms.meaning(it), Meaning::If(..)))
        {
            let (name, steps) = (
                self.notation.fresh("gGV"),
                self.steps.iter().chain(lowered.iter().map(|it| &it.1)),
            );
            let heaps = Vec::from_iter(
                at.slots.iter().chain(steps.flat_map(|it| &it.after.slots)).cloned(),
            );
            for (heap, value) in heaps.iter().zip(self.lowering.nim_values(value, &heaps)?) {
                let call = format!("{name}({})", self.number(heap));
                self.notation.letters.extend(
                    value
                        .as_atom()
                        .filter(|_| !heap.terms.is_empty())
                        .map(|_| (spell::number(&self.lowering, &value).to_string(), call)),
                );
            }
            let words = text![
                "Write ",
                self.number(&own),
                " for the value of a heap of ",
                self.number(&at.slots[0]),
                "."
            ];
            document.paragraph(words);
        }
        let mut items = Vec::new();
        for goal in self.goals(|it| matches!(it, Purpose::Away { .. })) {
            let Purpose::Away { step, .. } = goal.purpose else { continue };
            let step = self.steps[step].clone();
            let (supposition, reasoning) =
                (self.any_move(&step, &goal.known), self.reasoning(&goal));
            let total = self.total(value, &step.after.slots)?;
            let link = if reasoning.is_empty() { "Then " } else { " So " };
            let by_cases = if self.notation.letters.is_empty() {
                ""
            } else {
                ", as one sees by going through the cases of the definition"
            };
            items.push(text![
                "Suppose that ",
                supposition,
                ". ",
                reasoning,
                link,
                self.number(&total),
                " ≠ ",
                self.number(&own),
                by_cases,
                "."
            ]);
        }
        let splits = self.steps.iter().any(|it| it.after.slots.len() > 1);
        let mut heading = text![
            emphasis("No move keeps the value of its heap."),
            " Consider a heap of ",
            self.number(&at.slots[0]),
            "."
        ];
        heading.sentence(if splits {
            "By the value of several heaps we mean the nim-sum of their values."
        } else {
            ""
        });
        self.cases(document, heading, items, text![]);

        let (cover, mut items) = (self.goal(Purpose::Cover), Vec::new());
        for (index, (guard, step)) in lowered.iter().enumerate() {
            items.push(text![
                Topic::Line(index),
                self.reply(
                    index,
                    guard,
                    step,
                    &own.is_natural(),
                    (lowered.len() == 1).then_some(&format!("has the value {smaller}"))
                )
            ]);
        }
        let heading = text![
            emphasis("Some move reaches each smaller value."),
            " Let ",
            math![0, AtMost, &**smaller, Less],
            " ",
            self.number(&own),
            "."
        ];
        let mut closing = self.reasoning(&cover);
        closing.sentence(if items.len() > 1 {
            "One of these cases always applies, and its move is legal and leaves that value."
        } else {
            ""
        });
        self.cases(document, heading, items, closing);
        let is_misere = self.lowering.game.stuck == Outcome::NextWins;
        let mut words = text![
            emphasis("Any number of heaps."),
            " ",
            SUMS,
            " ",
            if is_misere { MISERE } else { NORMAL }
        ];
        words.sentence(
            self.briefly(|it| matches!(it, Purpose::Falls { .. } | Purpose::StaysSmall { .. })),
        );
        self.paragraph(document, words);
        Ok(())
    }

    fn total(&mut self, value: &Num, heaps: &[Sum]) -> Result<Sum, Failure> {
        let values = self.lowering.nim_values(value, heaps)?;
        Ok(self.lowering.terms.apply(Op::Call(Function::Xor), [values, vec![0.into()]].concat()))
    }
}
