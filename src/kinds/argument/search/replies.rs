//! Chooses replies, by a greedy cover of a sample with short terms.

use std::cmp::Reverse;
use std::rc::Rc;

use kernel::Game;
use kernel::kinds::argument::rules::Step;
use rustc_hash::FxHashSet;

use super::points::Points;
use super::sample::{Edge, narrow};
use super::terms::{MULTIPLES, Term, Vocabulary};

/// How many points are looked at, to tell whether a move is worth trying at all of them.
const GLANCE: usize = 48;
/// How many terms are tried for each value of a move that has two to choose.
const FEW_AMOUNTS: usize = 50;

/// A move with a term for each value, and the points at which it does what is wanted.
#[derive(Clone)]
pub struct Candidate {
    pub text: String,
    pub works: Points,
    pub cost: usize,
}

/// Terms for what a move chooses: an amount, or what brings a pile to a target. The cheapest come first.
pub fn amounts(vocabulary: &mut Vocabulary) -> Vec<Term> {
    let has_primes = vocabulary.has_primes;
    let (variables, one) = (vocabulary.variables.clone(), vocabulary.constant(1));
    let numbers = (0..=12).chain(vocabulary.constants.iter().copied());
    let mut amounts = Vec::from_iter(numbers.map(|it| vocabulary.constant(it)));
    let mut targets = vocabulary.up_to(8);
    for term in vocabulary.up_to(5).iter().filter(|it| it.cost <= 2 || variables.len() <= 2) {
        let moduli = (2..=if term.cost <= 2 { 12 } else { 3 })
            .chain(vocabulary.constants.iter().flat_map(|it| [*it, it + 1]));
        let moduli = moduli.filter(|it| vocabulary.is_familiar_modulus(*it));
        targets.extend(moduli.filter_map(|it| term.with('%', &vocabulary.constant(it))));
    }
    for variable in variables.iter().filter(|_| has_primes) {
        targets.extend(
            [3, 4, 6]
                .into_iter()
                .filter_map(|it| vocabulary.call("least_prime_factor", variable, Some(it))),
        );
        let Some(least) = vocabulary.call("least_prime_factor", variable, None) else { continue };
        let rest = variable.with('/', &least);
        let next = rest.as_ref().and_then(|it| vocabulary.call("least_prime_factor", it, None));
        targets.extend(
            next.and_then(|it| least.with('*', &it))
                .map(|it| Term { cost: 7, ..it })
                .into_iter()
                .chain(rest)
                .chain([least]),
        );
    }
    // A reply is never asked for where the game is over, so a divisor may be 0 there.
    for (a, b) in variables.iter().flat_map(|a| variables.iter().map(move |b| (a, b))) {
        let quotient = b
            .paired("max", &one)
            .and_then(|it| a.with('/', &it))
            .filter(|it| !it.is_constant() && a.text != b.text);
        targets.extend(quotient.map(|it| Term {
            text: format!("({} / {})", a.text, b.text).into(),
            cost: 4,
            ..it
        }));
    }
    // The largest size at which some multiple of a pile is a power.
    for (variable, (times, plus)) in
        variables.iter().flat_map(|it| MULTIPLES.map(|form| (it, form)))
    {
        let (times, plus) = (vocabulary.constant(times), vocabulary.constant(plus));
        let Some(multiple) = times.with('*', variable).and_then(|it| it.with('+', &plus)) else {
            continue;
        };
        for base in vocabulary
            .bases
            .clone()
            .into_iter()
            .filter(|_| vocabulary.is_familiar("floor_power"))
            .collect::<Vec<_>>()
        {
            let power = vocabulary.call("floor_power", &multiple, Some(base));
            targets.extend(
                power
                    .and_then(|it| it.with('-', &plus)?.with('/', &times))
                    .map(|it| Term { cost: 8, ..it }),
            );
        }
    }
    let near = |term: &Term| [Some(term.clone()), term.with('+', &one), term.with('-', &one)];
    let mut targets = Vec::from_iter(targets.iter().flat_map(near).flatten());
    // Dividing by the golden ratio is multiplying by it, and taking the number away.
    for variable in
        variables.iter().filter(|_| vocabulary.is_familiar("golden")).collect::<Vec<_>>()
    {
        targets.extend(
            vocabulary.call("golden", variable, None).and_then(|it| it.with('-', variable)),
        );
    }
    let rests = variables.iter().chain(&vocabulary.moduli).flat_map(|whole| {
        let is_pile = variables.iter().any(|it| Rc::ptr_eq(&it.text, &whole.text));
        let parts = targets.iter().chain(&amounts[1..4]).filter(move |it| is_pile || it.cost <= 2);
        parts.filter_map(|part| whole.with('-', part)).map(|it| Term { cost: it.cost - 1, ..it })
    });
    amounts.extend(Vec::from_iter(rests));
    amounts.append(&mut targets);
    for (rest, others) in &vocabulary.remainders {
        amounts.extend(rest.with('-', others).map(|it| Term { cost: 7, ..it }));
    }
    for remainder in vocabulary.terms.iter().filter(|it| it.text.contains('%') && it.cost <= 6) {
        amounts.extend(
            vocabulary
                .params
                .iter()
                .filter_map(|param| remainder.with('-', param)?.with('+', &one)),
        );
    }
    amounts.sort_by_key(|it| it.cost);
    amounts
}

