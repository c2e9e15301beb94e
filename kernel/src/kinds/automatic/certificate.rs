//! The evidence for linear rules: automata that read the digits of a position.

use serde::{Deserialize, Serialize};

use crate::certificate::strict::{given, is_default, objects};
use crate::certificate::{Number, Side};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Automatic {
    /// `fibonacci`, or `base 2` up to `base 10`.
    pub numeration: String,
    /// The memory that is not read as digits, in the order of the rules. Piles always are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fixed: Vec<String>,
    /// Whether the invariant holds at every start and survives every move. Otherwise it need
    /// only survive the moves from losing positions, which are then a safe set for some starts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub complete: bool,
    pub modes: Vec<Mode>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: Description,
}

/// The positions that have one content of the fixed memory, and one player to move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Mode {
    #[serde(default, skip_serializing_if = "is_default")]
    pub memory: Vec<Number>,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "given")]
    pub turn: Option<Side>,
    /// The positions that are claimed to be won or lost; all of them if it is left out.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "given")]
    pub invariant: Option<Automaton>,
    /// Those of them that the player to move loses.
    pub losing: Automaton,
    /// Compared in order. Each is a coefficient for every number that is read, and then a constant.
    pub rank: Vec<Vec<Number>>,
}

/// It reads one digit of each number at a time, the leading digits first, beginning in state 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Automaton {
    /// In increasing order.
    pub accepting: Vec<usize>,
    /// For each state, where each combination of digits leads, in the order 00, 01, 10, 11.
    pub next: Vec<Vec<usize>>,
}

/// The same facts in the rules language, for a reader. The checker proves each part that is given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields, default)]
pub struct Description {
    /// Holds at exactly the losing ones among the starts that are settled.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    pub starts: Option<String>,
    /// Holds at every position of the invariants, and at no other of the same mode.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    pub invariant: Option<String>,
    /// Within the invariants, holds at exactly the losing positions.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    pub losing: Option<String>,
    /// Lines such as `take n % 4 if n > 0`. Wherever the mover wins and can move, the first line
    /// that applies is a winning move.
    #[serde(skip_serializing_if = "is_default")]
    pub moves: Vec<String>,
}

objects!(Automatic, Mode, Automaton, Description);
