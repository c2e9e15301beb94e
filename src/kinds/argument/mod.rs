//! Arguments: safe positions, replies and facts about numbers, in the form that a person checks.

mod board;
mod draw;
mod explain;
mod lemmas;
pub mod reason;
pub mod script;
pub mod search;
pub mod spell;
mod symmetry;

use kernel::kinds::argument::Facts;
use kernel::kinds::argument::plan::{Claim, Plan, Positions};
use kernel::term::{Cond, Name};
use kernel::{Checked, Error, Failure, Game, Int, Label, Limits, Position, Referee, Value};
use serde_json::Value as Json;

use super::{Solved, try_every_move};
use crate::document::blocks::{Block, Document, Text, text};
use crate::draw::picture::Picture;
use crate::english::shape::Shape;
use crate::english::words::code;
use crate::opening::argument::replies;
use crate::read::Strategy;
use crate::script::{Argument, Refusal, Script};
use crate::strategy::write::{self, play_text};

/// Where a position has more moves than this, only the replies are offered as winning moves.
const CHOICES_TRIED: u64 = 300_000;

pub struct Argued<'a> {
    pub checked: &'a Checked,
    pub facts: &'a Facts,
}

impl Argued<'_> {
    fn positions(plan: &Plan) -> Option<&Positions> {
        match &plan.claim {
            Claim::Positions(positions) => Some(positions),
            Claim::Heaps { .. } | Claim::Totals(_) => None,
        }
    }

    /// The kernel has done all of this within its limits, which may be higher than those of the words.
    fn told(document: &mut Document, told: Result<(), Failure>) {
        if let Err(why) = told {
            let rest = text!["The rest is too large to put into words (", why.to_string(), "); "];
            document.paragraph(text![rest, code("--emit certificate"), " has all of it."]);
        }
    }

    fn few(limits: &Limits) -> Limits {
        Limits { choices: limits.choices.min(CHOICES_TRIED), ..*limits }
    }
}

impl Solved for Argued<'_> {
    fn checked(&self) -> &Checked {
        self.checked
    }

    fn summary(&self, lines: &mut Document, _: bool) {
        if let (Some(Block::Paragraph(verdict)), Some(_)) =
            (lines.blocks.first_mut(), self.checked.verdict())
        {
            *verdict = text![explain::own_values(self.checked, self.facts), &*verdict];
        }
        lines.blocks.push(Block::Paragraph(Text::default()));
        let told = explain::theorem(lines, self.checked, self.facts);
        Argued::told(lines, told);
        lines.paragraph("Checked: every step of an argument, for all sizes at once.");
    }

    fn theorem(&self, statement: &mut Document, verdict: &mut Option<Text>, _: bool) {
        *verdict =
            verdict.take().map(|it| text![explain::own_values(self.checked, self.facts), it]);
        let told = explain::theorem(statement, self.checked, self.facts);
        Argued::told(statement, told);
    }

    fn argue(&self, proof: &mut Document, _: &Shape, _: Option<&Strategy>, _: bool) {
        let told = explain::argue(proof, self.checked, self.facts);
        Argued::told(proof, told);
    }

    fn defines_its_terms(&self) -> bool {
        true
    }

    fn is_complete(&self) -> bool {
        self.facts
            .own
            .as_ref()
            .is_some_and(|plan| Argued::positions(plan).is_none_or(|it| it.answered.is_none()))
    }

    fn value(&self, position: &Position) -> Option<Value> {
        self.facts.value(position).ok()?.filter(|_| self.is_complete())
    }

    fn known_value(&self, position: &Position) -> Result<Value, Failure> {
        self.facts.value(position)?.ok_or_else(|| super::missing(self.checked.game(), position))
    }

    fn winning_moves(
        &self,
        position: &Position,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Label>, Failure> {
        let game = self.checked.game();
        // The first reply is sure to bring the end nearer, which not every winning move does.
        if most > 1 && !self.may_omit_moves(position, limits) {
            return try_every_move(game, position, most, limits, |at| self.known_value(at));
        }
        let mut labels =
            Vec::from_iter(replies(self.facts, game, position, limits)?.into_iter().map(|it| it.1));
        if most > 1 {
            labels.sort();
            labels.dedup();
        }
        labels.truncate(most);
        Ok(labels)
    }

    fn may_omit_moves(&self, position: &Position, limits: &Limits) -> bool {
        let listed =
            || Referee::new(self.checked.game(), &Argued::few(limits)).expand(position, |_| ());
        self.value(position) == Some(Value::Win)
            && listed().is_err_and(|it| matches!(*it, Error::Limit(_)))
    }

    fn nim_value(&self, position: &Position) -> Option<Int> {
        let Claim::Heaps { value, .. } = &self.facts.own.as_ref()?.claim else { return None };
        let values = self.facts.nim_values(value, &position.values).ok()?;
        values.iter().try_fold(Int::ZERO, |sum, it| sum.xor(it))
    }

    fn board(&self, _: bool) -> Vec<Json> {
        self.facts.plans.iter().map(|plan| board::part(&self.facts.general, plan)).collect()
    }

    fn pictures(&self) -> Vec<Picture> {
        draw::pictures(self.checked, self.facts)
    }

    fn graph(&self, all_cases: bool) -> Result<String, Failure> {
        draw::graph(self.checked, self.facts, all_cases)
    }

    fn formula(&self) -> Option<String> {
        let part = |plan: &Plan| {
            let theorem = match &plan.claim {
                Claim::Totals(totals) => totals.safe.clone(),
                _ => Argued::positions(plan)?.theorem.clone(),
            };
            Some(
                plan.when
                    .clone()
                    .map_or(theorem.clone(), |when| Cond::And(vec![when, theorem]))
                    .to_string(),
            )
        };
        Some(self.facts.plans.iter().map(part).collect::<Option<Vec<_>>>()?.join(" or "))
    }

    fn nim_formula(&self) -> Option<String> {
        match self.facts.plans.as_slice() {
            [Plan { claim: Claim::Heaps { value, .. }, .. }] => Some(value.to_string()),
            _ => None,
        }
    }

    fn general(&self) -> (&Game, &[Name]) {
        (&self.facts.general, &self.facts.free)
    }

    fn strategy_lines(&self, all_cases: bool) -> Result<Vec<String>, Failure> {
        let plan = self.facts.own.as_ref().ok_or_else(write::undescribed)?;
        if let Claim::Heaps { value, .. } = &plan.claim {
            return Ok(vec![format!("value {value}")]);
        }
        let plays =
            plan.replies.iter().map(|it| format!("play {}", play_text(self.checked.game(), it)));
        write::lines(
            &Argued::positions(plan).ok_or_else(write::undescribed)?.safe,
            plays,
            all_cases,
        )
    }

    fn script(&self, script: &mut Script) -> Result<Argument, Refusal> {
        script::argument(script, self.checked)
    }

    fn is_slow_in_lean(&self) -> bool {
        script::is_slow_in_lean(self.checked)
    }
}
