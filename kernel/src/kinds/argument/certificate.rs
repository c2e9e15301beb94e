//! The data of an argument. Every string is an expression or a move, in the rules language.

use serde::{Deserialize, Serialize};

use crate::certificate::strict::{given, is_default, objects};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields, rename_all = "kebab-case")]
pub struct Argument {
    /// The params that it is for every value of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub for_all: Vec<String>,
    pub parts: Vec<Part>,
}

/// The whole argument for some values of the free params. It has `positions`, `heaps` or `piles`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Part {
    #[serde(default, deserialize_with = "given", skip_serializing_if = "is_default")]
    pub when: Option<String>,
    #[serde(default, deserialize_with = "given", skip_serializing_if = "is_default")]
    pub positions: Option<Positions>,
    #[serde(default, deserialize_with = "given", skip_serializing_if = "is_default")]
    pub heaps: Option<Heaps>,
    #[serde(default, deserialize_with = "given", skip_serializing_if = "is_default")]
    pub piles: Option<Piles>,
    /// Moves, each with when to make it.
    pub replies: Vec<String>,
    /// The lemmas that each goal needs. A goal that needs none is left out.
    pub steps: Vec<Citations>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Positions {
    /// Holds at exactly those starts from which the second player wins.
    pub theorem: String,
    #[serde(default, deserialize_with = "given", skip_serializing_if = "is_default")]
    pub invariant: Option<String>,
    /// A position is safe if one of these holds.
    pub safe: Vec<String>,
    /// The positions from which the replies win. If it is left out, all that are not safe.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "is_default")]
    pub answered: Option<String>,
    /// Where the player to move wins by having no move.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "is_default")]
    pub stuck: Option<String>,
    /// Moves of which one is legal at a safe position, where having none would not lose.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exits: Vec<String>,
    pub measure: String,
    /// The measure falls only over a move from a safe position and its reply.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rounds: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Heaps {
    /// The nim value of a heap.
    pub value: String,
    /// What the replies call the smaller value that they reach.
    pub smaller: String,
}

/// For an array whose length is free. Its conditions read the piles only through the totals.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Piles {
    pub totals: Vec<Total>,
    /// What holds of the totals of any collection of piles.
    #[serde(default, skip_serializing_if = "is_default")]
    pub facts: Vec<String>,
    /// Holds exactly where the player to move loses.
    pub safe: String,
    /// As in [`Positions`].
    #[serde(default, deserialize_with = "given", skip_serializing_if = "is_default")]
    pub stuck: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub exits: Vec<String>,
    /// A sum over all piles, which every move lowers.
    pub measure: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Total {
    /// A `sum`, `size` or `xor` over all piles.
    pub total: String,
    /// What the replies call the index of a pile that shows it not to be 0.
    pub witness: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Citations {
    pub goal: String,
    /// Each is a lemma's name and a term for each variable, such as `prime_divisor 2, d`.
    pub by: Vec<String>,
}

objects!(Argument, Part, Positions, Heaps, Piles, Total, Citations);
