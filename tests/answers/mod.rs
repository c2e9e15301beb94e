//! The answers of `prove`, against published ones and against brute force.

mod arguments;
mod automatic;
mod automatic_search;
mod boxes;
mod corpus;
mod heaps;
mod piles;
mod random_arguments;
mod random_automatic;
mod random_finite;
mod random_kinds;
mod random_periodic;
mod random_strategies;
mod scores;
mod stated_arguments;
mod strategies;
mod theorem_text;
