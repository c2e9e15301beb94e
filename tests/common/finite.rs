//! Games with a finite graph, as data: printed as rules for `prove`, and played here directly.

use std::fmt;

use serde_json::Value;

use super::brute::{self, Options, Solved, Worth};
use super::random::RESULTS;

/// Two piles `a` and `b` and a memory `m`, or heaps. No move makes a pile or heap pass `cap`.
pub struct Game {
    pub heaps: bool,
    pub cap: i64,
    /// The memory starts at 0, runs from this over three values, and is set by every move.
    pub memory: Option<i64>,
    pub moves: Vec<Move>,
    /// The game is over when the piles add up to the number.
    pub endings: Vec<(i64, &'static str)>,
    pub stuck: &'static str,
}

/// A choice of `k` from 1 to `most`.
pub struct Move {
    pub effect: Effect,
    pub most: i64,
    pub guard: Guard,
}

#[derive(Clone, Copy)]
pub enum Effect {
    /// Adds these multiples of `k` to the piles.
    Add(i64, i64),
    Swap,
    Multiply,
    /// The rest are for heaps. This one adds a multiple of `k`.
    Resize(i64),
    Split,
    /// Takes one, and leaves `k - 1` and the rest.
    Knock,
}

#[derive(Clone, Copy)]
pub enum Guard {
    None,
    FirstToMove(bool),
    /// `k` plus the first pile, or the heap, is no multiple of this.
    Indivisible(i64),
    Square,
    Remembered,
}

/// The numbers as a certificate lists them, and whether the first player is to move.
pub type Position = (Vec<i64>, bool);

impl Game {
    pub fn invent(rng: &mut fastrand::Rng, heaps: bool, cap: i64) -> Game {
        use Effect::*;
        let effects: &[Effect] = match (heaps, rng.u8(..3)) {
            (true, 0) => &[Resize(-1), Resize(-2), Resize(1), Resize(0)],
            (true, _) => &[Resize(-1), Split, Knock],
            (false, 0) => &[Add(-1, 0), Add(0, -1), Add(-1, -1), Add(-2, 1)],
            (false, 1) => &[Add(1, 0), Add(0, 1), Add(1, 2), Multiply],
            (false, _) => &[Add(-1, 0), Add(0, -1), Add(-1, 1), Add(1, -1), Add(0, 1), Swap],
        };
        let memory = (!heaps && rng.bool()).then(|| rng.i64(-2..1));
        let mut guards = vec![Guard::None, Guard::None, Guard::Square];
        guards.extend([2, 3].map(Guard::Indivisible));
        guards.extend(memory.map(|_| Guard::Remembered));
        if rng.u8(..3) == 0 {
            guards.extend([true, false].map(Guard::FirstToMove));
        }
        let moves = Vec::from_iter((0..rng.u8(2..5)).map(|_| Move {
            effect: *rng.choice(effects).unwrap(),
            most: rng.choice([1, 2, 3, cap]).unwrap(),
            guard: *rng.choice(&guards).unwrap(),
        }));
        let endings = 0..if heaps { 0 } else { rng.u8(..3) };
        let endings =
            endings.map(|_| (rng.i64(0..2 * cap), rng.choice(RESULTS).unwrap())).collect();
        let any = rng.choice(RESULTS).unwrap();
        let stuck = rng.choice(["previous wins", "previous wins", "next wins", any]).unwrap();
        Game { heaps, cap, memory, moves, endings, stuck }
    }

    pub fn start(&self, sizes: &[i64]) -> Position {
        (self.tidy(sizes.iter().copied().chain(self.memory.map(|_| 0)).collect()), true)
    }

    pub fn solve(&self, starts: impl IntoIterator<Item = Position>) -> Solved<Position> {
        brute::solve(starts, |position| self.options(position))
    }

    fn tidy(&self, mut values: Vec<i64>) -> Vec<i64> {
        if self.heaps {
            values.retain(|size| *size != 0);
            values.sort_by_key(|size| -size);
        }
        values
    }

    fn options(&self, (values, first): &Position) -> Options<Position> {
        let over = |result| Options::Over(Worth::of_result(result, *first));
        if let Some((_, result)) = self.endings.iter().find(|end| end.0 == values[0] + values[1]) {
            return over(result);
        }
        let mut moves = Vec::new();
        let places = 0..if self.heaps { values.len() } else { 1 };
        for at in places.filter(|at| *at == 0 || values[at - 1] != values[*at]) {
            let from = if self.heaps { format!(" from {}", values[at]) } else { String::new() };
            for (index, rule) in self.moves.iter().enumerate() {
                for k in (1..=rule.most).filter(|k| rule.allows(values, at, *k, *first)) {
                    let next = self.play(rule.effect, values, at, k);
                    moves.extend(next.map(|next| (format!("go{index} {k}{from}"), (next, !first))));
                }
            }
        }
        if moves.is_empty() { over(self.stuck) } else { Options::Moves(moves) }
    }

