//! The simple conditions that descriptions are made of, each with the samples where it holds.

use std::collections::BTreeSet;

use kernel::automata::Numeration;
use kernel::{comma_separated, number_theory};

use super::terms::{Samples, Term, fold};

const LARGEST_MODULUS: i64 = 64;
const MOST_RESIDUES: usize = 8;

/// A set of samples.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Subset(Vec<u64>);

impl Subset {
    pub fn of(members: impl IntoIterator<Item = bool>) -> Subset {
        let members = Vec::from_iter(members);
        let word = |bits: &[bool]| bits.iter().rfold(0, |word, bit| word << 1 | u64::from(*bit));
        Subset(members.chunks(64).map(word).collect())
    }

    pub fn has(&self, sample: usize) -> bool {
        self.0[sample / 64] >> (sample % 64) & 1 == 1
    }

    pub fn count(&self) -> usize {
        self.shared(self)
    }

    pub fn shared(&self, other: &Subset) -> usize {
        self.0.iter().zip(&other.0).map(|(a, b)| (a & b).count_ones() as usize).sum()
    }

    pub fn and(&self, other: &Subset) -> Subset {
        Subset(self.0.iter().zip(&other.0).map(|(a, b)| a & b).collect())
    }

    pub fn without(&self, other: &Subset) -> Subset {
        Subset(self.0.iter().zip(&other.0).map(|(a, b)| a & !b).collect())
    }
}

#[derive(Clone)]
pub struct Atom {
    pub text: String,
    pub cost: usize,
    pub holds: Subset,
}

impl Atom {
    fn test(term: &Term, text: String, cost: usize, test: impl Fn(i64) -> bool) -> Atom {
        Atom {
            text,
            cost: term.cost + cost,
            holds: Subset::of(term.values.iter().copied().map(test)),
        }
    }

    pub fn against(term: &Term, sign: &str, constant: i64) -> Atom {
        let cost = 2 + usize::from(sign == "!=") + usize::from(constant.abs() > 2);
        Atom::test(term, format!("{} {sign} {constant}", term.text), cost, |value| {
            compares(sign, value, constant)
        })
    }

    fn relation(a: &Term, sign: &str, b: &Term) -> Atom {
        let holds = Subset::of(a.values.iter().zip(&b.values).map(|(a, b)| compares(sign, *a, *b)));
        Atom { text: format!("{} {sign} {}", a.text, b.text), cost: a.cost + b.cost + 2, holds }
    }
}

fn compares(sign: &str, a: i64, b: i64) -> bool {
    match sign {
        "==" => a == b,
        "!=" => a != b,
        "<=" => a <= b,
        "<" => a < b,
        ">=" => a >= b,
        _ => a > b,
    }
}

/// The atoms that do not depend on what is being described.
pub fn general(samples: &Samples) -> Vec<Atom> {
    let mut atoms = Vec::new();
    for term in samples.naturals() {
        for constant in 0..=4 {
            atoms.extend(["==", "<=", ">=", "!="].map(|sign| Atom::against(&term, sign, constant)));
        }
        atoms.extend(special_numbers(&term, samples.numeration));
    }
    for term in samples.naturals().iter().chain(&samples.differences()) {
        for (modulus, residue) in
            (2..=4).flat_map(|modulus| (0..modulus).map(move |residue| (modulus, residue)))
        {
            atoms.extend(
                ["==", "!="].map(|sign| Atom::against(&term.modulo(modulus), sign, residue)),
            );
        }
    }
    for (a, b) in samples.pairs().flat_map(|(a, b)| [(a, b), (b, a)]) {
        for other in [b.clone(), b.shifted(1), b.shifted(2), b.times(2), b.times(3)] {
            atoms.extend(
                ["==", "!=", "<=", "<", ">=", ">"].map(|sign| Atom::relation(a, sign, &other)),
            );
        }
        atoms.extend(
            [">", "<="].map(|sign| Atom::relation(&a.lowest_place(samples.numeration), sign, b)),
        );
    }
    for term in &samples.fixed {
        let values = BTreeSet::from_iter(term.values.iter().copied());
        atoms.extend(
            values
                .into_iter()
                .flat_map(|value| ["==", "!="].map(|sign| Atom::against(term, sign, value))),
        );
    }
    for (player, first) in [("first", true), ("second", false)] {
        let holds =
            samples.turn.iter().map(|turns| Subset::of(turns.iter().map(|turn| *turn == first)));
        atoms.extend(holds.map(|holds| Atom { text: format!("turn == {player}"), cost: 2, holds }));
    }
    atoms.extend(across_piles(samples));
    // Of atoms that the samples cannot tell apart, the plainest is kept.
    atoms.sort_by_key(|atom| atom.cost);
    let mut seen = BTreeSet::new();
    atoms.retain(|atom| seen.insert(atom.holds.clone()));
    atoms
}

