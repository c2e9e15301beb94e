//! Tables: the winner and the winning openings, over ranges of starts and params.

mod count;
mod jobs;
mod ranges;
mod report;
mod sheet;
mod starts;

use std::io::{self, Write};
use std::sync::Arc;

use kernel::kinds::grundy;
use kernel::{Diagnostic, Failure, Game, Int, Limits, Referee};

use super::write::{Axis, Column, Grid, Layout, Style};
use crate::api::{self, Error, Note};
use crate::read::{Setting, SettingName};
use crate::solve::{Method, Request};
use ranges::{Range, combinations};
use report::Report;
use sheet::Sheet;
use starts::Starts;

/// Wider than this, a grid is harder to read than rows.
const MOST_GRID_COLUMNS: usize = 200;

/// A question about ranges of starts and params. Start from `Table::default()`.
///
/// ```
/// use laststone::{Game, Request, Setting, Style, Table};
///
/// let game = Game::parse("pile n\nmove take k in {1, 3}: n -= k")?;
/// let mut table = Table::default();
/// table.over.push(Setting::new("n", "9..10"));
/// table.style = Style::Csv;
/// let mut rows = Vec::new();
/// let outcome = table.prepare(&game, &Request::default())?.write(&mut rows)?;
/// assert!(outcome.is_whole && outcome.error.is_none());
/// assert_eq!(rows, b"n,winner,openings\n9,first,take 1; take 3\n10,second,\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Table {
    /// What is ranged, each with a text such as `1..10^6`.
    pub over: Vec<Setting>,
    /// How the rows are written.
    pub style: Style,
    /// Write only how many starts each player takes.
    pub count: bool,
    /// Add the number of moves when the winner hurries and the loser delays.
    pub length: bool,
}

/// A table whose question makes sense. Nothing is solved until it is written.
pub struct Rows<'a> {
    table: &'a Table,
    game: &'a api::Game,
    request: &'a Request,
    ranges: Arc<[Range]>,
    layout: Layout,
}

/// How a table came out.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Tabulated {
    /// Whether every row was written, if only with an error in it.
    pub is_whole: bool,
    /// What the rows lack.
    pub notes: Vec<Note>,
    /// The gravest reason why some row has no answer.
    pub error: Option<Error>,
}

/// The values of the ranged params, and the game that they make unless `assume` excludes it.
type Solved = (Vec<Int>, Result<Option<Sheet>, Failure>);

impl Rows<'_> {
    /// Solves the games, and writes each row as it is found.
    ///
    /// # Errors
    ///
    /// Only those of the output. Any other is in the result.
    pub fn write(self, output: &mut dyn Write) -> io::Result<Tabulated> {
        let Rows { table, game, request, ranges, layout } = &self;
        let sheets: Box<dyn Iterator<Item = Solved>> = if layout.sweeps {
            Box::new(table.sweep(game, Arc::clone(ranges), (*request).clone()))
        } else {
            match Sheet::solve(game.rules.clone(), ranges, table.length, request) {
                Ok(sheet) => Box::new([(Vec::new(), Ok(sheet))].into_iter()),
                Err(failure) => {
                    return Ok(Tabulated { error: Some(failure.into()), ..Tabulated::default() });
                }
            }
        };
        kernel::progress::stage("going through the starts");
        let report = Report::new(layout, ranges, &request.limits);
        if table.count { report.counts(sheets, output) } else { report.rows(sheets, output) }
    }
}

