//! The proof for a race: the distance to the goal, and then the proof for one pile.

use kernel::Checked;
use kernel::term::Comparison::Equal;

use crate::document::blocks::{Document, Token, math, text};
use crate::kinds::automatic::race::Countdown;
use crate::kinds::periodic::explain::{CaseAnalysis, Distance};

pub fn argue(document: &mut Document, checked: &Checked, countdown: &Countdown) {
    let (game, names) = (checked.game(), checked.game().slot_names());
    let is_free = |name: &&str| !names.iter().any(|other| other == name);
    let name = ["d", "r"].into_iter().find(is_free).unwrap_or("d′");
    let (goal, head_start) = (&*names[0], &countdown.start_total);
    let mut words = text![
        "Only the distance ",
        math![name, Equal, goal, Token::Minus, &*names[countdown.total]],
        " matters, not the two numbers themselves. At the start ",
        match head_start.is_zero() {
            true => math![name, Equal, goal],
            false => math![name, Equal, goal, Token::Minus, head_start],
        }
    ];
    if let Some(verdict) = checked.verdict() {
        let given = &verdict.start.values[0] - head_start;
        words.push(text![", which is ", math![&given], " for the given start"]);
    }
    document.heading("The distance");
    document.paragraph(text![words, "."]);
    let (facts, strategy) = countdown.strategy().expect("a countdown has a strategy");
    let mut plan = CaseAnalysis::new(game, strategy, facts);
    plan.distance = Some(Distance { name, zero: countdown.zero });
    // Its length was judged already.
    plan.tell(document, true);
}
