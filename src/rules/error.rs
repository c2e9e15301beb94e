//! What can go wrong in reading or applying rules, and how it is shown.

use std::fmt;
use std::sync::Arc;

use super::Exceeded;

/// A range of bytes in a source text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Debug)]
pub enum Error {
    /// The text is malformed, or the rules are in error at some position.
    Rules(Diagnostic),
    Limit(Exceeded),
    /// A fixed bound was passed, which no flag raises.
    Beyond(Diagnostic),
}

/// The error is boxed so that the evaluator's results fit in registers.
pub type Result<T> = std::result::Result<T, Box<Error>>;

/// A message about a place in a text.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub message: String,
    /// What to write instead, or where in the game it happened.
    pub help: Option<String>,
    /// The text and the place in it, where there is one.
    pub place: Option<(Arc<str>, Span)>,
    /// The name of the text: a path or a flag. Whoever read the text fills it in.
    pub origin: Option<String>,
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Diagnostic {
        Diagnostic { message: message.into(), help: None, place: None, origin: None }
    }

    pub fn at(mut self, source: &Arc<str>, span: Span) -> Diagnostic {
        self.place = Some((Arc::clone(source), span));
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Diagnostic {
        self.help = Some(help.into());
        self
    }
}

impl From<Diagnostic> for Box<Error> {
    fn from(diagnostic: Diagnostic) -> Box<Error> {
        Box::new(Error::Rules(diagnostic))
    }
}

impl From<Exceeded> for Box<Error> {
    #[cold]
    fn from(exceeded: Exceeded) -> Box<Error> {
        Box::new(Error::Limit(exceeded))
    }
}

/// Whether a character could break a line, drive a terminal or reorder the text around it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// One character for one, so that columns stay in line.
fn harmless(c: char) -> char {
    match c {
        '\n' => c,
        '\t' => ' ',
        _ if is_unprintable(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

/// The part of a line that is shown for a place.
struct Excerpt {
    line: usize,
    column: usize,
    text: String,
    underline: String,
}

impl Excerpt {
    /// The most characters shown before the place, and from it on.
    const REACH: usize = 70;

    fn new(source: &str, span: Span) -> Option<Excerpt> {
        let (before, after) = source.split_at_checked(span.start)?;
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let before = before.rsplit(['\n', '\r']).next()?.trim_start_matches('\u{FEFF}');
        let after = after.split(['\n', '\r']).next()?;
        let column = before.chars().count();
        let hidden = column.saturating_sub(Excerpt::REACH);
        let mut text = String::from(if hidden > 0 { "…" } else { "" });
        text.extend(before.chars().skip(hidden));
        let indent = " ".repeat(text.chars().count());
        text.extend(after.chars().take(Excerpt::REACH));
        text.extend(after.chars().nth(Excerpt::REACH).map(|_| '…'));
        let shown = after.char_indices().take(Excerpt::REACH);
        let marked = shown.take_while(|(offset, _)| span.start + offset < span.end).count();
        let underline = indent + &"^".repeat(marked.max(1));
        Some(Excerpt { line: breaks + 1, column: column + 1, text, underline })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![self.message.clone()];
        let mut margin = " ".to_string();
        let excerpt = self.place.as_ref().and_then(|(source, span)| Excerpt::new(source, *span));
        if let Some(Excerpt { line, column, text, underline }) = excerpt {
            margin = " ".repeat(line.to_string().len());
            let origin = self.origin.as_ref().map_or(String::new(), |origin| format!("{origin}:"));
            lines.push(format!("{margin}--> {origin}{line}:{column}"));
            lines.push(format!("{margin} |"));
            lines.push(format!("{line} | {text}").trim_end().to_string());
            lines.push(format!("{margin} | {underline}"));
        } else if let Some(origin) = &self.origin {
            lines.push(format!("{margin}--> {origin}"));
        }
        lines.extend(self.help.iter().map(|help| format!("{margin} = {help}")));
        f.write_str(&lines.join("\n").chars().map(harmless).collect::<String>())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Rules(diagnostic) | Error::Beyond(diagnostic) => diagnostic.fmt(f),
            Error::Limit(exceeded) => exceeded.fmt(f),
        }
    }
}
