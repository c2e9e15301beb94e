//! `prove table`: the winner and the winning openings, over ranges of starts and params.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use laststone::{Error, Setting, Style};

use super::destination::Destination;
use super::limits::LimitOptions;
use super::meter;
use super::method::MethodOption;
use super::source::{GameOptions, Source};

#[derive(Args)]
pub struct Table {
    /// A .game file, the name of a built-in game, or - for standard input
    game: Option<PathBuf>,
    /// Range a pile, each element of an array, each heap or a param, as in n=1..10^6
    #[arg(long, value_name = "NAME=A..B")]
    over: Vec<String>,
    /// How to write the rows [default: text]
    #[arg(long, value_enum)]
    format: Option<RowFormat>,
    #[command(flatten)]
    destination: Destination,
    /// Write only how many starts each player takes
    #[arg(long)]
    count: bool,
    /// Add the number of moves when the winner hurries and the loser delays
    #[arg(long, conflicts_with = "count")]
    length: bool,
    /// Keep the rows where this holds, as in "winner == first and length == 3"
    #[arg(long = "where", value_name = "COND", allow_hyphen_values = true)]
    filter: Option<String>,
    /// Write only the sum of this number over the rows
    #[arg(long, value_name = "E", allow_hyphen_values = true)]
    sum: Option<String>,
    /// Write only the least value of this number
    #[arg(long, value_name = "E", allow_hyphen_values = true)]
    min: Option<String>,
    /// Write only the greatest value of this number
    #[arg(long, value_name = "E", allow_hyphen_values = true)]
    max: Option<String>,
    /// Give the winner and the length after the first player's worst first move
    #[arg(long)]
    worst_opening: bool,
    #[command(flatten)]
    method: MethodOption,
    #[command(flatten)]
    game_options: GameOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum RowFormat {
    Text,
    Csv,
    Jsonl,
}

impl Table {
    pub fn run(&self) -> Result<(), Error> {
        let request = self.method.apply(self.limits.request()?);
        self.destination.spare(self.game.as_deref())?;
        let Source { game, origin } =
            self.game_options.load(self.game.as_deref(), &request.limits)?;
        let mut table = laststone::Table::default();
        table.over = self.over.iter().map(|flag| range(flag)).collect::<Result<_, _>>()?;
        (table.style, table.count, table.length) = (self.style()?, self.count, self.length);
        let given =
            |flag: &str, text: &Option<String>| Some(Setting::new("", text.as_ref()?).called(flag));
        (table.filter, table.sum) = (given("--where", &self.filter), given("--sum", &self.sum));
        (table.min, table.max) = (given("--min", &self.min), given("--max", &self.max));
        table.worst_opening = self.worst_opening;
        let rows = table.prepare(&game, &request).map_err(|error| error.in_text(&origin))?;
        let mut sink = self.destination.open()?;
        let outcome = match meter::during(|| rows.write(sink.writer())) {
            Ok(outcome) => outcome,
            Err(unwritten) => return sink.close(Err(unwritten)),
        };
        // No file should get a table that was cut short.
        if outcome.is_whole {
            sink.close(Ok(()))?;
        }
        outcome.notes.iter().for_each(meter::note);
        outcome.error.map_or(Ok(()), |error| Err(error.in_text(&origin)))
    }

    fn style(&self) -> Result<Style, Error> {
        match (self.format, self.destination.extension().as_deref()) {
            (Some(RowFormat::Text), _) | (None, None | Some("txt")) => Ok(Style::Text),
            (Some(RowFormat::Csv), _) | (None, Some("csv")) => Ok(Style::Csv),
            (Some(RowFormat::Jsonl), _) | (None, Some("jsonl")) => Ok(Style::Jsonl),
            (None, Some(other)) => {
                let message = format!("no format of a table has the extension `.{other}`");
                let help = "name the format with --format, or use one of .txt, .csv, .jsonl";
                Err(Error::new(message).with_help(help))
            }
        }
    }
}

fn range(flag: &str) -> Result<Setting, Error> {
    let Some((name, bounds)) = flag.split_once('=') else {
        let message = format!("--over needs a name and a range, found {flag:?}");
        return Err(Error::new(message).with_help("write `--over n=1..20`"));
    };
    Ok(Setting::new(name, bounds).called(&format!("--over {}", name.trim())))
}
