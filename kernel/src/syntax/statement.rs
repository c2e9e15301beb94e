//! The statements of a game, as untyped trees.

use super::expression::{Expr, Form, Level, Parser, Word};
use super::lexer::Kind;
use super::{MAX_MOVE_VARIABLES, Slip};
use crate::game::Outcome;
use crate::term::Operator;
use crate::{Result, Span};

pub enum Statement {
    Title(String),
    Players([String; 2]),
    /// Without a value, it has to be given one before a game is assembled.
    Param(Word, Option<Expr>),
    Pile(Declaration),
    Memory(Declaration),
    Heaps(Declaration),
    Assume(Expr),
    Move(Rule),
    /// A game with scores needs no result.
    End(Expr, Option<Outcome>),
    Stuck(Outcome),
}

pub struct Declaration {
    pub word: Word,
    /// The `i` of `h[i in 1..3]`, which the start may read.
    pub index: Option<Word>,
    pub indices: Option<Expr>,
    pub range: Option<Expr>,
    pub start: Vec<Expr>,
}

pub struct Rule {
    pub word: Word,
    pub choices: Vec<(Word, Expr)>,
    pub guard: Option<Expr>,
    pub changes: Vec<(Change, Span)>,
    pub gain: Option<Expr>,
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
    pub fn statement(&mut self) -> Result<Statement> {
        Ok(if self.eat("game") {
            Statement::Title(self.quoted()?)
        } else if self.eat("players") {
            Statement::Players(self.players()?)
        } else if self.eat("param") {
            let word = self.word()?;
            self.note(&word);
            let value =
                (!self.sees_end()).then(|| self.expect("=").and_then(|()| self.definition()));
            Statement::Param(word, value.transpose()?)
        } else if self.eat("pile") {
            Statement::Pile(self.declaration(true, false)?)
        } else if self.eat("memory") {
            Statement::Memory(self.declaration(true, true)?)
        } else if self.eat("heaps") {
            Statement::Heaps(self.declaration(false, false)?)
        } else if self.eat("assume") {
            Statement::Assume(self.expression()?)
        } else if self.eat("move") {
            Statement::Move(self.rule()?)
        } else if self.eat("end") {
            self.expect("if")?;
            let condition = self.expression()?;
            Statement::End(condition, (!self.sees_end()).then(|| self.outcome()).transpose()?)
        } else if self.eat("stuck") {
            Statement::Stuck(self.outcome()?)
        } else {
            return Err(self.unexpected("a statement"));
        })
    }

    fn note(&mut self, declared: &Word) {
        self.names_gain |= declared.name.eq_ignore_ascii_case("gain");
    }

    fn quoted(&mut self) -> Result<String> {
        let Kind::Quoted(text) = self.peek().kind.clone() else {
            return Err(self.unexpected("text in double quotes"));
        };
        self.advance();
        Ok(text)
    }

    fn players(&mut self) -> Result<[String; 2]> {
        let start = self.peek().span;
        let first = self.quoted()?;
        self.expect(",")?;
        let second = self.quoted()?;
        let visible = [first.trim(), second.trim()];
        if visible[0] == visible[1] || visible.contains(&"") {
            let message = "the players need two different names";
            return Err(self.source.error(start.to(self.last), message, Slip::SamePlayers));
        }
        let is_called = |name: &str, ordinal: &str| {
            let name = name.to_lowercase();
            name.split_whitespace().filter(|word| !["the", "player"].contains(word)).eq([ordinal])
        };
        if is_called(&first, "second") || is_called(&second, "first") {
            let message = "the names have the players the wrong way round";
            return Err(self.source.error(start.to(self.last), message, Slip::SwappedPlayers));
        }
        Ok([first, second])
    }

    fn declaration(&mut self, indexed: bool, is_memory: bool) -> Result<Declaration> {
        let word = self.word()?;
        self.note(&word);
        let (mut index, mut indices) = (None, if indexed { self.index()? } else { None });
        if let Some(Expr { form: Form::In, parts, .. }) = &mut indices
            && let Form::Name(word) = &parts[0].form
        {
            index = Some(word.clone());
            indices = parts.pop();
        }
        let range =
            (is_memory && self.eat("in")).then(|| self.at_least(Level::Range)).transpose()?;
        let mut start = Vec::new();
        if is_memory || !self.sees_end() {
            self.expect("=")?;
            start = self.list(Parser::expression)?;
        }
        Ok(Declaration { word, index, indices, range, start })
    }

    fn rule(&mut self) -> Result<Rule> {
        let word = self.word()?;
        let mut choices = Vec::new();
        if !(self.sees("if") || self.sees(":") || self.sees_end()) {
            choices = self.list(Parser::binding)?;
        }
        if let Some((extra, _)) = choices.get(MAX_MOVE_VARIABLES) {
            let message = format!("a move has at most {MAX_MOVE_VARIABLES} variables");
            return Err(self.source.beyond(extra.span, message));
        }
        choices.iter().for_each(|(variable, _)| self.note(variable));
        let guard = self.after("if")?;
        self.expect(":")?;
        let (mut changes, mut gain) = (Vec::new(), None);
        let mut goes_on = !self.eat("nothing");
        while goes_on {
            if !self.eat_gain() {
                changes.push(self.change()?);
            } else if gain.is_some() {
                return Err(self.source.error(self.last, "a move has one `gain`", Slip::TwoGains));
            } else {
                gain = Some(self.expression()?);
            }
            goes_on = self.eat(",");
        }
        Ok(Rule { word, choices, guard, changes, gain })
    }

    fn change(&mut self) -> Result<(Change, Span)> {
        let start = self.peek().span;
        if self.eat("leave") {
            let mut sizes = vec![self.expression()?];
            while self.eat_comma_of_sizes() {
                sizes.push(self.expression()?);
            }
            return Ok((Change::Leave(sizes), start.to(self.last)));
        }
        if self.peek().kind != Kind::Name {
            return Err(self.unexpected("an effect"));
        }
        let (word, index) = (self.word()?, self.index()?);
        let signs = [
            ("=", None),
            ("+=", Some(Operator::Add)),
            ("-=", Some(Operator::Subtract)),
            ("*=", Some(Operator::Multiply)),
            ("/=", Some(Operator::Divide)),
        ];
        let Some((_, operator)) = signs.into_iter().find(|(sign, _)| self.eat(sign)) else {
            return Err(self.unexpected("`=`, `+=`, `-=`, `*=` or `/=`"));
        };
        let value = self.expression()?;
        Ok((Change::Assign { word, index, operator, value }, start.to(self.last)))
    }

    /// `: RESULT`.
    fn outcome(&mut self) -> Result<Outcome> {
        self.expect(":")?;
        let outcome = if self.eat("draw") {
            return Ok(Outcome::Draw);
        } else if self.eat("previous") {
            Outcome::PreviousWins
        } else if self.eat("next") {
            Outcome::NextWins
        } else {
            Outcome::Wins(self.player().ok_or_else(|| self.unexpected("a result"))?)
        };
        self.expect("wins")?;
        Ok(outcome)
    }
}
