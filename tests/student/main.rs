//! Reads printed proofs as a student would, using only what is printed, and holds them to brute force.

#![cfg(feature = "solver")]

#[path = "../common/mod.rs"]
mod common;

mod markdown;
mod periodic;
