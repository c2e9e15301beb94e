//! What is known of a number: its bounds and its remainder, and how it grows with the variable.

use num_integer::Integer;

use crate::Int;

/// Nothing larger is reasoned about, so a product of two numbers cannot overflow.
const LARGEST: i128 = 1 << 62;

/// The numbers `first`, `first + step` and so on to `last`. The step of a single number is 0.
#[derive(Clone, Copy)]
pub struct Run {
    pub first: i128,
    pub last: i128,
    pub step: i128,
}

/// The value is `slope` times the variable, plus some member of `rest`.
#[derive(Clone, Copy)]
pub struct Form {
    pub slope: i128,
    pub rest: Run,
}

impl Run {
    /// `None` if it is empty.
    pub fn new(first: i128, last: i128, step: i128) -> Option<Run> {
        (first <= last).then_some(Run { first, last, step: if first == last { 0 } else { step } })
    }

    pub fn single(self) -> Option<i128> {
        (self.first == self.last).then_some(self.first)
    }

    pub fn count(self) -> i128 {
        (self.last - self.first) / self.step.max(1) + 1
    }

    pub fn members(self) -> impl Iterator<Item = i64> {
        let member = move |place| i64::try_from(self.first + place * self.step);
        (0..self.count()).map(move |place| member(place).expect("it is not past `LARGEST`"))
    }

    /// The lower and the upper half of at least two members.
    pub fn halves(self) -> [Run; 2] {
        let middle = self.first + self.count() / 2 * self.step;
        [(self.first, middle - self.step), (middle, self.last)]
            .map(|(first, last)| Run::new(first, last, self.step).expect("it has a member"))
    }

    pub fn times(self, factor: i128) -> Run {
        let (a, b) = (self.first * factor, self.last * factor);
        Run { first: a.min(b), last: a.max(b), step: self.step * factor.abs() }
    }

    pub fn plus(self, other: Run) -> Run {
        let step = self.step.gcd(&other.step);
        Run { first: self.first + other.first, last: self.last + other.last, step }
    }

    /// A run that holds both.
    pub fn join(self, other: Run) -> Run {
        let step = self.step.gcd(&other.step).gcd(&(self.first - other.first));
        Run { first: self.first.min(other.first), last: self.last.max(other.last), step }
    }

    /// The members `x` with `slope * x <= bound`.
    pub fn at_most(self, slope: i128, bound: i128) -> Option<Run> {
        let Run { first, last, step } = self;
        let excess = |x: i128| slope * x - bound;
        // The fewest steps that take away an excess.
        let steps = |x: i128| Integer::div_ceil(&excess(x), &(slope.abs() * step));
        match (excess(first) > 0, excess(last) > 0) {
            (false, false) => Some(self),
            (false, true) => Run::new(first, last - steps(last) * step, step),
            (true, false) => Run::new(first + steps(first) * step, last, step),
            (true, true) => None,
        }
    }

    /// The members `x` for which `modulus` divides `slope * x + offset`. All, if it is 0.
    pub fn congruent(self, slope: i128, offset: i128, modulus: i128) -> Option<Run> {
        if modulus == 0 {
            return Some(self);
        }
        let wanted = (-slope * self.first - offset).rem_euclid(modulus);
        let euclid = (slope * self.step).rem_euclid(modulus).extended_gcd(&modulus);
        let period = (wanted % euclid.gcd == 0).then_some(modulus / euclid.gcd)?;
        let first = self.first + (wanted / euclid.gcd * euclid.x).rem_euclid(period) * self.step;
        let step = self.step * period;
        Run::new(first, self.last - (self.last - first).rem_euclid(step.max(1)), step)
    }
}

impl Form {
    /// `None` if its numbers are too large.
    pub fn new(slope: i128, rest: Run) -> Option<Form> {
        let fits = [slope, rest.first, rest.last, rest.step]
            .iter()
            .all(|it| (-LARGEST..=LARGEST).contains(it));
        fits.then_some(Form { slope, rest })
    }

    pub fn between(low: i128, high: i128) -> Option<Form> {
        Form::new(0, Run::new(low, high, 1)?)
    }

    pub fn of(value: &Int) -> Option<Form> {
        Form::within([value.to_i64()?; 2])
    }

    pub fn within([low, high]: [i64; 2]) -> Option<Form> {
        Form::between(low.into(), high.into())
    }

    pub fn constant(self) -> Option<i128> {
        self.rest.single().filter(|_| self.slope == 0)
    }

    pub fn times(self, factor: i128) -> Option<Form> {
        Form::new(self.slope * factor, self.rest.times(factor))
    }

    pub fn plus(self, other: Form) -> Option<Form> {
        Form::new(self.slope + other.slope, self.rest.plus(other.rest))
    }
}
