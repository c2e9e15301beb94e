//! Every test that sees the product from outside. They are one program, so that an edit costs one
//! link, and all of them run side by side. Without the solver only the forgeries are left.

#[cfg(feature = "solver")]
mod answers;
#[cfg(feature = "solver")]
mod commands;
#[cfg_attr(not(all(feature = "solver", target_os = "linux")), allow(dead_code))]
mod common;
mod forgeries;
#[cfg(feature = "solver")]
mod handouts;
#[cfg(all(feature = "solver", target_os = "linux"))]
mod limits;
#[cfg(feature = "solver")]
mod promises;
#[cfg(feature = "solver")]
mod scripts;
#[cfg(feature = "solver")]
mod student;
#[cfg(feature = "solver")]
mod text;
