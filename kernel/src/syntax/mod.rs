//! From text to a typed game: tokens, an untyped tree, and then names and types.
//!
//! `lexer`, `expression` and `scope` know nothing of a game's statements. The stages are public so
//! that settings and strategies can be read outside the kernel. Those need no trust, since a
//! certificate carries the printed rules, which the checker reads afresh.

mod assemble;
mod conditions;
mod expression;
mod lexer;
mod scope;
mod slip;
mod statement;

use std::sync::Arc;

use crate::{Diagnostic, Error, Result, Span};

pub use assemble::Assembler;
pub use conditions::Play;
pub use expression::{Expr, Form, Level, Parser};
pub use scope::{Names, Reads, Scope};
pub use slip::Slip;
pub use statement::Statement;

const MAX_BYTES: usize = 1_000_000;
/// Every walk over an expression recurses, so this bounds the stack that any of them needs.
const MAX_DEPTH: usize = 200;
const MAX_SLOTS: usize = 100_000;
const MAX_MOVE_VARIABLES: usize = 32;

/// A text that is being read.
#[derive(Clone)]
pub struct Source(pub Arc<str>);

impl Source {
    pub fn error(&self, span: Span, message: impl Into<String>, slip: Slip) -> Box<Error> {
        Diagnostic { slip: Some(slip), ..Diagnostic::new(message).at(&self.0, span) }.into()
    }

    /// The only one of the values.
    pub fn single<'a>(&self, values: &'a [Expr]) -> Result<&'a Expr> {
        let [value] = values else {
            let message = format!("expected one number, found {}", values.len());
            return Err(self.error(extent(values), message, Slip::SeveralNumbers));
        };
        Ok(value)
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

fn extent(values: &[Expr]) -> Span {
    values.iter().map(|value| value.span).reduce(Span::to).unwrap_or_default()
}

/// A piece of the user's text in backticks, cut short if it is long.
pub fn quote(text: &str) -> String {
    let shown: String = text.chars().take(40).take_while(|c| !matches!(c, '\n' | '\r')).collect();
    format!("`{shown}{}`", if shown.len() < text.len() { "…" } else { "" })
}

impl Span {
    fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }
}
