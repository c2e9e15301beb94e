//! `prove table`: the winner and the winning openings, over ranges of starts and params.

mod count;
mod jobs;
mod ranges;
mod report;
mod sheet;
mod starts;

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use kernel::kinds::grundy;
use kernel::{Diagnostic, Failure, Game, Int, Limits, Referee};

use super::destination::Destination;
use super::limits::LimitOptions;
use super::meter::Meter;
use super::method::MethodOption;
use super::source::{GameOptions, Source};
use crate::ask::write::{Axis, Column, Grid, Layout, Style};
use crate::read::{Setting, SettingName};
use crate::solve::{Method, Request};
use ranges::{Range, combinations};
use report::Report;
use sheet::Sheet;
use starts::Starts;

/// Wider than this, a grid is harder to read than rows.
const MOST_GRID_COLUMNS: usize = 200;

#[derive(Args)]
pub struct Table {
    /// A .game file, the name of a built-in game, or - for standard input
    game: Option<PathBuf>,
    /// Range a pile, each element of an array, each heap or a param, as in n=1..10^6
    #[arg(long, value_name = "NAME=A..B")]
    over: Vec<String>,
    /// How to write the rows [default: text]
    #[arg(long, value_enum)]
    format: Option<Style>,
    #[command(flatten)]
    destination: Destination,
    /// Write only how many starts each player takes
    #[arg(long)]
    count: bool,
    /// Add the number of moves when the winner hurries and the loser delays
    #[arg(long, conflicts_with = "count")]
    length: bool,
    #[command(flatten)]
    method: MethodOption,
    #[command(flatten)]
    game_options: GameOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

/// The values of the ranged params, and the game that they make unless `assume` excludes it.
type Solved = (Vec<Int>, Result<Option<Sheet>, Failure>);

impl Table {
    pub fn run(&self) -> Result<(), Failure> {
        let limits = self.limits.limits()?;
        self.destination.spare(self.game.as_deref())?;
        let Source { game, origin } = self.game_options.load(self.game.as_deref(), &limits)?;
        self.tabulate(game, limits).map_err(|failure| failure.in_text(&origin))
    }

    fn tabulate(&self, game: Game, limits: Limits) -> Result<(), Failure> {
        let ranges = self.ranges(&game, &limits)?;
        let request = self.method.apply(self.limits.request()?);
        let layout = self.layout(&game, &ranges, request.method)?;
        if ranges.is_empty() {
            Referee::new(&game, &limits).given_start()?;
        }
        let (report, sink) = (Report::new(&layout, &ranges, &limits), self.destination.open()?);
        let _meter = Meter::start(&request.progress);
        let sheets: Box<dyn Iterator<Item = Solved>> = if layout.sweeps {
            Box::new(self.sweep(&game, Arc::clone(&ranges), request)?)
        } else {
            let sheet = Sheet::solve(game, &ranges, self.length, &request)?;
            request.progress.stage("going through the starts");
            Box::new([(Vec::new(), Ok(sheet))].into_iter())
        };
        if self.count { report.counts(sheets, sink) } else { report.rows(sheets, sink) }
    }

    fn style(&self) -> Result<Style, Failure> {
        match (self.format, self.destination.extension().as_deref()) {
            (Some(style), _) => Ok(style),
            (None, None | Some("txt")) => Ok(Style::Text),
            (None, Some("csv")) => Ok(Style::Csv),
            (None, Some("jsonl")) => Ok(Style::Jsonl),
            (None, Some(other)) => {
                let message = format!("no format of a table has the extension `.{other}`");
                let help = "name the format with --format, or use one of .txt, .csv, .jsonl";
                Err(Diagnostic::new(message).help(help).into())
            }
        }
    }

    fn ranges(&self, game: &Game, limits: &Limits) -> Result<Arc<[Range]>, Failure> {
        let mut ranges: Vec<Range> = Vec::new();
        for flag in &self.over {
            let range = Range::read(flag, game, limits)?;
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
        let style = self.style()?;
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
        game: &Game,
        ranges: Arc<[Range]>,
        request: Request,
    ) -> Result<impl Iterator<Item = Solved> + use<>, Failure> {
        let (names, intervals): (Vec<_>, Vec<_>) = (ranges.iter().filter(|range| range.is_param))
            .map(|range| (range.name.clone(), range.values.clone()))
            .unzip();
        let mut fixed = self.game_options.settings()?;
        fixed.retain(|setting| match &setting.name {
            SettingName::Named(name) => !names.iter().any(|ranged| ranged == name.trim()),
            SettingName::OnlyPile => true,
        });
        let (text, lengths) = (Arc::clone(&game.source), self.length);
        Ok(jobs::in_order(combinations(intervals), move |values| {
            let ranged = names.iter().zip(&values).map(|(name, value)| Setting {
                name: SettingName::Named(name.clone()),
                text: value.to_string(),
                origin: format!("--over {name}"),
            });
            let settings: Vec<Setting> = fixed.iter().cloned().chain(ranged).collect();
            let game = crate::read::game(&text, &settings, &request.limits).map_err(Failure::from);
            (values, game.and_then(|game| Sheet::solve(game, &ranges, lengths, &request)))
        }))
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
