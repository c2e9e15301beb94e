//! What can go wrong in reading or applying rules.

use std::fmt;
use std::sync::Arc;

use crate::Exceeded;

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

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Rules(diagnostic) | Error::Beyond(diagnostic) => diagnostic.fmt(f),
            Error::Limit(exceeded) => exceeded.fmt(f),
        }
    }
}