    fn play(&self, effect: Effect, values: &[i64], at: usize, k: i64) -> Option<Vec<i64>> {
        let n = values[at];
        let mut left = match effect {
            Effect::Add(a, b) => vec![n + a * k, values[1] + b * k],
            Effect::Swap => vec![values[1], n],
            Effect::Multiply => vec![n * (k + 1), values[1]],
            Effect::Resize(by) => vec![n + by * k],
            Effect::Split if k < n => vec![k, n - k],
            Effect::Split => return None,
            Effect::Knock => vec![k - 1, n - k],
        };
        if !left.iter().all(|size| (0..=self.cap).contains(size)) {
            return None;
        }
        if self.heaps {
            left.extend(values[..at].iter().chain(&values[at + 1..]));
        }
        left.extend(self.memory.map(|least| least + k % 3));
        Some(self.tidy(left))
    }

    /// Holds what each row of a finite certificate says against brute force.
    pub fn audit(&self, proof: &Value) -> Result<(), String> {
        let rows = proof["finite"]["positions"].as_array().unwrap().iter();
        let rows = Vec::from_iter(rows.map(|row| {
            let (position, claim) = row.as_str().unwrap().split_once(": ").unwrap();
            let values = position.split(' ').filter_map(|word| word.parse().ok()).collect();
            ((values, !position.ends_with("second")), claim)
        }));
        let solved = self.solve(rows.iter().map(|(position, _)| position.clone()));
        let complete = proof["finite"]["complete"] == true;
        let false_row = rows.iter().find(|(at, claim)| !holds(&solved, at, claim, complete));
        false_row.map_or(Ok(()), |row| Err(format!("{row:?} is false")))
    }
}

fn holds(solved: &Solved<Position>, position: &Position, claim: &str, complete: bool) -> bool {
    let (claim, label) = claim.split_once(" by ").unwrap_or((claim, ""));
    let (status, rank) = claim.split_once(" in ").unwrap_or((claim, ""));
    let (least, most) = match status {
        "won" => (Worth::Win, Worth::Win),
        "lost" => (Worth::Loss, Worth::Loss),
        "drawn" => (Worth::Draw, Worth::Draw),
        "not lost" => (Worth::Draw, Worth::Win),
        _ => (Worth::Loss, Worth::Draw),
    };
    let (rank, length) = (rank.parse::<u64>().ok(), solved.length(position));
    let keeps = |(legal, next): &(String, Position)| {
        legal == label && solved.worth(next).for_opponent() >= least
    };
    let answered = match solved.options(position) {
        Options::Moves(moves) => least == Worth::Loss || moves.iter().any(keeps),
        Options::Over(_) => label.is_empty(),
    };
    let ranked = if complete { rank == length } else { rank.is_none() || rank >= length };
    (least..=most).contains(&solved.worth(position)) && answered && ranked
}

impl Move {
    fn allows(&self, values: &[i64], at: usize, k: i64, first: bool) -> bool {
        match self.guard {
            Guard::None => true,
            Guard::FirstToMove(wanted) => first == wanted,
            Guard::Indivisible(by) => (values[at] + k) % by != 0,
            Guard::Square => k.isqrt().pow(2) == k,
            Guard::Remembered => k != values[2].abs(),
        }
    }
}

/// The rules, with no start.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cap, pile) = (self.cap, if self.heaps { "n" } else { "a" });
        writeln!(f, "{}", if self.heaps { "heaps n" } else { "pile a\npile b" })?;
        if let Some(least) = self.memory {
            writeln!(f, "memory m in {least}..{} = 0", least + 2)?;
        }
        for (index, Move { effect, most, guard }) in self.moves.iter().enumerate() {
            let (room, effect) = match effect {
                Effect::Add(a, b) => (
                    format!("max(a + {a} * k, b + {b} * k) <= {cap}"),
                    format!("a += {a} * k, b += {b} * k"),
                ),
                Effect::Swap => ("k > 0".into(), "a = b, b = a".into()),
                Effect::Multiply => (format!("a * (k + 1) <= {cap}"), "a *= k + 1".into()),
                Effect::Resize(by) => (format!("n + {by} * k <= {cap}"), format!("n += {by} * k")),
                Effect::Split => ("k < n".into(), "leave k, n - k".into()),
                Effect::Knock => ("k > 0".into(), "leave k - 1, n - k".into()),
            };
            let guard = match guard {
                Guard::None => String::new(),
                Guard::FirstToMove(true) => " and turn == first".into(),
                Guard::FirstToMove(false) => " and turn == second".into(),
                Guard::Indivisible(by) => format!(" and ({pile} + k) % {by} != 0"),
                Guard::Square => " and is_square(k)".into(),
                Guard::Remembered => " and k != abs(m)".into(),
            };
            let memory =
                self.memory.map_or(String::new(), |least| format!(", m = {least} + k % 3"));
            writeln!(f, "move go{index} k in 1..{most} if {room}{guard}: {effect}{memory}")?;
        }
        for (total, result) in &self.endings {
            writeln!(f, "end if a + b == {total}: {result}")?;
        }
        writeln!(f, "stuck: {}", self.stuck)
    }
}
