//! What both programs do at their edges: read files and limits, print, and exit.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use laststone::{Certificate, Checked, Error, ErrorKind, Game, Limit, Limits, Remedy, Setting};

/// Room for the longest rules that the parser takes, in UTF-16.
const MAX_GAME_BYTES: u64 = 4_000_000;

/// Whether the path is `-`, which stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What errors call an input file.
pub fn input_name(path: &Path) -> String {
    if is_standard(path) { "standard input".to_string() } else { path.display().to_string() }
}

/// The text of a file, or `None` if it has more than `most` bytes.
fn read_text(path: &Path, most: u64) -> Result<Option<String>, Error> {
    let name = input_name(path);
    let bytes =
        read_bytes(path, most).map_err(|why| Error::new(format!("cannot read {name}: {why}")))?;
    bytes.map(laststone::decode).transpose().map_err(|error| error.in_text(&name))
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
pub fn read_rules_text(path: &Path) -> Result<String, Error> {
    read_text(path, MAX_GAME_BYTES)?.ok_or_else(|| {
        Error::new(format!(
            "{} is not a game or a strategy: it has over {MAX_GAME_BYTES} bytes",
            input_name(path)
        ))
    })
}

/// Reads a `.game` file.
pub fn read_game(path: &Path, settings: &[Setting], limits: &Limits) -> Result<Game, Error> {
    let game = Game::read(&read_rules_text(path)?, settings, limits);
    game.map_err(|error| error.in_text(&input_name(path)))
}

/// Reads a certificate and checks it. With `expected`, it must also be for that game.
pub fn check_file(path: &Path, expected: Option<&Game>, limits: &Limits) -> Result<Checked, Error> {
    // The text and the certificate are held at once, and each grows by doubling.
    let text = read_text(path, limits.megabytes.saturating_mul(250_000))?;
    let text = text.ok_or_else(|| Error::exceeded(limits, Limit::Megabytes))?;
    let certificate = Certificate::read(&text, limits);
    drop(text);
    certificate.map_err(|error| error.in_text(&input_name(path)))?.check(expected, limits)
}

/// Standard input holds only one file.
pub fn require_two_inputs(certificate: &Path, game: Option<&Path>) -> Result<(), Error> {
    if is_standard(certificate) && game.is_some_and(is_standard) {
        return Err(Error::new("the certificate and the game cannot both be `-`"));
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

/// A remedy in terms of the flags.
pub fn advice(remedy: Remedy) -> String {
    match remedy {
        Remedy::Raise(limit) => return format!("{} raises it", flag(limit)),
        Remedy::NameThePile => "write --set NAME=VALUE",
        Remedy::GiveStart => "give a start with --n or --set",
        Remedy::SearchLonger => "--effort 1 searches longer",
        Remedy::AllCases => "--all-cases allows it",
        Remedy::FullGraph => "solve the game with --graph full",
        Remedy::AnySize => "--any-size allows larger scripts",
        Remedy::Tabulate => "`prove table GAME --over PARAM=1..20` explores it",
        _ => "see --help",
    }
    .to_string()
}

/// Sets a limit to the value of a text such as `10^9`.
pub fn set_limit(limits: &mut Limits, limit: Limit, text: &str) -> Result<(), Error> {
    let value = laststone::number(text, flag(limit))?;
    if value == 0 {
        return Err(Error::new(format!("{} must be at least 1", flag(limit))));
    }
    *limits.entry(limit) = value;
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
pub fn print(text: &str) -> Result<(), Error> {
    let mut output = io::stdout().lock();
    delivered(output.write_all(text.as_bytes()).and_then(|()| output.flush()))
}

/// The outcome of writing to standard output. A reader that has gone away has all that it wanted.
pub fn delivered(outcome: io::Result<()>) -> Result<(), Error> {
    match outcome {
        Err(why) if why.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write to standard output: {why}")))
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn remark(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Reports an error, if there was one, and gives the exit code.
pub fn conclude(result: Result<(), Error>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    let heading = match error.kind() {
        ErrorKind::Rejected => "rejected",
        ErrorKind::Malformed => "error",
        ErrorKind::NoAnswer => "no answer",
    };
    remark(&format!("{heading}: {}", error.advised(advice)));
    ExitCode::from(error.exit_code())
}
