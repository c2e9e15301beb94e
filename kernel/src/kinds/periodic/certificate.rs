//! The evidence for one pile whose rules repeat: a pruned strategy, or a complete table.

use serde::{Deserialize, Serialize};

use crate::certificate::strict::{given, is_default, objects};
use crate::certificate::{Bits, Goal, Number, Side};

/// Claims, and only the safe classes that they need.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Strategy {
    /// The modulus of every residue in the claims and classes.
    pub period: usize,
    pub claims: Vec<Claim>,
    pub classes: Vec<Class>,
}

/// From these starts, this player reaches this goal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Claim {
    pub player: Side,
    pub goal: Goal,
    pub starts: Vec<Starts>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Starts {
    pub sizes: Sizes,
    /// The first player's move, in a claim of theirs, unless the game is over at once.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "given")]
    pub opening: Option<String>,
}

/// Positions that a player can leave to the opponent and still reach the goal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Class {
    pub sizes: Sizes,
    /// Memory that is not named here may hold anything.
    #[serde(default, skip_serializing_if = "is_default")]
    pub memory: Vec<Condition>,
    /// The player to move, who is the opponent. Only in games where it matters.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "given")]
    pub turn: Option<Side>,
    pub goal: Goal,
    /// Falls whenever a move and its reply both take nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: usize,
    pub cases: Vec<Case>,
}

/// One memory, such as `last` or `used[2]`, holds one of these values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Condition {
    pub name: String,
    pub values: Vec<Number>,
}

/// A move of the opponent, and the reply to it unless it always ends the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Case {
    #[serde(rename = "move")]
    pub label: String,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "given")]
    pub reply: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "SizeFields", into = "SizeFields")]
pub enum Sizes {
    Only(usize),
    /// The sizes with this residue, from the size `from` on.
    Residue {
        residue: usize,
        from: usize,
    },
}

#[derive(Default, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields, default)]
struct SizeFields {
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    size: Option<usize>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    residue: Option<usize>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    from: Option<usize>,
}

impl TryFrom<SizeFields> for Sizes {
    type Error = &'static str;

    fn try_from(fields: SizeFields) -> Result<Sizes, &'static str> {
        match (fields.size, fields.residue, fields.from) {
            (Some(size), None, None) => Ok(Sizes::Only(size)),
            (None, Some(residue), from) => {
                Ok(Sizes::Residue { residue, from: from.unwrap_or(residue) })
            }
            _ => Err("sizes are either a `size`, or a `residue` with an optional `from`"),
        }
    }
}

impl From<Sizes> for SizeFields {
    fn from(sizes: Sizes) -> SizeFields {
        match sizes {
            Sizes::Only(size) => SizeFields { size: Some(size), ..SizeFields::default() },
            Sizes::Residue { residue, from } => SizeFields {
                size: None,
                residue: Some(residue),
                from: (from != residue).then_some(from),
            },
        }
    }
}

impl Sizes {
    pub fn least(self) -> usize {
        match self {
            Sizes::Only(size) | Sizes::Residue { from: size, .. } => size,
        }
    }

    pub(super) fn contains(self, size: usize, period: usize) -> bool {
        match self {
            Sizes::Only(only) => size == only,
            Sizes::Residue { from, .. } => size >= from && (size - from).is_multiple_of(period),
        }
    }

    /// The sizes below `end`, in order. The period is not 0.
    pub fn below(self, end: usize, period: usize) -> impl Iterator<Item = usize> {
        let count = if matches!(self, Sizes::Only(_)) { 1 } else { usize::MAX };
        (self.least()..end).step_by(period).take(count)
    }
}

/// The value of every position: sizes below `threshold + period` are listed, and the last `period`
/// of them repeat for ever.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Table {
    pub threshold: usize,
    pub period: usize,
    pub columns: Vec<Column>,
}

/// The values, by size, for one content of the memory. What is neither lost nor drawn is won.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Column {
    #[serde(default, skip_serializing_if = "is_default")]
    pub memory: Vec<Number>,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "given")]
    pub turn: Option<Side>,
    pub lost: Bits,
    /// Empty when nothing is drawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drawn: Bits,
    /// Empty when every rank is 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ranks: Vec<usize>,
}

objects!(Strategy, Claim, Starts, Class, Condition, Case, SizeFields, Table, Column);
