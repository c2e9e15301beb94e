//! The formulas of a verdict, evaluated as a user would: by a game that ends at once.

use serde_json::Value;

use super::{Run, prove_with_input};

/// The rows of a table in JSON lines.
#[track_caller]
pub fn rows(table: &Run) -> Vec<Value> {
    table.success().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A number, or an array of them, with its range.
pub struct Side<'a> {
    pub name: &'a str,
    pub range: [u64; 2],
    pub length: Option<u64>,
}

impl Side<'_> {
    pub fn up_to(name: &str, high: u64) -> Side<'_> {
        Side { name, range: [0, high], length: None }
    }

    pub fn over(&self) -> String {
        format!("--over={}={}..{}", self.name, self.range[0], self.range[1])
    }
}

/// The winner at each point of the box, if the second player wins exactly where the condition holds.
/// The points are those that `assumed` allows, and the last side varies fastest.
#[track_caller]
pub fn winners(condition: &str, assumed: &str, sides: &[Side]) -> Vec<Value> {
    let declare = |side: &Side| match side.length {
        Some(length) => format!("pile {}[1..{length}]\n", side.name),
        None => format!("pile {}\n", side.name),
    };
    let piles = String::from_iter(sides.iter().map(declare));
    let rules = format!(
        "{piles}{assumed}\nmove never if 0 > 1: nothing\n\
         end if {condition}: second wins\nstuck: first wins"
    );
    let ranges = Vec::from_iter(sides.iter().map(Side::over));
    let mut args = vec!["table", "-", "--method=finite", "--format=jsonl"];
    args.extend(ranges.iter().map(String::as_str));
    rows(&prove_with_input(&args, rules)).iter().map(|row| row["winner"].clone()).collect()
}
