//! Text to tokens, with the lines of one statement joined.

use std::ops::Range;

use super::{MAX_BYTES, Slip, Source};
use crate::{
    Diagnostic, Error, Int, Limit, Limits, Result, Span, begins_name, continues_name,
    is_unprintable,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Number(Int),
    /// A word that is not reserved.
    Name,
    Quoted(String),
    /// A sign or a reserved word, in its plain spelling.
    Fixed(&'static str),
    /// The end of a statement.
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

const RESERVED: [&str; 13] = [
    "and", "or", "not", "in", "if", "then", "else", "for", "turn", "first", "second", "nothing",
    "leave",
];

/// A sign comes before any that it begins with.
const SIGNS: [&str; 26] = [
    "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "..", "=", "<", ">", "+", "-", "*", "/", "%",
    "^", ",", ":", "(", ")", "[", "]", "{", "}",
];

const PASTED_SIGNS: [(&str, &str); 13] = [
    ("≤", "<="),
    ("⩽", "<="),
    ("≥", ">="),
    ("⩾", ">="),
    ("≠", "!="),
    ("−=", "-="),
    ("−", "-"),
    ("×=", "*="),
    ("×", "*"),
    ("·=", "*="),
    ("·", "*"),
    ("⋅=", "*="),
    ("⋅", "*"),
];

/// Signs of other languages. Each is refused whole, and not read as two of ours.
const FOREIGN_SIGNS: [&str; 15] =
    ["&&", "||", "**", "...", "//", "/*", "===", "!==", "<>", "=<", "=>", "->", ":=", "%=", "++"];

const BRACKETS: [(&str, &str); 3] = [("(", ")"), ("[", "]"), ("{", "}")];
const QUOTES: [char; 4] = ['"', '“', '”', '„'];
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// The tokens of a part of a text. Brackets match, and the last token is an `End`.
pub fn tokens(source: &Source, part: Range<usize>, limits: &Limits) -> Result<Vec<Token>> {
    let mut characters = source.0[part.clone()].char_indices();
    if let Some((at, c)) = characters.find(|(at, c)| at + c.len_utf8() > MAX_BYTES) {
        let span = Span { start: part.start + at, end: part.start + at + c.len_utf8() };
        return Err(source.beyond(span, format!("the text is longer than {MAX_BYTES} bytes")));
    }
    let mut lexer =
        Lexer { source, limits, at: part.start, part, tokens: Vec::new(), open: Vec::new() };
    while let Some(next) = lexer.rest().chars().next() {
        lexer.step(next)?;
    }
    if let Some(&(closer, span)) = lexer.open.last() {
        return Err(source.error(span, "this bracket is never closed", Slip::Unclosed(closer)));
    }
    lexer.end_statement();
    Ok(lexer.tokens)
}

struct Lexer<'a> {
    source: &'a Source,
    limits: &'a Limits,
    part: Range<usize>,
    at: usize,
    tokens: Vec<Token>,
    /// For each open bracket, the sign that closes it and where it was opened.
    open: Vec<(&'static str, Span)>,
}

fn prefix(text: &str, test: impl Fn(char) -> bool) -> &str {
    text.split(|c| !test(c)).next().unwrap_or_default()
}

fn character(c: char) -> String {
    let code = format!("U+{:04X}", u32::from(c));
    match c {
        _ if is_unprintable(c) => format!("the character {code}"),
        _ if c.is_ascii() => format!("`{c}`"),
        _ => format!("`{c}` ({code})"),
    }
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.source.0[self.at..self.part.end]
    }

    fn span(&self, length: usize) -> Span {
        Span { start: self.at, end: self.at + length }
    }

    fn push(&mut self, kind: Kind, length: usize) {
        self.tokens.push(Token { kind, span: self.span(length) });
        self.at += length;
    }

    fn step(&mut self, next: char) -> Result<()> {
        match next {
            '\n' | '\r' => {
                let last = self.tokens.last().map_or(&Kind::End, |token| &token.kind);
                let goes_on = matches!(last, Kind::Fixed("," | ":" | "and" | "or"));
                if *last != Kind::End && !goes_on && self.open.is_empty() {
                    self.end_statement();
                }
                self.at += 1;
            }
            '#' => self.at += prefix(self.rest(), |c| !LINE_ENDS.contains(&c)).len(),
            '0'..='9' => self.number()?,
            _ if next.is_whitespace() || next == '\u{FEFF}' => self.at += next.len_utf8(),
            _ if QUOTES.contains(&next) => self.quoted(next)?,
            _ if begins_name(next) => {
                let word = prefix(self.rest(), continues_name);
                let reserved = RESERVED.into_iter().find(|known| known.eq_ignore_ascii_case(word));
                self.push(reserved.map_or(Kind::Name, Kind::Fixed), word.len());
            }
            _ => self.sign(next)?,
        }
        Ok(())
    }

    /// The end lies just after the last token, which is where something missing belongs.
    fn end_statement(&mut self) {
        if self.tokens.last().is_none_or(|token| token.kind != Kind::End) {
            let end = self.tokens.last().map_or(self.part.start, |token| token.span.end);
            self.tokens.push(Token { kind: Kind::End, span: Span { start: end, end } });
        }
    }

    fn number(&mut self) -> Result<()> {
        let digits = prefix(self.rest(), |c| c.is_ascii_digit());
        let after = &self.rest()[digits.len()..];
        let fraction = after.strip_prefix('.').map_or("", |t| prefix(t, |c| c.is_ascii_digit()));
        if !fraction.is_empty() {
            let span = self.span(digits.len() + 1 + fraction.len());
            return Err(self.source.error(span, "numbers are whole", Slip::Fraction));
        }
        let letters = prefix(after, continues_name);
        let span = self.span(digits.len() + letters.len());
        if !letters.is_empty() {
            return Err(self.source.error(
                span,
                "a number runs into a name",
                Slip::NumberWithLetters,
            ));
        }
        if let Err(exceeded) = self.limits.allow(Limit::Digits, digits.len()) {
            return Err(Box::new(Error::Beyond(
                Diagnostic::from(exceeded).at(&self.source.0, span),
            )));
        }
        let Some(value) = Int::parse(digits) else {
            let message = "a number other than 0 does not begin with 0";
            return Err(self.source.error(span, message, Slip::LeadingZero));
        };
        self.push(Kind::Number(value), digits.len());
        Ok(())
    }

    /// There are no escapes. Between straight quotes a curly one is text, so the text never
    /// holds a straight quote and can always be printed between two.
    fn quoted(&mut self, opener: char) -> Result<()> {
        let rest = &self.rest()[opener.len_utf8()..];
        let mut text = prefix(rest, |c| !LINE_ENDS.contains(&c) && !QUOTES.contains(&c));
        let straight = prefix(rest, |c| !LINE_ENDS.contains(&c) && c != '"' && opener == '"');
        if opener == '"' && rest[straight.len()..].starts_with('"') {
            text = straight;
        }
        let length = opener.len_utf8() + text.len();
        let Some(closer) = rest[text.len()..].chars().next().filter(|c| QUOTES.contains(c)) else {
            let message = "this quote is never closed";
            return Err(self.source.error(self.span(length), message, Slip::OpenQuote));
        };
        if let Some((offset, c)) =
            text.char_indices().find(|&(_, c)| c != '\t' && is_unprintable(c))
        {
            self.at += opener.len_utf8() + offset;
            let message = format!("quoted text cannot hold {}", character(c));
            return Err(self.source.error(self.span(c.len_utf8()), message, Slip::Unprintable));
        }
        self.push(Kind::Quoted(text.replace(char::is_whitespace, " ")), length + closer.len_utf8());
        Ok(())
    }

    fn sign(&mut self, next: char) -> Result<()> {
        let rest = self.rest();
        if let Some(sign) = FOREIGN_SIGNS.into_iter().find(|sign| rest.starts_with(sign)) {
            let message = format!("`{sign}` is not part of the language");
            return Err(self.source.error(self.span(sign.len()), message, Slip::Foreign));
        }
        let mut spellings = SIGNS.into_iter().map(|sign| (sign, sign)).chain(PASTED_SIGNS);
        let Some((written, sign)) = spellings.find(|(written, _)| rest.starts_with(written)) else {
            let message = format!("{} is not part of the language", character(next));
            return Err(self.source.error(self.span(next.len_utf8()), message, Slip::Foreign));
        };
        let span = self.span(written.len());
        if let Some((_, closer)) = BRACKETS.into_iter().find(|(opener, _)| *opener == sign) {
            self.open.push((closer, span));
        } else if BRACKETS.iter().any(|(_, closer)| *closer == sign) {
            match self.open.pop() {
                Some((closer, _)) if closer == sign => {}
                Some((closer, opened)) => {
                    let message = format!("this bracket is closed by `{sign}`");
                    return Err(self.source.error(opened, message, Slip::Unclosed(closer)));
                }
                None => {
                    let message = format!("`{sign}` closes nothing");
                    return Err(self.source.error(span, message, Slip::Unopened));
                }
            }
        }
        self.push(Kind::Fixed(sign), written.len());
        Ok(())
    }
}
