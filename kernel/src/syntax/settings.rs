//! Values from the command line, which replace those that a game declares.

use std::collections::BTreeMap;

use super::expression::{Expr, Form, Parser};
use super::lexer::Kind;
use super::scope::{Names, Reads, Scope};
use super::statement::Statement;
use super::{Source, hints};
use crate::term::Name;
use crate::{Diagnostic, Error, Evaluator, Int, Limits, Result, Span};

/// A new definition for a param, or a new start for a pile, an array of piles or the heaps.
#[derive(Clone, Debug)]
pub struct Setting {
    pub name: SettingName,
    /// Expressions over earlier params, with commas between them.
    pub text: String,
    /// What errors call the text, such as `--set n`.
    pub origin: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SettingName {
    Named(String),
    /// The only pile, whatever its name, or a single heap.
    OnlyPile,
}

/// The value of a number such as `3*2^30`. Errors call the text `origin`.
pub fn constant(text: &str, origin: &str, limits: &Limits) -> Result<Int> {
    within(text, origin, limits, |parser, values| {
        let source = &parser.source;
        let names = Names::default();
        let number = Scope::new(source, &names, Reads::Params).number(single(source, &values)?)?;
        Evaluator::new(&source.0, limits).number(&number)
    })
}

/// Parses a text of values and hands them to `read`. Errors that point into it get its `origin`.
pub(super) fn within<T>(
    text: &str,
    origin: &str,
    limits: &Limits,
    read: impl FnOnce(&Parser, Vec<Expr>) -> Result<T>,
) -> Result<T> {
    let attempt = || {
        let mut parser = Parser::new(&Source(text.into()), limits)?;
        let values = parser.list(Parser::expression)?;
        if parser.peek().kind != Kind::End || !parser.is_done() {
            return Err(parser.unexpected("nothing more", ""));
        }
        read(&parser, values)
    };
    attempt().map_err(|mut error| {
        if let Error::Rules(diagnostic) | Error::Beyond(diagnostic) = &mut *error {
            diagnostic.origin = Some(origin.to_string());
        }
        error
    })
}

pub(super) fn extent(values: &[Expr]) -> Span {
    values.iter().map(|value| value.span).reduce(Span::to).unwrap_or_default()
}

pub(super) fn single<'a>(source: &Source, values: &'a [Expr]) -> Result<&'a Expr> {
    match values {
        [value] => Ok(value),
        _ => {
            let message = format!("expected one number, found {}", values.len());
            Err(source.error(extent(values), message, hints::NO_SEPARATORS))
        }
    }
}

/// `1,3,4` as `{1, 3, 4}`.
pub(super) fn in_braces(parser: &Parser, values: Vec<Expr>) -> Result<Expr> {
    parser.node(extent(&values), Form::List, values)
}

impl Setting {
    pub(super) fn error(&self, message: String, help: String) -> Box<Error> {
        let origin = Some(self.origin.clone());
        Diagnostic { origin, ..Diagnostic::new(message).help(help) }.into()
    }
}

/// Finds the declaration that each setting replaces.
pub(super) fn by_name<'a>(
    settings: &'a [Setting],
    statements: &[(Statement, Span)],
) -> Result<BTreeMap<Name, &'a Setting>> {
    let names = |wanted: fn(&Statement) -> bool| -> Vec<&Name> {
        let chosen = statements.iter().map(|(statement, _)| statement).filter(|it| wanted(it));
        chosen.filter_map(Statement::declares).map(|word| &word.name).collect()
    };
    let piles = names(|it| matches!(it, Statement::Pile(_) | Statement::Heaps(_)));
    let settable = names(|it| !matches!(it, Statement::Memory(_)));
    let memory = names(|it| matches!(it, Statement::Memory(_)));
    let mut found = BTreeMap::new();
    for setting in settings {
        let refuse = |message| setting.error(message, hints::settable(&settable));
        let name = match (&setting.name, piles.as_slice()) {
            (SettingName::OnlyPile, [only]) => Name::clone(only),
            (SettingName::OnlyPile, []) => return Err(refuse("the game has no pile".into())),
            (SettingName::OnlyPile, _) => return Err(refuse(hints::SEVERAL_PILES.into())),
            (SettingName::Named(name), _) => Name::from(name.trim()),
        };
        if memory.contains(&&name) {
            return Err(refuse(format!("`{name}` is memory, whose start only the rules give")));
        }
        if !settable.contains(&&name) {
            return Err(refuse(format!("the game has no param or pile {}", hints::quote(&name))));
        }
        if let Some(earlier) = found.insert(name.clone(), setting) {
            let help = format!("it is already set by {}", earlier.origin);
            return Err(setting.error(format!("`{name}` is set twice"), help));
        }
    }
    Ok(found)
}
