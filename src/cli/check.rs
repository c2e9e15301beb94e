//! `prove check`: accept or reject a certificate or a strategy, and write what it proves.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use laststone::{Checked, Error, Format, Judgement, Limits, Refuted, Upheld};

use super::limits::LimitOptions;
use super::output::OutputOptions;
use super::source::{GameOptions, Source, is_strategy};
use super::{console, meter};

const CERTIFICATE_RULES: &str = "the certificate's rules";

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

impl Check {
    pub fn run(&self) -> Result<ExitCode, Error> {
        self.output.spare(Some(&self.file))?;
        self.output.spare(self.game.as_deref())?;
        let (limits, format) = (self.limits.limits()?, self.output.format()?);
        if is_strategy(&self.file) {
            return self.check_strategy(format, limits);
        }
        let checked = self.check(&limits);
        if let (Err(error), Some(Format::Json)) = (&checked, format) {
            error.rejection_json().map_or(Ok(()), |json| self.output.write(&json))?;
        }
        match format {
            Some(format) => self.output.emit(&checked?, format, limits, CERTIFICATE_RULES)?,
            None => self.output.write(&checked?.to_string())?,
        }
        Ok(ExitCode::SUCCESS)
    }

    fn check_strategy(&self, format: Option<Format>, limits: Limits) -> Result<ExitCode, Error> {
        let Source { game, origin } = self.game_options.load(self.game.as_deref(), &limits)?;
        let (text, name) = (console::read_rules_text(&self.file)?, console::input_name(&self.file));
        let (request, format) = (self.limits.request()?, format.unwrap_or(Format::Text));
        let judgement = meter::during(|| game.judge(&text, &name, &request));
        match judgement.map_err(|error| error.in_text(&origin))? {
            Judgement::Holds(upheld) => {
                self.uphold(&upheld, format, limits).map(|()| ExitCode::SUCCESS)
            }
            Judgement::Fails(refuted) => {
                console::remark(&format!("rejected: {name}: {}", self.refute(&refuted, format)?));
                Ok(ExitCode::from(1))
            }
            Judgement::Undecided { report, error } => {
                console::remark(report.trim_end());
                Err(error)
            }
        }
    }

    fn uphold(&self, upheld: &Upheld, format: Format, limits: Limits) -> Result<(), Error> {
        if format != Format::Text {
            upheld.remarks.iter().for_each(|line| console::remark(line));
            return self.output.emit(&upheld.checked, format, limits, CERTIFICATE_RULES);
        }
        let summary = upheld.checked.write(format, &self.output.options(limits), drop)?;
        let remarks = String::from_iter(upheld.remarks.iter().flat_map(|line| [line, "\n"]));
        self.output.write(&format!("{}\n{summary}{remarks}", upheld.scope))
    }

    /// Writes the refutation, and returns what is left to say on standard error.
    fn refute<'a>(&self, refuted: &'a Refuted, format: Format) -> Result<&'a str, Error> {
        match format {
            Format::Json => return self.output.write(&refuted.json).map(|()| &*refuted.reason),
            Format::Text => self.output.write(&refuted.report)?,
            // There is no proof to write, and the report must not pass for one.
            _ => console::remark(refuted.report.trim_end()),
        }
        Ok("the argument does not hold")
    }

    fn check(&self, limits: &Limits) -> Result<Checked, Error> {
        if self.file.extension().is_some_and(|it| it == "game") {
            let name = self.file.display();
            let message = format!("{name} is named like a game, not a certificate or a strategy");
            let help = format!("to solve it, run `prove {name}`");
            return Err(Error::new(message).with_help(help));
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
        meter::during(check)
    }
}
