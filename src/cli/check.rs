//! `prove check`: accept or reject a certificate, and write what it proves.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;

use super::fallback;
use super::limits::LimitOptions;
use super::meter::Meter;
use super::output::OutputOptions;
use super::source::GameOptions;
use crate::check::{Checked, Failure, console};
use crate::emit::{Format, emit, json, needs_complete};
use crate::rules::Limits;
use crate::solve::{Detail, Request, solve};

#[derive(Args)]
pub struct Check {
    /// The certificate, or - for standard input
    #[arg(value_name = "FILE.json")]
    file: PathBuf,
    /// Accept only a certificate for the rules, params and start of this .game file or built-in game
    #[arg(long)]
    game: Option<PathBuf>,
    #[command(flatten)]
    game_options: GameOptions,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

impl Check {
    pub fn run(&self) -> Result<(), Failure> {
        let limits = self.limits.limits()?;
        let format = self.output.format()?;
        let checked = self.check(&limits);
        if let (Err(Failure::Rejected(rejection)), Some(Format::Json)) = (&checked, format) {
            self.output.write(&json::rejection(rejection))?;
        }
        let mut checked = checked?;
        let Some(format) = format else { return self.output.write(&checked.to_string()) };
        let options = self.output.options(limits);
        if needs_complete(format, &options) {
            checked = self.complete(checked, limits)?;
        }
        let checked = fallback::fit_for_script(checked, format, limits)
            .map_err(|failure| failure.in_text(console::CERTIFICATE_RULES))?;
        let text = Meter::stage("writing", || emit(&checked, format, &options))?;
        self.output.write(&text)
    }

    fn check(&self, limits: &Limits) -> Result<Checked, Failure> {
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
    fn complete(&self, checked: Checked, limits: Limits) -> Result<Checked, Failure> {
        if checked.is_complete() {
            return Ok(checked);
        }
        let request =
            Request { method: None, detail: Detail::Complete, limits, ..Request::default() };
        let solution = Meter::during(&request.progress, || solve(checked.game(), &request))
            .map_err(|failure| failure.in_text(console::CERTIFICATE_RULES))?;
        self.output.log(&solution.log);
        Ok(solution.checked)
    }
}
