//! The one translation of the rules' expressions, for both assistants.
//!
//! A param that is left free is a name. Where the rules are in error a term has some value or
//! other, which does not matter: the checker has shown that play never gets there.

use kernel::term::{
    Array, Comparison, Cond, Fold, Function, Listing, Local, Node, NodeMut, Num, Operator, Set,
    Test, pairs,
};
use kernel::{Int, Player, Span};

use super::names::{Names, Role};
use super::term::Term;

pub struct Translator<'a> {
    pub names: &'a Names,
    /// The term for each pile and memory in scope, with its first slot. An array is one list.
    pub variables: Vec<(usize, Term)>,
}

impl Translator<'_> {
    pub fn variable(&self, slot: usize) -> Term {
        let found = self.variables.iter().find(|(first, _)| *first == slot);
        found.expect("the resolver allows only variables that are in scope").1.clone()
    }

    pub fn local(&self, local: &Local) -> String {
        self.names.of(Role::Bound, &local.name)
    }

    /// The place of an element in its list, counted from 0.
    pub fn offset(&self, array: &Array, index: &Num) -> Term {
        match self.number(index) {
            Term::Number(index) => Term::Number(&index - &array.low),
            index if array.low.is_zero() => index,
            index => index.arithmetic(Operator::Subtract, Term::Number(array.low.clone())),
        }
    }

    pub fn number(&self, expression: &Num) -> Term {
        match expression {
            Num::Literal(value, _) => Term::Number(value.clone()),
            Num::Param(name, _) => Term::Variable(self.names.of(Role::Param, name)),
            Num::Variable(_, slot) => self.variable(*slot),
            Num::Local(local) => Term::Variable(self.local(local)),
            Num::Element(array, index, _) => {
                item_at(self.variable(array.slot), self.offset(array, index))
            }
            Num::Item(list, index, _) => {
                let offset = match self.number(index) {
                    Term::Number(index) => Term::Number(&index - &Int::ONE),
                    index => index.arithmetic(Operator::Subtract, Term::number(1)),
                };
                item_at(self.list(list), offset)
            }
            Num::Binary(operator, left, right, _) => match (operator, self.number(right)) {
                (Operator::Power, right) if !is_small_natural(&right) => {
                    Term::apply("toPower", [self.number(left), right])
                }
                (_, right) => self.number(left).arithmetic(*operator, right),
            },
            Num::If(test, yes, no) => {
                self.condition(test).choose(self.number(yes), self.number(no))
            }
            Num::Call(function, arguments, _) => self.call(*function, arguments),
            Num::Fold(fold, set, _) => {
                let name = match fold {
                    Fold::Min => "leastOf",
                    Fold::Max => "greatestOf",
                    Fold::Sum => "sumOf",
                    Fold::Xor => "xorOfList",
                    Fold::Size => "sizeOfList",
                };
                Term::apply(name, [self.list(set)])
            }
        }
    }

    fn call(&self, function: Function, arguments: &[Num]) -> Term {
        let first = self.number(&arguments[0]);
        let rest = arguments[1..].iter().map(|argument| self.number(argument));
        match function {
            Function::Negate => Term::Negate(Box::new(first)),
            Function::Abs => Term::apply("absOf", [first]),
            Function::Isqrt => Term::apply("squareRoot", [first]),
            Function::PowerPart => Term::apply("powerPart", [first].into_iter().chain(rest)),
            Function::FloorPower => Term::apply("floorPower", [first].into_iter().chain(rest)),
            Function::OddPart => Term::apply("oddPart", [first]),
            Function::PrimeFactorCount => Term::apply("primeFactorCount", [first]),
            Function::LeastPrimeFactor => {
                let name =
                    if arguments.len() == 1 { "leastPrimeFactor" } else { "primeFactorNotOne" };
                Term::apply(name, [first].into_iter().chain(rest))
            }
            Function::FibonacciPart => Term::apply("fibonacciPart", [first]),
            Function::Golden => Term::apply("goldenMultiple", [first]),
            Function::Min => rest.fold(first, |a, b| Term::Min(Box::new(a), Box::new(b))),
            Function::Max => rest.fold(first, |a, b| Term::Max(Box::new(a), Box::new(b))),
            Function::Gcd => rest.fold(first, |a, b| Term::apply("gcdOf", [a, b])),
            Function::Xor => rest.fold(first, |a, b| Term::apply("xorOf", [a, b])),
        }
    }

    pub fn condition(&self, condition: &Cond) -> Term {
        let all = |parts: &[Cond]| parts.iter().map(|part| self.condition(part)).collect();
        match condition {
            Cond::Compare(first, links) => {
                let link =
                    |(left, sign, right)| self.number(left).compare(sign, self.number(right));
                Term::And(pairs(first, links).map(link).collect())
            }
            Cond::In(value, set) => self.membership(&self.number(value), set),
            Cond::Turn(player) => turn_is(*player),
            Cond::Not(inner) => self.condition(inner).negation(),
            Cond::And(parts) => Term::And(all(parts)),
            Cond::Or(parts) => Term::Or(all(parts)),
            Cond::If(test, yes, no) => self.either(test, self.condition(yes), self.condition(no)),
            Cond::Test(test, arguments, _) => {
                let name = match test {
                    Test::Prime => "IsPrime",
                    Test::Square => "IsSquare",
                    Test::Fibonacci => "IsFibonacci",
                    Test::Power => "IsPower",
                    Test::PrimePower => "IsPrimePower",
                };
                Term::apply(name, arguments.iter().map(|argument| self.number(argument)))
            }
            Cond::Quantified { every, variable, source, body } => self
                .member_by_member(*every, variable, source, body)
                .unwrap_or_else(|| self.by_counting(*every, variable, source, body)),
        }
    }

    /// `all` or `any` over a short list as a conjunction or disjunction, which tactics understand.
    fn member_by_member(
        &self,
        every: bool,
        variable: &Local,
        source: &Set,
        body: &Cond,
    ) -> Option<Term> {
        let (source, filter) = source.unfiltered(variable);
        // Nested ones would multiply the text.
        let mut inside =
            filter.into_iter().chain([body]).flat_map(|it| Node::Cond(it).descendants());
        if inside.any(|node| matches!(node, Node::Cond(Cond::Quantified { .. }))) {
            return None;
        }
        let instance = |member: &Num| {
            let at_member = |condition: &Cond| {
                let mut condition = condition.clone();
                substitute(NodeMut::Cond(&mut condition), variable, member);
                self.condition(&condition)
            };
            match (filter.map(at_member), at_member(body)) {
                (None, holds) => holds,
                (Some(kept), holds) if every => Term::Or(vec![kept.negation(), holds]),
                (Some(kept), holds) => Term::And(vec![kept, holds]),
            }
        };
        let parts = few_members(source)?.iter().map(instance).collect();
        Some(if every { Term::And(parts) } else { Term::Or(parts) })
    }

    /// `all` by the number of exceptions, or `any` by the number of examples.
    fn by_counting(&self, every: bool, variable: &Local, source: &Set, body: &Cond) -> Term {
        let (test, sign) = match every {
            true => (Cond::Not(Box::new(body.clone())), Comparison::Equal),
            false => (body.clone(), Comparison::Greater),
        };
        let deciding = self.list(&source.clone().filtered(variable, test));
        Term::apply("sizeOfList", [deciding]).compare(sign, Term::number(0))
    }

    fn either(&self, test: &Cond, yes: Term, no: Term) -> Term {
        let test = self.condition(test);
        Term::Or(vec![Term::And(vec![test.clone(), yes]), Term::And(vec![test.negation(), no])])
    }

    /// Ranges become inequalities, so that no long list is built to test one number.
    fn membership(&self, value: &Term, set: &Set) -> Term {
        match set {
            Set::One(member) => value.clone().compare(Comparison::Equal, self.number(member)),
            Set::Range(low, high) => value.clone().between(self.number(low), self.number(high)),
            Set::List(items) => {
                Term::Or(items.iter().map(|it| self.membership(value, it)).collect())
            }
            Set::Named(_, definition) if matches!(**definition, Set::Range(..) | Set::List(_)) => {
                self.membership(value, definition)
            }
            Set::If(test, yes, no) => {
                self.either(test, self.membership(value, yes), self.membership(value, no))
            }
            _ => value.clone().member_of(self.list(set)),
        }
    }

    /// That a move's variable is in its set: two inequalities where [`Translator::list`] gives
    /// `fromTo`, and otherwise membership of that list.
    pub fn choice(&self, variable: &Local, set: &Set) -> Term {
        let value = Term::Variable(self.local(variable));
        match self.list(set) {
            Term::Apply(name, ends) if name == "fromTo" => {
                value.between(ends[0].clone(), ends[1].clone())
            }
            list => value.member_of(list),
        }
    }

    pub fn list(&self, set: &Set) -> Term {
        match set {
            Set::One(member) => Term::List(vec![self.number(member)]),
            Set::Range(low, high) => Term::apply("fromTo", [self.number(low), self.number(high)]),
            Set::List(items) => {
                let mut parts = Vec::new();
                for item in items {
                    match (self.list(item), parts.last_mut()) {
                        (Term::List(members), Some(Term::List(run))) => run.extend(members),
                        (list, _) => parts.push(list),
                    }
                }
                match parts.len() {
                    0 => Term::apply("fromTo", [Term::number(1), Term::number(0)]),
                    1 => parts.remove(0),
                    _ => Term::Append(parts),
                }
            }
            Set::Comprehension { value, variable, source, filter } => {
                let mut body = Term::List(vec![self.number(value)]);
                if let Some(filter) = filter {
                    body = self.condition(filter).choose(body, Term::List(Vec::new()));
                }
                self.for_each(variable, source, body)
            }
            Set::Param(name, _) => Term::Variable(self.names.of(Role::Param, name)),
            Set::Named(_, definition) => self.list(definition),
            Set::Array(array) => self.variable(array.slot),
            Set::Call(Listing::Divisors, of, _) => Term::apply("divisorsOf", [self.number(&of[0])]),
            Set::Call(Listing::Digits, of, _) => {
                let base = of.get(1).map_or(Term::number(10), |base| self.number(base));
                Term::apply("digitsOf", [self.number(&of[0]), base])
            }
            Set::If(test, yes, no) => self.condition(test).choose(self.list(yes), self.list(no)),
        }
    }

    /// The lists that `body` gives for each member of the set, joined.
    pub fn for_each(&self, variable: &Local, set: &Set, body: Term) -> Term {
        Term::apply(
            "forEach",
            [self.list(set), Term::Function(self.local(variable), Box::new(body))],
        )
    }
}

