//! The verdict, or a rejection, as one JSON object on one line.

use kernel::certificate::Number;
use kernel::kinds::periodic::certificate::Table;
use kernel::kinds::periodic::{self, Options};
use kernel::{Checked, Facts, Rejection, Value, Winner};
use serde::Serialize;

use crate::kinds::solved;

#[derive(Serialize)]
struct Verdict {
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<String>,
    opening: Option<String>,
    scope: &'static str,
    method: &'static str,
    /// Absent unless every start is settled.
    #[serde(flatten)]
    repetition: Option<Repetition>,
    #[serde(flatten)]
    size: Option<Size>,
}

#[derive(Serialize)]
struct Size {
    classes: Number,
    cases: Number,
}

#[derive(Serialize)]
struct Repetition {
    period: Number,
    preperiod: Number,
}

#[derive(Serialize)]
struct Refusal {
    rejected: bool,
    reason: String,
}

/// A strategy that a play breaks.
#[derive(Serialize)]
pub struct Refuted {
    pub rejected: bool,
    pub reason: String,
    pub play: Vec<String>,
    /// Only where the play is from a smaller start than the game's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    /// Who really wins, where that was proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub repair: Vec<String>,
}

pub fn verdict(checked: &Checked) -> String {
    let won = checked.verdict().filter(|verdict| verdict.winner == Winner::First);
    let opening = won.and_then(|verdict| verdict.opening.as_ref());
    let number = |count: usize| Number::from_decimal(count.to_string());
    let size = match checked.facts() {
        Facts::Periodic(facts) => {
            let (classes, cases) = match &facts.evidence {
                periodic::Evidence::Strategy(strategy) => (
                    strategy.classes.len(),
                    strategy.classes.iter().map(|class| class.cases.len()).sum(),
                ),
                periodic::Evidence::Table(table) => safe_entries(facts, table),
            };
            Some(Size { classes: number(classes), cases: number(cases) })
        }
        Facts::Automatic(_) | Facts::Finite(_) | Facts::Grundy(_) => None,
    };
    line(&Verdict {
        winner: checked.winner().map(|winner| winner.to_string()),
        opening: opening.map(|label| checked.game().label_text(label)),
        scope: if checked.settles_all_starts() { "all" } else { "start" },
        method: checked.certificate().proof.kind(),
        repetition: solved(checked).repetition().map(|(period, preperiod)| Repetition {
            period: number(period),
            preperiod: number(preperiod),
        }),
        size,
    })
}

pub fn rejection(Rejection { place, flaw }: &Rejection) -> String {
    line(&Refusal { rejected: true, reason: format!("{place}: {flaw}") })
}

/// The lost or drawn entries of a table that can arise, and the moves from them.
fn safe_entries(facts: &periodic::Facts, table: &Table) -> (usize, usize) {
    let (arena, rows) = (&facts.arena, table.threshold + table.period);
    // With modulus 1 all large sizes have the same positions, so their marks are counted by words.
    let alike = if arena.modulus == 1 { arena.threshold.min(rows) } else { rows };
    let singly = (0..alike)
        .flat_map(|size| arena.positions(size))
        .map(|(place, options)| (usize::from(facts.value_at(table, place) != Value::Win), options));
    let together = arena.positions(alike).map(|(place, options)| {
        let column = facts.column(table, place.state);
        (column.lost.count(alike..rows) + column.drawn.count(alike..rows), options)
    });
    singly.chain(together).fold((0, 0), |(entries, moves), (safe, options)| match options {
        Options::Moves(edges) => (entries + safe, moves + safe * edges.len()),
        Options::Over(_) => (entries + safe, moves),
    })
}

pub fn line(object: &impl Serialize) -> String {
    serde_json::to_string(object).expect("every key is a string") + "\n"
}
