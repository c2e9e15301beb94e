//! Text to meaning: parse, type and evaluate rules; the legal moves and endings of a position.
//!
//! Trusted. It imports nothing else of this crate.

mod difference;
mod error;
mod eval;
pub mod expr;
pub mod game;
mod growth;
mod int;
mod limits;
mod names;
mod narrow;
mod notation;
pub mod number_theory;
mod position;
mod print;
mod referee;
mod repetition;
mod snippet;
mod syntax;
#[cfg(test)]
mod tests;

pub use error::{Diagnostic, Error, Result, Span};
pub use eval::Evaluator;
pub use game::Game;
pub use int::Int;
pub use limits::{Exceeded, Limit, Limits};
pub use names::{begins_name, continues_name};
pub use notation::comma_separated;
pub use position::{Label, Player, Position, Value};
pub use referee::{End, Referee, Step};
pub use repetition::Repetition;
#[cfg(feature = "solver")]
pub use syntax::Strategy;
pub use syntax::{Play, Setting, SettingName, constant, decode};
