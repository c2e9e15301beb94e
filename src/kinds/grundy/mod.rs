//! Independent heaps, by their nim values.

mod count;
mod draw;
pub mod explain;
pub mod script;
pub mod search;

use std::ops::RangeInclusive;

use kernel::kinds::grundy::Facts;
use kernel::{Checked, Failure, Int, Label, Limits, Player, Position, Value};
use serde_json::{Value as Json, json};

use super::{Solved, Tally};
use crate::document::blocks::{Document, Text, text};
use crate::draw::picture::Picture;
use crate::english::shape::Shape;
use crate::read::Strategy;
use crate::script::{Argument, Refusal, Script};

use crate::opening;

/// The most nim values that go into a page.
const BOARD_VALUES: usize = 120_000;

pub struct Grundy<'a> {
    pub checked: &'a Checked,
    pub facts: &'a Facts,
}

impl Solved for Grundy<'_> {
    fn checked(&self) -> &Checked {
        self.checked
    }

    fn summary(&self, lines: &mut Document, _: bool) {
        explain::summary(self.checked, self.facts).into_iter().for_each(|it| lines.paragraph(it));
    }

    fn theorem(&self, statement: &mut Document, verdict: &mut Option<Text>, _: bool) {
        statement.sentence(match verdict.take_if(|_| self.facts.repeats.is_none()) {
            Some(verdict) => text![verdict, " ", explain::scope(self.checked)],
            None => explain::theorem(self.facts),
        });
    }

    fn argue(&self, proof: &mut Document, _: &Shape, _: Option<&Strategy>, all_cases: bool) {
        explain::argue(proof, self.checked, self.facts, all_cases);
    }

    fn is_over_at_once(&self) -> bool {
        self.facts.repeats.is_some() && explain::is_frozen(self.facts)
    }

    fn is_complete(&self) -> bool {
        true
    }

    fn value(&self, position: &Position) -> Option<Value> {
        self.facts.value(position)
    }

    fn winning_moves(
        &self,
        position: &Position,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Label>, Failure> {
        self.known_value(position)?;
        opening::grundy::winning_moves(self.facts, self.checked.game(), position, most, limits)
    }

    fn repetition(&self) -> Option<(usize, usize)> {
        self.facts.repeats.map(|it| (it.period, it.preperiod))
    }

    fn nim_value(&self, position: &Position) -> Option<Int> {
        self.facts.nim_sum(&position.values).map(|sum| usize::from(sum).into())
    }

    fn count(&self, sizes: &[RangeInclusive<Int>], _: &Limits) -> Result<Option<Tally>, Failure> {
        Ok(Some(count::starts(self.facts, sizes)))
    }

    fn board(&self, _: bool) -> Vec<Json> {
        let (period, preperiod) = self.repetition().unzip();
        let values = &self.facts.evidence.values.0;
        let known = self.repetition().map_or(values.len(), |(period, before)| before + period);
        let list = Json::from_iter(values.iter().take(known.min(BOARD_VALUES)).copied());
        vec![json!({"form": "nim-values", "list": list, "period": period, "preperiod": preperiod})]
    }

    fn pictures(&self) -> Vec<Picture> {
        [draw::plot::plot(self.facts)]
            .into_iter()
            .chain(draw::strip::nim_values(self.facts))
            .collect()
    }

    fn graph(&self, all_cases: bool) -> Result<String, Failure> {
        draw::graph::nim_values(self.checked, self.facts, all_cases)
    }

    fn script(&self, script: &mut Script) -> Result<Argument, Refusal> {
        script::argument(script, self.facts)
    }

    fn lesser_script(&self) -> Option<&'static str> {
        Some("heaps up to the start's largest")
    }
}

fn lone_heap(size: Int) -> Position {
    Position { values: vec![size], turn: Player::First }
}
