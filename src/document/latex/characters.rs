//! Any text, as TeX that prints it and does nothing else.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::decompose_canonical;

use super::piece::{Piece, Style};
use super::signs;

/// The letters of the AMS Cyrillic fonts, in runs from a first slot.
const CYRILLIC: [(usize, &str); 5] = [
    (0, "ЊЉЏЭІЄЂЋњљџэієђћЮЖЙЁѴѲЅЯюжйёѵѳѕя"),
    (65, "АБЦДЕФГХИЈКЛМНОПЧРСТУВЩШЫЗ"),
    (94, "ЬЪ"),
    (97, "абцдефгхијклмнопчрстувщшыз"),
    (126, "ьъ"),
];

/// The fonts would join one of the first with one of the second: `--`, `<<`, `?‘`.
const LIGATURES: (&str, &str) = ("-‐‑‒–<>,'‘’?!", "-‐‑<>,'‘’");

pub fn pieces(text: &str, style: Style) -> Vec<Piece> {
    let characters: Vec<char> = text.nfc().collect();
    let (mut pieces, mut done) = (Vec::new(), 0);
    while done < characters.len() {
        let (before, rest) = characters.split_at(done);
        let idiom = if style == Style::Code { None } else { idiom(before, rest, style) };
        let (piece, length) = idiom.unwrap_or_else(|| (literal(before.last(), rest[0], style), 1));
        pieces.push(piece);
        done += length;
    }
    pieces
}

/// What a typesetter would do with the next few characters of prose, and how many they are.
fn idiom(before: &[char], rest: &[char], style: Style) -> Option<(Piece, usize)> {
    match rest {
        [' ', '(', 'A'..='Z', ')', ..] => Some((Piece::new("~", style, 0.39), 1)),
        ['√', digit @ '0'..='9', after @ ..]
            if !after.first().is_some_and(char::is_ascii_digit) =>
        {
            Some((Piece::new(format!("\\sqrt{{{digit}}}"), math_style(style), 1.6), 2))
        }
        [letter, after @ ..] if is_variable(before, *letter, after) => {
            Some((Piece::new(*letter, math_style(style), 1.3), 1))
        }
        _ => None,
    }
}

fn literal(before: Option<&char>, character: char, style: Style) -> Piece {
    if is_blank(character) {
        return space(style, before.copied().is_none_or(is_blank));
    }
    let mut piece = glyph(character, style);
    if before.is_some_and(|it| LIGATURES.0.contains(*it)) && LIGATURES.1.contains(character) {
        piece.tex.insert_str(0, "\\kern0pt ");
    }
    piece
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || character.is_control()
}

/// TeX drops a space that opens a line or follows another, and code must keep it.
fn space(style: Style, would_be_dropped: bool) -> Piece {
    match style {
        Style::Code => Piece::gap(if would_be_dropped { "\\ " } else { " " }, style, 0.54),
        _ => Piece::gap(" ", style, 0.39),
    }
}

/// Whether this is a lone letter beside a sign, as in ⌊x⌋ or a = 12.
fn is_variable(before: &[char], letter: char, after: &[char]) -> bool {
    let touching = || before.last().into_iter().chain(after.first());
    let is_infix = |sign: char| sign == '=' || signs::sign(sign).is_some_and(|it| it.is_infix);
    letter.is_ascii_alphabetic()
        && !touching().any(|neighbour| neighbour.is_alphanumeric() || *neighbour == '_')
        && (touching().any(|neighbour| signs::sign(*neighbour).is_some())
            || matches!(after, [' ', sign, ..] if is_infix(*sign)))
}

fn math_style(style: Style) -> Style {
    if style == Style::Bold { Style::BoldMath } else { Style::Math }
}

/// A character that no font has is shown by its code point.
pub fn glyph(character: char, style: Style) -> Piece {
    let missing = || format!("\\provemissing{{{:04X}}}", u32::from(character));
    simple(character, style)
        .or_else(|| accented(character, style))
        .unwrap_or_else(|| Piece::new(missing(), style, 4.8))
}

