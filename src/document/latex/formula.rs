//! Formulas, in math mode.

use kernel::continues_name;

use super::piece::{self, Piece, Style};
use super::{characters, signs};
use crate::document::blocks::Token;

/// A name that is wider than this, in em, is set in pieces that can be parted.
const WIDEST_WHOLE: f64 = 4.8;
/// The space that TeX puts on the two sides of a relation together.
const INFIX_SPACE: f64 = 0.57;

pub fn pieces(tokens: &[Token]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for token in tokens {
        match token {
            Token::Modulo(modulus) => modulo(&modulus.to_string(), &mut pieces),
            // A name can be a whole term, such as ⌊φ·|a − b|⌋.
            _ => term(&token.to_string(), &mut pieces),
        }
    }
    pieces
}

fn math(tex: impl Into<String>, width: f64) -> Piece {
    Piece::new(tex, Style::Math, width)
}

/// Not `\pmod`, which would double the space after a word.
fn modulo(modulus: &str, pieces: &mut Vec<Piece>) {
    if !pieces.is_empty() {
        pieces.push(Piece::gap("\\allowbreak\\ ", Style::Math, 0.4));
    }
    pieces.push(math("(\\mathrm{mod}\\ ", 2.7));
    term(modulus, pieces);
    pieces.push(math(")", 0.4));
}

fn term(mut rest: &str, pieces: &mut Vec<Piece>) {
    let is_in_name =
        |character: char| continues_name(character) && signs::sign(character).is_none();
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if rest.starts_with(" mod ") {
            pieces.push(math("\\bmod ", 2.5));
            length = " mod ".len();
        } else if is_in_name(first) && !first.is_ascii_digit() {
            length = rest.find(|character| !is_in_name(character)).unwrap_or(rest.len());
            name(&rest[..length], pieces);
        } else if rest.starts_with(", ") {
            pieces.extend([math(",", 0.5), Piece::gap("\\allowbreak ", Style::Math, 0.0)]);
        } else if first != ' ' {
            symbol(first, pieces);
        }
        rest = &rest[length..];
    }
}

fn name(name: &str, pieces: &mut Vec<Piece>) {
    if name.len() == 1 && name != "_" {
        return pieces
            .push(math(name, if name.starts_with(char::is_uppercase) { 1.1 } else { 0.9 }));
    }
    let letters = characters::pieces(name, Style::Italic);
    let is_short = piece::width(&letters) <= WIDEST_WHOLE;
    for part in letters.chunks(if is_short { letters.len() } else { 1 }) {
        let tex = |letter: &Piece| match letter.style {
            Style::Italic => letter.tex.clone(),
            _ => letter.enclosed(),
        };
        // Unlike `\textit`, this adds no space between the parts of a long name.
        let tex = format!("\\mbox{{\\itshape {}}}", part.iter().map(tex).collect::<String>());
        pieces.push(math(tex, piece::width(part)));
    }
}

fn symbol(character: char, pieces: &mut Vec<Piece>) {
    let (tex, width, is_infix) = match (character, signs::sign(character)) {
        // The space ends the name of a command.
        (_, Some(sign)) => (format!("{} ", sign.tex), signs::WIDTH, sign.is_infix),
        ('+' | '=' | '<' | '>', _) => (character.into(), 0.8, true),
        ('0'..='9' | '(' | ')' | '[' | ']' | '|' | ',' | '.' | '/', _) => {
            (character.into(), 0.52, false)
        }
        ('…', _) => ("\\dots ".into(), 1.6, false),
        _ => {
            let glyph = characters::glyph(character, Style::Plain);
            (format!("\\text{{{}}}", glyph.tex), glyph.width, false)
        }
    };
    // A sign with no term before it is that of a negative number.
    let follows_term =
        pieces.last().is_some_and(|last| !last.is_gap && !last.tex.ends_with(['(', '[']));
    if is_infix && follows_term {
        pieces.push(math(format!(" {}", tex.trim_end()), width + INFIX_SPACE));
        pieces.push(Piece::gap(" ", Style::Math, 0.0));
    } else {
        pieces.push(math(tex, width + if is_infix { INFIX_SPACE } else { 0.0 }));
    }
}
