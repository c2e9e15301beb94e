//! Finds the lemmas that a goal needs: while arithmetic alone leaves a model, it adds instances that
//! the model breaks. Then it drops every one that can be spared.

use kernel::kinds::argument::goals::Goal;
use kernel::kinds::argument::logic::{Atom, Meaning, Op, Prop, Sum, Terms};
use kernel::kinds::argument::lower::Lowering;
use kernel::kinds::argument::refute::{Outcome, refute};
use kernel::{Int, Limits, Meter};
use rustc_hash::{FxHashMap, FxHashSet};

use super::instances::Occurrences;
use crate::kinds::argument::lemmas::ENTRIES;
use crate::kinds::argument::reason::gather;
use crate::kinds::argument::spell;

/// Each round calls up instances from the terms of those before it.
const ROUNDS: usize = 3;
const MOST_INSTANCES: usize = 4_000;
const STEPS_FOR_A_GOAL: u64 = 60_000_000;
const MOST_TRIED: usize = 60;
/// How many broken instances are added at a time.
const AT_ONCE: usize = 2;

#[derive(Clone)]
pub struct Instance {
    entry: usize,
    terms: Vec<Sum>,
    pub fact: Prop,
}

impl Instance {
    pub fn text(&self, lowering: &Lowering) -> String {
        let terms = self.terms.iter().map(|term| spell::number(lowering, term));
        format!("{} {}", ENTRIES[self.entry].lemma.name, kernel::comma_separated(terms))
    }
}

struct Supply {
    instances: Vec<Instance>,
    seen: FxHashSet<(usize, Vec<Sum>)>,
    occurrences: Occurrences,
    atoms: Vec<Atom>,
    /// How many of the atoms are among the occurrences.
    known: usize,
    rounds: usize,
}

impl Supply {
    fn grow(&mut self, lowering: &mut Lowering) -> Option<()> {
        if self.rounds == ROUNDS || self.known == self.atoms.len() {
            return None;
        }
        self.occurrences.add(lowering, &self.atoms[self.known..], self.rounds == 0);
        (self.known, self.rounds) = (self.atoms.len(), self.rounds + 1);
        let first = self.instances.len();
        for (index, entry) in ENTRIES.iter().enumerate() {
            for patterns in &entry.triggers {
                for terms in self.occurrences.fits(lowering, patterns, entry.lemma.variables.len())
                {
                    if self.instances.len() < MOST_INSTANCES
                        && self.seen.insert((index, terms.clone()))
                    {
                        let (condition, conclusion) = entry.lemma.of(&terms, lowering).ok()?;
                        let fact = condition.implies(&conclusion);
                        self.instances.extend((!fact.is(true)).then_some(Instance {
                            entry: index,
                            terms,
                            fact,
                        }));
                    }
                }
            }
        }
        gather(
            &lowering.terms,
            self.instances[first..].iter().flat_map(|it| it.fact.sums()),
            &mut self.atoms,
        );
        Some(())
    }
}

/// `None` if the goal is false, or no proof of it was found within its share of the work.
pub fn cite(lowering: &mut Lowering, goal: &Goal) -> Option<Vec<Instance>> {
    let share = Meter::new(&Limits { moves: STEPS_FOR_A_GOAL, ..Limits::default() });
    let mut all = std::mem::replace(&mut lowering.terms.meter, share);
    let found = search(lowering, goal);
    let is_within = all.spend(lowering.terms.meter.spent).is_ok();
    lowering.terms.meter = all;
    found.filter(|_| is_within)
}

