//! The pictures and the graph of an argument.

use kernel::certificate::Certificate;
use kernel::kinds::argument::Facts;
use kernel::kinds::argument::plan::Claim;
use kernel::{Checked, Failure, Game, Int, Limits, Position, Referee};

use super::explain;
use super::search::smallest;
use crate::document::blocks::text;
use crate::draw::dot::{arrow, digraph, quoted};
use crate::draw::picture::Picture;
use crate::draw::picture::cell::Cell;
use crate::draw::picture::grid::Grid;
use crate::draw::picture::maps::{self, Map};

/// At the params' own values, or else at the first small ones that the theorem covers.
pub fn pictures(checked: &Checked, facts: &Facts) -> Vec<Picture> {
    let (own, limits) = (at_own_values(checked, facts), Limits::default());
    if !own.is_empty() || facts.free.is_empty() {
        return own;
    }
    let drawn = |game: &Game| {
        let certificate = Certificate::new(&game.to_string(), checked.certificate().proof.clone());
        let checked = kernel::check(certificate, None, &limits).ok()?;
        let kernel::Facts::Argument(facts) = checked.facts() else { return None };
        Some(at_own_values(&checked, facts)).filter(|pictures| !pictures.is_empty())
    };
    smallest(checked.game(), &facts.free, 2, &limits).iter().find_map(drawn).unwrap_or(own)
}

fn at_own_values(checked: &Checked, facts: &Facts) -> Vec<Picture> {
    let game = checked.game();
    let value = &|position: &Position| facts.value(position).ok()?;
    let at_start = &|piles: &[Int]| {
        let start = Referee::new(game, &Limits::default()).start(piles).ok().flatten();
        Cell::of_value(start.as_ref().and_then(value))
    };
    if game.heaps.is_none() {
        let mut pictures = maps::pictures(game, &Map { at_start, value, has_all_starts: true });
        pictures
            .iter_mut()
            .for_each(|it| it.caption = text![explain::own_values(checked, facts), &it.caption]);
        return pictures;
    }
    let names = ["one heap", "another"].map(String::from);
    let grid = Grid::new([&names[0], &names[1]], [0, 0], |x, y| at_start(&[x.into(), y.into()]));
    let picture = |grid: Grid| Picture {
        title: "Who wins from two heaps".into(),
        canvas: grid.draw(|cell| cell.at_start(game, true)),
        caption: text![
            explain::own_values(checked, facts),
            "Who wins from each start with two heaps."
        ],
    };
    Vec::from_iter(grid.map(picture))
}

/// The two halves of a round: the opponent's move, and the replies.
pub fn graph(checked: &Checked, facts: &Facts, all_cases: bool) -> Result<String, Failure> {
    let ((classes, replies), plan) = (explain::classes(checked, facts)?, &facts.plans[0]);
    let (safe, other, purpose) = match &plan.claim {
        Claim::Positions(it) if it.answered.is_some() => ("safe", "some reply applies", None),
        Claim::Positions(_) | Claim::Totals(_) => ("safe", "not safe", None),
        Claim::Heaps { smaller, .. } => (
            "the nim-sum of the values is 0",
            "it is not 0",
            Some(format!("to give a heap the value {smaller}:")),
        ),
    };
    let lines = vec![
        format!(
            "safe [label={}]",
            quoted([safe].into_iter().chain(classes.iter().map(String::as_str)))
        ),
        format!("other [label={}, style=rounded]", quoted([other])),
        arrow("safe", "other", vec!["any move".into()], all_cases),
        arrow("other", "safe", purpose.into_iter().chain(replies).collect(), all_cases),
    ];
    let when = plan.when.as_ref().map(|it| format!("Where {it}."));
    let is_misere =
        checked.game().heaps.is_some() && checked.game().stuck == kernel::game::Outcome::NextWins;
    let misere = is_misere.then_some("Once no value is over 1, the sum to leave is 1.");
    Ok(digraph(checked, when.as_deref().into_iter().chain(misere).collect(), lines))
}
