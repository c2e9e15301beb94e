//! From a [`Checked`] to words: one document that every readable format renders.

pub mod document;
mod formula;
pub mod periodic;
mod rules;
mod shape;
mod verdict;
mod words;

use crate::check::{Checked, Facts};
use document::{Document, Inline, Text, text};
use shape::Shape;

/// The verdict, the theorem and what was checked, a line each.
pub fn summary(checked: &Checked, all_cases: bool) -> Vec<Text> {
    let shape = Shape::new(checked.game());
    let mut lines = Vec::from_iter(checked.verdict().map(|start| verdict::verdict(&shape, start)));
    match checked.facts() {
        Facts::Finite(_) | Facts::Grundy(_) => {}
        Facts::Periodic(facts) => {
            lines.push(periodic::theorem(checked.game(), facts, all_cases));
            lines.push(periodic::what_was_checked(checked.game(), facts));
        }
    }
    lines
}

/// The readable proof. Without `all_cases`, what is too long to read is summarised.
pub fn proof(checked: &Checked, all_cases: bool) -> Document {
    let shape = Shape::new(checked.game());
    let mut document = Document { title: title(checked).into(), blocks: Vec::new() };
    rules::describe(&mut document, &shape);
    let theorem = match checked.facts() {
        Facts::Finite(_) | Facts::Grundy(_) => Text::default(),
        Facts::Periodic(facts) => periodic::theorem(checked.game(), facts, all_cases),
    };
    document.paragraph(text![words::strong("Theorem."), " ", theorem]);
    if let Some(start) = checked.verdict() {
        document.paragraph(verdict::verdict(&shape, start));
    }
    match checked.facts() {
        Facts::Finite(_) | Facts::Grundy(_) => {}
        Facts::Periodic(facts) => {
            periodic::argue(&mut document, &shape, facts, all_cases);
        }
    }
    rules::quote(&mut document, checked.game());
    document
}

pub fn title(checked: &Checked) -> &str {
    let given = checked.game().title.as_deref().filter(|title| !title.trim().is_empty());
    given.unwrap_or("A game for two players")
}
