//! Right strategies with random slips, against a naive follower that shares nothing with the product.

use std::collections::HashSet;

use super::strategies::{check, play_length};
use crate::common::random::seeds;

/// A pile `a`, and a second pile or a memory `b`.
type Place = (i64, i64);

struct Family {
    rules: &'static str,
    starts: Place,
    /// The legal moves, given whether the first player is to move.
    moves: fn(Place, bool) -> Vec<(String, Place)>,
    misere: bool,
    /// Where the player to move loses, as a condition and as a function.
    lost: (&'static str, fn(Place, bool) -> bool),
}

fn takes((a, b): Place, most: i64) -> Vec<(String, Place)> {
    (1..=most.min(a)).map(|k| (format!("take {k}"), (a - k, b))).collect()
}

const FAMILIES: [Family; 5] = [
    Family {
        rules: "memory b in 0..0 = 0\nmove take k in 1..3: a -= k\nstuck: next wins",
        starts: (20, 0),
        moves: |at, _| takes(at, 3),
        misere: true,
        lost: ("a % 4 == 1", |(a, _), _| a % 4 == 1),
    },
    Family {
        rules: "memory b in 0..1 = 0\nmove take k in 1..2: a -= k\nmove pass if b == 0: b = 1",
        starts: (20, 0),
        moves: |(a, b), _| {
            takes((a, b), 2).into_iter().chain((b == 0).then(|| ("pass".into(), (a, 1)))).collect()
        },
        misere: false,
        lost: ("(a + b) % 3 == 1", |(a, b), _| (a + b) % 3 == 1),
    },
    Family {
        rules: "memory b in 0..0 = 0\nmove take k in 1..3 if k < 3 or turn == first: a -= k",
        starts: (20, 0),
        moves: |at, first| takes(at, if first { 3 } else { 2 }),
        misere: false,
        lost: ("a == 0 or (turn == second and a >= 3)", |(a, _), first| a == 0 || !first && a >= 3),
    },
    Family {
        rules: "pile b = START\nmove take k in 1..a: a -= k\nmove other k in 1..b: b -= k",
        starts: (7, 7),
        moves: |(a, b), _| {
            let others = (1..=b).map(|k| (format!("other {k}"), (a, b - k)));
            takes((a, b), a).into_iter().chain(others).collect()
        },
        misere: false,
        lost: ("a == b", |(a, b), _| a == b),
    },
    Family {
        rules: "memory b in 0..0 = 0\nmove take k in 1..a / 2: a -= k",
        starts: (20, 0),
        moves: |at, _| takes(at, at.0 / 2),
        misere: false,
        lost: ("is_power(a + 1, 2) or a * a == 0", |(a, _), _| a & (a + 1) == 0),
    },
];

/// The right `safe` line, with one size left out, one put in, and a move prescribed at some sizes.
struct Mutant<'a> {
    family: &'a Family,
    claims_first: bool,
    dropped: i64,
    added: i64,
    /// Take this many where `a % 7` is that.
    play: (i64, i64),
}

impl Mutant<'_> {
    fn text(&self) -> String {
        let Mutant { family, dropped, added, play: (count, residue), .. } = self;
        let claim = if self.claims_first { "first" } else { "second" };
        format!(
            "claim {claim} wins\nsafe if ({}) and a != {dropped}\nsafe if a == {added}
play take {count} if a % 7 == {residue}",
            family.lost.0
        )
    }

    fn may_leave(&self, at: Place) -> bool {
        let (family, first) = (self.family, !self.claims_first);
        (family.lost.1)(at, first) && at.0 != self.dropped
            || at.0 == self.added
            || !family.misere && (family.moves)(at, first).is_empty()
    }

    /// The length of the shortest play that breaks the strategy. All these games end.
    fn refutation(&self, start: Place) -> Option<usize> {
        let (mut layer, mut length) = (HashSet::from([start]), 0);
        while !layer.is_empty() {
            let (first, mut next) = (length % 2 == 0, HashSet::new());
            let ours = first == self.claims_first;
            for at in layer {
                let mut moves = (self.family.moves)(at, first);
                if moves.is_empty() && ours == self.family.misere {
                    continue;
                }
                if ours {
                    let (free, named) = (at.0 % 7 != self.play.1, format!("take {}", self.play.0));
                    moves
                        .retain(|(label, left)| (free || *label == named) && self.may_leave(*left));
                }
                if moves.is_empty() {
                    return Some(length);
                }
                next.extend(moves.into_iter().map(|(_, left)| left));
            }
            (layer, length) = (next, length + 1);
        }
        None
    }
}

#[test]
fn verdicts_and_shortest_plays_agree_with_a_naive_follower() {
    let mut verdicts = HashSet::new();
    for seed in seeds(40) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let family = &FAMILIES[seed as usize % FAMILIES.len()];
        let start = (rng.i64(0..=family.starts.0), rng.i64(0..=family.starts.1));
        let mut slip = |below| if rng.u8(..3) == 0 { rng.i64(0..below) } else { -1 };
        let (dropped, added, residue) = (slip(start.0 + 1), slip(start.0 + 1), slip(7));
        let claims_first = (family.lost.1)(start, true) == (rng.u8(..10) == 0);
        let mutant =
            Mutant { family, claims_first, dropped, added, play: (rng.i64(1..4), residue) };
        let rules = format!(
            "pile a = {}\n{}",
            start.0,
            family.rules.replace("START", &start.1.to_string())
        );
        let run = check(&rules, mutant.text(), &["--emit", "json"]);
        let context = format!("seed {seed}\n{rules}\n{}\n{run}", mutant.text());
        let expected = mutant.refutation(start);
        assert_eq!(run.code, i32::from(expected.is_some()), "{context}");
        assert_eq!(expected.map(|_| play_length(&run)), expected, "{context}");
        verdicts.insert(run.code);
    }
    assert_eq!(verdicts.len(), 2, "both verdicts are tried");
}
