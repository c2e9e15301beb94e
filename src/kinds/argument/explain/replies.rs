//! The winner's replies: when each applies, its move, and why it works.

use kernel::kinds::argument::goals::{Goal, Purpose};
use kernel::kinds::argument::logic::{Meaning, Op, Prop};
use kernel::kinds::argument::plan::Positions;
use kernel::kinds::argument::rules::Step;
use kernel::{Failure, Play};

use super::writer::Writer;
use crate::document::blocks::{Document, Text, Topic, math, text};
use crate::english::words::{emphasis, series};
use crate::kinds::argument::reason::{conjuncts, gather};
use crate::kinds::argument::symmetry::{Symmetry, agree, step_of};

/// The values of a move are listed if none is larger.
const MOST_LISTED: i32 = 9;

type Result<T> = std::result::Result<T, Failure>;

impl Writer<'_> {
    pub fn replies(
        &mut self,
        document: &mut Document,
        positions: &Positions,
        replies: &[Play],
        symmetries: &[Symmetry],
    ) -> Result<()> {
        let (at, cover) = (self.at.clone(), self.goal(Purpose::Cover));
        let (safe, over) = (self.lowering.safe(positions, &at)?, self.lowering.ends(&at)?.over);
        let lowered: Vec<(Prop, Step)> =
            replies.iter().map(|it| self.lowering.reply(it, &at)).collect::<Result<_>>()?;
        let by_symmetry = if symmetries.len() > 1 { ", up to symmetry," } else { "" };
        // For each reply, the first that it is an image of.
        let mut models = Vec::from_iter(0..replies.len());
        for (index, reply) in replies.iter().enumerate() {
            for symmetry in symmetries {
                let Some(image) = symmetry.image(&mut self.lowering, &self.steps, reply) else {
                    continue;
                };
                let (guard, step) = self.lowering.reply(&image, &at)?;
                for (other, (other_guard, other_step)) in lowered.iter().enumerate().skip(index + 1)
                {
                    if other_step.after.slots == step.after.slots
                        && agree(&mut self.lowering, &cover.known, &guard, other_guard)
                    {
                        models[other] = models[other].min(models[index]);
                    }
                }
            }
        }
        let (mut items, count) =
            (Vec::new(), (0..replies.len()).filter(|it| models[*it] == *it).count());
        // A single case is derived first, and then needs no "if".
        let is_single = count == 1 && positions.answered.is_none();
        let mut lead = text![];
        if is_single && !lowered[0].0.is(true) {
            lead = self.reasoning(&cover);
            let link = match (lead.is_empty(), by_symmetry.is_empty()) {
                (true, true) => "At such a position",
                (false, true) => "So",
                (true, false) => "By symmetry we may suppose that",
                (false, false) => "So by symmetry we may suppose that",
            };
            lead.sentence(text![link, " ", self.clause(&lowered[0].0), "."]);
        }
        for (index, (guard, step)) in
            lowered.iter().enumerate().filter(|(index, _)| models[*index] == *index)
        {
            let anchors = Text::from_iter(
                (0..replies.len())
                    .filter(|it| models[*it] == index)
                    .map(|it| if it == index { Topic::Line(it) } else { Topic::Mirrored(it) }),
            );
            // A reply is only proved for answered positions, which no heading names unless they are all the others.
            let guard = &match positions.answered {
                Some(_) => {
                    let answered = self.lowering.answered(positions, &at)?;
                    guard.and(&self.simplified(&[&cover.known, guard], &answered))
                }
                None if is_single => true.into(),
                None => guard.clone(),
            };
            items.push(text![
                anchors,
                self.reply(index, guard, step, &safe, (count == 1).then_some("is safe"))
            ]);
        }
        let is_open = !over.is(false) || positions.stuck.is_some();
        let heading = emphasis(match (&positions.answered, is_open) {
            (Some(_), true) => {
                "In these cases, unless the game is over, some move leads to a safe position."
            }
            (Some(_), false) => "In these cases some move leads to a safe position.",
            (None, true) if replies.is_empty() => "In any other position the game is over.",
            (None, false) if replies.is_empty() => "There is no other position.",
            (None, true) => {
                "From any other position, unless the game is over, some move leads to a safe one."
            }
            (None, false) => "From any other position some move leads to a safe one.",
        });
        let mut closing = if is_single { text![] } else { self.reasoning(&cover) };
        if positions.answered.is_none() && count > 1 {
            let link = match (closing.is_empty(), by_symmetry.is_empty()) {
                (true, true) => text!["One"],
                (true, false) => text!["Up to symmetry, one"],
                (false, _) => text!["So", by_symmetry, " one"],
            };
            closing.sentence(text![
                link,
                " of these cases applies, and its move is legal and leaves a safe position."
            ]);
        }
        self.cases(
            document,
            text![heading, if lead.is_empty() { "" } else { " " }, lead],
            items,
            closing,
        );
        Ok(())
    }

    /// One case: when it applies, its move, and why that is legal. A case that stands alone
    /// ends with its `result`; a list says that once for all.
    pub fn reply(
        &mut self,
        index: usize,
        guard: &Prop,
        step: &Step,
        general: &Prop,
        result: Option<&str>,
    ) -> Text {
        let (goal, named) =
            (self.goal(Purpose::Reply { reply: index }), self.notation.letters.len());
        let opening = if guard.is(true) { text![] } else { text!["If ", self.clause(guard), ", "] };
        let (witnesses, context) =
            (self.witnesses(&step.after.slots, general), self.context(&goal));
        let action = self.action(step, &context);
        let mut words = match (opening.is_empty(), witnesses.0.split_first()) {
            (true, None) => action.capitalised(),
            (true, Some((_, rest))) => text!["Let ", Text(rest.to_vec()), action.imperative()],
            (false, _) => text![opening, witnesses, action.imperative()],
        };
        let is_heap = self.lowering.game.heaps.is_some();
        let shows_result = action.shows_result() || is_heap;
        if !shows_result && self.lowering.game.pile_slots() > 1 {
            words.push(text![", leaving ", self.piles(&step.after)]);
        }
        words.push(self.memory(&step.after).map(|it| text![", so that ", it]).unwrap_or_default());
        words.push(".");
        let reasoning = self.reasoning(&goal);
        words.sentence(&reasoning);
        let why = self.why_legal(&goal, step);
        let link = if reasoning.is_empty() { "This" } else { "So the move" };
        words.sentence(match result {
            Some(result) => text![link, " is legal", why, ", and what it leaves ", result, "."],
            None if why.is_empty() => why,
            None => text![link, " is legal", why, "."],
        });
        self.notation.letters.truncate(named);
        words
    }

    /// `, as n mod 3 is 1 or 2`, where the rules ask more of a number than its size.
    fn few_values(&mut self, goal: &Goal, step: &Step) -> Option<Text> {
        let [value] = step.values.as_slice() else { return None };
        let (context, mut atoms) = (self.context(goal), Vec::new());
        gather(&self.lowering.terms, step.legal.sums(), &mut atoms);
        let is_tested = atoms
            .iter()
            .any(|it| matches!(self.lowering.terms.meaning(*it), Meaning::Apply(Op::Test(_), _)));
        let is_small = value.is_natural().and(&value.at_most(&MOST_LISTED.into()));
        (is_tested && value.as_constant().is_none() && self.follows(&[&context], &is_small))
            .then_some(())?;
        let values = (0..=MOST_LISTED)
            .filter(|it| !self.follows(&[&context], &value.equals(&(*it).into()).negated()));
        let values = Vec::from_iter(values.map(|it| math![it as usize]));
        (!values.is_empty())
            .then(|| text![", as ", self.number(value), " is ", series(values, "or")])
    }

    fn why_legal(&mut self, goal: &Goal, step: &Step) -> Text {
        // Bounds that rest on a lemma are shown as the rules state them, with the move's own letters.
        let mut doubts = conjuncts(&step.legal);
        doubts.retain(|it| {
            matches!(it, Prop::NotNegative(sum) if sum.terms.len() > 2)
                && !self.follows(&[&goal.known, &goal.given], it)
        });
        let general =
            step_of(&self.steps, step.rule, &step.values).map(|it| self.steps[it].clone());
        let mut legal = text![];
        if let Some(general) =
            general.filter(|it| !doubts.is_empty() && it.locals.len() == it.values.len())
        {
            let open = general
                .values
                .iter()
                .zip(&step.values)
                .filter(|(own, _)| own.as_constant().is_none());
            let values = Vec::from_iter(
                open.map(|(own, value)| text![self.number(own), " = ", self.number(value)]),
            );
            let bounds = self.conditions(&general, &goal.known);
            if !values.is_empty() && !bounds.is(true) {
                legal = text![", as ", series(values, "and"), " gives ", self.clause(&bounds)];
            }
        }
        if legal.is_empty() { self.few_values(goal, step).unwrap_or_default() } else { legal }
    }
}
