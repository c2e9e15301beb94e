//! The proof for a game on piles: the safe positions, the moves from them, the replies, and the end.

use kernel::kinds::argument::goals::Purpose;
use kernel::kinds::argument::logic::Prop;
use kernel::kinds::argument::plan::Positions;
use kernel::kinds::argument::rules::Step;
use kernel::{Failure, Play};

use super::writer::Writer;
use crate::document::blocks::{Document, Text, Topic, text};
use crate::english::words::{emphasis, series};
use crate::kinds::argument::reason::conjuncts;
use crate::kinds::argument::symmetry::{Symmetry, agree, step_of, symmetries};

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
            _ => (" By symmetry we need only look at ", ", up to symmetry,"),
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
            words.sentence(self.briefly(|it| matches!(it, Purpose::Sound { .. })));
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
                1..=MOST_COMPARISONS
                    if !reasoning.to_string().ends_with("impossible here.")
                        || positions.answered.is_some() =>
                {
                    self.clause(&claim)
                }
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
                (0..replies.len()).filter(|it| models[*it] == index).map(Topic::Line),
            );
            let guard = if is_single { &true.into() } else { guard };
            items.push(text![anchors, self.reply(index, guard, step, &safe, "is safe")]);
        }
        let is_open = !over.is(false) || positions.stuck.is_some();
        let heading = emphasis(match (&positions.answered, is_open) {
            (Some(_), _) => "In these cases some move leads to a safe position.",
            (None, true) => {
                "From any other position, unless the game is over, some move leads to a safe one."
            }
            (None, false) => "From any other position some move leads to a safe one.",
        });
        let mut closing = if is_single { text![] } else { self.reasoning(&cover) };
        if positions.answered.is_none() && count > 1 {
            let link = if closing.is_empty() { "At every such position" } else { "So" };
            closing.sentence(text![link, by_symmetry, " one of these cases applies."]);
        }
        self.cases(
            document,
            text![heading, if lead.is_empty() { "" } else { " " }, lead],
            items,
            closing,
        );
        Ok(())
    }

    /// One case: when it applies, its move, and why that is legal and has this result.
    pub fn reply(
        &mut self,
        index: usize,
        guard: &Prop,
        step: &Step,
        general: &Prop,
        result: &str,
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
        words.push(self.memory(&step.after).map(|it| text![", so that ", it]).unwrap_or_default());
        words.push(".");
        let reasoning = self.reasoning(&goal);
        let is_heap = self.lowering.game.heaps.is_some();
        let left = match action.shows_result() || is_heap {
            true => text!["what it leaves ", result],
            false => text!["it leaves ", self.piles(&step.after), ", which ", result],
        };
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
        let link = if reasoning.is_empty() { "This" } else { "So the move" };
        words.sentence(&reasoning);
        if !(reasoning.is_empty() && legal.is_empty() && (is_heap || action.shows_result())) {
            words.sentence(text![link, " is legal", legal, ", and ", left, "."]);
        }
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
        words.sentence(
            self.briefly(|it| matches!(it, Purpose::Falls { .. } | Purpose::Round { .. })),
        );
        let (unsafe_one, end) = (
            if positions.answered.is_some() { "none of the cases above" } else { "" },
            self.goal(Purpose::End),
        );
        if !ends.over.is(false) {
            let (over, reasoning) = (
                self.clause(&ends.over),
                self.reasoning(&kernel::kinds::argument::goals::Goal {
                    given: ends.over.clone(),
                    ..end
                }),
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
            words.sentence(self.briefly(|it| matches!(it, Purpose::Stuck { .. })));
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
            words.sentence(self.briefly(|it| it == Purpose::Exit));
        }
        words.sentence(match ends.stuck_loses.is(true) && ends.over.is(false) {
            true => "A player who leaves a safe position can do so on every turn, is never without a move, and wins.",
            false => "A player who leaves a safe position can do so on every turn until the game is over, and wins.",
        });
        let starts = self.starts(positions)?;
        if !starts.is_empty() {
            self.paragraph(document, std::mem::take(&mut words));
            words = text![emphasis("The start."), " ", starts];
        }
        words.sentence(
            "So the second player wins from a safe start, and the first player from any other.",
        );
        self.paragraph(document, words);
        Ok(())
    }

    fn starts(&mut self, positions: &Positions) -> Result<Text> {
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
            let [safe, answered] = [Purpose::StartIsSafe, Purpose::StartIsAnswered]
                .map(|it| self.reasoning(&self.goal(it)));
            let theorem = self.clause(&theorem);
            let so = |reasoning: &Text| if reasoning.is_empty() { "Then" } else { " So" };
            words.sentence(match safe.is_empty() && answered.is_empty() {
                true => {
                    text!["The start is safe if ", theorem, ", and otherwise it is ", other, "."]
                }
                false => text![
                    text!["Suppose that ", theorem, ". ", &safe, so(&safe), " the start is safe. "],
                    text!["Suppose not. ", &answered, so(&answered), " the start is ", other, "."]
                ],
            });
        }
        Ok(words)
    }
}
