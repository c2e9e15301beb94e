//! Cuts the range of a choice down to what the guard allows: `k in 1..n if k == 2 or k == 5`
//! becomes `k in 1..min(n, max(2, 5))`, with the same guard.
//!
//! Soundness. A *cap* of a condition is a number that is never in error and reads neither the
//! variable nor a later one, such that for every greater value of the variable the condition is
//! false and not in error. If the sets of the later choices are never in error either, those values
//! give no move and no error, so leaving them out changes nothing at any position.

use crate::game::Move;
use crate::term::{Comparison, Cond, Function, Node, Num, Operator, Set, Test, pairs};
use crate::{Game, Span};

/// After so many nodes of one game no more caps are found, as params can multiply the text.
const MAX_NODES: usize = 100_000;

impl Game {
    /// The same game, with a cap on each range that ends at a number that reads the first pile.
    pub fn narrowed(&self) -> Game {
        let (mut game, mut search) = (self.clone(), Search { variable: 0, nodes: 0 });
        for (rule, narrow) in self.moves.iter().zip(&mut game.moves) {
            for (variable, set) in &mut narrow.choices {
                search.variable = variable.index;
                if let Set::Range(_, high) = set
                    && Node::Num(high).reads_slot(|slot| slot == 0)
                    && let Some(cap) = search.cap_of_move(rule)
                {
                    **high = Num::Call(Function::Min, vec![(**high).clone(), cap], Span::default());
                }
            }
        }
        game
    }
}

struct Search {
    /// The index of the variable to be capped.
    variable: usize,
    nodes: usize,
}

impl Search {
    fn cap_of_move(&mut self, rule: &Move) -> Option<Num> {
        let mut later = rule.choices[self.variable + 1..].iter();
        later.all(|(_, set)| self.never_fails(Node::Set(set))).then_some(())?;
        self.cap(rule.guard.as_ref()?)
    }

    fn cap(&mut self, condition: &Cond) -> Option<Num> {
        self.count()?;
        match condition {
            Cond::Or(parts) => {
                join(Function::Max, parts.iter().map(|part| self.cap(part)).collect::<Option<_>>()?)
            }
            Cond::And(parts) => {
                let mut caps = Vec::new();
                for part in parts {
                    caps.extend(self.cap(part));
                    // An error in this part would come before any later part is false.
                    if !self.never_fails(Node::Cond(part)) {
                        break;
                    }
                }
                join(Function::Min, caps)
            }
            _ if !self.never_fails(Node::Cond(condition)) => None,
            Cond::Compare(first, links) => {
                use Comparison::{AtLeast, AtMost, Equal, Greater, Less};
                let cap = |(left, comparison, right)| match comparison {
                    Equal | AtMost | Less if self.is_variable(left) => self.known(right),
                    Equal | AtLeast | Greater if self.is_variable(right) => self.known(left),
                    _ => None,
                };
                join(Function::Min, pairs(first, links).filter_map(cap).collect())
            }
            Cond::In(value, set) if self.is_variable(value) => self.cap_of_set(set),
            _ => None,
        }
    }

    fn cap_of_set(&self, set: &Set) -> Option<Num> {
        match set {
            Set::One(member) => self.known(member),
            Set::Range(_, high) => self.known(high),
            Set::List(items) => join(
                Function::Max,
                items.iter().map(|it| self.cap_of_set(it)).collect::<Option<_>>()?,
            ),
            Set::Named(_, definition) => self.cap_of_set(definition),
            _ => None,
        }
    }

    fn is_variable(&self, number: &Num) -> bool {
        matches!(number, Num::Local(local) if local.index == self.variable)
    }

    /// The number, if it has its value before the variable is chosen.
    fn known(&self, number: &Num) -> Option<Num> {
        (!Node::Num(number).reads_local(|index| index >= self.variable)).then(|| number.clone())
    }

    fn count(&mut self) -> Option<()> {
        self.nodes += 1;
        (self.nodes <= MAX_NODES).then_some(())
    }

    /// Whether the expression is plainly free of errors, whatever it reads.
    fn never_fails(&mut self, node: Node) -> bool {
        let exceeds = |number: &Num, floor: i32| matches!(number, Num::Literal(value, _) if *value > floor.into());
        let plain = match node {
            Node::Set(Set::One(_)) => true,
            _ if self.count().is_none() => false,
            Node::Num(Num::Binary(operator, _, right, _)) => match operator {
                Operator::Add | Operator::Subtract | Operator::Multiply => true,
                Operator::Divide | Operator::Remainder | Operator::Power => exceeds(right, 0),
            },
            Node::Num(Num::Call(function, ..)) => {
                use Function::{Abs, Gcd, Max, Min, Negate};
                matches!(function, Negate | Min | Max | Abs | Gcd)
            }
            Node::Num(Num::Element(..) | Num::Item(..) | Num::Fold(..)) => false,
            Node::Cond(Cond::Test(Test::Power, arguments, _)) => exceeds(&arguments[1], 1),
            Node::Num(_) | Node::Cond(_) => true,
            Node::Set(Set::Named(_, definition)) => {
                matches!(**definition, Set::Range(..) | Set::List(_))
                    && self.never_fails(Node::Set(definition))
            }
            Node::Set(set) => matches!(set, Set::Range(..) | Set::List(_)),
        };
        plain && node.children().into_iter().all(|child| self.never_fails(child))
    }
}

/// The least or the greatest of the numbers, if there are any.
fn join(function: Function, mut numbers: Vec<Num>) -> Option<Num> {
    if numbers.len() < 2 {
        numbers.pop()
    } else {
        Some(Num::Call(function, numbers, Span::default()))
    }
}
