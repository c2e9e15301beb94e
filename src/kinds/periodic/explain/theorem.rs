//! Who wins from which start, in one statement.

use kernel::certificate::Goal;
use kernel::kinds::periodic::certificate::Sizes;
use kernel::kinds::periodic::{Evidence, Facts, Standing, Winners, sizes_text};
use kernel::term::Comparison::Equal;
use kernel::{Game, Int, Winner};

use super::sizes::SizeSet;
use crate::document::blocks::{Text, math, text};
use crate::english::condition::supposition;
use crate::english::coverage::{PARTIAL, every_start};
use crate::english::words::{agree, code, numbers, result, subject};

/// The most sizes that are looked at one by one, since a period may run to hundreds of millions.
pub const SCANNED: usize = 2_000_000;
/// How many sizes stand as examples for a set that is too long to state.
const EXAMPLES: usize = 12;
/// In the order in which they are stated, so that of two sides as long the second player's is.
const WINNERS: [Winner; 3] = [Winner::Second, Winner::Draw, Winner::First];

pub fn theorem(game: &Game, facts: &Facts, all_cases: bool) -> Text {
    let winners = &facts.winners;
    let mut theorem = supposition(game);
    let statement = exact(game, winners, all_cases);
    theorem.sentence(statement.unwrap_or_else(|| outline(game, winners)));
    if !winners.settles_all() {
        if let Evidence::Strategy(strategy) = &facts.evidence {
            for claim in strategy.claims.iter().filter(|claim| claim.goal == Goal::NotLose) {
                let sizes: Vec<Sizes> = claim.starts.iter().map(|starts| starts.sizes).collect();
                let (who, when) =
                    (subject(game, claim.player.into()), sizes_text(game, &sizes, strategy.period));
                theorem.sentence(format!("{who} does not lose when {when}."));
            }
        }
        theorem.sentence(PARTIAL);
    }
    theorem
}

/// The starts of each winner, if they are few enough to state.
fn exact(game: &Game, winners: &Winners, all_cases: bool) -> Option<Text> {
    let (pile, end) = (&*game.piles[0].name, winners.preperiod + winners.period);
    if end > SCANNED {
        return None;
    }
    let standings: Vec<Standing> = (0..end).map(|size| winners.at(&size.into())).collect();
    let starts = |winner| {
        SizeSet::new(winners.preperiod, winners.period, |size| match standings[size] {
            Standing::Excluded => None,
            standing => Some(standing == Standing::Settled(winner)),
        })
    };
    let mut sides: Vec<_> = WINNERS.into_iter().map(|winner| (winner, starts(winner))).collect();
    sides.retain(|(_, starts)| !starts.is_empty());
    let longest = (0..sides.len()).max_by_key(|side| sides[*side].1.length());
    let rest = longest.filter(|_| winners.settles_all()).map(|side| sides.remove(side).0);
    if !all_cases && !sides.iter().all(|(_, starts)| starts.is_readable()) {
        return None;
    }
    let when = if rest.is_some() { " exactly when " } else { " when " };
    let mut statement = Text::default();
    for (winner, starts) in &sides {
        statement.sentence(text![result(game, *winner, true), when, starts.condition(pile), "."]);
    }
    match rest {
        Some(winner) if sides.is_empty() => {
            statement.push(text![result(game, winner, true), " from ", every_start(game), "."]);
        }
        Some(winner) => statement.sentence(format!("Otherwise {}.", result(game, winner, false))),
        None => {}
    }
    Some(statement)
}

/// The period, and the first few starts of the rarer results.
fn outline(game: &Game, winners: &Winners) -> Text {
    let (pile, end) = (&*game.piles[0].name, winners.preperiod + winners.period);
    let is_whole = winners.settles_all();
    let mut outline = if is_whole { period(game, winners) } else { Text::default() };
    for winner in WINNERS.into_iter().filter(|winner| *winner != Winner::First || !is_whole) {
        let wins = |size: &usize| winners.at(&Int::from(*size)) == Standing::Settled(winner);
        let sizes: Vec<usize> = (0..end.min(SCANNED)).filter(wins).take(EXAMPLES).collect();
        if !sizes.is_empty() {
            let (starts, are) =
                (agree(sizes.len(), "start", "starts"), agree(sizes.len(), "is", "are"));
            let shown = if is_whole { "" } else { "it is shown that " };
            let result = result(game, winner, false);
            outline.sentence(text![
                format!("The smallest {starts} from which {shown}{result} {are} "),
                math![pile, Equal],
                " ",
                numbers(&sizes, "and"),
                "."
            ]);
        }
    }
    outline.sentence(if end <= SCANNED {
        text!["The full list is long; ", code("--all-cases"), " prints it."]
    } else {
        text!["The full list is too long to print; ", code("--emit certificate"), " saves it."]
    });
    outline
}

fn period(game: &Game, winners: &Winners) -> Text {
    let pile = &*game.piles[0].name;
    let mut words = match winners.preperiod {
        0 => text!["The result "],
        from => text!["From ", math![pile, Equal, from], " on, the result "],
    };
    // The period is also that of the excluded starts, so with them it need not be the least.
    let least = if game.assumptions.is_empty() { ", and no shorter period will do" } else { "" };
    words.push(match winners.period {
        1 => text!["is always the same."],
        period => text![
            "depends only on the remainder of ",
            math![pile],
            format!(" on division by {period}{least}.")
        ],
    });
    words
}
