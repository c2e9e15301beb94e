//! Reads what needs no trust: the bytes of a file, settings, shorthand and strategies.

mod decode;
#[cfg(feature = "solver")]
mod octal;
mod settings;
#[cfg(feature = "solver")]
mod shorthand;
#[cfg(feature = "solver")]
mod strategy;
#[cfg(test)]
mod tests;

pub use decode::decode;
pub use settings::{Setting, constant, game, open_params, stand_in};
#[cfg(feature = "solver")]
pub use {settings::SettingName, shorthand::Shorthand, strategy::Strategy};
