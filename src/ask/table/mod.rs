//! Tables: the winner and the winning openings, over ranges of starts and params.

mod count;
mod jobs;
mod nim;
mod query;
mod ranges;
mod report;
mod series;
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
use query::{LEAD, LENGTH, NIM, Query};
use ranges::{Range, combinations};
use report::Report;
use sheet::{Nim, Sheet, Wanted};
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
    /// Keep only the rows at which this condition holds. It may read the piles and params, and the
    /// fields `winner`, `length`, `nim` and `lead`. The setting's name is not used.
    pub filter: Option<Setting>,
    /// Write only the sum of this number over the rows.
    pub sum: Option<Setting>,
    /// Write only its least value.
    pub min: Option<Setting>,
    /// Write only its greatest value.
    pub max: Option<Setting>,
    /// Give the winner and the length after the first player's worst first move.
    pub worst_opening: bool,
}

/// What is asked of each game of a table.
struct Question {
    /// The condition, and the three totals.
    texts: [Option<Setting>; 4],
    wanted: Wanted,
    /// Whether the one row has the counts, and each of the totals. With none, there is a row for each start.
    columns: [bool; 4],
}

/// A table whose question makes sense. Nothing is solved until it is written.
pub struct Rows<'a> {
    table: &'a Table,
    game: &'a api::Game,
    request: &'a Request,
    ranges: Arc<[Range]>,
    layout: Layout,
    question: Question,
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
        let Rows { table, game, request, ranges, layout, question } = &self;
        let lengths = question.wanted.length;
        let sheets: Box<dyn Iterator<Item = Solved>> = if layout.sweeps {
            Box::new(table.sweep(game, Arc::clone(ranges), lengths, (*request).clone()))
        } else {
            match Sheet::solve(game.rules.clone(), ranges, lengths, request) {
                Ok(sheet) => Box::new([(Vec::new(), Ok(sheet))].into_iter()),
                Err(failure) => {
                    return Ok(Tabulated { error: Some(failure.into()), ..Tabulated::default() });
                }
            }
        };
        kernel::progress::stage("going through the starts");
        let report = Report::new(layout, ranges, question, &request.limits);
        if question.columns.contains(&true) {
            report.counts(sheets, output)
        } else {
            report.rows(sheets, output)
        }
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
        let question = self.question(&rules, &ranges, request)?;
        let layout = self.layout(&rules, &ranges, &question)?;
        if ranges.is_empty() {
            Referee::new(&game.rules, &request.limits).given_start()?;
        }
        Ok(Rows { table: self, game, request, ranges, layout, question })
    }

    fn question(
        &self,
        game: &Game,
        ranges: &[Range],
        request: &Request,
    ) -> Result<Question, Failure> {
        let texts = [&self.filter, &self.sum, &self.min, &self.max].map(Option::clone);
        let columns = [self.count, self.sum.is_some(), self.min.is_some(), self.max.is_some()];
        let piles = Starts::new(game, ranges)?.map_or(0, |starts| starts.sizes.len());
        let query = Query::read(&texts, game, piles, &request.limits)?;
        let on_heaps = !game.has_scores()
            && grundy::objection(game).is_none()
            && request.method != Some(Method::Finite);
        if query.reads(NIM) && !on_heaps && !nim::applies(game) {
            let message = "`nim` needs a game in which both players have the same moves and the last move wins";
            return Err(Diagnostic::new(message)
                .help("on heaps it also needs their nim values as the method")
                .into());
        }
        if query.reads(LEAD) && !game.has_scores() {
            return Err(Diagnostic::new("`lead` needs a game with scores").into());
        }
        let has_rows = !columns.contains(&true);
        // Only JSON can leave a field out where it would take long.
        let is_offered = on_heaps || self.style == Style::Jsonl && nim::applies(game);
        let nim = match query.reads(NIM) {
            true => Nim::Needed,
            false if has_rows && is_offered && !self.worst_opening => Nim::IfQuick,
            false => Nim::No,
        };
        let length = self.length || self.worst_opening || query.reads(LENGTH);
        Ok(Question { texts, wanted: Wanted { length, nim, worst: self.worst_opening }, columns })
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
        question: &Question,
    ) -> Result<Layout, Failure> {
        let sweeps = ranges.iter().any(|range| range.is_param);
        if question.wanted.length {
            crate::kinds::scores::refuse(game, "a length of play")?;
        }
        let starts = Starts::new(game, ranges)?;
        let (has_rows, is_filtered) = (!question.columns.contains(&true), self.filter.is_some());
        if starts.is_none() && (!sweeps || !has_rows || is_filtered || question.wanted.length) {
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
        let is_taken = |name: &str| ranges.iter().any(|range| range.name == name);
        let layout = Layout {
            style,
            keys: ranges.iter().map(column).collect(),
            answers: starts.is_some(),
            length: question.wanted.length,
            nim: starts.is_some()
                && question.wanted.nim != Nim::No
                && !(is_taken("nim") && game.heaps.is_none()),
            scores: starts.is_some() && game.has_scores(),
            sweeps,
            grid: (starts
                .as_ref()
                .filter(|_| style == Style::Text && !sweeps && !is_filtered && !game.has_scores()))
            .and_then(|starts| grid(game, starts)),
        };
        match layout.clash().filter(|_| has_rows) {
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
        lengths: bool,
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
        let text = Arc::clone(&game.rules.source);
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
