//! A strip of sizes, wrapped into rows. Where it has a period, the columns line up.

use kernel::kinds::grundy::{self, Repeats};
use kernel::kinds::{automatic, periodic};
use kernel::term::Comparison::Equal;
use kernel::{Game, Player};

use super::Picture;
use super::canvas::{Canvas, LINE, MARGIN, Point, WIDTH, text_width, tick_step};
use super::cell::{Cell, legend};
use crate::document::blocks::{Text, math, text};
use crate::english::words::player;
use crate::kinds::finite::draw::listed::{View, is_telling};

/// The most columns and rows in which every cell has room for its number.
const NUMBERED_COLUMNS: usize = 14;
const NUMBERED_ROWS: usize = 14;
/// The most columns and cells of a strip without numbers.
const COLUMNS: usize = 64;
const CELLS: usize = 800;
/// The shape of a strip that has no period.
const TENS: usize = 10;
const HUNDRED: usize = 100;

pub fn periodic(game: &Game, facts: &periodic::Facts) -> Option<Picture> {
    let (winners, pile) = (&facts.winners, &*game.piles[0].name);
    let (period, preperiod) = (winners.period, winners.preperiod);
    let columns = if period <= COLUMNS { whole_periods(period) } else { 40 };
    let rows = (preperiod + 3 * period).div_ceil(columns).max(5).min(CELLS / columns);
    let cell = |size: usize| Cell::of_standing(winners.at(&size.into()));
    let cells: Vec<Cell> = (0..rows * columns).map(cell).collect();
    if cells.iter().all(|cell| *cell == Cell::Unknown) {
        return None;
    }
    let is_numbered = columns <= NUMBERED_COLUMNS && rows <= NUMBERED_ROWS;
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

pub fn automatic(game: &Game, facts: &automatic::Facts) -> Option<Picture> {
    if game.pile_slots() != 1 {
        return None;
    }
    let cells = up_to_last_known((0..HUNDRED).map(|size| Cell::of_start(facts, &[size.into()])))?;
    let mut canvas = numbered(0, TENS, &cells);
    legend(&mut canvas, &cells, |cell| cell.at_start(game, facts.starts.are_all));
    let caption = who_wins(game, cells.len());
    Some(Picture { title: "Who wins from each size of the pile".into(), canvas, caption })
}

pub fn listed(view: &View) -> Option<Picture> {
    let [axis] = view.axes.as_slice() else { return None };
    let cells = up_to_last_known((0..HUNDRED + 2 * TENS).map(|offset| view.cell(&[offset])))?;
    if !is_telling(&cells) {
        return None;
    }
    let mut canvas = numbered(axis.from, TENS, &cells);
    legend(&mut canvas, &cells, |cell| view.meaning(cell));
    let range = format!(" to {}", axis.from + cells.len() - 1);
    let caption = text![
        view.subject(text!["from ", math![&*axis.name, Equal, axis.from], range]),
        ". ",
        view.moral()
    ];
    Some(Picture { title: "The positions to leave to the opponent".into(), canvas, caption })
}

/// The customary table of a periodic nim sequence, in which the exceptions stand out.
pub fn nim_values(facts: &grundy::Facts) -> Option<Picture> {
    let Repeats { preperiod, period, .. } = facts.repeats?;
    let columns = whole_periods(period);
    let rows = preperiod.div_ceil(columns) + 2;
    if columns > NUMBERED_COLUMNS || rows > NUMBERED_ROWS || preperiod == 0 {
        return None;
    }
    let values = (0..rows * columns).map(|heap| facts.nim_value(&heap.into()));
    let values: Vec<u16> = values.collect::<Option<_>>()?;
    let last_row = &values[(rows - 1) * columns..];
    let is_usual = |heap: usize| values[heap] == last_row[heap % columns];
    let shape = |heap| if is_usual(heap) { Cell::Won } else { Cell::NotWon };
    let cells: Vec<Cell> = (0..values.len()).map(shape).collect();
    let mut canvas = ruled(columns, &cells, &values);
    legend(&mut canvas, &cells, |cell| {
        if cell == Cell::Won { "the value that the column settles on" } else { "an exception" }
            .into()
    });
    let caption = text![format!(
        "The nim values in rows of {columns}: a heap's size is the number on the left plus the \
         number on top. The last exception is the heap of {}; after it, each column keeps its \
         value for ever.",
        preperiod - 1
    )];
    Some(Picture { title: "The nim values, a period to a row".into(), canvas, caption })
}

fn up_to_last_known(cells: impl Iterator<Item = Cell>) -> Option<Vec<Cell>> {
    let mut cells = Vec::from_iter(cells);
    cells.truncate(cells.iter().rposition(|cell| *cell != Cell::Unknown)? + 1);
    Some(cells)
}

/// The length of a row: as many periods as fit, and at least one.
fn whole_periods(period: usize) -> usize {
    period * (12 / period).max(1)
}

fn who_wins(game: &Game, count: usize) -> Text {
    let (pile, first) = (&game.slot_names()[0], player(game, Player::First));
    let mover =
        if first == "the first player" { String::new() } else { format!(", when {first} begins") };
    text![
        "Who wins from each start, for ",
        math![&**pile],
        format!(" from 0 to {}{mover}.", count - 1)
    ]
}

/// Every cell bears its own size.
fn numbered(from: usize, columns: usize, cells: &[Cell]) -> Canvas {
    let (mut canvas, pitch) =
        (Canvas::default(), Point((WIDTH - 2.0 * MARGIN) / columns as f64, 24.0));
    for (index, cell) in cells.iter().enumerate() {
        let corner = Point(MARGIN, MARGIN) + place(index, columns, pitch);
        let size = pitch - Point(2.0, 2.0);
        cell.draw(&mut canvas, corner, size);
        canvas.text(cell.ink(), corner + size * 0.5, from + index);
        canvas.bottom = corner.1 + pitch.1;
    }
    canvas
}

/// The sizes are read off the edges, which leaves the cells free for `values`, if there are any.
fn ruled(columns: usize, cells: &[Cell], values: &[u16]) -> Canvas {
    let (mut canvas, origin) = (Canvas::default(), Point(34.0, MARGIN + LINE));
    let across = (WIDTH - MARGIN - origin.0) / columns as f64;
    let tallest = if values.is_empty() { 400.0 / (cells.len() / columns) as f64 } else { 24.0 };
    let pitch = Point(across, across.max(12.0).min(tallest));
    let size = pitch - Point(1.0, 1.0) * if values.is_empty() { 1.0 } else { 2.0 };
    for column in (0..columns).step_by(tick_step(across, text_width("+00") + 2.0)) {
        let middle = origin.0 + column as f64 * across + size.0 / 2.0;
        canvas.text("small soft", Point(middle, origin.1 - 9.0), format!("+{column}"));
    }
    let labelled = columns * tick_step(pitch.1, 12.0);
    for (index, cell) in cells.iter().enumerate() {
        let corner = origin + place(index, columns, pitch);
        if index % labelled == 0 {
            canvas.text("small soft end", corner + Point(-5.0, size.1 / 2.0), index);
        }
        cell.draw(&mut canvas, corner, size);
        if let Some(value) = values.get(index) {
            canvas.text(cell.ink(), corner + size * 0.5, value);
        }
        canvas.bottom = corner.1 + pitch.1;
    }
    canvas
}

fn place(index: usize, columns: usize, pitch: Point) -> Point {
    Point((index % columns) as f64 * pitch.0, (index / columns) as f64 * pitch.1)
}
