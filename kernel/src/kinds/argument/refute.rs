//! Whether statements contradict each other by linear arithmetic, and by equal arguments giving
//! equal values.
//!
//! It solves the linear rows that it has assumed, finds alternatives that the solution fails, and
//! tries each in turn. The solution only chooses where to split, so it needs no trust.

use rustc_hash::FxHashMap;

use super::logic::{Atom, Meaning, Prop, Sum, Terms};
use super::omega::{self, Answer, Reasons, Row, Undecided, small};
use crate::Int;

/// The low bits of [`Reasons`] are the splits. The others are facts, several to a bit if need be.
const MOST_SPLITS: usize = 64;
const MOST_ATOMS: usize = 300;
/// Of the facts and the definitions together. Each comparison may become a row as wide as the atoms.
const MOST_SIZE: usize = 50_000;

pub enum Outcome {
    Contradiction(Core),
    /// Values of the atoms under which everything holds. They need not be the functions' own.
    Model(FxHashMap<Atom, Int>),
}

/// What a contradiction came from, and perhaps more. It is for explanations, and needs no trust.
pub struct Core {
    reasons: Reasons,
    /// Atoms that were found equal because their arguments are.
    pub congruences: Vec<(Atom, Atom)>,
}

impl Core {
    pub fn may_use(&self, fact: usize) -> bool {
        self.reasons & fact_bit(fact) != 0
    }
}

fn fact_bit(fact: usize) -> Reasons {
    1 << (MOST_SPLITS + fact % 64)
}

pub fn refute(terms: &mut Terms, facts: &[&Prop]) -> Result<Outcome, Undecided> {
    let (mut atoms, mut definitions) = (Vec::new(), Vec::new());
    let mut columns = FxHashMap::default();
    let within =
        |sums: Vec<&Sum>| Vec::from_iter(sums.iter().flat_map(|it| &it.terms).map(|it| it.0));
    let mut waiting = within(facts.iter().flat_map(|fact| fact.sums()).collect());
    let mut size: usize = facts.iter().map(|fact| fact.size()).sum();
    while let Some(atom) = waiting.pop() {
        if columns.contains_key(&atom) {
            continue;
        }
        atoms.push(atom);
        columns.insert(atom, atoms.len());
        if atoms.len() > MOST_ATOMS || size > MOST_SIZE {
            return Err(Undecided::TooLarge);
        }
        if let Meaning::Apply(_, arguments) = terms.meaning(atom) {
            waiting.extend(within(arguments.iter().collect()));
        }
        if let Some(definition) = terms.definition(atom) {
            waiting.extend(within(definition.sums()));
            size += definition.size();
            definitions.push(definition);
        }
    }
    let (rows, open, congruences) = (Vec::new(), Vec::new(), Vec::new());
    let mut search = Search { terms, atoms, columns, rows, open, congruences };
    definitions.iter().try_for_each(|definition| search.assume(definition, 0))?;
    facts.iter().enumerate().try_for_each(|(index, fact)| search.assume(fact, fact_bit(index)))?;
    Ok(match search.split(0)? {
        Answer::None(reasons) => {
            Outcome::Contradiction(Core { reasons, congruences: search.congruences })
        }
        Answer::Solution(values) => Outcome::Model(
            search.columns.iter().map(|(atom, column)| (*atom, values[*column].into())).collect(),
        ),
    })
}

struct Search<'a> {
    terms: &'a mut Terms,
    atoms: Vec<Atom>,
    columns: FxHashMap<Atom, usize>,
    rows: Vec<Row>,
    /// Alternatives, of which one in each list holds.
    open: Vec<(Vec<Prop>, Reasons)>,
    congruences: Vec<(Atom, Atom)>,
}

