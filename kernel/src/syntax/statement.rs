//! The statements of a game, as untyped trees.

use super::expression::{Expr, Level, Parser, Word};
use super::lexer::Kind;
use super::{MAX_MOVE_VARIABLES, hints};
use crate::game::Outcome;
use crate::term::Operator;
use crate::{Result, Span};

pub enum Statement {
    Title(String),
    Players([String; 2]),
    Param(Word, Expr),
    Pile(Declaration),
    Memory(Declaration),
    Heaps(Declaration),
    Assume(Expr),
    Move(Rule),
    End(Expr, Outcome),
    Stuck(Outcome),
}

pub struct Declaration {
    pub word: Word,
    pub indices: Option<Expr>,
    pub range: Option<Expr>,
    pub start: Vec<Expr>,
}

pub struct Rule {
    pub word: Word,
    pub choices: Vec<(Word, Expr)>,
    pub guard: Option<Expr>,
    pub changes: Vec<(Change, Span)>,
}

pub enum Change {
    Assign { word: Word, index: Option<Expr>, operator: Option<Operator>, value: Expr },
    Leave(Vec<Expr>),
}

impl Statement {
    /// The name that the statement declares. Moves have names of their own kind.
    pub fn declares(&self) -> Option<&Word> {
        match self {
            Statement::Param(word, _) => Some(word),
            Statement::Pile(it) | Statement::Memory(it) | Statement::Heaps(it) => Some(&it.word),
            _ => None,
        }
    }
}

impl Parser {
    pub fn statements(&mut self) -> Result<Vec<(Statement, Span)>> {
        let mut statements = Vec::new();
        while !self.is_done() {
            let start = self.peek().span;
            let (statement, help) = self.statement()?;
            statements.push((statement, start.to(self.last)));
            if self.peek().kind != Kind::End {
                return Err(self.unexpected(hints::LINE_END, help));
            }
            self.advance();
        }
        Ok(statements)
    }

    /// A statement, with an example of its kind for when something trails it.
    fn statement(&mut self) -> Result<(Statement, &'static str)> {
        Ok(if self.eat("game") {
            (Statement::Title(self.quoted(hints::GAME)?), hints::GAME)
        } else if self.eat("players") {
            (Statement::Players(self.players()?), hints::PLAYERS)
        } else if self.eat("param") {
            let word = self.word(hints::PARAM)?;
            self.expect("=", hints::PARAM)?;
            (Statement::Param(word, self.expression()?), hints::PARAM)
        } else if self.eat("pile") {
            (Statement::Pile(self.declaration(hints::PILE, true, false)?), hints::PILE)
        } else if self.eat("memory") {
            (Statement::Memory(self.declaration(hints::MEMORY, true, true)?), hints::MEMORY)
        } else if self.eat("heaps") {
            (Statement::Heaps(self.declaration(hints::HEAPS, false, false)?), hints::HEAPS)
        } else if self.eat("assume") {
            (Statement::Assume(self.expression()?), hints::ASSUME)
        } else if self.eat("move") {
            (Statement::Move(self.rule()?), hints::EFFECTS)
        } else if self.eat("end") {
            self.expect("if", hints::END)?;
            (Statement::End(self.expression()?, self.outcome(hints::END)?), hints::END)
        } else if self.eat("stuck") {
            (Statement::Stuck(self.outcome(hints::STUCK)?), hints::STUCK)
        } else {
            let help = hints::statement(self.source.text(self.peek().span));
            return Err(self.unexpected(hints::A_STATEMENT, &help));
        })
    }

    fn quoted(&mut self, help: &str) -> Result<String> {
        let Kind::Quoted(text) = self.peek().kind.clone() else {
            return Err(self.unexpected("text in double quotes", help));
        };
        self.advance();
        Ok(text)
    }

    fn players(&mut self) -> Result<[String; 2]> {
        let start = self.peek().span;
        let first = self.quoted(hints::PLAYERS)?;
        self.expect(",", hints::PLAYERS)?;
        let second = self.quoted(hints::PLAYERS)?;
        let visible = [first.trim(), second.trim()];
        if visible[0] == visible[1] || visible.contains(&"") {
            let message = "the players need two different names";
            return Err(self.source.error(start.to(self.last), message, hints::PLAYERS));
        }
        let is_called = |name: &str, ordinal: &str| {
            let name = name.to_lowercase();
            name.split_whitespace().filter(|word| !["the", "player"].contains(word)).eq([ordinal])
        };
        if is_called(&first, "second") || is_called(&second, "first") {
            let message = "the names have the players the wrong way round";
            let help = "the first name is that of the player who moves first";
            return Err(self.source.error(start.to(self.last), message, help));
        }
        Ok([first, second])
    }

    fn declaration(&mut self, help: &str, indexed: bool, is_memory: bool) -> Result<Declaration> {
        let word = self.word(help)?;
        let indices = if indexed { self.index()? } else { None };
        let range =
            (is_memory && self.eat("in")).then(|| self.at_least(Level::Range)).transpose()?;
        let mut start = Vec::new();
        if is_memory || self.peek().kind != Kind::End {
            self.expect("=", help)?;
            start = self.list(Parser::expression)?;
        }
        Ok(Declaration { word, indices, range, start })
    }

    fn rule(&mut self) -> Result<Rule> {
        let word = self.word(hints::MOVE)?;
        let mut choices = Vec::new();
        if !(self.sees("if") || self.sees(":") || self.peek().kind == Kind::End) {
            choices = self.list(|parser| parser.binding(hints::MOVE))?;
        }
        if let Some((extra, _)) = choices.get(MAX_MOVE_VARIABLES) {
            let message = format!("a move has at most {MAX_MOVE_VARIABLES} variables");
            return Err(self.source.beyond(extra.span, message));
        }
        let guard = self.after("if")?;
        self.expect(":", hints::MOVE)?;
        let changes = if self.eat("nothing") { Vec::new() } else { self.list(Parser::change)? };
        Ok(Rule { word, choices, guard, changes })
    }

    fn change(&mut self) -> Result<(Change, Span)> {
        let start = self.peek().span;
        if self.eat("leave") {
            return Ok((Change::Leave(self.list(Parser::expression)?), start.to(self.last)));
        }
        if self.peek().kind != Kind::Name {
            return Err(self.unexpected("an effect", hints::EFFECTS));
        }
        let (word, index) = (self.word("")?, self.index()?);
        let signs = [
            ("=", None),
            ("+=", Some(Operator::Add)),
            ("-=", Some(Operator::Subtract)),
            ("*=", Some(Operator::Multiply)),
        ];
        let Some((_, operator)) = signs.into_iter().find(|(sign, _)| self.eat(sign)) else {
            return Err(self.unexpected(hints::ASSIGNMENT, hints::EFFECTS));
        };
        let value = self.expression()?;
        Ok((Change::Assign { word, index, operator, value }, start.to(self.last)))
    }

    /// `: RESULT`.
    fn outcome(&mut self, help: &str) -> Result<Outcome> {
        self.expect(":", help)?;
        let outcome = if self.eat("draw") {
            return Ok(Outcome::Draw);
        } else if self.eat("previous") {
            Outcome::PreviousWins
        } else if self.eat("next") {
            Outcome::NextWins
        } else {
            Outcome::Wins(self.player().ok_or_else(|| self.unexpected("a result", hints::RESULT))?)
        };
        self.expect("wins", hints::RESULT)?;
        Ok(outcome)
    }
}
