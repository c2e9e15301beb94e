//! Integers of any size, in a form that every JSON reader keeps exact.

use std::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

const LARGEST_PLAIN: u64 = 1 << 53;

/// A JSON number up to 2^53 in size, and a string of decimal digits beyond.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Number {
    Plain(i64),
    Digits(String),
}

impl Number {
    /// The right form for an integer written in decimal.
    pub fn from_decimal(text: String) -> Number {
        match text.parse::<i64>() {
            Ok(value) if value.unsigned_abs() <= LARGEST_PLAIN => Number::Plain(value),
            _ => Number::Digits(text),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Number::Plain(value) => value.fmt(f),
            Number::Digits(digits) => digits.fmt(f),
        }
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Number, D::Error> {
        input.deserialize_any(NumberVisitor)
    }
}

struct NumberVisitor;

impl Visitor<'_> for NumberVisitor {
    type Value = Number;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an integer: a number up to 2^53, or a string of digits beyond")
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Number, E> {
        self.visit_i64(i64::try_from(value).unwrap_or(i64::MAX))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Number, E> {
        if value.unsigned_abs() > LARGEST_PLAIN {
            return Err(E::custom("an integer beyond 2^53 must be written as a string"));
        }
        Ok(Number::Plain(value))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Number, E> {
        let digits = text.strip_prefix('-').unwrap_or(text);
        let decimal = digits.starts_with(|first| first != '0')
            && digits.bytes().all(|byte| byte.is_ascii_digit());
        match Number::from_decimal(text.to_string()) {
            number @ Number::Digits(_) if decimal => Ok(number),
            _ => Err(E::custom("only an integer beyond 2^53 is written as a string")),
        }
    }
}
