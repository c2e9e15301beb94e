//! Short terms in the vocabulary of a game, with one for each behaviour on a sample.

use std::collections::BTreeSet;
use std::rc::Rc;

use kernel::kinds::argument::logic::{Op, Terms};
use kernel::term::{Builtin, Cond, Function, Input, Node, Num, Set};
use kernel::{Game, Int};
use rustc_hash::FxHashMap;

use super::sample::{Sample, narrow};

/// Each function, and what a text says that gives a reason to try it.
const FAMILIES: [(&str, &str); 11] = [
    ("golden", "golden"),
    ("fibonacci", "fibonacci"),
    ("xor", "xor"),
    ("is_square", "is_square"),
    ("is_prime", "prime"),
    ("is_power", "power"),
    ("floor_power", "is_power"),
    ("power_part", "power"),
    ("odd_part", "divisors"),
    ("prime_factor_count", "prime_factor_count"),
    ("least_prime_factor", "least_prime_factor"),
];

/// The forms `a * n + b` of a pile that are tried as powers.
pub const MULTIPLES: [(i32, i32); 4] = [(2, 1), (3, 1), (3, 2), (4, 1)];

#[derive(Clone)]
pub struct Term {
    /// It can stand anywhere without further brackets.
    pub text: Rc<str>,
    pub values: Rc<[i32]>,
    /// About the number of signs that it takes to write.
    pub cost: usize,
}

impl Term {
    fn joined(
        &self,
        other: &Term,
        text: String,
        cost: usize,
        join: impl Fn(i32, i32) -> Option<i32>,
    ) -> Option<Term> {
        let mut is_defined = true;
        let value = |(a, b): (&i32, &i32)| {
            join(*a, *b).unwrap_or_else(|| {
                is_defined = false;
                0
            })
        };
        let values: Rc<[i32]> = self.values.iter().zip(other.values.iter()).map(value).collect();
        is_defined.then(|| Term { text: text.into(), values, cost: self.cost + other.cost + cost })
    }

    pub fn with(&self, sign: char, other: &Term) -> Option<Term> {
        let text = format!("({} {sign} {})", self.text, other.text);
        match sign {
            '+' => self.joined(other, text, 0, i32::checked_add),
            '-' => self.joined(other, text, 0, i32::checked_sub),
            '*' => self.joined(other, text, 1, i32::checked_mul),
            '/' => self.joined(other, text, 1, |a, b| (b > 0).then(|| a.div_euclid(b))),
            _ => self.joined(other, text, 1, |a, b| (b > 0).then(|| a.rem_euclid(b))),
        }
    }

    pub fn paired(&self, name: &str, other: &Term) -> Option<Term> {
        let text = format!("{name}({}, {})", self.text, other.text);
        match name {
            "min" => self.joined(other, text, 1, |a, b| Some(a.min(b))),
            "max" => self.joined(other, text, 1, |a, b| Some(a.max(b))),
            "gcd" => self.joined(other, text, 2, |a, b| Some(num_integer::gcd(a, b))),
            _ => self.joined(other, text, 1, |a, b| (a >= 0 && b >= 0).then_some(a ^ b)),
        }
    }

    pub fn is_constant(&self) -> bool {
        self.values.iter().all(|it| *it == self.values[0])
    }
}

#[derive(Clone)]
pub struct Vocabulary<'s> {
    pub sample: &'s Sample,
    /// The piles, the memory and the locals that vary.
    pub variables: Vec<Term>,
    pub params: Vec<Term>,
    /// Short terms in the free params alone.
    pub moduli: Vec<Term>,
    /// The numbers that the rules mention, and the bases of powers that are worth a try.
    pub constants: BTreeSet<i32>,
    pub bases: BTreeSet<i32>,
    /// What the rules ask of a position.
    pub conditions: Vec<Cond>,
    pub terms: Vec<Term>,
    pub has_primes: bool,
    /// For each of three or more piles, its remainder by one more than the largest number of the rules,
    /// and the nim-sum of the others' remainders.
    pub remainders: Vec<(Term, Term)>,
    /// Functions that are not to be used.
    strangers: Vec<&'static str>,
    moduli_said: Option<Vec<i32>>,
    places: FxHashMap<Rc<[i32]>, usize>,
    functions: Terms,
}

