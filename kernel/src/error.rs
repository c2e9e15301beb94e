//! What can go wrong in reading or applying rules.

use std::fmt;
use std::sync::Arc;

use crate::syntax::Slip;
use crate::{Exceeded, Limit};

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
    /// A fixed bound was passed, which is none of the limits.
    Beyond(Diagnostic),
}

/// The error is boxed so that the evaluator's results fit in registers.
pub type Result<T> = std::result::Result<T, Box<Error>>;

/// A message about a place in a text. It displays as the message alone.
#[derive(Clone, Debug, Default)]
pub struct Diagnostic {
    pub message: String,
    /// What to write instead, or where in the game it happened.
    pub help: Option<String>,
    /// The text and the place in it, where there is one.
    pub place: Option<(Arc<str>, Span)>,
    /// The name of the text, such as a path. Whoever read the text fills it in.
    pub origin: Option<String>,
    pub slip: Option<Slip>,
    pub remedy: Option<Remedy>,
}

/// What to change in a request so that it may succeed. Each front end words it in its own terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Give the game a start.
    GiveStart,
    /// Say which pile or param a value is for.
    NameThePile,
    /// Raise this limit.
    Raise(Limit),
    /// Ask for a thorough search.
    SearchLonger,
    /// Ask for every case to be spelled out.
    AllCases,
    /// Ask for the full graph when solving.
    FullGraph,
    /// Explore a param with a table, value by value.
    Tabulate,
    /// Allow a proof script of any size.
    AnySize,
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Diagnostic {
        Diagnostic { message: message.into(), ..Diagnostic::default() }
    }

    pub fn at(mut self, source: &Arc<str>, span: Span) -> Diagnostic {
        self.place = Some((Arc::clone(source), span));
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Diagnostic {
        self.help = Some(help.into());
        self
    }

    pub fn remedy(mut self, remedy: Remedy) -> Diagnostic {
        self.remedy = Some(remedy);
        self
    }
}

impl From<Exceeded> for Diagnostic {
    fn from(exceeded: Exceeded) -> Diagnostic {
        Diagnostic::new(exceeded.to_string()).remedy(Remedy::Raise(exceeded.limit))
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

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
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
