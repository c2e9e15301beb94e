//! One module for each output format.

mod certificate;
pub mod json;

use crate::check::{Checked, Failure};
use crate::rules::Limits;

/// A way to write what was checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The verdict and the theorem, in a few lines.
    Text,
    /// The readable proof.
    Markdown,
    /// The strategy as a Graphviz graph.
    Dot,
    /// The certificate, as JSON.
    Certificate,
    /// The verdict, as one JSON object.
    Json,
    /// The game as it was understood, as a `.game` file.
    Rules,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub all_cases: bool,
    pub full_graph: bool,
    pub limits: Limits,
}

/// Whether the output needs the value of every position.
pub fn needs_complete(format: Format, options: &Options) -> bool {
    format == Format::Dot && options.full_graph
}

pub fn emit(checked: &Checked, format: Format, _options: &Options) -> Result<String, Failure> {
    match format {
        Format::Text => Ok(checked.to_string()),
        Format::Certificate => Ok(certificate::pretty(checked.certificate())),
        Format::Json => Ok(json::verdict(checked)),
        Format::Rules => Ok(checked.game().to_string()),
        Format::Markdown | Format::Dot => Err(Failure::malformed("this format is not built yet")),
    }
}
