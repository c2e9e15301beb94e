//! Who wins from each size, in rows of whole periods.

use kernel::kinds::periodic::{Facts, Standing};
use kernel::term::Comparison::Equal;
use kernel::{Game, Winner};

use crate::document::blocks::{math, text};
use crate::draw::picture::Picture;
use crate::draw::picture::cell::{Cell, legend};
use crate::draw::picture::strip::{has_room_for_numbers, numbered, ruled, who_wins, whole_periods};

/// The most columns and cells of a strip without numbers.
const COLUMNS: usize = 64;
const CELLS: usize = 800;

pub fn winners(game: &Game, facts: &Facts) -> Option<Picture> {
    let (winners, pile) = (&facts.winners, &*game.piles[0].name);
    let (period, preperiod) = (winners.period, winners.preperiod);
    let columns = if period <= COLUMNS { whole_periods(period) } else { 40 };
    let rows = (preperiod + 3 * period).div_ceil(columns).max(5).min(CELLS / columns);
    let cell = |size: usize| match winners.at(&size.into()) {
        Standing::Settled(Winner::Second) => Cell::Lost,
        Standing::Settled(Winner::First) => Cell::Won,
        Standing::Settled(Winner::Draw) => Cell::Drawn,
        Standing::Excluded | Standing::Unsettled => Cell::Unknown,
    };
    let cells: Vec<Cell> = (0..rows * columns).map(cell).collect();
    if cells.iter().all(|cell| *cell == Cell::Unknown) {
        return None;
    }
    let is_numbered = has_room_for_numbers(columns, rows);
    let mut canvas = match is_numbered {
        true => numbered(0, columns, &cells),
        false => ruled(columns, &cells, &[]),
    };
    legend(&mut canvas, &cells, |cell| cell.at_start(game, winners.settles_all()));
    let mut caption = who_wins(game, cells.len());
    if !is_numbered {
        caption.sentence("A size is the number on the left plus the number on top.");
    }
    let onset = match preperiod {
        0 => text!["The pattern"],
        _ => text!["From ", math![pile, Equal, preperiod], " on, the pattern"],
    };
    caption.sentence(match period {
        1 if preperiod == 0 => text!["It is the same for every larger pile."],
        1 => text![onset, " no longer changes."],
        _ if period > COLUMNS || preperiod + columns >= cells.len() => {
            text![onset, format!(" repeats every {period} sizes.")]
        }
        _ => text![onset, format!(" repeats every {period} sizes, so the columns go on for ever.")],
    });
    Some(Picture { title: "Who wins from each size of the pile".into(), canvas, caption })
}
