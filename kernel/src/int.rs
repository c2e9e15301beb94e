//! Exact integers: a machine word while the value fits, and a big integer beyond.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

/// An integer of any size.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Int(Repr);

/// `Big` never holds a value that fits `Small`, so equal values have equal forms.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Small(i64),
    Big(Arc<BigInt>),
}

impl Int {
    pub const ZERO: Int = Int(Repr::Small(0));
    pub const ONE: Int = Int(Repr::Small(1));

    /// Reads decimal digits with an optional minus sign, spelled exactly as `Display` would.
    #[inline]
    pub fn parse(text: &str) -> Option<Int> {
        let append = |value: i64, byte: &u8| {
            let digit = char::from(*byte).to_digit(10)?;
            value.checked_mul(10)?.checked_add(i64::from(digit))
        };
        match text.as_bytes() {
            [b'0'] => Some(Int::ZERO),
            digits @ [b'1'..=b'9', ..] if digits.len() <= 18 => {
                digits.iter().try_fold(0, append).map(Int::from)
            }
            _ => Int::parse_any(text),
        }
    }

    fn parse_any(text: &str) -> Option<Int> {
        let digits = text.strip_prefix('-').unwrap_or(text);
        if !digits.bytes().all(|byte| byte.is_ascii_digit())
            || (digits.starts_with('0') && text != "0")
        {
            return None;
        }
        text.parse::<i64>().map(Int::from).or_else(|_| text.parse::<BigInt>().map(Int::from)).ok()
    }

    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Small(value) => Some(value),
            Repr::Big(_) => None,
        }
    }

    #[inline]
    pub fn to_usize(&self) -> Option<usize> {
        usize::try_from(self.to_i64()?).ok()
    }

    pub fn to_big(&self) -> BigInt {
        match &self.0 {
            Repr::Small(value) => BigInt::from(*value),
            Repr::Big(value) => BigInt::clone(value),
        }
    }

    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Small(value) => *value < 0,
            Repr::Big(value) => value.is_negative(),
        }
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Repr::Small(0))
    }

    #[inline]
    pub fn is_positive(&self) -> bool {
        !self.is_negative() && !self.is_zero()
    }

    pub fn abs(&self) -> Int {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// The length of the absolute value in binary.
    pub fn bits(&self) -> u64 {
        match &self.0 {
            Repr::Small(value) => u64::from(64 - value.unsigned_abs().leading_zeros()),
            Repr::Big(value) => value.bits(),
        }
    }

    /// The quotient, rounded down. `None` unless the divisor is positive.
    #[inline]
    pub fn quotient(&self, divisor: &Int) -> Option<Int> {
        divisor
            .is_positive()
            .then(|| self.combine(divisor, i64::checked_div_euclid, |a, b| a.div_floor(&b)))
    }

    /// The remainder, which is never negative. `None` unless the divisor is positive.
    #[inline]
    pub fn remainder(&self, divisor: &Int) -> Option<Int> {
        divisor
            .is_positive()
            .then(|| self.combine(divisor, i64::checked_rem_euclid, |a, b| a.mod_floor(&b)))
    }

    /// The caller bounds the size of the result.
    #[inline]
    pub fn pow(&self, exponent: u32) -> Int {
        match self.to_i64().and_then(|base| base.checked_pow(exponent)) {
            Some(power) => Int::from(power),
            None => Int::from(self.to_big().pow(exponent)),
        }
    }

    /// Never negative; the greatest common divisor of 0 and 0 is 0.
    pub fn gcd(&self, other: &Int) -> Int {
        let small = |a: i64, b: i64| i64::try_from(a.unsigned_abs().gcd(&b.unsigned_abs())).ok();
        self.combine(other, small, |a, b| a.gcd(&b))
    }

    /// The square root, rounded down. `None` for a negative number.
    pub fn isqrt(&self) -> Option<Int> {
        match &self.0 {
            Repr::Small(value) => value.checked_isqrt().map(Int::from),
            Repr::Big(value) => value.is_positive().then(|| Int::from(value.sqrt())),
        }
    }

    /// The sum in binary without carries. `None` if either number is negative.
    pub fn xor(&self, other: &Int) -> Option<Int> {
        (!self.is_negative() && !other.is_negative())
            .then(|| self.combine(other, |a, b| Some(a ^ b), |a, b| a ^ b))
    }

    #[inline(always)]
    fn combine(
        &self,
        other: &Int,
        small: impl Fn(i64, i64) -> Option<i64>,
        big: fn(BigInt, BigInt) -> BigInt,
    ) -> Int {
        if let (Repr::Small(a), Repr::Small(b)) = (&self.0, &other.0)
            && let Some(result) = small(*a, *b)
        {
            return Int(Repr::Small(result));
        }
        self.combine_big(other, big)
    }

    #[cold]
    fn combine_big(&self, other: &Int, big: fn(BigInt, BigInt) -> BigInt) -> Int {
        Int::from(big(self.to_big(), other.to_big()))
    }

    #[cold]
    fn compare_big(&self, other: &Int) -> Ordering {
        self.to_big().cmp(&other.to_big())
    }
}

impl From<i64> for Int {
    #[inline]
    fn from(value: i64) -> Int {
        Int(Repr::Small(value))
    }
}

impl From<i32> for Int {
    #[inline]
    fn from(value: i32) -> Int {
        Int::from(i64::from(value))
    }
}

impl From<u64> for Int {
    #[inline]
    fn from(value: u64) -> Int {
        i64::try_from(value).map_or_else(|_| Int::from(BigInt::from(value)), Int::from)
    }
}

impl From<usize> for Int {
    #[inline]
    fn from(value: usize) -> Int {
        i64::try_from(value).map_or_else(|_| Int::from(BigInt::from(value)), Int::from)
    }
}

impl From<BigInt> for Int {
    fn from(value: BigInt) -> Int {
        match value.to_i64() {
            Some(small) => Int(Repr::Small(small)),
            None => Int(Repr::Big(Arc::new(value))),
        }
    }
}

impl Add for &Int {
    type Output = Int;
    #[inline]
    fn add(self, other: &Int) -> Int {
        self.combine(other, i64::checked_add, |a, b| a + b)
    }
}

impl Sub for &Int {
    type Output = Int;
    #[inline]
    fn sub(self, other: &Int) -> Int {
        self.combine(other, i64::checked_sub, |a, b| a - b)
    }
}

impl Mul for &Int {
    type Output = Int;
    #[inline]
    fn mul(self, other: &Int) -> Int {
        self.combine(other, i64::checked_mul, |a, b| a * b)
    }
}

impl Neg for &Int {
    type Output = Int;
    fn neg(self) -> Int {
        &Int::ZERO - self
    }
}

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Int) -> Ordering {
        match (&self.0, &other.0) {
            (Repr::Small(a), Repr::Small(b)) => a.cmp(b),
            _ => self.compare_big(other),
        }
    }
}

impl PartialOrd for Int {
    #[inline]
    fn partial_cmp(&self, other: &Int) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Small(value) => value.fmt(f),
            Repr::Big(value) => value.fmt(f),
        }
    }
}

impl fmt::Debug for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
