//! The strategy for one start: a node for each safe position, and arrows for moves with replies.

use std::collections::{BTreeMap, HashMap};

use kernel::kinds::finite::Listing;
use kernel::{Checked, Failure, Position, Value, Winner};

use crate::document;
use crate::draw::dot::drawing::{NODES, arrow_label, digraph, too_long};
use crate::draw::dot::quoted;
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
    let mut legend = vec![document::title(checked), &boxes];
    legend.push("An arrow reads: the opponent's move → our reply. A double border ends the game.");
    if !plan.wins {
        legend.push("From a solid box we win; from a dashed one we do not lose.");
    }
    let mut lines = Vec::new();
    for (index, safe) in plan.safe.iter().enumerate() {
        let dashed =
            if safe.mark.at_most == Value::Loss { "" } else { ", style=\"rounded,dashed\"" };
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
        let label = quoted(["start", &notation.position(&verdict.start)]);
        lines.push(format!("start [label={label}, shape=ellipse, style=bold]"));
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
        let label = if plan.wins { "we have won" } else { "over, and not lost" };
        lines.push(format!("over [label=\"{label}\", shape=doubleoctagon, style=solid]"));
    }
    for ((from, to), labels) in arrows {
        lines.push(format!("{from} -> {to} [label={}]", arrow_label(labels, all_cases)));
    }
    Ok(digraph(legend, lines))
}
