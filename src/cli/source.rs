//! Which game is meant: a file, a built-in game, shorthand flags or the default, with its settings.

use std::path::{Path, is_separator};

use clap::Args;
use laststone::{Error, Game, Limits, Setting};

use super::shorthand::ShorthandOptions;
use super::{examples, signed_text};
use crate::console;

const DEFAULT_GAME: &str = include_str!("../../proofs/no-repeats/rules.game");

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Game options")]
pub struct GameOptions {
    /// The start of the game's only pile, such as 2000 or 10^30+7
    #[arg(long, allow_hyphen_values = true, value_parser = signed_text)]
    n: Option<String>,
    /// A param, or the start of a pile, of an array of piles or of the heaps
    #[arg(long, value_name = "NAME=V[,V...]")]
    set: Vec<String>,
    #[command(flatten)]
    shorthand: ShorthandOptions,
}

/// A game, and what errors call its text.
pub struct Source {
    pub game: Game,
    pub origin: String,
}

impl GameOptions {
    pub fn is_empty(&self) -> bool {
        *self == GameOptions::default()
    }

    pub fn load(&self, file: Option<&Path>, limits: &Limits) -> Result<Source, Error> {
        let settings = self.settings()?;
        let (text, origin) = match (file, self.shorthand.rules(limits)?) {
            (Some(_), Some((_, flag))) => {
                let message = format!("{flag} states a game of its own, and a file was given too");
                return Err(Error::new(message).with_help("keep one of them"));
            }
            (Some(path), None) if path.extension().is_some_and(|it| it == "json") => {
                let message = format!("{} is named like a certificate, not a game", path.display());
                let help = format!("to check it, run `prove check {}`", path.display());
                return Err(Error::new(message).with_help(help));
            }
            (Some(path), None) if is_strategy(path) => {
                let message = format!("{} is named like a strategy, not a game", path.display());
                let help = format!("to check it, run `prove check {} --game GAME`", path.display());
                return Err(Error::new(message).with_help(help));
            }
            (Some(path), None) => match built_in(path)? {
                Some(text) => (text.to_string(), format!("the built-in game {}", path.display())),
                None => {
                    let game = console::read_game(path, &settings, limits)?;
                    return Ok(Source { game, origin: console::input_name(path) });
                }
            },
            (None, Some((text, flag))) => (text, format!("the rules from {flag}")),
            (None, None) => (DEFAULT_GAME.to_string(), "the default game".to_string()),
        };
        let game = Game::read(&text, &settings, limits);
        Ok(Source { game: game.map_err(|error| error.in_text(&origin))?, origin })
    }

    fn settings(&self) -> Result<Vec<Setting>, Error> {
        let start = self.n.iter().map(|text| Ok(Setting::start(text).called("--n")));
        let named = self.set.iter().map(|assignment| {
            let Some((name, text)) = assignment.split_once('=') else {
                let message = format!("--set needs a name and a value, found `{assignment}`");
                return Err(Error::new(message).with_help("write `--set K=7`"));
            };
            Ok(Setting::new(name, text).called(&format!("--set {name}")))
        });
        self.shorthand.heaps().map(Ok).into_iter().chain(start).chain(named).collect()
    }
}

pub fn is_strategy(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("strategy"))
}

/// The built-in game that is meant, or `None` if a file is. A file wins over a game of its name.
fn built_in(path: &Path) -> Result<Option<&'static str>, Error> {
    let is_file = path.metadata().is_ok_and(|found| !found.is_dir());
    let name = path.to_string_lossy();
    if is_file || console::is_standard(path) || name.contains(is_separator) {
        return Ok(None);
    }
    match examples::rules(&name) {
        None if matches!(path.try_exists(), Ok(false)) => {
            let message = format!("cannot read {name}: no file or built-in game has this name");
            Err(Error::new(message).with_help(examples::suggestion(&name)))
        }
        rules => Ok(rules),
    }
}
