//! The terms on which `omega` and `lia` can be relied, once the small cases are split.

use std::collections::BTreeSet;

use kernel::Int;
use kernel::term::Operator;

use crate::script::term::Term;

/// What the terms of one rule ask of the proof.
pub struct Fragment<'a> {
    /// The variables and fields that have a known value in each case of the proof.
    known: &'a [String],
    /// The other variables that must have one, since they choose an item of an array.
    pub indices: BTreeSet<String>,
}

impl<'a> Fragment<'a> {
    pub fn new(known: &'a [String]) -> Fragment<'a> {
        Fragment { known, indices: BTreeSet::new() }
    }

    /// Whether the term is linear with no more cases than there are already.
    pub fn holds(known: &[String], term: &Term) -> bool {
        let mut fragment = Fragment::new(known);
        fragment.admits(term) && fragment.indices.is_empty()
    }

    pub fn admits(&mut self, term: &Term) -> bool {
        let fits = match term {
            Term::Arithmetic(Operator::Multiply, a, b) => value(a).or(value(b)).is_some(),
            Term::Arithmetic(Operator::Divide | Operator::Remainder, _, divisor) => {
                value(divisor).is_some_and(|divisor| divisor.is_positive())
            }
            Term::Arithmetic(Operator::Power, ..) => value(term).is_some(),
            Term::Member(item, list) => return self.admits(item) && self.admits_set(list),
            Term::Apply(name, arguments) => match name.as_str() {
                "itemAt" | "withItem" => self.is_index(&arguments[1]),
                "leastOf" | "greatestOf" | "sumOf" | "sizeOfList" => {
                    matches!(arguments[0], Term::List(_) | Term::Field(_) | Term::Variable(_))
                }
                name => ["absOf", "copiesOf", "otherPlayer", "endsIn", "noResult"].contains(&name),
            },
            Term::Function(..) | Term::Append(_) => false,
            _ => true,
        };
        fits && term.clone().parts().into_iter().all(|part| self.admits(part))
    }

    fn admits_set(&mut self, list: &Term) -> bool {
        match list {
            Term::Apply(name, ends) if name == "fromTo" => ends.iter().all(|end| self.admits(end)),
            Term::Append(lists) => lists.iter().all(|list| self.admits_set(list)),
            Term::If(test, yes, no) => {
                self.admits(test) && self.admits_set(yes) && self.admits_set(no)
            }
            _ => self.admits(list),
        }
    }

    fn is_index(&mut self, term: &Term) -> bool {
        match term {
            Term::Field(name) | Term::Natural(name) => self.known.contains(name),
            Term::Variable(name) => {
                self.indices.extend((!self.known.contains(name)).then(|| name.clone()));
                true
            }
            // Lean's simplifier is not told how to work these out.
            Term::Min(..) | Term::Max(..) => false,
            Term::Apply(name, _) if name != "itemAt" => false,
            _ => term.clone().parts().into_iter().all(|part| self.is_index(part)),
        }
    }
}

/// The distinct terms inside this one that the tactics must name and then reason about by cases.
pub fn unknowns(term: &Term, found: &mut Vec<Term>) {
    let is_unknown = match term {
        Term::Arithmetic(operator, ..) => {
            matches!(operator, Operator::Divide | Operator::Remainder)
        }
        _ => matches!(term, Term::Min(..) | Term::Max(..) | Term::If(..) | Term::Apply(..)),
    };
    if is_unknown && !found.contains(term) {
        found.push(term.clone());
    }
    term.clone().parts().into_iter().for_each(|part| unknowns(part, found));
}

/// The value of plain arithmetic on numbers.
pub fn value(term: &Term) -> Option<Int> {
    match term {
        Term::Number(value) => Some(value.clone()),
        Term::Negate(inner) => Some(-&value(inner)?),
        Term::Arithmetic(operator, a, b) => {
            let (a, b) = (value(a)?, value(b)?);
            match operator {
                Operator::Add => Some(&a + &b),
                Operator::Subtract => Some(&a - &b),
                Operator::Multiply => Some(&a * &b),
                Operator::Divide => a.quotient(&b),
                Operator::Remainder => a.remainder(&b),
                Operator::Power => Some(a.pow(u32::try_from(b.to_i64()?).ok()?)),
            }
        }
        _ => None,
    }
}

/// Bounds on a number, or on the members of a list, given those of some variables.
pub fn bounds(term: &Term, known: &[(String, (i64, i64))]) -> Option<(i64, i64)> {
    let hull = |terms: &[&Term]| {
        let all: Vec<_> = terms.iter().map(|term| bounds(term, known)).collect::<Option<_>>()?;
        all.into_iter().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    };
    if let Some(value) = value(term) {
        return value.to_i64().map(|value| (value, value));
    }
    match term {
        Term::Variable(name) => known.iter().find(|(other, _)| other == name).map(|it| it.1),
        Term::Arithmetic(operator, a, b) => {
            let (a, b) = (bounds(a, known)?, bounds(b, known)?);
            match operator {
                Operator::Add => a.0.checked_add(b.0).zip(a.1.checked_add(b.1)),
                Operator::Subtract => a.0.checked_sub(b.1).zip(a.1.checked_sub(b.0)),
                _ => None,
            }
        }
        Term::Apply(name, ends) if name == "fromTo" => {
            Some((bounds(&ends[0], known)?.0, bounds(&ends[1], known)?.1))
        }
        Term::List(items) | Term::Append(items) => hull(&Vec::from_iter(items)),
        Term::If(_, yes, no) => hull(&[yes, no]),
        _ => None,
    }
}

/// The same term for a reader, with `turn` for the player to move: folds of arrays are spelled
/// out, and what is plainly true or false is left out.
pub fn tidied(mut term: Term, turn: &Term) -> Term {
    for part in term.parts() {
        *part = tidied(part.clone(), turn);
    }
    let truth = |holds| if holds { Term::And(Vec::new()) } else { Term::Or(Vec::new()) };
    let without = |parts: &[Term], neutral| -> Option<Vec<Term>> {
        let kept = parts.iter().filter(|part| **part != truth(neutral)).cloned();
        (!parts.contains(&truth(!neutral))).then(|| kept.collect())
    };
    let joined = |mut parts: Vec<Term>, join: fn(Vec<Term>) -> Term| match parts.len() {
        1 => parts.remove(0),
        _ => join(parts),
    };
    let plainer = match &term {
        Term::Field(_) => Some(turn.clone()),
        Term::And(all) => Some(without(all, true).map_or(truth(false), |it| joined(it, Term::And))),
        Term::Or(all) => Some(without(all, false).map_or(truth(true), |it| joined(it, Term::Or))),
        Term::Not(inner) => [true, false].into_iter().find(|it| **inner == truth(!it)).map(truth),
        Term::Compare(comparison, a, b) => match (&**a, &**b) {
            (Term::Construct(a, _), Term::Construct(b, _)) => Some(truth(a == b)),
            _ => value(a).zip(value(b)).map(|(a, b)| truth(comparison.holds(a.cmp(&b)))),
        },
        Term::Arithmetic(Operator::Add | Operator::Subtract, a, b) if **b == Term::number(0) => {
            Some((**a).clone())
        }
        Term::Apply(name, arguments) => match (name.as_str(), arguments.as_slice()) {
            ("leastOf", [Term::List(all)]) => fold(all, |a, b| Term::Min(a.into(), b.into())),
            ("greatestOf", [Term::List(all)]) => fold(all, |a, b| Term::Max(a.into(), b.into())),
            ("sumOf", [Term::List(all)]) => fold(all, |a, b| a.arithmetic(Operator::Add, b)),
            _ => None,
        },
        _ => None,
    };
    plainer.unwrap_or(term)
}

fn fold(items: &[Term], join: impl Fn(Term, Term) -> Term) -> Option<Term> {
    items.iter().cloned().reduce(join)
}
