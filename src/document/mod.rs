//! From a [`Checked`] to words: one document that every readable format renders.

pub mod blocks;
pub mod html;
pub mod latex;
pub mod markdown;
pub mod markup;
pub mod text;

use kernel::kinds::periodic::Evidence;
use kernel::{Checked, Facts};

use crate::english::shape::Shape;
use crate::english::{author, glossary, no_move, rules, verdict, words};
use crate::read::Strategy;
use blocks::{Block, Document, Text, text};

pub use crate::english::position::position_in_words;
pub use crate::english::shape::is_fixed;

/// The verdict, the theorem and what was checked, a line each.
pub fn summary(checked: &Checked, all_cases: bool) -> Vec<Text> {
    let shape = Shape::new(checked.game());
    let (game, mut lines) = (checked.game(), Document::default());
    let verdict = checked.verdict().map(|start| verdict::verdict(&shape, start));
    lines.blocks.extend(verdict.map(Block::Paragraph));
    lines.blocks.extend(no_move::warning(checked).map(Block::Paragraph));
    let rest = match checked.facts() {
        Facts::Automatic(facts) => {
            // Without piles there is one start, so the verdict is the theorem.
            if !game.piles.is_empty() || checked.verdict().is_none() {
                lines.blocks.push(Block::Paragraph(Text::default()));
                crate::kinds::automatic::explain::theorem(&mut lines, game, facts);
            }
            vec![crate::kinds::automatic::explain::what_was_checked(game, facts)]
        }
        Facts::Finite(listing) => {
            crate::kinds::finite::explain::summary(checked, listing, all_cases)
        }
        Facts::Grundy(facts) => crate::kinds::grundy::explain::summary(checked, facts),
        Facts::Periodic(facts) => {
            vec![
                crate::kinds::periodic::explain::theorem(game, facts, all_cases),
                crate::kinds::periodic::explain::what_was_checked(game, facts),
            ]
        }
    };
    lines.blocks.extend(rest.into_iter().map(Block::Paragraph));
    let blocks = glossary::annotate(game, lines.blocks);
    let lines = blocks.iter().flat_map(|block| {
        let bullet = if matches!(block, Block::List(_)) { "- " } else { "" };
        block.texts().into_iter().map(move |line| text![bullet, line])
    });
    lines.collect()
}

/// The readable proof. Without `all_cases`, what is too long to read is summarised.
/// `author` is the strategy that the certificate was expanded from, if any.
pub fn proof(checked: &Checked, author: Option<&Strategy>, all_cases: bool) -> Document {
    let shape = Shape::new(checked.game());
    let mut document = Document { title: title(checked).into(), blocks: Vec::new() };
    let words_memory = matches!(checked.facts(), Facts::Periodic(facts)
        if matches!(facts.evidence, Evidence::Strategy(_)));
    rules::describe(&mut document, &shape, !words_memory);
    let mut verdict = checked.verdict().map(|start| verdict::verdict(&shape, start));
    let mut statement = Document::default();
    statement.paragraph(words::strong("Theorem."));
    let theorem = match checked.facts() {
        Facts::Automatic(_) if checked.game().piles.is_empty() && verdict.is_some() => {
            verdict.take().unwrap_or_default()
        }
        Facts::Automatic(facts) => {
            crate::kinds::automatic::explain::theorem(&mut statement, checked.game(), facts);
            Text::default()
        }
        Facts::Periodic(facts) => {
            crate::kinds::periodic::explain::theorem(checked.game(), facts, all_cases)
        }
        Facts::Grundy(facts) if verdict.is_none() || facts.repeats.is_some() => {
            crate::kinds::grundy::explain::theorem(facts)
        }
        Facts::Grundy(_) => text![
            verdict.take().unwrap_or_default(),
            " ",
            crate::kinds::grundy::explain::scope(checked)
        ],
        Facts::Finite(_) => {
            let claim = verdict
                .take()
                .unwrap_or_else(|| text!["A player who leaves a safe position does not lose."]);
            text![claim, " ", crate::kinds::finite::explain::scope(checked)]
        }
    };
    statement.sentence(theorem);
    document.blocks.push(Block::Theorem(statement.blocks));
    document.paragraph(verdict.unwrap_or_default());
    let warning = no_move::warning(checked);
    document.paragraph(warning.clone().unwrap_or_default());
    document.paragraph(author.map(author::credit).unwrap_or_default());
    match checked.facts() {
        _ if warning.is_some() => {
            document.heading("The proof");
            document.paragraph("No move can be made, so the rules give the result at once.");
        }
        Facts::Automatic(facts) => {
            let solved = crate::kinds::automatic::Automatic::new(checked, facts);
            crate::kinds::automatic::explain::argue(&mut document, &solved, all_cases)
        }
        Facts::Finite(listing) => {
            crate::kinds::finite::explain::argue(&mut document, &shape, checked, listing, all_cases)
        }
        Facts::Grundy(facts) => {
            crate::kinds::grundy::explain::argue(&mut document, checked, facts, all_cases)
        }
        Facts::Periodic(facts) => {
            crate::kinds::periodic::explain::argue(&mut document, &shape, facts, author, all_cases);
        }
    }
    rules::quote(&mut document, checked.game());
    document.blocks = glossary::annotate(checked.game(), document.blocks);
    if let Some(strategy) = author {
        author::quote(&mut document, strategy);
    }
    document
}

pub fn title(checked: &Checked) -> &str {
    let given = checked.game().title.as_deref().filter(|title| !title.trim().is_empty());
    given.unwrap_or("A game for two players")
}
