//! One pile whose rules repeat.

pub mod draw;
pub mod explain;
pub mod script;
pub mod search;
