//! Reads what is said about a game in its own expressions: conditions, and rules for moving.

use super::expression::{Parser, Word};
use super::scope::{Names, Reads, Scope};
use super::{Slip, Source, quote};
use crate::term::{Cond, Name, Num};
use crate::{Game, Limits, Result};

/// `take 6 - last if last > 0`: a move to make, and when.
#[derive(Clone, Debug)]
pub struct Play {
    /// An index into the game's moves.
    pub rule: usize,
    /// One for each variable of the move.
    pub values: Vec<Num>,
    pub condition: Option<Cond>,
}

impl Game {
    /// A condition on the params, the position and the turn.
    pub fn read_condition(&self, text: &str, limits: &Limits) -> Result<Cond> {
        self.read_condition_with(text, &[], limits)
    }

    pub fn read_condition_with(
        &self,
        text: &str,
        locals: &[Name],
        limits: &Limits,
    ) -> Result<Cond> {
        self.read_whole(text, locals, limits, |parser, scope| {
            Ok(scope.condition(&parser.expression()?)?.bound(&self.params))
        })
    }

    pub fn read_play(&self, text: &str, limits: &Limits) -> Result<Play> {
        self.read_play_with(text, &[], limits)
    }

    /// The text may also read these names, as its first locals.
    pub fn read_play_with(&self, text: &str, locals: &[Name], limits: &Limits) -> Result<Play> {
        self.read_whole(text, locals, limits, |parser, scope| self.play(parser, scope))
    }

    pub fn read_number(&self, text: &str, limits: &Limits) -> Result<Num> {
        self.read_number_with(text, &[], limits)
    }

    pub fn read_number_with(&self, text: &str, locals: &[Name], limits: &Limits) -> Result<Num> {
        self.read_whole(text, locals, limits, |parser, scope| {
            Ok(scope.number(&parser.expression()?)?.bound(&self.params))
        })
    }

    /// Numbers with commas between them.
    pub fn read_numbers(&self, text: &str, locals: &[Name], limits: &Limits) -> Result<Vec<Num>> {
        self.read_whole(text, locals, limits, |parser, scope| {
            let numbers = scope.numbers(&parser.list(Parser::expression)?)?;
            Ok(numbers.into_iter().map(|number| number.bound(&self.params)).collect())
        })
    }

    fn read_whole<T>(
        &self,
        text: &str,
        locals: &[Name],
        limits: &Limits,
        read: impl FnOnce(&mut Parser, &mut Scope) -> Result<T>,
    ) -> Result<T> {
        let (source, names) = (Source(text.into()), self.names());
        let mut scope = Scope::new(&source, &names, Reads::Turn);
        for name in locals {
            scope.bind(&Word { name: name.clone(), span: Default::default() })?;
        }
        Parser::new(&source, limits)?.whole(|parser| read(parser, &mut scope))
    }

    pub fn names(&self) -> Names {
        let mut names = Names::default();
        self.params.iter().for_each(|param| names.define_param(param.clone()));
        let variables = || self.variables().chain(&self.heaps);
        variables().for_each(|variable| names.define_variable(variable));
        let declared =
            self.params.iter().map(|param| &param.name).chain(variables().map(|it| &it.name));
        names.declared = declared.map(|name| (name.clone(), Default::default())).collect();
        names.visible = names.declared.clone();
        names
    }

    pub fn play(&self, parser: &mut Parser, scope: &mut Scope) -> Result<Play> {
        let word = parser.word()?;
        let Some(rule) = self.moves.iter().position(|rule| rule.name == word.name) else {
            let slip = Slip::UnknownMove(self.moves.iter().map(|it| it.name.clone()).collect());
            let message = format!("unknown move {}", quote(&word.name));
            return Err(parser.source.error(word.span, message, slip));
        };
        let variables = &self.moves[rule].choices;
        // Where values are due, an `if` begins one of them.
        let none_given = parser.sees_end() || (variables.is_empty() && parser.sees("if"));
        let values = if none_given { Vec::new() } else { parser.list(Parser::expression)? };
        if values.len() != variables.len() {
            let slip = Slip::WrongValues(variables.iter().map(|it| it.0.name.clone()).collect());
            let message = format!("wrong number of values for the move `{}`", word.name);
            return Err(parser.source.error(word.span.to(parser.last), message, slip));
        }
        let condition = parser.eat("if").then(|| scope.condition(&parser.last_expression()?));
        let values = scope.numbers(&values)?.into_iter().map(|it| it.bound(&self.params)).collect();
        Ok(Play {
            rule,
            values,
            condition: condition.transpose()?.map(|it| it.bound(&self.params)),
        })
    }
}
