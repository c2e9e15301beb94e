//! The pictures and the graph of this kind.

pub mod circle;
pub mod graph;
