//! Questions about other positions than the start: tables, and play.
//!
//! The answers only look up what the checker has established.

pub mod play;
pub mod table;
pub mod write;
