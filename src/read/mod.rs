//! Reads what needs no trust: the bytes of a file, settings and strategies.

mod decode;
mod settings;
#[cfg(feature = "solver")]
mod strategy;
#[cfg(test)]
mod tests;

pub use decode::decode;
pub use settings::{Setting, constant, game};
#[cfg(feature = "solver")]
pub use {settings::SettingName, strategy::Strategy};
