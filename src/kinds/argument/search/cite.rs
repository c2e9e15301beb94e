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
const STEPS_FOR_A_TRY: u64 = 40_000_000;
const RIVALS: usize = 6;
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
    for order in [Order::Nearest, Order::Varied, Order::Rarest] {
        let share = Meter::new(&Limits { moves: STEPS_FOR_A_TRY, ..Limits::default() });
        let mut all = std::mem::replace(&mut lowering.terms.meter, share);
        let (found, spent) = (search(lowering, goal, order), lowering.terms.meter.spent);
        let is_within = all.spend(spent).is_ok();
        lowering.terms.meter = all;
        // Only a search that was swamped may do better in another order.
        if found.is_some() || !is_within || spent <= STEPS_FOR_A_TRY {
            return found.filter(|_| is_within);
        }
    }
    None
}

/// Which of the broken instances are added first.
#[derive(Clone, Copy)]
enum Order {
    /// Those that bring the fewest new terms, and so the fewest new cases.
    Nearest,
    /// The same, but no lemma crowds out the rest.
    Varied,
    /// Those of the lemmas with the fewest instances.
    Rarest,
}

fn search(lowering: &mut Lowering, goal: &Goal, order: Order) -> Option<Vec<Instance>> {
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
        let mut model = match attempt(&mut lowering.terms, &supply, &chosen)? {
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
            let mut counts = vec![0; ENTRIES.len()];
            supply.instances.iter().for_each(|it| counts[it.entry] += 1);
            broken.sort_by_cached_key(|at| {
                let mut atoms = Vec::new();
                gather(&lowering.terms, supply.instances[*at].fact.sums(), &mut atoms);
                let entry = supply.instances[*at].entry;
                let uses = chosen.iter().filter(|it| supply.instances[**it].entry == entry).count();
                let new = atoms.iter().filter(|it| !model.own.contains(it)).count();
                match order {
                    Order::Nearest => new,
                    Order::Varied => new + uses,
                    Order::Rarest => (1 + uses) * counts[entry],
                }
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
                return Some(plainest(&mut lowering.terms, &own, &supply.instances, chosen));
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

/// Exchanges instances for earlier ones about the same terms, and drops any that this makes needless.
fn plainest(
    terms: &mut Terms,
    own: &[&Prop],
    all: &[Instance],
    mut chosen: Vec<usize>,
) -> Vec<Instance> {
    let facts = |chosen: &[usize]| {
        Vec::from_iter(own.iter().copied().chain(chosen.iter().map(|it| &all[*it].fact)))
    };
    let mut atoms = Vec::new();
    gather(terms, facts(&chosen).iter().flat_map(|it| it.sums()), &mut atoms);
    chosen.sort_unstable_by_key(|it| std::cmp::Reverse(all[*it].entry));
    for old in chosen.clone() {
        let rest = Vec::from_iter(chosen.iter().copied().filter(|it| *it != old));
        let mut model = match refute(terms, &facts(&rest)) {
            Ok(Outcome::Model(values)) => Model::new(values, terms),
            Ok(Outcome::Contradiction(_)) => {
                chosen = rest;
                continue;
            }
            Err(_) => break,
        };
        let is_rival = |at: &usize| {
            let mut more = atoms.clone();
            gather(terms, all[*at].fact.sums(), &mut more);
            more.len() == atoms.len() && !all[*at].fact.holds(&mut |sum| model.sum(sum, terms))
        };
        let rivals = Vec::from_iter(
            (0..all.len())
                .filter(|it| all[*it].entry < all[old].entry)
                .filter(is_rival)
                .take(RIVALS),
        );
        let with = |rival: &usize| [&rest[..], &[*rival]].concat();
        let works = |chosen: &Vec<usize>| {
            matches!(refute(terms, &facts(chosen)), Ok(Outcome::Contradiction(_)))
        };
        chosen = rivals.iter().map(with).find(works).unwrap_or(chosen);
    }
    chosen.sort_unstable();
    chosen.into_iter().map(|it| all[it].clone()).collect()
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
