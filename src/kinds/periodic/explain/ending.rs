//! Why the game ends, and ends well; and what becomes of a player who is stuck.

use std::collections::BTreeMap;

use kernel::certificate::Goal;
use kernel::game::Outcome;
use kernel::kinds::periodic::{Facts, Options, Place};
use kernel::term::Comparison::Equal;

use super::condition::{has_been_played, is_to_move};
use super::plan::{CaseAnalysis, Finish};
use super::rows::Target;
use super::{LONG_LIST, shorten};
use crate::document::blocks::{Document, Text, math, text};
use crate::english::rules::fate_when_stuck;
use crate::english::shape::{Meaning, Shape};
use crate::english::words::{counted, series};

impl CaseAnalysis<'_> {
    pub(super) fn ending(&self, document: &mut Document, all_cases: bool) {
        let aims_at = |goal| self.claims.iter().any(|of| of.claim.goal == goal);
        if aims_at(Goal::Win) && self.kinds.iter().any(|kind| kind.class.goal == Goal::Win) {
            document.heading("Why the game ends");
            let mut words = Text::default();
            if self.kinds.iter().any(|kind| kind.class.goal != Goal::Win) {
                words.push("Suppose that we have left a safe position, not just a holding one.");
            }
            words.sentence(self.progress(document, all_cases));
            words.sentence(self.victory());
            document.paragraph(words);
        }
        if aims_at(Goal::NotLose) {
            document.heading("Draws");
            let has = |goal| self.kinds.iter().any(|kind| kind.class.goal == goal);
            let kept = match (has(Goal::NotLose), has(Goal::Win)) {
                (true, true) => "keeps leaving holding or safe positions",
                (true, false) => "keeps leaving holding positions",
                (false, _) => "plays as above",
            };
            document.paragraph(format!(
                "A player who {kept} always has a reply, and the game never ends in that player's \
                 defeat. Play that goes on for ever is a draw. So where both players can do this \
                 from the start, neither can force a win."
            ));
        }
    }

    /// Why play cannot go on for ever. An order of the kinds, where one is needed, goes into the document first.
    fn progress(&self, document: &mut Document, all_cases: bool) -> Text {
        if self.distance.is_some() {
            let bound = ", and no move is possible once it is negative, so the game ends.";
            return text!["Every move lowers ", math![self.pile()], bound];
        }
        let lowers = match self.shape.stones() {
            Some(_) => text!["at least one stone"],
            None => text!["at least 1 from ", math![self.pile()]],
        };
        if !has_idle_move(self.facts) {
            return text!["Every move takes ", lowers, ", so the game ends."];
        }
        let safe = || self.kinds.iter().filter(|kind| kind.class.goal == Goal::Win);
        let behaviours = safe()
            .flat_map(|kind| kind.small.iter().map(|(_, small)| small).chain([&kind.general]));
        let stalls = behaviours.flat_map(|of| of.rows.iter()).any(|(exchange, row)| {
            exchange.total() == 0
                && row.targets.iter().any(|target| matches!(target, Target::Kind(_)))
        });
        if !stalls {
            let opening = "A move may take nothing, but unless they end the game, the opponent's \
                           move from a safe position and our reply together take ";
            return text![opening, lowers, ". So the game ends."];
        }
        let mut ranks = BTreeMap::<usize, Vec<Text>>::new();
        safe().for_each(|kind| ranks.entry(kind.class.rank).or_default().push(self.name(kind)));
        let mut items = ranks.into_values().rev().map(|kinds| series(kinds, "and")).collect();
        let note = shorten(&mut items, LONG_LIST, "line", all_cases);
        document.paragraph(
            "A move and its reply may both take nothing, so put the safe kinds in this order:",
        );
        document.list(items);
        document.paragraph(note);
        text![
            "Unless they end the game, the opponent's move and our reply either take ",
            lowers,
            " or lead to a kind further down the list. The pile never grows and the list has an \
             end, so the game ends."
        ]
    }

    fn victory(&self) -> &'static str {
        let game = self.shape.game;
        let always = |our_turn| {
            self.shape.stones().is_some()
                && !has_idle_move(self.facts)
                && self.finishes.iter().eq([&Finish { our_turn, empty_pile: true }])
        };
        if always(false) {
            "We always have a reply, so it ends on the opponent's turn, and as we have seen that \
             happens only when the pile is empty. So we take the last stone, and win."
        } else if always(true) {
            "Until the pile is empty we always have a reply, and our reply never empties it. The \
             opponent takes the last stone, and we win."
        } else if game.endings.is_empty() && game.stuck == Outcome::PreviousWins {
            "We always have a reply, so the player who is left without a move is the opponent, and \
             we win."
        } else if self.claims.iter().any(|of| of.claim.goal != Goal::Win) {
            "Until then we always have a reply, and it can end only in the ways shown above for safe \
             positions, each of them a win for us."
        } else {
            "Until then we always have a reply, and it can end only in the ways shown above, each \
             of them a win for us."
        }
    }
}

fn places(facts: &Facts) -> impl Iterator<Item = (Place, &Options)> {
    // One size more, so that every residue is met at a size other than 0.
    (0..=facts.arena.threshold + facts.arena.modulus).flat_map(|size| facts.arena.positions(size))
}

/// Whether some move leaves the pile as it is.
pub fn has_idle_move(facts: &Facts) -> bool {
    places(facts).any(|(_, options)| {
        matches!(options, Options::Moves(edges) if edges.iter().any(|edge| edge.step == 0))
    })
}

/// Problems seldom say what happens to a player who has stones before them but no move.
pub fn stuck_player(document: &mut Document, shape: &Shape, facts: &Facts) {
    let stuck = |(place, options): &(Place, &Options)| {
        place.size > 0 && matches!(options, Options::Over(end) if end.stuck)
    };
    let Some((place, _)) = places(facts).find(stuck).filter(|_| shape.stones().is_some()) else {
        return;
    };
    let (game, position) = (shape.game, facts.arena.position(place));
    let mut details = Vec::new();
    for (slot, name) in game.slot_names().iter().enumerate().skip(1) {
        let value = &position.values[slot];
        details.push(match shape.meaning(slot) {
            Some(Meaning::LastTake) if value.is_zero() => text!["no move has been made"],
            Some(Meaning::LastTake) => text![format!("the opponent has just taken {value}")],
            Some(Meaning::Spent(rule)) => has_been_played(game, *rule, value),
            _ => shape.haul_parity(slot, value).map_or(math![&**name, Equal, value], Text::from),
        });
    }
    if game.is_partisan() {
        details.push(is_to_move(game, position.turn));
    }
    let when = if details.is_empty() { "" } else { " when " };
    let stones = counted(place.size, "stone");
    let example = text![format!("with {stones} left"), when, series(details, "and")];
    let mut words = text![
        "A player can be stuck before the pile is empty, for example ",
        example,
        format!(". The convention here is that such a player {}.", fate_when_stuck(game))
    ];
    if facts.meets_stuck_player == Some(false) {
        words.sentence(
            "The strategy never relies on it: when we follow the strategy, neither player is ever \
             stuck with stones left, so the theorem holds under any other convention too.",
        );
    } else if facts.meets_stuck_player == Some(true) {
        words.sentence("The proof above uses this convention.");
    }
    document.heading("A player who is stuck");
    document.paragraph(words);
}
