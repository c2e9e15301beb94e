//! From a formula to its automaton and the proof that they agree, by the rules of `logic.lean`.

use std::collections::HashMap;

use kernel::Int;
use kernel::term::{Comparison, Operator};

use super::Obstacle;
use super::reduce::LONGEST;
use super::steps::{Named, Reader, Step, Steps};
use crate::script::Assistant::Lean;
use crate::script::term::Term;

/// A range up to this long is tried value by value; a longer one only if it must be.
const SHORT: usize = 12;
/// What it takes Lean to read one rule of a proof, counted in lookups.
const RULE_COST: usize = 10;

pub struct Prover {
    pub steps: Steps,
    /// The automata that formulas may name.
    pub automata: Vec<Named>,
    /// What is known of each condition without connectives, by its text.
    pub atoms: HashMap<String, Recognition>,
    variables: usize,
    /// The most that it may cost the kernel, in lookups.
    budget: usize,
}

/// A proof that a formula holds exactly when an automaton gives this answer.
#[derive(Clone)]
pub struct Recognition {
    pub proof: String,
    pub answer: bool,
    /// With the variables that it reads. `None` stands for the automaton that accepts everything.
    pub automaton: Option<(Named, Vec<String>)>,
}

pub type Outcome = Result<Recognition, Obstacle>;

impl Recognition {
    pub fn settled(proof: String, answer: bool) -> Recognition {
        Recognition { proof, answer, automaton: None }
    }

    /// That a formula is true, or that it is false, by this tactic.
    pub fn by_tactic(holds: bool, tactic: &str) -> Recognition {
        Recognition::settled(
            format!("{} (by\u{a0}{tactic})", if holds { ".yes" } else { ".no" }),
            holds,
        )
    }

    /// The proof on lines of ordinary length. No line ends at a no-break space.
    pub fn lines(&self) -> String {
        let mut lines = vec![String::from(" ")];
        for word in self.proof.split(' ') {
            if lines[lines.len() - 1].len() + word.len() > 110 {
                lines.push(String::from(" "));
            }
            lines.last_mut().expect("there is a line").extend([" ", word]);
        }
        lines.join("\n").replace('\u{a0}', " ")
    }

    /// By a rule whose last argument is this proof.
    pub fn by(self, rule: &str) -> Recognition {
        Recognition { proof: format!("({rule} {})", self.proof), ..self }
    }

    /// By a rule that takes a step, the variables of its automaton, and then `more`.
    pub fn of_step(rule: &str, step: Step, variables: Vec<String>, more: &str) -> Recognition {
        let proof = format!("({rule} {} [{}] rfl {more})", step.theorem, variables.join(", "));
        match step.result {
            Ok(named) => Recognition { proof, answer: true, automaton: Some((named, variables)) },
            Err(answer) => {
                Recognition::settled(proof, answer).by(if answer { ".all" } else { ".none" })
            }
        }
    }

    pub fn negated(self) -> Recognition {
        let rule = if self.answer { ".notYes" } else { ".notNo" };
        Recognition { answer: !self.answer, ..self.by(rule) }
    }

    fn is(&self, answer: bool) -> bool {
        self.automaton.is_none() && self.answer == answer
    }

    /// Its automaton, reading from a list of variables, to which it adds those that are missing.
    fn reader(&self, variables: &mut Vec<String>) -> Option<Reader<'_>> {
        let (automaton, own) = self.automaton.as_ref()?;
        let place = |name: &String| {
            variables.iter().position(|other| other == name).unwrap_or_else(|| {
                variables.push(name.clone());
                variables.len() - 1
            })
        };
        Some(Reader { automaton, places: own.iter().map(place).collect(), answer: self.answer })
    }
}

impl Prover {
    pub fn new(steps: Steps, budget: usize) -> Prover {
        Prover { steps, automata: Vec::new(), atoms: HashMap::new(), variables: 0, budget }
    }

    /// A name that no other variable has, and no user can give.
    pub fn fresh(&mut self) -> String {
        self.variables += 1;
        format!("X{}", self.variables)
    }

    /// A proof of a formula, whatever its free variables hold.
    pub fn prove(&mut self, formula: &Term) -> Result<String, Obstacle> {
        let said = self.say(&formula.reduced())?;
        let said = self.minimised(said)?;
        if !said.is(true) {
            return Err(Obstacle::Unproved);
        }
        Ok(said.by("Says.proof (N\u{a0}:=\u{a0}theSystem)").lines())
    }

    /// The same by a least automaton, which shows a formula that is always true or always false.
    pub fn minimised(&mut self, said: Recognition) -> Outcome {
        let mut variables = Vec::new();
        let Some(reader) = said.reader(&mut variables) else { return Ok(said) };
        let step = self.steps.join(variables.len(), &reader, &reader)?;
        Ok(Recognition::of_step(".again", step, variables, &said.proof))
    }

    /// The formula must be reduced.
    pub fn say(&mut self, formula: &Term) -> Outcome {
        self.steps.declarations.spent += RULE_COST;
        if self.steps.declarations.spent > self.budget {
            return Err(Obstacle::TooLarge);
        }
        match formula {
            Term::And(parts) => self.all(parts),
            Term::Or(parts) => self.any(parts),
            Term::Not(inner) => Ok(self.say(inner)?.negated()),
            Term::Implies(a, b) => {
                let both = self.both(|me| me.say(a), |me| Ok(me.say(b)?.negated()))?;
                Ok(both.negated().by(".implies"))
            }
            Term::Exists(variable, body) => match &**variable {
                Term::Natural(name) => self.some_natural(name, body),
                _ => self.some_integer(variable, body),
            },
            atom => self.atom(atom),
        }
    }

