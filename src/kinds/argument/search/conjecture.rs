//! A formula that fits all small starts, where nothing is proved about every start.

use kernel::term::Cond;
use kernel::{Game, Limits, Value};

use super::positions::theorems;
use super::sample::{Sample, Size};
use crate::document::blocks::{Document, text};
use crate::english::condition::state;
use crate::english::words::{result, strong};

const WIDE: Size = Size { side: 400, points: 90_000, moves: 700_000 };
const MOST_STARTS: usize = 3_000;
/// With fewer starts, or a longer formula, a fit may well be luck.
const FEWEST_STARTS: usize = 60;
const LONGEST: usize = 70;

#[derive(Clone, Debug)]
pub struct Conjecture {
    /// Where the second player seems to win.
    pub condition: Cond,
    /// It was tried on all starts with no pile above this.
    pub side: usize,
}

impl Conjecture {
    pub fn of(game: &Game, limits: &Limits) -> Option<Conjecture> {
        let piles = u32::try_from(game.pile_slots())
            .ok()
            .filter(|it| (1..=3).contains(it) && game.slot_names().len() <= 4)?;
        let side =
            (1..=WIDE.side).take_while(|side| (side + 1).pow(piles) <= MOST_STARTS).last()?;
        kernel::progress::stage("looking for a conjecture");
        let sample = Sample::new(vec![game.clone()], Size { side, ..WIDE }, limits).ok()?;
        let is_within = |it: &&super::sample::Point| {
            it.is_start
                && it.position.values[..game.pile_slots()]
                    .iter()
                    .all(|it| *it <= sample.side.into())
        };
        let values = Vec::from_iter(sample.points.iter().filter(is_within).map(|it| it.value));
        let fewest = [Value::Win, Value::Loss]
            .map(|value| values.iter().filter(|it| **it == Some(value)).count());
        if values.len() < FEWEST_STARTS || values.contains(&None) || fewest.iter().any(|it| *it < 6)
        {
            return None;
        }
        let guess = theorems(game, &sample.starts(), true).into_iter().next()?;
        let condition = game
            .read_condition(&guess, limits)
            .ok()
            .filter(|it| it.to_string().len() <= LONGEST)?;
        Some(Conjecture { condition, side: sample.side })
    }

    pub fn state(&self, document: &mut Document, game: &Game) {
        let Conjecture { condition, side } = self;
        document.paragraph(strong("Conjecture, not proved."));
        state(
            document,
            game,
            text![result(game, kernel::Winner::Second, true), " exactly when"],
            condition,
        );
        document
            .sentence(format!("This was only tried, on every start with no pile above {side}."));
    }
}
