//! Linear rules, whose losing positions an automaton recognises.

mod board;
mod count;
mod draw;
pub mod explain;
mod modes;
mod no_move;
mod race;
pub mod script;
pub mod search;

use std::cell::RefCell;
use std::ops::RangeInclusive;

use kernel::kinds::automatic::Facts;
use kernel::{Checked, Exceeded, Failure, Int, Label, Limit, Limits, Position, Value};
use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::{Selection, Solved, Tally, try_every_move};
use race::{Countdown, Race};

use crate::document::blocks::{Block, Document, Text};
use crate::draw::picture::Picture;
use crate::english::shape::Shape;
use crate::opening;
use crate::read::Strategy;
use crate::script::{Argument, Refusal, Script};
use crate::strategy::write;

/// Finding the winning moves with automata costs as much as trying this many.
const CHOICES_TRIED: u64 = 20_000;
const MOST_REMEMBERED: usize = 1_000_000;

pub struct Automatic<'a> {
    checked: &'a Checked,
    facts: &'a Facts,
    /// Nearby positions lead to the same ones, and an automaton is slow to read them again and again.
    remembered: RefCell<FxHashMap<Position, Value>>,
}

impl<'a> Automatic<'a> {
    pub fn new(checked: &'a Checked, facts: &'a Facts) -> Automatic<'a> {
        Automatic { checked, facts, remembered: RefCell::default() }
    }

    /// For a race, a strategy in the distance to the goal.
    pub fn countdown(&self, all_cases: bool) -> Option<Countdown> {
        Race::recognise(self.checked.game(), self.facts)?.countdown(all_cases)
    }

    /// Without piles there is one start, so the verdict is the theorem.
    fn is_only_verdict(&self) -> bool {
        self.checked.game().piles.is_empty() && self.checked.verdict().is_some()
    }
}

impl Solved for Automatic<'_> {
    fn checked(&self) -> &Checked {
        self.checked
    }

    fn summary(&self, lines: &mut Document, _: bool) {
        if !self.is_only_verdict() {
            lines.blocks.push(Block::Paragraph(Text::default()));
            explain::theorem(lines, self.checked.game(), self.facts);
        }
        lines.paragraph(explain::what_was_checked(self.checked.game(), self.facts));
    }

    fn theorem(&self, statement: &mut Document, verdict: &mut Option<Text>, _: bool) {
        match verdict.take_if(|_| self.is_only_verdict()) {
            Some(verdict) => statement.sentence(verdict),
            None => explain::theorem(statement, self.checked.game(), self.facts),
        }
    }

    fn argue(&self, proof: &mut Document, _: &Shape, _: Option<&Strategy>, all_cases: bool) {
        explain::argue(proof, self, all_cases);
    }

    fn is_over_at_once(&self) -> bool {
        self.facts.starts.are_all
            && matches!(no_move::some_start_moves(self.checked.game(), self.facts), Ok(false))
    }

    fn is_complete(&self) -> bool {
        self.facts.complete
    }

    fn value(&self, position: &Position) -> Option<Value> {
        self.facts.value(position).filter(|_| self.is_complete())
    }

    fn winning_moves(
        &self,
        position: &Position,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Label>, Failure> {
        let (game, mut remembered) = (self.checked.game(), self.remembered.borrow_mut());
        if remembered.len() > MOST_REMEMBERED {
            remembered.clear();
        }
        let few = Limits { choices: limits.choices.min(CHOICES_TRIED), ..*limits };
        let value = |at: &Position| match remembered.get(at) {
            Some(value) => Ok(*value),
            None => self.known_value(at).inspect(|it| _ = remembered.insert(at.clone(), *it)),
        };
        match try_every_move(game, position, most, &few, value) {
            Err(Failure::Limit(Exceeded { limit: Limit::Choices, .. })) => {
                opening::automatic::winning_moves(self.facts, game, position, most, limits)
            }
            labels => labels,
        }
    }

    fn count(
        &self,
        sizes: &[RangeInclusive<Int>],
        limits: &Limits,
    ) -> Result<Option<Tally>, Failure> {
        count::starts(self.facts, sizes, limits).map(Some)
    }

    fn totals_over(&self, asked: &Selection, limits: &Limits) -> Option<(Int, [Option<Int>; 3])> {
        count::totals(self.checked.game(), self.facts, asked, limits)
    }

    fn board(&self, all_cases: bool) -> Vec<Json> {
        let game = self.checked.game();
        let race = self.countdown(all_cases).and_then(|it| board::race(game, &it));
        race.into_iter().chain([board::automata(game, self.facts)]).collect()
    }

    fn pictures(&self) -> Vec<Picture> {
        draw::pictures(self.checked.game(), self.facts)
    }

    fn graph(&self, all_cases: bool) -> Result<String, Failure> {
        draw::graph::automaton(self.checked, self.facts, all_cases)
    }

    fn formula(&self) -> Option<String> {
        let game = self.checked.game();
        self.facts.starts.are_all.then_some(())?;
        match explain::sole_winner(self.facts) {
            _ if game.piles.is_empty() => None,
            Some(winner) => Some(format!(
                "{} {} 0",
                game.slot_names()[0],
                if winner == kernel::Winner::Second { ">=" } else { "<" }
            )),
            None => self.facts.description.starts.as_ref().map(ToString::to_string),
        }
    }

    fn strategy_lines(&self, all_cases: bool) -> Result<Vec<String>, Failure> {
        let description = &self.facts.description;
        let plays = description.moves.iter().map(|play| {
            let condition = play.condition.as_ref().map(ToString::to_string);
            write::play_line(&self.checked.game().moves[play.rule].name, &play.values, condition)
        });
        write::lines(&description.losing, plays, all_cases)
    }

    fn script(&self, script: &mut Script) -> Result<Argument, Refusal> {
        script::argument(script, self.facts)
    }
}
