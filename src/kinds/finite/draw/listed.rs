//! A flat view of a finite certificate: one or two numbers vary, and the rest are held.

use std::collections::BTreeMap;

use kernel::term::Comparison::Equal;
use kernel::{Checked, Player, Position, Value, Winner};

use crate::document::blocks::{Text, math, text};
use crate::draw::picture::Picture;
use crate::draw::picture::canvas::Canvas;
use crate::draw::picture::cell::{Cell, is_telling, legend};
use crate::draw::picture::grid::Grid;
use crate::draw::picture::strip::{HUNDRED, TENS, numbered, up_to_last_known};
use crate::english::words::{player, series};
use crate::kinds::finite::explain::{Notation, SafePositions};

/// The largest number on an axis that leaves room for its label.
const LARGEST: usize = 9000;

struct View<'a> {
    plan: &'a SafePositions<'a>,
    axes: Vec<Axis>,
    /// Holds the values that do not vary.
    base: Position,
    /// The slot that moves change but that is held here, if there is one.
    slice: Option<usize>,
}

struct Axis {
    slot: usize,
    name: String,
    from: usize,
}

pub fn picture(checked: &Checked, plan: &SafePositions) -> Option<Picture> {
    let view = View::new(checked, plan)?;
    let (canvas, varying) = strip(&view).or_else(|| grid(&view))?;
    let caption = text![view.subject(varying), ". ", view.moral()];
    Some(Picture { title: "The positions to leave to the opponent".into(), canvas, caption })
}

fn strip(view: &View) -> Option<(Canvas, Text)> {
    let [axis] = view.axes.as_slice() else { return None };
    let cells = up_to_last_known((0..HUNDRED + 2 * TENS).map(|offset| view.cell(&[offset])));
    let cells = cells.filter(|cells| is_telling(cells))?;
    let mut canvas = numbered(axis.from, TENS, &cells);
    legend(&mut canvas, &cells, |cell| view.meaning(cell));
    let range = format!(" to {}", axis.from + cells.len() - 1);
    Some((canvas, text!["from ", math![&*axis.name, Equal, axis.from], range]))
}

fn grid(view: &View) -> Option<(Canvas, Text)> {
    let [across, up] = view.axes.as_slice() else { return None };
    let grid =
        Grid::new([&across.name, &up.name], [across.from, up.from], |x, y| view.cell(&[x, y]));
    let grid = grid.filter(|grid| is_telling(&grid.cells))?;
    Some((grid.draw(|cell| view.meaning(cell)), grid.pair()))
}

impl<'a> View<'a> {
    fn new(checked: &Checked, plan: &'a SafePositions<'a>) -> Option<View<'a>> {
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
    fn cell(&self, offsets: &[usize]) -> Cell {
        let mut position = self.base.clone();
        for (axis, offset) in self.axes.iter().zip(offsets) {
            position.values[axis.slot] = (axis.from + offset).into();
        }
        match self.plan.mark(&position).map(|mark| (mark.value(), mark.at_most)) {
            Some((None, Value::Draw)) => Cell::NotWon,
            Some((None, _)) => Cell::NotLost,
            known => Cell::of_value(known.and_then(|(value, _)| value)),
        }
    }

    fn meaning(&self, cell: Cell) -> String {
        match self.plan.game.is_partisan() {
            true => cell.in_play(&player(self.plan.game, self.base.turn)),
            false => cell.in_play("the player to move"),
        }
    }

    /// `The positions (a, b) with c = 3 and Bob to move`, for whatever is held.
    fn subject(&self, varying: Text) -> Text {
        let (game, names) = (self.plan.game, self.plan.game.slot_names());
        let held = self.slice.map(|slot| math![&*names[slot], Equal, &self.base.values[slot]]);
        let mover = game.is_partisan().then(|| text![player(game, self.base.turn), " to move"]);
        let held = series(held.into_iter().chain(mover), "and");
        text!["The positions ", varying, if held.is_empty() { "" } else { " with " }, held]
    }

    fn moral(&self) -> &'static str {
        match self.plan.wins {
            true => "The winner always leaves the opponent a losing position.",
            false => {
                "To hold the draw, a player always leaves a position that the opponent cannot win."
            }
        }
    }
}
