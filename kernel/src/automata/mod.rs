//! Decides formulas of arithmetic with automata. The checkers and the solver both use it.

pub mod decide;
pub mod dfa;
mod example;
pub mod formula;
mod functions;
pub mod moves;
mod numeration;
mod relations;
pub mod symbolic;

pub use numeration::Numeration;
