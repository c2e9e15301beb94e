//! Rules, positions, moves and conditions in words, for the proofs of every kind.

pub mod author;
pub mod condition;
pub mod constants;
pub mod coverage;
pub mod formula;
pub mod glossary;
mod idioms;
pub mod moves;
pub mod no_move;
pub mod position;
pub mod rules;
pub mod shape;
pub mod verdict;
pub mod words;
