//! The threshold and modulus that are derived from rules, against arithmetic and the evaluator.

use fastrand::Rng;

use super::{game, random_text};
use crate::{Game, Int, Label, Limits, Player, Position, Referee, Repetition};

const PRELUDE: &str = "pile n\nmemory m in 0..9 = 0\nmemory h[1..2] in 0..3 = 0\n";

fn ending_if(condition: &str) -> Game {
    game(&format!("{PRELUDE}end if {condition}: draw"))
}

fn repetition(game: &Game) -> Result<Repetition, String> {
    game.repetition(&Limits::default())
}

/// Whether the game is over at this size, or `None` for an error, at the extremes of the memory.
fn endings(game: &Game, size: &Int) -> [Option<bool>; 4] {
    let mut referee = Referee::new(game, &Limits::default());
    [[0, 0, 0], [0, 3, 3], [9, 0, 1], [9, 3, 3]].map(|memory| {
        let values = [size.clone()].into_iter().chain(memory.map(Int::from)).collect();
        let ending = referee.ending(&Position { values, turn: Player::First });
        ending.ok().map(|value| value.is_some())
    })
}

#[test]
fn the_threshold_is_just_past_the_last_size_in_doubt() {
    for (condition, threshold) in [
        ("n * 2 > 10", 6),
        ("n > m * m", 82),
        ("n > 2^m", 513),
        ("n + m^2 > 0", 1),
        ("n + (m - 5)^3 > 0", 126),
        ("n > m % 10", 10),
        ("n > sum(h)", 7),
        ("n > min(m, 3)", 4),
        ("n > max(m, 3)", 10),
        ("min(n + m, n + 3) > 100", 101),
        ("max(n + m, n + 3) > 100", 98),
        ("(if m == 0 then n else n + 1) > 50", 51),
        ("n in {m, 7}", 10),
        ("min(n, 7) / 2 > m", 8),
        // The test of primality is reached only at small sizes.
        ("n in 1..5 and is_prime(n)", 6),
        ("m in n..n + 1 and is_prime(n)", 10),
        ("n > 3 and n > 5 or is_prime(n)", 6),
    ] {
        let found = repetition(&ending_if(condition)).expect(condition);
        assert_eq!(
            (found.threshold, found.modulus),
            (Int::from(threshold), Int::ONE),
            "{condition}"
        );
    }
}

#[test]
fn the_modulus_is_the_least_multiple_of_every_divisor() {
    for (rule, modulus) in [
        ("move t k in {6, 5000} if n % k == 0: n -= 1", Int::from(15_000)),
        ("move t if n % (m + 1) == 0: n -= 1", Int::from(2520)),
        ("move t if n / 2 % 2 == 0: n -= 1", Int::from(4)),
        ("move t if (n / 2 + n / 3) % 7 == 0: n -= 1", Int::from(42)),
        ("move t if n / 10 % 10 == 3: n -= 1", Int::from(100)),
        ("move t if n % 2^255 == 0: n -= 1", Int::from(2).pow(255)),
    ] {
        assert_eq!(repetition(&game(&format!("{PRELUDE}{rule}"))).expect(rule).modulus, modulus);
    }
}

#[test]
fn what_grows_with_the_pile_is_named() {
    for (rule, culprit) in [
        ("move t: n -= 1, m = n", "m = n"),
        ("move t k in {1, n}: m = k % 2", "{1, n}"),
        ("move t k in 1..n if k == 2 or k > 5: n -= k", "1..n"),
        ("move t k in 1..n if 1 / abs(k - 99) >= 0 and k < 3: n -= k", "1..n"),
        ("move t k in 1..n, j in 0..1 / abs(k - 99) if k < 3: n -= k", "1..n"),
        ("move t k in 1..n, j in 1..k if k <= j: n -= 1", "1..n"),
        ("assume n / (m + 1) > 5", "n / (m + 1)"),
        ("assume n / 0 > 5", "n / 0"),
        ("assume n * m > 5", "n * m"),
        ("assume m * n > 5", "m * n"),
        ("assume m in 1..2 and is_prime(n)", "is_prime(n)"),
        ("assume n in m..2 * n and is_prime(n)", "is_prime(n)"),
        ("assume (n < 3 or n < 5) or is_prime(n)", "is_prime(n)"),
        ("assume not (n < 3 or n < 5) and is_prime(n)", "is_prime(n)"),
    ] {
        let reason = repetition(&game(&format!("{PRELUDE}{rule}"))).expect_err(rule);
        assert_eq!(reason, format!("`{culprit}` grows with `n`"));
    }
}

#[test]
fn numbers_too_long_to_compute_with_are_given_up() {
    for (condition, reason) in [
        ("n % 2^256 == 0", "`n % 2^256`"),
        ("n % 2^300 == 0", "`n % 2^300`"),
        ("n > m * 2^5000", "no bound"),
        ("n + m * -2^5000 > 0", "no bound"),
    ] {
        let given = repetition(&ending_if(condition)).expect_err(condition);
        assert!(given.contains(reason), "{given}");
    }
}

