//! Linear rules, whose losing positions an automaton recognises.

pub mod draw;
pub mod explain;
pub mod modes;
pub mod script;
pub mod search;
