//! From the plain data of a certificate to automata, with every index and size validated.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::certificate::{Automatic, Automaton, Mode};
use super::space::Space;
use crate::automata::Numeration;
use crate::automata::dfa::{Dfa, DfaBuilder};
use crate::automata::formula::{Formula, Linear};
use crate::certificate::Number;
use crate::kinds::terms::{integers, turn};
use crate::{BadShape, Failure, Flaw, Game, Inapplicable, Int, Limits, Part};

/// What a certificate claims of the positions of one mode.
#[derive(Clone, Debug)]
pub struct Sets {
    /// `None` for every position.
    pub invariant: Option<Arc<Dfa>>,
    pub losing: Arc<Dfa>,
    pub rank: Vec<Linear>,
}

impl Sets {
    /// The arguments are natural numbers.
    pub fn claims(&self, tracks: Vec<Linear>) -> Formula {
        self.invariant.as_ref().map_or(Formula::Constant(true), |dfa| Formula::accepts(dfa, tracks))
    }

    pub fn loses(&self, tracks: Vec<Linear>) -> Formula {
        Formula::accepts(&self.losing, tracks)
    }
}

pub fn space(game: &Game, automatic: &Automatic, limits: &Limits) -> Result<Space, Failure> {
    if game.heaps.is_some() {
        return Err(Inapplicable::OnHeaps.into());
    }
    let numeration = Numeration::parse(&automatic.numeration).ok_or_else(|| {
        Failure::malformed("the numeration must be \"fibonacci\", or \"base 2\" up to \"base 10\"")
    })?;
    let (mut tracks, mut fixed) = (Vec::new(), Vec::new());
    for (slot, name) in game.slot_names().iter().enumerate() {
        let named = slot >= game.pile_slots() && automatic.fixed.get(fixed.len()) == Some(name);
        if named { fixed.push(slot) } else { tracks.push(slot) }
    }
    if let Some(name) = automatic.fixed.get(fixed.len()) {
        return Err(
            Flaw::UnknownMemory(name.clone()).at("the fixed memory, in the order of the rules")
        );
    }
    let signed = game
        .memory
        .iter()
        .filter(|it| it.range.as_ref().is_some_and(|range| range.low.is_negative()));
    if let Some(memory) =
        signed.into_iter().find(|it| it.slots().any(|slot| tracks.binary_search(&slot).is_ok()))
    {
        return Err(Inapplicable::SignedMemory(memory.name.to_string()).into());
    }
    let (mut modes, mut seen) = (Vec::new(), BTreeSet::new());
    for (index, mode) in automatic.modes.iter().enumerate() {
        let reject = |flaw: Flaw| flaw.at(format!("mode {}", index + 1));
        let mode: (Vec<Int>, _) =
            (integers(&mode.memory, limits)?, turn(game, mode.turn).map_err(reject)?);
        let admits = |(slot, value): (&usize, &Int)| {
            game.memory.iter().any(|it| it.slots().contains(slot) && it.admits(value))
        };
        if mode.0.len() != fixed.len() || !fixed.iter().zip(&mode.0).all(admits) {
            return Err(reject(Flaw::NotAPosition));
        }
        if !seen.insert(mode.clone()) {
            return Err(reject(Flaw::Repeated(Part::Memory)));
        }
        modes.push(mode);
    }
    Ok(Space { numeration, tracks, fixed, modes })
}

/// `rank_length` is the same for all modes.
pub fn sets(
    mode: &Mode,
    name: &str,
    tracks: usize,
    rank_length: usize,
    builder: &mut DfaBuilder,
) -> Result<Sets, Failure> {
    if mode.rank.len() != rank_length || mode.rank.iter().any(|part| part.len() != tracks + 1) {
        return Err(Flaw::BadShape(BadShape::RankLength).at(format!("the rank of {name}")));
    }
    let sum = |numbers: &Vec<Number>| {
        let numbers: Vec<Int> = integers(numbers, &builder.limits)?;
        let constant = Linear::constant(numbers[tracks].clone());
        Ok((0..tracks).fold(constant, |sum, var| sum.plus(numbers[var].clone(), &Linear::var(var))))
    };
    let rank = mode.rank.iter().map(sum).collect::<Result<_, Failure>>()?;
    let invariant = mode
        .invariant
        .as_ref()
        .map(|it| automaton(it, &format!("the invariant of {name}"), tracks, builder));
    let losing = automaton(&mode.losing, &format!("the losing set of {name}"), tracks, builder)?;
    Ok(Sets { invariant: invariant.transpose()?, losing, rank })
}

fn automaton(
    given: &Automaton,
    name: &str,
    tracks: usize,
    builder: &mut DfaBuilder,
) -> Result<Arc<Dfa>, Failure> {
    let (states, letters) = (given.next.len(), builder.letters(tracks)?);
    let flaw = if states == 0 || given.next.iter().any(|row| row.len() != letters) {
        BadShape::MissingTransition
    } else if given.next.iter().flatten().chain(&given.accepting).any(|state| *state >= states) {
        BadShape::UnknownState
    } else if !given.accepting.is_sorted_by(|a, b| a < b) {
        BadShape::AcceptingOutOfOrder
    } else if given.next[0][0] != 0 {
        BadShape::ReadsLeadingZeros
    } else {
        let step = |state: &usize, letter: usize| Some(given.next[*state][letter]);
        let accepts = |state: &usize| given.accepting.binary_search(state).is_ok();
        return builder.build((0..tracks).collect(), 0, step, accepts).map(Arc::new);
    };
    Err(Flaw::BadShape(flaw).at(name))
}
