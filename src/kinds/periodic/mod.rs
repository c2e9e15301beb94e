//! One pile whose rules repeat.

pub mod board;
mod count;
mod draw;
pub mod explain;
mod formula;
pub mod script;
pub mod search;
mod size;
mod strategy;

use std::ops::RangeInclusive;

use kernel::kinds::periodic::certificate::{self, Table};
use kernel::kinds::periodic::{Evidence, Facts, Options, Place};
use kernel::{Checked, Failure, Int, Limits, Position, Value, Winner};
use serde_json::Value as Json;

use super::{Solved, Tally};
use crate::document::blocks::{Document, Text};
use crate::draw::picture::Picture;
use crate::english::shape::Shape;
use crate::read::Strategy;
use crate::script::{Argument, Refusal, Script};
use crate::solve::Request;
use crate::strategy::write;

pub struct Periodic<'a> {
    pub checked: &'a Checked,
    pub facts: &'a Facts,
}

impl Periodic<'_> {
    fn table(&self) -> Option<&Table> {
        let Evidence::Table(table) = &self.facts.evidence else { return None };
        Some(table)
    }

    fn strategy(&self) -> Option<&certificate::Strategy> {
        let Evidence::Strategy(strategy) = &self.facts.evidence else { return None };
        Some(strategy)
    }

    fn safe_conditions(&self) -> Vec<String> {
        self.strategy().map_or(Vec::new(), |it| strategy::safe_conditions(self.checked.game(), it))
    }
}

impl Solved for Periodic<'_> {
    fn checked(&self) -> &Checked {
        self.checked
    }

    fn summary(&self, lines: &mut Document, all_cases: bool) {
        lines.paragraph(explain::theorem(self.checked.game(), self.facts, all_cases));
        lines.paragraph(explain::what_was_checked(self.checked.game(), self.facts));
    }

    fn theorem(&self, statement: &mut Document, _: &mut Option<Text>, all_cases: bool) {
        statement.sentence(explain::theorem(self.checked.game(), self.facts, all_cases));
    }

    fn argue(
        &self,
        proof: &mut Document,
        shape: &Shape,
        author: Option<&Strategy>,
        all_cases: bool,
    ) {
        explain::argue(proof, shape, self.facts, author, all_cases);
    }

    fn explains_memory(&self) -> bool {
        self.strategy().is_some()
    }

    fn is_over_at_once(&self) -> bool {
        let arena = &self.facts.arena;
        let mut starts = (0..arena.threshold + arena.modulus).filter_map(|size| arena.start(size));
        starts.all(|start| matches!(arena.options(start), Options::Over(_)))
    }

    fn is_complete(&self) -> bool {
        self.table().is_some()
    }

    fn value(&self, position: &Position) -> Option<Value> {
        let (table, place) = (self.table()?, place(self.facts, position)?);
        self.facts.arena.can_arise(place).then(|| self.facts.value_at(table, place))
    }

    fn distance(&self, position: &Position) -> Option<(Int, usize)> {
        let rank = self.facts.rank_at(self.table()?, place(self.facts, position)?);
        Some((position.values[0].clone(), rank))
    }

    fn repetition(&self) -> Option<(usize, usize)> {
        let winners = &self.facts.winners;
        winners.settles_all().then_some((winners.period, winners.preperiod))
    }

    fn count(&self, sizes: &[RangeInclusive<Int>], _: &Limits) -> Result<Option<Tally>, Failure> {
        let (winners, low) = (&self.facts.winners, sizes[0].start());
        let end = (sizes[0].end() + &Int::ONE).max(low.clone());
        let count = |winner| {
            &count::count_below(winners, winner, &end) - &count::count_below(winners, winner, low)
        };
        Ok(Some([Winner::First, Winner::Second, Winner::Draw].map(|it| (it, count(it))).to_vec()))
    }

    fn board(&self, _: bool) -> Vec<Json> {
        let game = self.checked.game();
        let values = self.table().map_or_else(|| board::solved_again(game), board::values);
        self.strategy().map(|it| board::classes(game, it)).into_iter().chain(values).collect()
    }

    fn pictures(&self) -> Vec<Picture> {
        let views = [draw::circle::residues, draw::strip::winners];
        views.iter().filter_map(|view| view(self.checked.game(), self.facts)).collect()
    }

    fn graph(&self, all_cases: bool) -> Result<String, Failure> {
        draw::graph::strategy(self.checked, self.facts, all_cases)
    }

    fn rows_of_sizes(&self, start: &Position) -> Option<usize> {
        Some(draw::graph::sizes_passed(&self.facts.arena, start))
    }

    fn classes_and_cases(&self) -> Option<(usize, usize)> {
        Some(size::classes_and_cases(self.facts))
    }

    fn formula(&self) -> Option<String> {
        formula::second_wins(&self.checked.game().slot_names()[0], &self.facts.winners)
    }

    fn strategy_lines(&self, all_cases: bool) -> Result<Vec<String>, Failure> {
        write::lines(self.safe_conditions(), [], all_cases)
    }

    fn repair(&self, broken: &Strategy, request: &Request) -> Option<Vec<String>> {
        let (game, start) = (self.checked.game(), &self.checked.verdict()?.start);
        strategy::repair(game, broken, start, &self.safe_conditions(), request)
    }

    fn script(&self, script: &mut Script) -> Result<Argument, Refusal> {
        script::argument(script, self.facts)
    }
}

/// Where a position of any size falls in the certificate's window.
fn place(facts: &Facts, position: &Position) -> Option<Place> {
    let size = facts.window.fold(position.values.first()?);
    Some(Place { size, state: facts.arena.state_of(position)? })
}
