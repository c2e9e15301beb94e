//! The evidence for a period, in Coq.

pub mod cases;
pub mod marks;
