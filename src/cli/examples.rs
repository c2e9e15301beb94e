//! `prove examples`: the built-in games, which are those of the gallery in `proofs/`.

use clap::Args;
use laststone::{Error, Game};

use crate::console;

struct Example {
    name: &'static str,
    rules: &'static str,
}

macro_rules! example {
    ($name:literal) => {
        Example {
            name: $name,
            rules: include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/proofs/",
                $name,
                "/rules.game"
            )),
        }
    };
}

/// In order of name. `build.rs` writes the list.
const EXAMPLES: &[Example] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

/// The Jaro-Winkler similarity below which a name is not worth suggesting.
const LEAST_SIMILARITY: f64 = 0.75;

#[derive(Args)]
pub struct Examples {
    /// Print the rules of this game, as a file to start from
    name: Option<String>,
}

impl Examples {
    pub fn run(&self) -> Result<(), Error> {
        let Some(name) = &self.name else { return console::print(&list()?) };
        let unknown = || Error::new(format!("no built-in game is called `{name}`"));
        console::print(rules(name).ok_or_else(|| unknown().with_help(suggestion(name)))?)
    }
}

fn list() -> Result<String, Error> {
    let width = EXAMPLES.iter().map(|example| example.name.len()).max().unwrap_or(0);
    let line = |Example { name, rules }: &Example| {
        Ok(format!("{name:width$}  {}\n", Game::parse(rules)?.title().unwrap_or_default()))
    };
    EXAMPLES.iter().map(line).collect()
}

pub fn names() -> impl Iterator<Item = &'static str> {
    EXAMPLES.iter().map(|example| example.name)
}

/// The text of a built-in game.
pub fn rules(name: &str) -> Option<&'static str> {
    EXAMPLES.iter().find(|example| example.name == name).map(|example| example.rules)
}

/// What to tell someone who gave a name that no built-in game has.
pub fn suggestion(name: &str) -> String {
    let name = name.to_lowercase();
    let scored = EXAMPLES.iter().map(|it| (strsim::jaro_winkler(&name, it.name), it.name));
    let nearest = scored.max_by(|a, b| a.0.total_cmp(&b.0));
    let guess = nearest.filter(|(similarity, _)| *similarity >= LEAST_SIMILARITY);
    let guess = guess.map(|(_, name)| format!("did you mean `{name}`? ")).unwrap_or_default();
    format!("{guess}`prove examples` lists the built-in games")
}
