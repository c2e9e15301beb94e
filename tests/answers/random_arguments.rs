//! The `theorem` of a verdict on random games, against brute force.

use serde_json::Value;

use crate::common::formula::{Side, winners};
use crate::common::random::{Inventor, seeds};
use crate::common::{brute, prove_with_input, two_piles};

/// Beyond the sizes from which the search guesses.
const LARGEST: usize = 600;

/// The amounts of a move as the rules spell them, and whether `k` of `n` is one.
type Amounts = (&'static str, fn(usize, usize) -> bool);

const AMOUNTS: [Amounts; 11] = [
    ("divisors(n)", |n, k| n.is_multiple_of(k)),
    ("divisors(n) if k < n", |n, k| n.is_multiple_of(k) && k < n),
    ("divisors(n) if k % 2 == 1", |n, k| n.is_multiple_of(k) && k % 2 == 1),
    ("divisors(n) if k == 1 or is_prime(k)", |n, k| n.is_multiple_of(k) && (k == 1 || is_prime(k))),
    ("1..n if k == 1 or is_prime(k)", |_, k| k == 1 || is_prime(k)),
    ("1..n if is_power(k, 2)", |_, k| k.is_power_of_two()),
    ("1..n if is_power(k, 3)", |_, k| 3usize.pow(k.ilog(3)) == k),
    ("1..n if gcd(k, n) == 1", |n, k| {
        (2..=k).all(|d| !k.is_multiple_of(d) || !n.is_multiple_of(d))
    }),
    ("digits(n) if k > 0", |n, k| k < 10 && n.to_string().contains(&k.to_string())),
    ("1..n / 2", |n, k| 2 * k <= n),
    ("1..2", |_, k| k <= 2),
];

fn is_prime(number: usize) -> bool {
    number > 1 && (2..=number.isqrt()).all(|it| !number.is_multiple_of(it))
}

fn theorem(verdict: &Value) -> Option<&str> {
    verdict["theorem"].as_str()
}

#[test]
fn arguments_about_divisors_primes_digits_and_powers_are_true() {
    let (mut proved, games) = (0, seeds(20));
    for seed in games.clone() {
        let mut rng = fastrand::Rng::with_seed(seed);
        let moves = Vec::from_iter((0..rng.usize(1..=2)).map(|_| rng.choice(AMOUNTS).unwrap()));
        let is_misere = rng.usize(..4) == 0;
        let mut rules = format!("pile n\n{}", if is_misere { "stuck: next wins\n" } else { "" });
        for (index, (amounts, _)) in moves.iter().enumerate() {
            rules += &format!("move take{index} k in {amounts}: n -= k\n");
        }
        let args = ["-", "--method=argument", "--max-moves=3*10^7", "--emit=json"];
        let run = prove_with_input(&args, &rules);
        if run.code != 0 {
            run.fails(3, "no answer: ");
            continue;
        }
        proved += 1;
        let mut truth = Vec::new();
        for n in 0..=LARGEST {
            let legal = Vec::from_iter((1..=n).filter(|k| moves.iter().any(|it| it.1(n, *k))));
            let wins = legal.iter().any(|k| truth[n - k] == "second");
            truth.push(if wins || legal.is_empty() && is_misere { "first" } else { "second" });
        }
        let sides = [Side::up_to("n", LARGEST as u64)];
        assert_eq!(winners(theorem(&run.json()).unwrap(), "", &sides), truth, "{rules}{run}");
    }
    assert!(3 * proved > games.count(), "only {proved} games were proved");
}

#[test]
fn periodic_theorems_are_true() {
    let (mut stated, games) = (0, seeds(60));
    for seed in games.clone() {
        let game = Inventor::new(seed).game();
        let starts = Vec::from_iter((0..300).filter_map(|size| game.start(size)));
        if starts.is_empty() {
            continue;
        }
        let verdict = prove_with_input(&["-", "--emit=json"], game.to_string()).json();
        let Some(theorem) = theorem(&verdict) else { continue };
        stated += 1;
        let (found, truth) = (winners(theorem, "", &[Side::up_to("n", 299)]), game.solve(300));
        for start in starts {
            let is_lost = truth.worth(&start) == brute::Worth::Loss;
            assert_eq!(found[start.size as usize] == "second", is_lost, "{theorem}\n{game}");
        }
    }
    assert!(3 * stated > games.count(), "only {stated} verdicts had a theorem");
}

#[test]
fn theorems_on_two_piles_are_true() {
    for method in ["--method=automatic", "--method=argument"] {
        let (mut stated, games) = (0, seeds(10));
        for seed in games.clone() {
            let game = two_piles::Game::invent(&mut fastrand::Rng::with_seed(seed));
            let args = ["-", method, "--max-moves=3*10^6", "--emit=json"];
            let run = prove_with_input(&args, game.to_string());
            if run.code != 0 {
                run.fails(3, "no answer: ");
                continue;
            }
            let verdict = run.json();
            let Some(theorem) = theorem(&verdict) else { continue };
            stated += 1;
            let starts = (0..24).flat_map(|a| (0..24).map(move |b| (a, b, 0, true)));
            let truth = brute::solve(starts.clone(), |position| game.options(position));
            let truth = Vec::from_iter(starts.map(|start| truth.worth(&start).winner()));
            let found = winners(theorem, "", &["a", "b"].map(|it| Side::up_to(it, 23)));
            assert_eq!(found, truth, "{game}{run}");
        }
        assert!(10 * stated > games.count(), "only {stated} theorems with {method}");
    }
}
