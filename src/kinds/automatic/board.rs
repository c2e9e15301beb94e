//! Automata, for the board.

use kernel::automata::Numeration;
use kernel::automata::dfa::Dfa;
use kernel::automata::formula::Linear;
use kernel::kinds::automatic::space::Mode;
use kernel::kinds::automatic::{Facts, Sets};
use kernel::{Game, Int};
use serde_json::{Map, Value as Json, json};

use super::race::Countdown;
use crate::board::{key, terms::Terms};
use crate::kinds::periodic;

pub fn automata(game: &Game, facts: &Facts) -> Json {
    let (space, terms) = (&facts.space, Terms(game));
    let automaton =
        |it: &Dfa| json!({"letters": it.letters, "next": it.next, "accepting": it.accepting});
    let factors = |sum: &Linear| {
        let factors = (0..space.tracks.len()).map(|var| sum.terms.get(&var).unwrap_or(&Int::ZERO));
        Json::from_iter(factors.chain([&sum.constant]).map(Int::to_string))
    };
    let mode = |((memory, turn), sets): (&Mode, &Sets)| {
        let sets = json!({
            "invariant": sets.invariant.as_deref().map(automaton),
            "losing": automaton(&sets.losing),
            "rank": Json::from_iter(sets.rank.iter().map(factors)),
        });
        (key(memory, *turn), sets)
    };
    json!({
        "form": "automata",
        "base": match space.numeration {
            Numeration::Base(base) => Some(base),
            Numeration::Fibonacci => None,
        },
        "tracks": space.tracks,
        "fixed": space.fixed,
        "modes": Map::from_iter(space.modes.iter().zip(&facts.sets).map(mode)),
        "losing": terms.optional(facts.description.losing.as_ref()),
        "replies": terms.replies(&facts.description.moves),
    })
}

/// The strategy of a race, in the distance to the goal.
pub fn race(game: &Game, race: &Countdown) -> Option<Json> {
    let mut classes = periodic::board::classes(game, race.strategy()?.1);
    classes["race"] = json!({"zero": race.zero, "total": race.total});
    Some(classes)
}
