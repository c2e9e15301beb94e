//! Which format is wanted, and its options.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use laststone::{Checked, Error, Format, Limits, Options};

use super::destination::Destination;
use super::meter::{self, note};
use crate::console;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputOptions {
    /// What to write
    #[arg(long, value_name = "FORMAT", value_parser = format_parser())]
    emit: Option<Format>,
    #[command(flatten)]
    pub destination: Destination,
    /// With --emit dot: draw the strategy (the default), or every position from the start
    #[arg(long)]
    graph: Option<Graph>,
    /// With --emit latex: write the body alone, to go inside another document
    #[arg(long)]
    body_only: bool,
    /// Spell out every case, however many there are
    #[arg(long)]
    all_cases: bool,
    /// With --emit lean or coq: write the script even if it is too large to check
    #[arg(long)]
    any_size: bool,
    /// Say on standard error what the search did
    #[arg(short, long)]
    verbose: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Graph {
    Strategy,
    Full,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::all().map(Format::name))
        .try_map(|given| Format::all().find(|it| it.name() == given).ok_or("no such format"))
}

impl OutputOptions {
    /// The format that `--emit` or the extension asks for, if either does.
    pub fn format(&self) -> Result<Option<Format>, Error> {
        let format = match (self.emit, self.destination.extension()) {
            (None, Some(extension)) => Some(format_of(&extension)?),
            (format, _) => format,
        };
        if self.graph.is_some() && format != Some(Format::Dot) {
            return Err(Error::new("--graph needs --emit dot"));
        }
        if self.body_only && format != Some(Format::Latex) {
            return Err(Error::new("--body-only needs --emit latex"));
        }
        if self.any_size && !matches!(format, Some(Format::Lean | Format::Coq)) {
            return Err(Error::new("--any-size needs --emit lean or coq"));
        }
        Ok(format)
    }

    /// Fails if the output would replace this input.
    pub fn spare(&self, input: Option<&Path>) -> Result<(), Error> {
        self.destination.spare(input)
    }

    pub fn options(&self, limits: Limits) -> Options {
        let mut options = Options::default();
        options.all_cases = self.all_cases;
        options.any_size = self.any_size;
        options.body_only = self.body_only;
        options.full_graph = self.graph == Some(Graph::Full);
        options.limits = limits;
        options
    }

    pub fn log(&self, lines: &[String]) {
        if self.verbose {
            lines.iter().for_each(|line| console::remark(line));
        }
    }

    /// Writes what was proved. `origin` names the rules in a message.
    pub fn emit(
        &self,
        checked: &Checked,
        format: Format,
        limits: Limits,
        origin: &str,
    ) -> Result<(), Error> {
        let text = meter::during(|| checked.write(format, &self.options(limits), |it| note(&it)));
        self.write(&text.map_err(|error| error.in_text(origin))?)
    }

    pub fn write(&self, text: &str) -> Result<(), Error> {
        self.destination.write(text)?;
        if self.format()? == Some(Format::Coq)
            && let Some(warning) = self.destination.file().and_then(refused_by_coq)
        {
            console::remark(&format!("warning: {warning}"));
        }
        Ok(())
    }
}

/// Coq names a module after its file, so the name must be an identifier.
fn refused_by_coq(path: &Path) -> Option<Error> {
    let stem = path.file_name()?.to_str()?.strip_suffix(".v")?;
    let begins = |c: char| c.is_alphabetic() || c == '_';
    let mut name = stem.replace(|c: char| !begins(c) && !c.is_ascii_digit() && c != '\'', "_");
    if !name.starts_with(begins) {
        name.insert_str(0, "game_");
    }
    (name != stem).then(|| {
        Error::new(format!("Coq refuses the name {stem}.v, which is not an identifier"))
            .with_help(format!("rename the file to {name}.v"))
    })
}

fn format_of(extension: &str) -> Result<Format, Error> {
    Format::all().find(|it| it.extensions().contains(&extension)).ok_or_else(|| {
        let known: Vec<_> =
            Format::all().filter_map(|it| it.extensions().first().copied()).collect();
        let help = format!("name the format with --emit, or use one of .{}", known.join(", ."));
        Error::new(format!("no format has the extension `.{extension}`")).with_help(help)
    })
}
