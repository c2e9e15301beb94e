//! The main command: solve a game, check the solution, and write it.

use std::path::PathBuf;

use clap::Args;
use laststone::{Error, Format};

use super::limits::LimitOptions;
use super::meter;
use super::method::MethodOption;
use super::output::OutputOptions;
use super::source::{GameOptions, Source};

#[derive(Args)]
pub struct Solve {
    /// A .game file, the name of a built-in game, or - for standard input
    game: Option<PathBuf>,
    #[command(flatten)]
    method: MethodOption,
    /// Seek one theorem for every value of this param that `assume` allows
    #[arg(long, value_name = "PARAM")]
    for_all: Vec<String>,
    #[command(flatten)]
    game_options: GameOptions,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Solve {
    /// Whether it writes a file, or shows its progress on a terminal.
    #[cfg(unix)]
    pub fn may_leave_a_trace(&self) -> bool {
        self.output.destination.file().is_some()
            || std::io::IsTerminal::is_terminal(&std::io::stderr())
    }

    pub fn run(&self) -> Result<(), Error> {
        let limits = self.limits.limits()?;
        let format = self.output.format()?.unwrap_or(Format::Text);
        self.output.spare(self.game.as_deref())?;
        let Source { game, origin } = self.game_options.load(self.game.as_deref(), &limits)?;
        if format == Format::Rules {
            return self.output.write(&game.to_string());
        }
        let in_rules = |error: Error| error.in_text(&origin);
        let mut request = self.method.apply(self.limits.request()?);
        request.for_all.clone_from(&self.for_all);
        request.detail = game.detail_for(format, &self.output.options(limits)).map_err(in_rules)?;
        let solution = meter::during(|| game.solve(&request)).map_err(in_rules)?;
        self.output.log(&solution.log);
        solution.note.iter().for_each(meter::note);
        self.output.emit(&solution.checked, format, limits, &origin)
    }
}
