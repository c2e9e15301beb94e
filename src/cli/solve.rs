//! The main command: solve a game, check the solution, and write it.

use std::path::PathBuf;

use clap::Args;
use kernel::Failure;

use super::fallback;
use super::limits::LimitOptions;
use super::meter::Meter;
use super::method::MethodOption;
use super::output::OutputOptions;
use super::source::{GameOptions, Source};
use crate::emit::{Format, needs_complete, require_writable};
use crate::solve::{Detail, Request, require_whole_start, solve};

#[derive(Args)]
pub struct Solve {
    /// A .game file, the name of a built-in game, or - for standard input
    game: Option<PathBuf>,
    #[command(flatten)]
    method: MethodOption,
    #[command(flatten)]
    game_options: GameOptions,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Solve {
    pub fn run(&self) -> Result<(), Failure> {
        let limits = self.limits.limits()?;
        let format = self.output.format()?.unwrap_or(Format::Text);
        self.output.spare(self.game.as_deref())?;
        let Source { game, origin } = self.game_options.load(self.game.as_deref(), &limits)?;
        if format == Format::Rules {
            return self.output.write(&game.to_string());
        }
        let options = self.output.options(limits);
        let detail = match (needs_complete(format, &options), options.all_cases) {
            (true, _) => Detail::Complete,
            (false, true) => Detail::AllCases,
            (false, false) => Detail::Pruned,
        };
        let request = self.method.apply(Request { detail, ..self.limits.request()? });
        let in_rules = |failure: Failure| failure.in_text(&origin);
        require_whole_start(&game).map_err(in_rules)?;
        require_writable(&game, format, &options).map_err(in_rules)?;
        let solution =
            Meter::during(&request.progress, || solve(&game, &request)).map_err(in_rules)?;
        self.output.log(&solution.log);
        fallback::note_obstacle(&solution);
        self.output.write(&fallback::written(&solution.checked, None, format, &options, &origin)?)
    }
}
