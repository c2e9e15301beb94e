//! The rules that take one set, property or function out of a condition.

use kernel::automata::Numeration;
use kernel::term::{Comparison, Operator};
use kernel::{Int, number_theory};

use super::formulas::{Prover, among};
use super::machine::Machine;
use super::marks::accepts;
use super::steps::Named;
use crate::script::Assistant::Lean;
use crate::script::term::Term;

/// A rule of `logic.lean` with all but its last argument, which is about this formula.
pub struct Rewrite {
    pub rule: String,
    pub formula: Term,
}

/// A condition, and a part of it that is to be taken out.
struct Hole<'a> {
    atom: &'a Term,
    part: &'a Term,
}

/// Takes out a set, a test or the innermost function, and last of all a property.
pub fn rewrite(atom: &Term, prover: &mut Prover) -> Option<Rewrite> {
    fn search(atom: &Term, part: &Term, prover: &mut Prover) -> Option<Rewrite> {
        let inner = match part {
            Term::If(..) | Term::Function(..) => None,
            _ => part.find_in_parts(|inner| search(atom, inner, prover)),
        };
        inner.or_else(|| Hole { atom, part }.rewrite(prover))
    }
    member(atom, prover)
        .or_else(|| atom.find_in_parts(|part| search(atom, part, prover)))
        .or_else(|| property(atom))
}

fn member(atom: &Term, prover: &mut Prover) -> Option<Rewrite> {
    let Term::Member(value, list) = atom else { return None };
    let value = || (**value).clone();
    let (rule, arguments, formula) = match &**list {
        Term::List(items) => {
            let cases = items.iter().map(|it| value().compare(Comparison::Equal, it.clone()));
            (".member", vec![(**list).clone()], among(cases))
        }
        Term::Append(lists) => {
            let (last, others) = lists.split_last()?;
            let others =
                if let [only] = others { only.clone() } else { Term::Append(others.to_vec()) };
            let lists = [others, last.clone()];
            (".inEither", lists.to_vec(), Term::Or(lists.map(|it| value().member_of(it)).into()))
        }
        Term::Apply(name, arguments) => match (&**name, &arguments[..]) {
            ("fromTo", [low, high]) => {
                (".inRange", arguments.clone(), value().between(low.clone(), high.clone()))
            }
            ("forEach", [source, Term::Function(name, body)]) => {
                let each = Term::Variable(prover.fresh());
                let part = value().member_of(body.replaced(&Term::Variable(name.clone()), &each));
                let both = Term::And(vec![each.clone().member_of(source.clone()), part]);
                (".inEach", arguments.clone(), each.exists(both))
            }
            _ => return None,
        },
        _ => return None,
    };
    Some(Rewrite {
        rule: Term::apply(rule, [value()].into_iter().chain(arguments)).text(Lean),
        formula,
    })
}

/// A power or a Fibonacci number is its own last part.
fn property(atom: &Term) -> Option<Rewrite> {
    let Term::Apply(name, arguments) = atom else { return None };
    let (lemma, side, least, part) = match &**name {
        "IsPower" => ("isPower_iff", " (by\u{a0}decide)", 1, "powerPart"),
        "IsFibonacci" => ("isFibonacci_iff", "", 0, "fibonacciPart"),
        _ => return None,
    };
    let formula = Term::And(vec![
        Term::number(least).compare(Comparison::AtMost, arguments[0].clone()),
        Term::apply(part, arguments.clone()).compare(Comparison::Equal, arguments[0].clone()),
    ]);
    Some(Rewrite {
        rule: format!(".via ({}{side})", Term::apply(lemma, arguments.clone()).text(Lean)),
        formula,
    })
}

