//! The traversal of expressions of any sort, and what an expression reads.

use std::ops::Range;

use super::{Cond, Num, Set};

/// One of the three sorts of expression, held in some way.
#[derive(Clone, Copy, Debug)]
pub enum Sorted<N, C, S> {
    Num(N),
    Cond(C),
    Set(S),
}

pub type Typed = Sorted<Num, Cond, Set>;
pub type Node<'a> = Sorted<&'a Num, &'a Cond, &'a Set>;
pub type NodeMut<'a> = Sorted<&'a mut Num, &'a mut Cond, &'a mut Set>;

/// The one list of each constructor's parts, for reading and for rewriting alike.
macro_rules! children {
    ($node:ident $(, $mut:tt)?) => {
        impl<'a> $node<'a> {
            /// The expressions directly inside this one. A [`Set::Named`] has none.
            pub fn children(self) -> Vec<$node<'a>> {
                use Sorted::{Cond as C, Num as N, Set as S};
                match self {
                    N(Num::Literal(..) | Num::Param(..) | Num::Variable(..) | Num::Local(_))
                    | C(Cond::Turn(_))
                    | S(Set::Param(..) | Set::Named(..) | Set::Array(_)) => Vec::new(),
                    N(Num::Element(_, index, _)) => vec![N(index)],
                    N(Num::Item(list, index, _)) => vec![S(list), N(index)],
                    N(Num::Binary(_, a, b, _)) | S(Set::Range(a, b)) => vec![N(a), N(b)],
                    N(Num::Call(_, all, _)) | C(Cond::Test(_, all, _)) | S(Set::Call(_, all, _)) => {
                        all.into_iter().map(N).collect()
                    }
                    N(Num::Fold(_, set, _)) => vec![S(set)],
                    N(Num::If(test, a, b)) => vec![C(test), N(a), N(b)],
                    C(Cond::If(test, a, b)) => vec![C(test), C(a), C(b)],
                    S(Set::If(test, a, b)) => vec![C(test), S(a), S(b)],
                    C(Cond::Compare(first, links)) => {
                        let rest = links.into_iter().map(|(_, value)| N(value));
                        [N(&$($mut)? **first)].into_iter().chain(rest).collect()
                    }
                    C(Cond::In(value, set)) => vec![N(value), S(set)],
                    C(Cond::Quantified { source, body, .. }) => vec![S(source), C(body)],
                    C(Cond::Not(inner)) => vec![C(inner)],
                    C(Cond::And(all) | Cond::Or(all)) => all.into_iter().map(C).collect(),
                    S(Set::One(member)) => vec![N(member)],
                    S(Set::List(items)) => items.into_iter().map(S).collect(),
                    S(Set::Comprehension { value, source, filter, .. }) => match filter {
                        Some(filter) => vec![S(source), N(value), C(filter)],
                        None => vec![S(source), N(value)],
                    },
                }
            }
        }
    };
}

children!(Node);
children!(NodeMut, mut);

impl Typed {
    pub fn node(&self) -> Node<'_> {
        match self {
            Typed::Num(number) => Node::Num(number),
            Typed::Cond(condition) => Node::Cond(condition),
            Typed::Set(set) => Node::Set(set),
        }
    }
}

/// Something outside an expression on which its value depends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Param(usize),
    /// A pile or a memory, or a whole array of them.
    Slots(Range<usize>),
    Turn,
    /// A variable that is bound outside the expression.
    Local(usize),
}

impl<'a> Node<'a> {
    /// This expression and all those inside it, each before its parts.
    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(node.children().into_iter().rev());
            Some(node)
        })
    }

    /// Whether the expression has an input that passes the test.
    pub fn reads(self, test: impl Fn(Input) -> bool) -> bool {
        self.reads_outside(usize::MAX, &test)
    }

    /// The variables from `inner` on are bound by expressions that have been entered.
    fn reads_outside(self, inner: usize, test: &impl Fn(Input) -> bool) -> bool {
        let input = match self {
            Node::Num(Num::Param(_, index)) | Node::Set(Set::Param(_, index)) => {
                Some(Input::Param(*index))
            }
            Node::Num(Num::Variable(_, slot)) => Some(Input::Slots(*slot..slot + 1)),
            Node::Num(Num::Element(array, ..)) | Node::Set(Set::Array(array)) => {
                Some(Input::Slots(array.slot..array.slot + array.len))
            }
            Node::Cond(Cond::Turn(_)) => Some(Input::Turn),
            Node::Num(Num::Local(local)) if local.index < inner => Some(Input::Local(local.index)),
            _ => None,
        };
        let inner = match self {
            Node::Set(Set::Comprehension { variable, .. })
            | Node::Cond(Cond::Quantified { variable, .. }) => inner.min(variable.index),
            _ => inner,
        };
        input.is_some_and(test)
            || self.children().into_iter().any(|child| child.reads_outside(inner, test))
    }

    /// Whether the expression reads a pile or memory whose first slot passes the test.
    pub fn reads_slot(self, test: impl Fn(usize) -> bool) -> bool {
        self.reads(|input| matches!(input, Input::Slots(slots) if test(slots.start)))
    }

    pub fn reads_local(self, test: impl Fn(usize) -> bool) -> bool {
        self.reads(|input| matches!(input, Input::Local(index) if test(index)))
    }

    pub fn reads_turn(self) -> bool {
        self.reads(|input| input == Input::Turn)
    }
}
