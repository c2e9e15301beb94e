//! The blocks of a document as HTML.

use std::collections::HashMap;

use kernel::continues_name;

use crate::document::blocks::{Block, Inline, Text, Token, Topic};
use crate::document::markup::escape;

/// The longest formula, in characters, that is kept on one line.
const UNBROKEN: usize = 30;
/// Likewise, the longest cell of a table.
const SHORT: usize = 14;

/// Renders blocks, and numbers the elements that deal with some topic.
#[derive(Default)]
pub struct Prose {
    /// The number in the id of the element that deals with each topic.
    pub places: HashMap<Topic, usize>,
    count: usize,
}

impl Prose {
    pub fn blocks(&mut self, blocks: &[Block]) -> String {
        blocks.iter().map(|block| self.block(block)).collect()
    }

    fn block(&mut self, block: &Block) -> String {
        match block {
            Block::Heading(text) => format!("<h2>{}</h2>\n", line(text)),
            Block::Paragraph(text) => format!("<p{}>{}</p>\n", self.id(text.topics()), line(text)),
            Block::Theorem(blocks) => {
                format!("<div class=\"theorem\">\n{}</div>\n", self.blocks(blocks))
            }
            Block::List(items) => {
                let item = |it: &Text| format!("<li{}>{}</li>\n", self.id(it.topics()), line(it));
                format!("<ul>\n{}</ul>\n", items.iter().map(item).collect::<String>())
            }
            Block::Table { header, rows } => {
                let title = |text| format!("<th scope=\"col\">{}</th>", line(text));
                let header: String = header.iter().map(title).collect();
                let rows: String = rows.iter().map(|row| self.row(row)).collect();
                // A table that scrolls sideways must be within reach of the keyboard.
                format!(
                    "<div class=\"table\" tabindex=\"0\"><table>\n<thead><tr>{header}</tr></thead>\n\
                     <tbody>\n{rows}</tbody>\n</table></div>\n"
                )
            }
            Block::Code(code) => format!("<pre><code>{}</code></pre>\n", lines(code.trim_end())),
        }
    }

    fn row(&mut self, cells: &[Text]) -> String {
        let marks_cell = |topic: &&Topic| matches!(topic, Topic::Heap(_));
        let id = self.id(cells.iter().flat_map(Text::topics).filter(|it| !marks_cell(it)));
        let cell = |text: &Text| {
            let class =
                if text.to_string().chars().count() > SHORT { " class=\"long\"" } else { "" };
            format!("<td{}{class}>{}</td>", self.id(text.topics().filter(marks_cell)), line(text))
        };
        format!("<tr{id}>{}</tr>\n", cells.iter().map(cell).collect::<String>())
    }

    /// The attribute for an element with these topics, if there are any.
    fn id<'t>(&mut self, topics: impl Iterator<Item = &'t Topic>) -> String {
        let mut topics = topics.peekable();
        if topics.peek().is_none() {
            return String::new();
        }
        self.count += 1;
        topics.for_each(|topic| _ = self.places.entry(topic.clone()).or_insert(self.count));
        format!(" id=\"case-{}\"", self.count)
    }
}

pub fn line(text: &Text) -> String {
    let inline = |inline: &Inline| match inline {
        Inline::Words(words) => escape(words),
        Inline::Strong(words) => format!("<strong>{}</strong>", escape(words)),
        Inline::Emphasis(words) => format!("<em>{}</em>", escape(words)),
        Inline::Code(code) => format!("<code>{}</code>", escape(code)),
        Inline::Math(tokens) => {
            let space = if inline.to_string().chars().count() <= UNBROKEN { "\u{a0}" } else { " " };
            tokens.iter().map(token).collect::<Vec<_>>().join(space)
        }
        Inline::Anchor(_) => String::new(),
    };
    text.0.iter().map(inline).collect()
}

fn token(token: &Token) -> String {
    match token {
        Token::Formula(formula) => {
            let part = |part: &str| {
                if part == "mod" { part.to_string() } else { self::token(&part.into()) }
            };
            Vec::from_iter(formula.split(' ').map(part)).join(" ")
        }
        Token::Name(name) => {
            // A name may be a small formula, such as `2k` or `⌊n/2⌋`, whose signs stand upright.
            let characters = Vec::from_iter(name.chars());
            // A combining mark must stay with its letter.
            let is_letter = |c: &char| continues_name(*c) && !c.is_ascii_digit() && *c != '_';
            let runs = characters.chunk_by(|a, b| is_letter(a) == is_letter(b));
            runs.map(|run| match (is_letter(&run[0]), escape(&String::from_iter(run))) {
                (true, letters) => format!("<var>{letters}</var>"),
                (false, signs) => signs,
            })
            .collect()
        }
        other => escape(&other.to_string()).replace(' ', "\u{a0}"),
    }
}

fn lines(code: &str) -> String {
    code.lines().map(escape).collect::<Vec<_>>().join("\n")
}
