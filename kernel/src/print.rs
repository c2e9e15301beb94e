//! The canonical text of a game and of its parts. Reading it back gives the same game.

use std::fmt::{self, Display, Formatter};

use crate::game::{Bounds, Effect, Ending, Move, Outcome, Param, Variable};
use crate::syntax::Level;
use crate::term::{Builtin, Comparison, Cond, Function, Node, Num, Operator, Set};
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
            Node::Num(Num::Call(Function::Negate, ..)) => Level::Sign,
            Node::Num(Num::Literal(value, None)) if value.is_negative() => Level::Sign,
            Node::Num(_) | Node::Set(_) => Level::Atom,
        };
        if level < self.1 { write!(f, "({})", self.0) } else { self.0.fmt(f) }
    }
}

impl Display for Node<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Node::Num(number) => number.fmt(f),
            Node::Cond(condition) => condition.fmt(f),
            Node::Set(set) => set.fmt(f),
        }
    }
}

fn call(f: &mut Formatter<'_>, builtin: Builtin, arguments: &[Num]) -> fmt::Result {
    write!(f, "{}({})", builtin.name(), comma_separated(arguments))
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
            Num::Literal(value, None) => write!(f, "{value}"),
            Num::Literal(_, Some(name)) | Num::Param(name, _) | Num::Variable(name, _) => {
                f.write_str(name)
            }
            Num::Local(local) => f.write_str(&local.name),
            Num::Element(array, index, _) => write!(f, "{}[{index}]", array.name),
            Num::Item(list, index, _) => write!(f, "{list}[{index}]"),
            Num::Binary(operator, a, b, _) => {
                let (_, left, right) = operator.levels();
                let gap = if *operator == Operator::Power { "" } else { " " };
                write!(f, "{}{gap}{}{gap}{}", number(a, left), operator.sign(), number(b, right))
            }
            Num::If(test, yes, no) => write!(f, "if {test} then {yes} else {no}"),
            Num::Call(Function::Negate, inner, _) => {
                write!(f, "-{}", number(&inner[0], Level::Sign))
            }
            Num::Call(function, arguments, _) => call(f, Builtin::Function(*function), arguments),
            Num::Fold(fold, set, _) => write!(f, "{}({set})", Builtin::Fold(*fold).name()),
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
            Cond::Test(test, arguments, _) => call(f, Builtin::Test(*test), arguments),
            Cond::Quantified { every, variable, source, body } => {
                let (source, filter) = source.unfiltered(variable);
                let word = if *every { "all" } else { "any" };
                write!(f, "{word}({body} for {} in {source}", variable.name)?;
                filter.iter().try_for_each(|filter| write!(f, " if {filter}"))?;
                f.write_str(")")
            }
        }
    }
}

impl Display for Set {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Set::One(member) => member.fmt(f),
            Set::Range(low, high) => range(f, low, high),
            Set::List(items) => write!(f, "{{{}}}", comma_separated(items)),
            Set::Comprehension { value, variable, source, filter } => {
                write!(f, "{{{value} for {} in {source}", variable.name)?;
                filter.iter().try_for_each(|filter| write!(f, " if {filter}"))?;
                f.write_str("}")
            }
            Set::Param(name, _) | Set::Named(name, _) => f.write_str(name),
            Set::Array(array) => f.write_str(&array.name),
            Set::Call(listing, arguments, _) => call(f, Builtin::Listing(*listing), arguments),
            Set::If(test, yes, no) => write!(f, "if {test} then {yes} else {no}"),
        }
    }
}

impl Display for Effect {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Effect::Assign { target, operator, value, span } => {
                write!(f, "{} {}= {value}", target.read(*span), operator.map_or("", Operator::sign))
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
        match self.definition.node() {
            Node::Set(Set::List(items)) if self.is_list => {
                write!(f, "param {} = [{}]", self.name, comma_separated(items))
            }
            definition => write!(f, "param {} = {definition}", self.name),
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
        let mut effects = Vec::from_iter(self.effects.iter().map(Effect::to_string));
        // After the sizes of a `leave`, `gain -1` could be read as one more.
        let place = if matches!(self.effects[..], [Effect::Leave(_)]) { 0 } else { effects.len() };
        self.gain.iter().for_each(|gain| effects.insert(place, format!("gain {gain}")));
        match effects.as_slice() {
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
        if self.has_scores() {
            return self.endings.iter().try_for_each(|it| writeln!(f, "end if {}", it.condition));
        }
        self.endings.iter().try_for_each(|ending| writeln!(f, "{ending}"))?;
        match self.stuck {
            Outcome::PreviousWins => Ok(()),
            stuck => writeln!(f, "stuck: {stuck}"),
        }
    }
}
