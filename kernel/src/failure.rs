//! Every way of not getting a theorem, and the exit code of each.

use std::fmt;

use crate::{Diagnostic, Error, Exceeded, Flaw};

#[derive(Clone, Debug)]
pub enum Failure {
    /// The certificate is well formed but wrong, or is for another game.
    Rejected(Rejection),
    /// The input cannot be read or is malformed, or the rules are in error.
    Malformed(Box<Diagnostic>),
    /// A limit was reached.
    Limit(Exceeded),
    /// There is no answer, for a reason other than one limit.
    Unsolved(Box<Diagnostic>),
}

#[derive(Clone, Debug)]
pub struct Rejection {
    /// The class, claim or position, and the move, where the argument fails.
    pub place: String,
    pub flaw: Flaw,
}

impl Failure {
    pub fn malformed(message: impl Into<String>) -> Failure {
        Diagnostic::new(message).into()
    }

    pub fn unsolved(diagnostic: Diagnostic) -> Failure {
        Failure::Unsolved(Box::new(diagnostic))
    }

    /// Names the text that a diagnostic points into, unless it is named already.
    pub fn in_text(mut self, origin: &str) -> Failure {
        if let Failure::Malformed(diagnostic) | Failure::Unsolved(diagnostic) = &mut self {
            diagnostic.origin.get_or_insert_with(|| origin.to_string());
        }
        self
    }

    pub fn exit_code(&self) -> u8 {
        match self {
            Failure::Rejected(_) => 1,
            Failure::Malformed(_) => 2,
            Failure::Limit(_) | Failure::Unsolved(_) => 3,
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Failure {
        Failure::Malformed(Box::new(diagnostic))
    }
}

impl From<Exceeded> for Failure {
    fn from(exceeded: Exceeded) -> Failure {
        Failure::Limit(exceeded)
    }
}

impl From<Box<Error>> for Failure {
    fn from(error: Box<Error>) -> Failure {
        match *error {
            Error::Rules(diagnostic) => diagnostic.into(),
            Error::Limit(exceeded) => exceeded.into(),
            Error::Beyond(diagnostic) => Failure::unsolved(diagnostic),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Rejected(Rejection { place, flaw }) => write!(f, "{place}: {flaw}"),
            Failure::Malformed(diagnostic) | Failure::Unsolved(diagnostic) => diagnostic.fmt(f),
            Failure::Limit(exceeded) => exceeded.fmt(f),
        }
    }
}