fn simple(character: char, style: Style) -> Option<Piece> {
    if let Some(sign) = signs::sign(character) {
        // The braces leave the spacing to the words around it.
        return Some(Piece::new(format!("{{{}}}", sign.tex), math_style(style), signs::WIDTH));
    }
    if let Some(slot) = cyrillic_slot(character) {
        let tex = format!("\\provecyrillic{{{slot}}}{{{:04X}}}", u32::from(character));
        return Some(Piece::new(tex, style, if character.is_uppercase() { 1.4 } else { 1.0 }));
    }
    let tex = match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '`' => "\\textasciigrave{}".into(),
        '"' => "\\textquotedbl{}".into(),
        '\'' if style == Style::Code => "\\textquotesingle{}".into(),
        // The OpenType fonts lack the figure dash and the horizontal bar.
        '‒' => "–".into(),
        '―' => "—".into(),
        // The typewriter font lacks these.
        'Ĳ' | 'ĳ' | '™' => format!("\\textrm{{{character}}}"),
        _ if is_in_text_fonts(character) => character.into(),
        _ => return None,
    };
    Some(Piece::new(tex, style, width(character, style)))
}

/// Whether LaTeX reads the character as it stands, and Latin Modern has it.
fn is_in_text_fonts(character: char) -> bool {
    matches!(character, '!'..='~' | '¡'..='ž' | 'Ș'..='ț' | '‐'..='―')
        && !"\u{ad}ĦħĸĿŀŉŦŧ".contains(character)
        || "‘’‚“”„†‡•…‰‹›€№".contains(character)
}

fn cyrillic_slot(letter: char) -> Option<usize> {
    if letter.is_ascii() {
        return None;
    }
    let slot =
        |(first, run): &(usize, &str)| Some(first + run.chars().position(|it| it == letter)?);
    CYRILLIC.iter().find_map(slot)
}

/// Builds a letter from a simpler one and its accents.
fn accented(character: char, style: Style) -> Option<Piece> {
    let mut parts = Vec::new();
    decompose_canonical(character, |part| parts.push(part));
    let (&base, marks) = parts.split_first()?;
    let is_dotless = "iі".contains(base) && marks.iter().any(|mark| *mark < '\u{316}');
    let letter = simple(if is_dotless { 'ı' } else { base }, style)?;
    let mut tex = if letter.style == style { letter.tex.clone() } else { letter.enclosed() };
    for mark in marks {
        let above = |accent: &str| format!("\\proveabove{{{accent}}}{{{tex}}}");
        tex = match mark {
            '\u{300}' => above("\\`{}"),
            '\u{301}' => above("\\'{}"),
            '\u{302}' => above("\\^{}"),
            '\u{303}' => above("\\~{}"),
            '\u{304}' => above("\\={}"),
            '\u{306}' => above("\\u{}"),
            '\u{307}' => above("\\.{}"),
            '\u{308}' => above("\\\"{}"),
            '\u{309}' => above("\\raise1.1ex\\hbox{\\tiny?}"),
            '\u{30a}' => above("\\r{}"),
            '\u{30b}' => above("\\H{}"),
            '\u{30c}' => above("\\v{}"),
            '\u{31b}' => {
                format!("{tex}\\kern-.12em\\smash{{\\lower.4ex\\hbox{{'}}}}\\kern-.1em{{}}")
            }
            '\u{323}' => format!("\\d{{{tex}}}"),
            '\u{327}' => format!("\\c{{{tex}}}"),
            '\u{331}' => format!("\\b{{{tex}}}"),
            _ => return None,
        };
    }
    Some(Piece::new(tex, style, letter.width.max(0.6) + 0.1))
}

/// An upper bound on the width, in em.
fn width(character: char, style: Style) -> f64 {
    let upright = match character {
        '!'..='~' if style == Style::Code => return 0.54,
        'i' | 'l' | 'j' | 'f' | '.' | ',' | ':' | ';' | '!' | '\'' | '|' | '[' | ']' => 0.33,
        'r' | 's' | 't' | 'I' | '(' | ')' | '-' => 0.42,
        '0'..='9' | 'a' | 'c' | 'e' | 'g' | 'o' | 'z' => 0.52,
        'm' | 'w' | '%' => 0.85,
        'a'..='z' => 0.57,
        'M' | 'W' => 1.05,
        '!'..='~' => 0.8,
        _ => 1.2,
    };
    upright * if style == Style::Plain { 1.0 } else { 1.18 }
}
