//! The board of the web page: the rules and the certificate as data, and the script that plays by them.
//!
//! The script is in `web`, as plain modules, so that building the program needs no other tool.

mod rules;
mod starts;
pub mod terms;

use std::collections::HashMap;

use kernel::{Checked, Game, Int, Label, Player, Value};
use serde_json::{Map, json};

use crate::document::blocks::Topic;
use crate::kinds::solved;

pub const STYLE: &str = include_str!("web/board.css");

/// Each comes after those that it imports.
const MODULES: [&str; 12] = [
    include_str!("web/numbers.js"),
    include_str!("web/terms.js"),
    include_str!("web/referee.js"),
    include_str!("web/words.js"),
    include_str!("web/scores.js"),
    include_str!("web/proofs.js"),
    include_str!("web/search.js"),
    include_str!("web/coach.js"),
    include_str!("web/match.js"),
    include_str!("web/page.js"),
    include_str!("web/picker.js"),
    include_str!("web/panel.js"),
];

/// All the modules as one, without their comments. It mounts the board of its page.
pub fn script() -> String {
    let is_comment = |line: &str| match line.strip_prefix("/**") {
        Some(rest) => rest.ends_with("*/") || rest.is_empty(),
        None => line.starts_with("// ") || line.starts_with("* ") || line == "*/",
    };
    let lines = MODULES.iter().flat_map(|module| module.lines()).map(str::trim);
    let lines = lines.filter(|it| !(it.is_empty() || it.starts_with("import ") || is_comment(it)));
    lines.chain(["mountBoard(document.body);"]).flat_map(|line| [line, "\n"]).collect()
}

/// The board's element. `places` has the number of the part of the proof that deals with each topic.
pub fn panel(checked: &Checked, places: &HashMap<Topic, usize>, all_cases: bool) -> String {
    let (game, solved) = (checked.game(), solved(checked));
    let (general, free) = solved.general();
    let texts = |sizes: Vec<Int>| Vec::from_iter(sizes.iter().map(Int::to_string));
    let places = places.iter().map(|(topic, place)| (topic_key(game, topic), (*place).into()));
    let data = json!({
        "rules": rules::rules(general, free),
        "proof": solved.board(all_cases),
        "places": Map::from_iter(places),
        "small": starts::small(checked).map(texts),
        "given": game.start_sizes().map(texts),
    });
    // No text may close the element that holds the data.
    format!(include_str!("web/panel.html"), data = data.to_string().replace('<', "\\u003c"))
}

/// A value as the script has it.
pub fn worth(value: Value) -> i8 {
    match value {
        Value::Loss => -1,
        Value::Draw => 0,
        Value::Win => 1,
    }
}

/// Some slots and the turn, as the script's `keyOf` writes them.
pub fn key(values: &[impl ToString], turn: Player) -> String {
    let values = Vec::from_iter(values.iter().map(ToString::to_string));
    format!("{};{}", values.join(","), terms::turn(turn))
}

fn topic_key(game: &Game, topic: &Topic) -> String {
    let text = |label: &Label| game.label_text(label);
    match topic {
        Topic::Case { kind, size, played, reply } => {
            let size = size.map(|it| it.to_string()).unwrap_or_default();
            let reply = reply.as_ref().map(text).unwrap_or_default();
            format!("case {kind}|{size}|{}|{reply}", text(played))
        }
        Topic::Move(from, played) => {
            format!("move {}|{}", key(&from.values, from.turn), text(played))
        }
        Topic::Facing(position) => format!("facing {}", key(&position.values, position.turn)),
        Topic::Line(line) => format!("line {line}"),
        Topic::Mirrored(line) => format!("mirrored {line}"),
        Topic::Heap(size) => format!("heap {size}"),
        Topic::StartSize(size) => format!("size {size}"),
        Topic::StartResidue(residue) => format!("residue {residue}"),
        Topic::Openings => "openings".into(),
        Topic::Replies => "replies".into(),
    }
}
