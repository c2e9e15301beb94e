//! The checker for nim values.
//!
//! Soundness. Play is normal and impartial, and every move replaces a heap by smaller ones, so it
//! ends. Each value is the least that is not the nim-sum of what some move leaves. By the
//! Sprague-Grundy theorem, heaps are then lost for the mover exactly when their values' nim-sum is 0.
//!
//! A period is proved by checking the values, continued periodically, on a window of heaps:
//!
//! - In an octal game whose moves take at most `t`, the window is `2e + 2p + t`, where `p` is the
//!   period and `e` the preperiod, but at least 1 (Guy and Smith). Past it, the larger part that a
//!   move leaves is at least `e + p`, and shrinking it by `p` matches the options of a heap with
//!   those of the heap `p` below. With `e = 0` that part could vanish, which a split does not allow.
//! - Where heaps never split and the rules repeat, the window reaches one step and one common
//!   period past both thresholds, as for a single pile.

mod by_rules;
pub mod certificate;
pub mod octal;
pub mod options;
mod sparse;

use std::sync::Arc;

use super::repeats;
use crate::automata::decide::Decider;
use crate::game::Outcome;
use crate::theorem::Theorem;
use crate::{Failure, Flaw, Game, Inapplicable, Int, Limit, Limits, Part, Position, Value, Winner};
use certificate::Grundy;
use octal::{Code, HeapMoves};

#[derive(Debug)]
pub struct Facts {
    pub evidence: Arc<Grundy>,
    /// Where the rules were proved to be those of an octal game.
    pub octal: Option<(Code, HeapMoves)>,
    /// Where a period was proved.
    pub repeats: Option<Repeats>,
}

#[derive(Clone, Copy, Debug)]
pub struct Repeats {
    /// The least that hold.
    pub preperiod: usize,
    pub period: usize,
    /// The values of the heaps below this were checked.
    pub window: usize,
}

impl Facts {
    /// The nim value of one heap, if it is known.
    #[inline]
    pub fn nim_value(&self, heap: &Int) -> Option<u16> {
        let values = &self.evidence.values.0;
        heap.to_usize().and_then(|heap| values.get(heap).copied()).or_else(|| {
            let period = self.evidence.period?;
            let preperiod = values.len().checked_sub(period)?;
            values.get(repeats::fold_int(heap, preperiod, period)).copied()
        })
    }

    pub fn nim_sum(&self, heaps: &[Int]) -> Option<u16> {
        heaps.iter().try_fold(0, |sum, heap| Some(sum ^ self.nim_value(heap)?))
    }

    pub fn value(&self, position: &Position) -> Option<Value> {
        Some(if self.nim_sum(&position.values)? == 0 { Value::Loss } else { Value::Win })
    }
}

impl Theorem for Facts {
    fn settles_all_starts(&self) -> bool {
        self.repeats.is_some()
    }

    fn winner(&self, position: &Position) -> Option<Winner> {
        self.value(position).map(Winner::of_start)
    }

    fn claims(&self, _: &Game) -> Vec<String> {
        let octal = self
            .octal
            .iter()
            .map(|(code, _)| format!("The rules are those of the octal game {code}."));
        let values = match self.repeats {
            Some(Repeats { preperiod, period, .. }) => {
                format!(
                    "The nim values are as listed, and from heap {preperiod} on they repeat with period {period}."
                )
            }
            None => format!(
                "The nim values of the heaps up to {} are as listed.",
                self.evidence.values.0.len() - 1
            ),
        };
        octal.chain([values]).collect()
    }
}

/// Why nim values say nothing about the game, whatever its moves do to a heap.
pub fn objection(game: &Game) -> Option<Inapplicable> {
    match game.stuck {
        _ if game.heaps.is_none() => Some(Inapplicable::NotOnHeaps),
        _ if game.is_partisan() => Some(Inapplicable::Partisan),
        Outcome::PreviousWins => None,
        _ => Some(Inapplicable::NotNormalPlay),
    }
}

pub(super) fn check(game: &Game, grundy: &Arc<Grundy>, limits: &Limits) -> Result<Facts, Failure> {
    if let Some(why) = objection(game) {
        return Err(why.into());
    }
    let values = &grundy.values.0;
    if values.is_empty() {
        return Err(Flaw::NoClaims.at("the values"));
    }
    let octal = grundy.octal.as_deref().map(|code| prove_octal(game, code, limits)).transpose()?;
    let mut facts = Facts { evidence: Arc::clone(grundy), octal, repeats: None };
    let window = window(game, &facts, limits)?;
    limits.allow_table(window, 4)?;
    match (&facts.octal, grundy.sparse) {
        (Some((code, _)), hint) => {
            sparse::check(code, grundy, hint.unwrap_or_default(), window, limits)?
        }
        (None, None) => by_rules::check(game, &facts, window, limits)?,
        (None, Some(_)) => return Err(Flaw::Unused(Part::Hint).at("the values")),
    }
    facts.repeats = grundy.period.map(|period| {
        let agree = |from: usize, shift: usize, len: usize| {
            values[from..][..len] == values[from + shift..][..len]
        };
        let (preperiod, period) = repeats::least(values.len() - period, period, agree);
        Repeats { preperiod, period, window }
    });
    Ok(facts)
}

fn prove_octal(game: &Game, code: &str, limits: &Limits) -> Result<(Code, HeapMoves), Failure> {
    let code = Code::parse(code).ok_or_else(|| {
        Failure::malformed("an octal code reads like \"0.77\" or \"4.\", with no 0 at its end")
    })?;
    // Each run of equal digits becomes up to three formulas.
    limits.allow_table(code.0.chunk_by(u8::eq).count(), 3_000)?;
    let mut decider = Decider::new(octal::NUMERATION, limits);
    let moves = HeapMoves::new(game, &mut decider)?;
    moves.are_those_of(&code, &mut decider)?;
    Ok((code, moves))
}

/// How many heaps must be checked.
fn window(game: &Game, facts: &Facts, limits: &Limits) -> Result<usize, Failure> {
    let listed = facts.evidence.values.0.len();
    let period = match facts.evidence.period {
        None => return Ok(listed),
        Some(0) => return Err(Flaw::ZeroPeriod.at("the period")),
        Some(period) => period,
    };
    let too_long = || Flaw::WrongLength.at("the list of values, which is shorter than the period");
    let preperiod = listed.checked_sub(period).ok_or_else(too_long)?;
    if let Some((code, _)) = &facts.octal {
        return Ok(2 * preperiod.max(1) + 2 * period + code.reach());
    }
    let rules = game.heap_repetition(limits).map_err(|why| {
        Flaw::Inapplicable(Inapplicable::NoRepetition(why)).at("the period, with no octal code")
    })?;
    let threshold = rules.threshold.max(preperiod.max(1).into());
    let factor =
        rules.modulus.quotient(&rules.modulus.gcd(&period.into())).unwrap_or(rules.modulus);
    let end = &(&threshold + &rules.max_step) + &(&factor * &period.into());
    Ok(end.to_usize().ok_or(limits.exceeded(Limit::Positions))?)
}
