//! Graphs, drawn by the real Graphviz.

use super::samples::{KINDS, Kind, TITLE, markup};
use crate::common::{Run, prove, prove_with_input, run};

const STRATEGY: [&str; 2] = ["--emit", "dot"];
const FULL: [&str; 4] = ["--emit", "dot", "--graph", "full"];

/// The graph as SVG, drawn without a warning.
#[track_caller]
fn draw(graph: &Run) -> String {
    let drawn = run("dot", &["-Tsvg"], graph.success().as_bytes());
    assert_eq!(drawn.stderr, "");
    drawn.success().to_string()
}

/// The lines of text in the picture.
fn labels(svg: &str) -> Vec<String> {
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&#45;", "-"), ("&#39;", "'"), ("&amp;", "&")];
    let label = |element: &str| {
        let text = element.split(['>', '<']).nth(1).unwrap().to_string();
        entities.iter().fold(text, |text, (entity, character)| text.replace(entity, character))
    };
    svg.split("<text").skip(1).map(label).collect()
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_draws_both_graphs() {
    let nodes = |graph: Run| draw(&graph).matches("class=\"node\"").count();
    assert_eq!(nodes(prove(&STRATEGY)), 5);
    // From 9, by twos and threes: every smaller size but 8.
    let waiting = "pile n = 9\nmove take k in {2, 3}: n -= k\nmove wait if n % 5 == 1: nothing";
    assert_eq!(nodes(prove_with_input(&[&["-"], &FULL[..]].concat(), waiting)), 9);
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_shows_markup_as_text_for_every_kind() {
    for kind in KINDS {
        // A table has no strategy to draw.
        let strategy = (kind != Kind::PeriodicTable).then_some(&STRATEGY[..]);
        for options in strategy.into_iter().chain([&FULL[..]]) {
            let svg = draw(&kind.prove(&markup(), options));
            assert!(labels(&svg).contains(&TITLE.to_string()), "{kind:?}: {svg}");
            assert!(!svg.contains("<b>") && !svg.contains("<i>"), "{kind:?}: {svg}");
        }
    }
}
