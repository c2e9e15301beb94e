//! Attempts to get a false certificate accepted.

mod appetite;
mod automatic;
#[cfg(feature = "solver")]
mod automatic_mutants;
mod boxes;
mod claims;
mod dropped_errors;
mod finite;
mod grundy;
mod mutants;
mod numbers;
mod octal;
mod repetition;
mod scores;
mod specimens;
mod spelling;
mod table;
