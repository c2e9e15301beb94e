//! Decides formulas of arithmetic with automata. The checkers and the solver both use it.

pub mod decide;
pub mod dfa;
pub mod formula;
mod functions;
mod members;
pub mod moves;
mod numeration;
mod relations;
pub mod symbolic;

pub use numeration::Numeration;