    fn all(&mut self, parts: &[Term]) -> Outcome {
        match parts {
            [] => Ok(Recognition::settled("(.yes trivial)".into(), true)),
            [only] => self.say(only),
            [first, rest @ ..] => self.both(|me| me.say(first), |me| me.all(rest)),
        }
    }

    fn any(&mut self, parts: &[Term]) -> Outcome {
        match parts {
            [] => Ok(Recognition::settled("(.no not_false)".into(), false)),
            [only] => self.say(only),
            [first, rest @ ..] => {
                let neither =
                    self.both(|me| Ok(me.say(first)?.negated()), |me| Ok(me.any(rest)?.negated()))?;
                Ok(neither.negated().by(".or"))
            }
        }
    }

    /// The right side is not looked at if the left is false.
    fn both(
        &mut self,
        left: impl FnOnce(&mut Self) -> Outcome,
        right: impl FnOnce(&mut Self) -> Outcome,
    ) -> Outcome {
        let left = left(self)?;
        if left.is(false) {
            return Ok(left.by(".noAnd"));
        }
        let (right, mut variables) = (right(self)?, Vec::new());
        if right.is(false) {
            return Ok(right.by(".andNo"));
        }
        let proofs = format!("{} {}", left.proof, right.proof);
        match (left.reader(&mut variables), right.reader(&mut variables)) {
            (None, _) => Ok(Recognition { proof: format!("(.yesAnd {proofs})"), ..right }),
            (_, None) => Ok(Recognition { proof: format!("(.andYes {proofs})"), ..left }),
            (Some(a), Some(b)) => {
                let step = self.steps.join(variables.len(), &a, &b)?;
                Ok(Recognition::of_step(".and", step, variables, &proofs))
            }
        }
    }

    fn some_natural(&mut self, name: &str, body: &Term) -> Outcome {
        if let Term::And(parts) = body
            && let [Term::Compare(Comparison::Equal, own, other), _, ..] = &parts[..]
            && let (Term::Natural(own), Term::Natural(other)) = (&**own, &**other)
            && own == name
        {
            let rest = Term::And(parts[1..].to_vec()).renamed(name, other);
            return Ok(self.say(&rest)?.by(&format!(".known {other}")));
        }
        let fresh = self.fresh();
        let (said, mut variables) = (self.say(&body.renamed(name, &fresh))?, vec![fresh.clone()]);
        let proof = format!("fun {fresh} => {}", said.proof);
        match said.reader(&mut variables).filter(|reader| reader.places.contains(&0)) {
            Some(reader) => {
                let step = self.steps.forget(variables.len() - 1, &reader)?;
                Ok(Recognition::of_step(".some", step, variables.split_off(1), &proof))
            }
            None => Ok(Recognition { proof, ..said }.by(".any")),
        }
    }

    fn some_integer(&mut self, variable: &Term, body: &Term) -> Outcome {
        let listed = listed(variable, body);
        if listed.as_ref().is_none_or(|(_, values, _)| values.len() > SHORT) {
            let natural = Term::Natural(self.fresh());
            let negative = Term::Negate(Box::new(natural.clone()))
                .arithmetic(Operator::Subtract, Term::number(Int::ONE));
            let case = |value| natural.clone().exists(body.replaced(variable, value));
            match self.any(&[case(&natural), case(&negative)]) {
                Err(Obstacle::NotLinear(_)) if listed.is_some() => {}
                outcome => return Ok(outcome?.by(".signed")),
            }
        }
        let (rule, values, rest) = listed.expect("otherwise it has returned");
        let cases = values.iter().map(|value| rest.replaced(variable, value).reduced());
        Ok(self.say(&among(cases))?.by(&rule))
    }
}

/// One of the cases, as `Among` unfolds.
pub fn among(cases: impl Iterator<Item = Term>) -> Term {
    Term::Or(cases.chain([Term::Or(Vec::new())]).collect())
}

/// If the body begins by keeping the variable to a list: the rule for that, the list, and the rest.
fn listed(variable: &Term, body: &Term) -> Option<(String, Vec<Term>, Term)> {
    let Term::And(parts) = body else { return None };
    let (first, rest) = parts.split_first().filter(|(_, rest)| !rest.is_empty())?;
    let (rule, proof, list) = match first {
        Term::Member(member, list) if **member == *variable => (".listed", "", list.unrolled()),
        Term::And(ends) => {
            let [Term::Compare(_, low, _), Term::Compare(_, _, high)] = &ends[..] else {
                return None;
            };
            let (low, high) = ((**low).clone(), (**high).clone());
            let is_range = *first == variable.clone().between(low.clone(), high.clone());
            (".ranged", " rfl", is_range.then(|| Term::apply("fromTo", [low, high]).unrolled())?)
        }
        _ => return None,
    };
    let values = list.items().filter(|items| items.len() <= LONGEST)?.to_vec();
    Some((format!("{rule} {}{proof}", list.argument(Lean)), values, Term::And(rest.to_vec())))
}
