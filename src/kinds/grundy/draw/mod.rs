//! The pictures and the graph of nim values.

pub mod graph;
pub mod plot;
pub mod strip;
