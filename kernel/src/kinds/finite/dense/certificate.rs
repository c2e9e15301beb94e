//! The evidence for positions that fill a box: a bit for each.

use serde::{Deserialize, Serialize};

use crate::certificate::Bits;
use crate::certificate::strict::{is_default, objects};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Dense {
    pub layout: Layout,
    /// The positions that are lost for the player to move.
    pub lost: Bits,
    /// The positions of which nothing is said. All others are won.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outside: Bits,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Layout {
    /// One for each pile and memory, and for the turn where that matters. Every move goes back in
    /// the dictionary order that they make.
    pub axes: Vec<Axis>,
    /// The axis along which the bits of a row run.
    pub along: usize,
    /// Amounts, one for each pile, of which a move may take any multiple. They only save time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rays: Vec<Vec<u32>>,
}

/// The values from `from` to `to`, upwards or downwards. For `turn`, 0 is the first player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Axis {
    pub name: String,
    pub from: i32,
    pub to: i32,
}

objects!(Dense, Layout, Axis);
