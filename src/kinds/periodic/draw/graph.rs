//! The strategy for one pile: a node for each kind of position, and an arrow for moves with their replies.

use std::collections::{BTreeMap, BTreeSet};

use kernel::certificate::Goal;
use kernel::kinds::periodic::{Evidence, Facts};
use kernel::{Checked, Failure, Value, Verdict};

use crate::document;
use crate::draw::dot::drawing::{NODES, arrow_label, digraph, too_long};
use crate::draw::dot::quoted;
use crate::kinds::periodic::explain::{CaseAnalysis, Target};

pub fn strategy(checked: &Checked, facts: &Facts, all_cases: bool) -> Result<String, Failure> {
    let plan = match &facts.evidence {
        Evidence::Strategy(strategy) if all_cases || strategy.classes.len() <= NODES => {
            CaseAnalysis::new(checked.game(), strategy, facts)
        }
        _ => return Err(too_long()),
    };
    let mut legend = vec![
        document::title(checked),
        "Each box is a kind of position that we leave to the opponent.",
    ];
    legend.extend(plan.arrow_legend());
    if plan.kinds.iter().any(|kind| kind.class.goal == Goal::NotLose) {
        legend.push("From a solid box we win; from a dashed one we do not lose.");
    }
    let mut lines = Vec::new();
    for (index, kind) in plan.kinds.iter().enumerate() {
        let letter = (plan.kinds.len() > 1).then(|| kind.letter.clone());
        let label = letter
            .into_iter()
            .chain(plan.conditions(kind).iter().map(ToString::to_string))
            .collect::<Vec<_>>();
        let style = match kind.class.goal {
            Goal::Win => "",
            Goal::NotLose => ", style=\"rounded,dashed\"",
        };
        lines.push(format!("{} [label={}{style}]", node(Target::Kind(index)), quoted(label)));
    }
    let arrows = arrows(&plan, all_cases);
    let start = checked.verdict().map(|verdict| (verdict, plan.first_target(verdict)));
    let targets = arrows.keys().map(|(_, to)| *to).chain(start.map(|(_, to)| to));
    for target in targets.collect::<BTreeSet<_>>() {
        if let Target::Over(value) = target {
            let label = if value == Value::Win { "we have won" } else { "drawn" };
            lines.push(format!(
                "{} [label=\"{label}\", shape=doubleoctagon, style=solid]",
                node(target)
            ));
        }
    }
    lines.extend(start.into_iter().flat_map(|(verdict, to)| start_lines(checked, verdict, to)));
    for ((from, to), labels) in arrows {
        let label = arrow_label(labels, all_cases);
        lines.push(format!("{} -> {} [label={label}]", node(Target::Kind(from)), node(to)));
    }
    Ok(digraph(legend, lines))
}

/// The labels of all moves from each kind to each target.
fn arrows(plan: &CaseAnalysis, all_cases: bool) -> BTreeMap<(usize, Target), Vec<String>> {
    let mut arrows = BTreeMap::<_, Vec<String>>::new();
    for (from, kind) in plan.kinds.iter().enumerate() {
        for (label, to) in plan.arrows(kind, all_cases) {
            arrows.entry((from, to)).or_default().push(label.to_string());
        }
    }
    arrows
}

fn start_lines(checked: &Checked, verdict: &Verdict, to: Target) -> [String; 2] {
    let game = checked.game();
    let size = format!("{} = {}", game.piles[0].name, verdict.start.values[0]);
    let label = match &verdict.opening {
        Some(opening) => format!("  open: {}  ", game.label_text(opening)),
        None => "  as it stands  ".to_string(),
    };
    [
        format!("start [label={}, shape=ellipse, style=bold]", quoted(["start", &size])),
        format!("start -> {} [label={}, style=bold]", node(to), quoted([label])),
    ]
}

fn node(target: Target) -> String {
    match target {
        Target::Kind(index) => format!("kind{}", index + 1),
        Target::Over(Value::Win) => "won".to_string(),
        Target::Over(_) => "drawn".to_string(),
    }
}
