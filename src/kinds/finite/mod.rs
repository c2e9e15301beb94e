//! One start, by its finite graph.

pub mod draw;
pub mod explain;
pub mod script;
pub mod search;
