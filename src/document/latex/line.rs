//! Running text as pieces of known width, so that it can be fitted to any measure.

use super::piece::{Piece, Style, width};
use super::{characters, formula};
use crate::document::blocks::{Inline, Text};

/// The column after which a line of the `.tex` file ends at the next chance.
const SOURCE_WIDTH: usize = 90;

#[derive(Clone, Default)]
pub struct Line(Vec<Piece>);

impl Line {
    pub fn new(text: &Text) -> Line {
        Line(text.0.iter().flat_map(pieces).collect())
    }

    /// A theorem is in italics, but its figures and brackets stay upright.
    pub fn statement(inlines: &[Inline]) -> Line {
        let pieces = inlines.iter().flat_map(pieces).skip_while(|piece| piece.is_gap);
        let upright = |mut piece: Piece| {
            let is_figure = piece.tex.chars().all(|it| it.is_ascii_digit() || "()+=/".contains(it));
            if piece.style == Style::Plain && is_figure {
                piece.style = Style::Math;
            }
            piece
        };
        Line(pieces.map(upright).collect())
    }

    /// A line of code, for a place where the typewriter font is already chosen.
    pub fn code(line: &str) -> Line {
        let mut pieces = characters::pieces(line, Style::Code);
        for piece in pieces.iter_mut().filter(|piece| piece.style == Style::Code) {
            piece.style = Style::Plain;
        }
        Line(pieces)
    }

    pub fn width(&self) -> f64 {
        width(&self.0)
    }

    pub fn widest_word(&self) -> f64 {
        self.0.split(|piece| piece.is_gap).map(width).fold(0.0, f64::max)
    }

    /// The stretches between the places where a line may end. A gap is a stretch of its own.
    fn stretches(&self, longest_word: f64) -> impl Iterator<Item = &[Piece]> {
        let words = self.0.chunk_by(|left, right| !left.is_gap && !right.is_gap);
        words.flat_map(move |word| {
            word.chunks(if width(word) > longest_word { 1 } else { word.len() })
        })
    }

    /// Cuts the text into parts that each fill at most so many lines of this measure.
    pub fn parts(&self, measure: f64, lines: usize) -> Vec<Line> {
        let (mut parts, mut part) = (Vec::new(), Vec::new());
        let (mut full_lines, mut filled) = (0, 0.0);
        for stretch in self.stretches(measure) {
            if !stretch[0].is_gap && filled > 0.0 && filled + width(stretch) > measure {
                (full_lines, filled) = (full_lines + 1, 0.0);
                if full_lines % lines == 0 {
                    parts.push(Line(std::mem::take(&mut part)));
                }
            }
            filled += width(stretch);
            part.extend_from_slice(stretch);
        }
        parts.push(Line(part));
        parts
    }

    /// The source, in which a word wider than `longest_word` can be broken anywhere.
    pub fn tex(&self, longest_word: f64) -> String {
        let mut source = Source { text: String::new(), line_start: 0, style: Style::Plain };
        let mut in_word = false;
        for stretch in self.stretches(longest_word) {
            if in_word && !stretch[0].is_gap {
                source.allow_break();
            }
            stretch.iter().for_each(|piece| source.write(piece));
            in_word = !stretch[0].is_gap;
        }
        source.switch_to(Style::Plain);
        // After `\\` or `\item`, these would be read as an option.
        let guard = if source.text.trim_start().starts_with(['[', '*']) { "{}" } else { "" };
        format!("{guard}{}", source.text)
    }
}

fn pieces(inline: &Inline) -> Vec<Piece> {
    match inline {
        Inline::Words(words) => characters::pieces(words, Style::Plain),
        Inline::Strong(words) => characters::pieces(words, Style::Bold),
        Inline::Emphasis(words) => characters::pieces(words, Style::Italic),
        Inline::Code(code) => characters::pieces(code, Style::Code),
        Inline::Math(tokens) => formula::pieces(tokens),
        Inline::Anchor(_) => Vec::new(),
    }
}

/// TeX source in short lines: TeX refuses very long ones, and people edit the file.
struct Source {
    text: String,
    line_start: usize,
    style: Style,
}

impl Source {
    fn write(&mut self, piece: &Piece) {
        self.switch_to(piece.style);
        if piece.tex == " " && self.is_line_full() {
            self.end_line("\n");
        } else {
            self.text.push_str(&piece.tex);
        }
    }

    fn allow_break(&mut self) {
        self.text.push_str("\\provebreak ");
        if self.is_line_full() {
            self.end_line("%\n");
        }
    }

    fn switch_to(&mut self, style: Style) {
        if style != self.style {
            self.text.extend([self.style.delimiters().1, style.delimiters().0]);
            self.style = style;
        }
    }

    fn is_line_full(&self) -> bool {
        self.text.len() - self.line_start > SOURCE_WIDTH
    }

    fn end_line(&mut self, ending: &str) {
        self.text.push_str(ending);
        self.line_start = self.text.len();
    }
}
