//! Questions to a checked certificate that the solver, the explanations and the commands share.
//!
//! The answers only look up what the checker has established, and `prove-check` needs none of them.

mod modes;
mod openings;
mod positions;

pub use modes::clause_for_mode;
pub use openings::Openings;
pub use positions::place;
