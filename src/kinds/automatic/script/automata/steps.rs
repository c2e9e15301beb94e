//! The three constructions of `steps.lean`, each written as a theorem with its hints.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use kernel::automata::Numeration;

use super::declarations::Declarations;
use super::machine::{Machine, Walk};
use super::{Obstacle, packing};

/// An automaton under its name in the script.
#[derive(Clone)]
pub struct Named {
    pub name: String,
    pub machine: Rc<Machine>,
}

/// An automaton that reads the numbers at some places of a list, and the answer that is wanted.
pub struct Reader<'a> {
    pub automaton: &'a Named,
    pub places: Vec<usize>,
    pub answer: bool,
}

/// A theorem that gives an automaton.
#[derive(Clone)]
pub struct Step {
    pub theorem: String,
    /// It reads all the numbers in order. The error is its answer, if that never changes.
    pub result: Result<Named, bool>,
}

pub struct Steps {
    pub numeration: Numeration,
    pub declarations: Declarations,
    /// The most transitions of one walk.
    most: usize,
    /// By the statement, up to its result.
    known: HashMap<String, Step>,
}

/// What is known of a sum after some digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sum {
    /// Its value and its carry.
    Exactly(i64, i64),
    Above,
    Below,
}

impl Reader<'_> {
    fn text(&self) -> String {
        format!("⟨{}, {:?}⟩ {}", self.automaton.name, self.places, self.answer)
    }

    /// For each letter of all the numbers, the letter that it reads.
    fn letters(&self, radix: usize, all: usize) -> Vec<usize> {
        let digit =
            |letter: usize, place: usize| (0..place).fold(letter, |it, _| it / radix) % radix;
        let own = |letter| self.places.iter().rfold(0, |own, at| own * radix + digit(letter, *at));
        (0..all).map(own).collect()
    }
}

impl Steps {
    pub fn new(numeration: Numeration, most: usize) -> Steps {
        Steps { numeration, declarations: Declarations::default(), most, known: HashMap::new() }
    }

    pub fn name(&mut self, machine: Machine) -> Named {
        let definition = format!(": Automaton := {}", packing::machine(&machine));
        Named { name: self.declarations.add("def", "A", definition, 0), machine: Rc::new(machine) }
    }

    fn letters(&self, count: usize) -> Result<usize, Obstacle> {
        let letters =
            u32::try_from(count).ok().and_then(|it| self.numeration.radix().checked_pow(it));
        letters.filter(|letters| *letters <= self.most).ok_or(Obstacle::TooLarge)
    }

    fn is_sparse(&self) -> bool {
        self.numeration == Numeration::Fibonacci
    }

    /// Both readers give their answers, on `count` numbers.
    pub fn join(&mut self, count: usize, a: &Reader, b: &Reader) -> Result<Step, Obstacle> {
        let claim = format!("Joins theSystem {count} {} {}", a.text(), b.text());
        if let Some(step) = self.known.get(&claim) {
            return Ok(step.clone());
        }
        let (letters, readers) = (self.letters(count)?, [a, b]);
        let machines = readers.map(|reader| &reader.automaton.machine);
        let own = readers.map(|reader| reader.letters(self.numeration.radix(), letters));
        let sinks = machines.map(|machine| machine.sinks());
        let sink = |states: &[Option<usize>; 2], at: usize| states[at].and_then(|it| sinks[at][it]);
        // Once one of them has failed for good, the other need not be followed.
        let settled = |states: [Option<usize>; 2]| match (0..2)
            .find(|at| sink(&states, *at) == Some(!readers[*at].answer))
        {
            Some(failed) => [0, 1].map(|at| states[at].filter(|_| at == failed)),
            None => states,
        };
        let step = |states: &[Option<usize>; 2], letter: usize| {
            settled([0, 1].map(|at| states[at].map(|it| machines[at].step(it, own[at][letter]))))
        };
        let moves = |states: &[Option<usize>; 2]| {
            (0..2).any(|at| states[at].is_some() && sink(states, at).is_none())
        };
        let bars = |states: &[Option<usize>; 2]| self.is_sparse() && moves(states);
        let walk = Walk::explore(letters, self.most, settled([Some(0); 2]), step, bars)?;
        let hint =
            |at: usize| packing::cells(walk.states.iter().map(|it| it[at].map_or(0, |it| it + 1)));
        let answers = |states: &[Option<usize>; 2]| {
            (0..2).all(|at| {
                states[at].is_some_and(|it| machines[at].accepting[it] == readers[at].answer)
            })
        };
        let hints = format!("{}\n    {}", hint(0), hint(1));
        Ok(self.conclude(claim, count, &walk, answers, hints, 3 * walk.next.len()))
    }

