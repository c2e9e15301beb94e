//! Errors as people read them: the message, its line of the text with the place marked, and help.

mod hints;
#[cfg(test)]
mod tests;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use kernel::{Diagnostic, Failure, Span, is_unprintable};
use unicode_width::UnicodeWidthChar;

pub use hints::listed;

/// The most characters that are shown from a place on.
const REACH: usize = 100;
/// The most characters without width that are shown in a row.
const MARKS: usize = 4;

/// Any failure as a diagnostic, with the help for its slip and the remedy for its limit.
pub fn explain(failure: &Failure) -> Diagnostic {
    let mut diagnostic = match failure {
        Failure::Malformed(diagnostic) | Failure::Unsolved(diagnostic) => (**diagnostic).clone(),
        Failure::Limit(exceeded) => Diagnostic::from(*exceeded),
        other => Diagnostic::new(other.to_string()),
    };
    hints::advise(&mut diagnostic);
    diagnostic
}

/// The lines that show a diagnostic. Whatever it quotes is harmless to a terminal.
pub fn draw(diagnostic: &Diagnostic) -> String {
    let origin = diagnostic.origin.as_deref().map(harmless);
    let mut group = Group::with_level(Level::ERROR);
    if let Some(snippet) = diagnostic.place.as_ref().and_then(|(text, span)| excerpt(text, *span)) {
        group = group.element(snippet.path(origin.unwrap_or("input".into())));
    } else if let Some(origin) = origin {
        group = group.element(Origin::path(origin));
    }
    let help = diagnostic.help.iter().map(|help| Level::HELP.no_name().message(harmless(help)));
    let details = Renderer::plain().render(&[group.elements(help)]);
    format!("{}\n{details}", harmless(&diagnostic.message)).trim_end().to_string()
}

/// The line on which a place begins. The renderer knows no lone CR, and would measure every line.
fn excerpt(text: &str, span: Span) -> Option<Snippet<'static, Annotation<'static>>> {
    let (before, rest) = text.split_at_checked(span.start)?;
    let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
    let before = harmless(before.rsplit(['\n', '\r']).next()?.trim_start_matches('\u{FEFF}'));
    let before = measurable(&before);
    let rest = rest.split(['\n', '\r']).next()?;
    let cut = rest.char_indices().nth(REACH).map_or(rest.len(), |(at, _)| at);
    let marked = harmless(rest.get(..cut.min(span.end - span.start))?).len();
    let line =
        [before.as_str(), &harmless(&rest[..cut]), if cut < rest.len() { "..." } else { "" }]
            .concat();
    let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked);
    Some(Snippet::source(line).line_start(breaks + 1).annotation(mark))
}

/// The renderer cuts a line by its width, and so would show a run of marks of any length.
fn measurable(text: &str) -> String {
    let mut run = 0;
    let shown = |c: char| {
        run = if c.width() == Some(0) { run + 1 } else { 0 };
        if run > MARKS { char::REPLACEMENT_CHARACTER } else { c }
    };
    text.chars().map(shown).collect()
}

fn harmless(text: &str) -> String {
    let shown = |c| match c {
        '\t' => ' ',
        _ if c != '\n' && is_unprintable(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}
