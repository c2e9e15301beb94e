//! Errors and notes, as data and as text.

use std::fmt;
use std::ops::Range;

use kernel::{Diagnostic, Failure, Limit, Limits, Remedy};

use crate::diagnostic::{draw, explain};

/// Why there is no theorem. It displays as its message, the line that it is about, and its help.
///
/// ```
/// use laststone::{ErrorKind, Game};
///
/// let rules = "pile n = 21\nmove take: m -= 1";
/// let error = Game::parse(rules).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Malformed);
/// assert_eq!(error.message(), "unknown name `m`");
/// assert_eq!(&rules[error.span().unwrap()], "m");
/// ```
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    diagnostic: Box<Diagnostic>,
}

/// The sorts of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The certificate is wrong, or is for another game.
    Rejected,
    /// The input is malformed, or the rules are in error.
    Malformed,
    /// There is no answer within the limits, or by the method or in the format asked for.
    NoAnswer,
}

impl Error {
    /// An error of the caller's own about its input, to be shown like the library's.
    pub fn new(message: impl Into<String>) -> Error {
        Diagnostic::new(message).into()
    }

    /// Adds what to do about it.
    pub fn with_help(mut self, help: impl Into<String>) -> Error {
        self.diagnostic.help = Some(help.into());
        self
    }

    /// The error for reaching one of these limits.
    pub fn exceeded(limits: &Limits, limit: Limit) -> Error {
        Failure::from(limits.exceeded(limit)).into()
    }

    /// Names the text that it is about, such as a file, unless that is named already.
    pub fn in_text(mut self, origin: &str) -> Error {
        let is_limit = matches!(self.remedy(), Some(Remedy::Raise(_))) && self.span().is_none();
        if self.kind != ErrorKind::Rejected && !is_limit {
            self.diagnostic.origin.get_or_insert_with(|| origin.to_string());
        }
        self
    }

    /// Which sort of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// 1 for a certificate that is wrong, 2 for malformed input, 3 for no answer within the limits.
    pub fn exit_code(&self) -> u8 {
        match self.kind {
            ErrorKind::Rejected => 1,
            ErrorKind::Malformed => 2,
            ErrorKind::NoAnswer => 3,
        }
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.diagnostic.message
    }

    /// What to write instead, or where in the game it happened.
    pub fn help(&self) -> Option<&str> {
        self.diagnostic.help.as_deref()
    }

    /// The bytes that it is about: of the rules, or of the text that [`Error::origin`] names.
    pub fn span(&self) -> Option<Range<usize>> {
        self.diagnostic.place.as_ref().map(|(_, span)| span.start..span.end)
    }

    /// What the text that it is about is called.
    pub fn origin(&self) -> Option<&str> {
        self.diagnostic.origin.as_deref()
    }

    /// What to change in the request so that it may succeed. The message does not say this.
    pub fn remedy(&self) -> Option<Remedy> {
        self.diagnostic.remedy
    }

    /// The error as it displays, with the caller's words for the remedy after the message.
    pub fn advised(&self, words: impl FnOnce(Remedy) -> String) -> String {
        advised((*self.diagnostic).clone(), words)
    }
}

fn advised(mut diagnostic: Diagnostic, words: impl FnOnce(Remedy) -> String) -> String {
    diagnostic.message.extend(diagnostic.remedy.map(|remedy| format!("; {}", words(remedy))));
    draw(&diagnostic)
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&draw(&self.diagnostic))
    }
}

impl std::error::Error for Error {}

#[doc(hidden)]
impl From<Failure> for Error {
    fn from(failure: Failure) -> Error {
        let kind = match failure {
            Failure::Rejected(_) => ErrorKind::Rejected,
            Failure::Malformed(_) => ErrorKind::Malformed,
            Failure::Limit(_) | Failure::Unsolved(_) => ErrorKind::NoAnswer,
        };
        Error { kind, diagnostic: explain(&failure).into() }
    }
}

#[doc(hidden)]
impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Error {
        Failure::from(diagnostic).into()
    }
}

#[doc(hidden)]
impl From<Box<kernel::Error>> for Error {
    fn from(error: Box<kernel::Error>) -> Error {
        Failure::from(error).into()
    }
}

/// Why less was done than was tried for, in one line.
#[derive(Clone, Debug)]
pub struct Note(Diagnostic);

impl Note {
    #[cfg(feature = "solver")]
    pub(crate) fn because(what: &str, why: Diagnostic) -> Note {
        Diagnostic { message: format!("{what}: {why}"), ..why }.into()
    }

    /// What to change in the request so that more may be done.
    pub fn remedy(&self) -> Option<Remedy> {
        self.0.remedy
    }

    /// The note as it displays, with the caller's words for the remedy after it.
    pub fn advised(&self, words: impl FnOnce(Remedy) -> String) -> String {
        advised(self.0.clone(), words)
    }
}

#[doc(hidden)]
impl From<Diagnostic> for Note {
    fn from(Diagnostic { message, remedy, .. }: Diagnostic) -> Note {
        Note(Diagnostic { message, remedy, ..Diagnostic::default() })
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&draw(&self.0))
    }
}
