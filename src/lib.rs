//! A certifying solver for two-player take-away games.
//!
//! [`Game::parse`] reads rules, `solve` proves who wins, [`check()`] verifies a stored certificate,
//! and `emit` writes the proof. Only the checker makes a [`Checked`], so whatever one says has been
//! verified against the rules.
//!
//! ```
//! # #[cfg(feature = "solver")] {
//! use laststone::{Certificate, Format, Game, Winner, check, emit, solve};
//!
//! // Take 1 to 5 stones from 2000, but never the amount that the opponent just took.
//! let game = Game::parse(
//!     "pile n = 2000
//!      memory last in 0..5 = 0
//!      move take k in 1..5 if k != last: n -= k, last = k",
//! )?;
//! let solved = solve(&game)?;
//! assert_eq!(solved.winner(), Some(Winner::First));
//! assert_eq!(solved.opening().as_deref(), Some("take 4"));
//! println!("{}", emit(&solved, Format::Markdown)?);
//!
//! // Anyone can confirm it from the certificate, without trusting the solver.
//! let json = emit(&solved, Format::Certificate)?;
//! let checked = check(Certificate::from_json(&json)?)?;
//! assert!(checked.is_for(&game) && checked.settles_all_starts());
//! # }
//! # Ok::<(), laststone::Error>(())
//! ```
//!
//! Every function works within the default limits of the command line, and prints nothing. Without
//! the default feature `solver` only the checker is built, and `solve`, `emit` and `Format` are absent.
//!
//! The package's `docs/language.md` describes the rules, and `docs/compatibility.md` says what
//! later releases keep.

#![warn(missing_docs)]

mod console;
mod diagnostic;
mod opening;
mod read;
mod standalone;

#[cfg(feature = "solver")]
mod ask;
#[cfg(feature = "solver")]
mod board;
#[cfg(feature = "solver")]
mod cli;
#[cfg(feature = "solver")]
mod document;
#[cfg(feature = "solver")]
mod draw;
#[cfg(feature = "solver")]
mod emit;
#[cfg(feature = "solver")]
mod english;
#[cfg(feature = "solver")]
mod kinds;
#[cfg(feature = "solver")]
mod script;
#[cfg(feature = "solver")]
mod solve;
#[cfg(feature = "solver")]
mod strategy;

mod api;

pub use api::{Certificate, Checked, Error, Game, check};
pub use kernel::Winner;
#[cfg(feature = "solver")]
pub use {
    api::{emit, solve},
    emit::Format,
};

// These two are public only so that the binaries can call them, and are not promised.
#[cfg(feature = "solver")]
#[doc(hidden)]
pub use cli::main as prove_main;
#[doc(hidden)]
pub use standalone::main as prove_check_main;
