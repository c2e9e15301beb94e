//! The proof as a table of moves and replies, where the safe positions are residues of one pile.

use kernel::kinds::argument::goals::Purpose;
use kernel::kinds::argument::logic::{Atom, Meaning, Op, Prop, Sum};
use kernel::kinds::argument::plan::Positions;
use kernel::kinds::argument::rules::Start;
use kernel::term::Operator;
use kernel::{Int, Play};

use super::fractions::Fractions;
use super::writer::Writer;
use crate::document::blocks::{Document, Text, math, text};
use crate::english::words::{emphasis, letter, series};
use crate::kinds::argument::reason::{conjuncts, gather, rewritten};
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
        let is_normal = self.lowering.game.stuck == kernel::game::Outcome::PreviousWins;
        (is_normal && self.lowering.number(&positions.measure, &at).ok()? == at.slots[0])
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
        let mut sums = Vec::from_iter(classes.iter().flat_map(Prop::sums).cloned());
        sums.push(period.clone());
        gather(&self.lowering.terms, &sums, &mut atoms);
        let (fractions, mut opening) = self.fractions(&atoms);
        let mut rows = Vec::new();
        for (class, condition) in classes.iter().enumerate() {
            let goal = self.goal(Purpose::Away { class, step: 0 });
            let own = conjuncts(condition).iter().find_map(|it| solved_for(it, rest))?;
            let (context, mut covered) = (self.context(&goal), Prop::from(false));
            let bounds =
                conjuncts(&goal.given).into_iter().filter(|it| !matches!(it, Prop::NotZero(_)));
            let plain = goal.known.and(&Prop::all(bounds));
            for (index, reply) in replies.iter().enumerate() {
                let (guard, answer) = self.lowering.reply(reply, &step.after).ok()?;
                for left in [own.minus(&taken), own.minus(&taken).plus(&period)] {
                    let applies = substituted(&guard, next, &left);
                    let when = applies.and(&left.is_natural()).and(&left.below(&period));
                    if self.follows(&[&goal.known, &goal.given, &when], &covered) {
                        continue;
                    }
                    self.follows(&[&context, &when], &guard.and(&Sum::of(next).equals(&left)))
                        .then_some(())?;
                    let amount =
                        put(&step.after.slots[0].minus(&answer.after.slots[0]), next, &left);
                    let shown = self.simplified(&[&plain], &when);
                    covered = Prop::any([covered, when]);
                    let why = self.by_parity(&applies, &plain, &fractions);
                    let shown = if shown.is(true) {
                        text!["any amount"]
                    } else {
                        self.solved(&fractions.prop(&shown), &taken)
                    };
                    let amount = self.number(&fractions.sum(&amount));
                    rows.push(vec![
                        letter(class).into(),
                        shown,
                        amount,
                        letter(targets[index]).into(),
                        why,
                    ]);
                }
            }
            self.follows(&[&context], &covered).then_some(())?;
        }
        let Start { state: start, is_allowed, .. } = self.lowering.start().ok()?;
        let goal = self.goal(Purpose::StartIsAnswered);
        let (context, mut covered) = (self.context(&goal), Prop::from(false));
        for (index, reply) in replies.iter().enumerate() {
            let (guard, answer) = self.lowering.reply(reply, &start).ok()?;
            if !self.follows(&[&context, &guard], &covered) {
                let shown = self.simplified(
                    &[
                        &goal.known,
                        &is_allowed,
                        &Sum::of(rest).is_natural(),
                        &Sum::of(rest).below(&period),
                    ],
                    &guard,
                );
                let from =
                    text!["a start with ", self.solved(&fractions.prop(&shown), &Sum::of(rest))];
                let amount =
                    self.number(&fractions.sum(&start.slots[0].minus(&answer.after.slots[0])));
                rows.push(vec![from, text![], amount, letter(targets[index]).into(), text![]]);
                covered = Prop::any([covered, guard]);
            }
        }
        let pile = self.number(&at.slots[0]);
        opening.sentence(text![
            "Let ",
            math![&*name],
            " be the remainder of ",
            pile,
            " on division by ",
            period_words,
            ". These positions are ",
            emphasis("safe"),
            ":"
        ]);
        document.paragraph(opening);
        document.list(Vec::from_iter(
            classes
                .iter()
                .enumerate()
                .map(|(index, it)| text![letter(index), ": ", self.clause(it)]),
        ));
        if is_first {
            let words = text![
                "The table answers every legal move from a safe position, in which the opponent takes ",
                self.number(&taken),
                ", and gives a move from every start that is not safe. Each reply is legal, and leaves a safe position."
            ];
            self.paragraph(document, words);
        }
        let mut header = vec!["From", "The opponent's move", "We take", "Leaving", "Allowed, as"];
        if rows.iter().all(|row| row[4].is_empty()) {
            header.pop();
            rows.iter_mut().for_each(|row| row.truncate(header.len()));
        }
        document.table(&header, rows);
        Some(())
    }

    /// `K + 2 is odd`, where that is why a guard's `2k ≠ K + 2` always holds.
    fn by_parity(&mut self, guard: &Prop, known: &Prop, fractions: &Fractions) -> Text {
        let mut reasons = Vec::new();
        for part in conjuncts(guard) {
            let Prop::NotZero(sum) = &part else { continue };
            let is_chosen =
                |atom: Atom| matches!(self.lowering.terms.meaning(atom), Meaning::Local(..));
            let Some((atom, factor)) =
                sum.terms.iter().find(|it| is_chosen(it.0) && it.1.abs() == Int::from(2))
            else {
                continue;
            };
            let other = put(sum, *atom, &0.into());
            let other = fractions.sum(&if factor.is_negative() { other } else { other.negated() });
            let is_odd = self
                .lowering
                .terms
                .apply(REMAINDER, vec![other.clone(), 2.into()])
                .equals(&1.into());
            if !is_odd.is(true) && self.follows(&[known], &is_odd) {
                reasons.push(self.clause(&is_odd));
            }
        }
        series(reasons, "and")
    }

    /// A condition, with `unknown` alone on the left if it is an equation.
    fn solved(&mut self, condition: &Prop, unknown: &Sum) -> Text {
        match unknown.as_atom().and_then(|it| solved_for(condition, it)) {
            Some(only) => text![self.number(unknown), " = ", self.number(&only)],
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
    rewritten(prop, &mut |sum| put(sum, atom, value))
}
