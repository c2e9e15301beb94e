//! The rows of a finite certificate as a list, which `finite.v` verifies.

use super::rows::{RowTerms, status};
use crate::script::Assistant::Coq;
use crate::script::coq::{MARKS, with_given_start};
use crate::script::definitions::definition;
use crate::script::template::part;
use crate::script::term::Term;
use crate::script::{Argument, Script};

pub const FINITE: &str = include_str!("finite.v");

/// What it takes to read one row, counted in moves.
pub const ROW_COST: usize = 100;

/// Coq reads a list by recursion, so a long one is split into definitions.
const ROWS_IN_DEFINITION: usize = 100;

pub fn argument(script: &Script, rows: &[RowTerms]) -> Argument {
    let mut blocks = vec![
        part(MARKS, "marks"),
        definition("numbersOf", "(p : Position)", "list Z", &script.model.numbers(), Coq),
        part(MARKS, "lookup"),
        part(FINITE, "types"),
    ];
    let mut rest = "[]".to_string();
    for (index, chunk) in rows.chunks(ROWS_IN_DEFINITION).enumerate() {
        let lines: String = chunk.iter().map(|row| format!("  {} ::\n", text(row))).collect();
        blocks.push(format!("Definition someRows{index} : list Row :=\n{lines}  {rest}."));
        rest = format!("someRows{index}");
    }
    blocks.extend([format!("Definition allRows : list Row := {rest}."), part(FINITE, "check")]);
    let theorems = with_given_start(script, "startByRows", Vec::new());
    Argument { proof: blocks, theorems, ..Argument::default() }
}

fn text(row: &RowTerms) -> String {
    let action =
        Term::apply(if row.action.is_some() { "Some" } else { "None" }, row.action.clone());
    let rank = Term::number(u64::from(row.mark.rank));
    Term::apply(status(row.mark), [row.position.clone(), rank, action]).text(Coq)
}
