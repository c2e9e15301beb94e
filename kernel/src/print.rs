//! The canonical text of a game and of its parts. Reading it back gives the same game.

use std::fmt::{self, Display, Formatter};

use crate::game::{Bounds, Constant, Effect, Ending, Move, Outcome, Param, Target, Variable};
use crate::syntax::Level;
use crate::term::{Comparison, Cond, Fold, Function, Item, Node, Num, Operator, Set, Test};
use crate::{Game, comma_separated};

impl Operator {
    pub fn sign(self) -> &'static str {
        match self {
            Operator::Add => "+",
            Operator::Subtract => "-",
            Operator::Multiply => "*",
            Operator::Divide => "/",
            Operator::Remainder => "%",
            Operator::Power => "^",
        }
    }
}

impl Comparison {
    pub fn sign(self) -> &'static str {
        match self {
            Comparison::Equal => "==",
            Comparison::Unequal => "!=",
            Comparison::Less => "<",
            Comparison::AtMost => "<=",
            Comparison::Greater => ">",
            Comparison::AtLeast => ">=",
        }
    }
}

/// An expression in a place that needs at least this level, in brackets if it binds less tightly.
struct Operand<'a>(Node<'a>, Level);

fn number(number: &Num, least: Level) -> Operand<'_> {
    Operand(Node::Num(number), least)
}

impl Display for Operand<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let level = match self.0 {
            Node::Num(Num::If(..)) | Node::Cond(Cond::If(..)) | Node::Set(Set::If(..)) => {
                Level::Choice
            }
            Node::Cond(Cond::Or(_)) => Level::Or,
            Node::Cond(Cond::And(_)) => Level::And,
            // A condition is never the operand of anything tighter than `not`.
            Node::Cond(_) => Level::Not,
            Node::Set(Set::Range(..)) => Level::Range,
            Node::Num(Num::Binary(operator, ..)) => operator.levels().0,
            Node::Num(Num::Negate(_)) => Level::Sign,
            Node::Num(Num::Literal(value)) if value.is_negative() => Level::Sign,
            Node::Num(_) | Node::Set(_) => Level::Atom,
        };
        let inner: &dyn Display = match self.0 {
            Node::Num(number) => number,
            Node::Cond(condition) => condition,
            Node::Set(set) => set,
        };
        if level < self.1 { write!(f, "({inner})") } else { write!(f, "{inner}") }
    }
}

fn range(f: &mut Formatter<'_>, low: &Num, high: &Num) -> fmt::Result {
    write!(f, "{}..{}", number(low, Level::Sum), number(high, Level::Sum))
}

fn membership(f: &mut Formatter<'_>, value: &Num, word: &str, set: &Set) -> fmt::Result {
    write!(f, "{} {word} {}", number(value, Level::Sum), Operand(Node::Set(set), Level::Range))
}

fn joined(f: &mut Formatter<'_>, parts: &[Cond], word: &str, least: Level) -> fmt::Result {
    for (index, part) in parts.iter().enumerate() {
        write!(f, "{}{}", if index == 0 { "" } else { word }, Operand(Node::Cond(part), least))?;
    }
    Ok(())
}

impl Display for Num {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Num::Literal(value) => write!(f, "{value}"),
            Num::Param(name, _) | Num::Variable(name, _) => f.write_str(name),
            Num::Local(local) => f.write_str(&local.name),
            Num::Element(array, index, _) => write!(f, "{}[{index}]", array.name),
            Num::Negate(inner) => write!(f, "-{}", number(inner, Level::Sign)),
            Num::Binary(operator, a, b, _) => {
                let (_, left, right) = operator.levels();
                let gap = if *operator == Operator::Power { "" } else { " " };
                write!(f, "{}{gap}{}{gap}{}", number(a, left), operator.sign(), number(b, right))
            }
            Num::If(test, yes, no) => write!(f, "if {test} then {yes} else {no}"),
            Num::Call(function, arguments, _) => {
                let name = match function {
                    Function::Min => "min",
                    Function::Max => "max",
                    Function::Abs => "abs",
                    Function::Gcd => "gcd",
                    Function::Isqrt => "isqrt",
                    Function::PowerPart => "power_part",
                    Function::FibonacciPart => "fibonacci_part",
                    Function::Golden => "golden",
                    Function::Xor => "xor",
                };
                write!(f, "{name}({})", comma_separated(arguments))
            }
            Num::Fold(fold, set, _) => {
                let name = match fold {
                    Fold::Min => "min",
                    Fold::Max => "max",
                    Fold::Sum => "sum",
                    Fold::Size => "size",
                };
                write!(f, "{name}({set})")
            }
        }
    }
}

