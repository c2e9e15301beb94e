//! A flat view of a finite certificate: one or two numbers vary, and the rest are held.

use std::collections::BTreeMap;

use kernel::term::Comparison::Equal;
use kernel::{Checked, Player, Position, Winner};

use crate::document::blocks::{Text, math, text};
use crate::draw::picture::cell::Cell;
use crate::english::words::{player, series};
use crate::kinds::finite::explain::{Notation, SafePositions};

/// The largest number on an axis that leaves room for its label.
const LARGEST: usize = 9000;
/// A view is too empty to teach if it has fewer safe cells, or fewer known cells in a hundred.
const LEAST_SAFE: usize = 2;
const LEAST_PERCENT: usize = 10;

pub struct View<'a> {
    plan: &'a SafePositions<'a>,
    pub axes: Vec<Axis>,
    /// Holds the values that do not vary.
    base: Position,
    /// The slot that moves change but that is held here, if there is one.
    slice: Option<usize>,
}

pub struct Axis {
    slot: usize,
    pub name: String,
    pub from: usize,
}

impl<'a> View<'a> {
    pub fn new(checked: &Checked, plan: &'a SafePositions<'a>) -> Option<View<'a>> {
        let slots = Notation::new(plan).slots;
        if !(1..=3).contains(&slots.len()) {
            return None;
        }
        let loser =
            if checked.winner() == Some(Winner::First) { Player::Second } else { Player::First };
        let slice = slots.get(2).copied();
        let mut slices = BTreeMap::<_, Vec<&Position>>::new();
        for position in plan.safe.iter().map(|safe| &safe.position) {
            let held = slice.map(|slot| &position.values[slot]);
            slices.entry((position.turn, held)).or_default().push(position);
        }
        let fullest = slices.into_iter().max_by_key(|((turn, _), all)| (*turn == loser, all.len()));
        let (_, safe) = fullest?;
        let names = plan.game.slot_names();
        let axis = |&slot: &usize| {
            let least = safe.iter().map(|position| &position.values[slot]).min()?.to_usize()?;
            (least <= LARGEST).then(|| Axis {
                slot,
                name: names[slot].clone(),
                from: least / 10 * 10,
            })
        };
        let axes = slots.iter().take(2).map(axis).collect::<Option<_>>()?;
        Some(View { plan, axes, base: safe[0].clone(), slice })
    }

    /// The cell at these distances from the beginnings of the axes.
    pub fn cell(&self, offsets: &[usize]) -> Cell {
        let mut position = self.base.clone();
        for (axis, offset) in self.axes.iter().zip(offsets) {
            position.values[axis.slot] = (axis.from + offset).into();
        }
        self.plan.mark(&position).map_or(Cell::Unknown, Cell::of_mark)
    }

    pub fn meaning(&self, cell: Cell) -> String {
        match self.plan.game.is_partisan() {
            true => cell.in_play(&player(self.plan.game, self.base.turn)),
            false => cell.in_play("the player to move"),
        }
    }

    /// `The positions (a, b) with c = 3 and Bob to move`, for whatever is held.
    pub fn subject(&self, varying: Text) -> Text {
        let (game, names) = (self.plan.game, self.plan.game.slot_names());
        let held = self.slice.map(|slot| math![&*names[slot], Equal, &self.base.values[slot]]);
        let mover = game.is_partisan().then(|| text![player(game, self.base.turn), " to move"]);
        let held = series(held.into_iter().chain(mover), "and");
        text!["The positions ", varying, if held.is_empty() { "" } else { " with " }, held]
    }

    pub fn moral(&self) -> &'static str {
        match self.plan.wins {
            true => "The winner always leaves the opponent a losing position.",
            false => {
                "To hold the draw, a player always leaves a position that the opponent cannot win."
            }
        }
    }
}

pub fn is_telling(cells: &[Cell]) -> bool {
    let known = cells.iter().filter(|cell| **cell != Cell::Unknown).count();
    cells.iter().filter(|cell| cell.is_safe()).count() >= LEAST_SAFE
        && known * 100 >= cells.len() * LEAST_PERCENT
}
