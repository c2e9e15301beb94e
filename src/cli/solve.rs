//! The main command: solve a game, check the solution, and write it.

use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use super::fallback;
use super::limits::LimitOptions;
use super::meter::Meter;
use super::output::OutputOptions;
use super::source::{GameOptions, Source};
use crate::check::Failure;
use crate::emit::{Format, needs_complete, require_start};
use crate::solve::{Detail, Method, Request, require_whole_start, solve};

#[derive(Args)]
pub struct Solve {
    /// A .game file, the name of a built-in game, or - for standard input
    game: Option<PathBuf>,
    /// The kind of certificate; auto proves as much as it can
    #[arg(long, value_name = "KIND", default_value = "auto")]
    method: Kind,
    #[command(flatten)]
    game_options: GameOptions,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(Clone)]
struct Kind(&'static str, Option<Method>);

impl ValueEnum for Kind {
    fn value_variants<'a>() -> &'a [Kind] {
        &[
            Kind("auto", None),
            Kind("periodic", Some(Method::Periodic)),
            Kind("automatic", Some(Method::Automatic)),
            Kind("grundy", Some(Method::Grundy)),
            Kind("finite", Some(Method::Finite)),
        ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.0))
    }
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
        let Kind(_, method) = self.method;
        let request = Request { method, detail, limits, ..Request::default() };
        let in_rules = |failure: Failure| failure.in_text(&origin);
        require_whole_start(&game).map_err(in_rules)?;
        require_start(&game, format, &options).map_err(in_rules)?;
        let solution =
            Meter::during(&request.progress, || solve(&game, &request)).map_err(in_rules)?;
        self.output.log(&solution.log);
        fallback::note_obstacle(&solution);
        self.output.write(&fallback::written(&solution.checked, None, format, &options, &origin)?)
    }
}
