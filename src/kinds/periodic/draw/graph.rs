//! The strategy for one pile: a node for each kind of position, and an arrow for moves with their replies.

use std::collections::{BTreeMap, BTreeSet};

use kernel::certificate::Goal;
use kernel::kinds::periodic::{Arena, Evidence, Facts, Options};
use kernel::{Checked, Failure, Position, Value, Verdict};

use crate::draw::dot::{
    DASHED, DASHED_LEGEND, NODES, arrow, digraph, end_node, quoted, start_node, too_long,
};
use crate::kinds::periodic::explain::{CaseAnalysis, Target};

pub fn strategy(checked: &Checked, facts: &Facts, all_cases: bool) -> Result<String, Failure> {
    let plan = match &facts.evidence {
        Evidence::Strategy(strategy) if all_cases || strategy.classes.len() <= NODES => {
            CaseAnalysis::new(checked.game(), strategy, facts)
        }
        _ => return Err(too_long()),
    };
    let mut legend = vec!["Each box is a kind of position that we leave to the opponent."];
    legend.extend(plan.arrow_legend());
    if plan.kinds.iter().any(|kind| kind.class.goal == Goal::NotLose) {
        legend.push(DASHED_LEGEND);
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
            Goal::NotLose => DASHED,
        };
        lines.push(format!("{} [label={}{style}]", node(Target::Kind(index)), quoted(label)));
    }
    let arrows = arrows(&plan, all_cases);
    let start = checked.verdict().map(|verdict| (verdict, plan.first_target(verdict)));
    let targets = arrows.keys().map(|(_, to)| *to).chain(start.map(|(_, to)| to));
    for target in targets.collect::<BTreeSet<_>>() {
        if let Target::Over(value) = target {
            let label = if value == Value::Win { "we have won" } else { "drawn" };
            lines.push(end_node(&node(target), label));
        }
    }
    lines.extend(start.into_iter().flat_map(|(verdict, to)| start_lines(checked, verdict, to)));
    for ((from, to), labels) in arrows {
        lines.push(arrow(&node(Target::Kind(from)), &node(to), labels, all_cases));
    }
    Ok(digraph(checked, legend, lines))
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
    [start_node(&size), format!("start -> {} [label={}, style=bold]", node(to), quoted([label]))]
}

fn node(target: Target) -> String {
    match target {
        Target::Kind(index) => format!("kind{}", index + 1),
        Target::Over(Value::Win) => "won".to_string(),
        Target::Over(_) => "drawn".to_string(),
    }
}

/// A lower bound on the number of sizes that play passes through.
pub fn sizes_passed(arena: &Arena, start: &Position) -> usize {
    let shrinks = |options: &Options| match options {
        Options::Moves(edges) => edges.iter().any(|edge| edge.step > 0),
        Options::Over(_) => false,
    };
    // Where every large position has a move that takes something, one play passes through so many.
    let mut large = (0..arena.modulus).flat_map(|offset| arena.positions(arena.threshold + offset));
    if !large.all(|(_, options)| shrinks(options)) {
        return 1;
    }
    let size = start.values[0].to_usize().unwrap_or(usize::MAX);
    size.saturating_sub(arena.threshold) / arena.max_step.max(1)
}
