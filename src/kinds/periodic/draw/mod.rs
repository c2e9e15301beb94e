//! The pictures and the graph of a periodic certificate.

pub mod circle;
pub mod graph;
pub mod strip;
