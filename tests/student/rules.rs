//! The rules in words: any condition, and the amounts that a move allows.

use std::rc::Rc;

use fastrand::Rng;

use super::clause::{Claim, Names};
use super::formula::{Number, call};
use super::games::{between, study};
use super::markdown::{Block, Section};
use crate::common::finite::Position;
use crate::common::random::seeds;

const PILES: &str = "pile a = 0\npile b = 0\nmove x: a -= 1\nmove y: b -= 1";

fn positions() -> impl Iterator<Item = Position> {
    (0..2 * 13 * 13).map(|it| (vec![it / 2 / 13, it / 2 % 13], it % 2 == 0))
}

fn prose(proof: &[Section]) -> String {
    let lines = proof[0].blocks.iter().map(|block| match block {
        Block::Paragraph(text) => text.clone(),
        Block::List(items) => items.join(" "),
        _ => String::new(),
    });
    Vec::from_iter(lines).join(" ")
}

/// A number that is never negative, as the rules spell it and as it is worked out here.
fn number(rng: &mut Rng, depth: u8) -> (String, Number) {
    if depth == 0 || rng.u8(..4) == 0 {
        let (slot, value) = (rng.usize(..5) / 2, rng.i64(1..5));
        let text = ["a", "b"].get(slot).map_or(value.to_string(), |name| name.to_string());
        return (text, Rc::new(move |at| at.0.get(slot).copied().unwrap_or(value)));
    }
    let ((x, f), (y, g), by) = (number(rng, depth - 1), number(rng, depth - 1), rng.i64(2..4));
    match rng.usize(..12) {
        0 | 1 => (format!("({x} + {y})"), Rc::new(move |at| f(at) + g(at))),
        2 => (format!("abs({x} - {y})"), Rc::new(move |at| (f(at) - g(at)).abs())),
        3 => (format!("({x} * {y})"), Rc::new(move |at| f(at) * g(at))),
        4 => (format!("({x} / {by})"), Rc::new(move |at| f(at) / by)),
        5 => (format!("(({x} - {y}) % {by})"), Rc::new(move |at| (f(at) - g(at)).rem_euclid(by))),
        6 => (format!("power_part({x}, {by})"), call("power_part", vec![f, Rc::new(move |_| by)])),
        7 => (format!("sum(digits({x}))"), call("digit sum", vec![f])),
        8 => {
            let name = rng.choice(["isqrt", "fibonacci_part"]).unwrap();
            (format!("{name}({x})"), call(name, vec![f]))
        }
        _ => {
            let name = rng.choice(["min", "max", "xor", "gcd"]).unwrap();
            (format!("{name}({x}, {y})"), call(name, vec![f, g]))
        }
    }
}

fn condition(rng: &mut Rng, depth: u8) -> (String, Claim) {
    if depth > 0 && rng.u8(..3) > 0 {
        let ((p, f), (q, g)) = (condition(rng, depth - 1), condition(rng, depth - 1));
        return match rng.u8(..5) {
            0 => (format!("not ({p})"), Rc::new(move |at| !f(at))),
            1 | 2 => (format!("({p}) and ({q})"), Rc::new(move |at| f(at) && g(at))),
            _ => (format!("({p}) or ({q})"), Rc::new(move |at| f(at) || g(at))),
        };
    }
    // What reads no pile is decided beforehand, and goes unsaid.
    let (x, f) = std::iter::repeat_with(|| number(rng, 2))
        .find(|it| it.0.split(['(', ')', ' ', ',']).any(|word| word == "a"))
        .unwrap();
    let (y, g) = number(rng, 1);
    match rng.u8(..9) {
        0 => (format!("{x} % 3 == 2"), Rc::new(move |at| f(at) % 3 == 2)),
        1 => (format!("{x} % 2 != 0"), Rc::new(move |at| f(at) % 2 != 0)),
        2 => (format!("{x} % 5 in {{0, 3}}"), Rc::new(move |at| [0, 3].contains(&(f(at) % 5)))),
        3 => (format!("{x} not in {{1, 2, 6}}"), Rc::new(move |at| ![1, 2, 6].contains(&f(at)))),
        4 => (format!("is_square({x})"), Rc::new(move |at| f(at).isqrt().pow(2) == f(at))),
        5 => ("turn == second".into(), Rc::new(|at| !at.1)),
        6 => (format!("{x} == {y}"), Rc::new(move |at| f(at) == g(at))),
        7 => (format!("{x} <= {y}"), Rc::new(move |at| f(at) <= g(at))),
        _ => (format!("{x} > {y}"), Rc::new(move |at| f(at) > g(at))),
    }
}

#[test]
fn any_condition_has_one_reading_and_it_is_the_right_one() {
    for seed in seeds(200) {
        let (written, holds) = condition(&mut Rng::with_seed(seed), 2);
        assert!(study(&format!("{PILES}\nend if {written}: draw"), "--method finite", |proof| {
            let prose = prose(proof);
            let read =
                Names(&["a", "b"]).claim(between(&prose, "When ", ", the game ends").unwrap());
            positions().for_each(|at| assert_eq!(read(&at), holds(&at), "at {at:?}"));
        }));
    }
}

#[test]
fn the_words_for_a_move_allow_no_more_than_the_piles_hold() {
    for seed in seeds(40) {
        let rng = &mut Rng::with_seed(seed);
        let (bound, most) = std::iter::repeat_with(|| number(rng, 1))
            .find(|it| it.0.contains(" b") || it.0 == "a")
            .unwrap();
        let (effects, piles) =
            rng.choice([("a -= k", 0..1), ("b -= k", 1..2), ("a -= k, b -= k", 0..2)]).unwrap();
        let rules = format!("{PILES}\nmove z k in 1..{bound}: {effects}");
        assert!(study(&rules, "--method finite", |proof| {
            let (prose, names) = (prose(proof), Names(&["a", "b", "k"]));
            let mut clauses =
                between(&prose, "where k is from 1 to ", ".").unwrap().split(", provided that ");
            let bound = names.number(clauses.next().unwrap());
            let provisos = Vec::from_iter(
                clauses.flat_map(|it| it.split(", and that ")).map(|it| names.claim(it)),
            );
            for ((sizes, first), k) in
                positions().flat_map(|at| (1..15).map(move |k| (at.clone(), k)))
            {
                let is_legal = k <= most(&(sizes.clone(), first))
                    && sizes[piles.clone()].iter().all(|it| k <= *it);
                let at = ([sizes, vec![k]].concat(), first);
                assert_eq!(
                    k <= bound(&at) && provisos.iter().all(|holds| holds(&at)),
                    is_legal,
                    "at {at:?}"
                );
            }
        }));
    }
}
