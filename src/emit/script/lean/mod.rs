//! Writes a script for Lean.

use super::Script;

/// All the fixed text of a script.
pub const FIXED: &[&str] = &[];

/// The most moves that a kernel is asked to look at, unless the user insists.
pub const MOST_MOVES: usize = 100_000;

pub fn write(script: &Script) -> String {
    script.model.definitions(super::Assistant::Lean)
}
