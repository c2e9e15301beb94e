//! Draws a diagnostic: its message, its line of the text with the place marked, and its help.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::error::is_unprintable;
use crate::{Diagnostic, Span};

/// What is shown in place of a character.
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
        text.extend(before.chars().skip(hidden).map(harmless));
        let indent = " ".repeat(text.width());
        let shown = after.char_indices().take(Excerpt::REACH);
        let marked = shown.take_while(|(offset, _)| span.start + offset < span.end);
        let marked: String = marked.map(|(_, c)| harmless(c)).collect();
        text.extend(after.chars().take(Excerpt::REACH));
        text.extend(after.chars().nth(Excerpt::REACH).map(|_| '…'));
        let underline = indent + &"^".repeat(marked.width().max(1));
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
