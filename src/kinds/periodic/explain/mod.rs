//! The proof for one pile whose rules repeat.

mod arrows;
mod cases;
mod condition;
mod ending;
mod filled;
mod kinds;
mod openings;
mod plan;
mod rows;
mod separate;
mod sizes;
mod small;
mod table;
mod theorem;

use kernel::Game;
use kernel::certificate::Goal;
use kernel::kinds::periodic::{Evidence, Facts};

use crate::document::blocks::{Document, Text, math, text};
use crate::english::constants::assumptions;
use crate::english::shape::{Meaning, Shape};
use crate::english::words::{counted, omitted};
use crate::read::Strategy;

pub use plan::{CaseAnalysis, Distance, class_names};
pub use rows::Target;
pub use sizes::SizeSet;
pub use theorem::theorem;

/// The most rows of a table, and items of a list, that are printed unasked.
const LONG_TABLE: usize = 150;
const LONG_LIST: usize = 60;
/// How much is shown of what is longer.
const SAMPLE: usize = 20;

/// Everything that follows the theorem.
pub fn argue(
    document: &mut Document,
    shape: &Shape,
    facts: &Facts,
    author: Option<&Strategy>,
    all_cases: bool,
) {
    match &facts.evidence {
        Evidence::Strategy(strategy) => {
            let mut plan = CaseAnalysis::new(shape.game, strategy, facts);
            if let Some(author) = author {
                plan.find_filled(author);
            }
            plan.tell(document, all_cases);
        }
        Evidence::Table(table) => table::argue(document, shape.game, table, facts),
    }
    ending::stuck_player(document, shape, facts);
}

impl CaseAnalysis<'_> {
    pub fn tell(&self, document: &mut Document, all_cases: bool) {
        if !self.kinds.is_empty() {
            document.heading("The strategy");
            self.define_kinds(document, all_cases);
            document.paragraph(viewpoint(self));
            document.paragraph(self.legend());
            self.answer_every_move(document, all_cases);
            self.small_piles(document, all_cases);
        }
        self.openings(document, all_cases);
        self.ending(document, all_cases);
    }
}

fn viewpoint(plan: &CaseAnalysis) -> Text {
    let (game, shape) = (plan.shape.game, &plan.shape);
    let mut words = match shape.stones() {
        Some(pile) => text!["Here ", math![pile], " is the number of stones left."],
        None => Text::default(),
    };
    let is_plain =
        |slot| matches!(shape.meaning(slot), Some(Meaning::LastTake | Meaning::Spent(_)));
    if !assumptions(game).is_empty() || !game.memory.iter().all(|memory| is_plain(memory.slot)) {
        words.sentence("Only positions that can arise in play are meant.");
    }
    if plan.kinds.iter().any(|kind| kind.class.goal != Goal::Win) {
        words.sentence("To leave a holding position is enough to avoid defeat.");
    }
    words.sentence(
        "We take the side of the player who has just left such a position to the opponent.",
    );
    words
}

/// Cuts what is longer than `most` down to a sample, and returns the sentence that says so.
fn shorten<T>(items: &mut Vec<T>, most: usize, noun: &str, all_cases: bool) -> Text {
    if all_cases || items.len() <= most {
        return Text::default();
    }
    omitted(items.drain(SAMPLE..).len(), noun)
}

pub fn what_was_checked(game: &Game, facts: &Facts) -> Text {
    let scope = match (facts.winners.settles_all(), assumptions(game).is_empty()) {
        (true, true) => "every pile size",
        (true, false) => "every such start",
        (false, _) => "these starts",
    };
    let evidence = match &facts.evidence {
        Evidence::Strategy(strategy) => {
            let cases: usize = strategy.classes.iter().map(|class| class.cases.len()).sum();
            let kinds = counted(strategy.classes.len(), "kind");
            format!("a strategy with {kinds} of position and {}", counted(cases, "case"))
        }
        Evidence::Table(table) => {
            format!("a table of all positions that repeats with period {}", table.period)
        }
    };
    format!("Checked for {scope}: {evidence}.").into()
}
