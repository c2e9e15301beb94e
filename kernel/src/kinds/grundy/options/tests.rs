//! Runs against the referee, which tries every choice.

use fastrand::Rng;

use super::{Options, Table};
use crate::tests::random_text;
use crate::{Game, Limits};

fn table(values: impl IntoIterator<Item = u16>) -> Table {
    let mut table = Table::default();
    values.into_iter().for_each(|value| table.push(value));
    table
}

fn game(moves: &str) -> Game {
    let text = format!("heaps n\n{moves}");
    Game::read(&text, &Limits::default()).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

fn grammar(kind: char, depth: usize) -> &'static str {
    match (kind, depth) {
        ('N', 0) => "k|k|k|k|n|n|j|0|1|2|3|7|n - k|n - k|k - 5|2^62",
        ('N', _) => {
            "k|n - k|N + N|N - N|N - N|2 * N|N * 3|N * N|N / 2|N / 7|N / 61|N / N|N % 2|N % 3|N % N|\
             -N|abs(N)|min(N, N)|max(N, N, N)|if C then N else N|gcd(N, N)|isqrt(N)"
        }
        ('C', 0) => {
            "k < n - k|k != n - k|is_square(k)|is_prime(k)|k % 3 != 0|n % 2 == 0|k > 2|\
             n / (k - 2) >= 0|12 / (k - 6) != 1|k in {1, 4..9}"
        }
        _ => {
            "N < N|N <= N|N == N|N != N|N > N|N >= N|N < N <= N|not C|C and C|C or C|N in N..N|\
             N in {N, N..N}|is_prime(N)|if C then C else C|any(V == N for V in 1..3)"
        }
    }
}

fn random_move(random: &mut Rng) -> String {
    let sets = "1..n|1..n|0..n|1..n - 1|-3..n + 3|n / 2..n|9 - n..n|j..n - j|{1, 3..6, 3, 20}|\
        {n - 1, 2, n / 2}|{i * i for i in 1..n}|{i for i in j..n if is_prime(i)}|divisors(n)|\
        {i % 5 for i in 1..n}|{i + j for i in 1..n}|{i for i in 1..n if i != n - 2}|\
        {2^i for i in 0..4}|{i + 1 for i in 0..n if 7 / (20 - i) < 2}";
    let set = random.choice(Vec::from_iter(sets.split('|'))).unwrap();
    let mut some = |kind, counts| {
        let (count, depth) = (random.usize(counts), random.usize(0..3));
        Vec::from_iter(
            (0..count).map(|_| format!("({})", random_text(random, grammar, kind, depth))),
        )
    };
    let (guards, parts) = (some('C', 0..4), some('N', 1..4));
    let guard =
        if guards.is_empty() { String::new() } else { format!(" if {}", guards.join(" and ")) };
    let effect = match random.u8(0..8) {
        0 => format!("n -= {}", parts[0]),
        1 => "n -= k".to_string(),
        2 => "leave k, n - k - j".to_string(),
        3 => "leave n - k - j, j, k".to_string(),
        4 => format!("leave {}", parts.join(", ")),
        _ => format!("leave min(n - 1, {})", parts.join("), min(n - 1, ")),
    };
    format!("move m j in 0..2, k in {set}{guard}: {effect}")
}

#[test]
fn runs_reach_what_the_referee_reaches() {
    let (random, limits) = (&mut Rng::with_seed(1), Limits::default());
    let (mut by_runs, mut in_error, mut growing) = (0, 0, 0);
    for _ in 0..3000 {
        let moves = random_move(random);
        let game = game(&moves);
        // With values so far apart, different moves seldom have the same nim-sum.
        let table = table((0..70).map(|heap| if heap == 0 { 0 } else { random.u16(..4096) }));
        let mut options = Options::new(&game, &limits);
        for heap in [1, 2, 3, random.usize(4..70), random.usize(4..70), random.usize(4..20), 70] {
            let ours = options.by_runs(heap, &table).map(|()| options.walk.reached.all(&table));
            let outcome = options.by_referee(heap, &table);
            in_error += usize::from(outcome.is_err());
            growing += usize::from(matches!(outcome, Ok(Some(_))));
            if let Some(ours) = ours {
                assert!(matches!(outcome, Ok(None)), "{moves} at {heap}: {outcome:?}");
                assert_eq!(ours, options.walk.reached.all(&table), "{moves} at {heap}");
                by_runs += usize::from(ours.len() > 1);
            }
        }
    }
    assert!(by_runs > 3000 && in_error > 300 && growing > 300, "{by_runs} {in_error} {growing}");
}

#[test]
fn a_long_run_of_splits_has_each_part_and_no_other() {
    for (low, high, heap) in [(1, 575, 1400), (3, 578, 1401), (9, 1380, 1400), (760, 1398, 1401)] {
        let game = game(&format!("move m k in {low}..{high}: leave n - k, k"));
        let mut options = Options::new(&game, &Limits::default());
        for odd in 1..heap {
            let table = table((0..heap).map(|size| u16::from(size == odd)));
            let is_left = [odd, heap - odd].iter().any(|k| (low..=high).contains(k));
            let least = options.least_excluded(heap, &table).unwrap().unwrap();
            assert_eq!(least, 1 + usize::from(is_left && 2 * odd != heap), "{low} {high} {odd}");
        }
    }
}

#[test]
fn long_runs_miss_the_value_that_the_referee_misses() {
    let random = &mut Rng::with_seed(2);
    for (moves, rounds) in [
        ("move m k in 1..n - 1 if k != n - k: leave k, n - k", 200),
        ("move m j in 1..3, k in 0..n: leave k, j, n - k - 2 * j", 200),
        ("move m j in 1..270, k in 1..n - j - 1: leave k, n - k - j", 2),
    ] {
        let game = game(moves);
        let mut options = Options::new(&game, &Limits::default());
        for _ in 0..rounds {
            let (heap, bound) = (random.usize(1500..3000), 1 << random.u8(5..11));
            let table =
                table((0..heap).map(|size| if size == 0 { 0 } else { random.u16(..bound) }));
            let least = options.least_excluded(heap, &table).unwrap().unwrap();
            assert_eq!(options.by_referee(heap, &table).unwrap(), None);
            assert_eq!(least, options.walk.reached.least_missing(&table), "{moves} at {heap}");
        }
    }
}

#[test]
fn linear_and_sieved_moves_cost_far_less_than_their_choices() {
    let table = table((0..100_000).map(|heap| u16::try_from(heap % 7).unwrap()));
    for moves in [
        "move m k in 1..n if 2 * k < n: leave k, n - k",
        "move m k in 1..n if (n - k) % 3 == 1 and is_prime(n + 4): n -= k",
        "move m k in 1..n: leave max(k - 2, 0), max(n - k - 1, 0)",
        "move m k in 1..n if k < n and is_prime(k): n -= k",
        "move m k in {i * i for i in 1..n}: n -= k",
    ] {
        let game = game(moves);
        let mut options = Options::new(&game, &Limits::default());
        options.least_excluded(99_998, &table).unwrap().unwrap();
        let before = options.work();
        options.least_excluded(99_999, &table).unwrap().unwrap();
        assert!(options.work() - before < 4000, "{moves}: {}", options.work() - before);
    }
}