fn search(lowering: &mut Lowering, goal: &Goal) -> Option<Vec<Instance>> {
    if goal.claim.is(true) || goal.given.is(false) {
        return Some(Vec::new());
    }
    let denied = goal.claim.negated();
    let (own, mut atoms) = ([&goal.known, &goal.given, &denied], Vec::new());
    gather(&lowering.terms, own.iter().flat_map(|it| it.sums()), &mut atoms);
    let (instances, seen, occurrences) = Default::default();
    let mut supply = Supply { instances, seen, occurrences, atoms, known: 0, rounds: 0 };
    let attempt = |terms: &mut Terms, supply: &Supply, chosen: &[usize]| {
        let facts = own.into_iter().chain(chosen.iter().map(|it| &supply.instances[*it].fact));
        refute(terms, &Vec::from_iter(facts)).ok()
    };
    let mut chosen: Vec<usize> = Vec::new();
    let mut core = loop {
        let outcome = attempt(&mut lowering.terms, &supply, &chosen);
        if std::env::var("DBG").is_ok_and(|it| it == "2") {
            eprintln!(
                "{} {} of {} spent {} {:?}",
                goal.purpose,
                outcome.is_some(),
                supply.instances.len(),
                lowering.terms.meter.spent,
                chosen
                    .iter()
                    .rev()
                    .take(2)
                    .map(|it| supply.instances[*it].text(lowering))
                    .collect::<Vec<_>>()
            );
        }
        let mut model = match outcome? {
            Outcome::Contradiction(core) => break core,
            Outcome::Model(values) => Model::new(values, &lowering.terms),
        };
        if chosen.len() >= MOST_TRIED || model.is_real(&mut lowering.terms) {
            return None;
        }
        let (before, mut next) = (chosen.len(), 0);
        while chosen.len() == before {
            if next == supply.instances.len() {
                supply.grow(lowering)?;
            }
            lowering.terms.meter.spend(20 * supply.instances.len()).ok()?;
            let is_broken = |at: &usize| {
                !supply.instances[*at].fact.holds(&mut |sum| model.sum(sum, &mut lowering.terms))
            };
            let mut broken = Vec::from_iter((next..supply.instances.len()).filter(is_broken));
            // New terms bring new cases, so those that bring the fewest come first.
            broken.sort_by_cached_key(|at| {
                let mut atoms = Vec::new();
                gather(&lowering.terms, supply.instances[*at].fact.sums(), &mut atoms);
                atoms.iter().filter(|it| !model.own.contains(it)).count()
            });
            chosen.extend(broken.into_iter().take(AT_ONCE));
            next = supply.instances.len();
        }
    };
    // The farthest fetched go first.
    let mut needed = Vec::new();
    loop {
        let mut place = own.len()..;
        chosen.retain(|it| {
            place.next().is_some_and(|fact| core.may_use(fact)) || needed.contains(it)
        });
        loop {
            let Some(last) = chosen.iter().copied().filter(|it| !needed.contains(it)).max() else {
                chosen.sort_unstable();
                return Some(chosen.into_iter().map(|it| supply.instances[it].clone()).collect());
            };
            let fewer = Vec::from_iter(chosen.iter().copied().filter(|it| *it != last));
            if let Some(Outcome::Contradiction(smaller)) =
                attempt(&mut lowering.terms, &supply, &fewer)
            {
                (chosen, core) = (fewer, smaller);
                break;
            }
            needed.push(last);
        }
    }
}

/// Values for the atoms of a goal, extended to all others by the functions' real values.
struct Model {
    values: FxHashMap<Atom, Int>,
    /// The atoms that the arithmetic has given a value.
    own: FxHashSet<Atom>,
    /// What it makes of each function, at the arguments where it has to say.
    table: FxHashMap<(Op, Vec<Int>), Int>,
}

impl Model {
    fn new(values: FxHashMap<Atom, Int>, terms: &Terms) -> Model {
        let value = |sum: &Sum| {
            sum.terms
                .iter()
                .fold(sum.constant.clone(), |all, (it, times)| &all + &(times * &values[it]))
        };
        let entry = |(atom, own): (&Atom, &Int)| match terms.meaning(*atom) {
            Meaning::Apply(op, arguments) => {
                Some(((*op, arguments.iter().map(value).collect()), own.clone()))
            }
            _ => None,
        };
        Model {
            table: values.iter().filter_map(entry).collect(),
            own: values.keys().copied().collect(),
            values,
        }
    }

    /// Whether it is a true counterexample, which no lemma can break.
    fn is_real(&self, terms: &mut Terms) -> bool {
        let is_right = |((op, arguments), value): (&(Op, Vec<Int>), &Int)| {
            terms.evaluate(*op, arguments.iter().cloned()).is_some_and(|real| real == *value)
        };
        // Every entry is tried, so that the work does not depend on their order.
        self.table.iter().map(is_right).filter(|is_right| !is_right).count() == 0
    }

    fn sum(&mut self, sum: &Sum, terms: &mut Terms) -> Int {
        sum.terms.iter().fold(sum.constant.clone(), |all, (atom, times)| {
            &all + &(times * &self.atom(*atom, terms))
        })
    }

    fn atom(&mut self, atom: Atom, terms: &mut Terms) -> Int {
        if let Some(value) = self.values.get(&atom) {
            return value.clone();
        }
        let value = match terms.meaning(atom).clone() {
            Meaning::Apply(op, arguments) => {
                // Arithmetic knows a quotient by a constant, whatever the model makes of other quotients.
                let is_linear = matches!(op, Op::Binary(_)) && arguments[1].terms.is_empty();
                let arguments = Vec::from_iter(arguments.iter().map(|it| self.sum(it, terms)));
                let mut real = |(_, arguments): &(Op, Vec<Int>)| {
                    terms.evaluate(op, arguments.iter().cloned()).unwrap_or(Int::ZERO)
                };
                if is_linear {
                    real(&(op, arguments))
                } else {
                    self.table.entry((op, arguments)).or_insert_with_key(real).clone()
                }
            }
            Meaning::If(test, yes, no) => {
                let holds = test.holds(&mut |it| self.sum(it, terms));
                self.sum(if holds { &yes } else { &no }, terms)
            }
            _ => Int::ZERO,
        };
        self.values.insert(atom, value.clone());
        value
    }
}
