//! The versioned file format, as plain data. `docs/certificates.md` specifies it.
//!
//! Nothing in it is believed until checked.

mod bits;
mod number;
pub(crate) mod strict;

use serde::{Deserialize, Deserializer, Serialize};

use strict::{each_line, objects, words};

pub use crate::kinds::Proof;
pub use bits::Bits;
pub use number::Number;

const FORMAT: &str = "prove-certificate";
const VERSION: u64 = 1;
/// As for a file of rules. The parser takes fewer, and shows where they end.
const MAX_RULES_BYTES: usize = 4_000_000;

/// Rules, claims about them, and the evidence for the claims. It proves nothing until it is checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    /// The lines of a `.game` file.
    pub rules: Vec<String>,
    pub proof: Proof,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
struct File<'a> {
    format: String,
    version: u64,
    #[serde(deserialize_with = "rules")]
    rules: Vec<String>,
    proof: std::borrow::Cow<'a, Proof>,
}

fn rules<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    let (mut lines, mut bytes) = (Vec::new(), 0);
    each_line(input, |line| {
        bytes += line.len() + usize::from(!lines.is_empty());
        if bytes > MAX_RULES_BYTES {
            return Err("its rules have over 4000000 bytes");
        }
        lines.push(line.to_string());
        Ok(())
    })?;
    Ok(lines)
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "kebab-case")]
pub enum Side {
    First,
    Second,
}

/// What a player is said to achieve, from the weaker to the stronger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "kebab-case")]
pub enum Goal {
    NotLose,
    Win,
}

objects!(File<'_>);
words!(Side, Goal);

impl Certificate {
    pub fn new(rules: &str, proof: Proof) -> Certificate {
        Certificate { rules: rules.lines().map(str::to_string).collect(), proof }
    }

    /// Reads the JSON form. The error says what is malformed, and where.
    pub fn read(text: &str) -> Result<Certificate, String> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let malformed = |error: serde_json::Error| format!("this is not a certificate: {error}");
        // The header is read alone, so that a later version is named as such.
        let Header { format, version } = serde_json::from_str(text).map_err(malformed)?;
        if format != FORMAT {
            return Err(format!("this is not a certificate: its format must be \"{FORMAT}\""));
        }
        if version != VERSION {
            return Err(format!(
                "this certificate has version {version}, and this program reads version {VERSION}"
            ));
        }
        let file: File = serde_json::from_str(text).map_err(malformed)?;
        Ok(Certificate { rules: file.rules, proof: file.proof.into_owned() })
    }

    /// Writes the JSON form, on one line.
    pub fn write(&self, out: impl std::io::Write) -> serde_json::Result<()> {
        let proof = std::borrow::Cow::Borrowed(&self.proof);
        let file =
            File { format: FORMAT.into(), version: VERSION, rules: self.rules.clone(), proof };
        serde_json::to_writer(out, &file)
    }
}
