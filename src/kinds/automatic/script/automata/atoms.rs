//! Conditions without connectives: their functions are removed one by one, until a sum is left.
//!
//! Each is a theorem of its own. Equal ones then share it, and Lean never has to work out the types
//! of many formulas at once, which is slow and can fail.

use indexmap::IndexSet;
use kernel::automata::formula::Linear;
use kernel::term::{Comparison, Operator};
use kernel::{Int, number_theory};

use super::Obstacle;
use super::formulas::{Outcome, Prover, Recognition};
use super::functions::{Rewrite, rewrite};
use crate::script::Assistant::Lean;
use crate::script::term::Term;

/// What it takes Lean to read and prove one of these theorems, counted in lookups.
const ATOM_COST: usize = 500;

impl Prover {
    pub(super) fn atom(&mut self, atom: &Term) -> Outcome {
        if let Some(said) = self.reading(atom) {
            let is_constant = said.automaton.iter().all(|(it, _)| it.machine.accepting.len() == 1);
            return if is_constant { self.minimised(said) } else { Ok(said) };
        }
        let mut names = IndexSet::new();
        let general = generalised(atom, &mut names);
        let text = general.argument(Lean);
        if !self.atoms.contains_key(&text) {
            let said = self.general_atom(&general)?;
            let said = self.declare(&text, names.len(), said);
            self.atoms.insert(text.clone(), said);
        }
        let mut said = self.atoms[&text].clone();
        said.proof =
            Term::apply(&said.proof, names.iter().cloned().map(Term::Variable)).argument(Lean);
        for variable in said.automaton.iter_mut().flat_map(|(_, variables)| variables) {
            *variable = names[general_place(variable)].clone();
        }
        Ok(said)
    }

    /// The same, with the name of a new theorem as its proof.
    fn declare(&mut self, atom: &str, variables: usize, said: Recognition) -> Recognition {
        let names = Vec::from_iter((0..variables).map(general_name)).join(" ");
        let binders = if names.is_empty() { names } else { format!("({names} : Nat) ") };
        let claim = match &said.automaton {
            Some((it, read)) => {
                format!("Says theSystem {atom} {} {} [{}]", said.answer, it.name, read.join(", "))
            }
            None => format!("Settled theSystem {atom} {}", said.answer),
        };
        let text = format!("{binders}: {claim} :=\n{}", said.lines());
        Recognition {
            proof: self.steps.declarations.add("theorem", "Atom", text, ATOM_COST),
            ..said
        }
    }

    /// That one of the known automata accepts some variables.
    fn reading(&self, atom: &Term) -> Option<Recognition> {
        let Term::Apply(name, arguments) = atom else { return None };
        let name = name.strip_suffix(".Accepts")?;
        let automaton = self.automata.iter().find(|known| known.name == name)?.clone();
        let variables = Vec::from_iter(arguments[1].items()?.iter().map(|it| it.text(Lean)));
        let proof = format!("(.reads {name} [{}])", variables.join(", "));
        Some(Recognition { proof, answer: true, automaton: Some((automaton, variables)) })
    }

    fn general_atom(&mut self, atom: &Term) -> Outcome {
        if let Some(holds) = atom.truth().or_else(|| property(atom)) {
            return Ok(Recognition::by_tactic(holds, "decide\u{a0}+kernel"));
        }
        match (rewrite(atom, self), atom) {
            (Some(Rewrite { rule, formula }), _) => {
                let said = self.say(&formula.reduced())?;
                // A tactic waits until the types of the rule's other arguments are known.
                Ok(Recognition { proof: format!("(by\u{a0}exact\u{a0}{})", said.proof), ..said }
                    .by(&rule))
            }
            (None, Term::Compare(sign, left, right)) => self.comparison(*sign, left, right),
            (None, _) => Err(not_linear(atom)),
        }
    }

