//! The evidence of this kind, in Lean and Coq.

pub mod cases;
pub mod coq;
pub mod lean;
pub mod marks;