    /// The reader gives its answer on `count` numbers with some other in front.
    pub fn forget(&mut self, count: usize, reader: &Reader) -> Result<Step, Obstacle> {
        let claim = format!("Forgets theSystem {count} {}", reader.text());
        if let Some(step) = self.known.get(&claim) {
            return Ok(step.clone());
        }
        let (radix, sparse, machine) =
            (self.numeration.radix(), self.is_sparse(), &reader.automaton.machine);
        let (own, sinks) = (reader.letters(radix, self.letters(count + 1)?), machine.sinks());
        let guesses = |guess: usize, letter: usize| {
            let own = &own[radix * letter..][..if guess % 2 == 1 { 1 } else { radix }];
            let next = move |(digit, own): (usize, &usize)| {
                2 * machine.step(guess / 2, *own) + usize::from(sparse && digit > 0)
            };
            own.iter().enumerate().map(next)
        };
        let step = |set: &BTreeSet<usize>, letter| {
            set.iter().flat_map(|it| guesses(*it, letter)).collect()
        };
        // The forgotten number may be longer than the others, which then have leading zeros.
        let mut first = indexmap::IndexSet::from([0]);
        for at in 0.. {
            let Some(guess) = first.get_index(at) else { break };
            first.extend(guesses(*guess, 0));
        }
        let bars = |set: &BTreeSet<usize>| sparse && set.iter().any(|it| sinks[it / 2].is_none());
        let start = first.iter().copied().collect();
        let walk = Walk::explore(self.letters(count)?, self.most, start, step, bars)?;
        let mut sets =
            Vec::from_iter(walk.states.iter().map(|set| Vec::from_iter(set.iter().copied())));
        sets[0] = first.into_iter().rev().collect();
        let members: usize = sets.iter().map(Vec::len).sum();
        let answers =
            |set: &BTreeSet<usize>| set.iter().any(|it| machine.accepting[it / 2] == reader.answer);
        let cost =
            2 * walk.next.len() + (members / 2 + machine.accepting.len() * radix) * walk.letters;
        Ok(self.conclude(claim, count, &walk, answers, packing::sets(&sets), cost))
    }

    /// The sum of the numbers times the factors is the target; or, unless `exact`, less.
    pub fn weigh(&mut self, factors: &[i32], exact: bool, target: i32) -> Result<Step, Obstacle> {
        let count = factors.len();
        let claim = format!("Weighs theSystem {count} {factors:?} {exact} ({target})");
        if let Some(step) = self.known.get(&claim) {
            return Ok(step.clone());
        }
        let (letters, target, lag) =
            (self.letters(count)?, i64::from(target), i64::from(self.is_sparse()));
        let radix = self.numeration.radix() as i64;
        let added = |letter: usize| -> i64 {
            let digits = self.numeration.split(letter, count).into_iter().rev();
            digits.zip(factors).map(|(digit, factor)| digit as i64 * i64::from(*factor)).sum()
        };
        let added: Vec<i64> = (0..letters).map(added).collect();
        let (up, down) = added.iter().fold((0, 0), |(up, down), it| (up.max(*it), down.max(-it)));
        // From these values and carries on, no letter brings a sum back.
        let margin = |most: i64| if lag == 1 { 2 * most } else { (most + radix - 2) / (radix - 1) };
        let above = (margin(down).max(target + 1), lag * down);
        let below = ((-margin(up)).min(target - 1), -lag * up);
        let placed = |value, carry| match () {
            () if value >= above.0 && carry >= above.1 => Sum::Above,
            () if value <= below.0 && carry <= below.1 => Sum::Below,
            () => Sum::Exactly(value, carry),
        };
        let step = |sum: &Sum, letter: usize| match *sum {
            Sum::Exactly(value, carry) => {
                placed((radix - lag) * value + carry + added[letter], lag * (value + added[letter]))
            }
            gone => gone,
        };
        let walk = Walk::explore(letters, self.most / 4, placed(0, 0), step, |_| false)?;
        let rows = walk.states.iter().map(|sum| match *sum {
            Sum::Above => (0, above),
            Sum::Exactly(value, carry) => (1, (value, carry)),
            Sum::Below => (2, below),
        });
        let raise = rows.clone().map(|(_, (value, carry))| -value.min(carry)).fold(0, i64::max);
        let column = |pick: fn((i64, i64)) -> i64| {
            packing::cells(rows.clone().map(|(_, pair)| (pick(pair) + raise) as usize))
        };
        let (kinds, values, carries) =
            (packing::cells(rows.clone().map(|it| it.0)), column(|it| it.0), column(|it| it.1));
        let fits = |sum: &Sum| match *sum {
            Sum::Exactly(value, _) => value == target || (!exact && value < target),
            gone => !exact && gone == Sum::Below,
        };
        let hints = format!("(bounds {kinds} {values} {carries} {raise})");
        Ok(self.conclude(claim, count, &walk, fits, hints, 12 * walk.next.len()))
    }

    fn conclude<S: Clone + Eq + std::hash::Hash>(
        &mut self,
        claim: String,
        count: usize,
        walk: &Walk<S>,
        accepts: impl Fn(&S) -> bool,
        hints: String,
        cost: usize,
    ) -> Step {
        let (machine, states) = walk.minimal(accepts);
        let result = match machine.accepting[..] {
            [answer] => Err(answer),
            _ => Ok(self.name(machine)),
        };
        let reader = match &result {
            Ok(named) => format!("{}, {:?}", named.name, Vec::from_iter(0..count)),
            Err(answer) => format!("constant {answer}, []"),
        };
        let (walk, states) = (packing::walk(walk), packing::cells(states.iter().map(|it| it + 1)));
        let text = format!(
            ": {claim} ⟨{reader}⟩ :=\n  .by_walk {walk}\n    {hints}\n    {states} (by decide +kernel)"
        );
        let step = Step { theorem: self.declarations.add("theorem", "Step", text, cost), result };
        self.known.insert(claim, step.clone());
        step
    }
}