impl Table {
    /// Makes sure that the table can be asked of this game.
    ///
    /// # Errors
    ///
    /// A range is malformed or names nothing, or a pile has neither a range nor a start.
    pub fn prepare<'a>(
        &'a self,
        game: &'a api::Game,
        request: &'a Request,
    ) -> Result<Rows<'a>, Error> {
        let ranges = self.ranges(&game.rules, &request.limits)?;
        game.require_values(|name| ranges.iter().any(|range| range.name == name))?;
        // With its open params standing in, the game has lost the start that the table needs.
        let rules =
            crate::read::stand_in(&game.rules.source, &game.settings, &game.open, &request.limits)?;
        let layout = self.layout(&rules, &ranges, request.method)?;
        if ranges.is_empty() {
            Referee::new(&game.rules, &request.limits).given_start()?;
        }
        Ok(Rows { table: self, game, request, ranges, layout })
    }

    fn ranges(&self, game: &Game, limits: &Limits) -> Result<Arc<[Range]>, Failure> {
        let mut ranges: Vec<Range> = Vec::new();
        for setting in &self.over {
            let range = Range::read(setting, game, limits)?;
            if ranges.iter().any(|earlier| earlier.name == range.name) {
                return Err(Failure::malformed(format!("`{}` is ranged twice", range.name)));
            }
            ranges.push(range);
        }
        Ok(ranges.into())
    }

    fn layout(
        &self,
        game: &Game,
        ranges: &[Range],
        method: Option<Method>,
    ) -> Result<Layout, Failure> {
        let sweeps = ranges.iter().any(|range| range.is_param);
        let starts = Starts::new(game, ranges)?;
        if starts.is_none() && (!sweeps || self.count || self.length) {
            let pile = game.piles.iter().chain(&game.heaps).next();
            return Err(starts::missing(pile.map_or("", |pile| &pile.name)));
        }
        let highest = starts.iter().flat_map(|it| &it.sizes).map(|it| it.high.clone());
        let highest: Vec<Int> = highest.collect();
        let mut widest = starts.iter().flat_map(|starts| starts.keys(&highest));
        let column = |Range { name, is_param, values }: &Range| {
            let width = match is_param {
                true => values.low.to_string().len().max(values.high.to_string().len()),
                false => widest.next().map_or(0, |key| key.to_string().len()),
            };
            Column { name: name.clone(), width }
        };
        let style = self.style;
        let layout = Layout {
            style,
            keys: ranges.iter().map(column).collect(),
            answers: starts.is_some(),
            length: self.length,
            nim: starts.is_some()
                && grundy::objection(game).is_none()
                && method != Some(Method::Finite),
            sweeps,
            grid: (starts.as_ref().filter(|_| style == Style::Text && !sweeps))
                .and_then(|starts| grid(game, starts)),
        };
        match layout.clash().filter(|_| !self.count) {
            Some(name) => {
                let message = format!("`{name}` is also the name of a field of the table");
                Err(Diagnostic::new(message).help("rename it in the rules").into())
            }
            None => Ok(layout),
        }
    }

    /// Reads the rules again for each combination of the ranged params, and solves them.
    fn sweep(
        &self,
        game: &api::Game,
        ranges: Arc<[Range]>,
        request: Request,
    ) -> impl Iterator<Item = Solved> + use<> {
        let (names, intervals): (Vec<_>, Vec<_>) = (ranges.iter().filter(|range| range.is_param))
            .map(|range| (range.name.clone(), range.values.clone()))
            .unzip();
        let mut fixed = game.settings.clone();
        fixed.retain(|setting| match &setting.name {
            SettingName::Named(name) => !names.iter().any(|ranged| ranged == name.trim()),
            SettingName::OnlyPile => true,
        });
        let (text, lengths) = (Arc::clone(&game.rules.source), self.length);
        jobs::in_order(combinations(intervals), move |values| {
            let ranged = names
                .iter()
                .zip(&values)
                .map(|(name, value)| Setting::new(name, &value.to_string()));
            let settings: Vec<Setting> = fixed.iter().cloned().chain(ranged).collect();
            let game = crate::read::game(&text, &settings, &request.limits).map_err(Failure::from);
            (values, game.and_then(|game| Sheet::solve(game, &ranges, lengths, &request)))
        })
    }
}

/// The grid for two ranged piles.
fn grid(game: &Game, starts: &Starts) -> Option<Grid> {
    let [down, across] = starts.ranged_slots()[..] else { return None };
    let axis = |slot: usize| Axis {
        name: match game.heaps {
            Some(_) => format!("heap {}", slot + 1),
            None => game.slot_names().swap_remove(slot),
        },
        low: starts.sizes[slot].low.clone(),
        high: starts.sizes[slot].high.clone(),
    };
    let columns = starts.sizes[across].count().to_usize().filter(|it| *it <= MOST_GRID_COLUMNS)?;
    Some(Grid { down: axis(down), across: axis(across), columns })
}
