//! The public face of the library: thin types over the kernel's, which may change behind them.

mod checked;
#[cfg(feature = "solver")]
mod describe;
mod error;
mod game;
#[cfg(feature = "solver")]
mod solve;
#[cfg(feature = "solver")]
mod strategy;

pub use checked::{Certificate, Checked, check};
pub use error::{Error, ErrorKind, Note};
pub use game::{Game, decode, number};
#[cfg(feature = "solver")]
pub use solve::{Solution, emit, solve};
#[cfg(feature = "solver")]
pub use strategy::{Judgement, Refuted, Upheld};
