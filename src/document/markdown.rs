//! A document as Markdown that reads well both raw and on GitHub.

use unicode_width::UnicodeWidthStr;

use super::blocks::{Block, Document, Inline, Text, Token};

pub fn render(document: &Document) -> String {
    let title = format!("# {}\n", line(&document.title));
    let blocks: Vec<String> =
        [title].into_iter().chain(document.blocks.iter().map(block)).collect();
    blocks.join("\n")
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(text) => format!("## {}\n", line(text)),
        Block::Paragraph(text) => format!("{}\n", opening(text)),
        Block::List(items) => items.iter().map(|item| format!("- {}\n", opening(item))).collect(),
        Block::Table { header, rows } => table(header, rows),
        Block::Theorem(blocks) => Vec::from_iter(blocks.iter().map(self::block)).join("\n"),
        Block::Code(code) => {
            let fence = fence(code, 3);
            format!("{fence}text\n{}\n{fence}\n", code.trim_end())
        }
    }
}

/// Columns are padded, so that the table is one in a terminal too.
fn table(header: &[Text], rows: &[Vec<Text>]) -> String {
    let cells = |row: &[Text]| row.iter().map(line).collect::<Vec<_>>();
    let mut lines = vec![cells(header)];
    lines.extend(rows.iter().map(|row| cells(row)));
    let width = |column: usize| lines.iter().map(|row| row[column].width()).max();
    let widths: Vec<usize> = (0..header.len()).filter_map(width).collect();
    lines.insert(1, widths.iter().map(|width| "-".repeat(*width)).collect());
    let padded = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths);
        let cells =
            cells.map(|(cell, width)| format!("| {cell}{} ", " ".repeat(width - cell.width())));
        cells.collect::<String>() + "|\n"
    };
    lines.iter().map(padded).collect()
}

/// Text at the head of a block, where a player's name could pass for a list or for code.
fn opening(text: &Text) -> String {
    let mut line = line(text).trim_start().to_string();
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    if line[digits..].starts_with(if digits == 0 { ['-', '+'] } else { ['.', ')'] }) {
        line.insert(digits, '\\');
    }
    line
}

fn line(text: &Text) -> String {
    let inline = |inline: &Inline| match inline {
        Inline::Words(words) => escape(words),
        Inline::Strong(words) => format!("**{}**", escape(words)),
        Inline::Emphasis(words) => format!("*{}*", escape(words)),
        Inline::Code(code) => format!("{0}{code}{0}", fence(code, 1)),
        Inline::Math(tokens) => tokens.iter().map(token).collect::<Vec<_>>().join(" "),
        Inline::Anchor(_) => String::new(),
    };
    text.0.iter().map(inline).collect()
}

/// Signs stand between spaces, where they are not markup. A name that could be read as a word is
/// set in italics.
fn token(token: &Token) -> String {
    match token {
        Token::Name(name) if name.chars().count() > 1 && name.starts_with(char::is_alphabetic) => {
            format!("*{}*", escape(name))
        }
        Token::Name(name) => escape(name),
        Token::Formula(formula) => {
            let part = |part: &str| {
                if matches!(part, "<" | ">") { part.to_string() } else { escape(part) }
            };
            Vec::from_iter(formula.split(' ').map(part)).join(" ")
        }
        sign => sign.to_string(),
    }
}

fn escape(words: &str) -> String {
    let mut escaped = String::new();
    for (at, character) in words.char_indices() {
        let rest = &words[at + character.len_utf8()..];
        // A colon before a word could open a link or an emoji, and so could the dot of `www.`.
        let joins = character == ':' && rest.starts_with(|next: char| !next.is_whitespace())
            || character == '.' && escaped.ends_with("www");
        if joins || "\\`*_[]<>&|~#$@".contains(character) {
            escaped.push('\\');
        }
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}

/// More backticks than the code has in a row.
fn fence(code: &str, least: usize) -> String {
    let longest = code.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}
