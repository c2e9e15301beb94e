//! The proof for a game on piles: the safe positions, the moves from them, the replies, and the end.

use kernel::kinds::argument::goals::{Goal, Purpose};
use kernel::kinds::argument::logic::Prop;
use kernel::kinds::argument::plan::Positions;
use kernel::kinds::argument::rules::Step;
use kernel::{Failure, Play};

use super::writer::Writer;
use crate::document::blocks::{Document, Text, Topic, text};
use crate::english::words::{emphasis, series};
use crate::kinds::argument::reason::conjuncts;
use crate::kinds::argument::symmetry::{Symmetry, agree, symmetries};

/// A longer statement is harder to read than to work out.
const MOST_COMPARISONS: usize = 4;

type Result<T> = std::result::Result<T, Failure>;

impl Writer<'_> {
    pub fn positions(
        &mut self,
        document: &mut Document,
        positions: &Positions,
        replies: &[Play],
    ) -> Result<()> {
        let (symmetries, remark) = self.usable_symmetries(positions)?;
        self.define(document, positions, remark)?;
        let away = self.moves_from_safe(&symmetries, positions)?;
        let (opening, by_symmetry) = match symmetries.len() {
            ..=1 => ("", ""),
            _ => (" By symmetry we need only look at ", "Up to symmetry, "),
        };
        let mut heading = emphasis(match positions.answered {
            None => "No move leads from a safe position to a safe one.",
            Some(_) => "Every move from a safe position leaves one of these cases.",
        });
        if !opening.is_empty() {
            heading.push(text![opening, if away.len() > 1 { "these cases." } else { "one case." }]);
        }
        let mut parts = [Document::default(), Document::default()];
        self.cases(&mut parts[0], heading, away, text![]);
        self.replies(&mut parts[1], positions, replies, &symmetries, by_symmetry)?;
        parts.rotate_left(usize::from(positions.answered.is_some()));
        document.blocks.extend(parts.into_iter().flat_map(|it| it.blocks));
        self.conclude(document, positions)
    }

    /// Only symmetries that one sentence can name are used.
    fn usable_symmetries(&mut self, positions: &Positions) -> Result<(Vec<Symmetry>, Text)> {
        let (all, piles) =
            (symmetries(&mut self.lowering, positions)?, self.lowering.game.pile_slots());
        let moved =
            Vec::from_iter((0..piles).filter(|slot| {
                all.iter().any(|it| it.renamed.slots[*slot] != self.at.slots[*slot])
            }));
        if moved.is_empty() || all.len() != (1..=moved.len()).product::<usize>() {
            return Ok((Vec::new(), text![]));
        }
        let names =
            Vec::from_iter(moved.iter().map(|slot| self.number(&self.at.slots[*slot].clone())));
        Ok((
            all,
            text!["The rules and this condition are symmetric in ", series(names, "and"), "."],
        ))
    }

    pub fn define(
        &mut self,
        document: &mut Document,
        positions: &Positions,
        remark: Text,
    ) -> Result<()> {
        let (at, known) = (self.at.clone(), self.goal(Purpose::Cover).known);
        let safe = self.lowering.safe(positions, &at)?;
        let mut words = text![];
        let invariant = self.lowering.optional(positions.invariant.as_ref(), &at)?;
        if !invariant.is(true) {
            words.sentence(text![
                "At the start ",
                self.clause(&invariant),
                ", and every move keeps this so."
            ]);
            for goal in self.goals(|it| matches!(it, Purpose::Sound { .. })) {
                words.sentence(self.supposing_move(&goal));
            }
        }
        words.sentence(match () {
            _ if self.follows(&[&known], &safe) => {
                text!["Call every position ", emphasis("safe"), "."]
            }
            _ if self.follows(&[&known], &safe.negated()) => {
                text!["Call no position ", emphasis("safe"), "."]
            }
            _ => text!["Call a position ", emphasis("safe"), " when ", self.clause(&safe), "."],
        });
        words.sentence(remark);
        self.paragraph(document, words);
        Ok(())
    }

    /// The reasoning for a goal about one move, if it needs any, after the move that it is about.
    pub fn supposing_move(&mut self, goal: &Goal) -> Text {
        let (Purpose::Sound { step }
        | Purpose::Falls { step }
        | Purpose::Stuck { step }
        | Purpose::StaysSmall { step }
        | Purpose::Round { step, .. }) = goal.purpose
        else {
            return self.reasoning(goal);
        };
        let step = self.steps[step].clone();
        let reasoning =
            self.reasoning(&Goal { given: goal.given.and(&step.legal), ..goal.clone() });
        if reasoning.is_empty() {
            reasoning
        } else {
            text!["(Suppose that ", self.any_move(&step, &goal.known), ". ", reasoning, ")"]
        }
    }

    fn moves_from_safe(
        &mut self,
        symmetries: &[Symmetry],
        positions: &Positions,
    ) -> Result<Vec<Text>> {
        let (at, mut items) = (self.at.clone(), Vec::new());
        for goal in self.goals(|it| matches!(it, Purpose::Away { .. })) {
            let Purpose::Away { class, step } = goal.purpose else { continue };
            let is_image =
                symmetries.iter().any(|it| (it.classes[class], it.steps[step]) < (class, step));
            let (step, class) =
                (self.steps[step].clone(), self.lowering.condition(&positions.safe[class], &at)?);
            let is_over = self.lowering.ends(&at)?.over;
            if is_image
                || self.follows(&[&goal.known, &class], &is_over)
                || self.has_no_move(&goal.known.and(&class))
            {
                continue;
            }
            let from = if positions.safe.len() > 1 {
                self.clause(&class)
            } else {
                text!["the position is safe"]
            };
            if self.follows(&[&goal.known], &goal.given.negated()) {
                let action = self.action(&step, &goal.known.and(&step.legal)).imperative();
                items.push(text!["If ", from, ", no player can ", action, "."]);
                continue;
            }
            let (supposition, reasoning) =
                (self.any_move(&step, &goal.known), self.reasoning(&goal));
            let context = self.context(&goal);
            let claim = self.narrowed(&context, &goal.claim);
            let claim = match claim.sums().len() {
                1..=MOST_COMPARISONS => self.clause(&claim),
                _ if positions.answered.is_some() => text!["one of the cases applies"],
                _ => text!["what is left is not safe"],
            };
            let link = if reasoning.is_empty() { ". Then " } else { " So " };
            let stop = if reasoning.is_empty() { "" } else { ". " };
            items.push(text![
                "Suppose that ",
                from,
                ", and that ",
                supposition,
                stop,
                reasoning,
                link,
                claim,
                "."
            ]);
        }
        Ok(items)
    }

    fn has_no_move(&mut self, context: &Prop) -> bool {
        self.steps.clone().iter().all(|step| self.follows(&[context], &step.legal.negated()))
    }

    fn replies(
        &mut self,
        document: &mut Document,
        positions: &Positions,
        replies: &[Play],
        symmetries: &[Symmetry],
        by_symmetry: &str,
    ) -> Result<()> {
        let (at, cover) = (self.at.clone(), self.goal(Purpose::Cover));
        let (safe, over) = (self.lowering.safe(positions, &at)?, self.lowering.ends(&at)?.over);
        let lowered: Vec<(Prop, Step)> =
            replies.iter().map(|it| self.lowering.reply(it, &at)).collect::<Result<_>>()?;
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
        let mut items = Vec::new();
        for (index, (guard, step)) in
            lowered.iter().enumerate().filter(|(index, _)| models[*index] == *index)
        {
            let anchors = Text::from_iter(
                (0..replies.len()).filter(|it| models[*it] == index).map(Topic::Line),
            );
            let leaves = self.lowering.safe(positions, &step.after)?;
            items.push(text![anchors, self.reply(index, guard, step, &safe, &leaves, "safe")]);
        }
        let is_open = !over.is(false) || positions.stuck.is_some();
        let heading = emphasis(match (&positions.answered, is_open) {
            (Some(_), _) => "In these cases some move leads to a safe position.",
            (None, true) => {
                "From any other position, unless the game is over, some move leads to a safe one."
            }
            (None, false) => "From any other position some move leads to a safe one.",
        });
        let mut closing = self.reasoning(&cover);
        let has_guards = lowered.iter().any(|(guard, _)| !guard.is(true));
        if positions.answered.is_none() && has_guards {
            let so = if closing.is_empty() { "" } else { "So " };
            let start = match (so, by_symmetry) {
                ("", "") => "One".to_string(),
                ("", _) => format!("{by_symmetry}one"),
                _ => format!("{so}{}one", by_symmetry.to_lowercase()),
            };
            let sentence = format!("{start} of these cases always applies.");
            closing.sentence(if items.len() > 1 {
                sentence
            } else {
                sentence
                    .replace("One of these cases", "This case")
                    .replace("one of these cases", "this case")
            });
            if !so.is_empty() {
                closing = text!["Take any such position. ", closing];
            }
        }
        self.cases(document, heading, items, closing);
        Ok(())
    }

    /// One case: when it applies, its move, and why that is legal and has the result `leaves`.
    pub fn reply(
        &mut self,
        index: usize,
        guard: &Prop,
        step: &Step,
        general: &Prop,
        leaves: &Prop,
        result: &str,
    ) -> Text {
        let (goal, named) =
            (self.goal(Purpose::Reply { reply: index }), self.notation.letters.len());
        let is_own_guard = !guard.is(true)
            && self.follows(&[&goal.known, guard], &goal.claim)
            && self.follows(&[&goal.known, &goal.claim], guard)
            && guard.sums().len() > 2;
        let opening = if guard.is(true) || is_own_guard {
            text![]
        } else {
            text!["If ", self.clause(guard), ", "]
        };
        let (witnesses, context) =
            (self.witnesses(&step.after.slots, general), self.context(&goal));
        let action = self.action(step, &context);
        let mut words = match (opening.is_empty(), witnesses.0.split_first()) {
            (true, None) => action.capitalised(),
            (true, Some((_, rest))) => text!["Let ", Text(rest.to_vec()), action.imperative()],
            (false, _) => text![opening, witnesses, action.imperative()],
        };
        if is_own_guard {
            words.push(text![", if that is legal and leaves a position that is ", result, "."]);
            self.notation.letters.truncate(named);
            return words;
        }
        words.push(self.memory(&step.after).map(|it| text![", so that ", it]).unwrap_or_default());
        words.push(".");
        let reasoning = self.reasoning(&goal);
        let is_heap = self.lowering.game.heaps.is_some();
        let left = if action.shows_result() || is_heap {
            text!["what it leaves is "]
        } else {
            text!["it leaves ", self.piles(&step.after), ", which is "]
        };
        // What has just been said need not be said again, nor what is plain without any lemma.
        let mut doubts = conjuncts(&step.legal);
        doubts.retain(|it| {
            !self.follows(&[&goal.known, &goal.given], it)
                && it.sums().iter().all(|it| it.terms.len() > 1)
        });
        let doubts = self.simplified(&[&goal.known, &goal.given], &Prop::all(doubts));
        let legal = if doubts.is(true) { text![] } else { text![", as ", self.clause(&doubts)] };
        let (link, leaves) =
            (if reasoning.is_empty() { "The" } else { "So the" }, self.narrowed(&context, leaves));
        let is_said =
            leaves.is(true) || reasoning.to_string().contains(&self.clause(&leaves).to_string());
        let why = if is_said || leaves.sums().len() > 1 || !is_heap && reasoning.is_empty() {
            text![]
        } else {
            text![", as ", self.clause(&leaves)]
        };
        words.sentence(reasoning);
        words.sentence(text![link, " move is legal", legal, ", and ", left, result, why, "."]);
        self.notation.letters.truncate(named);
        words
    }

    pub fn conclude(&mut self, document: &mut Document, positions: &Positions) -> Result<()> {
        let (at, known) = (self.at.clone(), self.goal(Purpose::End).known);
        let (ends, measure) =
            (self.lowering.ends(&at)?, self.lowering.number(&positions.measure, &at)?);
        let mut words = emphasis("The end.");
        let what = if positions.rounds {
            "A move from a safe position and the reply to it together lower "
        } else {
            "Every move lowers "
        };
        let floor = if self.follows(&[&known], &measure.is_natural()) {
            ""
        } else {
            ", which is not negative while play goes on"
        };
        words.sentence(text![
            what,
            self.number(&measure),
            floor,
            ", so play cannot go on for ever",
            if positions.rounds { " against these replies." } else { "." }
        ]);
        for goal in self.goals(|it| matches!(it, Purpose::Falls { .. } | Purpose::Round { .. })) {
            words.sentence(self.supposing_move(&goal));
        }
        let (unsafe_one, end) = (
            if positions.answered.is_some() { "none of the cases above" } else { "" },
            self.goal(Purpose::End),
        );
        if !ends.over.is(false) {
            let (over, reasoning) = (
                self.clause(&ends.over),
                self.reasoning(&Goal { given: ends.over.clone(), ..end }),
            );
            words.sentence(text!["The rules end the game when ", over, "."]);
            words.sentence(reasoning);
            words.sentence(match () {
                _ if !unsafe_one.is_empty() => "Whoever has moved to such a position has won if it is safe, and has lost if it is one of the cases above.",
                _ if self.follows(&[&known, &ends.over], &ends.lost) => "Such a position is safe, and whoever has moved to it has won.",
                _ if self.follows(&[&known, &ends.over], &ends.won) => "Such a position is not safe, and whoever has moved to it has lost.",
                _ => "Whoever has moved to such a position has won if it is safe, and has lost if it is not.",
            });
        }
        if let Some(stuck) = &positions.stuck {
            let stuck = self.lowering.condition(stuck, &at)?;
            let when = if positions.answered.is_some() {
                "In the case that "
            } else {
                "If a position is not safe and "
            };
            words.sentence(text![
                when,
                self.clause(&stuck),
                ", there is no move, and the player whose turn it is wins."
            ]);
            for goal in self.goals(|it| matches!(it, Purpose::Stuck { .. })) {
                words.sentence(self.supposing_move(&goal));
            }
        }
        if !positions.exits.is_empty() {
            let goal = self.goal(Purpose::Exit);
            let exits: Vec<(Prop, Step)> = positions
                .exits
                .iter()
                .map(|it| self.lowering.reply(it, &at))
                .collect::<Result<_>>()?;
            let ways = Vec::from_iter(
                exits
                    .iter()
                    .map(|(_, step)| self.action(step, &goal.known.and(&step.legal)).imperative()),
            );
            let at_safe = if ends.stuck_loses.is(false) {
                "At a safe position "
            } else {
                "At a safe position where having no move would not lose, "
            };
            words.sentence(text![
                at_safe,
                "some move is legal",
                if ends.over.is(false) { "" } else { ", unless the game is over" },
                ": one can ",
                series(ways, "or"),
                "."
            ]);
            words.sentence(self.reasoning(&goal));
        }
        words.sentence(match ends.stuck_loses.is(true) && ends.over.is(false) {
            true => "So a player who leaves a safe position can do so on every turn, is never without a move, and wins.",
            false => "So a player who leaves a safe position can do so on every turn until the game is over, and wins.",
        });
        self.paragraph(document, words);
        self.starts(document, positions)
    }

    pub fn starts(&mut self, document: &mut Document, positions: &Positions) -> Result<()> {
        let (start, at) = (self.lowering.start()?.state, self.at.clone());
        let (theorem, safe) = (
            self.lowering.condition(&positions.theorem, &start)?,
            self.lowering.safe(positions, &at)?,
        );
        let mut words = text![];
        if theorem != safe && !theorem.is(true) && !theorem.is(false) {
            let memory = at.slots.iter().zip(&start.slots).filter(|(any, own)| any != own);
            let memory = Vec::from_iter(
                memory.map(|(any, own)| text![self.number(any), " is ", self.number(own)]),
            );
            if !memory.is_empty() {
                words.sentence(text!["At the start ", series(memory, "and"), "."]);
            }
            let other =
                if positions.answered.is_some() { "in one of the cases above" } else { "not safe" };
            for (purpose, condition, result) in [
                (Purpose::StartIsSafe, theorem.clone(), "safe"),
                (Purpose::StartIsAnswered, theorem.negated(), other),
            ] {
                let condition = if purpose == Purpose::StartIsSafe {
                    text!["Suppose that ", self.clause(&condition), "."]
                } else {
                    text!["Suppose not."]
                };
                let reasoning = self.reasoning(&self.goal(purpose));
                words.sentence(condition);
                words.sentence(text![
                    &reasoning,
                    if reasoning.is_empty() { "Then" } else { " So" },
                    " the start is ",
                    result,
                    "."
                ]);
            }
        }
        words.sentence("From a safe start the second player wins in this way, and from any other the first player does.");
        self.paragraph(document, words);
        Ok(())
    }
}
