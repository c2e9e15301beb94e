//! The language against its reference, docs/language.md.

mod bounds;
mod diagnostics;
mod difference;
mod evaluation;
mod places;
mod printing;
mod referee;
mod settings;
mod typing;

use super::{Diagnostic, Error, Game, Limits, Result};

fn read(text: &str) -> Result<Game> {
    Game::read(text, &[], &Limits::default())
}

fn game(text: &str) -> Game {
    read(text).unwrap_or_else(|error| panic!("{error}"))
}

/// The diagnostic of an error in the rules, as opposed to a limit.
fn fault<T: std::fmt::Debug>(result: Result<T>) -> Diagnostic {
    match *result.unwrap_err() {
        Error::Rules(diagnostic) => diagnostic,
        other => panic!("not an error in the rules: {other}"),
    }
}

/// The text that a diagnostic underlines.
fn underlined(diagnostic: &Diagnostic) -> &str {
    let (source, span) = diagnostic.place.as_ref().expect("a place");
    &source[span.start..span.end]
}

/// The text of every game among the test cases.
fn corpus() -> Vec<String> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/games");
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert!(paths.len() >= 60);
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}
