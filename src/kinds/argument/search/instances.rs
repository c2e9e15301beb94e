//! The instances of lemmas that the terms of a goal call up.

use kernel::Int;
use kernel::kinds::argument::logic::{Atom, Meaning, Op, Sum};
use kernel::kinds::argument::lower::{Lowering, State};
use kernel::term::{Function, Input, Node, Num, Operator};

use crate::kinds::argument::lemmas::Pattern;

const XOR: Op = Op::Call(Function::Xor);
const REMAINDER: Op = Op::Binary(Operator::Remainder);
/// The most ways to fit a list of patterns that are kept.
const MOST_FITS: usize = 400;

/// A term for some of a lemma's variables.
type Binding = Vec<Option<Sum>>;

/// The functions that occur in a goal, and in the instances found so far.
#[derive(Default)]
pub struct Occurrences {
    applications: Vec<(Op, Vec<Sum>)>,
    moduli: Vec<Sum>,
    totals: Vec<Sum>,
    are_own: bool,
}

impl Occurrences {
    /// `own` says that the atoms are the goal's own.
    pub fn add(&mut self, lowering: &mut Lowering, atoms: &[Atom], own: bool) {
        let mut most_parts = 0;
        self.are_own = own;
        if own {
            self.moduli.push(2.into());
        }
        for atom in atoms {
            let Meaning::Apply(op, arguments) = lowering.terms.meaning(*atom).clone() else {
                continue;
            };
            match op {
                REMAINDER if arguments[1].terms.is_empty() => {
                    if own && !self.moduli.contains(&arguments[1]) {
                        self.moduli.push(arguments[1].clone());
                    }
                }
                // These are met as one part and all the rest, in either order.
                XOR | Op::Binary(Operator::Multiply) | Op::Call(Function::Gcd) => {
                    for (at, one) in arguments.iter().enumerate() {
                        let mut rest = [&arguments[..at], &arguments[at + 1..]].concat();
                        let rest = if rest.len() == 1 {
                            rest.remove(0)
                        } else {
                            lowering.terms.apply(op, rest)
                        };
                        self.applications.push((op, vec![one.clone(), rest.clone()]));
                        self.applications
                            .extend((arguments.len() > 2).then(|| (op, vec![rest, one.clone()])));
                    }
                    if own && op == XOR && arguments.len() >= most_parts {
                        self.totals.retain(|_| arguments.len() == most_parts);
                        self.totals.push(Sum::of(*atom));
                        most_parts = arguments.len();
                    }
                }
                _ => self.applications.push((op, arguments)),
            }
        }
    }

    /// Terms for all of a lemma's variables, in every way that makes the patterns fit.
    pub fn fits(
        &self,
        lowering: &mut Lowering,
        patterns: &[Pattern],
        variables: usize,
    ) -> Vec<Vec<Sum>> {
        let mut bindings = vec![vec![None; variables]];
        for pattern in patterns {
            bindings = bindings
                .iter()
                .flat_map(|it| self.extend(lowering, pattern, it))
                .take(MOST_FITS)
                .collect();
        }
        bindings.into_iter().filter_map(|binding| binding.into_iter().collect()).collect()
    }

    fn extend(
        &self,
        lowering: &mut Lowering,
        pattern: &Pattern,
        binding: &Binding,
    ) -> Vec<Binding> {
        let with = |slot: usize, term: Sum| {
            let mut binding = binding.clone();
            binding[slot] = Some(term);
            binding
        };
        match pattern {
            Pattern::Own => Vec::from_iter(self.are_own.then(|| binding.clone())),
            Pattern::Varying(slot) => Vec::from_iter(
                binding[*slot].iter().filter(|it| !it.terms.is_empty()).map(|_| binding.clone()),
            ),
            Pattern::Modulus(slot) => {
                let divides = |it: &i32| {
                    self.moduli
                        .iter()
                        .any(|m| m.constant.remainder(&(*it).into()) == Some(Int::ZERO))
                };
                let primes = [3, 5, 7]
                    .into_iter()
                    .filter(divides)
                    .map(Sum::from)
                    .filter(|it| !self.moduli.contains(it));
                self.moduli.iter().cloned().chain(primes).map(|it| with(*slot, it)).collect()
            }
            Pattern::Small(slot) => (2..=12).map(|it: i32| with(*slot, it.into())).collect(),
            Pattern::Total(slot) => self.totals.iter().map(|it| with(*slot, it.clone())).collect(),
            Pattern::Is(slot, term) => {
                Vec::from_iter(lowered(lowering, term, binding, 0).map(|it| with(*slot, it)))
            }
            Pattern::Occurs(op, shapes) => {
                let alike =
                    self.applications.iter().filter(|it| it.0 == *op && it.1.len() == shapes.len());
                let fit = |(_, arguments): &(Op, Vec<Sum>)| {
                    // The last argument is most often a base, which rules a term out at once.
                    let mut pairs = shapes.iter().zip(arguments).rev();
                    pairs.try_fold(binding.clone(), |it, (shape, term)| {
                        unified(lowering, shape, term, it)
                    })
                };
                alike.filter_map(fit).collect()
            }
        }
    }
}

/// A variable without a term counts as `unknown`.
fn lowered(lowering: &mut Lowering, shape: &Num, binding: &Binding, unknown: i32) -> Option<Sum> {
    let at = State::of(binding.iter().map(|it| it.clone().unwrap_or(unknown.into())).collect());
    Some(lowering.soundly(|me| me.number(shape, &at)).ok()?.0)
}

/// Makes a shape equal to a term, by solving for its one open variable, if it has one.
fn unified(
    lowering: &mut Lowering,
    shape: &Num,
    term: &Sum,
    mut binding: Binding,
) -> Option<Binding> {
    if let Num::Variable(_, slot) = shape {
        return (binding[*slot].get_or_insert_with(|| term.clone()) == term).then_some(binding);
    }
    let reads = |slot: usize| Node::Num(shape).reads(|input| input == Input::Slots(slot..slot + 1));
    let base = lowered(lowering, shape, &binding, 0)?;
    let Some(open) = (0..binding.len()).find(|slot| binding[*slot].is_none() && reads(*slot))
    else {
        return (base == *term).then_some(binding);
    };
    let factor = lowered(lowering, shape, &binding, 1)?.minus(&base).as_constant()?.clone();
    let gap = if factor.is_negative() { base.minus(term) } else { term.minus(&base) };
    let share = |it: &Int| it.quotient(&factor.abs()).filter(|share| share * &factor.abs() == *it);
    let terms = gap
        .terms
        .iter()
        .map(|(atom, times)| Some((*atom, share(times)?)))
        .collect::<Option<_>>()?;
    binding[open] = Some(Sum { terms, constant: share(&gap.constant)? });
    Some(binding)
}