impl Display for Cond {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Cond::Compare(first, links) => {
                write!(f, "{}", number(first, Level::Sum))?;
                links.iter().try_for_each(|(comparison, next)| {
                    write!(f, " {} {}", comparison.sign(), number(next, Level::Sum))
                })
            }
            Cond::In(value, set) => membership(f, value, "in", set),
            Cond::Turn(player) => write!(f, "turn == {player}"),
            Cond::Not(inner) => match &**inner {
                Cond::In(value, set) => membership(f, value, "not in", set),
                inner => write!(f, "not {}", Operand(Node::Cond(inner), Level::Not)),
            },
            Cond::And(parts) => joined(f, parts, " and ", Level::And),
            Cond::Or(parts) => joined(f, parts, " or ", Level::Or),
            Cond::If(test, yes, no) => write!(f, "if {test} then {yes} else {no}"),
            Cond::Test(test, arguments, _) => {
                let name = match test {
                    Test::Prime => "is_prime",
                    Test::Square => "is_square",
                    Test::Fibonacci => "is_fibonacci",
                    Test::Power => "is_power",
                };
                write!(f, "{name}({})", comma_separated(arguments))
            }
        }
    }
}

impl Display for Set {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Set::Range(low, high) => range(f, low, high),
            Set::List(items) => write!(f, "{{{}}}", comma_separated(items)),
            Set::Comprehension { value, variable, source, filter } => {
                write!(f, "{{{value} for {} in {source}", variable.name)?;
                filter.iter().try_for_each(|filter| write!(f, " if {filter}"))?;
                f.write_str("}")
            }
            Set::Param(name, _) => f.write_str(name),
            Set::Array(array) => f.write_str(&array.name),
            Set::Divisors(value, _) => write!(f, "divisors({value})"),
            Set::Digits(value, None, _) => write!(f, "digits({value})"),
            Set::Digits(value, Some(base), _) => write!(f, "digits({value}, {base})"),
            Set::If(test, yes, no) => write!(f, "if {test} then {yes} else {no}"),
        }
    }
}

impl Display for Item {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Item::One(value) => value.fmt(f),
            Item::Range(low, high) => range(f, low, high),
        }
    }
}

impl Display for Effect {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Effect::Assign { target, operator, value, .. } => {
                match target {
                    Target::Variable(name, _) => f.write_str(name)?,
                    Target::Element(array, index) => write!(f, "{}[{index}]", array.name)?,
                }
                write!(f, " {}= {value}", operator.map_or("", Operator::sign))
            }
            Effect::Leave(sizes) => write!(f, "leave {}", comma_separated(sizes)),
        }
    }
}

impl Display for Outcome {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::PreviousWins => f.write_str("previous wins"),
            Outcome::NextWins => f.write_str("next wins"),
            Outcome::Wins(player) => write!(f, "{player} wins"),
            Outcome::Draw => f.write_str("draw"),
        }
    }
}

impl Display for Bounds {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        range(f, &self.written.0, &self.written.1)
    }
}

/// The declaration without its first word, which the variable does not know.
impl Display for Variable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.indices.iter().try_for_each(|indices| write!(f, "[{indices}]"))?;
        self.range.iter().try_for_each(|range| write!(f, " in {range}"))?;
        if self.start.is_empty() {
            Ok(())
        } else {
            write!(f, " = {}", comma_separated(&self.start))
        }
    }
}

impl Display for Param {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.definition {
            Constant::Number(number, _) => write!(f, "param {} = {number}", self.name),
            Constant::Set(set) => write!(f, "param {} = {set}", self.name),
        }
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "move {}", self.name)?;
        for (index, (variable, set)) in self.choices.iter().enumerate() {
            write!(f, "{} {} in {set}", if index == 0 { "" } else { "," }, variable.name)?;
        }
        self.guard.iter().try_for_each(|guard| write!(f, " if {guard}"))?;
        match self.effects.as_slice() {
            [] => f.write_str(": nothing"),
            effects => write!(f, ": {}", comma_separated(effects)),
        }
    }
}

impl Display for Ending {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "end if {}: {}", self.condition, self.outcome)
    }
}

impl Display for Game {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.title.iter().try_for_each(|title| writeln!(f, "game \"{title}\""))?;
        self.players.iter().try_for_each(|[a, b]| writeln!(f, "players \"{a}\", \"{b}\""))?;
        self.params.iter().try_for_each(|param| writeln!(f, "{param}"))?;
        self.piles.iter().try_for_each(|pile| writeln!(f, "pile {pile}"))?;
        self.heaps.iter().try_for_each(|heaps| writeln!(f, "heaps {heaps}"))?;
        self.memory.iter().try_for_each(|memory| writeln!(f, "memory {memory}"))?;
        self.assumptions.iter().try_for_each(|(condition, _)| writeln!(f, "assume {condition}"))?;
        self.moves.iter().try_for_each(|rule| writeln!(f, "{rule}"))?;
        self.endings.iter().try_for_each(|ending| writeln!(f, "{ending}"))?;
        match self.stuck {
            Outcome::PreviousWins => Ok(()),
            stuck => writeln!(f, "stuck: {stuck}"),
        }
    }
}
