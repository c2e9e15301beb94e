//! The proof for one pile whose rules repeat.

mod sizes;
mod theorem;

use super::document::Text;
use super::words::counted;
use crate::certificate::Proof;
use crate::check::periodic::Facts;

pub use theorem::theorem;

pub fn what_was_checked(proof: &Proof, facts: &Facts) -> Text {
    let scope = if facts.winners.settles_all() { "every pile size" } else { "these starts" };
    let evidence = match proof {
        Proof::Periodic(strategy) => {
            let cases: usize = strategy.classes.iter().map(|class| class.cases.len()).sum();
            let kinds = counted(strategy.classes.len(), "kind");
            format!("a strategy with {kinds} of safe position and {}", counted(cases, "case"))
        }
        Proof::PeriodicTable(table) => {
            format!("a table of all positions that repeats with period {}", table.period)
        }
    };
    format!("Checked for {scope}: {evidence}.").into()
}
