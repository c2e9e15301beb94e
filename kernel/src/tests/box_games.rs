//! Random rules on two piles `h` and a memory `m`. The solver's tests use them too.

use fastrand::Rng;

fn pick<'a>(random: &mut Rng, options: &[&'a str]) -> &'a str {
    options[random.usize(..options.len())]
}

fn number(random: &mut Rng, names: &[&str], depth: u32) -> String {
    if depth == 0 || random.u8(..4) == 0 {
        let constants = ["0", "1", "2", "3", "7", "63", "64", "65", "2^31", "2^62", "2^63"];
        return match random.u8(..12) {
            0 => pick(random, &constants),
            1..4 => pick(random, &constants[..5]),
            _ => pick(random, names),
        }
        .to_string();
    }
    let shapes = [
        "(A + B)",
        "(A - B)",
        "(A * B)",
        "(A / B)",
        "(A % B)",
        "(A % 4)",
        "(A % 3)",
        "(A / 5)",
        "(-A)",
        "(A ^ (B % 4))",
        "min(A, B)",
        "max(A, B)",
        "abs(A)",
        "isqrt(A)",
        "gcd(A, B)",
        "xor(A, B)",
        "(if C then A else B)",
        "sum(h)",
        "max(h)",
        "min(h)",
        "h[1 + A % 2]",
        "odd_part(A % 99)",
        "size({J for J in 1..A % 5 if J != B})",
    ];
    let shape = pick(random, &shapes);
    fill(random, shape, names, depth - 1)
}

fn condition(random: &mut Rng, names: &[&str], depth: u32) -> String {
    let shapes = [
        "A < B",
        "A <= B",
        "A == B",
        "A != B",
        "A > B",
        "A >= B",
        "A % 2 == B % 2",
        "1 < A <= B",
        "A in {1, 3..5, B}",
        "A not in 2..B",
        "is_prime(A % 1000)",
        "is_square(A % 1000)",
        "turn == first",
        "(C and C)",
        "(C or C)",
        "(not C)",
        "(if C then C else C)",
        "any(J == A for J in h)",
    ];
    let shape = pick(random, if depth == 0 { &shapes[..12] } else { &shapes });
    fill(random, shape, names, depth.saturating_sub(1))
}

/// Puts a number for each `A` and `B`, a condition for each `C`, and a new name for `J`.
fn fill(random: &mut Rng, shape: &str, names: &[&str], depth: u32) -> String {
    let variable = format!("j{}", random.u32(..));
    let part = |letter| match letter {
        'A' | 'B' => number(random, names, depth),
        'C' => condition(random, names, depth),
        'J' => variable.clone(),
        other => other.to_string(),
    };
    shape.chars().map(part).collect()
}

pub fn rules(random: &mut Rng) -> String {
    let (outer, inner) = (["h[1]", "h[2]", "m"], ["h[1]", "h[2]", "m", "k", "k"]);
    let mut text = "pile h[1..2]\nmemory m in 0..2 = 0\n".to_string();
    for rule in 0..random.usize(1..4) {
        let sets = [
            "1..h[1]",
            "1..h[2]",
            "1..max(h)",
            "2..min(h)",
            "18..h[2]",
            "1..h[2] / 2",
            "1..h[2] - 1",
            "1..3",
            "1..200",
            "0..h[1], i in 0..30",
            "{1, 4, 63..65}",
            "1..A % 70",
            "1 + A % 3..h[2]",
            "{r^2 for r in 1..isqrt(h[2])}",
            "divisors(h[2])",
            "digits(h[1] + h[2])",
            "h",
            "(if C then 1..2 else {3})",
            "{r for r in 1..9 if C}",
        ];
        let effects = [
            "h[1] -= k",
            "h[2] -= k",
            "h[2] -= k",
            "h[1] -= k, h[2] -= k",
            "h[2] = h[2] - 2 * k",
            "h[1] -= k * 3, h[2] -= k",
            "h[2] -= k, m = k % 3",
            "h[1] -= 1, h[2] -= k, m = 1",
            "h[1] -= 1, h[2] = k",
            "h[1] -= k, h[2] += 1",
            "h[2] = h[2] / (k + 1)",
            "h[2] = k - 1",
            "h[2] -= k * k",
            "h[2] -= 1 + abs(A) % 5",
            "h[1] -= 1, h[2] = A",
            "h[2] -= k, m = m + 1",
            "h[1 + m % 2] -= k",
            "h[1] -= k, h[1 + k % 2] -= 1",
        ];
        let (set, effect) = (pick(random, &sets), pick(random, &effects));
        let (set, effect) = (fill(random, set, &outer, 1), fill(random, effect, &inner, 2));
        let guard = match random.u8(..3) {
            0 => String::new(),
            1 => format!(" if {}", condition(random, &outer, 2)),
            _ => format!(" if {}", condition(random, &inner, 2)),
        };
        text += &format!("move m{rule} k in {set}{guard}: {effect}\n");
    }
    let results = ["previous wins", "next wins", "first wins", "draw"];
    if random.bool() {
        text += &format!("end if {}: {}\n", condition(random, &outer, 1), pick(random, &results));
    }
    if random.bool() {
        text += &format!("stuck: {}\n", pick(random, &results));
    }
    text
}
