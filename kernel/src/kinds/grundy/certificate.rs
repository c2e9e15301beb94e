//! The evidence for independent heaps in normal play: the nim value of each heap.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::certificate::strict::{each_line, given, is_default, objects};

const VALUES_IN_A_LINE: usize = 25;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Grundy {
    /// The octal code of the game, such as `0.77`, where it has one.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "given")]
    pub octal: Option<String>,
    /// The last this many values repeat for ever.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "given")]
    pub period: Option<usize>,
    /// With an octal code, a hint that makes the check faster and cannot change its result.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "given")]
    pub sparse: Option<Sparse>,
    /// For the heaps of size 0, 1, 2 and so on.
    pub values: NimValues,
}

/// The parity of these bits of the value, with that of the size if `by_size`, is the same for almost all heaps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields, rename_all = "kebab-case")]
pub struct Sparse {
    pub mask: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_size: bool,
}

objects!(Grundy, Sparse);

/// Written as lines of numbers with a space between them, since there may be millions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NimValues(pub Vec<u16>);

impl Serialize for NimValues {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let line = |values: &[u16]| Vec::from_iter(values.iter().map(u16::to_string)).join(" ");
        output.collect_seq(self.0.chunks(VALUES_IN_A_LINE).map(line))
    }
}

impl<'de> Deserialize<'de> for NimValues {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<NimValues, D::Error> {
        let mut values = Vec::new();
        each_line(input, |line| {
            for word in line.split(' ') {
                let plain = word == "0" || !word.starts_with(['0', '+']);
                let value = word.parse().ok().filter(|_| plain);
                values.push(value.ok_or("nim values are numbers up to 65535, one space apart")?);
            }
            Ok(())
        })?;
        Ok(NimValues(values))
    }
}