impl<'s> Vocabulary<'s> {
    /// `game` has its free params as symbols, and `locals` names those of the sample's points.
    pub fn new(game: &Game, sample: &'s Sample, locals: &[&str]) -> Vocabulary<'s> {
        let (variables, params, moduli, constants, bases, conditions, terms, places) =
            Default::default();
        let functions = Terms::new(&sample.limits);
        let mut me = Vocabulary {
            sample,
            variables,
            params,
            moduli,
            constants,
            bases,
            conditions,
            terms,
            places,
            functions,
            strangers: Vec::new(),
            remainders: Vec::new(),
            moduli_said: None,
            has_primes: speaks_of_divisors(game),
        };
        let names =
            game.heaps.as_ref().map_or_else(|| game.slot_names(), |it| vec![it.name.to_string()]);
        let slots =
            names.iter().enumerate().map(|(slot, name)| Num::Variable(name.as_str().into(), slot));
        let locals = locals
            .iter()
            .enumerate()
            .map(|(index, name)| Num::Local(kernel::term::Local { name: (*name).into(), index }));
        me.variables = slots
            .chain(locals)
            .filter_map(|it| me.of(&it, 2))
            .filter(|it| !it.is_constant())
            .collect();
        let free = game.params.iter().enumerate().filter(|(_, it)| {
            it.value.is_none() && matches!(it.definition, kernel::term::Typed::Num(_))
        });
        me.params =
            free.filter_map(|(index, it)| me.of(&Num::Param(it.name.clone(), index), 2)).collect();
        me.add(me.variables.iter().chain(&me.params).cloned().map(Some).collect::<Vec<_>>());
        me.read_rules(game);
        me.add_quantities(game.pile_slots());
        me.add_functions();
        me.add_remainders(game.pile_slots());
        me
    }

    pub fn of(&self, number: &Num, cost: usize) -> Option<Term> {
        let text = if matches!(number, Num::Binary(..) | Num::If(..)) {
            format!("({number})")
        } else {
            number.to_string()
        };
        Some(Term { text: text.into(), values: self.sample.values(number)?.into(), cost })
    }

    pub fn constant(&self, value: i32) -> Term {
        let cost = if value <= 4 || self.constants.contains(&value) { 1 } else { 2 };
        Term {
            text: value.to_string().into(),
            values: vec![value; self.sample.points.len()].into(),
            cost,
        }
    }

    /// A function or a test of a term, with a base if it takes one.
    pub fn call(&mut self, name: &str, term: &Term, base: Option<i32>) -> Option<Term> {
        let op = match Builtin::find(name, 1 + base.iter().len())? {
            Builtin::Function(function) => Op::Call(function),
            Builtin::Test(test) => Op::Test(test),
            _ => return None,
        };
        let text =
            format!("{name}({}{})", term.text, base.map_or(String::new(), |it| format!(", {it}")));
        let mut known = FxHashMap::default();
        let mut value = |argument: &i32| {
            let arguments = [*argument].into_iter().chain(base).map(Int::from);
            *known
                .entry(*argument)
                .or_insert_with(|| narrow(&self.functions.evaluate(op, arguments)?))
        };
        let values = term.values.iter().map(&mut value).collect::<Option<_>>()?;
        let strangeness = base.map_or(0, |base| {
            usize::from(base > 2) + usize::from(base > 4 && !self.constants.contains(&base))
        });
        Some(Term { text: text.into(), values, cost: term.cost + 2 + strangeness })
    }

    pub fn add(&mut self, terms: impl IntoIterator<Item = Option<Term>>) {
        for term in terms.into_iter().flatten().filter(|it| !it.is_constant()) {
            let place = *self.places.entry(term.values.clone()).or_insert(self.terms.len());
            match self.terms.get_mut(place) {
                Some(known) if term.cost < known.cost => *known = term,
                Some(_) => {}
                None => self.terms.push(term),
            }
        }
    }

    /// Drops the terms with a function that nothing in the rules or in this claim gives a reason for.
    pub fn keep_to(&mut self, claim: &str) {
        let said = format!("{} {claim}", Game { title: None, ..self.sample.games[0].clone() });
        let is_strange = |(_, hint): &(&str, &str)| !said.contains(hint);
        self.strangers = FAMILIES.into_iter().filter(is_strange).map(|(name, _)| name).collect();
        let numbers =
            claim.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse::<i32>().ok());
        let near = self.constants.iter().flat_map(|it| [*it, it + 1]);
        self.moduli_said = Some(numbers.chain(near).chain([2]).filter(|it| *it >= 2).collect());
        let terms = std::mem::take(&mut self.terms);
        self.terms = terms.into_iter().filter(|it| self.is_familiar(&it.text)).collect();
        self.places.clear();
    }

    /// Whether something that has been said is a multiple of it.
    pub fn is_familiar_modulus(&self, modulus: i32) -> bool {
        self.moduli_said.as_ref().is_none_or(|all| all.iter().any(|it| it % modulus == 0))
    }

