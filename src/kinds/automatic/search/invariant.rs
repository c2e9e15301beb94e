//! Guesses bounds and congruences from sampled play, and keeps those that together survive every move.

use std::collections::BTreeSet;

use kernel::automata::decide::Decider;
use kernel::automata::formula::{Formula, Linear};
use kernel::automata::symbolic::some_case;
use kernel::{Failure, Int, Player, Position};

use super::frame::Frame;
use super::samples::{self, evaluate};

/// A variable that no formula of the rules has.
const QUOTIENT: usize = usize::MAX / 4;

const LARGEST_MODULUS: i64 = 12;

/// A bound above this confines a pile too little to be of use.
const LARGEST_BOUND: i64 = 1 << 12;

/// How often a guess that fails is weakened by the position that broke it, before it is dropped.
const SECOND_CHANCES: usize = 3;

#[derive(Clone, PartialEq, Eq)]
enum Fact {
    /// The sum is not negative.
    Bound(Linear),
    /// The sum is a multiple of the number, and is not negative.
    Multiple(Linear, Int),
}

/// For each mode, facts about the numbers on its tracks.
#[derive(Clone, PartialEq, Eq)]
pub struct Invariant(Vec<Vec<Fact>>);

impl Fact {
    fn of(&self, tracks: &[Linear]) -> Formula {
        let (Fact::Bound(sum) | Fact::Multiple(sum, _)) = self;
        let sum = sum.substituted(|var| tracks[var].clone());
        match self {
            Fact::Bound(_) => sum.is_natural(),
            Fact::Multiple(_, modulus) => sum
                .equals(&Linear::var(QUOTIENT).times(modulus.clone()))
                .for_some(&BTreeSet::from([QUOTIENT])),
        }
    }

    fn holds(&self, numbers: &[Int]) -> bool {
        match self {
            Fact::Bound(sum) => !evaluate(sum, numbers).is_negative(),
            Fact::Multiple(sum, modulus) => {
                evaluate(sum, numbers).remainder(modulus) == Some(Int::ZERO)
            }
        }
    }
}

impl Invariant {
    pub fn everything(frame: &Frame) -> Invariant {
        Invariant(vec![Vec::new(); frame.rules.len()])
    }

    pub fn is_everything(&self, mode: usize) -> bool {
        self.0[mode].is_empty()
    }

    /// Just the facts that a single number is at least so large.
    pub fn lower_bounds(&self) -> Invariant {
        let is_lower = |fact: &&Fact| matches!(fact, Fact::Bound(sum) if sum.shifted(-&sum.constant).as_var().is_some());
        Invariant(
            self.0.iter().map(|facts| facts.iter().filter(is_lower).cloned().collect()).collect(),
        )
    }

    /// The facts of both.
    pub fn and(mut self, other: &Invariant) -> Invariant {
        for (facts, more) in self.0.iter_mut().zip(&other.0) {
            facts.retain(|fact| !more.contains(fact));
            facts.extend(more.iter().cloned());
        }
        self
    }

    pub fn here(&self, frame: &Frame, mode: usize) -> Formula {
        let tracks = Vec::from_iter(frame.tracks().map(Linear::var));
        Formula::all(self.0[mode].iter().map(|fact| fact.of(&tracks)))
    }

    pub fn holds(&self, mode: usize, numbers: &[Int]) -> bool {
        self.0[mode].iter().all(|fact| fact.holds(numbers))
    }
}

/// The upper bounds that the starts put on each number and on the sum of the piles, as far as play
/// keeps them. Beyond such a bound the game may be far harder, or have no automaton at all.
pub fn assumed_bounds(frame: &Frame, decider: &mut Decider) -> Result<Invariant, Failure> {
    let piles = frame.game.pile_slots();
    let mut forms = Vec::new();
    if !frame.game.assumptions.is_empty() {
        forms.extend((0..piles).map(Linear::var));
        let sum = forms.iter().fold(Linear::constant(0), |sum, pile| sum.plus(1, pile));
        forms.extend((piles > 1).then_some(sum));
    }
    // A memory that starts at 0 can only grow. One that starts higher may be a store to use up.
    forms.extend(frame.tracks().skip(piles).map(Linear::var).filter(|form| {
        let stocked = |slots| at(frame, form, slots).as_constant().is_some_and(Int::is_positive);
        frame.starts.iter().all(|start| stocked(&start.value))
    }));
    let mut facts = Vec::new();
    for form in forms {
        let mut reaches = |value: i64| {
            let starts = some_case(&frame.starts, |slots| {
                at(frame, &form, slots).shifted(-value).is_natural()
            });
            decider.automaton(&starts).map(|starts| !starts.is_empty())
        };
        let (mut reached, mut missed) = (0, LARGEST_BOUND);
        if reaches(missed)? {
            continue;
        }
        while missed - reached > 1 {
            let middle = reached.midpoint(missed);
            *(if reaches(middle)? { &mut reached } else { &mut missed }) = middle;
        }
        facts.push(Fact::Bound(form.times(-1).shifted(reached)));
    }
    inductive(frame, Invariant(vec![facts; frame.rules.len()]), decider)
}

/// A sum of tracks, in terms of what these slots hold.
fn at(frame: &Frame, form: &Linear, slots: &[Linear]) -> Linear {
    form.substituted(|track| slots[frame.space.tracks[track]].clone())
}