/// Powers and Fibonacci numbers, their neighbours and small multiples.
fn special_numbers(term: &Term, numeration: Numeration) -> Vec<Atom> {
    let mut atoms = Vec::new();
    for near in [0, 1, -1, 2].map(|amount| term.shifted(amount)) {
        let (text, test): (_, &dyn Fn(i64) -> bool) = match numeration {
            Numeration::Base(base) => (format!("is_power({}, {base})", near.text), &move |it| {
                number_theory::is_power(&it.into(), &base.into())
            }),
            Numeration::Fibonacci => (format!("is_fibonacci({})", near.text), &|it| {
                number_theory::is_fibonacci(&it.into())
            }),
        };
        atoms.push(Atom::test(&near, format!("not {text}"), 4, |value| !test(value)));
        atoms.push(Atom::test(&near, text, 3, test));
    }
    if let (Numeration::Base(base), 0) = (numeration, term.cost) {
        for near in [term.clone(), term.shifted(1)] {
            let place = near.lowest_place(numeration);
            atoms.extend((2..=5).map(|factor| Atom::relation(&near, "==", &place.times(factor))));
            // An even or an odd number of zeros at the end.
            atoms.extend(
                [1, base as i64]
                    .map(|residue| Atom::against(&place.modulo(base as i64 + 1), "==", residue)),
            );
        }
    }
    atoms
}

/// Conditions on all the tracks together.
fn across_piles(samples: &Samples) -> Vec<Atom> {
    let Some([least, greatest, _]) = samples.of_all() else { return Vec::new() };
    let mut atoms = vec![
        Atom::relation(&least, "==", &greatest),
        Atom::against(&greatest.minus(&least), "<=", 1),
    ];
    let places =
        Vec::from_iter(samples.tracks.iter().map(|track| track.lowest_place(samples.numeration)));
    let same = (0..samples.count)
        .map(|sample| places.iter().all(|place| place.values[sample] == places[0].values[sample]));
    let text = Vec::from_iter(places.iter().map(|place| &*place.text)).join(" == ");
    atoms.push(Atom { text, cost: 6, holds: Subset::of(same) });
    if samples.numeration == Numeration::Base(2) {
        let neighbours =
            |step: usize| samples.tracks.iter().skip(step).step_by(2).collect::<Vec<_>>();
        let groups = [Vec::from_iter(&samples.tracks), neighbours(0), neighbours(1)];
        for sum in groups
            .iter()
            .filter(|group| group.len() > 1)
            .map(|group| fold("xor", group, |a, b| a ^ b))
        {
            atoms.extend(
                [("==", 0), ("==", 1), ("!=", 0)]
                    .map(|(sign, value)| Atom::against(&sum, sign, value)),
            );
        }
    }
    if let (Numeration::Fibonacci, [a, b]) = (samples.numeration, samples.tracks.as_slice()) {
        let gap = a.join(b, format!("abs({} - {})", a.text, b.text), |a, b| (a - b).abs());
        atoms.push(Atom::relation(
            &least,
            "==",
            &gap.apply(format!("golden({})", gap.text), number_theory::golden),
        ));
    }
    atoms
}

/// Bounds and sets of residues that are read off the samples that are `wanted` and `unwanted`.
pub fn fitted(samples: &Samples, wanted: &Subset, unwanted: &Subset) -> Vec<Atom> {
    let mut atoms = Vec::new();
    let naturals = samples.naturals().into_iter().filter(|term| term.cost <= 1);
    for term in naturals.chain(samples.differences()) {
        let at = |subset: &Subset| {
            Vec::from_iter(
                (0..samples.count).filter(|it| subset.has(*it)).map(|it| term.values[it]),
            )
        };
        let (good, bad) = (at(wanted), at(unwanted));
        let (low, high) = (good.iter().min(), good.iter().max());
        atoms.extend(low.map(|low| Atom::against(&term, ">=", *low)));
        atoms.extend(
            high.into_iter()
                .flat_map(|high| ["<=", "=="].map(|sign| Atom::against(&term, sign, *high))),
        );
        atoms.extend(bad.iter().max().map(|high| Atom::against(&term, ">", *high)));
        for modulus in 3..=LARGEST_MODULUS {
            let residues = |values: &[i64]| {
                values.iter().fold(0_u64, |set, value| set | 1 << value.rem_euclid(modulus))
            };
            let (good_set, bad_set) = (residues(&good), residues(&bad));
            // With few samples for each residue, a set would fit by chance.
            let sets = [good_set, good_set & !bad_set].into_iter().filter(|set| {
                (1..=MOST_RESIDUES.min(modulus as usize - 1).min(good.len() / 4))
                    .contains(&(set.count_ones() as usize))
            });
            atoms.extend(sets.map(|set| {
                let (rest, listed) = (
                    term.modulo(modulus),
                    Vec::from_iter((0..modulus).filter(|it| set >> it & 1 == 1)),
                );
                match listed[..] {
                    [only] => Atom::against(&rest, "==", only),
                    _ => Atom::test(
                        &rest,
                        format!("{} in {{{}}}", rest.text, comma_separated(&listed)),
                        2 + listed.len(),
                        |it| set >> it & 1 == 1,
                    ),
                }
            }));
        }
    }
    atoms
}