    pub fn is_familiar(&self, text: &str) -> bool {
        !self.strangers.iter().any(|name| text.contains(name))
    }

    pub fn up_to(&self, cost: usize) -> Vec<Term> {
        self.terms.iter().filter(|it| it.cost <= cost).cloned().collect()
    }

    fn read_rules(&mut self, game: &Game) {
        let mut nodes = Vec::from_iter(game.expressions().flat_map(Node::descendants).take(400));
        let named = |node: &Node<'_>| match node {
            Node::Set(Set::Named(_, set)) => Some(set.clone()),
            _ => None,
        };
        let sets = Vec::from_iter(nodes.iter().filter_map(named));
        nodes.extend(sets.iter().flat_map(|set| Node::Set(set).descendants().take(20)));
        for node in nodes {
            let is_of_position =
                !node.reads(|it| matches!(it, Input::Local(_))) && node.reads(|_| true);
            match node {
                Node::Num(Num::Literal(value, _)) if self.constants.len() < 8 => {
                    self.constants.extend(narrow(value).filter(|it| (2..=1_000).contains(it)));
                }
                Node::Set(Set::Call(kernel::term::Listing::Digits, ..)) => {
                    _ = self.constants.insert(10)
                }
                Node::Num(number @ (Num::Binary(..) | Num::Call(..) | Num::Fold(..)))
                    if is_of_position =>
                {
                    self.add([self.of(number, 2 + node.descendants().count() / 2)]);
                }
                Node::Cond(
                    condition @ (Cond::Test(..) | Cond::In(..) | Cond::Or(_) | Cond::And(_)),
                ) if is_of_position => self.conditions.push(condition.clone()),
                _ => {}
            }
        }
        let small = Vec::from_iter(self.constants.iter().copied().filter(|it| *it <= 10));
        let extremes = small.first().zip(small.last()).map(|(least, most)| least * most);
        self.bases = [2, 3, 4]
            .into_iter()
            .take(if self.variables.len() == 1 { 3 } else { 1 })
            .chain(small.iter().copied().take(4))
            .chain(extremes)
            .collect();
    }

    /// Sums, differences and the like, of one variable, of two, and of all piles.
    fn add_quantities(&mut self, piles: usize) {
        let (variables, params) = (self.variables.clone(), self.params.clone());
        let [one, two] = [1, 2].map(|it| self.constant(it));
        let divisors = Vec::from_iter(
            self.constants.iter().chain(&[2]).filter(|it| **it <= 12).map(|it| self.constant(*it)),
        );
        for (index, param) in params.iter().enumerate() {
            let mut moduli =
                vec![Some(param.clone()), self.call("least_prime_factor", param, None)];
            for (times, plus) in [(1, 1), (1, 2), (2, 0), (2, 1), (2, 2), (2, 3), (3, 0), (3, 1)] {
                let multiple = if times == 1 {
                    Some(param.clone())
                } else {
                    self.constant(times).with('*', param)
                };
                moduli.push(if plus == 0 {
                    multiple
                } else {
                    multiple.and_then(|it| it.with('+', &self.constant(plus)))
                });
            }
            for sum in params[..index].iter().filter_map(|other| other.with('+', param)) {
                moduli.extend([sum.with('+', &one), Some(sum)]);
            }
            self.moduli.extend(moduli.iter().flatten().cloned());
            self.add(moduli);
        }
        for (index, a) in variables.iter().enumerate().take(6) {
            self.add([a.with('+', &one), a.with('-', &one), a.with('+', &two), two.with('*', a)]);
            self.add(divisors.iter().map(|it| a.with('/', it)));
            let remainders = Vec::from_iter(self.moduli.iter().filter_map(|it| a.with('%', it)));
            self.add(remainders.into_iter().map(|it| Some(Term { cost: it.cost - 2, ..it })));
            self.add(params.iter().map(|it| a.with('/', it)));
            self.add(params.iter().map(|it| it.with('-', a)));
            for b in &variables[..index] {
                let gap = b.with('-', a).and_then(|it| self.call("abs", &it, None));
                self.add([
                    b.with('+', a).map(|it| Term { cost: 5, ..it }),
                    b.with('-', a),
                    a.with('-', b),
                    gap.map(|it| Term { cost: 6, ..it }),
                ]);
                self.add(["min", "max", "xor"].map(|name| b.paired(name, a)));
                self.add([b.paired("gcd", a).filter(|_| self.has_primes)]);
                for (x, y) in [(a, b), (b, a)].into_iter().filter(|_| variables.len() <= 3) {
                    self.add([
                        x.with('/', y),
                        x.with('%', y),
                        x.with('-', &one).and_then(|it| it.with('/', y)),
                    ]);
                    let scaled = divisors.iter().flat_map(|it| {
                        [
                            y.with('/', it).and_then(|it| x.paired("min", &it)),
                            it.with('*', y).and_then(|it| x.with('+', &it)),
                        ]
                    });
                    self.add(Vec::from_iter(scaled));
                }
            }
        }
        let piles = &variables[..piles.min(variables.len())];
        for left_out in
            (0..=piles.len()).filter(|it| piles.len() - usize::from(*it < piles.len()) >= 3)
        {
            let some = Vec::from_iter(
                piles.iter().enumerate().filter(|(at, _)| *at != left_out).map(|it| it.1),
            );
            for name in ["+", "min", "max", "xor"] {
                let join = |all: Term, next: &&Term| {
                    if name == "+" { all.with('+', next) } else { all.paired(name, next) }
                };
                let names = Vec::from_iter(some.iter().map(|it| &*it.text));
                let text = if name == "+" {
                    format!("({})", names.join(" + "))
                } else {
                    format!("{name}({})", names.join(", "))
                };
                let cost = if left_out == piles.len() { 4 } else { 5 };
                self.add([some[1..].iter().try_fold(some[0].clone(), join).map(|it| Term {
                    text: text.into(),
                    cost,
                    ..it
                })]);
            }
        }
    }

    fn add_remainders(&mut self, piles: usize) -> Option<()> {
        let modulus = self.constant(self.constants.last().filter(|_| piles >= 3)? + 1);
        let rests: Vec<Term> = self
            .variables
            .get(..piles)?
            .iter()
            .map(|it| it.with('%', &modulus))
            .collect::<Option<_>>()?;
        let sum = |left_out: usize, cost: usize| {
            let mut some =
                rests.iter().enumerate().filter(|(at, _)| *at != left_out).map(|it| it.1);
            let (text, first) =
                (Vec::from_iter(some.clone().map(|it| &*it.text)).join(", "), some.next()?.clone());
            Some(Term {
                text: format!("xor({text})").into(),
                cost,
                ..some.try_fold(first, |all, it| all.paired("xor", it))?
            })
        };
        self.remainders =
            (0..piles).map(|at| Some((rests[at].clone(), sum(at, 6)?))).collect::<Option<_>>()?;
        let all = self.remainders.iter().flat_map(|(rest, others)| [rest.clone(), others.clone()]);
        self.add(Vec::from_iter(all.map(Some).chain([sum(piles, 4)])));
        Some(())
    }

    /// Number theory, of the simplest quantities.
    fn add_functions(&mut self) {
        let is_plain = |term: &Term| {
            ["abs(", "min(", "max("].iter().any(|it| term.text.starts_with(it))
                && !term.text.contains('/')
        };
        let quantities = self.up_to(if self.variables.len() > 2 { 2 } else { 6 });
        let has_digits = self.constants.contains(&10);
        for term in quantities.iter().filter(|it| it.cost <= 3 || is_plain(it)) {
            for base in self.bases.clone() {
                let calls =
                    ["power_part", "floor_power"].map(|name| self.call(name, term, Some(base)));
                self.add(calls);
            }
            let names = [
                "odd_part",
                "fibonacci_part",
                "golden",
                "least_prime_factor",
                "prime_factor_count",
            ];
            for name in &names[..if self.has_primes { 5 } else { 3 }] {
                let call = self.call(name, term, None);
                self.add([call.filter(|_| term.cost != 3 || *name == "odd_part")]);
            }
            if has_digits && term.cost <= 2 {
                let sum = self.sample.games[0]
                    .read_number(&format!("sum(digits({}))", term.text), &self.sample.limits);
                self.add([sum.ok().and_then(|it| self.of(&it, 4))]);
            }
        }
    }
}

/// Whether the rules do anything that brings primes to mind.
fn speaks_of_divisors(game: &Game) -> bool {
    game.expressions().flat_map(Node::descendants).any(|node| match node {
        Node::Set(Set::Call(kernel::term::Listing::Divisors, ..)) | Node::Cond(Cond::Test(..)) => {
            true
        }
        Node::Num(Num::Binary(kernel::term::Operator::Remainder, _, by, _)) => {
            Node::Num(by).reads(|_| true)
        }
        Node::Num(Num::Call(function, ..)) => {
            matches!(function, Function::Gcd | Function::LeastPrimeFactor)
        }
        _ => false,
    })
}
