//! The core language: numbers, conditions and sets, with every name resolved.
//!
//! A node keeps the name it was written with, so that it prints without a context,
//! and a node that can fail keeps its place in the source.

mod builtin;
mod walk;

use std::sync::Arc;

use crate::{Int, Player, Span};

pub use builtin::{Builtin, Fold, Function, Listing, Test};
pub use walk::{Input, Node, NodeMut, Sorted, Typed};

pub type Name = Arc<str>;

/// An expression whose value is an integer.
#[derive(Clone, Debug)]
pub enum Num {
    /// A number, with the name of the param that it was substituted for, if any.
    Literal(Int, Option<Name>),
    /// A symbol, by its index among the game's params. [`crate::Game::bind`] replaces it.
    Param(Name, usize),
    /// A single pile or memory, by its slot in the position. With heaps, slot 0 is the chosen heap.
    Variable(Name, usize),
    /// A variable of a move, a comprehension, `all` or `any`.
    Local(Local),
    Element(Array, Box<Num>, Span),
    /// An item of a list param, counted from 1. The set is the param's symbol or its value.
    Item(Box<Set>, Box<Num>, Span),
    Binary(Operator, Box<Num>, Box<Num>, Span),
    If(Box<Cond>, Box<Num>, Box<Num>),
    Call(Function, Vec<Num>, Span),
    Fold(Fold, Box<Set>, Span),
}

/// An expression whose value is true or false.
#[derive(Clone, Debug)]
pub enum Cond {
    /// `a < b <= c`, which stops at the first link that fails.
    Compare(Box<Num>, Vec<(Comparison, Num)>),
    /// `x not in SET` is `Not` of this.
    In(Box<Num>, Box<Set>),
    /// `turn == player`; `turn != first` is `Turn(Second)`.
    Turn(Player),
    Not(Box<Cond>),
    /// Two or more parts.
    And(Vec<Cond>),
    /// Two or more parts.
    Or(Vec<Cond>),
    If(Box<Cond>, Box<Cond>, Box<Cond>),
    Test(Test, Vec<Num>, Span),
    /// `all(body for variable in source)` or `any(...)`, which stops at the first member that
    /// decides. A trailing `if` is part of the source: see [`Set::unfiltered`].
    Quantified {
        every: bool,
        variable: Local,
        source: Box<Set>,
        body: Box<Cond>,
    },
}

/// An expression whose value is a list of integers, in which repeats count.
#[derive(Clone, Debug)]
pub enum Set {
    /// A single member. It is written only inside a list.
    One(Num),
    Range(Box<Num>, Box<Num>),
    /// `{1, 3, 5..7}`: single members and ranges, one after another.
    List(Vec<Set>),
    /// `{value for variable in source if filter}`.
    Comprehension {
        value: Box<Num>,
        variable: Local,
        source: Box<Set>,
        filter: Option<Box<Cond>>,
    },
    /// A symbol, like [`Num::Param`].
    Param(Name, usize),
    /// What was substituted for the param of this name. It reads nothing from outside itself.
    Named(Name, Arc<Set>),
    Array(Array),
    Call(Listing, Vec<Num>, Span),
    If(Box<Cond>, Box<Set>, Box<Set>),
}

/// A bound variable. Its index is the number of bound variables that were in scope before it.
#[derive(Clone, Debug)]
pub struct Local {
    pub name: Name,
    pub index: usize,
}

/// Where an array lies in a position: element `low` is in slot `slot`.
#[derive(Clone, Debug)]
pub struct Array {
    pub name: Name,
    pub slot: usize,
    pub low: Int,
    pub len: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl From<Int> for Num {
    fn from(value: Int) -> Num {
        Num::Literal(value, None)
    }
}

impl Set {
    /// `{variable for variable in self if filter}`.
    pub fn filtered(self, variable: &Local, filter: Cond) -> Set {
        Set::Comprehension {
            value: Box::new(Num::Local(variable.clone())),
            variable: variable.clone(),
            source: Box::new(self),
            filter: Some(Box::new(filter)),
        }
    }

    /// The set and the filter from which [`Set::filtered`] makes this one, or else itself.
    pub fn unfiltered(&self, by: &Local) -> (&Set, Option<&Cond>) {
        let is_it = |local: &Local| local.index == by.index && local.name == by.name;
        match self {
            Set::Comprehension { value, variable, source, filter: Some(filter) }
                if is_it(variable) && matches!(&**value, Num::Local(local) if is_it(local)) =>
            {
                (source, Some(filter))
            }
            _ => (self, None),
        }
    }
}

impl Comparison {
    pub fn holds(self, order: std::cmp::Ordering) -> bool {
        match self {
            Comparison::Equal => order.is_eq(),
            Comparison::Unequal => order.is_ne(),
            Comparison::Less => order.is_lt(),
            Comparison::AtMost => order.is_le(),
            Comparison::Greater => order.is_gt(),
            Comparison::AtLeast => order.is_ge(),
        }
    }
}

/// The comparisons of a chain, each with both of its sides.
pub fn pairs<'a>(
    first: &'a Num,
    links: &'a [(Comparison, Num)],
) -> impl Iterator<Item = (&'a Num, Comparison, &'a Num)> {
    let lefts = [first].into_iter().chain(links.iter().map(|(_, right)| right));
    lefts.zip(links).map(|(left, (comparison, right))| (left, *comparison, right))
}
