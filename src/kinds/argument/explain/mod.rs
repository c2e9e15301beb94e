//! An argument in words: its theorem, and its proof step by step.

mod cited;
mod ending;
mod fractions;
mod heaps;
mod moves;
mod notation;
mod piles;
mod positions;
mod reasoning;
mod replies;
mod statements;
mod table;
mod theorem;
mod writer;

use kernel::certificate::Proof;
use kernel::kinds::argument::Facts;
use kernel::kinds::argument::certificate::Part;
use kernel::kinds::argument::goals::{Goal, Purpose};
use kernel::kinds::argument::lower::Lowering;
use kernel::kinds::argument::plan::Claim;
use kernel::{Checked, Failure, Limits};

use crate::document::blocks::{Document, Text, text};
use writer::Writer;

pub use theorem::{classes, own_values, theorem};

const BY_TABLES: &str = "Every move lowers the pile, so the game ends. A player who follows the table is never \
    without a move, and so wins: the second player from a safe start, and the first player from any other.";

fn writer(facts: &Facts) -> Result<Writer<'_>, Failure> {
    Writer::new(Lowering::new(
        &facts.general,
        &facts.free,
        &Limits { megabytes: u64::MAX, ..Limits::default() },
    )?)
}

fn parts(checked: &Checked) -> &[Part] {
    match &checked.certificate().proof {
        Proof::Argument(argument) => &argument.parts,
        _ => &[],
    }
}

/// All that follows the theorem.
pub fn argue(document: &mut Document, checked: &Checked, facts: &Facts) -> Result<(), Failure> {
    let (mut writer, mut has_tables) = (writer(facts)?, false);
    // The theorem has defined what it uses.
    theorem::state(&mut writer, &mut Document::default(), checked, facts)?;
    for (plan, part) in facts.plans.iter().zip(parts(checked)) {
        writer.enter(plan, &part.steps)?;
        let when = writer.lowering.optional(plan.when.as_ref(), &writer.at.clone())?;
        document.heading(if facts.plans.len() > 1 {
            text!["The proof when ", writer.clause(&when)]
        } else {
            text!["The proof"]
        });
        match &plan.claim {
            Claim::Totals(totals) => writer.any_piles(document, totals, &plan.replies)?,
            Claim::Heaps { value, smaller } => {
                writer.heaps(document, value, smaller, &plan.replies)?
            }
            Claim::Positions(positions)
                if writer.table(document, positions, &plan.replies, !has_tables).is_some() =>
            {
                document.paragraph(if has_tables { "" } else { BY_TABLES });
                has_tables = true;
            }
            Claim::Positions(positions) => {
                writer.notation.letters.clear();
                writer.positions(document, positions, &plan.replies)?;
            }
        }
    }
    Ok(())
}

/// What a goal says, as a sentence.
pub fn step_in_words(lowering: &Lowering, goal: &Goal) -> Text {
    let Ok(mut writer) = Writer::new(lowering.clone()) else {
        return goal.purpose.to_string().into();
    };
    let what = match goal.purpose {
        Purpose::Away { .. } if lowering.game.heaps.is_some() => "no move keeps the value",
        Purpose::Reply { .. } | Purpose::Cover if lowering.game.heaps.is_some() => {
            "some move reaches each smaller value"
        }
        Purpose::StaysSmall { .. } => "in misère play, a value up to 1 leads only to such values",
        Purpose::Value => "the value is a natural number",
        Purpose::Away { .. } => "no move leads from a safe position to a safe one",
        Purpose::Reply { .. } | Purpose::Cover => {
            "from every other position some move leads to a safe one"
        }
        Purpose::Falls { .. } | Purpose::Round { .. } => "the game ends",
        Purpose::End | Purpose::Stuck { .. } | Purpose::Exit => {
            "the safe positions are right where the game is over"
        }
        Purpose::StartIsSafe | Purpose::StartIsAnswered => "the right starts are safe",
        _ => "the rules are never in error",
    };
    let given = writer.simplified(&[&goal.known], &goal.given);
    let given =
        if given.is(true) { text![] } else { text!["if ", writer.clause(&given), ", then "] };
    let mut words = text![what, ". It needs that ", given, writer.clause(&goal.claim), "."];
    words.sentence(writer.notation.definitions());
    words
}
