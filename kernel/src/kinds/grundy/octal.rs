//! Proves from the rules, for every size of heap, that a game is the octal game with a given code.

use std::fmt;
use std::sync::Arc;

use crate::automata::Numeration;
use crate::automata::decide::Decider;
use crate::automata::formula::{BYTES_FOR_A_PART, Formula, Linear};
use crate::automata::moves::Transition;
use crate::automata::symbolic::{Case, Symbolic, some_case};
use crate::term::Comparison;
use crate::{Failure, Flaw, Game, Inapplicable, Player};

/// Digit `k` says what taking `k` from a heap may leave: 1 for nothing, 2 for one heap, 4 for two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code(pub Vec<u8>);

pub const CLEAR: u8 = 1;
pub const TAKE: u8 = 2;
pub const SPLIT: u8 = 4;

impl Code {
    /// `0.77` or `4.3`, with no trailing zero after the point.
    pub fn parse(text: &str) -> Option<Code> {
        let (whole, rest) = text
            .split_once('.')
            .filter(|(whole, rest)| matches!(*whole, "0" | "4") && !rest.ends_with('0'))?;
        let digits = whole
            .bytes()
            .chain(rest.bytes())
            .map(|byte| byte.checked_sub(b'0').filter(|digit| *digit < 8));
        digits.collect::<Option<_>>().map(Code)
    }

    /// The most that a move takes.
    pub fn reach(&self) -> usize {
        self.0.len() - 1
    }

    /// The amounts that may be taken in this way.
    pub fn amounts(&self, way: u8) -> impl Iterator<Item = usize> {
        self.0
            .iter()
            .enumerate()
            .filter(move |(_, digit)| *digit & way != 0)
            .map(|(amount, _)| amount)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.", self.0[0])?;
        self.0[1..].iter().try_for_each(|digit| write!(f, "{digit}"))
    }
}

/// The moves from a heap of any size. The variables 0, 1 and 2 are that size, and the larger and
/// the smaller of the heaps that are left, with 0 for none.
#[derive(Debug)]
pub struct HeapMoves {
    /// Each case of each move, with what it leaves as an automaton over those and its own variables.
    pub cases: Vec<(Case<Transition>, Formula)>,
}

impl HeapMoves {
    /// Fails unless the rules are linear, never in error, and never leave more than two heaps.
    pub fn new(game: &Game, decider: &mut Decider) -> Result<HeapMoves, Failure> {
        let [heap, larger, smaller] = [0, 1, 2].map(Linear::var);
        let (numeration, limits) = (decider.builder.numeration, decider.builder.limits);
        let mut symbolic =
            Symbolic::new(game, numeration, vec![heap.clone()], Player::First, 3, &limits);
        let moves = symbolic.moves()?;
        // `at_most_two` has a part for each size, beside each pair of the others.
        let parts = moves.iter().map(|case| case.value.next.len().saturating_pow(3));
        limits.allow_memory(parts.fold(0, usize::saturating_add), BYTES_FOR_A_PART)?;
        let exists = heap.shifted(-1).is_natural();
        let too_many =
            some_case(&moves, |step| at_most_two(&step.next, |_, _| Formula::Constant(true)).not());
        let three = Flaw::Inapplicable(Inapplicable::ThreeHeaps);
        for (trouble, flaw) in
            [(Formula::any(symbolic.faults), Flaw::RulesInError), (too_many, three)]
        {
            if let Some(size) = decider.example(0..1, &exists.and(&trouble))? {
                return Err(flaw.at(format!("heap {}", size[0])));
            }
        }
        let ordered = exists.and(&smaller.compare(Comparison::AtMost, &larger));
        let cases = moves.into_iter().map(|case| {
            let leaves =
                at_most_two(&case.value.next, |a, b| a.equals(&larger).and(&b.equals(&smaller)));
            let relation =
                decider.automaton(&Formula::all([ordered.clone(), case.guard.clone(), leaves]))?;
            Ok((case, Formula::of(&Arc::new(relation))))
        });
        Ok(HeapMoves { cases: cases.collect::<Result<_, Failure>>()? })
    }

    /// That some move leaves the heaps 1 and 2 from heap 0.
    pub fn relation(&self) -> Formula {
        Formula::any(
            self.cases.iter().map(|(case, relation)| relation.clone().for_some(&case.vars)),
        )
    }

    /// From every heap, the rules can leave exactly what the code can.
    pub fn are_those_of(&self, code: &Code, decider: &mut Decider) -> Result<(), Failure> {
        let ([larger, smaller], taken) = ([1, 2].map(Linear::var), taken());
        let allowed = shapes().map(|(way, shape)| {
            let amounts = Vec::from_iter(code.amounts(way));
            let runs = amounts.chunk_by(|a, b| a + 1 == *b);
            let within = |run: &[usize]| {
                taken.between(&Linear::constant(run[0]), &Linear::constant(run[run.len() - 1]))
            };
            shape.and(&Formula::any(runs.map(within)))
        });
        let octal = smaller.compare(Comparison::AtMost, &larger).and(&Formula::any(allowed));
        let [ours, theirs] =
            [self.relation(), octal].map(|it| decider.automaton(&it).map(Arc::new));
        match decider.example(0..3, &Formula::of(&ours?).differs_from(&Formula::of(&theirs?)))? {
            None => Ok(()),
            Some(sizes) => {
                let left = format!("{} and {}", sizes[1], sizes[2]);
                let why = Inapplicable::OtherCode { code: code.to_string(), left };
                Err(Flaw::Inapplicable(why).at(format!("heap {}", sizes[0])))
            }
        }
    }
}

/// Each way of leaving heaps, with what it says of the variables 1 and 2.
pub fn shapes() -> [(u8, Formula); 3] {
    let ([larger, smaller], zero) = ([1, 2].map(Linear::var), Linear::constant(0));
    [
        (CLEAR, larger.equals(&zero)),
        (TAKE, larger.shifted(-1).is_natural().and(&smaller.equals(&zero))),
        (SPLIT, smaller.shifted(-1).is_natural()),
    ]
}

/// The amount that a move takes.
pub fn taken() -> Linear {
    Linear::var(0).plus(-1, &Linear::var(1)).plus(-1, &Linear::var(2))
}

/// Any numeration decides linear rules.
pub const NUMERATION: Numeration = Numeration::Base(2);

/// That some two of the sizes, or zeros in their place, pass the test, and all the others are 0.
fn at_most_two(sizes: &[Linear], test: impl Fn(&Linear, &Linear) -> Formula) -> Formula {
    let zero = Linear::constant(0);
    let places = 0..sizes.len().max(2);
    let size = |place: usize| sizes.get(place).unwrap_or(&zero);
    let pairs =
        places.clone().flat_map(|a| places.clone().filter(move |b| *b != a).map(move |b| (a, b)));
    Formula::any(pairs.map(|(a, b)| {
        let others = places.clone().filter(|place| *place != a && *place != b);
        Formula::all(others.map(|place| size(place).equals(&zero))).and(&test(size(a), size(b)))
    }))
}
