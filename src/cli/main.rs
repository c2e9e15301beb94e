//! The program `prove`: arguments, files and diagnostics, with one module for each command.
//!
//! It uses the public library alone.

mod arguments;
mod check;
mod completions;
mod console;
mod destination;
mod examples;
mod limits;
mod meter;
mod method;
mod output;
mod play;
mod save;
mod shorthand;
mod signals;
mod solve;
mod source;
mod table;

use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};

const SCHEMA: &str = include_str!("../../docs/certificate.schema.json");

fn main() -> ExitCode {
    let arguments = Arguments::try_parse();
    #[cfg(unix)]
    signals::watch(match &arguments {
        Ok(Arguments { command: None, solve }) => solve.may_leave_a_trace(),
        _ => true,
    });
    console::conclude(match arguments {
        Ok(Arguments { command: Some(Command::Check(command)), .. }) => match command.run() {
            Ok(code) => return code,
            Err(error) => Err(error),
        },
        Ok(Arguments { command: Some(Command::Table(command)), .. }) => command.run(),
        Ok(Arguments { command: Some(Command::Play(command)), .. }) => command.run(),
        Ok(Arguments { command: Some(Command::Examples(command)), .. }) => command.run(),
        Ok(Arguments { command: Some(Command::Schema), .. }) => console::print(SCHEMA),
        Ok(Arguments { command: Some(Command::Completions(command)), .. }) => command.run(),
        Ok(Arguments { command: None, solve }) => solve.run(),
        Err(error) if error.use_stderr() => Err(arguments::misuse(&error)),
        Err(help) => console::delivered(help.print()),
    })
}

/// A value may begin with `-`, so that `--n -5` is refused as a number and not as a flag.
fn signed_text(text: &str) -> Result<String, &'static str> {
    if text.starts_with("--") { Err("its value is missing") } else { Ok(text.to_string()) }
}
