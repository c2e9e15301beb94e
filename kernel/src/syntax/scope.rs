//! Names and types: an untyped tree becomes a number, a condition or a set.

use std::collections::BTreeMap;

use super::expression::{Expr, Form, Word};
use super::{MAX_DEPTH, Slip, Source, quote};
use crate::game::{Param, Variable};
use crate::term::{Array, Builtin, Comparison, Cond, Function, Local, Name, Node, Num, Set, Typed};
use crate::{Error, Int, Result, Span};

/// What an expression may read; each allows those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reads {
    Params,
    Position,
    Turn,
}

/// The names that a game declares.
#[derive(Default)]
pub struct Names {
    /// The names of the statements that have been passed.
    pub(super) visible: BTreeMap<Name, Span>,
    /// The names of all statements.
    pub(super) declared: BTreeMap<Name, Span>,
    pub(super) params: Vec<Param>,
    /// The index and the height of each param.
    symbols: BTreeMap<Name, (usize, usize)>,
    slots: BTreeMap<Name, (usize, Option<Array>)>,
}

impl Names {
    pub(super) fn define_param(&mut self, param: Param) {
        let height = match &param.definition {
            Typed::Set(set) => self.height(Node::Set(set)),
            _ => 0,
        };
        self.symbols.insert(param.name.clone(), (self.params.len(), height));
        self.params.push(param);
    }

    pub(super) fn define_variable(&mut self, variable: &Variable) {
        let (name, slot, len) = (&variable.name, variable.slot, variable.width());
        let array = (variable.indices.as_ref()).map(|indices| Array {
            name: name.clone(),
            slot,
            low: indices.low.clone(),
            len,
        });
        self.slots.insert(name.clone(), (slot, array));
    }

    /// How deep evaluation goes, through the definitions of set params too.
    fn height(&self, node: Node<'_>) -> usize {
        let below = node.children().into_iter().map(|child| self.height(child)).max();
        match node {
            Node::Set(Set::Param(name, _)) => 1 + self.symbols[name].1,
            // A list and its items are one level.
            Node::Set(Set::List(_)) => below.unwrap_or(1),
            _ => 1 + below.unwrap_or(0),
        }
    }
}

/// Resolves the expressions of one statement.
pub struct Scope<'a> {
    source: &'a Source,
    names: &'a Names,
    /// The names that a bound variable may not take.
    taken: &'a BTreeMap<Name, Span>,
    reads: Reads,
    locals: Vec<Name>,
    /// The index of the array whose start is being read, and its value.
    index: Option<(Name, Int)>,
    depth: usize,
}

