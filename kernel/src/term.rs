//! Typed expressions, with every name resolved: numbers, conditions and sets.
//!
//! A node keeps the name it was written with, so that it prints without a context,
//! and a node that can fail keeps its place in the source.

use std::sync::Arc;

use crate::{Int, Player, Span};

pub type Name = Arc<str>;

/// An expression whose value is an integer.
#[derive(Clone, Debug)]
pub enum Num {
    Literal(Int),
    Param(Name, Int),
    /// A single pile or memory, by its slot in the position. With heaps, slot 0 is the chosen heap.
    Variable(Name, usize),
    /// A variable of a move or a comprehension.
    Local(Local),
    Element(Array, Box<Num>, Span),
    Negate(Box<Num>),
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
}

/// An expression whose value is a list of integers, in which repeats count.
#[derive(Clone, Debug)]
pub enum Set {
    Range(Box<Num>, Box<Num>),
    List(Vec<Item>),
    /// `{value for variable in source if filter}`.
    Comprehension {
        value: Box<Num>,
        variable: Local,
        source: Box<Set>,
        filter: Option<Box<Cond>>,
    },
    /// A param, with its definition, which reads only earlier params.
    Param(Name, Arc<Set>),
    Array(Array),
    Divisors(Box<Num>, Span),
    /// The number, and the base where one was written.
    Digits(Box<Num>, Option<Box<Num>>, Span),
    If(Box<Cond>, Box<Set>, Box<Set>),
}

/// One entry of `{1, 3, 5..7}`.
#[derive(Clone, Debug)]
pub enum Item {
    One(Num),
    Range(Num, Num),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// `Min`, `Max`, `Gcd` and `Xor` take two or more numbers, `PowerPart` two, and the others one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Min,
    Max,
    Abs,
    Gcd,
    Isqrt,
    Xor,
    PowerPart,
    FibonacciPart,
    Golden,
}

/// A function of a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Min,
    Max,
    Sum,
    Size,
}

/// `Power` takes a number and a base, and the others one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Prime,
    Square,
    Fibonacci,
    Power,
}

/// An expression of any of the three types.
pub enum Typed {
    Num(Num),
    Cond(Cond),
    Set(Set),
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

/// Any expression, for walks that do not care about types.
#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    Num(&'a Num),
    Cond(&'a Cond),
    Set(&'a Set),
}

impl<'a> Node<'a> {
    /// The expressions directly inside this one. The definition of a param is not among them.
    pub fn children(self) -> Vec<Node<'a>> {
        use Node::{Cond as C, Num as N, Set as S};
        match self {
            N(Num::Literal(_) | Num::Param(..) | Num::Variable(..) | Num::Local(_))
            | C(Cond::Turn(_))
            | S(Set::Param(..) | Set::Array(_)) => Vec::new(),
            N(Num::Element(_, a, _) | Num::Negate(a)) | S(Set::Divisors(a, _)) => vec![N(a)],
            N(Num::Binary(_, a, b, _)) | S(Set::Range(a, b)) => vec![N(a), N(b)],
            N(Num::If(test, a, b)) => vec![C(test), N(a), N(b)],
            N(Num::Call(_, all, _)) | C(Cond::Test(_, all, _)) => all.iter().map(N).collect(),
            N(Num::Fold(_, set, _)) => vec![S(set)],
            C(Cond::Compare(first, links)) => {
                let rest = links.iter().map(|(_, value)| N(value));
                [N(first)].into_iter().chain(rest).collect()
            }
            C(Cond::In(value, set)) => vec![N(value), S(set)],
            C(Cond::Not(inner)) => vec![C(inner)],
            C(Cond::And(all) | Cond::Or(all)) => all.iter().map(C).collect(),
            C(Cond::If(test, a, b)) => vec![C(test), C(a), C(b)],
            S(Set::List(items)) => items
                .iter()
                .flat_map(|item| match item {
                    Item::One(a) => vec![N(a)],
                    Item::Range(a, b) => vec![N(a), N(b)],
                })
                .collect(),
            S(Set::Comprehension { value, source, filter, .. }) => {
                [S(source), N(value)].into_iter().chain(filter.as_deref().map(C)).collect()
            }
            S(Set::Digits(value, base, _)) => {
                [N(value)].into_iter().chain(base.as_deref().map(N)).collect()
            }
            S(Set::If(test, a, b)) => vec![C(test), S(a), S(b)],
        }
    }

    /// Whether this expression, or one inside it, passes the test.
    pub fn any(self, test: &impl Fn(Node<'a>) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.any(test))
    }

    /// Whether the expression reads a pile or memory whose first slot passes the test.
    pub fn reads_slot(self, test: impl Fn(usize) -> bool) -> bool {
        self.any(&|node| match node {
            Node::Num(Num::Variable(_, slot)) => test(*slot),
            Node::Num(Num::Element(array, ..)) | Node::Set(Set::Array(array)) => test(array.slot),
            _ => false,
        })
    }

    pub fn reads_turn(self) -> bool {
        self.any(&|node| matches!(node, Node::Cond(Cond::Turn(_))))
    }
}
