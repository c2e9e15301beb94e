//! The evidence for one start with a finite graph: a row of text for each position.

use std::sync::Arc;

use serde::ser::{Error, SerializeSeq};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Packed;
use crate::certificate::strict::{each_line, is_default, objects};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Finite {
    /// Whether every move leads to a listed position, and every value and length is exact.
    #[serde(default, skip_serializing_if = "is_default")]
    pub complete: bool,
    /// Excuses a row that wins in one move from leading only to listed positions, since no win is
    /// quicker. No file can say this: it serves tables, whose lists are never written.
    #[serde(skip)]
    pub stops_at_wins: bool,
    /// In increasing order of position.
    pub positions: Rows,
}

objects!(Finite);

/// In a file, a list of strings. There may be millions.
#[derive(Clone, Debug)]
pub enum Rows {
    /// One text, with a newline after each row.
    Text(Arc<String>),
    Packed(Arc<Packed>),
}

/// Rows are equal if they are written alike.
impl PartialEq for Rows {
    fn eq(&self, other: &Rows) -> bool {
        serde_json::to_string(self).ok() == serde_json::to_string(other).ok()
    }
}

impl Eq for Rows {}

/// What a row says of the player who is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Won,
    Lost,
    Drawn,
    NotLost,
    NotWon,
}

impl Status {
    const ALL: [Status; 5] =
        [Status::Won, Status::Lost, Status::Drawn, Status::NotLost, Status::NotWon];

    pub fn words(self) -> &'static str {
        match self {
            Status::Won => "won",
            Status::Lost => "lost",
            Status::Drawn => "drawn",
            Status::NotLost => "not lost",
            Status::NotWon => "not won",
        }
    }
}

/// `12 7 second: won in 18 by one 2`, cut into its parts.
pub struct Row<'a> {
    /// The numbers of the position and perhaps the turn, separated by spaces.
    pub position: &'a str,
    pub status: Status,
    /// Given exactly for `won` and `lost`, and otherwise 0.
    pub rank: u32,
    pub label: Option<&'a str>,
}

impl Row<'_> {
    pub fn parse(text: &str) -> Option<Row<'_>> {
        let (position, rest) = text.split_at(text.bytes().position(|byte| byte == b':')?);
        let rest = rest.strip_prefix(": ")?;
        let starts = |status: Status| Some((status, rest.strip_prefix(status.words())?));
        let (status, mut rest) = Status::ALL.into_iter().find_map(starts)?;
        let mut rank = 0;
        if matches!(status, Status::Won | Status::Lost) {
            let after = rest.strip_prefix(" in ")?;
            let digits;
            (digits, rest) = after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
            rank = digits.parse().ok().filter(|_| digits == "0" || !digits.starts_with('0'))?;
        }
        let label = if rest.is_empty() { None } else { Some(rest.strip_prefix(" by ")?) };
        Some(Row { position, status, rank, label })
    }
}

impl Serialize for Rows {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        match self {
            Rows::Text(text) => output.collect_seq(text.split_terminator('\n')),
            Rows::Packed(packed) => {
                let mut list = output.serialize_seq(Some(packed.rows.len()))?;
                for line in packed.lines().map_err(S::Error::custom)? {
                    list.serialize_element(&line.map_err(S::Error::custom)?)?;
                }
                list.end()
            }
        }
    }
}

impl<'de> Deserialize<'de> for Rows {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Rows, D::Error> {
        let mut text = String::new();
        each_line(input, |row| {
            if row.contains('\n') || Row::parse(row).is_none() {
                return Err("a row must read like \"12 7: won in 5 by take 2\"");
            }
            text.extend([row, "\n"]);
            Ok(())
        })?;
        Ok(Rows::Text(Arc::new(text)))
    }
}
