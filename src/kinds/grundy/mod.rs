//! Independent heaps, by their nim values.

pub mod draw;
pub mod explain;
pub mod script;
pub mod search;
