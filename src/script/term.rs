//! The terms that Lean and Coq share, and how each of the two writes them.
//!
//! Every number is an integer (`Int`, `Z`), and every condition a decidable proposition.

use kernel::Int;
use kernel::term::{Comparison, Operator};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assistant {
    Lean,
    Coq,
}

impl Assistant {
    /// The Lean spelling or the Coq one.
    pub fn spell<T>(self, lean: T, coq: T) -> T {
        match self {
            Assistant::Lean => lean,
            Assistant::Coq => coq,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    Number(Int),
    /// A bound variable that is an integer, or a list of them.
    Variable(String),
    /// A bound variable that Lean has as a natural number.
    Natural(String),
    /// A field of the position `p`.
    Field(String),
    /// A function or constant of the script, with its arguments.
    Apply(String, Vec<Term>),
    /// A constructor of one of the script's types, with its arguments.
    Construct(String, Vec<Term>),
    Negate(Box<Term>),
    /// The exponent of `Power` is a number that is not negative.
    Arithmetic(Operator, Box<Term>, Box<Term>),
    Min(Box<Term>, Box<Term>),
    Max(Box<Term>, Box<Term>),
    Compare(Comparison, Box<Term>, Box<Term>),
    Member(Box<Term>, Box<Term>),
    Not(Box<Term>),
    /// `True` when empty.
    And(Vec<Term>),
    /// `False` when empty.
    Or(Vec<Term>),
    Implies(Box<Term>, Box<Term>),
    Iff(Box<Term>, Box<Term>),
    If(Box<Term>, Box<Term>, Box<Term>),
    Function(String, Box<Term>),
    /// With its variable: a `Variable` for an integer, or a `Natural`.
    Exists(Box<Term>, Box<Term>),
    List(Vec<Term>),
    /// The empty list when empty.
    Append(Vec<Term>),
    /// A position, with every field.
    Record(Vec<(String, Term)>),
}

/// How tightly a term binds, from loosest to tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Open,
    Iff,
    Implies,
    Or,
    And,
    Not,
    Relation,
    Append,
    Sum,
    Product,
    Power,
    Application,
    Atom,
}

impl Term {
    pub fn number(value: impl Into<Int>) -> Term {
        Term::Number(value.into())
    }

    pub fn apply(function: &str, arguments: impl IntoIterator<Item = Term>) -> Term {
        Term::Apply(function.to_string(), arguments.into_iter().collect())
    }

    pub fn constructor(name: impl ToString) -> Term {
        Term::Construct(name.to_string(), Vec::new())
    }

    pub fn arithmetic(self, operator: Operator, right: Term) -> Term {
        Term::Arithmetic(operator, Box::new(self), Box::new(right))
    }

    pub fn compare(self, comparison: Comparison, right: Term) -> Term {
        Term::Compare(comparison, Box::new(self), Box::new(right))
    }

    pub fn member_of(self, list: Term) -> Term {
        Term::Member(Box::new(self), Box::new(list))
    }

    pub fn negation(self) -> Term {
        Term::Not(Box::new(self))
    }

    pub fn implies(self, conclusion: Term) -> Term {
        Term::Implies(Box::new(self), Box::new(conclusion))
    }

    pub fn iff(self, other: Term) -> Term {
        Term::Iff(Box::new(self), Box::new(other))
    }

    /// That some value of this variable makes the body true.
    pub fn exists(self, body: Term) -> Term {
        Term::Exists(Box::new(self), Box::new(body))
    }

    pub fn choose(self, yes: Term, no: Term) -> Term {
        Term::If(Box::new(self), Box::new(yes), Box::new(no))
    }

    pub fn between(self, low: Term, high: Term) -> Term {
        let above = low.compare(Comparison::AtMost, self.clone());
        Term::And(vec![above, self.compare(Comparison::AtMost, high)])
    }

