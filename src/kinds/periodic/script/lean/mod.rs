//! The evidence for a period, in Lean.

pub mod cases;
pub mod marks;
