//! The proof for a game on piles: the safe positions, and the moves from them.

use kernel::kinds::argument::goals::{Goal, Purpose};
use kernel::kinds::argument::logic::{Meaning, Prop};
use kernel::kinds::argument::plan::Positions;
use kernel::kinds::argument::rules::Step;
use kernel::{Failure, Play};

use super::writer::Writer;
use crate::document::blocks::{Document, Text, text};
use crate::english::words::{emphasis, series};
use crate::kinds::argument::reason::conjuncts;
use crate::kinds::argument::symmetry::{Symmetry, symmetries};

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
        // Reasons and letters are explained where they first occur, so the parts are written in their order.
        if positions.answered.is_some() {
            self.replies(document, positions, replies, &symmetries)?;
        }
        self.moves_from_safe(document, &symmetries, positions)?;
        if positions.answered.is_none() {
            self.replies(document, positions, replies, &symmetries)?;
        }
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
        document: &mut Document,
        symmetries: &[Symmetry],
        positions: &Positions,
    ) -> Result<()> {
        let (at, mut items) = (self.at.clone(), Vec::new());
        for goal in self.goals(|it| matches!(it, Purpose::Away { .. })) {
            let Purpose::Away { class, step } = goal.purpose else { continue };
            let is_image =
                symmetries.iter().any(|it| (it.classes[class], it.steps[step]) < (class, step));
            let (step, class) =
                (self.steps[step].clone(), self.lowering.condition(&positions.safe[class], &at)?);
            let is_over = self.lowering.ends(&at)?.over;
            let mover = self.about_turn(&goal.given);
            if is_image
                || !mover.is(true) && self.follows(&[&goal.known], &mover.negated())
                || self.follows(&[&goal.known, &class], &is_over)
                || self.has_no_move(&goal.known.and(&class))
            {
                continue;
            }
            let from = (positions.safe.len() > 1).then(|| self.clause(&class));
            items.push(self.move_from_safe(&goal, &step, from, positions));
        }
        let mut heading = emphasis(match positions.answered {
            None => "No move leads from a safe position to a safe one.",
            Some(_) => "Every move from a safe position leads to a case above.",
        });
        heading.sentence(match (items.len(), positions.safe.len(), symmetries.len() > 1) {
            (0, ..) => "There is no such move at all.",
            (_, 1, false) => "Consider a safe position.",
            (_, _, false) => "",
            (1, 1, true) => "Consider a safe position; by symmetry one kind of move is enough.",
            (_, 1, true) => "Consider a safe position; by symmetry these moves are enough.",
            (1, _, true) => "By symmetry one case is enough.",
            (_, _, true) => "By symmetry these cases are enough.",
        });
        self.cases(document, heading, items, text![]);
        Ok(())
    }

    fn has_turn(&mut self, prop: &Prop) -> bool {
        let turn = self.lowering.terms.atom(Meaning::Turn).as_atom();
        prop.sums().iter().any(|it| it.terms.iter().any(|it| Some(it.0) == turn))
    }

    /// The parts that say whose turn it is.
    fn about_turn(&mut self, prop: &Prop) -> Prop {
        Prop::all(
            conjuncts(prop).into_iter().filter(|it| it.sums().len() == 1 && self.has_turn(it)),
        )
    }

    /// `from` is the class of safe positions, where there are several.
    fn move_from_safe(
        &mut self,
        goal: &Goal,
        step: &Step,
        from: Option<Text>,
        positions: &Positions,
    ) -> Text {
        let supposition = self.any_move(step, &goal.known);
        if self.follows(&[&goal.known], &goal.given.negated()) {
            let opening = from.map_or(text!["Here"], |it| text!["If ", it, ","]);
            return text![opening, " it cannot be that ", supposition, "."];
        }
        let from = from.map(|it| text![it, ", and that "]).unwrap_or_default();
        let mut words = text!["Suppose that ", from, supposition, "."];
        self.left = step.after.slots.clone();
        let (reasoning, context) = (self.reasoning(goal), self.context(goal));
        // After the move "is to move" would mean the other player, so the claim must do without it.
        let mover = self.about_turn(&goal.given);
        let claim = match mover.is(true) {
            true => goal.claim.clone(),
            false => self.simplified(&[&goal.known, &mover], &goal.claim),
        };
        let claim = self.narrowed(&context, &claim);
        let claim = ((1..=MOST_COMPARISONS).contains(&claim.sums().len())
            && !self.has_turn(&claim))
        .then(|| self.consequence(&claim))
        .filter(|it| {
            !["Then", "Also", "Next,"].iter().any(|link| {
                [":", ", since", ", as before"]
                    .iter()
                    .any(|stop| reasoning.to_string().contains(&format!("{link} {it}{stop}")))
            })
        });
        self.left.clear();
        let claim = claim.unwrap_or_else(|| match positions.answered {
            Some(_) => text!["one of the cases applies"],
            None => text!["what is left is not safe"],
        });
        words.sentence(&reasoning);
        words.sentence(text![if reasoning.is_empty() { "Then " } else { "So " }, claim, "."]);
        words.sentence(self.notation.definitions());
        words
    }

    fn has_no_move(&mut self, context: &Prop) -> bool {
        self.steps.clone().iter().all(|step| self.follows(&[context], &step.legal.negated()))
    }
}
