//! A certifying solver for two-player take-away games.

// The solver, the explanations and the emitters are the only users of some trusted items.
#![cfg_attr(not(feature = "solver"), allow(dead_code, unused_imports))]

#[forbid(unsafe_code, clippy::as_conversions)]
mod certificate;
#[forbid(unsafe_code, clippy::as_conversions)]
mod check;
#[forbid(unsafe_code, clippy::as_conversions)]
mod rules;

#[cfg(feature = "solver")]
mod solve;
