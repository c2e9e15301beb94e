//! The program `prove-check`. It reads its own arguments, so that it builds without the solver.

mod console;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use laststone::{Error, Limit, Limits};

const USAGE: &str = "prove-check FILE.json [--game GAME]";

fn main() -> ExitCode {
    console::conclude(run(std::env::args_os().skip(1)).and_then(|text| console::print(&text)))
}

fn run(mut arguments: impl Iterator<Item = OsString>) -> Result<String, Error> {
    let (mut files, mut game, mut limits) = (Vec::new(), None, Limits::default());
    while let Some(argument) = arguments.next() {
        let Some(option) = argument.to_str().filter(|text| text.starts_with('-') && *text != "-")
        else {
            files.push(argument);
            continue;
        };
        let (flag, attached) = match option.split_once('=') {
            Some((flag, value)) => (flag, Some(OsString::from(value))),
            None => (option, None),
        };
        let value = || {
            let value = attached.or_else(|| arguments.next());
            value.ok_or_else(|| misuse(format!("{flag} needs a value")))
        };
        match (flag, Limit::ALL.into_iter().find(|limit| console::flag(*limit) == flag)) {
            (_, Some(limit)) => {
                console::set_limit(&mut limits, limit, &value()?.to_string_lossy())?
            }
            ("--game", _) if game.is_some() => return Err(misuse("--game is given twice")),
            ("--game", _) => game = Some(PathBuf::from(value()?)),
            ("-h" | "--help", _) => return Ok(help()),
            ("-V" | "--version", _) => {
                return Ok(format!("prove-check {}\n", env!("CARGO_PKG_VERSION")));
            }
            ("--", _) => files.extend(arguments.by_ref()),
            _ => return Err(misuse(format!("there is no option {flag}"))),
        }
    }
    let [file] = files.as_slice() else { return Err(misuse("name one certificate")) };
    console::require_two_inputs(file.as_ref(), game.as_deref())?;
    let game = game.map(|path| console::read_game(&path, &[], &limits)).transpose()?;
    Ok(console::check_file(file.as_ref(), game.as_ref(), &limits)?.to_string())
}

fn misuse(message: impl Into<String>) -> Error {
    Error::new(message).with_help(format!("usage: {USAGE}"))
}

fn help() -> String {
    let line = |flag: &str, meaning: &str| format!("  {flag:<20}{meaning}\n");
    let limits = Limit::ALL
        .map(|limit| line(&format!("{} N", console::flag(limit)), &console::limit_help(limit)));
    [
        "Checks a certificate, and prints the rules and the claims that it accepted.\n\n",
        &format!("Usage: {USAGE}\n\nOptions:\n"),
        &line("--game GAME", "Accept only a certificate for the rules and start in this file"),
        &limits.concat(),
        &line("-h, --help", "Print help"),
        &line("-V, --version", "Print version"),
        "\nExamples:\n",
        "  prove-check my.json                 Print the rules and the claims that were accepted\n",
        "  prove-check my.json --game my.game  Also require these rules and this start\n",
        "\nEither file may be `-`, for standard input.\n",
        "Exit codes: 0 accepted, 1 rejected, 2 bad input, 3 no answer within the limits.\n",
    ]
    .concat()
}
