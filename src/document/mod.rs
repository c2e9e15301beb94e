//! From a [`Checked`] to words: one document that every readable format renders.

pub mod blocks;
pub mod html;
pub mod latex;
pub mod markdown;
pub mod markup;

use kernel::Checked;

use crate::english::shape::Shape;
use crate::english::{author, glossary, no_move, rules, verdict, words};
use crate::kinds::argument::search::Conjecture;
use crate::kinds::solved;
use crate::read::Strategy;
use blocks::{Block, Document};

/// What is told beside a certificate, though the checker knows nothing of it.
#[derive(Debug, Default)]
pub struct Background {
    /// The strategy that the certificate was expanded from.
    pub author: Option<Strategy>,
    pub conjecture: Option<Conjecture>,
}

/// The verdict, the theorem and what was checked, as plain text.
pub fn summary(checked: &Checked, background: &Background, all_cases: bool) -> String {
    let shape = Shape::new(checked.game());
    let (game, mut lines) = (checked.game(), Document::default());
    let verdict = checked.verdict().map(|start| verdict::verdict(&shape, start));
    lines.blocks.extend(verdict.map(Block::Paragraph));
    lines.blocks.extend(no_move::warning(checked).map(Block::Paragraph));
    let solved = solved(checked);
    let self_contained = if solved.defines_its_terms() { lines.blocks.len() } else { usize::MAX };
    solved.summary(&mut lines, all_cases);
    background.conjecture.iter().for_each(|it| it.state(&mut lines, game));
    let blocks = glossary::annotate(solved.general().0, lines.blocks, self_contained);
    let lines = blocks.iter().flat_map(|block| {
        let bullet = if matches!(block, Block::List(_)) { "- " } else { "" };
        block.texts().into_iter().map(move |line| format!("{bullet}{line}\n"))
    });
    lines.collect()
}

/// The readable proof. Without `all_cases`, what is too long to read is summarised.
pub fn proof(checked: &Checked, background: &Background, all_cases: bool) -> Document {
    let shape = Shape::new(checked.game());
    let mut document = Document { title: title(checked).into(), blocks: Vec::new() };
    let solved = solved(checked);
    let (author, general) = (background.author.as_ref(), Shape::new(solved.general().0));
    rules::describe(&mut document, &general, !solved.explains_memory());
    let self_contained =
        if solved.defines_its_terms() { document.blocks.len() } else { usize::MAX };
    let mut verdict = checked.verdict().map(|start| verdict::verdict(&shape, start));
    let mut statement = Document::default();
    statement.paragraph(words::strong("Theorem."));
    solved.theorem(&mut statement, &mut verdict, all_cases);
    document.blocks.push(Block::Theorem(statement.blocks));
    document.paragraph(verdict.unwrap_or_default());
    background.conjecture.iter().for_each(|it| it.state(&mut document, checked.game()));
    let warning = no_move::warning(checked);
    document.paragraph(warning.clone().unwrap_or_default());
    document.paragraph(author.map(author::credit).unwrap_or_default());
    if warning.is_some() {
        document.heading("The proof");
        document.paragraph("No move can be made, so the rules give the result at once.");
    } else {
        solved.argue(&mut document, &general, author, all_cases);
    }
    rules::quote(&mut document, checked.game());
    document.blocks = glossary::annotate(general.game, document.blocks, self_contained);
    if let Some(strategy) = author {
        author::quote(&mut document, strategy);
    }
    document
}

pub fn title(checked: &Checked) -> &str {
    let given = checked.game().title.as_deref().filter(|title| !title.trim().is_empty());
    given.unwrap_or("A game for two players")
}