/// The members of a short array, list or range of numerals.
fn few_members(set: &Set) -> Option<Vec<Num>> {
    const MOST: usize = 16;
    let from = |low: &Int, count: usize| {
        (count <= MOST).then(|| Vec::from_iter((0..count).map(|it| Num::from(low + &it.into()))))
    };
    match set {
        Set::One(member) => Some(vec![member.clone()]),
        Set::Range(low, high) => match (&**low, &**high) {
            (Num::Literal(low, _), Num::Literal(high, _)) => {
                from(low, (&(high - low) + &Int::ONE).to_usize()?)
            }
            _ => None,
        },
        Set::List(items) => {
            let members = items.iter().map(few_members).collect::<Option<Vec<_>>>()?.concat();
            (members.len() <= MOST).then_some(members)
        }
        Set::Named(_, definition) => few_members(definition),
        Set::Array(array) => {
            let element = |index| Num::Element(array.clone(), Box::new(index), Span::default());
            Some(from(&array.low, array.len)?.into_iter().map(element).collect())
        }
        _ => None,
    }
}

fn substitute(node: NodeMut, variable: &Local, value: &Num) {
    match node {
        NodeMut::Num(number) if matches!(&*number, Num::Local(it) if it.index == variable.index) => {
            *number = value.clone();
        }
        _ => node.children().into_iter().for_each(|child| substitute(child, variable, value)),
    }
}

/// The item itself, where both the list and the place are spelled out.
fn item_at(list: Term, offset: Term) -> Term {
    if let (Term::List(items), Term::Number(offset)) = (&list, &offset)
        && let Some(item) = offset.to_usize().and_then(|offset| items.get(offset))
    {
        return item.clone();
    }
    Term::apply("itemAt", [list, offset])
}

pub fn turn_is(player: Player) -> Term {
    Term::Field("turn".to_string()).compare(Comparison::Equal, Term::constructor(player))
}

/// Both assistants have `^` for such an exponent, and their arithmetic tactics understand it.
fn is_small_natural(term: &Term) -> bool {
    matches!(term, Term::Number(value) if value.to_usize().is_some_and(|value| value <= 256))
}
