//! One module for each output format. Everything printed here comes from a [`Checked`].

mod certificate;
pub mod fallback;
pub mod json;

use kernel::{Checked, Diagnostic, Failure, Game, Limits, Remedy};

use crate::document::Background;
use crate::document::{self, html, latex, markdown};
use crate::draw::{dot, picture};
use crate::kinds::{scores, solved};
use crate::script;
use crate::strategy::write;

/// A way to write out what was proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The verdict, the theorem and what was checked, in a few lines.
    Text,
    /// The readable proof.
    Markdown,
    /// The readable proof as a web page, with pictures and a board to play on.
    Html,
    /// The readable proof, for LaTeX.
    Latex,
    /// The strategy, or the whole state graph, for Graphviz.
    Dot,
    /// A picture of why the theorem is true.
    Svg,
    /// A proof script for Lean 4.
    Lean,
    /// A proof script for Coq.
    Coq,
    /// The winner's strategy, as a `.strategy` file.
    Strategy,
    /// The certificate, as JSON.
    Certificate,
    /// The verdict, as one JSON object.
    Json,
    /// The game as it was understood, as a `.game` file.
    Rules,
}

/// Each format, with its name and its extensions.
const FORMATS: &[(Format, &str, &[&str])] = &[
    (Format::Text, "text", &["txt"]),
    (Format::Markdown, "markdown", &["md", "markdown"]),
    (Format::Html, "html", &["html", "htm"]),
    (Format::Latex, "latex", &["tex"]),
    (Format::Dot, "dot", &["dot", "gv"]),
    (Format::Svg, "svg", &["svg"]),
    (Format::Lean, "lean", &["lean"]),
    (Format::Coq, "coq", &["v"]),
    (Format::Certificate, "certificate", &["json"]),
    (Format::Json, "json", &[]),
    (Format::Strategy, "strategy", &["strategy"]),
    (Format::Rules, "rules", &["game"]),
];

impl Format {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Format> {
        FORMATS.iter().map(|(format, ..)| *format)
    }

    /// Its name after `--emit`, such as `markdown`.
    pub fn name(self) -> &'static str {
        self.entry().1
    }

    /// The extensions that stand for it, the usual one first. `json` stands for a certificate, so
    /// the verdict has none.
    pub fn extensions(self) -> &'static [&'static str] {
        self.entry().2
    }

    fn entry(self) -> (Format, &'static str, &'static [&'static str]) {
        *FORMATS.iter().find(|(format, ..)| *format == self).expect("every format is listed")
    }
}

/// How much to write. Start from `Options::default()`, and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Print every case, however many there are.
    pub all_cases: bool,
    /// Draw every position that the start can reach, and not the strategy.
    pub full_graph: bool,
    /// Write LaTeX to go inside another document.
    pub body_only: bool,
    /// Write a proof script even if it is too large to check in reasonable time.
    pub any_size: bool,
    /// Why a script proves one start where more is known, for its header.
    pub(crate) shortfall: Option<String>,
    /// Bounds on the full graph, and on any search that the format needs.
    pub limits: Limits,
}

/// Writes out what was proved.
pub fn emit(
    checked: &Checked,
    background: &Background,
    format: Format,
    options: &Options,
) -> Result<String, Failure> {
    require_writable(checked.game(), format, options)?;
    Ok(match format {
        Format::Text => document::summary(checked, background, options.all_cases),
        Format::Markdown => {
            markdown::render(&document::proof(checked, background, options.all_cases))
        }
        Format::Html => html::page(checked, background, options.all_cases),
        Format::Latex => {
            let render = if options.body_only { latex::body } else { latex::document };
            render(&document::proof(checked, background, options.all_cases))
        }
        Format::Dot if options.full_graph => dot::state_graph(checked, &options.limits)?,
        Format::Dot => solved(checked).graph(options.all_cases)?,
        Format::Svg => picture::file(checked)?,
        Format::Lean => script::script(checked, script::Assistant::Lean, options)?,
        Format::Coq => script::script(checked, script::Assistant::Coq, options)?,
        Format::Strategy => write::file(checked, options.all_cases, &options.limits)?,
        Format::Certificate => certificate::pretty(checked.certificate()),
        Format::Json => json::verdict(checked, background),
        Format::Rules => checked.game().to_string(),
    })
}

/// Whether the output needs the value of every position, which a pruned certificate lacks.
pub fn needs_complete(format: Format, options: &Options) -> bool {
    format == Format::Dot && options.full_graph
}

/// Fails if the rules alone show that the format cannot be written, so that no search is wasted.
pub fn require_writable(game: &Game, format: Format, options: &Options) -> Result<(), Failure> {
    match format {
        Format::Dot => scores::refuse(game, "a graph"),
        Format::Svg => scores::refuse(game, "a picture"),
        Format::Strategy => scores::refuse(game, "a strategy file"),
        _ => Ok(()),
    }?;
    match format {
        _ if game.start_sizes().is_some() => Ok(()),
        Format::Strategy => Err(no_start("a strategy")),
        Format::Dot if options.full_graph => Err(no_start("the full graph")),
        _ => Ok(()),
    }
}

pub fn no_start(output: &str) -> Failure {
    let message = format!("{output} needs a start, and the game has none");
    Diagnostic::new(message).remedy(Remedy::GiveStart).into()
}
