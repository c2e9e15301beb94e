//! The translated rules against the Rust evaluator, whose side is read from the full state graph.
//!
//! Examples appended to the script say what each sample action leads to, if anything, and how a
//! game with no moves ends. The games name their moves with a capital, so each gets `move_`.

use std::collections::{BTreeMap, BTreeSet};

use super::assistant::Assistant;
use crate::common::prove_with_input;

type Label = (String, Vec<i64>);

struct Node {
    /// The lines of the node's label: `n = 7`, `c = (0, 1)`, `first player to move`.
    lines: Vec<String>,
    result: &'static str,
    moves: BTreeMap<Label, usize>,
}

fn state_graph(rules: &str) -> Vec<Node> {
    let run = prove_with_input(&["-", "--emit", "dot", "--graph", "full"], rules);
    let mut nodes: Vec<Node> = Vec::new();
    for line in run.success().lines().filter_map(|line| line.strip_prefix("  p")) {
        let (head, rest) = line.split_once(" [label=\"").unwrap();
        let (label, look) = rest.split_once('"').unwrap();
        if let Some((from, to)) = head.split_once(" -> p") {
            let mut words = label.split(' ');
            let name = words.next().unwrap().to_string();
            let label = (name, words.map(|word| word.parse().unwrap()).collect());
            nodes[from.parse::<usize>().unwrap()].moves.insert(label, to.parse().unwrap());
        } else {
            let results = [("ellipse", "nextWins"), ("box", "previousWins"), ("hex", "noWinner")];
            let (_, result) = results.into_iter().find(|(shape, _)| look.contains(shape)).unwrap();
            let lines = label.split("\\n").map(String::from).collect();
            nodes.push(Node { lines, result, moves: BTreeMap::new() });
        }
    }
    nodes
}

fn position(node: &Node, to: Assistant) -> String {
    let field = |line: &String| match line.strip_suffix(" player to move") {
        Some(player) => format!("{}{player}", to.spell(".", "")),
        None => {
            let value = line.rsplit(" = ").next().unwrap();
            value.replace('(', "[").replace(')', "]").replace(',', to.spell(",", ";"))
        }
    };
    let fields: Vec<String> = node.lines.iter().map(field).collect();
    format!("({} {})", to.spell("Position.mk", "Build_Position"), fields.join(" "))
}

fn action((name, values): &Label, to: Assistant) -> String {
    let values: String = values.iter().map(|value| format!(" ({value})")).collect();
    format!("{}move_{name}{values}", to.spell(".", ""))
}

/// The labels that are legal somewhere, and those whose last value is one off.
fn sample_labels(nodes: &[Node]) -> Vec<Label> {
    let mut labels = BTreeSet::new();
    for (name, values) in nodes.iter().flat_map(|node| node.moves.keys()) {
        for step in -1..=1 {
            let mut values = values.clone();
            values.last_mut().into_iter().for_each(|last| *last += step);
            labels.insert((name.clone(), values));
        }
    }
    labels.into_iter().collect()
}

fn example(claim: &str, to: Assistant) -> String {
    to.spell(
        format!("example : {claim} := by decide +kernel\n"),
        format!("Goal {claim}. Proof. vm_compute. reflexivity. Qed.\n"),
    )
}

fn examples(nodes: &[Node], to: Assistant) -> String {
    let list = |items: Vec<String>| format!("[{}]", items.join(to.spell(", ", "; ")));
    let mut text = to.spell(include_str!("samples.lean"), include_str!("samples.v")).to_string();
    // Short lists keep within the assistants' limits on depth.
    for (index, labels) in sample_labels(nodes).chunks(100).enumerate() {
        let actions = list(labels.iter().map(|label| action(label, to)).collect());
        text += &to.spell(
            format!("def Sample{index} : List Action := {actions}\n"),
            format!("Definition Sample{index} : list Action := {actions}.\n"),
        );
        for node in nodes {
            let reached = labels.iter().enumerate().filter_map(|(place, label)| {
                Some(format!("({place}, {})", position(&nodes[*node.moves.get(label)?], to)))
            });
            let (from, reached) = (position(node, to), list(reached.collect()));
            text += &example(&format!("SampleMoves {from} 0 Sample{index} = {reached}"), to);
        }
    }
    for node in nodes.iter().filter(|node| node.moves.is_empty()) {
        let result = format!("{}{}", to.spell(".", ""), node.result);
        text += &example(&format!("SampleResult {} = {result}", position(node, to)), to);
    }
    text
}

/// Returns the graph, once the assistant has agreed with it.
fn agree(assistant: Assistant, rules: &str) -> Vec<Node> {
    let nodes = state_graph(rules);
    let moves = nodes.iter().flat_map(|node| node.moves.keys());
    let played: BTreeSet<&str> = moves.map(|(name, _)| name.as_str()).collect();
    assert_eq!(played.len(), rules.matches("\nmove ").count(), "only {played:?} are ever legal");
    assistant.accepts(&format!("{}\n{}", assistant.script(rules), examples(&nodes, assistant)));
    nodes
}

pub fn awkward_rules_agree_with_the_evaluator(assistant: Assistant) {
    let nodes = agree(assistant, include_str!("games/awkward.game"));
    let ends = nodes.iter().filter(|node| node.moves.is_empty());
    assert_eq!(ends.map(|node| node.result).collect::<BTreeSet<_>>().len(), 3);
}

pub fn functions_agree_with_the_evaluator(assistant: Assistant) {
    let nodes = agree(assistant, include_str!("games/functions.game"));
    for (name, values) in [("Minus", [-3, -5]), ("Quotient", [-4, -2]), ("Remainder", [-4, 2])] {
        assert!(nodes[0].moves.contains_key(&(name.to_string(), values.to_vec())), "{name}");
    }
}
