//! Finds automata for the losing positions of a game with linear rules.
//!
//! First the frame of the argument is settled symbolically: the modes, an invariant and a rank.
//! Then boxes of positions are solved, ever larger, and from each an automaton is guessed in each
//! numeration. A guess that survives spot checks beyond its box goes to the checker.

mod argument;
mod dense;
mod describe;
mod frame;
mod guess;
mod invariant;
mod learn;
mod obstacle;
mod oracle;
mod rank;
mod samples;
mod survey;
pub mod witnesses;

pub use describe::losing_by_mode;

use kernel::automata::Numeration;
use kernel::automata::decide::Decider;
use kernel::automata::dfa::Dfa;
use kernel::automata::formula::Linear;
use kernel::certificate::Proof;
use kernel::kinds::automatic::Sets;
use kernel::kinds::automatic::certificate::{Automatic, Automaton, Description, Mode};
use kernel::{
    Checked, Diagnostic, Facts, Failure, Flaw, Game, Int, Limit, Limits, Rejection, Remedy,
};

use crate::solve::budget::{Budget, Pace};
use crate::solve::{Detail, Request, certify, schedule, unsolved};
use frame::Frame;
use guess::Guesser;

pub use survey::survey;

/// At effort 1: the steps for solving boxes, and for each use of the checker's automata.
const BOX_STEPS: u64 = 12_000_000;
const BOX_POSITIONS: u64 = 1_500_000;
const AUTOMATON_STEPS: u64 = 40_000_000;
const AUTOMATON_SIZE: u64 = 2_000_000;
/// How many guesses the checker may turn down. One that exhausts it counts three times.
const REJECTIONS: u64 = 3;

/// How many moments the budgets above come to, where the search uses them up.
const MOMENTS: u64 = 2;

pub struct Search<'a> {
    pub game: &'a Game,
    pub request: &'a Request,
}

impl schedule::Search for Search<'_> {
    fn run(&mut self, budget: Budget, log: &mut Vec<String>) -> Result<Option<Checked>, Failure> {
        let Search { game, request } = *self;
        kernel::progress::stage("looking for an automaton");
        let share = |steps, size| {
            let pace = Pace { steps: steps / MOMENTS, positions: size / MOMENTS };
            let limits = budget.within(&with_effort(&request.limits, steps, size), pace);
            Request { limits, ..request.clone() }
        };
        let (boxes, automata) =
            (share(BOX_STEPS, BOX_POSITIONS), share(AUTOMATON_STEPS, AUTOMATON_SIZE));
        let is_short = budget.of(1) < MOMENTS.saturating_mul(request.limits.effort);
        let rejections =
            if is_short { 1 } else { REJECTIONS.saturating_mul(request.limits.effort) };
        let mut shortfall = "";
        match search(game, &boxes, &automata, rejections, &mut shortfall, log) {
            Err(Failure::Rejected(Rejection { flaw: Flaw::Inapplicable(why), .. })) => {
                Err(unsolved(why.to_string()))
            }
            Err(Failure::Limit(_)) if is_short => Ok(None),
            Err(Failure::Limit(_)) => {
                let (asked, effort) = (request.limits, request.limits.effort);
                let capped = asked.moves == automata.limits.moves
                    || asked.positions == automata.limits.positions;
                Err(Failure::unsolved(if capped {
                    Diagnostic::new(format!("{shortfall} within the limits on moves and positions"))
                } else {
                    Diagnostic::new(format!("{shortfall} with effort {effort}"))
                        .remedy(Remedy::Raise(Limit::Effort))
                }))
            }
            outcome => outcome.map(Some),
        }
    }
}

/// The limits, lowered to so many steps and positions for each unit of effort.
fn with_effort(limits: &Limits, steps: u64, size: u64) -> Limits {
    Limits {
        moves: limits.moves.min(steps.saturating_mul(limits.effort)),
        positions: limits.positions.min(size.saturating_mul(limits.effort)),
        ..*limits
    }
}

