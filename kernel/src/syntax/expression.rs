//! Tokens to an untyped tree of expressions, by precedence climbing.

use std::ops::Range;

use super::lexer::{self, Kind, Token};
use super::{MAX_DEPTH, Slip, Source, quote};
use crate::term::{Comparison, Name, Operator};
use crate::{Error, Int, Limits, Player, Result, Span};

/// How tightly a form binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Choice,
    Or,
    And,
    Not,
    Comparison,
    Range,
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

impl Operator {
    /// The level of the operator, and the least levels of its left and right operands.
    pub fn levels(self) -> (Level, Level, Level) {
        match self {
            Operator::Add | Operator::Subtract => (Level::Sum, Level::Sum, Level::Product),
            Operator::Power => (Level::Power, Level::Atom, Level::Sign),
            _ => (Level::Product, Level::Product, Level::Sign),
        }
    }
}

/// A name, where it was written.
#[derive(Clone)]
pub struct Word {
    pub name: Name,
    pub span: Span,
}

pub struct Expr {
    pub form: Form,
    /// The expressions directly inside, in the order written.
    pub parts: Vec<Expr>,
    pub span: Span,
    /// The levels of nesting, brackets included.
    height: usize,
}

pub enum Form {
    Number(Int),
    Name(Word),
    Element(Word),
    Call(Word),
    Turn,
    Player(Player),
    Negate,
    Binary(Operator),
    Range,
    /// One comparison between each part and the next.
    Compare(Vec<Comparison>),
    In,
    Not,
    And,
    Or,
    If,
    List,
    /// `[2, 7]`, which only a param can be.
    Row,
    /// The parts are the value, the source and perhaps a filter.
    Comprehension(Word),
    /// `all` if true, else `any`. The parts are the body, the source and perhaps a filter.
    Quantified(bool, Word),
}

pub struct Parser {
    pub(super) source: Source,
    /// The next token, and those after it in reverse.
    next: Token,
    later: Vec<Token>,
    /// The place of the last token that was taken.
    pub(super) last: Span,
    /// The place of the first token of the statement.
    statement: Span,
    depth: usize,
    /// Whether the text so far has given something the name `gain`.
    pub(super) names_gain: bool,
}

impl Parser {
    pub fn new(source: &Source, limits: &Limits) -> Result<Parser> {
        Parser::of_part(source, 0..source.0.len(), limits)
    }

    pub fn of_part(source: &Source, part: Range<usize>, limits: &Limits) -> Result<Parser> {
        let mut later = lexer::tokens(source, part, limits)?;
        later.reverse();
        let next = later.pop().expect("the last token is an `End`");
        let (source, start) = (source.clone(), next.span);
        Ok(Parser {
            source,
            next,
            later,
            last: start,
            statement: start,
            depth: 0,
            names_gain: false,
        })
    }

    /// All of the text, as one item for each statement.
    pub fn lines<T>(&mut self, item: impl Fn(&mut Parser) -> Result<T>) -> Result<Vec<(T, Span)>> {
        let mut items = Vec::new();
        while !self.later.is_empty() {
            self.statement = self.next.span;
            items.push((item(self)?, self.statement.to(self.last)));
            self.require_end()?;
            self.advance();
        }
        Ok(items)
    }

    /// All of the text, as a single item.
    pub fn whole<T>(&mut self, item: impl FnOnce(&mut Parser) -> Result<T>) -> Result<T> {
        let item = item(self)?;
        if self.later.is_empty() { Ok(item) } else { Err(self.unexpected("nothing more")) }
    }

    pub(super) fn peek(&self) -> &Token {
        &self.next
    }

    pub(super) fn sees_end(&self) -> bool {
        self.next.kind == Kind::End
    }

    fn require_end(&self) -> Result<()> {
        if self.sees_end() { Ok(()) } else { Err(self.unexpected("the end of the line")) }
    }

    /// The final `End` is never passed.
    pub(super) fn advance(&mut self) {
        self.last = self.next.span;
        if let Some(token) = self.later.pop() {
            self.next = token;
        }
    }

    /// Whether the next token is this sign or word. A word may be in any case.
    pub(super) fn sees(&self, wanted: &str) -> bool {
        match self.next.kind {
            Kind::Fixed(fixed) => fixed == wanted,
            Kind::Name => self.source.text(self.next.span).eq_ignore_ascii_case(wanted),
            _ => false,
        }
    }

    /// Takes a comma that goes on with the sizes of a `leave`, and not with a `gain`.
    pub(super) fn eat_comma_of_sizes(&mut self) -> bool {
        let is_gain = |token: &Token| self.source.text(token.span).eq_ignore_ascii_case("gain");
        (self.names_gain || !self.later.last().is_some_and(is_gain)) && self.eat(",")
    }

