//! Questions to a checked certificate that the solver, the explanations and the commands share.
//!
//! The answers only look up what the checker has established, and `prove-check` needs none of them.

mod openings;
mod positions;
pub mod write;

pub use crate::kinds::automatic::modes::clause_for_mode;
pub use openings::Openings;
pub use positions::{Ask, place};