/// `shortfall` says what is still undone, should the budget run out.
fn search(
    game: &Game,
    boxes: &Request,
    automata: &Request,
    mut rejections: u64,
    shortfall: &mut &str,
    log: &mut Vec<String>,
) -> Result<Checked, Failure> {
    *shortfall = "the rules could not be analysed for all starts";
    let frame = Frame::new(game, &automata.limits)?;
    let mut decider = Decider::new(frame.space.numeration, &automata.limits);
    let mut argument = frame.argument(&mut decider)?;
    *shortfall = "no automaton for the losing positions was found";
    let mut failure = boxes.limits.exceeded(Limit::Moves).into();
    // A stronger invariant makes larger automata, so it is a second resort with a smaller share.
    for (share, second_resort) in [(4, false), (1, true)] {
        if second_resort {
            let Some(stronger) = frame.strengthened(argument, &mut decider) else { break };
            argument = stronger;
        }
        let Limits { moves, positions, .. } = boxes.limits;
        let limits =
            Limits { moves: moves / 5 * share, positions: positions / 5 * share, ..boxes.limits };
        let request = Request { limits, ..boxes.clone() };
        let mut guesser = Guesser::new(&frame, &argument, &request, &automata.limits);
        failure = loop {
            let (numeration, sets) = match guesser.next_guess(log) {
                Ok(guess) => guess,
                Err(failure) => break failure,
            };
            let certificate = certificate(&frame, numeration, &sets);
            match certify(game, Proof::Automatic(certificate.into()), automata) {
                Ok(checked) => return Ok(described(checked, automata)),
                Err(rejection) => {
                    log.push(format!("the checker turned it down: {rejection}"));
                    if matches!(rejection, Failure::Limit(_)) {
                        *shortfall = "an automaton was guessed, but could not be checked";
                        rejections = rejections.saturating_sub(2);
                    }
                }
            }
            rejections = rejections.checked_sub(1).ok_or(limits.exceeded(Limit::Moves))?;
        };
    }
    Err(failure)
}

/// The same certificate with as much of a plain description as the checker accepts.
fn described(checked: Checked, request: &Request) -> Checked {
    let (Facts::Automatic(facts), Proof::Automatic(bare)) =
        (checked.facts(), &checked.certificate().proof)
    else {
        return checked;
    };
    if request.detail == Detail::Complete {
        return checked;
    }
    kernel::progress::stage("looking for a plain description");
    let description = describe::describe(checked.game(), facts, &request.limits);
    let without_moves = Description { moves: Vec::new(), ..description.clone() };
    let accepted = [description, without_moves].into_iter().find_map(|description| {
        let proof = Proof::Automatic(Automatic { description, ..Automatic::clone(bare) }.into());
        certify(checked.game(), proof, request).ok()
    });
    accepted.unwrap_or(checked)
}

fn certificate(frame: &Frame, numeration: Numeration, sets: &[Sets]) -> Automatic {
    let (game, space) = (frame.game, &frame.space);
    let names = game.slot_names();
    let coefficients = |sum: &Linear| {
        let factors = (0..space.tracks.len()).map(|var| sum.terms.get(&var).unwrap_or(&Int::ZERO));
        factors.chain([&sum.constant]).map(Into::into).collect()
    };
    let modes = space.modes.iter().zip(sets).map(|((memory, turn), sets)| Mode {
        memory: memory.iter().map(Into::into).collect(),
        turn: game.is_partisan().then(|| (*turn).into()),
        invariant: sets.invariant.as_deref().map(automaton),
        losing: automaton(&sets.losing),
        rank: sets.rank.iter().map(coefficients).collect(),
    });
    Automatic {
        numeration: numeration.to_string(),
        fixed: space.fixed.iter().map(|slot| names[*slot].clone()).collect(),
        complete: true,
        modes: modes.collect(),
        description: Description::default(),
    }
}

fn automaton(dfa: &Dfa) -> Automaton {
    Automaton {
        accepting: (0..dfa.accepting.len()).filter(|state| dfa.accepting[*state]).collect(),
        next: dfa.next.chunks(dfa.letters).map(<[usize]>::to_vec).collect(),
    }
}
