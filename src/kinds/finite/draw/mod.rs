//! The pictures and the graph of a finite certificate.

pub mod graph;
pub mod layers;
pub mod listed;
