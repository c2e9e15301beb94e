//! The language's functions, by the sorts of their arguments and values, and their names.

use std::ops::RangeInclusive;

/// From numbers to a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    Negate,
    Min,
    Max,
    Abs,
    Gcd,
    Isqrt,
    Xor,
    PowerPart,
    FibonacciPart,
    Golden,
    /// With a second argument `m`, the least that is not 1 modulo `m`.
    LeastPrimeFactor,
    PrimeFactorCount,
    FloorPower,
    OddPart,
}

/// From a set to a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fold {
    Min,
    Max,
    Sum,
    Size,
    Xor,
}

/// From numbers to true or false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    Prime,
    Square,
    Fibonacci,
    Power,
    PrimePower,
}

/// From numbers to a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    Divisors,
    Digits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Function(Function),
    Fold(Fold),
    Test(Test),
    Listing(Listing),
}

const SEVERAL: RangeInclusive<usize> = 2..=usize::MAX;

/// Each with its name, and how many arguments it takes.
static BUILTINS: [(&str, RangeInclusive<usize>, Builtin); 26] = [
    ("-", 1..=1, Builtin::Function(Function::Negate)),
    ("min", SEVERAL, Builtin::Function(Function::Min)),
    ("max", SEVERAL, Builtin::Function(Function::Max)),
    ("abs", 1..=1, Builtin::Function(Function::Abs)),
    ("gcd", SEVERAL, Builtin::Function(Function::Gcd)),
    ("isqrt", 1..=1, Builtin::Function(Function::Isqrt)),
    ("xor", SEVERAL, Builtin::Function(Function::Xor)),
    ("power_part", 2..=2, Builtin::Function(Function::PowerPart)),
    ("fibonacci_part", 1..=1, Builtin::Function(Function::FibonacciPart)),
    ("golden", 1..=1, Builtin::Function(Function::Golden)),
    ("least_prime_factor", 1..=2, Builtin::Function(Function::LeastPrimeFactor)),
    ("prime_factor_count", 1..=1, Builtin::Function(Function::PrimeFactorCount)),
    ("floor_power", 2..=2, Builtin::Function(Function::FloorPower)),
    ("odd_part", 1..=1, Builtin::Function(Function::OddPart)),
    ("min", 1..=1, Builtin::Fold(Fold::Min)),
    ("max", 1..=1, Builtin::Fold(Fold::Max)),
    ("sum", 1..=1, Builtin::Fold(Fold::Sum)),
    ("size", 1..=1, Builtin::Fold(Fold::Size)),
    ("xor", 1..=1, Builtin::Fold(Fold::Xor)),
    ("is_prime", 1..=1, Builtin::Test(Test::Prime)),
    ("is_square", 1..=1, Builtin::Test(Test::Square)),
    ("is_fibonacci", 1..=1, Builtin::Test(Test::Fibonacci)),
    ("is_power", 2..=2, Builtin::Test(Test::Power)),
    ("is_prime_power", 1..=1, Builtin::Test(Test::PrimePower)),
    ("divisors", 1..=1, Builtin::Listing(Listing::Divisors)),
    ("digits", 1..=2, Builtin::Listing(Listing::Digits)),
];

impl Builtin {
    /// The one of this name that takes so many arguments.
    pub fn find(name: &str, arguments: usize) -> Option<Builtin> {
        let found = BUILTINS.iter().find(|it| it.0 == name && it.1.contains(&arguments));
        found.map(|it| it.2)
    }

    pub fn name(self) -> &'static str {
        BUILTINS.iter().find(|it| it.2 == self).expect("the table lists them all").0
    }
}
