//! Judges a person's strategy: expands it into an ordinary certificate, or finds the play that breaks it.
//!
//! A strategy whose lines repeat with the size of one pile, or are linear, is followed from all
//! starts at once. Any other is followed from the game's start, position by position.

pub mod follow;
mod refutation;
pub mod report;
mod smaller;
mod walk;
pub mod write;

use std::collections::BTreeSet;

use kernel::certificate::Proof;
use kernel::kinds::finite::certificate::Finite;
use kernel::{
    Checked, Diagnostic, Failure, Game, Label, Limit, Limits, Position, Referee, Remedy, Span,
};

use crate::read::Strategy;
use crate::solve::budget::{Budget, Pace, unless_spent};
use crate::solve::{Method, Request, certify};
use follow::{Follower, Survey};
use smaller::SmallerStarts;
use walk::broken_by;

pub use follow::Fault;
pub use refutation::Refutation;
pub use smaller::Smaller;

/// A play with more moves than this is too long to print.
pub const LONG_PLAY: usize = 40;
/// How far the play that breaks a strategy is sought, when it is known to fail.
const SEARCH: Pace = Pace { steps: 30_000_000, positions: 300_000 };
/// How far a strategy is followed before smaller starts are tried: a few seconds.
const FIRST_WALK: Pace = Pace { steps: 30_000_000, positions: 2_000_000 };

pub enum Judgement {
    Holds {
        checked: Box<Checked>,
        /// The lines that never apply.
        idle: Vec<Span>,
        /// The step that could not be proved for all starts.
        gap: Option<String>,
    },
    Fails {
        /// From the game's start, unless that play is too long even to find.
        shortest: Option<Refutation>,
        /// From the smallest start with the same fault, where the other is too long to print.
        smaller: Option<Smaller>,
    },
    /// It was not followed to the end from the game's start, but it fails from a smaller one.
    FailsElsewhere(Smaller),
}

pub fn judge(game: &Game, strategy: &Strategy, request: &Request) -> Result<Judgement, Failure> {
    let limits = &request.limits;
    let start = Referee::new(game, limits).given_start()?.ok_or_else(|| {
        let diagnostic =
            Diagnostic::new("a strategy is a claim about the game's start, and the game has none");
        diagnostic.remedy(Remedy::GiveStart)
    })?;
    kernel::progress::stage("following the strategy");
    let (mut methods, mut gap) =
        (Method::ALL.iter().filter(|method| request.allows(**method)), None);
    let survey =
        methods.find_map(|method| match method.survey(game, strategy, &start, request)? {
            Survey::Unproved(step) => gap.replace(step).and(None),
            survey => Some(survey),
        });
    let mut follower = Follower::new(game, strategy, limits);
    let (labels, like) = match survey {
        Some(Survey::Holds(checked, used)) => return Ok(holds(strategy, checked, &used, None)),
        Some(Survey::Broken(labels)) => (Some(labels), None),
        Some(Survey::FailsLike { alike, period }) => (
            broken_by(game, strategy, &start, &Budget::MOMENT.within(limits, SEARCH)),
            Some((alike, period)),
        ),
        None | Some(Survey::Unproved(_)) => match walk_or_refute(&mut follower, &start, request)? {
            Walked::Holds(finite) => {
                let checked = certify(game, Proof::Finite(finite), request)?;
                return Ok(holds(strategy, checked.into(), &follower.used, gap));
            }
            Walked::Broken(labels) => (Some(labels), None),
            Walked::FailsElsewhere(play) => return Ok(Judgement::FailsElsewhere(play)),
        },
    };
    let replayed = labels.map(|labels| Refutation::replay(&mut follower, &start, labels));
    // To confirm that no reply is safe, all must be listed. From a smaller start they can be.
    let (shortest, unlisted) = match replayed.transpose() {
        Err(Failure::Limit(exceeded)) => (None, Some(Failure::Limit(exceeded))),
        other => (other?, None),
    };
    if shortest.as_ref().is_some_and(|play| play.moves.len() <= LONG_PLAY) {
        return Ok(Judgement::Fails { shortest, smaller: None });
    }
    let mut smaller = SmallerStarts::new(game, strategy, &start, request);
    let stand_in =
        like.filter(|_| shortest.is_none()).and_then(|(alike, _)| smaller.refute(&[alike.into()]));
    let fault = shortest.as_ref().or(stand_in.as_ref()).map(|play| &play.fault);
    let fault = fault.or(unlisted.as_ref().map(|_| &Fault::NoSafeReply));
    let fault = fault.ok_or(limits.exceeded(Limit::Positions))?;
    let smaller = smaller
        .with_fault(Some(fault), like)
        .or(stand_in.map(|play| Smaller { play, is_won: false }));
    if let (Some(limit), None) = (unlisted, &smaller) {
        return Err(limit);
    }
    Ok(Judgement::Fails { shortest, smaller })
}

enum Walked {
    Holds(Finite),
    Broken(Vec<Label>),
    FailsElsewhere(Smaller),
}

/// Follows the strategy from the start. Before that takes very long, smaller starts are tried.
fn walk_or_refute(
    follower: &mut Follower,
    start: &Position,
    request: &Request,
) -> Result<Walked, Failure> {
    let (game, strategy, limits) = (follower.game, follower.strategy, &request.limits);
    let mut walk = |limits: &Limits| {
        *follower = Follower::new(game, strategy, limits);
        Ok(walk::walk(follower, start, limits)?.map_or_else(Walked::Broken, Walked::Holds))
    };
    let budget = if request.thorough { Budget::FULL } else { Budget::MOMENT };
    let stopped = match unless_spent(walk(&budget.within(limits, FIRST_WALK)), limits) {
        Ok(Some(walked)) => return Ok(walked),
        Ok(None) => None,
        Err(limit @ Failure::Limit(_)) => Some(limit),
        Err(failure) => return Err(failure),
    };
    match SmallerStarts::new(game, strategy, start, request).with_fault(None, None) {
        Some(smaller) => Ok(Walked::FailsElsewhere(smaller)),
        None => stopped.map_or_else(|| walk(limits), Err),
    }
}

fn holds(
    strategy: &Strategy,
    checked: Box<Checked>,
    used: &BTreeSet<usize>,
    gap: Option<String>,
) -> Judgement {
    let spans = strategy
        .safe
        .iter()
        .map(|(_, span)| *span)
        .chain(strategy.plays.iter().map(|(_, span)| *span));
    let mut idle = Vec::from_iter(spans.filter(|span| !used.contains(&span.start)));
    idle.sort_by_key(|span| span.start);
    Judgement::Holds { checked, idle, gap }
}
