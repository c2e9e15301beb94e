//! A range that its move narrows, against the same values in a list, which are all tried.

use fastrand::Rng;

use super::{game, random_text};
use crate::{Error, Int, Label, Limits, Player, Position, Referee};

/// The moves or the error, and the work.
type Outcome = (Result<Vec<Label>, String>, u64);

fn outcome(rules: &str, position: &Position) -> Outcome {
    let game = game(rules);
    let mut referee = Referee::new(&game, &Limits::default());
    let moves = referee.moves(position).map_err(|error| match *error {
        Error::Rules(it) => format!("{}; {:?}", it.message, it.help),
        other => panic!("{other}: {rules}"),
    });
    (moves.map(|(moves, _)| moves.into_iter().map(|(label, _)| label).collect()), referee.work())
}

fn grammar(kind: char, depth: usize) -> &'static str {
    match (kind, depth) {
        ('C', 0) => "x <= n|y > x|x == n|x % 3 == 1|turn == first|x != 2",
        ('C', _) => {
            "N == N|N == N|N < N|N <= N|N > N|N >= N|N != N|N <= N < N|N % 6 == N|N == N % 35\
             |N % 4 == 1|N % N == 0|C and C|C and C|C and C and C|C or C|not C|is_prime N\
             |N in {N, N..N}|6 * x + 10 * y == N"
        }
        (_, 0) => "x|x|x|x|y|y|n|h[1]|g[3]|0|1|2|3|7|12|-5|30",
        _ => {
            "N + N|N + N|N - N|N - N|3 * N|N * -4|N * N|-N|N / 3|N / N|N % 5|N % N|abs N|h[N]|g[N]\
             |min(N, N)|max(N, N)|2^N|(N)^2|(N)^3|x|x|n|N + 2^62|N - 2^62 + 9|N * 2^58|isqrt N"
        }
    }
}

#[test]
fn narrowing_changes_neither_the_moves_nor_the_errors() {
    let mut random = Rng::with_seed(18);
    let (mut narrowed, mut errors) = (0, 0);
    for _ in 0..6000 {
        let depth = random.usize(1..4);
        let guard = random_text(&mut random, grammar, 'C', depth).replace("2^(", "2^min(70, ");
        let low = random.choice(["-20", "-3", "0", "1", "2^62 - 26", "-2^62"]).unwrap();
        let xs = format!("{low}..{low} + {}", random.i32(23..32));
        let ys = ["0..2", "x..x + 2", "-13..13", "n..4", "{1, 4, 10}", "1..12 / x", "2..2", "{x}"];
        let ys = ys[random.usize(..ys.len())];
        let ys = if ys.contains('/') && low == "-2^62" { "1..3" } else { ys };
        let rules = |xs: &str, ys: &str| {
            format!(
                "pile n\npile h[0..2]\npile g[2..4]\nmove m x in {xs}, y in {ys} if {guard}: nothing"
            )
        };
        let listed = if ys.starts_with('{') { ys.to_string() } else { format!("{{{ys}}}") };
        let position = Position {
            values: [(); 7].map(|()| Int::from(random.i32(0..14))).to_vec(),
            turn: if random.bool() { Player::First } else { Player::Second },
        };
        let (moves, work) = outcome(&rules(&xs, ys), &position);
        let (plain, plain_work) = outcome(&rules(&format!("{{{xs}}}"), &listed), &position);
        assert_eq!(moves, plain, "{} at {position:?}", rules(&xs, ys));
        narrowed +=
            usize::from(2 * work < plain_work && moves.as_ref().is_ok_and(|it| it.len() > 1));
        errors += usize::from(moves.is_err());
    }
    assert!(narrowed > 200 && errors > 200, "{narrowed} narrowed, {errors} errors");
}