    /// The terms directly inside this one.
    pub fn parts(&mut self) -> Vec<&mut Term> {
        match self {
            Term::Apply(_, all) | Term::Construct(_, all) | Term::List(all) => {
                all.iter_mut().collect()
            }
            Term::And(all) | Term::Or(all) | Term::Append(all) => all.iter_mut().collect(),
            Term::Negate(inner) | Term::Not(inner) | Term::Function(_, inner) => vec![inner],
            Term::Arithmetic(_, a, b) | Term::Compare(_, a, b) | Term::Member(a, b) => vec![a, b],
            Term::Min(a, b) | Term::Max(a, b) | Term::Implies(a, b) | Term::Iff(a, b) => vec![a, b],
            Term::If(test, yes, no) => vec![test, yes, no],
            Term::Record(fields) => fields.iter_mut().map(|(_, value)| value).collect(),
            _ => Vec::new(),
        }
    }

    /// How many of the terms inside this one, itself included, pass the test.
    pub fn count(&self, test: &impl Fn(&Term) -> bool) -> usize {
        let inside: usize = self.clone().parts().into_iter().map(|part| part.count(test)).sum();
        inside + usize::from(test(self))
    }

    /// With this player in place of the one to move at `p`.
    pub fn with_turn(mut self, turn: &Term) -> Term {
        if matches!(&self, Term::Field(name) if name == "turn") {
            return turn.clone();
        }
        for part in self.parts() {
            *part = part.clone().with_turn(turn);
        }
        self
    }

    /// Lean reads `2 - 3 < 0` in the natural numbers unless some part is known to be an integer.
    fn is_surely_integer(&self) -> bool {
        match self {
            Term::Variable(_) | Term::Natural(_) | Term::Field(_) => true,
            Term::Apply(..) | Term::Construct(..) => true,
            Term::Negate(inner) | Term::Arithmetic(Operator::Power, inner, _) => {
                inner.is_surely_integer()
            }
            Term::Arithmetic(_, a, b) => a.is_surely_integer() || b.is_surely_integer(),
            _ => false,
        }
    }

    pub fn text(&self, assistant: Assistant) -> String {
        self.within(Level::Open, assistant)
    }

    /// The term as the argument of a function.
    pub fn argument(&self, assistant: Assistant) -> String {
        self.within(Level::Atom, assistant)
    }

    fn within(&self, context: Level, assistant: Assistant) -> String {
        let (level, text) = self.write(assistant);
        if level < context { format!("({text})") } else { text }
    }

