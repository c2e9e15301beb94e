//! The classes of a periodic strategy as `safe` lines: for a file, or to mend a person's.

use kernel::certificate::Goal;
use kernel::kinds::periodic::certificate::{Class, Sizes, Strategy};
use kernel::{Game, Player, Position, comma_separated};

use super::search::survey;
use crate::solve::Request;
use crate::strategy::follow::Survey;

/// The most `safe` lines that a repair adds, and the most that are considered.
const ADDED_LINES: usize = 3;
const CANDIDATE_LINES: usize = 12;

/// Conditions that together hold at the positions which the winner leaves.
pub fn safe_conditions(game: &Game, strategy: &Strategy) -> Vec<String> {
    let winning = strategy.classes.iter().filter(|class| class.goal == Goal::Win);
    winning.map(|class| class_condition(game, strategy, class)).collect()
}

/// The fewest of the candidates that, added as `safe` lines, make the `broken` strategy hold.
pub fn repair(
    game: &Game,
    broken: &crate::read::Strategy,
    start: &Position,
    candidates: &[String],
    request: &Request,
) -> Option<Vec<String>> {
    if broken.safe.is_empty() || candidates.len() > CANDIDATE_LINES {
        return None;
    }
    let mut choices = Vec::from_iter(
        (1_u32..1 << candidates.len()).filter(|set| set.count_ones() as usize <= ADDED_LINES),
    );
    choices.sort_by_key(|set| set.count_ones());
    choices.into_iter().find_map(|set| {
        let chosen = (0..candidates.len()).filter(|at| set >> at & 1 == 1);
        let added = Vec::from_iter(chosen.map(|at| candidates[at].clone()));
        let text = format!("{}\nsafe if {}", broken.source, added.join("\nsafe if "));
        let mended = crate::read::Strategy::read(game, &text, &request.limits).ok()?;
        matches!(survey(game, &mended, start, request), Ok(Survey::Holds(..))).then_some(added)
    })
}

fn class_condition(game: &Game, strategy: &Strategy, class: &Class) -> String {
    let (pile, period) = (&game.piles[0].name, strategy.period);
    let mut parts = vec![match class.sizes {
        Sizes::Only(size) => format!("{pile} == {size}"),
        Sizes::Residue { from, .. } if period == 1 => format!("{pile} >= {from}"),
        Sizes::Residue { residue, from } if residue == from => {
            format!("{pile} % {period} == {residue}")
        }
        Sizes::Residue { residue, from } => {
            format!("{pile} % {period} == {residue} and {pile} >= {from}")
        }
    }];
    parts.extend(class.memory.iter().map(|condition| match condition.values.as_slice() {
        [only] => format!("{} == {only}", condition.name),
        values => {
            format!("{} in {{{}}}", condition.name, comma_separated(values))
        }
    }));
    parts.extend(class.turn.map(|side| format!("turn == {}", Player::from(side))));
    parts.join(" and ")
}
