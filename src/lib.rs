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
//! Those four functions work within the default limits. For more:
//!
//! | To | Use |
//! |---|---|
//! | Set params and starts | [`Game::read`], [`Setting`] |
//! | Show the rules back | `Game::in_words`, `Game::params`, `Game::piles` |
//! | Choose limits, the method and the effort | `Game::solve`, `Request`, [`Limits`], [`Certificate::check`] |
//! | Write with options | `Checked::write`, `Options` |
//! | Ask about any position, or play | `Checked::position`, `Position` |
//! | List many starts | `Table` |
//! | Test a person's argument | `Game::judge` |
//! | Mark an error in its text | [`Error::span`] |
//! | Show progress, or cancel | [`watch`] |
//!
//! ```
//! # #[cfg(feature = "solver")] {
//! use std::ops::ControlFlow;
//! use laststone::{Game, Stopped, solve, watch};
//!
//! let game = Game::parse("pile n = 10^7\nmove take k in 1..isqrt(n): n -= k^2")?;
//! let mut reports = 0;
//! let impatient = move |_progress| {
//!     reports += 1;
//!     if reports < 10 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
//! };
//! assert!(matches!(watch(impatient, || solve(&game)), Err(Stopped)));
//! # }
//! # Ok::<(), laststone::Error>(())
//! ```
//!
//! Nothing here prints or opens a file, and all of it builds for `wasm32-unknown-unknown`. The
//! programs `prove` and `prove-check` use nothing else. Without the default feature `solver`, only
//! reading and checking are built.
//!
//! The package's `docs/language.md` describes the rules, and `docs/compatibility.md` says what
//! later releases keep.

#![warn(missing_docs)]

mod api;
mod diagnostic;
mod opening;
mod read;

#[cfg(feature = "solver")]
mod ask;
#[cfg(feature = "solver")]
mod board;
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

pub use api::{Certificate, Checked, Error, ErrorKind, Game, Note, check, decode, number};
pub use kernel::progress::{Progress, Stopped, watch};
pub use kernel::{End, Limit, Limits, Player, Remedy, Value, Winner};
pub use read::Setting;
#[cfg(feature = "solver")]
pub use {
    api::{Judgement, Refuted, Solution, Upheld, emit, solve},
    ask::play::Position,
    ask::table::{Rows, Table, Tabulated},
    ask::write::Style,
    emit::{Format, Options},
    read::Shorthand,
    solve::{Detail, Method, Request},
};