#[test]
fn neither_does_halving_a_long_range_or_bounding_it_by_the_effects() {
    let mut random = Rng::with_seed(20);
    let (mut narrowed, mut errors) = (0, 0);
    for _ in 0..1500 {
        let mut text = |kind, depth| random_text(&mut random, grammar, kind, depth);
        let guards =
            [String::new(), format!("if {}", text('C', 1)), format!("if {}", text('C', 2))];
        let amounts = [text('N', 1), text('N', 2)];
        let effects = amounts.map(|amount| {
            let targets =
                ["n -=", "n -=", "n =", "n +=", "h[1] -=", "h[y] -=", "g[1] -=", "m -=", "m ="];
            format!("{} {amount}", random.choice(targets).unwrap())
        });
        let guard = random.choice(guards).unwrap();
        let rest = format!("y in 0..1 {guard}: {}", effects[..random.usize(1..3)].join(", "));
        let rest = rest.replace("2^(", "2^min(70, ");
        let rules = |xs: &str| {
            format!("pile n\npile h[0..2]\npile g[2..4]\nmemory m = 0\nmove a x in {xs}, {rest}")
        };
        let xs = format!("{}..{}", random.choice([-140, 0, 1]).unwrap(), random.i32(126..300));
        let values = [(); 8].map(|()| Int::from(random.i32(0..200))).to_vec();
        let position = Position { values, turn: Player::First };
        let (moves, work) = outcome(&rules(&xs), &position);
        let (plain, plain_work) = outcome(&rules(&format!("{{{xs}}}")), &position);
        assert_eq!(moves, plain, "{} at {position:?}", rules(&xs));
        narrowed +=
            usize::from(3 * work < 2 * plain_work && moves.as_ref().is_ok_and(|it| it.len() > 1));
        errors += usize::from(moves.is_err());
    }
    assert!(narrowed > 100 && errors > 200, "{narrowed} narrowed, {errors} errors");
}

/// Each move has so many legal values from a pile of 10^9, and takes fewer than so many steps to find them.
fn assert_spared(rules: &[(&str, usize)], steps: impl Fn(u64) -> u64) {
    let position = Position { values: vec![Int::from(1_000_000_000)], turn: Player::First };
    for (rule, count) in rules {
        let (moves, work) = outcome(&format!("pile n\nmove m {rule}"), &position);
        assert_eq!(moves.unwrap().len(), *count, "{rule}");
        assert!(work < steps(u64::try_from(*count).unwrap()), "{work}: {rule}");
    }
}

#[test]
fn a_guard_that_bounds_or_determines_a_choice_spares_the_other_values() {
    let rules = [
        ("i in 0..n, j in 0..n if 75 * i + 10 * j == 115: nothing", 1),
        ("x in 1..3, y in 1..n if (x + y) % 10^8 == 0: nothing", 30),
        ("k in 1..n if k != 2 and 2 * k < 9: nothing", 3),
        ("k in 1..n if k % 10^4 == 1 and k % 10001 == 1: nothing", 10),
        ("k in 1..n if k == 1 or k == n: nothing", 2),
        ("i in 0..n, j in 0..1 if i + 10^9 * j == n + 7 and j > 0 and i < 9: nothing", 1),
        ("k in 1..10^15: n -= 10^8 * k", 10),
    ];
    assert_spared(&rules, |_| 50);
}

#[test]
fn a_bound_that_is_not_linear_spares_most_values() {
    let rules = [
        ("k in 1..n if k * k <= n: nothing", 31_622),
        ("k in 1..n if k == 1 or 2 * k == n or 5 * k == n - 5: nothing", 3),
        ("k in 1..n: n -= k^2", 31_622),
    ];
    assert_spared(&rules, |count| 200 + 5 * count);
}

#[test]
fn halving_counts_as_work() {
    let rules = "pile n\nmove m k in 0..2^30 if k * k <= 10^12 and k * k >= 10^12 + 10^9: nothing";
    let position = Position { values: vec![Int::ZERO], turn: Player::First };
    let (moves, work) = outcome(rules, &position);
    assert!(moves.unwrap().is_empty() && (100..1000).contains(&work), "{work}");
}

#[test]
fn a_guard_that_fails_before_its_last_variable_changes_neither_the_moves_nor_the_errors() {
    let mut random = Rng::with_seed(19);
    let (mut none, mut errors) = (0, 0);
    for _ in 0..2000 {
        let [gate, rest] = [(); 2].map(|()| random_text(&mut random, grammar, 'C', 1));
        let guard = format!("({}) and ({rest})", gate.replace('y', "h[x]"));
        let rules = |guard: &str| {
            format!(
                "pile n\npile h[0..2]\npile g[2..4]\nmove m x in 0..n % 4, y in 1..9 / n if {guard}: nothing"
            )
        };
        let values = [(); 7].map(|()| Int::from(random.i32(0..4))).to_vec();
        let position = Position { values, turn: Player::First };
        let (moves, _) = outcome(&rules(&guard), &position);
        let (plain, _) = outcome(&rules(&format!("y == y and {guard}")), &position);
        assert_eq!(moves, plain, "{} at {position:?}", rules(&guard));
        none += usize::from(moves.as_ref().is_ok_and(Vec::is_empty));
        errors += usize::from(moves.is_err());
    }
    assert!(none > 200 && errors > 200, "{none} without a move, {errors} errors");
}
