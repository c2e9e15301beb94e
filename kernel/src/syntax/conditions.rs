//! Reads what is said about a game in its own expressions: conditions, and rules for moving.

use super::expression::Parser;
use super::lexer::Kind;
use super::scope::{Names, Reads, Scope};
use super::{Source, hints};
use crate::term::{Cond, Num};
use crate::{Game, Limits, Result, comma_separated};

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
        self.read_whole(text, limits, |parser, scope| {
            Ok(scope.condition(&parser.expression()?)?.bound(&self.params))
        })
    }

    pub fn read_play(&self, text: &str, limits: &Limits) -> Result<Play> {
        self.read_whole(text, limits, |parser, scope| self.play(parser, scope))
    }

    fn read_whole<T>(
        &self,
        text: &str,
        limits: &Limits,
        read: impl FnOnce(&mut Parser, &mut Scope) -> Result<T>,
    ) -> Result<T> {
        let (source, names) = (Source(text.into()), self.names());
        let mut parser = Parser::new(&source, limits)?;
        let result = read(&mut parser, &mut Scope::new(&source, &names, Reads::Turn))?;
        if parser.peek().kind != Kind::End || !parser.is_done() {
            return Err(parser.unexpected("nothing more", ""));
        }
        Ok(result)
    }

    pub(super) fn names(&self) -> Names {
        let mut names = Names::default();
        self.params.iter().for_each(|param| names.define_param(param.clone()));
        self.variables().for_each(|variable| names.define_variable(variable));
        let declared =
            self.params.iter().map(|param| &param.name).chain(self.variables().map(|it| &it.name));
        names.declared = declared.map(|name| (name.clone(), Default::default())).collect();
        names.visible = names.declared.clone();
        names
    }

    pub(super) fn play(&self, parser: &mut Parser, scope: &mut Scope) -> Result<Play> {
        let word = parser.word("write the name of a move")?;
        let Some(rule) = self.moves.iter().position(|rule| rule.name == word.name) else {
            let known = comma_separated(self.moves.iter().map(|rule| format!("`{}`", rule.name)));
            let message = format!("unknown move {}", hints::quote(&word.name));
            return Err(parser.source.error(
                word.span,
                message,
                format!("the moves of this game are {known}"),
            ));
        };
        let variables = &self.moves[rule].choices;
        // Where values are due, an `if` begins one of them.
        let none_given =
            parser.peek().kind == Kind::End || (variables.is_empty() && parser.sees("if"));
        let values = if none_given { Vec::new() } else { parser.list(Parser::expression)? };
        if values.len() != variables.len() {
            let help = match comma_separated(variables.iter().map(|(local, _)| &local.name)) {
                names if names.is_empty() => {
                    "it has no variables, so write its name alone".to_string()
                }
                names => format!("give a value for each of its variables, in this order: {names}"),
            };
            let message = format!("wrong number of values for the move `{}`", word.name);
            return Err(parser.source.error(word.span.to(parser.last), message, help));
        }
        let condition = parser.eat("if").then(|| scope.condition(&parser.last_condition()?));
        let values = scope.numbers(&values)?.into_iter().map(|it| it.bound(&self.params)).collect();
        Ok(Play {
            rule,
            values,
            condition: condition.transpose()?.map(|it| it.bound(&self.params)),
        })
    }
}
