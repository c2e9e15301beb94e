//! What the pictures and graphs of every kind share.

pub mod dot;
pub mod picture;