impl<'a> Scope<'a> {
    /// Declarations are printed in another order than they were written in, so a bound variable
    /// keeps clear of later names too.
    pub fn new(source: &'a Source, names: &'a Names, reads: Reads) -> Scope<'a> {
        let taken = &names.declared;
        Scope { source, names, taken, reads, locals: Vec::new(), index: None, depth: 0 }
    }

    /// Params are printed first, so `{n^2 for n in 1..9}` may come before a pile `n`.
    pub(super) fn of_param(source: &'a Source, names: &'a Names) -> Scope<'a> {
        Scope { taken: &names.visible, ..Scope::new(source, names, Reads::Params) }
    }

    /// The same scope, in which the word stands for this number.
    pub(super) fn with_index(mut self, word: &Word, value: Int) -> Result<Scope<'a>> {
        self.bind(word)?;
        self.index = self.locals.pop().map(|name| (name, value));
        Ok(self)
    }

    pub(super) fn bind(&mut self, word: &Word) -> Result<Local> {
        let is_index = self.index.as_ref().is_some_and(|(name, _)| *name == word.name);
        if is_index || self.taken.contains_key(&word.name) || self.locals.contains(&word.name) {
            let message = format!("the name `{}` is already in use", word.name);
            return Err(self.source.error(word.span, message, Slip::NameTaken));
        }
        let local = Local { name: word.name.clone(), index: self.locals.len() };
        self.locals.push(word.name.clone());
        Ok(local)
    }

    pub fn number(&mut self, expr: &Expr) -> Result<Num> {
        match self.resolve(expr)? {
            Typed::Num(number) => Ok(number),
            other => Err(self.mismatch(expr.span, "a number", &other)),
        }
    }

    pub fn condition(&mut self, expr: &Expr) -> Result<Cond> {
        match self.resolve(expr)? {
            Typed::Cond(condition) => Ok(condition),
            other => Err(self.mismatch(expr.span, "a condition", &other)),
        }
    }

    pub(super) fn set(&mut self, expr: &Expr) -> Result<Set> {
        match self.resolve(expr)? {
            Typed::Set(set) => Ok(set),
            other => Err(self.mismatch(expr.span, "a set", &other)),
        }
    }

    pub fn numbers(&mut self, all: &[Expr]) -> Result<Vec<Num>> {
        all.iter().map(|expr| self.number(expr)).collect()
    }

    fn boxed(&mut self, expr: &Expr) -> Result<Box<Num>> {
        self.number(expr).map(Box::new)
    }

    pub(super) fn mismatch(&self, span: Span, wanted: &'static str, typed: &Typed) -> Box<Error> {
        let found = match typed {
            Typed::Num(_) => "a number",
            Typed::Cond(_) => "a condition",
            Typed::Set(Set::Array(_)) => "a whole array",
            Typed::Set(_) => "a set",
        };
        let slip = match (wanted, typed) {
            ("a number", Typed::Set(Set::Array(array))) => Slip::WholeArray(array.low.clone()),
            _ => Slip::Mismatch { wanted, found },
        };
        self.source.error(span, format!("expected {wanted}, found {found}"), slip)
    }

    pub fn resolve(&mut self, expr: &Expr) -> Result<Typed> {
        self.depth += 1;
        let typed = match (&expr.form, expr.parts.as_slice()) {
            (Form::Number(value), _) => Ok(Typed::Num(value.clone().into())),
            (Form::Name(word), _) => self.name(word),
            (Form::Call(word), arguments) => self.call(word, arguments, expr.span),
            (Form::If, [test, yes, no]) => self.choice(test, yes, no),
            (Form::Element(_) | Form::Negate | Form::Binary(_), _) => self.arithmetic(expr),
            (Form::Range | Form::List | Form::Row | Form::Comprehension(_), _) => {
                self.collection(expr)
            }
            _ => self.logic(expr),
        };
        self.depth -= 1;
        typed
    }

    pub(super) fn name(&self, word: &Word) -> Result<Typed> {
        let (name, names) = (word.name.clone(), self.names);
        if let Some(index) = self.locals.iter().position(|local| *local == name) {
            return Ok(Typed::Num(Num::Local(Local { name, index })));
        }
        if let Some((_, value)) = self.index.as_ref().filter(|(index, _)| *index == name) {
            return Ok(Typed::Num(value.clone().into()));
        }
        if !names.visible.contains_key(&name) {
            let (message, slip) = if names.declared.contains_key(&name) {
                (format!("`{name}` is used before it is declared"), Slip::UsedTooEarly)
            } else {
                let known = self.locals.iter().chain(names.visible.keys()).cloned().collect();
                (format!("unknown name {}", quote(&name)), Slip::UnknownName(known))
            };
            return Err(self.source.error(word.span, message, slip));
        }
        let slot = names.slots.get(&name).filter(|_| self.reads >= Reads::Position);
        match (names.symbols.get(&name), slot) {
            (Some((_, height)), _) if self.depth + height > MAX_DEPTH => {
                Err(self.source.too_deep(word.span))
            }
            (Some(&(index, _)), _) => Ok(match names.params[index].definition {
                Typed::Set(_) => Typed::Set(Set::Param(name, index)),
                _ => Typed::Num(Num::Param(name, index)),
            }),
            (_, Some((_, Some(array)))) => Ok(Typed::Set(Set::Array(array.clone()))),
            (_, Some((slot, None))) => Ok(Typed::Num(Num::Variable(name, *slot))),
            (None, None) => {
                let message = format!("only params can be used here, and `{name}` is not one");
                Err(self.source.error(word.span, message, Slip::NotAParam))
            }
        }
    }

    pub(super) fn array(&self, word: &Word) -> Result<Array> {
        match self.name(word)? {
            Typed::Set(Set::Array(array)) => Ok(array),
            _ => {
                let message = format!("`{}` is not an array", word.name);
                Err(self.source.error(word.span, message, Slip::NotAnArray))
            }
        }
    }

    fn choice(&mut self, test: &Expr, yes: &Expr, no: &Expr) -> Result<Typed> {
        let test = Box::new(self.condition(test)?);
        Ok(match self.resolve(yes)? {
            Typed::Num(yes) => Typed::Num(Num::If(test, yes.into(), self.boxed(no)?)),
            Typed::Cond(yes) => Typed::Cond(Cond::If(test, yes.into(), self.condition(no)?.into())),
            Typed::Set(yes) => Typed::Set(Set::If(test, yes.into(), self.set(no)?.into())),
        })
    }

    fn arithmetic(&mut self, expr: &Expr) -> Result<Typed> {
        Ok(Typed::Num(match (&expr.form, expr.parts.as_slice()) {
            (Form::Element(word), [index]) => match self.name(word)? {
                Typed::Set(list @ Set::Param(_, at)) if self.names.params[at].is_list => {
                    Num::Item(list.into(), self.boxed(index)?, expr.span)
                }
                Typed::Set(Set::Param(..)) => {
                    let message = format!("`{}` is a set, whose members have no order", word.name);
                    return Err(self.source.error(word.span, message, Slip::NotAList));
                }
                _ => Num::Element(self.array(word)?, self.boxed(index)?, expr.span),
            },
            (Form::Negate, inner) => Num::Call(Function::Negate, self.numbers(inner)?, expr.span),
            (Form::Binary(operator), [left, right]) => {
                Num::Binary(*operator, self.boxed(left)?, self.boxed(right)?, expr.span)
            }
            _ => return Err(self.no_value(expr)),
        }))
    }

    fn collection(&mut self, expr: &Expr) -> Result<Typed> {
        Ok(Typed::Set(match (&expr.form, expr.parts.as_slice()) {
            (Form::Range, [low, high]) => Set::Range(self.boxed(low)?, self.boxed(high)?),
            (Form::Comprehension(word), [value, source, filter @ ..]) => {
                let source = Box::new(self.set(source)?);
                let variable = self.bind(word)?;
                let value = self.boxed(value)?;
                let filter = filter.first().map(|filter| self.condition(filter)).transpose()?;
                self.locals.pop();
                Set::Comprehension { value, variable, source, filter: filter.map(Box::new) }
            }
            (Form::Row, items) => {
                Set::List(self.numbers(items)?.into_iter().map(Set::One).collect())
            }
            (_, items) => Set::List(items.iter().map(|it| self.item(it)).collect::<Result<_>>()?),
        }))
    }

    fn item(&mut self, expr: &Expr) -> Result<Set> {
        match self.resolve(expr)? {
            Typed::Num(number) => Ok(Set::One(number)),
            Typed::Set(range @ Set::Range(..)) => Ok(range),
            other => Err(self.mismatch(expr.span, "a number", &other)),
        }
    }

    fn logic(&mut self, expr: &Expr) -> Result<Typed> {
        Ok(Typed::Cond(match (&expr.form, expr.parts.as_slice()) {
            (Form::Compare(comparisons), [first, rest @ ..]) => match self.turn(expr)? {
                Some(turn) => turn,
                None => {
                    let first = self.boxed(first)?;
                    let links = comparisons.iter().copied().zip(self.numbers(rest)?);
                    Cond::Compare(first, links.collect())
                }
            },
            (Form::In, [value, set]) => Cond::In(self.boxed(value)?, self.set(set)?.into()),
            (Form::Quantified(every, word), [body, source, filter @ ..]) => {
                let mut source = self.set(source)?;
                let variable = self.bind(word)?;
                let body = Box::new(self.condition(body)?);
                if let Some(filter) = filter.first() {
                    source = source.filtered(&variable, self.condition(filter)?);
                }
                self.locals.pop();
                Cond::Quantified { every: *every, variable, source: source.into(), body }
            }
            (Form::Not, [inner]) => Cond::Not(self.condition(inner)?.into()),
            (form @ (Form::And | Form::Or), parts) => {
                let mut flat = Vec::new();
                for part in parts {
                    match (form, self.condition(part)?) {
                        (Form::And, Cond::And(all)) | (Form::Or, Cond::Or(all)) => flat.extend(all),
                        (_, other) => flat.push(other),
                    }
                }
                if matches!(form, Form::And) { Cond::And(flat) } else { Cond::Or(flat) }
            }
            _ => return Err(self.no_value(expr)),
        }))
    }

    /// The comparison, if it is one of `turn` with a player.
    fn turn(&self, expr: &Expr) -> Result<Option<Cond>> {
        let (Form::Compare(comparisons), [left, right]) = (&expr.form, expr.parts.as_slice())
        else {
            return Ok(None);
        };
        let ((Form::Turn, Form::Player(player)) | (Form::Player(player), Form::Turn)) =
            (&left.form, &right.form)
        else {
            return Ok(None);
        };
        if self.reads < Reads::Turn {
            let message = "`turn` can be read only in moves and endings";
            return Err(self.source.error(expr.span, message, Slip::TurnOutsidePlay));
        }
        Ok(match comparisons.as_slice() {
            [Comparison::Equal] => Some(Cond::Turn(*player)),
            [Comparison::Unequal] => Some(Cond::Turn(player.other())),
            _ => None,
        })
    }

    fn no_value(&self, expr: &Expr) -> Box<Error> {
        let message = format!("{} has no value by itself", quote(self.source.text(expr.span)));
        self.source.error(expr.span, message, Slip::NoValue)
    }

    fn call(&mut self, word: &Word, arguments: &[Expr], span: Span) -> Result<Typed> {
        let Some(builtin) = Builtin::find(&word.name.to_ascii_lowercase(), arguments.len()) else {
            let (name, is_variable) = (word.name.clone(), self.name(word).is_ok());
            let message = format!("no function {} takes these arguments", quote(&name));
            return Err(self.source.error(span, message, Slip::BadCall { name, is_variable }));
        };
        Ok(match builtin {
            Builtin::Function(it) => Typed::Num(Num::Call(it, self.numbers(arguments)?, span)),
            Builtin::Fold(it) => Typed::Num(Num::Fold(it, self.set(&arguments[0])?.into(), span)),
            Builtin::Test(it) => Typed::Cond(Cond::Test(it, self.numbers(arguments)?, span)),
            Builtin::Listing(it) => Typed::Set(Set::Call(it, self.numbers(arguments)?, span)),
        })
    }
}