    fn comparison(&mut self, sign: Comparison, left: &Term, right: &Term) -> Outcome {
        let difference = linear(left)?.plus(-1, &linear(right)?);
        // The answer is whether the comparison holds when this sum is 0 or, unless `exact`, less.
        let (sum, exact, answer) = match sign {
            Comparison::Equal => (difference, true, true),
            Comparison::Unequal => (difference, true, false),
            Comparison::AtMost => (difference, false, true),
            Comparison::Greater => (difference, false, false),
            Comparison::AtLeast => (difference.times(-1), false, true),
            Comparison::Less => (difference.times(-1), false, false),
        };
        let is_positive = |sum: &Linear| sum.shifted(-1).is_plainly_natural();
        if is_positive(&sum) || exact && is_positive(&sum.times(-1)) {
            return Ok(Recognition::by_tactic(!answer, "omega"));
        } else if sum.times(-1).is_plainly_natural() && (!exact || sum.terms.is_empty()) {
            return Ok(Recognition::by_tactic(answer, "omega"));
        }
        let small = |number: &Int| {
            number.to_i64().and_then(|it| i32::try_from(it).ok()).ok_or(Obstacle::TooLarge)
        };
        let mut terms = Vec::from_iter(&sum.terms);
        terms.sort_by_key(|(_, factor)| *factor);
        let factors: Vec<i32> =
            terms.iter().map(|(_, factor)| small(factor)).collect::<Result<_, _>>()?;
        let step = self.steps.weigh(&factors, exact, small(&-&sum.constant)?)?;
        if let Err(fits) = step.result {
            return Ok(Recognition::by_tactic(fits == answer, "omega"));
        }
        let read = terms.iter().map(|(var, _)| general_name(**var)).collect();
        let rule = if answer { ".sum" } else { ".notSum" };
        Ok(Recognition { answer, ..Recognition::of_step(rule, step, read, "(by\u{a0}weigh)") })
    }
}

fn general_name(place: usize) -> String {
    format!("V{place}")
}

fn general_place(name: &str) -> usize {
    name[1..].parse().expect("the variable has a general name")
}

/// With its variables named by their places, in the order in which they are added to `names`.
fn generalised(term: &Term, names: &mut IndexSet<String>) -> Term {
    match term {
        Term::Natural(name) => Term::Natural(general_name(names.insert_full(name.clone()).0)),
        _ => term.map(|part| generalised(part, names)),
    }
}

/// Whether a constant has a property such as `IsPrime`.
fn property(atom: &Term) -> Option<bool> {
    let Term::Apply(name, arguments) = atom else { return None };
    let numbers: Vec<&Int> = arguments.iter().map(Term::constant).collect::<Option<_>>()?;
    match (&**name, &numbers[..]) {
        ("IsPrime", [number]) => number_theory::is_prime(number),
        ("IsSquare", [number]) => Some(number_theory::is_square(number)),
        ("IsFibonacci", [number]) => Some(number_theory::is_fibonacci(number)),
        ("IsPower", [number, base]) if **base > Int::ONE => {
            Some(number_theory::is_power(number, base))
        }
        _ => None,
    }
}

/// A term as a sum of general variables.
fn linear(term: &Term) -> Result<Linear, Obstacle> {
    Ok(match term {
        Term::Number(value) => Linear::constant(value.clone()),
        Term::Natural(name) => Linear::var(general_place(name)),
        Term::Negate(inner) => linear(inner)?.times(-1),
        Term::Arithmetic(Operator::Add, a, b) => linear(a)?.plus(1, &linear(b)?),
        Term::Arithmetic(Operator::Subtract, a, b) => linear(a)?.plus(-1, &linear(b)?),
        Term::Arithmetic(Operator::Multiply, a, b) => match (a.constant(), b.constant()) {
            (Some(factor), _) => linear(b)?.times(factor.clone()),
            (_, Some(factor)) => linear(a)?.times(factor.clone()),
            _ => return Err(not_linear(term)),
        },
        _ => return Err(not_linear(term)),
    })
}

fn not_linear(term: &Term) -> Obstacle {
    match term {
        Term::Apply(name, _) => Obstacle::NotLinear(name.clone()),
        Term::Arithmetic(sign, ..) => Obstacle::NotLinear(sign.sign().to_string()),
        Term::Member(_, list) => not_linear(list),
        other => Obstacle::NotLinear(other.text(Lean)),
    }
}
