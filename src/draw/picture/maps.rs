//! The losing positions among small ones: in a strip for one number, and in a grid for two.

use kernel::term::Comparison::Equal;
use kernel::{Game, Int, Player, Position, Value};

use super::Picture;
use super::cell::{Cell, is_telling, legend};
use super::grid::Grid;
use super::strip::{HUNDRED, TENS, numbered, up_to_last_known, who_wins};
use crate::document::blocks::{math, text};
use crate::english::words::{player, series};

/// With fewer starts in it, a grid shows no pattern.
const FEWEST_STARTS: usize = 4;
/// Where there are more than two piles, the sizes at which the others are tried.
const HELD: [usize; 5] = [5, 3, 2, 1, 0];

/// What is known of the starts, by their piles, and of the positions in play.
pub struct Map<'a> {
    pub at_start: &'a dyn Fn(&[Int]) -> Cell,
    pub value: &'a dyn Fn(&Position) -> Option<Value>,
    pub has_all_starts: bool,
}

pub fn pictures(game: &Game, map: &Map) -> Vec<Picture> {
    [one_pile, several_piles, pile_and_memory].iter().filter_map(|view| view(game, map)).collect()
}

fn one_pile(game: &Game, map: &Map) -> Option<Picture> {
    if game.pile_slots() != 1 {
        return None;
    }
    let cells = up_to_last_known((0..HUNDRED).map(|size| (map.at_start)(&[size.into()])))?;
    let mut canvas = numbered(0, TENS, &cells);
    legend(&mut canvas, &cells, |cell| cell.at_start(game, map.has_all_starts));
    let caption = who_wins(game, cells.len());
    Some(Picture { title: "Who wins from each size of the pile".into(), canvas, caption })
}

/// The starts of a game on two piles, or one slice of those on more.
fn several_piles(game: &Game, map: &Map) -> Option<Picture> {
    let names = game.slot_names();
    let [across, up, others @ ..] = &names[..game.pile_slots()] else { return None };
    let given = game.start_sizes().map(|sizes| sizes[2..].to_vec());
    let slices = given.into_iter().chain(HELD.map(|size| vec![Int::from(size); others.len()]));
    let mut grids = slices.filter_map(|held| {
        let cell =
            |x: usize, y: usize| (map.at_start)(&[&[x.into(), y.into()], &held[..]].concat());
        let grid = Grid::new([across, up], [0, 0], cell)?;
        let known = grid.cells.iter().filter(|cell| **cell != Cell::Unknown).count();
        (known >= FEWEST_STARTS).then_some((grid, held))
    });
    let first = grids.next()?;
    let has_losses = |(grid, _): &(Grid, _)| grid.cells.contains(&Cell::Lost);
    let (grid, held) =
        if has_losses(&first) { first } else { grids.find(has_losses).unwrap_or(first) };
    let held =
        series(others.iter().zip(&held).map(|(name, size)| math![&**name, Equal, size]), "and");
    let slice = if held.is_empty() { held } else { text![" with ", held] };
    let caption = text!["Who wins from each start ", grid.pair(), slice, "."];
    let canvas = grid.draw(|cell| cell.at_start(game, map.has_all_starts));
    Some(Picture { title: "Who wins from each pair of sizes".into(), canvas, caption })
}

/// The positions of a game with one pile and one memory.
fn pile_and_memory(game: &Game, map: &Map) -> Option<Picture> {
    let names = game.slot_names();
    let ([pile, memory], 1) = (names.as_slice(), game.pile_slots()) else { return None };
    let cell = |x: usize, y: usize| {
        let position = Position { values: vec![x.into(), y.into()], turn: Player::First };
        let range = game.memory[0].range.as_ref();
        let fits = range.is_none_or(|it| (&it.low..=&it.high).contains(&&position.values[1]));
        Cell::of_value((map.value)(&position).filter(|_| fits))
    };
    let grid = Grid::new([pile, memory], [0, 0], cell).filter(|grid| is_telling(&grid.cells))?;
    let first = player(game, Player::First);
    let (mover, turn) = match game.is_partisan() {
        true => (&*first, format!(", with {first} to move")),
        false => ("the player to move", String::new()),
    };
    let caption = text!["The positions ", grid.pair(), " in the course of play", turn, "."];
    let canvas = grid.draw(|cell| cell.in_play(mover));
    Some(Picture { title: "The positions to leave to the opponent".into(), canvas, caption })
}
