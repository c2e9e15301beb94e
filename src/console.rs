//! What both programs do at their edges: read files and limits, print, and exit.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use kernel::certificate::Certificate;
use kernel::{Checked, Diagnostic, Failure, Game, Limit, Limits, Remedy};

use crate::diagnostic::{draw, explain};
use crate::opening;
use crate::read::{Setting, constant, decode};

/// Room for the longest rules that the parser takes, in UTF-16.
const MAX_GAME_BYTES: u64 = 4_000_000;

/// About the most that one value in a certificate takes, once it is read.
const BYTES_FOR_A_VALUE: usize = 64;

pub use kernel::kinds::CERTIFICATE_RULES;

/// Whether the path is `-`, which stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What errors call an input file.
pub fn input_name(path: &Path) -> String {
    if is_standard(path) { "standard input".to_string() } else { path.display().to_string() }
}

/// The text of a file, or `None` if it has more than `most` bytes.
fn read_text(path: &Path, most: u64) -> Result<Option<String>, Failure> {
    let name = input_name(path);
    let bytes = read_bytes(path, most)
        .map_err(|why| Failure::malformed(format!("cannot read {name}: {why}")))?;
    bytes.as_deref().map(decode).transpose().map_err(|error| Failure::from(error).in_text(&name))
}

fn read_bytes(path: &Path, most: u64) -> io::Result<Option<Vec<u8>>> {
    let source: Box<dyn Read> = if is_standard(path) {
        Box::new(io::stdin())
    } else if fs::metadata(path)?.len() > most {
        return Ok(None);
    } else {
        Box::new(File::open(path)?)
    };
    // A stream does not tell its length.
    let (mut source, mut bytes) = (source.take(most.saturating_add(1)), Vec::new());
    source.read_to_end(&mut bytes)?;
    Ok((source.limit() > 0).then_some(bytes))
}

/// Reads a file in the rules language.
pub fn read_rules_text(path: &Path) -> Result<String, Failure> {
    read_text(path, MAX_GAME_BYTES)?.ok_or_else(|| {
        Failure::malformed(format!(
            "{} is not a game or a strategy: it has over {MAX_GAME_BYTES} bytes",
            input_name(path)
        ))
    })
}

/// Reads a `.game` file.
pub fn read_game(path: &Path, settings: &[Setting], limits: &Limits) -> Result<Game, Failure> {
    let game = crate::read::game(&read_rules_text(path)?, settings, limits);
    game.map_err(|error| Failure::from(error).in_text(&input_name(path)))
}

fn read_certificate(path: &Path, limits: &Limits) -> Result<Certificate, Failure> {
    // The text and the certificate are held at once, and each grows by doubling.
    let text = read_text(path, limits.megabytes.saturating_mul(250_000))?;
    let text = text.ok_or(limits.exceeded(Limit::Megabytes))?;
    // A short value takes far more room than its text. One of these signs comes before each.
    let values = text.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
    limits.allow_memory(values, BYTES_FOR_A_VALUE)?;
    Certificate::read(&text).map_err(|why| Failure::malformed(why).in_text(&input_name(path)))
}

/// Reads a certificate and checks it. With `expected`, it must also be for that game.
pub fn check_file(
    path: &Path,
    expected: Option<&Game>,
    limits: &Limits,
) -> Result<Checked, Failure> {
    let certificate = read_certificate(path, limits)?;
    opening::check(certificate, expected, limits)
        .map_err(|failure| failure.in_text(CERTIFICATE_RULES))
}

/// Standard input holds only one file.
pub fn require_two_inputs(certificate: &Path, game: Option<&Path>) -> Result<(), Failure> {
    if is_standard(certificate) && game.is_some_and(is_standard) {
        return Err(Failure::malformed("the certificate and the game cannot both be `-`"));
    }
    Ok(())
}

/// The flag that raises a limit.
pub fn flag(limit: Limit) -> &'static str {
    match limit {
        Limit::Positions => "--max-positions",
        Limit::Moves => "--max-moves",
        Limit::Choices => "--max-choices",
        Limit::Digits => "--max-digits",
        Limit::Megabytes => "--max-memory",
        Limit::Effort => "--effort",
    }
}

/// A failure, with its remedy in terms of the flags.
pub fn worded(failure: &Failure) -> Diagnostic {
    let mut diagnostic = explain(failure);
    diagnostic.message += &match diagnostic.remedy.take() {
        Some(Remedy::Raise(limit)) => format!("; {} raises it", flag(limit)),
        Some(Remedy::NameThePile) => "; write --set NAME=VALUE".to_string(),
        Some(Remedy::GiveStart) => "; give a start with --n or --set".to_string(),
        None => String::new(),
    };
    diagnostic
}

/// Sets a limit to the value of a text such as `10^9`.
pub fn set_limit(limits: &mut Limits, limit: Limit, text: &str) -> Result<(), Failure> {
    let value = constant(text, flag(limit), &Limits::default())?;
    if !value.is_positive() {
        return Err(Diagnostic::new(format!("{} must be at least 1", flag(limit))).into());
    }
    *limits.entry(limit) = u64::try_from(value.to_big()).unwrap_or(u64::MAX);
    Ok(())
}

/// What a limit bounds, and its default, for `--help`.
pub fn limit_help(limit: Limit) -> String {
    let what = match limit {
        Limit::Positions => "Most positions held at once",
        Limit::Moves => "Most moves tried in one stage of the work",
        Limit::Choices => "Most values tried at one position",
        Limit::Digits => "Most digits in a number",
        Limit::Megabytes => "Most megabytes for tables",
        Limit::Effort => "How hard to search for a theorem about all starts, as a multiple",
    };
    format!("{what} [default: {}]", Limits::default().entry(limit))
}

/// Writes to standard output.
pub fn print(text: &str) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    delivered(output.write_all(text.as_bytes()).and_then(|()| output.flush()))
}

/// The outcome of writing to standard output. A reader that has gone away has all that it wanted.
pub fn delivered(outcome: io::Result<()>) -> Result<(), Failure> {
    match outcome {
        Err(why) if why.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::Stream(format!("cannot write to standard output: {why}")))
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn remark(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Reports a failure, if there was one, and gives the exit code.
pub fn conclude(result: Result<(), Failure>) -> ExitCode {
    let Err(failure) = result else { return ExitCode::SUCCESS };
    remark(&format!("{}: {}", failure.heading(), draw(&worded(&failure))));
    ExitCode::from(failure.exit_code())
}
