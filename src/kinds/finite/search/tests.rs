//! The solver's short cuts against its plain ways: the sweep against stored edges, columns
//! against the referee, and the descent against the whole graph.

use kernel::certificate::{Certificate, Proof};
use kernel::{Facts, Failure, Game, Int, Limit, Limits, Player, Position, Referee, Value, Winner};

use super::columns::Columns;
use super::descent::{Descent, Progress};
use crate::solve::{Detail, Method, Request, Solution, certify, solve};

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

fn random_rules(random: &mut fastrand::Rng) -> String {
    let mut pick = |all: &[&'static str]| all[random.usize(..all.len())];
    let mut rules = format!(
        "pile n = {}\nmemory u[1..4] in 0..2 = 0\nmemory m in -1..4 = 0\nmemory t = 0\n",
        pick(&["3", "6", "9"])
    );
    for name in ["a", "b"] {
        rules += &format!(
            "move {name} k in {} if {} {} {}: {}, {}\n",
            pick(&["1..4", "1..4", "{1, 3}", "0..2", "1..min(n, 4)", "1..m", "divisors(n)"]),
            pick(&["u[k] < 2", "u[k] == 0", "u[k] != 2", "k != m", "m < 4", "m > 0", "m != 0"]),
            pick(&["and", "and", "and", "or", "and not"]),
            pick(&["t < 9", "t < 9", "k % m == 0", "turn == first", "sum(u) < 4", "u[m] == 0"]),
            pick(&["n -= k", "n -= k", "n -= 1", "n = n / k", "u[k] += 1", "u[k] += 1"]),
            pick(&[
                "m = k",
                "m = k - 2",
                "m += 1",
                "t += k",
                "t = (t + m) % 3",
                "u[1] = 1",
                "t -= m"
            ]),
        );
    }
    let endings =
        ["stuck: draw", "stuck: next wins", "end if n == 2: draw", "end if m > 3: first wins"];
    rules + pick(&endings) + "\nend if t > 12: previous wins"
}

#[test]
fn a_descent_agrees_with_the_whole_graph_and_skips_no_error() {
    let mut random = fastrand::Rng::with_seed(464);
    let (mut winners, mut errors, mut gave_up) = (Vec::new(), 0, 0);
    let request = Request::default();
    for _ in 0..1500 {
        let rules = random_rules(&mut random);
        let game = game(&rules);
        let start = Referee::new(&game, &request.limits).given_start().unwrap().unwrap();
        let descent = Descent::new(&game, &start, &request.limits);
        let whole = finite(&rules, Detail::Pruned, request.limits);
        errors += usize::from(whole.is_err());
        let Some(mut descent) = descent else { continue };
        let winner = whole.unwrap_or_else(|error| panic!("{error}: {rules}")).checked.winner();
        let Progress::Settled { rows, .. } = descent.run(u64::MAX, u64::MAX).unwrap() else {
            gave_up += 1;
            continue;
        };
        let checked = certify(&game, Proof::Finite(rows), &request).unwrap();
        let mut text = Vec::new();
        checked.certificate().write(&mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        let read = kernel::check(Certificate::read(&text).unwrap(), None, &request.limits).unwrap();
        assert_eq!((checked.winner(), read.to_string()), (winner, checked.to_string()), "{rules}");
        winners.extend(winner);
    }
    for winner in [Winner::First, Winner::Second, Winner::Draw] {
        assert!(winners.iter().filter(|it| **it == winner).count() > 5, "{winner}: {winners:?}");
    }
    assert!(errors > 100 && gave_up > 0, "{errors} errors; it gave up {gave_up} times");
}

fn each_number_once(target: u32, more: &str) -> Result<Solution, Failure> {
    let rules = format!(
        "pile left = {target}\nmemory used[1..17] in 0..1 = 0\n\
         move add k in 1..17 if used[k] == 0: used[k] = 1, left = max(0, left - k)\n\
         end if left == 0: previous wins\n{more}"
    );
    // All cases need a list, which keeps the game out of a box.
    finite(&rules, Detail::AllCases, Limits::default())
}

#[test]
fn a_big_graph_is_settled_by_a_part_of_it_unless_the_rest_may_be_in_error() {
    // All 17 numbers are needed to reach their sum, so the first player adds the last.
    let solution = each_number_once(153, "").unwrap();
    assert!(solution.log[0].starts_with("a depth-first search"), "{:?}", solution.log);
    assert_eq!(solution.checked.winner(), Some(Winner::First));

    let quick = each_number_once(153, "move grab if left == 153: left = 0").unwrap();
    assert!(quick.log[0].ends_with("settle the start"), "{:?}", quick.log);
    assert!(matches!(quick.checked.facts(), Facts::Finite(rows) if rows.marks.len() == 2));

    let faulty = each_number_once(153, "move slip if left == 1 and used[1] == 0: used[2] += 1");
    let Err(Failure::Malformed(error)) = faulty else { panic!() };
    assert_eq!(error.message, "`used[2]` would be 2, which is outside its range 0..1");
}
