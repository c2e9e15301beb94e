//! The pictures and the graph of this kind.

pub mod graph;
pub mod picture;