/// The moves that are among the `good` ones at some of the points `needed`.
pub fn candidates(
    game: &Game,
    steps: &[Step],
    amounts: &[Term],
    good: &[Vec<Edge>],
    needed: &Points,
) -> Vec<Candidate> {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    for step in steps {
        let fixed = Vec::from_iter(step.values.iter().map(|it| it.as_constant().and_then(narrow)));
        let open = Vec::from_iter((0..fixed.len()).filter(|at| fixed[*at].is_none()));
        let is_case = |edge: &&Edge| {
            edge.rule == step.rule
                && fixed.iter().zip(edge.values).all(|(a, b)| a.is_none_or(|a| a == b))
        };
        let own =
            Vec::from_iter(good.iter().map(|edges| Vec::from_iter(edges.iter().filter(is_case))));
        let useful = Vec::from_iter(needed.iter().filter(|point| !own[*point].is_empty()));
        let glance = Vec::from_iter(useful.iter().step_by(useful.len() / GLANCE + 1));
        let few = &amounts[..amounts.len().min(FEW_AMOUNTS)];
        let lists: Vec<Vec<&Term>> = match open.len() {
            0 => vec![Vec::new()],
            1 => amounts.iter().map(|it| vec![it]).collect(),
            2 => few.iter().flat_map(|a| few.iter().map(move |b| vec![a, b])).collect(),
            _ => Vec::new(),
        };
        for terms in lists {
            let works = |point: usize| {
                own[point].iter().any(|edge| {
                    open.iter().zip(&terms).all(|(at, term)| edge.values[*at] == term.values[point])
                })
            };
            let (cost, hits) = (
                terms.iter().map(|it| it.cost).sum(),
                glance.iter().filter(|point| works(***point)).count(),
            );
            if useful.is_empty() || cost > 3 && hits * 10 < glance.len() {
                continue;
            }
            let works: Points = (0..good.len()).map(works).collect();
            if works.shared(needed) > 0 && seen.insert(works.clone()) {
                let mut texts = terms.iter().map(|it| it.text.to_string());
                let values = fixed
                    .iter()
                    .filter_map(|it| it.map(|it| it.to_string()).or_else(|| texts.next()));
                let text =
                    format!("{} {}", game.moves[step.rule].name, kernel::comma_separated(values));
                found.push(Candidate { text, works, cost });
            }
        }
    }
    found
}

/// What it is worth to cover so many of the points that are left, at this cost.
pub fn worth(covered: usize, left: usize, cost: usize) -> i64 {
    (covered * 1_000 / left + usize::from(covered == left) * 100) as i64 * 120 / (12 + cost as i64)
}

/// The most promising for the points that are left.
pub fn best<'c>(candidates: &'c [Candidate], left: &Points, most: usize) -> Vec<&'c Candidate> {
    let (all, mut useful) =
        (left.count(), Vec::from_iter(candidates.iter().filter(|it| it.works.shared(left) > 0)));
    useful.sort_by_cached_key(|it| (Reverse(worth(it.works.shared(left), all, it.cost)), it.cost));
    useful.truncate(most);
    useful
}
