//! The evidence of this kind, in Lean and Coq.

pub mod coq;
pub mod lean;
pub mod rows;
