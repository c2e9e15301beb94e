//! From text to a typed game: bytes, tokens, an untyped tree, and then names and types.
//!
//! `lexer`, `expression` and `scope` know nothing of a game's statements.

mod assemble;
mod conditions;
mod decode;
mod expression;
mod hints;
mod lexer;
mod scope;
mod settings;
mod statement;
mod strategy;

use std::sync::Arc;

use crate::{Diagnostic, Error, Span};

pub use conditions::Play;
pub use decode::decode;
pub use expression::Level;
pub use settings::{Setting, SettingName, constant};
pub use strategy::Strategy;

const MAX_BYTES: usize = 1_000_000;
/// Every walk over an expression recurses, so this bounds the stack that any of them needs.
const MAX_DEPTH: usize = 200;
const MAX_SLOTS: usize = 100_000;
const MAX_MOVE_VARIABLES: usize = 32;

/// A text that is being read.
#[derive(Clone)]
struct Source(Arc<str>);

impl Source {
    /// An error at a place. An empty `help` is left out.
    fn error(&self, span: Span, message: impl Into<String>, help: impl Into<String>) -> Box<Error> {
        let help = Some(help.into()).filter(|help| !help.is_empty());
        Diagnostic { help, ..Diagnostic::new(message).at(&self.0, span) }.into()
    }

    fn beyond(&self, span: Span, message: String) -> Box<Error> {
        Box::new(Error::Beyond(Diagnostic::new(message).at(&self.0, span)))
    }

    fn too_deep(&self, span: Span) -> Box<Error> {
        self.beyond(span, format!("this expression is more than {MAX_DEPTH} levels deep"))
    }

    fn text(&self, span: Span) -> &str {
        self.0.get(span.start..span.end).unwrap_or_default()
    }
}

impl Span {
    fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }
}
