//! One spelling for each value.
//!
//! A derived struct also loads from an array, and a derived word from `{"word": null}`. Types
//! marked `#[serde(remote = "Self")]` get their traits from these macros, which allow neither.

macro_rules! serialize_as_derived {
    ($name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
                <$name>::serialize(self, output)
            }
        }
    };
}

macro_rules! objects {
    ($($name:ty),*) => {$(
        $crate::certificate::strict::serialize_as_derived!($name);

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                <$name>::deserialize($crate::certificate::strict::ObjectOnly(input))
            }
        }
    )*};
}

macro_rules! words {
    ($($name:ty),*) => {$(
        $crate::certificate::strict::serialize_as_derived!($name);

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let word = <String as serde::Deserialize>::deserialize(input)?;
                <$name>::deserialize(serde::de::value::StringDeserializer::new(word))
            }
        }
    )*};
}

pub(crate) use {objects, serialize_as_derived, words};

/// Offers its input as an object, whatever is asked for.
pub struct ObjectOnly<D>(pub D);

impl<'de, D: serde::Deserializer<'de>> serde::Deserializer<'de> for ObjectOnly<D> {
    type Error = D::Error;

    fn deserialize_any<V: serde::de::Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_map(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// An optional field is left out, and never `null`.
pub fn given<'de, D: serde::Deserializer<'de>, T: serde::Deserialize<'de>>(
    input: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(input).map(Some)
}

/// Hands each string of a list to `read` as it comes, since there may be millions.
pub fn each_line<'de, D: serde::Deserializer<'de>>(
    input: D,
    read: impl FnMut(&str) -> Result<(), &'static str>,
) -> Result<(), D::Error> {
    input.deserialize_seq(Lines(read))
}

struct Lines<F>(F);

impl<'de, F: FnMut(&str) -> Result<(), &'static str>> serde::de::Visitor<'de> for Lines<F> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a list of strings")
    }

    fn visit_seq<A: serde::de::SeqAccess<'de>>(mut self, mut lines: A) -> Result<(), A::Error> {
        while let Some(line) = lines.next_element::<String>()? {
            self.0(&line).map_err(serde::de::Error::custom)?;
        }
        Ok(())
    }
}
