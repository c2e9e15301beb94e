//! The language against its reference, docs/language.md.

mod blocks;
mod bounds;
mod box_games;
mod conditions;
mod difference;
mod evaluation;
mod factors;
mod narrowing;
mod openings;
mod packed;
mod places;
mod printing;
mod progress;
mod quantifiers;
mod referee;
mod repetition;
mod typing;
mod work;

use fastrand::Rng;

use crate::syntax::{Names, Parser, Reads, Scope, Source};
use crate::{Diagnostic, Error, Evaluator, Game, Int, Limit, Limits, Result};

fn read(text: &str) -> Result<Game> {
    Game::read(text, &Limits::default())
}

fn game(text: &str) -> Game {
    read(text).unwrap_or_else(|error| panic!("{error}"))
}

fn constant(text: &str, limits: &Limits) -> Result<Int> {
    let source = Source(text.into());
    let expression = Parser::new(&source, limits)?.whole(Parser::expression)?;
    let number = Scope::new(&source, &Names::default(), Reads::Params).number(&expression)?;
    Evaluator::new(&source.0, limits).number(&number)
}

#[track_caller]
fn assert_value(text: &str, expected: i64) {
    assert_eq!(constant(text, &Limits::default()).unwrap(), Int::from(expected), "{text}");
}

/// The diagnostic of an error in the rules, as opposed to a limit.
fn fault<T: std::fmt::Debug>(result: Result<T>) -> Diagnostic {
    match *result.unwrap_err() {
        Error::Rules(diagnostic) => diagnostic,
        other => panic!("not an error in the rules: {other}"),
    }
}

/// The limit that was reached, if one was.
fn reached<T>(result: Result<T>) -> Option<Limit> {
    match *result.err()? {
        Error::Limit(exceeded) => Some(exceeded.limit),
        other => panic!("not a limit: {other}"),
    }
}

/// The text that a diagnostic underlines.
fn underlined(diagnostic: &Diagnostic) -> &str {
    let (source, span) = diagnostic.place.as_ref().expect("a place");
    &source[span.start..span.end]
}

/// The text of every game among the test cases.
fn corpus() -> Vec<String> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases/games");
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert!(paths.len() >= 60);
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

/// The templates for a kind of expression with so many levels left, with `|` between them.
pub(crate) type Grammar = fn(char, usize) -> &'static str;

/// Fills a random template with fully bracketed parts: `N` a number, `C` a condition, `S` a set.
pub(crate) fn random_text(random: &mut Rng, grammar: Grammar, kind: char, depth: usize) -> String {
    let template = random.choice(grammar(kind, depth).split('|').collect::<Vec<_>>()).unwrap();
    let fill = |c| match c {
        'N' | 'C' | 'S' => {
            let inner = depth - 1 - usize::from(depth > 1 && random.bool());
            format!("({})", random_text(random, grammar, c, inner))
        }
        'V' => format!("v{depth}"),
        _ => c.to_string(),
    };
    template.chars().map(fill).collect()
}
