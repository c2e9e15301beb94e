//! A document as LaTeX, for pdfLaTeX, XeLaTeX or LuaLaTeX with the common packages.

mod characters;
mod formula;
mod line;
mod piece;
mod signs;
mod table;

use super::blocks::{Block, Document, Inline, Text};
use line::Line;

const PREAMBLE: &str = include_str!("preamble.tex");
const PACKAGES: &str = include_str!("packages.tex");
/// Opens a group, so that nothing leaks into the handout around a body.
const SETUP: &str = include_str!("setup.tex");
/// One definition a line.
const MACROS: &str = include_str!("macros.tex");

/// The width of the text that the preamble sets. All widths are in em.
const OWN_WIDTH: f64 = 38.5;
/// The width of the text in LaTeX's standard classes, at the least.
const HANDOUT_WIDTH: f64 = 32.5;
/// In running text, a word that is wider than this may be broken anywhere.
const LONGEST_WORD: f64 = 14.0;

pub fn document(document: &Document) -> String {
    let title =
        format!("{{\\centering\\LARGE\\bfseries {}\\par}}\\bigskip\n", prose(&document.title));
    let content = content(title, &document.blocks, OWN_WIDTH);
    format!("{PREAMBLE}{PACKAGES}\n\\begin{{document}}\n{content}\\end{{document}}\n")
}

/// What goes inside another document.
pub fn body(document: &Document) -> String {
    let needs: String = PACKAGES.lines().map(|line| format!("%   {line}\n")).collect();
    // A title may be longer than a page, and a heading otherwise never breaks.
    let title = prose(&document.title);
    let title = format!("\\section*{{\\raggedright\\interlinepenalty=9999 {title}}}\n");
    let content = content(title, &document.blocks, HANDOUT_WIDTH);
    format!("% For \\input in a document of one column, whose preamble has:\n{needs}{content}")
}

fn content(title: String, blocks: &[Block], width: f64) -> String {
    let blocks = blocks.iter().map(|each| block(each, width));
    let text = [title].into_iter().chain(blocks).collect::<Vec<_>>().join("\n");
    format!("{SETUP}{}\n{text}\\par\\endgroup\n", macros_for(&text))
}

/// The definitions that the text uses, directly or through an earlier definition.
fn macros_for(text: &str) -> String {
    let mut used = String::new();
    for definition in MACROS.split_inclusive('\n') {
        let name = definition.trim_start_matches("\\def").split(['#', '{']).next();
        if name.is_some_and(|name| text.contains(name) || used.contains(name)) {
            used.push_str(definition);
        }
    }
    used
}

fn block(block: &Block, width: f64) -> String {
    match block {
        Block::Heading(text) => format!("\\subsection*{{{}}}\n", prose(text)),
        Block::Paragraph(text) => prose(text) + "\n",
        Block::Theorem(blocks) => {
            let part = |part: &Block| match part {
                Block::Paragraph(text) => statement(text) + "\n",
                Block::List(items) => list(items, statement),
                other => self::block(other, width),
            };
            let theorem = environment("provetheorem", &blocks.iter().map(part).collect::<String>());
            format!("\\smallskip\n{theorem}\\smallskip\n")
        }
        Block::List(items) => list(items, prose),
        Block::Table { header, rows } => table::table(header, rows, width),
        Block::Code(code) => {
            let line = |line| format!("\\proveline{{{}}}\n", Line::code(line).tex(LONGEST_WORD));
            let lines: String = code.trim_end().lines().map(line).collect();
            format!(
                "{{\\nopagebreak\\smallskip\\small\\ttfamily\\raggedright\\parskip=0pt\n{lines}}}\n"
            )
        }
    }
}

/// A part of the theorem, whose environment prints the label.
fn statement(text: &Text) -> String {
    let ([Inline::Strong(_), words @ ..] | words) = text.0.as_slice();
    Line::statement(words).tex(LONGEST_WORD)
}

fn list(items: &[Text], line: fn(&Text) -> String) -> String {
    let items = items.iter().map(|item| format!("\\item {}\n", line(item)));
    environment("itemize", &items.collect::<String>())
}

fn prose(text: &Text) -> String {
    Line::new(text).tex(LONGEST_WORD)
}

fn environment(name: &str, lines: &str) -> String {
    format!("\\begin{{{name}}}\n{lines}\\end{{{name}}}\n")
}
