//! The proof as a table of moves and replies, where the safe positions are residues of one pile.

use kernel::kinds::argument::goals::Purpose;
use kernel::kinds::argument::logic::{Atom, Meaning, Op, Prop, Sum};
use kernel::kinds::argument::plan::Positions;
use kernel::term::Operator;
use kernel::{Int, Play};

use super::writer::Writer;
use crate::document::blocks::{Document, Text, math, text};
use crate::english::words::{emphasis, letter};
use crate::kinds::argument::reason::{conjuncts, gather};
use crate::kinds::argument::spell;

const REMAINDER: Op = Op::Binary(Operator::Remainder);

impl Writer<'_> {
    /// Every row is confirmed by the kernel's arithmetic. `None`, with nothing written, if some row is not.
    pub fn table(
        &mut self,
        document: &mut Document,
        positions: &Positions,
        replies: &[Play],
        is_first: bool,
    ) -> Option<()> {
        let (at, [step]) = (self.at.clone(), <[_; 1]>::try_from(self.steps.clone()).ok()?);
        positions.answered.as_ref().filter(|_| {
            self.lowering.game.pile_slots() == 1 && self.lowering.game.endings.is_empty()
        })?;
        (positions.invariant.is_none()
            && positions.stuck.is_none()
            && positions.exits.is_empty()
            && !positions.rounds)
            .then_some(())?;
        let classes: Vec<Prop> = positions
            .safe
            .iter()
            .map(|it| self.lowering.condition(it, &at).ok())
            .collect::<Option<_>>()?;
        let mut atoms = Vec::new();
        gather(&self.lowering.terms, classes.iter().flat_map(Prop::sums), &mut atoms);
        let (rest, period) =
            atoms.iter().find_map(|atom| match self.lowering.terms.meaning(*atom) {
                Meaning::Apply(REMAINDER, parts) if parts[0] == at.slots[0] => {
                    Some((*atom, parts[1].clone()))
                }
                _ => None,
            })?;
        let taken = at.slots[0].minus(&step.after.slots[0]);
        let next = self
            .lowering
            .terms
            .apply(REMAINDER, vec![step.after.slots[0].clone(), period.clone()])
            .as_atom()?;
        let (period_words, name) = (self.number(&period), self.notation.fresh("rst"));
        self.notation
            .letters
            .push((spell::number(&self.lowering, &Sum::of(rest)).to_string(), name.clone()));
        let mut targets = Vec::new();
        for (index, reply) in replies.iter().enumerate() {
            let (context, after) = (
                self.context(&self.goal(Purpose::Reply { reply: index })),
                self.lowering.reply(reply, &at).ok()?.1.after,
            );
            let mut leaves = positions
                .safe
                .iter()
                .map(|it| self.lowering.condition(it, &after).ok())
                .collect::<Option<Vec<_>>>()?
                .into_iter();
            targets.push(leaves.position(|it| self.follows(&[&context], &it))?);
        }
        let mut rows = Vec::new();
        for (class, condition) in classes.iter().enumerate() {
            let goal = self.goal(Purpose::Away { class, step: 0 });
            let own = conjuncts(condition).iter().find_map(|it| solved_for(it, rest))?;
            let (context, mut covered) = (self.context(&goal), Prop::from(false));
            // The pile is large enough wherever the move was legal, so the rows need not say so.
            let plain = Prop::all([
                goal.known.clone(),
                goal.given.clone(),
                Sum::of(rest).at_most(&at.slots[0]),
            ]);
            for (index, reply) in replies.iter().enumerate() {
                let (guard, answer) = self.lowering.reply(reply, &step.after).ok()?;
                for left in [own.minus(&taken), own.minus(&taken).plus(&period)] {
                    let is_rest = left.is_natural().and(&left.below(&period));
                    let when = substituted(&guard, next, &left).and(&is_rest);
                    if self.follows(&[&plain, &when], &covered) {
                        continue;
                    }
                    self.follows(&[&context, &when], &guard.and(&Sum::of(next).equals(&left)))
                        .then_some(())?;
                    let amount =
                        put(&step.after.slots[0].minus(&answer.after.slots[0]), next, &left);
                    let shown = self.simplified(&[&plain], &when);
                    covered = Prop::any([covered, when]);
                    let shown = if shown.is(true) {
                        text!["any amount"]
                    } else {
                        self.amounts(&shown, &taken)
                    };
                    rows.push(vec![
                        letter(class).into(),
                        shown,
                        self.number(&amount),
                        letter(targets[index]).into(),
                    ]);
                }
            }
            self.follows(&[&context], &covered).then_some(())?;
        }
        let (start, mut openings) = (self.lowering.start().ok()?.state, Vec::new());
        let goal = self.goal(Purpose::StartIsAnswered);
        let (plain, mut covered) = (self.context(&goal), Prop::from(false));
        for (index, reply) in replies.iter().enumerate() {
            let (guard, answer) = self.lowering.reply(reply, &start).ok()?;
            if !self.follows(&[&plain, &guard], &covered) {
                let shown = self.simplified(
                    &[
                        &goal.known,
                        &goal.given,
                        &Sum::of(rest).is_natural(),
                        &Sum::of(rest).below(&period),
                    ],
                    &guard,
                );
                let from = if shown.is(true) {
                    text!["any other start"]
                } else {
                    text!["a start with ", self.clause(&shown)]
                };
                let amount = self.number(&start.slots[0].minus(&answer.after.slots[0]));
                openings.push(vec![from, text!["—"], amount, letter(targets[index]).into()]);
                covered = Prop::any([covered, guard]);
            }
        }
        let pile = self.number(&at.slots[0]);
        let opening = text![
            "Let ",
            math![&*name],
            " be the remainder of ",
            pile,
            " on division by ",
            period_words,
            ". These positions are ",
            emphasis("safe"),
            ":"
        ];
        document.paragraph(opening);
        document.list(Vec::from_iter(
            classes
                .iter()
                .enumerate()
                .map(|(index, it)| text![letter(index), ": ", self.clause(it)]),
        ));
        rows.append(&mut openings);
        if is_first {
            let words = text![
                "The table answers every move from a safe position, and gives a move from every start that is not safe. Each reply is legal, and leaves a safe position. ",
                self.number(&taken),
                " is what the opponent takes."
            ];
            self.paragraph(document, words);
        }
        document.table(&["From", "The opponent's move", "We take", "Leaving"], rows);
        Some(())
    }

    /// A condition on what is taken, as an equation for it if it is one.
    fn amounts(&mut self, condition: &Prop, taken: &Sum) -> Text {
        match taken.as_atom().and_then(|it| solved_for(condition, it)) {
            Some(only) => text![self.number(taken), " = ", self.number(&only)],
            None => self.clause(condition),
        }
    }
}