    fn write(&self, to: Assistant) -> (Level, String) {
        let infix = |level, a: &Term, left, sign: &str, b: &Term, right| {
            (level, format!("{} {sign} {}", a.within(left, to), b.within(right, to)))
        };
        let chain = |level, parts: &[Term], sign: &str, empty: &str, inner| match parts {
            [] => (Level::Atom, empty.to_string()),
            [only] => only.write(to),
            _ => (level, join(parts, inner, sign, to)),
        };
        let call = |name: &str, arguments: &[&Term]| {
            let words = arguments.iter().map(|argument| format!(" {}", argument.argument(to)));
            let level = if arguments.is_empty() { Level::Atom } else { Level::Application };
            (level, format!("{name}{}", words.collect::<String>()))
        };
        let integer = |term: &Term, known: bool| match to == Assistant::Lean && !known {
            true => format!("({} : Int)", term.text(to)),
            false => term.within(Level::Sum, to),
        };
        match self {
            Term::Number(value) if value.is_negative() => (Level::Atom, format!("({value})")),
            Term::Number(value) => (Level::Atom, value.to_string()),
            Term::Variable(name) => (Level::Atom, name.clone()),
            Term::Natural(name) => (Level::Atom, to.spell(format!("({name} : Int)"), name.clone())),
            Term::Field(name) => to.spell(
                (Level::Atom, format!("p.{name}")),
                (Level::Application, format!("{name} p")),
            ),
            Term::Apply(name, arguments) => call(name, &Vec::from_iter(arguments)),
            Term::Construct(name, arguments) => {
                call(&format!("{}{name}", to.spell(".", "")), &Vec::from_iter(arguments))
            }
            Term::Negate(inner) => (Level::Atom, format!("(-{})", inner.argument(to))),
            Term::Arithmetic(operator, a, b) => match operator {
                Operator::Add | Operator::Subtract => {
                    infix(Level::Sum, a, Level::Sum, operator.sign(), b, Level::Product)
                }
                Operator::Power => infix(Level::Power, a, Level::Application, "^", b, Level::Atom),
                Operator::Remainder => {
                    infix(Level::Product, a, Level::Product, to.spell("%", "mod"), b, Level::Power)
                }
                _ => infix(Level::Product, a, Level::Product, operator.sign(), b, Level::Power),
            },
            Term::Min(a, b) => call(to.spell("min", "Z.min"), &[a, b]),
            Term::Max(a, b) => call(to.spell("max", "Z.max"), &[a, b]),
            Term::Compare(comparison, a, b) => {
                let left = integer(a, a.is_surely_integer() || b.is_surely_integer());
                (
                    Level::Relation,
                    format!("{left} {} {}", sign(*comparison, to), b.within(Level::Sum, to)),
                )
            }
            Term::Member(value, list) if to == Assistant::Coq => call("In", &[value, list]),
            Term::Member(value, list) => {
                let value = integer(value, value.is_surely_integer());
                (Level::Relation, format!("{value} ∈ {}", list.within(Level::Append, to)))
            }
            Term::Not(inner) => (
                Level::Not,
                format!("{} {}", to.spell("¬", "~"), inner.within(Level::Application, to)),
            ),
            Term::And(parts) => {
                chain(Level::And, parts, to.spell(" ∧ ", " /\\ "), "True", Level::Not)
            }
            Term::Or(parts) => {
                chain(Level::Or, parts, to.spell(" ∨ ", " \\/ "), "False", Level::Not)
            }
            Term::Implies(a, b) => {
                infix(Level::Implies, a, Level::Or, to.spell("→", "->"), b, Level::Implies)
            }
            // The two assistants bind `↔` differently against `→`, so it is always bracketed there.
            Term::Iff(a, b) => infix(Level::Iff, a, Level::Or, to.spell("↔", "<->"), b, Level::Or),
            Term::If(test, yes, no) => {
                let test =
                    to.spell(test.within(Level::Or, to), format!("decide {}", test.argument(to)));
                (
                    Level::Open,
                    format!("if {test} then {} else {}", yes.within(Level::Iff, to), no.text(to)),
                )
            }
            Term::Function(name, body) => (Level::Open, format!("fun {name} => {}", body.text(to))),
            Term::Exists(variable, body) => {
                let binder = match &**variable {
                    Term::Natural(name) => format!("{name} : {}", to.spell("Nat", "nat")),
                    other => format!("{} : {}", other.text(to), to.spell("Int", "Z")),
                };
                (Level::Open, format!("{} {binder}, {}", to.spell("∃", "exists"), body.text(to)))
            }
            Term::List(items) => {
                (Level::Atom, format!("[{}]", join(items, Level::Iff, to.spell(", ", "; "), to)))
            }
            Term::Append(parts) => chain(Level::Append, parts, " ++ ", "[]", Level::Application),
            Term::Record(fields) => {
                let fields: Vec<String> = fields
                    .iter()
                    .map(|(name, value)| format!("{name} := {}", value.within(Level::Iff, to)))
                    .collect();
                let (open, separator, close) = to.spell(("{", ", ", "}"), ("{|", "; ", "|}"));
                (Level::Atom, format!("{open} {} {close}", fields.join(separator)))
            }
        }
    }
}

fn join(parts: &[Term], level: Level, separator: &str, to: Assistant) -> String {
    parts.iter().map(|part| part.within(level, to)).collect::<Vec<_>>().join(separator)
}

fn sign(comparison: Comparison, to: Assistant) -> &'static str {
    match comparison {
        Comparison::Equal => "=",
        Comparison::Unequal => to.spell("≠", "<>"),
        Comparison::Less => "<",
        Comparison::AtMost => to.spell("≤", "<="),
        Comparison::Greater => ">",
        Comparison::AtLeast => to.spell("≥", ">="),
    }
}
