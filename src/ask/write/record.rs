//! One line of a table, in each style.

use kernel::certificate::Number;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::{Column, Key, Style};

pub enum Cell<'a> {
    Key(Key),
    Text(String),
    /// Moves, and whether more are left out.
    Labels(&'a [String], bool),
    True,
    Null,
}

pub fn heading(style: Style, columns: &[Column]) -> String {
    if style == Style::Jsonl {
        return String::new();
    }
    line(style, columns, columns.iter().map(|column| Some(Cell::Text(column.name.clone()))))
}

/// A cell that is `None` is empty, or in JSON absent.
pub fn line<'a>(
    style: Style,
    columns: &[Column],
    cells: impl Iterator<Item = Option<Cell<'a>>>,
) -> String {
    let cells = columns.iter().zip(cells);
    let plain = |cell: Option<Cell>| cell.map(Cell::plain).unwrap_or_default();
    match style {
        Style::Text => {
            let padded = cells
                .map(|(column, cell)| pad(plain(cell), column.width.max(column.name.width()) + 2));
            format!("{}\n", padded.collect::<String>().trim_end())
        }
        Style::Csv => {
            let mut csv = csv::WriterBuilder::new().buffer_capacity(128).from_writer(Vec::new());
            csv.write_record(cells.map(|(_, cell)| plain(cell))).expect("memory takes any write");
            String::from_utf8_lossy(&csv.into_inner().expect("as above")).into_owned()
        }
        Style::Jsonl => {
            let members = cells.filter_map(|(column, cell)| {
                Some(format!("{}:{}", json!(column.name), cell?.json()))
            });
            format!("{{{}}}\n", Vec::from_iter(members).join(","))
        }
    }
}

/// Spaces up to the width, and at least two.
fn pad(text: String, width: usize) -> String {
    let spaces = width.saturating_sub(text.width()).max(2);
    text + &" ".repeat(spaces)
}

impl Cell<'_> {
    fn plain(self) -> String {
        match self {
            Cell::Key(key) => key.to_string(),
            Cell::Text(text) => text,
            Cell::Labels(labels, more) => labels.join("; ") + if more { "; ..." } else { "" },
            Cell::True => "true".to_string(),
            Cell::Null => String::new(),
        }
    }

    fn json(self) -> Value {
        match self {
            Cell::Key(Key::Number(number)) => json!(Number::from(&number)),
            Cell::Key(Key::List(numbers)) => {
                json!(Vec::from_iter(numbers.iter().map(Number::from)))
            }
            Cell::Text(text) => json!(text),
            Cell::Labels(labels, _) => json!(labels),
            Cell::True => json!(true),
            Cell::Null => Value::Null,
        }
    }
}
