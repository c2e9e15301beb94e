//! The evidence of this kind, in Lean and Coq.

pub mod automata;
pub mod linear;
mod starts;