fn conditions(kind: char, depth: usize) -> &'static str {
    match (kind, depth) {
        ('N', 0) => "n|n|n|m|h[2]|sum(h)|2|-3|17",
        ('C', 0) => "n < 9|n > m|m < 4|n % 3 == 0|is_prime(n)",
        (_, 0) => "1..3|{m, 12}|h|n..n + 2",
        ('N', _) => {
            "N + N|N - N|N * N|N / N|N % N|N % 4|N / 2|N / 3 % 2|N^3|-N|abs(N)|min(N, N)|max(N, N)|max(S)|\
             if C then N else N"
        }
        ('C', _) => "N < N|N > N|N == N|N <= N < N|N in S|C and C|C or C|not C|if C then C else C",
        _ => "N..N|{N, N..N}|{N + V for V in S if C}|if C then S else S|digits(N)|divisors(N)",
    }
}

#[test]
fn random_conditions_repeat_as_derived() {
    let mut random = Rng::with_seed(5);
    let mut derived = 0;
    for _ in 0..500 {
        let condition = random_text(&mut random, conditions, 'C', 3);
        let game = ending_if(&condition);
        let Ok(Repetition { threshold, modulus, .. }) = repetition(&game) else { continue };
        for offset in 0..4 {
            let size = &threshold + &Int::from(offset);
            for rounds in [1, 1_000_003] {
                let later = &size + &(&modulus * &Int::from(rounds));
                assert_eq!(endings(&game, &size), endings(&game, &later), "{condition} at {size}");
            }
        }
        derived += 1;
    }
    assert!(derived > 150, "{derived}");
}

fn quotients(kind: char, depth: usize) -> &'static str {
    match (kind, depth) {
        ('N', 0) => "n|n|n / 2|(n + m) / 3|(5 - n) / 4|m|7",
        ('N', _) => "N + N|N - N|3 * N|-N|N / 2|N / 5|N % 3|N % 4|abs(N)|min(N, N)|max(N, N)",
        _ => "N < N|N == N|N >= N|N % 2 == 0|N in N..N",
    }
}

#[test]
fn random_quotients_repeat_as_derived() {
    let mut random = Rng::with_seed(6);
    for _ in 0..400 {
        let condition = random_text(&mut random, quotients, 'C', 3);
        let game = ending_if(&condition);
        let Repetition { threshold, modulus, .. } = repetition(&game).expect(&condition);
        for offset in 0..12 {
            let size = &threshold + &Int::from(offset);
            for rounds in [1, 1_000_003] {
                let later = &size + &(&modulus * &Int::from(rounds));
                assert_eq!(endings(&game, &size), endings(&game, &later), "{condition} at {size}");
            }
        }
    }
}

fn guards(kind: char, depth: usize) -> &'static str {
    match (kind, depth) {
        ('N', 0) => "2|5|4|m|m|k|j|n|n / 2|9 / abs(k - 20)|h[k / 9 + 1]",
        ('C', 0) => "k == 3|k < 6|1 < k <= m|k in P|j < 3|k > 4|n % 2 == 0|is_prime(k)|k != 3",
        (_, 0) => "1..4|{2, 5..6}|P|m..n",
        ('N', _) => "3|m|N + N|N % 3|min(N, N)",
        ('C', _) => {
            "k == N|k <= N|N > k|N < k|j <= N|N < k < N|k in S|C and C|C and C|C or C|not C"
        }
        _ => "N..N|{N, N..N}|P",
    }
}

/// Each move with the amount that it takes and the memory that it leaves, or `None` for an error.
fn moves(game: &Game, size: usize, memory: usize) -> Option<Vec<(Label, Int, Vec<Int>)>> {
    let values = [size, memory, 0, 3].map(Int::from).to_vec();
    let position = Position { values, turn: Player::First };
    let (moves, _) = Referee::new(game, &Limits::default()).moves(&position).ok()?;
    let shown = |(label, next): (Label, Position)| {
        (label, &position.values[0] - &next.values[0], next.values[1..].to_vec())
    };
    Some(moves.into_iter().map(shown).collect())
}

#[test]
fn random_guards_cap_their_choices_soundly() {
    let mut random = Rng::with_seed(7);
    let mut derived = 0;
    for round in 0..600 {
        let choices = [
            "k in 1..n, j in 0..1",
            "j in 1..2, k in 0..n / 2",
            "k in 1..n, j in 0..1 / abs(k - 20)",
            "k in 1..n, j in k..min(n, k + 1)",
        ][round % 4];
        let guard = random_text(&mut random, guards, 'C', 2);
        let rule = format!("move t {choices} if {guard}: n -= k, m = j % 10");
        let game = game(&format!("param P = {{1, 3..4}}\n{PRELUDE}{rule}"));
        let narrowed = game.narrowed();
        for (size, memory) in [(3, 9), (45, 0), (46, 9)] {
            assert_eq!(moves(&game, size, memory), moves(&narrowed, size, memory), "{rule}");
        }
        let Ok(found) = repetition(&game) else { continue };
        let [threshold, modulus] =
            [found.threshold, found.modulus].map(|it| it.to_usize().unwrap());
        for (size, memory) in [(threshold, 9), (threshold + 1, 0)] {
            let here = moves(&game, size, memory);
            assert_eq!(
                here,
                moves(&game, size + 45_usize.next_multiple_of(modulus), memory),
                "{rule}"
            );
            assert!(here.iter().flatten().all(|(_, taken, _)| *taken <= found.max_step), "{rule}");
        }
        derived += 1;
    }
    assert!(derived > 100, "{derived}");
}
