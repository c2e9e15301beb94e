//! Interval arithmetic on numbers of the form `slope * n + rest`.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::Int;

/// Bounds with more bits than this are forgotten, which keeps the arithmetic cheap.
const MAX_BITS: u64 = 4096;

/// The most values of a divisor that are listed one by one.
const MAX_LISTED: usize = 1000;

/// A number `slope / per * n + rest` with `low <= rest <= high`; a missing bound is infinite.
/// The fraction is in lowest terms, with `per` positive. Unless that is 1, `rest` may be a fraction.
#[derive(Clone, Debug)]
pub struct Growth {
    pub slope: Int,
    pub per: Int,
    pub low: Option<Int>,
    pub high: Option<Int>,
    /// Every value that the number can have, where they are known.
    pub values: Option<Arc<[Int]>>,
}

fn both(a: &Option<Int>, b: &Option<Int>, join: impl Fn(&Int, &Int) -> Int) -> Option<Int> {
    Some(join(a.as_ref()?, b.as_ref()?))
}

fn floor(dividend: &Int, divisor: &Int) -> Int {
    dividend.quotient(divisor).expect("the divisor is positive")
}

impl Growth {
    pub fn within(low: Option<Int>, high: Option<Int>) -> Growth {
        Growth { slope: Int::ZERO, per: Int::ONE, low, high, values: None }
    }

    /// The same bounds with the slope `slope / per`, where `per` is positive.
    fn sloped(self, slope: &Int, per: &Int) -> Growth {
        let common = slope.gcd(per);
        Growth { slope: floor(slope, &common), per: floor(per, &common), ..self }
    }

    pub fn compare_slopes(&self, other: &Growth) -> Ordering {
        (&self.slope * &other.per).cmp(&(&other.slope * &self.per))
    }

    pub fn constant(value: Int) -> Growth {
        Growth::within(Some(value.clone()), Some(value))
    }

    /// With no values there is no number, and any bounds will do.
    pub fn one_of(values: Vec<Int>) -> Growth {
        let bound = |bound: Option<&Int>| Some(bound.cloned().unwrap_or(Int::ZERO));
        let bounds = Growth::within(bound(values.iter().min()), bound(values.iter().max()));
        Growth { values: (values.len() <= MAX_LISTED).then(|| values.into()), ..bounds }
    }

    pub fn is_flat(&self) -> bool {
        self.slope.is_zero()
    }

    pub fn as_constant(&self) -> Option<&Int> {
        self.low.as_ref().filter(|_| self.is_flat() && self.low == self.high)
    }

    /// Forgets bounds that are too long to compute with.
    pub fn tamed(self) -> Growth {
        let tame = |bound: Option<Int>| bound.filter(|bound| bound.bits() <= MAX_BITS);
        Growth { low: tame(self.low), high: tame(self.high), ..self }
    }

    pub fn plus(&self, other: &Growth) -> Growth {
        let add = |a: &Int, b: &Int| a + b;
        let (low, high) = (both(&self.low, &other.low, add), both(&self.high, &other.high, add));
        let slope = &(&self.slope * &other.per) + &(&other.slope * &self.per);
        Growth::within(low, high).sloped(&slope, &(&self.per * &other.per))
    }

    pub fn scaled(&self, factor: &Int) -> Growth {
        let scale = |bound: &Option<Int>| bound.as_ref().map(|bound| bound * factor);
        let (mut low, mut high) = (scale(&self.low), scale(&self.high));
        if factor.is_negative() {
            std::mem::swap(&mut low, &mut high);
        }
        Growth::within(low, high).sloped(&(&self.slope * factor), &self.per)
    }

    /// The quotient by a positive `d`. That of `x` is `(x - x % d) / d`, so `rest` loses from 0 to
    /// `d - 1` and is then divided. The bounds are rounded outwards.
    pub fn divided(&self, d: &Int) -> Growth {
        let most = d - &Int::ONE;
        let low = self.low.as_ref().map(|low| floor(&(low - &most), d));
        let high = self.high.as_ref().map(|high| floor(&(high + &most), d));
        Growth::within(low, high).sloped(&self.slope, &(&self.per * d))
    }

    pub fn negated(&self) -> Growth {
        self.scaled(&Int::from(-1))
    }

    /// `None` if the product has no fixed slope, or one too long to compute with.
    pub fn times(&self, other: &Growth) -> Option<Growth> {
        let product = match (self.as_constant(), other.as_constant(), &other.low, &other.high) {
            (Some(factor), ..) => other.scaled(factor),
            (_, Some(factor), ..) => self.scaled(factor),
            _ if !self.is_flat() || !other.is_flat() => return None,
            (.., Some(low), Some(high)) => self.scaled(low).hull(&self.scaled(high))?,
            _ => Growth::within(None, None),
        };
        (product.slope.bits() <= MAX_BITS).then_some(product)
    }

    /// Both numbers are flat. A power is bounded by the largest base to the largest exponent.
    pub fn power(&self, exponent: &Growth) -> Growth {
        let base = both(&self.low, &self.high, |low, high| low.abs().max(high.abs()).max(Int::ONE));
        let exponent = exponent.high.as_ref().and_then(|high| u32::try_from(high.to_i64()?).ok());
        let bound = base.zip(exponent).and_then(|(base, exponent)| {
            (base.bits().saturating_mul(exponent.into()) <= MAX_BITS).then(|| base.pow(exponent))
        });
        let natural = self.low.as_ref().is_some_and(|low| !low.is_negative());
        Growth::within(if natural { Some(Int::ZERO) } else { bound.as_ref().map(|b| -b) }, bound)
    }

    /// One number or the other. `None` if their slopes differ.
    pub fn hull(&self, other: &Growth) -> Option<Growth> {
        let low = both(&self.low, &other.low, |a, b| a.min(b).clone());
        let high = both(&self.high, &other.high, |a, b| a.max(b).clone());
        let alike = self.compare_slopes(other).is_eq();
        alike.then(|| Growth::within(low, high).sloped(&self.slope, &self.per))
    }

    /// The smaller of two numbers with the same slope.
    pub fn least(&self, other: &Growth) -> Growth {
        let low = both(&self.low, &other.low, |a, b| a.min(b).clone());
        let high = self.high.iter().chain(&other.high).min().cloned();
        Growth::within(low, high).sloped(&self.slope, &self.per)
    }

    /// A list that holds every positive value of a flat number, if a short one is known.
    pub fn positive_values(&self) -> Option<Vec<Int>> {
        if let Some(values) = &self.values {
            return Some(values.iter().filter(|value| value.is_positive()).cloned().collect());
        }
        let low = self.low.clone().unwrap_or(Int::ONE).max(Int::ONE);
        let count = (&(self.high.as_ref()? - &low) + &Int::ONE).max(Int::ZERO).to_usize()?;
        (count <= MAX_LISTED).then(|| (0..count).map(|offset| &low + &Int::from(offset)).collect())
    }
}
