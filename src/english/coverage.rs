//! How a theorem says which starts it covers.

use kernel::Game;

use super::constants::assumptions;

pub const PARTIAL: &str = "This is a partial result: it does not settle who wins from every start.";

pub fn every_start(game: &Game) -> &'static str {
    if assumptions(game).is_empty() { "every start" } else { "every such start" }
}
