//! The strategy for one start: a node for each safe position, and arrows for moves with replies.

use std::collections::{BTreeMap, HashMap};

use kernel::kinds::finite::Listing;
use kernel::{Checked, Failure, Position, Value, Winner};

use crate::draw::dot::{
    DASHED, DASHED_LEGEND, NODES, arrow, digraph, end_node, quoted, start_node, too_long,
};
use crate::kinds::finite::explain::{Notation, SafePositions};

/// The most cases that are drawn unasked.
const CASES: usize = 3000;

pub fn strategy(checked: &Checked, listing: &Listing, all_cases: bool) -> Result<String, Failure> {
    let most = |usual: usize| if all_cases { usize::MAX } else { usual };
    let (game, plan) = (checked.game(), SafePositions::new(checked, listing, most(NODES)));
    let cases = plan.cases(most(CASES));
    if !cases.whole {
        return Err(too_long());
    }
    let notation = Notation::new(&plan);
    let boxes = format!("Each box is a position that we leave, given by {}.", notation.pattern());
    let mut legend = vec![boxes.as_str()];
    legend.push("An arrow reads: the opponent's move → our reply. A double border ends the game.");
    if !plan.wins {
        legend.push(DASHED_LEGEND);
    }
    let mut lines = Vec::new();
    for (index, safe) in plan.safe.iter().enumerate() {
        let dashed = if safe.mark.at_most == Value::Loss { "" } else { DASHED };
        let over = cases.ends.binary_search_by_key(&index, |end| end.0).is_ok();
        let border = if over { ", peripheries=2" } else { "" };
        let label = quoted([notation.position(&safe.position)]);
        lines.push(format!("safe{index} [label={label}{dashed}{border}]"));
    }
    let numbers: HashMap<_, _> = plan.safe.iter().map(|safe| &safe.position).zip(0..).collect();
    let node = |at: Option<&Position>| {
        at.and_then(|at| numbers.get(at)).map_or("over".into(), |at: &usize| format!("safe{at}"))
    };
    let mut arrows = BTreeMap::<_, Vec<String>>::new();
    for case in &cases.list {
        let reply = case.reply.as_ref();
        let answer = reply.map(|(label, _)| format!(" → {}", game.label_text(label)));
        let ends = (format!("safe{}", case.from), node(reply.map(|(_, left)| left)));
        let label = game.label_text(&case.played) + &answer.unwrap_or_default();
        arrows.entry(ends).or_default().push(label);
    }
    if let Some(verdict) = checked.verdict() {
        lines.push(start_node(&notation.position(&verdict.start)));
        let mut open = |to, label| arrows.entry(("start".into(), to)).or_default().push(label);
        if verdict.winner != Winner::First {
            open(node(Some(&verdict.start)), "as it stands".to_string());
        }
        match plan.reply(&verdict.start) {
            Some((label, left)) => {
                open(node(Some(&left)), format!("open: {}", game.label_text(&label)))
            }
            None if verdict.winner == Winner::First => open(node(None), "as it stands".to_string()),
            None => {}
        }
    }
    if arrows.keys().any(|(_, to)| *to == node(None)) {
        lines.push(end_node("over", if plan.wins { "we have won" } else { "over, and not lost" }));
    }
    lines.extend(
        arrows.into_iter().map(|((from, to), labels)| arrow(&from, &to, labels, all_cases)),
    );
    Ok(digraph(checked, legend, lines))
}
