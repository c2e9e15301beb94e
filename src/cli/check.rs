//! `prove check`: accept or reject a certificate or a strategy, and write what it proves.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use kernel::{Checked, Diagnostic, Failure, Limits};

use super::fallback;
use super::limits::LimitOptions;
use super::meter::Meter;
use super::output::OutputOptions;
use super::source::GameOptions;
use super::strategy::{self, Upheld};
use crate::console;
use crate::emit::{Format, emit, json, needs_complete};
use crate::kinds::solved;
use crate::read::Strategy;
use crate::solve::{Detail, Request, solve};

#[derive(Args)]
pub struct Check {
    /// A certificate (- for standard input), or a .strategy file
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The .game file or built-in game that a strategy is about, or that a certificate must be for
    #[arg(long)]
    game: Option<PathBuf>,
    #[command(flatten)]
    game_options: GameOptions,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

/// How a strategy came out. Either way the report has been written.
enum Judged {
    Holds,
    Fails,
}

impl Check {
    pub fn run(&self) -> ExitCode {
        let inputs = [Some(self.file.as_path()), self.game.as_deref()];
        if let Err(failure) = inputs.into_iter().try_for_each(|input| self.output.spare(input)) {
            return console::conclude(Err(failure));
        }
        if !strategy::is_strategy(&self.file) {
            return console::conclude(self.check_certificate());
        }
        match self.check_strategy() {
            Ok(Judged::Fails) => ExitCode::from(1),
            outcome => console::conclude(outcome.map(drop)),
        }
    }

    fn check_certificate(&self) -> Result<(), Failure> {
        let (limits, format) = (self.limits.limits()?, self.output.format()?);
        let checked = self.check(&limits);
        if let (Err(Failure::Rejected(rejection)), Some(Format::Json)) = (&checked, format) {
            self.output.write(&json::rejection(rejection))?;
        }
        let checked = checked?;
        let Some(format) = format else { return self.output.write(&checked.to_string()) };
        self.write(checked, None, format, limits)
    }

    fn check_strategy(&self) -> Result<Judged, Failure> {
        let (limits, format) = (self.limits.limits()?, self.output.format()?);
        let source = self.game_options.load(self.game.as_deref(), &limits)?;
        match strategy::check(&self.file, &source, &self.output, &self.limits.request()?)? {
            Some(upheld) => self.write_upheld(upheld, format, limits).map(|()| Judged::Holds),
            None => Ok(Judged::Fails),
        }
    }

    fn write_upheld(
        &self,
        upheld: Upheld,
        format: Option<Format>,
        limits: Limits,
    ) -> Result<(), Failure> {
        let idle = upheld.idle_lines();
        let Some(format) = format.filter(|format| *format != Format::Text) else {
            let summary = emit(&upheld.checked, None, Format::Text, &self.output.options(limits))?;
            return self.output.write(&format!("{}\n{summary}{idle}", upheld.scope()));
        };
        idle.lines().for_each(console::remark);
        self.write(upheld.checked, Some(&upheld.strategy), format, limits)
    }

    fn write(
        &self,
        mut checked: Checked,
        author: Option<&Strategy>,
        format: Format,
        limits: Limits,
    ) -> Result<(), Failure> {
        let options = self.output.options(limits);
        if needs_complete(format, &options) {
            checked = self.complete(checked)?;
        }
        let origin = console::CERTIFICATE_RULES;
        self.output.write(&fallback::written(&checked, author, format, &options, origin)?)
    }

    fn check(&self, limits: &Limits) -> Result<Checked, Failure> {
        if self.file.extension().is_some_and(|it| it == "game") {
            let name = self.file.display();
            let message = format!("{name} is named like a game, not a certificate or a strategy");
            let help = format!("to solve it, run `prove {name}`");
            return Err(Diagnostic::new(message).help(help).into());
        }
        let game = self.game.as_deref();
        console::require_two_inputs(&self.file, game)?;
        let names_a_game = game.is_some() || !self.game_options.is_empty();
        let expected = names_a_game.then(|| self.game_options.load(game, limits)).transpose()?;
        let expected = expected.as_ref().map(|source| &source.game);
        let check = || console::check_file(&self.file, expected, limits);
        // A meter would write over a certificate that is being typed.
        if console::is_standard(&self.file) && io::stdin().is_terminal() {
            return check();
        }
        Meter::stage("checking the certificate", check)
    }

    /// A certificate for the same rules that values every position.
    fn complete(&self, checked: Checked) -> Result<Checked, Failure> {
        if solved(&checked).is_complete() {
            return Ok(checked);
        }
        let request = Request { detail: Detail::Complete, ..self.limits.request()? };
        let solution = Meter::during(&request.progress, || solve(checked.game(), &request))
            .map_err(|failure| failure.in_text(console::CERTIFICATE_RULES))?;
        self.output.log(&solution.log);
        Ok(solution.checked)
    }
}
