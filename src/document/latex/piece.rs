//! A piece of TeX, with its style and its width.

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Plain,
    Bold,
    Italic,
    Code,
    Math,
    BoldMath,
}

/// Something that is never broken, or a gap where a line may end.
#[derive(Clone)]
pub struct Piece {
    pub tex: String,
    pub style: Style,
    /// In em, and never less than the truth in Latin Modern.
    pub width: f64,
    pub is_gap: bool,
}

impl Style {
    pub fn delimiters(self) -> (&'static str, &'static str) {
        match self {
            Style::Plain => ("", ""),
            Style::Bold => ("\\textbf{", "}"),
            Style::Italic => ("\\emph{", "}"),
            Style::Code => ("\\texttt{\\upshape ", "}"),
            Style::Math => ("$", "$"),
            Style::BoldMath => ("{\\boldmath$", "$}"),
        }
    }
}

impl Piece {
    pub fn new(tex: impl Into<String>, style: Style, width: f64) -> Piece {
        Piece { tex: tex.into(), style, width, is_gap: false }
    }

    pub fn gap(tex: &str, style: Style, width: f64) -> Piece {
        Piece { is_gap: true, ..Piece::new(tex, style, width) }
    }

    /// The piece with its own delimiters, to stand in plain text.
    pub fn enclosed(&self) -> String {
        let (open, close) = self.style.delimiters();
        format!("{open}{}{close}", self.tex)
    }
}

pub fn width(pieces: &[Piece]) -> f64 {
    pieces.iter().map(|piece| piece.width).sum()
}