impl Hole<'_> {
    fn with(&self, value: &Term) -> Term {
        self.atom.replaced(self.part, value)
    }

    /// The rule takes the condition with its hole, and then the arguments, and then `more`.
    fn by(&self, rule: &str, arguments: &[&Term], more: &str, formula: Term) -> Option<Rewrite> {
        let motive = self.with(&Term::Variable("Hole".into())).text(Lean);
        let arguments = arguments.iter().map(|it| format!(" {}", it.argument(Lean)));
        Some(Rewrite {
            rule: format!("{rule} (fun Hole => {motive}){}{more}", String::from_iter(arguments)),
            formula,
        })
    }

    fn cases(&self, test: Term, yes: &Term, no: &Term) -> Term {
        let case = |test, value| Term::And(vec![test, self.with(value)]);
        Term::Or(vec![case(test.clone(), yes), case(test.negation(), no)])
    }

    fn equal(&self, value: Term, proof: &str) -> Option<Rewrite> {
        let rule = format!(".equal {}", sort(self.part));
        self.by(&rule, &[self.part, &value], &format!(" ({proof})"), self.with(&value))
    }

    fn rewrite(&self, prover: &mut Prover) -> Option<Rewrite> {
        let at_most = |a: &Term, b: &Term| a.clone().compare(Comparison::AtMost, b.clone());
        match self.part {
            Term::If(test, yes, no) => {
                let rule = format!(".test {}", sort(yes));
                self.by(&rule, &[test, yes, no], "", self.cases((**test).clone(), yes, no))
            }
            // `leastOf` begins so, and it would double the work.
            Term::Min(a, b) if a == b => self.equal((**a).clone(), "Int.min_self _"),
            Term::Max(a, b) if a == b => self.equal((**a).clone(), "Int.max_self _"),
            Term::Min(a, b) => self.by(".least", &[a, b], "", self.cases(at_most(a, b), a, b)),
            Term::Max(a, b) => self.by(".greatest", &[a, b], "", self.cases(at_most(a, b), b, a)),
            Term::Arithmetic(sign @ (Operator::Divide | Operator::Remainder), a, b) => {
                b.constant().filter(|divisor| divisor.is_positive())?;
                let times = |quotient: Term| (**b).clone().arithmetic(Operator::Multiply, quotient);
                if *sign == Operator::Remainder {
                    let whole = times((**a).clone().arithmetic(Operator::Divide, (**b).clone()));
                    return self.by(
                        ".remainder",
                        &[a, b],
                        "",
                        self.with(&(**a).clone().arithmetic(Operator::Subtract, whole)),
                    );
                }
                let quotient = Term::Variable(prover.fresh());
                let next = times(quotient.clone()).arithmetic(Operator::Add, (**b).clone());
                let bounds = vec![
                    at_most(&times(quotient.clone()), a),
                    (**a).clone().compare(Comparison::Less, next),
                ];
                let formula = Term::And(vec![Term::And(bounds), self.with(&quotient)]);
                self.by(".quotient", &[a, b], " (by\u{a0}decide)", quotient.exists(formula))
            }
            Term::Apply(name, arguments) => match value(name, arguments) {
                Some(value) => self.equal(value, "by\u{a0}decide\u{a0}+kernel"),
                None => self.function(name, arguments, prover),
            },
            _ => None,
        }
    }

    fn function(&self, name: &str, arguments: &[Term], prover: &mut Prover) -> Option<Rewrite> {
        let numeration = prover.steps.numeration;
        let radix = numeration.radix();
        let is_start = |it: &Term| it.clone().compare(Comparison::AtMost, Term::number(0));
        let before = |it: &Term| it.clone().arithmetic(Operator::Subtract, Term::number(1));
        let (rule, automaton) = match (name, arguments, numeration) {
            ("itemAt", [Term::List(items), index], _) => {
                let later = Term::apply(name, [Term::List(items[1..].to_vec()), before(index)]);
                return self
                    .equal(is_start(index).choose(items[0].clone(), later), "itemAt_cons ..");
            }
            ("withItem", [Term::List(items), index, value], _) => {
                let here = Term::List([std::slice::from_ref(value), &items[1..]].concat());
                let later = Term::apply(
                    name,
                    [Term::List(items[1..].to_vec()), before(index), value.clone()],
                );
                let later = Term::apply("List.cons", [items[0].clone(), later]);
                return self.equal(is_start(index).choose(here, later), "withItem_cons ..");
            }
            ("goldenMultiple", [number], Numeration::Fibonacci) => {
                let shifted = Term::apply("shiftedUp", [before(number)])
                    .arithmetic(Operator::Add, Term::number(1));
                return self.equal(
                    is_start(number).choose(Term::number(0), shifted),
                    "goldenMultiple_eq _",
                );
            }
            ("powerPart", [_, base], Numeration::Base(_)) if *base == Term::number(radix) => (
                format!(".computed (powerPart_computes {radix} (by\u{a0}decide))"),
                lowest_place(radix),
            ),
            ("fibonacciPart", _, Numeration::Fibonacci) => {
                (".computed fibonacciPart_computes".into(), lowest_place(radix))
            }
            ("shiftedUp", ..) => (".computed shiftedUp_computes".into(), shifted()),
            ("xorOf", _, Numeration::Base(2)) => ("xorOfDigits".into(), xor()),
            _ => return None,
        };
        let inputs = Vec::from_iter(arguments.iter().take(if name == "xorOf" { 2 } else { 1 }));
        let names = Vec::from_iter((0..=inputs.len()).map(|_| prover.fresh()));
        let result = Term::Natural(names[inputs.len()].clone());
        let graph = Term::And(vec![accepts(&automaton.name, &names), self.with(&result)]);
        let formula =
            inputs.iter().zip(&names).rfold(result.exists(graph), |rest, (input, name)| {
                let clamped = Term::Max(Box::new((*input).clone()), Box::new(Term::number(0)));
                let variable = Term::Natural(name.clone());
                variable
                    .clone()
                    .exists(Term::And(vec![variable.compare(Comparison::Equal, clamped), rest]))
            });
        if prover.automata.iter().all(|known| known.name != automaton.name) {
            prover.automata.push(automaton);
        }
        self.by(&rule, &inputs, "", formula)
    }
}