impl Search<'_> {
    fn assume(&mut self, prop: &Prop, reasons: Reasons) -> Result<(), Undecided> {
        self.terms.meter.spend(self.atoms.len())?;
        match prop {
            Prop::NotNegative(sum) | Prop::Zero(sum) => {
                let narrow = |it: &Int| small(it.to_i64().ok_or(Undecided::TooLarge)?.into());
                let mut factors = vec![0; self.atoms.len() + 1];
                factors[0] = narrow(&sum.constant)?;
                for (atom, factor) in &sum.terms {
                    factors[self.columns[atom]] = narrow(factor)?;
                }
                self.rows.push(Row {
                    factors,
                    is_equation: matches!(prop, Prop::Zero(_)),
                    reasons,
                });
            }
            Prop::NotZero(sum) => self.open.push((apart(sum, &0.into()).into(), reasons)),
            Prop::All(parts) => parts.iter().try_for_each(|part| self.assume(part, reasons))?,
            Prop::Any(parts) => self.open.push((parts.clone(), reasons)),
        }
        Ok(())
    }

    fn split(&mut self, depth: usize) -> Result<Answer, Undecided> {
        let width = self.atoms.len() + 1;
        let values = match omega::solve(self.rows.clone(), width, &mut self.terms.meter)? {
            Answer::Solution(values) => values,
            none => return Ok(none),
        };
        self.terms.meter.spend(self.open.len() * 20 + width)?;
        let mut value = |sum: &Sum| {
            let part = |(atom, factor): &(Atom, Int)| factor * &values[self.columns[atom]].into();
            sum.terms.iter().fold(sum.constant.clone(), |total, term| &total + &part(term))
        };
        let open = self.open.iter().enumerate().rev();
        let failed = open.filter(|(_, (parts, _))| !parts.iter().any(|it| it.holds(&mut value)));
        let failed = failed.min_by_key(|(_, (parts, _))| parts.len()).map(|(at, _)| at);
        let unequal = if failed.is_none() { self.unequal_values(value) } else { None };
        let (cases, own) = match (failed, unequal) {
            (Some(at), _) => self.open.remove(at),
            (None, Some(pair)) => (self.congruence(pair), 0),
            (None, None) => return Ok(Answer::Solution(values)),
        };
        let answer = self.try_each(&cases, own, depth);
        match failed {
            Some(at) => self.open.insert(at, (cases, own)),
            None => self.congruences.extend(unequal.filter(|it| !self.congruences.contains(it))),
        }
        answer
    }

    /// One of the cases holds, for these reasons.
    fn try_each(
        &mut self,
        cases: &[Prop],
        mut reasons: Reasons,
        depth: usize,
    ) -> Result<Answer, Undecided> {
        if depth >= MOST_SPLITS {
            return Err(Undecided::TooLarge);
        }
        let (bit, rows, open) = (1 << depth, self.rows.len(), self.open.len());
        for case in cases {
            self.assume(case, bit)?;
            let answer = self.split(depth + 1)?;
            self.rows.truncate(rows);
            self.open.truncate(open);
            match answer {
                Answer::None(more) if more & bit != 0 => reasons |= more & !bit,
                // A solution, or a contradiction that stands without this case.
                answer => return Ok(answer),
            }
        }
        Ok(Answer::None(reasons))
    }

    /// Two atoms that are one function of equal arguments, but have different values.
    fn unequal_values(&self, value: impl Fn(&Sum) -> Int) -> Option<(Atom, Atom)> {
        let mut seen = FxHashMap::default();
        self.atoms.iter().find_map(|&atom| {
            let Meaning::Apply(op, arguments) = self.terms.meaning(atom) else { return None };
            let key = (*op, Vec::from_iter(arguments.iter().map(&value)));
            let other = *seen.entry(key).or_insert(atom);
            (value(&Sum::of(other)) != value(&Sum::of(atom))).then_some((other, atom))
        })
    }

    /// The two atoms are equal, or else some two of their arguments differ.
    fn congruence(&self, (a, b): (Atom, Atom)) -> Vec<Prop> {
        match (self.terms.meaning(a), self.terms.meaning(b)) {
            (Meaning::Apply(f, xs), Meaning::Apply(g, ys)) if f == g && xs.len() == ys.len() => {
                let differences = xs.iter().zip(ys).flat_map(|(x, y)| apart(x, y));
                let cases = [Sum::of(a).equals(&Sum::of(b))].into_iter().chain(differences);
                cases.filter(|case| !case.is(false)).collect()
            }
            _ => unreachable!("they were found under one key"),
        }
    }
}

fn apart(a: &Sum, b: &Sum) -> [Prop; 2] {
    [a.below(b), b.below(a)]
}
