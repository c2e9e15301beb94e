//! All that is untrusted about each kind of certificate.

pub mod automatic;
pub mod finite;
pub mod grundy;
pub mod periodic;
