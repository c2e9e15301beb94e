//! The kinds of safe position, in words.

use kernel::Value;
use kernel::certificate::Goal;

use super::condition::{Feature, Test, is_to_move};
use super::plan::{CaseAnalysis, Kind};
use super::rows::{Target, Targets};
use super::sizes::SizeSet;
use super::{LONG_LIST, shorten};
use crate::document::blocks::{Document, Text, text};
use crate::english::shape::Meaning;
use crate::english::words::{emphasis, series, spelled, strong};

/// The word for a position from which we reach the goal.
pub fn adjective(goal: Goal) -> &'static str {
    if goal == Goal::Win { "safe" } else { "holding" }
}

impl CaseAnalysis<'_> {
    pub(super) fn define_kinds(&self, document: &mut Document, all_cases: bool) {
        for goal in [Goal::Win, Goal::NotLose] {
            let kinds: Vec<&Kind> =
                self.kinds.iter().filter(|kind| kind.class.goal == goal).collect();
            let call = text!["Call a position ", emphasis(adjective(goal))];
            match kinds.as_slice() {
                [] => {}
                [kind] if self.kinds.len() == 1 => {
                    document.paragraph(text![call, " when ", self.description(kind), "."]);
                }
                [kind] => {
                    let named = text![". This is kind ", strong(&kind.letter), "."];
                    document.paragraph(text![call, " when ", self.description(kind), named]);
                }
                kinds => {
                    let count = spelled(kinds.len());
                    document
                        .paragraph(text![call, format!(" when it is of one of {count} kinds:")]);
                    let item =
                        |kind: &&Kind| text![strong(&kind.letter), ": ", self.description(kind)];
                    let mut items = kinds.iter().map(item).collect();
                    let note = shorten(&mut items, LONG_LIST, "kind", all_cases);
                    document.list(items);
                    document.paragraph(note);
                }
            }
        }
    }

    /// `n ≡ 3 (mod 13) and the last move took 3`.
    fn description(&self, kind: &Kind) -> Text {
        text![series(self.conditions(kind), "and"), self.where_it_arises(kind)]
    }

    /// The sizes at which the kind occurs, if play cannot reach it at all those that define it.
    fn where_it_arises(&self, kind: &Kind) -> Text {
        let window = self.facts.window;
        let occurs = |size| kind.members.binary_search_by_key(&size, |place| place.size).is_ok();
        let mut sizes = kind.sizes.below(window.end(), self.period);
        if self.kinds.len() > LONG_LIST || self.distance.is_some() || sizes.all(occurs) {
            return Text::default();
        }
        let sizes = SizeSet::new(window.threshold, window.period, |size| Some(occurs(size)));
        match sizes.is_readable() {
            true => text!["; in play this arises only when ", sizes.condition(self.pile())],
            false => Text::default(),
        }
    }

    /// Conditions that, of the positions that can arise, hold for just those of the kind.
    pub fn conditions(&self, kind: &Kind) -> Vec<Text> {
        let game = self.shape.game;
        let mut parts = vec![self.sizes(kind.sizes, true)];
        let tests = (1..game.slot_names().len()).filter_map(|slot| self.memory_test(kind, slot));
        parts.extend(tests.filter_map(|test| self.test(&test)));
        parts.extend(kind.class.turn.map(|turn| is_to_move(game, turn.into())));
        parts
    }

    /// What the members hold in this slot, unless that need not be said.
    fn memory_test(&self, kind: &Kind, slot: usize) -> Option<Test> {
        let feature = Feature::Memory(slot);
        let values = kind.members.iter().map(|place| feature.at(&self.facts.arena, *place));
        let test = Test { feature, values: values.collect() };
        // A value that the size forces is stated all the same: the reader needs it to follow the moves.
        let forced = test.values.len() == 1 && self.shape.meaning(slot) != Some(&Meaning::LastTake);
        let name = &self.shape.game.slot_names()[slot];
        (forced || kind.class.memory.iter().any(|it| it.name == **name)).then_some(test)
    }

    /// `A`, `A or C`, `we have won`; or `safe` where there is one kind, which has no letter.
    pub(super) fn targets(&self, targets: &Targets) -> Text {
        let name = |target: &Target| match *target {
            Target::Kind(kind) => self.name(&self.kinds[kind]),
            Target::Over(Value::Win) => text!["we have won"],
            Target::Over(_) => text!["it is a draw"],
        };
        series(targets.iter().map(name), "or")
    }

    /// The heading of a column of [`Self::targets`].
    pub(super) fn targets_heading(&self, rows: &[Vec<Text>], column: usize) -> &'static str {
        let is_letters = |row: &Vec<Text>| {
            let cell = row[column].to_string();
            let mut words = cell.split([' ', ',']);
            words.all(|word| word == "or" || word.chars().all(char::is_uppercase))
        };
        if rows.iter().all(is_letters) { "Kind" } else { "Result" }
    }

    pub(super) fn name(&self, kind: &Kind) -> Text {
        if self.kinds.len() == 1 { adjective(kind.class.goal).into() } else { text![&*kind.letter] }
    }

    /// `a safe position`, or `a position of kind A or C`; `None` if the game may be over instead.
    pub(super) fn position_phrase(&self, targets: &Targets) -> Option<Text> {
        targets.iter().all(|target| matches!(target, Target::Kind(_))).then(|| {
            match self.kinds.len() {
                1 => text!["a ", self.targets(targets), " position"],
                _ => text!["a position of kind ", self.targets(targets)],
            }
        })
    }
}
