//! Proofs to hand out, put through the real programs that display them.

mod board;
mod browser;
mod dot;
mod latex;
mod page;
mod samples;
