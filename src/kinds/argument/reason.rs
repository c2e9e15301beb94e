//! Small questions to the kernel's arithmetic, which the search and the explanation both ask.

use kernel::kinds::argument::logic::{Atom, Meaning, Op, Prop, Sum, Terms};
use kernel::kinds::argument::refute::{Outcome, refute};
use kernel::term::Operator;

/// Whether the claim follows from the facts without any lemma.
pub fn follows(terms: &mut Terms, facts: &[&Prop], claim: &Prop) -> bool {
    let denied = claim.negated();
    claim.is(true)
        || matches!(refute(terms, &[facts, &[&denied]].concat()), Ok(Outcome::Contradiction(_)))
}

pub fn conjuncts(prop: &Prop) -> Vec<Prop> {
    match prop {
        Prop::All(parts) => parts.clone(),
        single => vec![single.clone()],
    }
}

/// A shorter statement that says the same wherever the facts hold.
pub fn simplified(terms: &mut Terms, facts: &[&Prop], prop: &Prop) -> Prop {
    let (mut parts, every) = match prop {
        Prop::All(parts) => (parts.clone(), true),
        Prop::Any(parts) => (parts.clone(), false),
        _ if follows(terms, facts, prop) => return true.into(),
        _ if follows(terms, facts, &prop.negated()) => return false.into(),
        _ => return prop.clone(),
    };
    // A part matters only where the others leave the answer open.
    for at in 0..parts.len() {
        let others = parts.iter().enumerate().filter(|(other, _)| *other != at);
        let open =
            Prop::all(others.map(|(_, part)| if every { part.clone() } else { part.negated() }));
        parts[at] = simplified(terms, &[facts, &[&open]].concat(), &parts[at]);
    }
    if every { Prop::all(parts) } else { Prop::any(parts) }
}

/// Adds the atoms of these sums, with those inside them, each after its own parts.
pub fn gather<'a>(terms: &Terms, sums: impl IntoIterator<Item = &'a Sum>, atoms: &mut Vec<Atom>) {
    for (atom, _) in sums.into_iter().flat_map(|sum| &sum.terms) {
        if !atoms.contains(atom) {
            match terms.meaning(*atom) {
                Meaning::Apply(_, arguments) => gather(terms, arguments, atoms),
                Meaning::If(test, yes, no) => {
                    gather(terms, test.sums().into_iter().chain([yes, no]), atoms)
                }
                _ => {}
            }
            atoms.push(*atom);
        }
    }
}

/// The statement, with each of its sums rewritten.
pub fn rewritten(prop: &Prop, rewrite: &mut impl FnMut(&Sum) -> Sum) -> Prop {
    match prop {
        Prop::NotNegative(sum) => rewrite(sum).is_natural(),
        Prop::Zero(sum) => rewrite(sum).equals(&0.into()),
        Prop::NotZero(sum) => rewrite(sum).equals(&0.into()).negated(),
        Prop::All(parts) => Prop::all(parts.iter().map(|it| rewritten(it, rewrite))),
        Prop::Any(parts) => Prop::any(parts.iter().map(|it| rewritten(it, rewrite))),
    }
}

/// The sum, with each `m * (x / m)` written as `x - x % m`.
pub fn with_remainders(terms: &mut Terms, sum: &Sum) -> Sum {
    sum.terms.iter().fold(sum.constant.clone().into(), |total: Sum, (atom, factor)| {
        let Meaning::Apply(op, parts) = terms.meaning(*atom).clone() else {
            return total.plus_times(factor, &Sum::of(*atom));
        };
        let division = |(divisor, quotient): (&Sum, &Sum)| {
            let parts = terms.operands(Op::Binary(Operator::Divide), quotient);
            (parts.get(1) == Some(divisor)).then_some(parts)
        };
        let found = match (op, parts.as_slice()) {
            (Op::Binary(Operator::Multiply), [a, b]) => {
                [(a, b), (b, a)].into_iter().find_map(division)
            }
            _ => None,
        };
        let term = match found {
            Some(parts) => {
                parts[0].clone().minus(&terms.apply(Op::Binary(Operator::Remainder), parts))
            }
            None if op == Op::Binary(Operator::Multiply) => Sum::of(*atom),
            None => {
                let parts = parts.iter().map(|it| with_remainders(terms, it)).collect();
                terms.apply(op, parts)
            }
        };
        total.plus_times(factor, &term)
    })
}
