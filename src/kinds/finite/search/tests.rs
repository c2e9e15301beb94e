//! The solver's short cuts against its plain ways: the sweep against stored edges, and columns
//! against the referee.

use kernel::{Facts, Failure, Game, Int, Limit, Limits, Player, Position, Referee, Value};

use super::columns::Columns;
use crate::solve::{Detail, Method, Request, Solution, solve};

fn game(rules: &str) -> Game {
    Game::read(rules, &Limits::default()).unwrap_or_else(|error| panic!("{error}"))
}

fn finite(rules: &str, detail: Detail, limits: Limits) -> Result<Solution, Failure> {
    solve(
        &game(rules),
        &Request { method: Some(Method::Finite), detail, limits, ..Request::default() },
    )
}

fn little_memory() -> Limits {
    Limits { megabytes: 1, ..Limits::default() }
}

#[test]
fn the_sweep_agrees_with_stored_edges_on_cyclic_games() {
    let mut values = Vec::new();
    for rules in [
        "pile n = 900\nmove take k in 1..60: n -= k\nmove back k in 1..9 if n % 61 == 5: n -= k - 5",
        "pile n = 900\nmove take k in 1..60: n -= k\nmove wait if n == 305: nothing",
        "pile n = 0\nmove add k in 1..50 if n + k <= 1000: n += k\nmove slip if n == 490: n = 470",
        "pile n = 700\nmove take k in 1..40 if turn == first or k % 3 > 0: n -= k\n\
         move jump if n % 7 == 0: n = (3 * n + 1) % 701\nend if n == 350: draw",
        "pile h[1..2] = 40, 35\nmove take i in 1..2, k in 1..h[i]: h[i] -= k\n\
         move swap if h[1] == h[2] + 3: h[1] = h[2], h[2] = h[1]",
    ] {
        for detail in [Detail::Complete, Detail::Pruned] {
            let stored = finite(rules, detail, Limits::default()).unwrap();
            let swept = finite(rules, detail, little_memory()).unwrap();
            assert!(!stored.log[0].contains("too many moves to store"), "{rules}");
            assert!(swept.log[0].contains("too many moves to store"), "{rules}");
            assert_eq!(swept.checked.winner(), stored.checked.winner(), "{rules}");
            if let (Detail::Complete, Facts::Finite(swept), Facts::Finite(stored)) =
                (detail, swept.checked.facts(), stored.checked.facts())
            {
                assert_eq!(swept.marks, stored.marks, "{rules}");
                values.extend(swept.marks.iter().filter_map(|mark| mark.value()));
            }
        }
    }
    assert!([Value::Win, Value::Draw, Value::Loss].iter().all(|value| values.contains(value)));
}

#[test]
fn columns_give_the_referees_moves_or_give_up() {
    for line in [
        "move a k in {r^2 for r in 1..isqrt(n)}: n -= k",
        "move a k in {(r * 7) % 11 - r / 3 for r in 0..n if r != m}: n -= k, m = k % 10",
        "move a k in 1..n if is_prime(k): n = n - max(k, m), m = 0",
        "move a i in 1..2, k in i..n: h[i] += k - 3, n = (k - 9) / 2\nmove b if m > 2: m -= 1",
        "move a k in divisors(n): n -= k + sum({j for j in 1..m}), h[min({j for j in 1..2})] = k",
        "move a k in 1..20: n -= k, m += k",
        "move a k in 1..20: n = n / (n - k + 20) + 30 % (n - k)",
        "move a k in 1..n: n = 9^k",
        "move a i in 1..2, k in 1..n - 5: h[1] = k, h[i] = k",
    ] {
        let game = game(&format!("pile n\npile h[1..2]\nmemory m in 0..9 = 0\n{line}"));
        let mut referee = Referee::new(&game, &Limits::default());
        let mut columns = Columns::new(&game, &Limits::default()).unwrap();
        let mut compared = 0;
        for (n, m) in (0..40).flat_map(|n| [(n, 0), (n, 4)]) {
            let values = [n, 2, 0, m].map(Int::from).to_vec();
            let position = Position { values, turn: Player::First };
            let Some(batches) = columns.moves(&position) else { continue };
            let mut moves = Vec::new();
            for batch in batches {
                for place in 0..batch.len() {
                    let mut next = position.clone();
                    for (slot, column) in &batch.changes {
                        next.values[*slot] = Int::from(column[place]);
                    }
                    moves.push((batch.label(place), next));
                }
            }
            assert_eq!(moves, referee.moves(&position).unwrap().0, "{line} at {n}, {m}");
            compared += 1;
        }
        assert!(compared > 0, "{line}");
    }
}

#[test]
fn an_error_deep_in_a_wide_game_is_reported() {
    let rules = "pile n = 2000\nmove take k in 1..50: n -= k + 0 / abs(n - 77)";
    for limits in [Limits::default(), little_memory()] {
        let Err(Failure::Malformed(error)) = finite(rules, Detail::Pruned, limits) else {
            panic!()
        };
        assert_eq!(error.message, "the divisor must be positive, but it is 0");
        assert!(error.help.unwrap().ends_with("n = 77"));
    }
}

#[test]
fn growing_games_reach_their_limits() {
    let limits = Limits { positions: 1_000_000, moves: 3_000_000, digits: 50, ..Limits::default() };
    for (rules, limit) in [
        ("pile n = 1\nmove add: n += 1\nend if n == 10^9: draw", Limit::Positions),
        ("pile n = 1\nmove double: n *= 2", Limit::Digits),
        ("pile n = 1\nmove pick k in 1..10^18: n = k", Limit::Choices),
        ("pile n = 2\nmove pick k in n..n^2: n = k", Limit::Choices),
        ("heaps n = 100\nmove split a in 1..n - 1: leave a, n - a", Limit::Moves),
    ] {
        let failure = finite(rules, Detail::Pruned, limits).unwrap_err();
        let reached = limits.exceeded(limit).to_string();
        assert!(failure.to_string().contains(&reached), "{rules}: {failure}");
    }
}
