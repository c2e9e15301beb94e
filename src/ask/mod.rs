//! Questions to a checked certificate that the solver, the explanations and the commands share.
//!
//! The answers only look up what the checker has established, and `prove-check` needs none of them.

pub mod write;
