//! Reads printed proofs as a student would, using only what is printed, and holds them to brute force.

mod automatic;
mod clause;
mod finite;
mod formula;
mod games;
mod heaps;
mod markdown;
mod periodic;
mod rules;
