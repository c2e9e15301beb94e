//! Fits a short condition, an `or` of `and`s of atoms, to labelled samples.

use super::atoms::{self, Atom, Subset};
use super::terms::Samples;

const MOST_ALTERNATIVES: usize = 4;
const MOST_ATOMS: usize = 8;
const ATOMS_TOGETHER: usize = 3;
/// How many conjunctions that are still too wide are narrowed further.
const BEAM: usize = 24;

/// Some atoms together, with the wanted and the unwanted samples where they all hold.
#[derive(Clone)]
pub struct Conjunction<'a> {
    pub atoms: Vec<&'a Atom>,
    pub wanted: Subset,
    unwanted: Subset,
}

impl Conjunction<'_> {
    pub fn text(&self) -> String {
        let mut atoms = self.atoms.clone();
        atoms.sort_by_key(|atom| (std::cmp::Reverse(atom.cost), &atom.text));
        Vec::from_iter(atoms.iter().map(|atom| &*atom.text)).join(" and ")
    }

    fn cost(&self) -> usize {
        self.atoms.iter().map(|atom| atom.cost).sum()
    }
}

/// A condition that holds at exactly the samples whose label is true.
pub fn condition(samples: &Samples, labels: &[bool]) -> Option<String> {
    let mut wanted = Subset::of(labels.iter().copied());
    let unwanted = Subset::of(labels.iter().map(|label| !label));
    if wanted.count() == 0 || unwanted.count() == 0 {
        return Some(format!("0 == {}", u8::from(wanted.count() == 0)));
    }
    let general = atoms::general(samples);
    let (mut alternatives, mut atom_count) = (Vec::new(), 0);
    while wanted.count() > 0 {
        let fitted = atoms::fitted(samples, &wanted, &unwanted);
        let best = narrow(
            &Vec::from_iter(general.iter().chain(&fitted)),
            &wanted,
            &unwanted,
            ATOMS_TOGETHER,
        )?;
        atom_count += best.atoms.len();
        alternatives.push(best.text());
        wanted = wanted.without(&best.wanted);
        if alternatives.len() > MOST_ALTERNATIVES || atom_count > MOST_ATOMS {
            return None;
        }
    }
    Some(alternatives.join(" or "))
}

/// The conjunction of at most `depth` atoms that holds at no unwanted sample and at most wanted ones.
pub fn narrow<'a>(
    atoms: &[&'a Atom],
    wanted: &Subset,
    unwanted: &Subset,
    depth: usize,
) -> Option<Conjunction<'a>> {
    let mut beam =
        vec![Conjunction { atoms: Vec::new(), wanted: wanted.clone(), unwanted: unwanted.clone() }];
    let mut best: Option<(usize, Conjunction)> = None;
    for _ in 0..depth {
        let mut wider = Vec::new();
        for base in &beam {
            let (doubts, cost) = (base.unwanted.count(), base.cost());
            for &atom in atoms {
                let (hits, misses) =
                    (base.wanted.shared(&atom.holds), base.unwanted.shared(&atom.holds));
                let beats = |(most, best): &(usize, Conjunction)| {
                    (hits, best.cost()) > (*most, cost + atom.cost)
                };
                if hits == 0 || misses == doubts || !best.as_ref().is_none_or(beats) {
                    continue;
                }
                if misses == 0 {
                    best = Some((hits, extended(base, atom)));
                } else {
                    // Keeping wanted samples counts for more than shedding unwanted ones.
                    let promise =
                        (hits * hits) as u64 * 1024 / (hits as u64 + misses as u64 / 2 + 1);
                    wider.push((std::cmp::Reverse(promise), cost + atom.cost, base, atom));
                }
            }
        }
        wider.sort_by_key(|(promise, cost, ..)| (*promise, *cost));
        wider.dedup_by_key(|(promise, ..)| *promise);
        beam =
            wider.into_iter().take(BEAM).map(|(_, _, base, atom)| extended(base, atom)).collect();
    }
    best.map(|(_, conjunction)| conjunction)
}

fn extended<'a>(base: &Conjunction<'a>, atom: &'a Atom) -> Conjunction<'a> {
    Conjunction {
        atoms: [&base.atoms[..], &[atom]].concat(),
        wanted: base.wanted.and(&atom.holds),
        unwanted: base.unwanted.and(&atom.holds),
    }
}