pub fn strongest(frame: &Frame, decider: &mut Decider) -> Result<Invariant, Failure> {
    // `assume` may exclude every small start.
    let allowed = some_case(&frame.starts, |_| Formula::Constant(true));
    let starts = Vec::from_iter(decider.example(0..frame.game.pile_slots(), &allowed)?);
    let points = samples::reachable(frame, starts);
    let singles = Vec::from_iter(frame.tracks().map(Linear::var));
    let mut forms = singles.clone();
    for (place, a) in singles.iter().enumerate() {
        forms.extend(singles[place + 1..].iter().flat_map(|b| [a.plus(-1, b), a.plus(1, b)]));
    }
    forms.extend(
        (singles.len() > 2)
            .then(|| singles.iter().fold(Linear::constant(0), |sum, it| sum.plus(1, it))),
    );
    // Memory often stays as it started, in step with the piles.
    for (track, slot) in frame.space.tracks.iter().enumerate().skip(frame.game.pile_slots()) {
        for start in frame.starts.iter().filter(|start| start.vars.is_empty()) {
            let value = &start.value[*slot];
            let form = value.shifted(-&value.constant).plus(-1, &singles[track]);
            if form.terms.len() > 1 && !forms.contains(&form) {
                forms.push(form);
            }
        }
    }
    let guesses = (0..frame.rules.len()).map(|mode| {
        let points: Vec<&Vec<Int>> =
            points.iter().filter(|(at, _)| *at == mode).map(|(_, numbers)| numbers).collect();
        forms.iter().flat_map(|form| facts_about(form, &points)).collect()
    });
    inductive(frame, Invariant(guesses.collect()), decider)
}

/// What holds of one sum at all these points.
fn facts_about(form: &Linear, points: &[&Vec<Int>]) -> Vec<Fact> {
    let values: BTreeSet<Int> = points.iter().map(|numbers| evaluate(form, numbers)).collect();
    let (Some(low), Some(high)) = (values.first(), values.last()) else { return Vec::new() };
    let mut bounds = vec![form.shifted(-low), form.times(-1).shifted(high.clone())];
    // The bound on a sum of two follows from their own, or is the edge of the sample.
    bounds.retain(|bound| {
        !bound.is_plainly_natural()
            && (form.terms.len() == 1 || !form.is_plainly_natural() || low == high)
    });
    let mut facts: Vec<Fact> = bounds.into_iter().map(Fact::Bound).collect();
    let modulus = values.iter().fold(Int::ZERO, |gcd, value| gcd.gcd(&(value - low)));
    if modulus > Int::ONE && modulus <= LARGEST_MODULUS.into() {
        let mut sum = form.shifted(-low);
        sum.terms
            .values_mut()
            .chain([&mut sum.constant])
            .for_each(|it| *it = it.remainder(&modulus).unwrap_or(Int::ZERO));
        facts.push(Fact::Multiple(sum, modulus));
    }
    facts
}

/// Houdini's method: drop each fact that a start or a move breaks, until none does.
pub fn inductive(
    frame: &Frame,
    mut invariant: Invariant,
    decider: &mut Decider,
) -> Result<Invariant, Failure> {
    let vars = frame.tracks();
    let mut referee = samples::referee(frame);
    let mut chances = SECOND_CHANCES;
    loop {
        let holds = |slots: &[Linear], turn| {
            frame.space.within(slots, turn, |mode, tracks| {
                Formula::all(invariant.0[mode].iter().map(|fact| fact.of(&tracks)))
            })
        };
        if invariant.0.iter().all(Vec::is_empty) {
            return Ok(invariant);
        }
        let breaks = some_case(&frame.starts, |slots| holds(slots, Player::First).not());
        let mut broken = Vec::from_iter(
            decider
                .example(0..frame.game.pile_slots(), &breaks)?
                .map(|piles| referee.start(&piles).ok().flatten()),
        );
        let starts_hold = broken.is_empty();
        for (mode, rules) in frame.rules.iter().enumerate().filter(|_| starts_hold) {
            let sound = Formula::of(
                &decider.automaton(&invariant.here(frame, mode).and(&rules.faults.not()))?.into(),
            );
            for step in &rules.moves {
                decider.builder.spend(frame.rules.len())?;
                let escapes = step.guard.and(&holds(&step.value.next, rules.next_turn).not());
                let last = step.vars.last().map_or(vars.end, |var| var + 1);
                if let Some(numbers) = decider.example(0..last, &sound.and(&escapes))? {
                    let values =
                        step.value.next.iter().map(|sum| evaluate(sum, &numbers)).collect();
                    broken.push(Some(Position { values, turn: rules.next_turn }));
                    break;
                }
            }
        }
        if broken.is_empty() {
            return Ok(invariant);
        }
        for position in broken {
            let Some((mode, numbers)) = position.and_then(|position| frame.space.locate(&position))
            else {
                return Ok(Invariant::everything(frame));
            };
            invariant.0[mode].retain_mut(|fact| match fact {
                _ if fact.holds(&numbers) => true,
                Fact::Bound(sum) if chances > 0 => {
                    *sum = sum.shifted(-&evaluate(sum, &numbers));
                    !sum.is_plainly_natural()
                }
                _ => false,
            });
        }
        chances = chances.saturating_sub(1);
    }
}
