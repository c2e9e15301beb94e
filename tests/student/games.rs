//! Random games on piles in one form, and the way to put a reader to the test on a proof.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::clause::assert_functions_explained;
use super::markdown::{Block, Section, sections};
use crate::common::brute::{Options, Worth};
use crate::common::finite::Position;
use crate::common::{Run, prove_with_input, two_piles};

type Moves = dyn Fn(&Position) -> Options<Position>;

pub struct Game {
    pub rules: String,
    /// The piles, then the memories, which start at 0. None for heaps.
    pub names: &'static [&'static str],
    pub piles: usize,
    /// A label lists the ways in which a proof may name the move, with `|` between them.
    pub options: Box<Moves>,
}

type Move = (&'static str, fn(&[i64]) -> i64, fn(&[i64], i64) -> Vec<i64>, &'static str);

/// The rule after `k in`, the greatest `k`, what `k` leaves, and the move in words.
const ONE_PILE: [Move; 6] = [
    ("1..1: n -= k", |_| 1, |n, k| vec![n[0] - k], "take # from n"),
    ("1..2: n -= k", |_| 2, |n, k| vec![n[0] - k], "take # from n"),
    ("1..n / 2: n -= k", |n| n[0] / 2, |n, k| vec![n[0] - k], "take # from n"),
    ("1..1: n -= 2", |_| 1, |n, _| vec![n[0] - 2], "take 2 from n"),
    ("1..min(n, 1): n = n / 2", |n| n[0].min(1), |n, _| vec![n[0] / 2], ""),
    ("1..min(n, 1): n = n / 4", |n| n[0].min(1), |n, _| vec![n[0] / 4], ""),
];
const TWO_PILES: [Move; 6] = [
    ("1..a: a -= k", |h| h[0], |h, k| vec![h[0] - k, h[1]], "take # from a"),
    ("1..b: b -= k", |h| h[1], |h, k| vec![h[0], h[1] - k], "take # from b"),
    ("1..2: a -= k", |_| 2, |h, k| vec![h[0] - k, h[1]], "take # from a"),
    ("1..2: b -= k", |_| 2, |h, k| vec![h[0], h[1] - k], "take # from b"),
    ("1..1: b -= k", |_| 1, |h, k| vec![h[0], h[1] - k], "take # from b"),
    ("1..1: a -= k, b -= k", |_| 1, |h, k| vec![h[0] - k, h[1] - k], "take # from a and # from b"),
];

impl Game {
    /// Plain taking and halving, which is what most short theorems are about.
    pub fn plain(rng: &mut fastrand::Rng, piles: usize) -> Game {
        let (names, all): (&[&str], _) =
            if piles == 1 { (&["n"], ONE_PILE) } else { (&["a", "b"], TWO_PILES) };
        let count = rng.usize(piles..=piles + 1);
        let moves = rng.choose_multiple(all, count);
        let stuck = rng.choice(["previous wins", "previous wins", "next wins"]).unwrap();
        let mut rules = String::from_iter(names.iter().map(|name| format!("pile {name}\n")));
        rules.extend(
            moves.iter().enumerate().map(|(at, it)| format!("move go{at} k in {}\n", it.0)),
        );
        let options = move |(sizes, first): &Position| {
            let mut found = Vec::new();
            for (at, (_, most, play, words)) in moves.iter().enumerate() {
                for k in (1..=most(sizes)).filter(|k| play(sizes, *k).iter().all(|it| *it >= 0)) {
                    let words = words.replace('#', &k.to_string());
                    let amount =
                        if moves.len() == 1 { format!("|{k}|take {k}") } else { String::new() };
                    found.push((format!("go{at} {k}|{words}{amount}"), (play(sizes, k), !first)));
                }
            }
            if found.is_empty() {
                Options::Over(Worth::of_result(stuck, *first))
            } else {
                Options::Moves(found)
            }
        };
        Game { rules: format!("{rules}stuck: {stuck}"), names, piles, options: Box::new(options) }
    }

    /// With guards, endings, memory and players whose moves differ.
    pub fn linear(rng: &mut fastrand::Rng) -> Game {
        let game = two_piles::Game::invent(rng);
        let names: &[&str] = if game.remembers { &["a", "b", "m"] } else { &["a", "b"] };
        let rules = game.to_string();
        let options = move |(at, first): &Position| match game.options(&(
            at[0],
            at[1],
            at.get(2).copied().unwrap_or(0),
            *first,
        )) {
            Options::Over(worth) => Options::Over(worth),
            Options::Moves(moves) => Options::Moves(Vec::from_iter(moves.into_iter().map(
                |(label, (a, b, m, first))| (label, ([a, b, m][..at.len()].to_vec(), first)),
            ))),
        };
        Game { rules, names, piles: 2, options: Box::new(options) }
    }

    /// What the move with this printed name leaves. Two moves may share a name if they do the same.
    pub fn play(&self, from: &Position, printed: &str) -> Position {
        let Options::Moves(moves) = (self.options)(from) else { panic!("{from:?} has no move") };
        let mut named =
            moves.into_iter().filter(|(label, _)| is_named(label, printed)).map(|it| it.1);
        let left = named.next().unwrap_or_else(|| panic!("{printed:?} is not legal at {from:?}"));
        assert!(named.all(|other| other == left), "{printed:?} names two moves at {from:?}");
        left
    }
}

pub fn is_named(label: &str, printed: &str) -> bool {
    label.split('|').any(|name| name == printed.trim_matches('`'))
}

/// Gives the reader the proof, and shows it if the reader fails. False if there is no proof within
/// the limits that the options set.
pub fn study(rules: &str, options: &str, read: impl FnOnce(&[Section])) -> bool {
    let arguments =
        Vec::from_iter(["-", "--emit", "markdown"].into_iter().chain(options.split_whitespace()));
    study_output(&prove_with_input(&arguments, rules), read)
}

pub fn study_output(run: &Run, read: impl FnOnce(&[Section])) -> bool {
    if run.code == 3 {
        return false;
    }
    let proof = run.success();
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        assert_functions_explained(proof);
        read(&sections(proof));
    }));
    assert!(outcome.is_ok(), "{}:\n{proof}", run.command);
    true
}

/// The blocks under this heading; none if there is no such section.
pub fn under<'a>(proof: &'a [Section], heading: &str) -> &'a [Block] {
    proof.iter().find(|section| section.heading == heading).map_or(&[], |section| &section.blocks)
}

/// What stands between the first `opening` and the next `closing`.
pub fn between<'a>(text: &'a str, opening: &str, closing: &str) -> Option<&'a str> {
    Some(text.split_once(opening)?.1.split_once(closing)?.0)
}