/// What an equation says that an atom is.
fn solved_for(equation: &Prop, atom: Atom) -> Option<Sum> {
    let Prop::Zero(sum) = equation else { return None };
    let (_, factor) =
        sum.terms.iter().find(|it| it.0 == atom).filter(|it| it.1.abs() == Int::ONE)?;
    Some(Sum::of(atom).plus_times(&-factor, sum))
}

fn put(sum: &Sum, atom: Atom, value: &Sum) -> Sum {
    let factor = sum.terms.iter().find(|it| it.0 == atom).map_or(Int::ZERO, |it| it.1.clone());
    sum.plus_times(&factor, &value.minus(&Sum::of(atom)))
}

fn substituted(prop: &Prop, atom: Atom, value: &Sum) -> Prop {
    let each = |parts: &[Prop]| Vec::from_iter(parts.iter().map(|it| substituted(it, atom, value)));
    match prop {
        Prop::NotNegative(sum) => put(sum, atom, value).is_natural(),
        Prop::Zero(sum) => put(sum, atom, value).equals(&0.into()),
        Prop::NotZero(sum) => put(sum, atom, value).equals(&0.into()).negated(),
        Prop::All(parts) => Prop::all(each(parts)),
        Prop::Any(parts) => Prop::any(each(parts)),
    }
}
