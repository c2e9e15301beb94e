//! The verdict, or a rejection, as one JSON object on one line.

use kernel::certificate::Number;
use kernel::{Checked, Winner};
use serde::Serialize;

use crate::document::Background;
use crate::kinds::solved;

#[derive(Serialize)]
struct Verdict {
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<String>,
    opening: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lead: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    totals: Option<[Number; 2]>,
    scope: &'static str,
    method: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    for_all: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    theorem: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nim_value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conjecture: Option<Guess>,
    /// Absent unless every start is settled.
    #[serde(flatten)]
    repetition: Option<Repetition>,
    #[serde(flatten)]
    size: Option<Size>,
}

#[derive(Serialize)]
struct Guess {
    second_wins: String,
    tried_up_to: usize,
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

pub fn verdict(checked: &Checked, background: &Background) -> String {
    let won = checked.verdict().filter(|verdict| verdict.winner == Winner::First);
    let opening = won.and_then(|verdict| verdict.opening.as_ref());
    let number = |count: usize| Number::from_decimal(count.to_string());
    let solved = solved(checked);
    line(&Verdict {
        winner: checked.winner().map(|winner| winner.to_string()),
        opening: opening.map(|label| checked.game().label_text(label)),
        lead: checked.verdict().and_then(|it| it.lead()).as_ref().map(Number::from),
        totals: checked
            .verdict()
            .and_then(|it| Some(it.totals.as_ref()?.each_ref().map(Number::from))),
        scope: match solved.general().1 {
            _ if checked.settles_all_starts() => "all",
            [] => "start",
            _ => "some",
        },
        for_all: solved.general().1.iter().map(ToString::to_string).collect(),
        theorem: solved.formula(),
        nim_value: solved.nim_formula(),
        conjecture: (background.conjecture.as_ref())
            .map(|it| Guess { second_wins: it.condition.to_string(), tried_up_to: it.side }),
        method: checked.certificate().proof.kind(),
        repetition: solved.repetition().map(|(period, preperiod)| Repetition {
            period: number(period),
            preperiod: number(preperiod),
        }),
        size: (solved.classes_and_cases())
            .map(|(classes, cases)| Size { classes: number(classes), cases: number(cases) }),
    })
}

pub fn rejection(reason: &str) -> String {
    line(&Refusal { rejected: true, reason: reason.to_string() })
}

pub fn line(object: &impl Serialize) -> String {
    serde_json::to_string(object).expect("every key is a string") + "\n"
}