    /// Takes the word `gain`, unless it is the name of something that is being assigned.
    pub(super) fn eat_gain(&mut self) -> bool {
        let after = self.later.last().map(|token| &token.kind);
        !matches!(after, Some(Kind::Fixed("[" | "=" | "+=" | "-=" | "*=" | "/=")))
            && self.eat("gain")
    }

    pub fn eat(&mut self, wanted: &str) -> bool {
        let seen = self.sees(wanted);
        if seen {
            self.advance();
        }
        seen
    }

    pub fn expect(&mut self, wanted: &str) -> Result<()> {
        if self.eat(wanted) { Ok(()) } else { Err(self.unexpected(&format!("`{wanted}`"))) }
    }

    /// An error at the next token.
    pub fn unexpected(&self, wanted: &str) -> Box<Error> {
        let found = match self.next.kind {
            Kind::End => "the end of the line".to_string(),
            _ => quote(self.source.text(self.next.span)),
        };
        let statement = self.source.text(self.statement).to_ascii_lowercase();
        let slip = Slip::Unexpected { wanted: wanted.to_string(), statement };
        self.source.error(self.next.span, format!("expected {wanted}, found {found}"), slip)
    }

    pub(super) fn word(&mut self) -> Result<Word> {
        if self.next.kind != Kind::Name {
            return Err(self.unexpected("a name"));
        }
        self.advance();
        Ok(Word { name: self.source.text(self.last).into(), span: self.last })
    }

