//! The evidence for a game with scores: a row of text for each position.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::certificate::strict::{each_line, objects};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Scores {
    /// In increasing order of position.
    pub positions: Rows,
}

objects!(Scores);

/// A list of strings, held as one text with a newline after each, since there may be millions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rows(pub String);

/// `12 7 second: 9 to -4 within 5`, cut into its parts.
pub struct Row<'a> {
    /// The numbers of the position and perhaps the turn, separated by spaces.
    pub position: &'a str,
    /// What the player to move and the other one earn from here on.
    pub totals: [&'a str; 2],
    /// No play from here has more moves.
    pub rank: u32,
}

impl Row<'_> {
    pub fn parse(text: &str) -> Option<Row<'_>> {
        let (position, rest) = cut(text, b':')?;
        let (mine, rest) = cut(rest.strip_prefix(' ')?, b' ')?;
        let (theirs, rest) = cut(rest.strip_prefix("to ")?, b' ')?;
        let rank = rest.strip_prefix("within ").filter(|rank| is_natural(rank))?.parse().ok()?;
        let is_integer = |it: &str| it != "-0" && is_natural(it.strip_prefix('-').unwrap_or(it));
        let totals = [mine, theirs];
        totals.into_iter().all(is_integer).then_some(Row { position, totals, rank })
    }
}

fn cut(text: &str, sign: u8) -> Option<(&str, &str)> {
    let at = text.bytes().position(|byte| byte == sign)?;
    Some((&text[..at], &text[at + 1..]))
}

fn is_natural(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'] | [b'1'..=b'9', ..])
        && text.bytes().all(|it| it.is_ascii_digit())
}

impl Serialize for Rows {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_seq(self.0.split_terminator('\n'))
    }
}

impl<'de> Deserialize<'de> for Rows {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Rows, D::Error> {
        let mut text = String::new();
        each_line(input, |row| {
            if row.contains('\n') || Row::parse(row).is_none() {
                return Err("a row must read like \"12 7: 9 to 4 within 5\"");
            }
            text.extend([row, "\n"]);
            Ok(())
        })?;
        Ok(Rows(text))
    }
}
