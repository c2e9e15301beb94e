//! The proof of an automatic certificate: a direct induction where all is linear, or else, for Lean
//! alone, by automata.

mod automata;
mod linear;

use kernel::game::Outcome;
use kernel::kinds::automatic::Facts;

use super::race::losing_in_race;
use super::search::losing_by_mode;
use super::search::witnesses::{Aim, Witnesses, remainders};
use crate::script::{Argument, Assistant, Refusal, Script};
use linear::{Cases, Induction};

pub const COQ_FILES: &[&str] = &[linear::coq::LINEAR];

const NOT_DESCRIBED: &str = "no linear description of the losing positions is known";
const NO_MOVES: &str = "no short linear rule for the moves is known";

pub fn argument(script: &Script, facts: &Facts) -> Result<Argument, Refusal> {
    match (induction(script, facts), script.to) {
        (Ok(induction), Assistant::Lean) => Ok(linear::lean::argument(script, &induction)),
        (Ok(induction), Assistant::Coq) => Ok(linear::coq::argument(script, &induction)),
        (Err(reason), Assistant::Coq) => Err(script.uncovered(reason)),
        (Err(_), Assistant::Lean) => automata::argument(script, facts).map_err(|why| match why {
            automata::Obstacle::TooLarge => script.oversized(&why.to_string()),
            _ => script.uncovered(&why.to_string()),
        }),
    }
}

/// Has the search find what the certificate does not describe. The assistant verifies all of it.
fn induction(script: &Script, facts: &Facts) -> Result<Induction, &'static str> {
    let (game, limits) = (script.checked.game(), &script.options.limits);
    let cases = Cases::new(&script.model, facts)?;
    let losing = (facts.description.losing.clone())
        .or_else(|| losing_in_race(game, facts))
        .or_else(|| losing_by_mode(game, facts, limits));
    let losing = losing.filter(|losing| cases.can_state(losing)).ok_or(NOT_DESCRIBED)?;
    let usable = &|play: &_| cases.can_use(play);
    let witnesses = Witnesses { game, facts, limits, remainders: remainders(&losing), usable };
    let find = |is_needed: bool, aim| is_needed.then(|| witnesses.moves(aim).ok_or(NO_MOVES));
    let lines = &facts.description.moves;
    let replies = find(lines.is_empty() || !lines.iter().all(usable), Aim::Win).transpose()?;
    let simplest = find(game.stuck != Outcome::PreviousWins, Aim::Move).transpose()?;
    linear::induction(cases, &losing, replies, simplest)
}
