//! All that must be right for a theorem to be true: the meaning of the rules, and the checkers.
//!
//! [`check`] reads the rules inside a certificate, derives every legal move from them, and returns
//! a [`Checked`] or the reason for a rejection. Nothing here searches, or touches a file or a terminal.

#![forbid(unsafe_code, clippy::as_conversions)]

pub mod automata;
mod budget;
pub mod certificate;
mod checked;
mod difference;
mod error;
mod eval;
mod failure;
mod flaw;
pub mod game;
mod int;
pub mod kinds;
pub mod lanes;
mod names;
mod narrow;
mod notation;
pub mod number_theory;
mod params;
mod position;
mod print;
pub mod progress;
mod referee;
mod repetition;
pub mod syntax;
pub mod term;
#[cfg(test)]
mod tests;
mod theorem;

pub use budget::{Exceeded, Limit, Limits, Meter, steps};
pub use checked::{Checked, check};
pub use error::{Diagnostic, Error, Remedy, Result, Span, is_unprintable};
pub use eval::Evaluator;
pub use failure::{Failure, Rejection};
pub use flaw::{BadShape, Flaw, Inapplicable, Part, WrongValue};
pub use game::Game;
pub use int::Int;
pub use kinds::Facts;
pub use names::{begins_name, continues_name};
pub use notation::comma_separated;
pub use position::{Label, Player, Position, Value};
pub use referee::{End, Referee, Step};
pub use repetition::Repetition;
pub use syntax::Play;
pub use theorem::{Verdict, Winner};