/// The value of a function on constants, within its domain.
fn value(name: &str, arguments: &[Term]) -> Option<Term> {
    let numbers: Vec<&Int> = arguments.iter().map(Term::constant).collect::<Option<_>>()?;
    let list =
        |numbers: Vec<Int>| Some(Term::List(numbers.into_iter().map(Term::Number).collect()));
    let number = match (name, &numbers[..]) {
        ("gcdOf", [a, b]) => a.gcd(b),
        ("toPower", [base, exponent]) => base.pow(u16::try_from(exponent.to_usize()?).ok()?.into()),
        (_, [first, ..]) if first.is_negative() => return None,
        ("squareRoot", [a]) => a.isqrt()?,
        ("xorOf", [a, b]) => a.xor(b)?,
        ("powerPart", [a, base]) if **base > Int::ONE => number_theory::power_part(a, base),
        ("fibonacciPart", [a]) => number_theory::fibonacci_part(a),
        ("goldenMultiple", [a]) => number_theory::golden(a),
        ("digitsOf", [a, base]) if **base > Int::ONE => {
            return list(number_theory::digits(a, base));
        }
        // In the order of `divisorsOf`: each up to the root, and then its partner.
        ("divisorsOf", [a]) => {
            let mut divisors = number_theory::divisors(a, |_| Ok(())).ok()?;
            divisors.sort_by_key(|it| (a.quotient(it).min(Some(it.clone())), it.clone()));
            return list(divisors);
        }
        _ => return None,
    };
    Some(Term::Number(number))
}

fn sort(term: &Term) -> &'static str {
    match term {
        Term::If(_, yes, _) => sort(yes),
        Term::List(_) | Term::Append(_) => "(List Int)",
        Term::Apply(name, _) => match &**name {
            "fromTo" | "forEach" | "withItem" | "List.cons" | "divisorsOf" | "digitsOf" => {
                "(List Int)"
            }
            "endsIn" | "noResult" => "(Option Result)",
            _ => "Int",
        },
        _ => "Int",
    }
}

// The automata of the library, with its names and its states.

fn lowest_place(radix: usize) -> Named {
    let step = |state, letter| match (letter % radix, letter / radix) {
        (0, 0) => state,
        (1.., place @ 0..=1) if state <= 1 => 1 + place,
        _ => 3,
    };
    let machine = Machine::new(radix * radix, vec![true, false, true, false], step);
    Named { name: format!("(lowestPlace {radix})"), machine: machine.into() }
}

fn shifted() -> Named {
    let step = |due, letter| if due == letter % 2 { letter / 2 } else { 2 };
    Named {
        name: "shiftedDigits".into(),
        machine: Machine::new(4, vec![true, false, false], step).into(),
    }
}

fn xor() -> Named {
    let step = |state, letter: usize| state | (letter.count_ones() % 2) as usize;
    Named { name: "xorDigits".into(), machine: Machine::new(8, vec![true, false], step).into() }
}
