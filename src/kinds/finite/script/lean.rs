//! The rows of a finite certificate as a search tree, which `finite.lean` verifies.

use std::collections::BTreeMap;

use kernel::{Int, Winner};

use super::rows::{RowTerms, status};
use crate::script::Assistant::Lean;
use crate::script::lean::candidates::candidates;
use crate::script::lean::tree::table;
use crate::script::lean::{EVALUATION, MOVES_IN_BATCH, given_start};
use crate::script::template::part;
use crate::script::term::Term;
use crate::script::{Argument, Script};

const FINITE: &str = include_str!("finite.lean");

/// What it takes to read one row and to follow its move, counted in moves.
pub const ROW_COST: usize = 5;

/// The kernel runs through about so many `choices`.
pub fn argument(script: &Script, rows: &[RowTerms], choices: usize) -> Argument {
    let numbers = || rows.iter().flat_map(|row| &row.numbers);
    let low = numbers().fold(&Int::ZERO, Ord::min).clone();
    let base = &(numbers().fold(&Int::ONE, Ord::max) - &low) + &Int::ONE;
    // Lists of heaps differ in length, but none begins with 0, so their keys differ too.
    let key =
        |row: &RowTerms| row.numbers.iter().fold(Int::ZERO, |k, x| &(&k * &base) + &(x - &low));
    let entries: BTreeMap<Int, String> = rows.iter().map(|row| (key(row), text(row))).collect();
    let digit = if low.is_zero() { "x".to_string() } else { format!("(x + {})", low.abs()) };
    let batches = ((choices + rows.len()) / MOVES_IN_BATCH * 2).clamp(1, rows.len());
    let proof = vec![
        candidates(&script.model),
        part(EVALUATION, "general"),
        part(EVALUATION, "table"),
        part(FINITE, "types"),
        format!(
            "/-- Tells the rows apart. Nothing rests on that but the search. -/\n\
             def keyOf (p : Position) : Nat :=\n  \
             List.foldl (fun k (x : Int) => Nat.add (Nat.mul k {base}) {digit}.toNat) 0 {}",
            script.model.numbers().argument(Lean)
        ),
        table("rowTable", "Row", &Vec::from_iter(entries)),
        part(FINITE, "check").replace("THE_DEPTH", &batches.ilog2().to_string()),
    ];
    let theorems = Vec::from_iter(given_start(script, |verdict| about_start(verdict.winner)));
    Argument { proof, theorems, ..Argument::default() }
}

fn text(row: &RowTerms) -> String {
    let action =
        Term::apply(if row.action.is_some() { "some" } else { "none" }, row.action.clone());
    let (position, action) = (row.position.text(Lean), action.text(Lean));
    format!("⟨{position}, .{}, {}, {action}⟩", status(row.mark), row.mark.rank)
}

/// The proof of the theorem about the start.
fn about_start(winner: Winner) -> String {
    let promise = |goal, seat| format!("promises_hold .{goal} .{seat} _ (by decide +kernel)");
    match winner {
        Winner::First => promise("toWin", "toMove"),
        Winner::Second => promise("toWin", "justMoved"),
        Winner::Draw => {
            format!(
                "⟨{},\n    {}⟩",
                promise("notToLose", "justMoved"),
                promise("notToLose", "toMove")
            )
        }
    }
}
