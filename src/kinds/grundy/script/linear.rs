//! The rules whose moves an arithmetic tactic can hold against an octal code.

use kernel::Game;
use kernel::game::{Effect, Move};
use kernel::term::{Cond, Function, Node, Num, Operator, Set};

/// Whether the rules use only sums, multiples, division by numerals, `min`, `max` and `if`, with
/// moves that choose from ranges and lists.
pub fn is_linear(game: &Game) -> bool {
    fn awkward(node: Node) -> bool {
        let numeral = |number: &Num| matches!(number, Num::Literal(..));
        match node {
            Node::Num(Num::Binary(Operator::Multiply, a, b, _)) => !numeral(a) && !numeral(b),
            Node::Num(Num::Binary(Operator::Divide | Operator::Remainder, _, b, _)) => !numeral(b),
            Node::Num(Num::Binary(operator, ..)) => *operator == Operator::Power,
            Node::Num(Num::Call(function, ..)) => {
                !matches!(function, Function::Negate | Function::Min | Function::Max)
            }
            Node::Num(Num::Element(..) | Num::Fold(..))
            | Node::Cond(Cond::Test(..) | Cond::Quantified { .. }) => true,
            Node::Set(Set::Named(_, definition)) => {
                Node::Set(definition).descendants().any(awkward)
            }
            Node::Set(set) => !matches!(set, Set::One(_) | Set::Range(..) | Set::List(_)),
            Node::Num(_) | Node::Cond(_) => false,
        }
    }
    let scales = |effect: &Effect| {
        matches!(
            effect,
            Effect::Assign { operator: Some(Operator::Multiply | Operator::Divide), .. }
        )
    };
    game.variables().all(|variable| variable.indices.is_none())
        && !game.moves.iter().flat_map(|rule: &Move| &rule.effects).any(scales)
        && !game.expressions().flat_map(Node::descendants).any(awkward)
}
