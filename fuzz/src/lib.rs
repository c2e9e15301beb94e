//! What the fuzz targets do with an input. Each panics on a fault. See `docs/testing.md`.

#[allow(dead_code)]
#[path = "../../tests/common/brute.rs"]
mod brute;

mod checker;
mod mutate;
mod oracle;
mod parsers;
mod tally;

pub use checker::check_certificate;
pub use mutate::{mutate, reword, splice};
// The readers and the drawing of errors, without the time that the solver takes to compile.
#[path = "../../src/read/decode.rs"]
mod decode;
#[path = "../../src/diagnostic/mod.rs"]
pub mod diagnostic;
#[path = "../../src/read/strategy.rs"]
mod strategy;

pub use parsers::{read_certificate, read_rules, read_strategy};

/// So small that an input which takes seconds has found work that no limit counts.
fn limits() -> kernel::Limits {
    kernel::Limits {
        positions: 100_000,
        moves: 1_000_000,
        choices: 5_000,
        digits: 100,
        megabytes: 50,
        ..kernel::Limits::default()
    }
}
