//! The theorem as it is worded, read back and held against brute force on random games.

use crate::common::prove_with_input;
use crate::common::random::{Inventor, seeds};

const SIZES: i64 = 400;

/// `0, 3 or 7`, `2, 4, 6, …, 40`.
fn numbers(list: &str) -> Vec<i64> {
    let (list, mut numbers) = (list.replace(" or ", ", "), Vec::<i64>::new());
    let mut entries = list.split(", ");
    while let Some(entry) = entries.next() {
        if let ("…", [.., before, last]) = (entry, &numbers[..]) {
            let (step, end) = (last - before, entries.next().unwrap().parse().unwrap());
            numbers.extend((last + step..=end).step_by(step as usize));
        } else {
            numbers.push(entry.parse().unwrap());
        }
    }
    numbers
}

fn holds(condition: &str, size: i64) -> bool {
    let simple = |clause: &str| match clause.strip_prefix("n ").unwrap().split_once(' ').unwrap() {
        ("is", "even") => size % 2 == 0,
        ("is", "odd") => size % 2 == 1,
        ("is", list) => !numbers(list.strip_prefix("not ").unwrap()).contains(&size),
        ("=", list) => numbers(list).contains(&size),
        ("≠", list) => !numbers(list).contains(&size),
        ("≥", least) => size >= least.parse().unwrap(),
        ("≡", rest) => {
            let (list, modulus) = rest.trim_end_matches(')').split_once(" (mod ").unwrap();
            numbers(list).contains(&(size % modulus.parse::<i64>().unwrap()))
        }
        _ => panic!("cannot read {clause:?}"),
    };
    condition.split(", or when ").any(|all| all.split(" and ").all(simple))
}

/// The result that the theorem gives for one size.
fn stated(theorem: &str, size: i64) -> &'static str {
    let sentences = theorem.trim_end_matches('.').split(". ");
    let mut applying = sentences.filter(|sentence| match sentence.split_once(" exactly when ") {
        Some((_, condition)) => holds(condition, size),
        None => !sentence.starts_with("Suppose"),
    });
    let sentence = applying.next().unwrap();
    assert!(applying.all(|other| other.starts_with("Otherwise")), "{theorem}");
    ["first", "second", "draw"].into_iter().find(|result| sentence.contains(result)).unwrap()
}

#[test]
fn the_words_of_the_theorem_are_true() {
    for seed in seeds(150) {
        let game = Inventor::new(seed).game();
        let starts: Vec<_> = (0..SIZES).filter_map(|size| game.start(size)).collect();
        if starts.is_empty() {
            continue;
        }
        let output = |format| {
            let run = prove_with_input(&["-", "--all-cases", "--emit", format], game.to_string());
            run.success().to_string()
        };
        let (proof, solved) = (output("markdown"), game.solve(SIZES));
        let theorem = proof.lines().find_map(|line| line.strip_prefix("**Theorem.** ")).unwrap();
        for start in starts {
            let (size, winner) = (start.size, solved.worth(&start).winner());
            assert_eq!(stated(theorem, size), winner, "seed {seed}, n = {size}\n{proof}");
        }
        assert!(output("dot").ends_with("}\n"), "seed {seed}");
    }
}