    /// One or more items, with commas between them.
    pub fn list<T>(&mut self, item: impl Fn(&mut Parser) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn expression(&mut self) -> Result<Expr> {
        self.at_least(Level::Choice)
    }

    /// What a param may be: an expression, or a list in square brackets.
    pub fn definition(&mut self) -> Result<Expr> {
        let start = self.next.span;
        if !self.eat("[") {
            return self.expression();
        }
        let items = if self.sees("]") { Vec::new() } else { self.list(Parser::expression)? };
        self.expect("]")?;
        self.node(start, Form::Row, items)
    }

    /// An expression that ends its line. What trails it, such as `= 1`, is reported before its type.
    pub fn last_expression(&mut self) -> Result<Expr> {
        let expression = self.expression()?;
        self.require_end()?;
        Ok(expression)
    }

    /// `v in SET`, which ends before any `and` or comparison.
    pub(super) fn binding(&mut self) -> Result<(Word, Expr)> {
        let variable = self.word()?;
        self.expect("in")?;
        let set = self.at_least(if self.sees("if") { Level::Choice } else { Level::Range })?;
        Ok((variable, set))
    }

    /// What follows `word`, if that comes next.
    pub(super) fn after(&mut self, word: &str) -> Result<Option<Expr>> {
        self.eat(word).then(|| self.expression()).transpose()
    }

    /// An expression in which nothing outside brackets binds more loosely than `least`.
    pub(super) fn at_least(&mut self, least: Level) -> Result<Expr> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.source.too_deep(self.next.span));
        }
        let mut left = self.operand(least)?;
        while let Some((level, form)) = self.infix().filter(|(level, _)| *level >= least) {
            left = self.extend(left, level, form)?;
        }
        self.depth -= 1;
        Ok(left)
    }

    /// A node that reaches from `start` to the last token taken.
    pub fn node(&self, start: Span, form: Form, parts: Vec<Expr>) -> Result<Expr> {
        let height = parts.iter().map(|part| part.height).max().unwrap_or(0);
        self.raise(Expr { form, parts, span: start.to(self.last), height })
    }

    fn raise(&self, expr: Expr) -> Result<Expr> {
        if expr.height >= MAX_DEPTH {
            return Err(self.source.too_deep(expr.span));
        }
        Ok(Expr { height: expr.height + 1, ..expr })
    }

    fn comparison(&self) -> Option<Comparison> {
        use Comparison::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        [Equal, Unequal, Less, AtMost, Greater, AtLeast].into_iter().find(|c| self.sees(c.sign()))
    }

    /// The form that the next token would join to an expression before it.
    fn infix(&self) -> Option<(Level, Form)> {
        use Operator::{Add, Divide, Multiply, Power, Remainder, Subtract};
        let before_in = self.later.last().is_some_and(|token| token.kind == Kind::Fixed("in"));
        match self.next.kind {
            Kind::Fixed("or") => Some((Level::Or, Form::Or)),
            Kind::Fixed("and") => Some((Level::And, Form::And)),
            Kind::Fixed("in") => Some((Level::Comparison, Form::In)),
            Kind::Fixed("not") if before_in => Some((Level::Comparison, Form::Not)),
            Kind::Fixed("..") => Some((Level::Range, Form::Range)),
            _ if self.comparison().is_some() => Some((Level::Comparison, Form::Compare(vec![]))),
            _ => [Add, Subtract, Multiply, Divide, Remainder, Power]
                .into_iter()
                .find(|operator| self.sees(operator.sign()))
                .map(|operator| (operator.levels().0, Form::Binary(operator))),
        }
    }

    fn extend(&mut self, left: Expr, level: Level, mut form: Form) -> Result<Expr> {
        let start = left.span;
        let mut parts = vec![left];
        match &mut form {
            Form::Or | Form::And => {
                let (word, inner) =
                    if level == Level::Or { ("or", Level::And) } else { ("and", Level::Not) };
                while self.eat(word) {
                    parts.push(self.at_least(inner)?);
                }
            }
            Form::Compare(comparisons) => {
                while let Some(comparison) = self.comparison() {
                    self.advance();
                    comparisons.push(comparison);
                    parts.push(self.at_least(Level::Range)?);
                }
            }
            Form::Binary(operator) => {
                self.advance();
                parts.push(self.at_least(operator.levels().2)?);
            }
            Form::Range => {
                self.advance();
                parts.push(self.at_least(Level::Sum)?);
            }
            _ => {
                let negated = self.eat("not");
                self.advance();
                parts.push(self.at_least(Level::Range)?);
                if negated {
                    parts = vec![self.node(start, Form::In, parts)?];
                }
            }
        }
        self.node(start, form, parts)
    }

    fn operand(&mut self, least: Level) -> Result<Expr> {
        let start = self.next.span;
        let (form, parts) = if let Kind::Number(value) = &self.next.kind {
            let form = Form::Number(value.clone());
            self.advance();
            (form, Vec::new())
        } else if self.next.kind == Kind::Name {
            self.named()?
        } else if self.eat("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            return self.raise(Expr { span: start.to(self.last), ..inner });
        } else if self.eat("{") {
            self.braces()?
        } else if self.eat("-") {
            (Form::Negate, vec![self.at_least(Level::Sign)?])
        } else if least <= Level::Not && self.eat("not") {
            (Form::Not, vec![self.at_least(Level::Not)?])
        } else if least == Level::Choice && self.eat("if") {
            (Form::If, self.choice()?)
        } else if self.eat("turn") {
            (Form::Turn, Vec::new())
        } else if let Some(player) = self.player() {
            (Form::Player(player), Vec::new())
        } else {
            return Err(self.unexpected("a value"));
        };
        self.node(start, form, parts)
    }

    pub fn player(&mut self) -> Option<Player> {
        let players = [("first", Player::First), ("second", Player::Second)];
        players.into_iter().find(|(word, _)| self.eat(word)).map(|(_, player)| player)
    }

    fn choice(&mut self) -> Result<Vec<Expr>> {
        let mut parts = vec![self.expression()?];
        for word in ["then", "else"] {
            self.expect(word)?;
            parts.push(self.expression()?);
        }
        Ok(parts)
    }

    /// `x`, `h[i]`, `f(a, b)` or `all(COND for v in SET)`.
    fn named(&mut self) -> Result<(Form, Vec<Expr>)> {
        let word = self.word()?;
        if let Some(index) = self.index()? {
            return Ok((Form::Element(word), vec![index]));
        }
        if !self.eat("(") {
            return Ok((Form::Name(word), Vec::new()));
        }
        let mut parts = if self.sees(")") { Vec::new() } else { self.list(Parser::expression)? };
        let [all, any] = ["all", "any"].map(|name| word.name.eq_ignore_ascii_case(name));
        let form = match (all || any) && parts.len() == 1 && self.eat("for") {
            true => Form::Quantified(all, self.after_for(&mut parts)?),
            false => Form::Call(word),
        };
        self.expect(")")?;
        Ok((form, parts))
    }

    /// `v in SET if FILTER`. The set and any filter join the parts.
    fn after_for(&mut self, parts: &mut Vec<Expr>) -> Result<Word> {
        let (variable, source) = self.binding()?;
        parts.push(source);
        parts.extend(self.after("if")?);
        Ok(variable)
    }

    /// What stands in square brackets, if they come next.
    pub(super) fn index(&mut self) -> Result<Option<Expr>> {
        let index = self.after("[")?;
        if index.is_some() {
            self.expect("]")?;
        }
        Ok(index)
    }

    fn braces(&mut self) -> Result<(Form, Vec<Expr>)> {
        let mut parts = if self.sees("}") { Vec::new() } else { self.list(Parser::expression)? };
        let mut form = Form::List;
        if parts.len() == 1 && self.eat("for") {
            form = Form::Comprehension(self.after_for(&mut parts)?);
        }
        self.expect("}")?;
        Ok((form, parts))
    }
}
