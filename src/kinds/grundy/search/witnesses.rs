//! Names, for every move of an octal code, a move of the rules that does the same.
//!
//! A move of the code is a point: the amount that it takes, and the larger and the smaller of the
//! heaps that it leaves. Formulas for the rules' variables are fitted near a point that has none yet,
//! until the decision procedure finds no such point. An assistant then has only to confirm them.

use std::ops::Range;

use kernel::automata::decide::Decider;
use kernel::automata::formula::{Formula, Linear};
use kernel::automata::moves::Transition;
use kernel::automata::symbolic::{Case, Symbolic, some_case};
use kernel::kinds::grundy::octal::{CLEAR, Code, NUMERATION, SPLIT, TAKE, shapes};
use kernel::term::Comparison;
use kernel::{Game, Int, Label, Limits, Player, Referee};

use crate::kinds::grundy::lone_heap;

/// The arithmetic tactic splits cases on each of these, so they must stay few.
const MOST_WITNESSES: usize = 4;

/// Formulas are fitted only at heaps up to this, whose moves are all listed.
const LARGEST_SAMPLE: i64 = 100_000;
const MOST_DIVISOR: i64 = 4;
const MOST_LABELS: usize = 8;
/// How far from a point a formula is tried, in each direction.
const SPREAD: i64 = 6;

type Point = [i64; 3];

/// Consecutive amounts that may be taken in one way, with moves of the rules that cover them.
pub struct Run {
    pub way: u8,
    pub amounts: Range<usize>,
    pub witnesses: Vec<Witness>,
}

/// A move whose variables are linear in the point, but for a division that must be exact.
pub struct Witness {
    pub rule: usize,
    /// For each variable, the factors of the point's three numbers, and a constant.
    pub numerators: Vec<[i64; 4]>,
    pub divisor: i64,
}

impl Witness {
    fn values(&self, [k, x, y]: Point) -> Option<Vec<Int>> {
        let value = |[a, b, c, constant]: &[i64; 4]| {
            let sum = a * k + b * x + c * y + constant;
            (sum % self.divisor == 0).then(|| Int::from(sum / self.divisor))
        };
        self.numerators.iter().map(value).collect()
    }

    /// That the move of the rules is this one, and leaves what the point says.
    fn is(&self, step: &Transition) -> Formula {
        let named = step.values.iter().zip(&self.numerators).map(|(value, numerator)| {
            let term = |sum: Linear, var: usize| sum.plus(numerator[var], &Linear::var(var));
            value.times(self.divisor).equals(&(0..3).fold(Linear::constant(numerator[3]), term))
        });
        let size = |place: usize| step.next.get(place).cloned().unwrap_or(Linear::constant(0));
        let leaves = |a, b| size(a).equals(&Linear::var(1)).and(&size(b).equals(&Linear::var(2)));
        match step.rule == self.rule {
            true => Formula::all(named).and(&leaves(0, 1).or(&leaves(1, 0))),
            false => Formula::Constant(false),
        }
    }
}

/// `None` unless every move of the code is proved to be covered, by at most `most_runs` for each
/// way. No rule may leave three sizes.
pub fn runs(game: &Game, code: &Code, most_runs: usize, limits: &Limits) -> Option<Vec<Run>> {
    let heap = Linear::var(0).plus(1, &Linear::var(1)).plus(1, &Linear::var(2));
    let moves =
        Symbolic::new(game, NUMERATION, vec![heap], Player::First, 3, limits).moves().ok()?;
    let mut search = Search {
        moves,
        decider: Decider::new(NUMERATION, limits),
        referee: Referee::new(game, limits),
    };
    let mut runs = Vec::new();
    for (way, shape) in shapes() {
        for amounts in Vec::from_iter(code.amounts(way)).chunk_by(|a, b| a + 1 == *b) {
            match search.cover(way, &shape, amounts[0]..amounts[0] + amounts.len()) {
                Some(run) => runs.push(run),
                None if (2..=most_runs).contains(&amounts.len()) => {
                    for &amount in amounts {
                        runs.push(search.cover(way, &shape, amount..amount + 1)?);
                    }
                }
                None => return None,
            }
            if runs.iter().filter(|run| run.way == way).count() > most_runs {
                return None;
            }
        }
    }
    Some(runs)
}

struct Search<'g> {
    /// From the heap that is the sum of the variables 0, 1 and 2, which are the point.
    moves: Vec<Case<Transition>>,
    decider: Decider,
    referee: Referee<'g>,
}

impl Search<'_> {
    fn cover(&mut self, way: u8, shape: &Formula, amounts: Range<usize>) -> Option<Run> {
        let [low, high] = [amounts.start, amounts.end - 1].map(Linear::constant);
        let ordered = Linear::var(2).compare(Comparison::AtMost, &Linear::var(1));
        let mut open = Formula::all([Linear::var(0).between(&low, &high), shape.clone(), ordered]);
        let mut run = Run { way, amounts, witnesses: Vec::new() };
        while let Some(point) = self.decider.example(0..3, &open).ok()? {
            if run.witnesses.len() == MOST_WITNESSES {
                return None;
            }
            let small = |at: usize| point[at].to_i64().filter(|size| *size <= LARGEST_SAMPLE);
            let witness = self.fit(&run, [small(0)?, small(1)?, small(2)?])?;
            open = open.and(&some_case(&self.moves, |step| witness.is(step)).not());
            run.witnesses.push(witness);
        }
        Some(run)
    }

    /// Of the formulas that are right at the point, the first that is right at most points near it.
    fn fit(&mut self, run: &Run, point: Point) -> Option<Witness> {
        let mut best: Option<(usize, Witness)> = None;
        let near = near(run, point);
        for (rule, values) in self.labels(point) {
            for divisor in 1..=MOST_DIVISOR {
                let witness = self.through(run, point, rule, &values, divisor);
                let score = near.iter().filter(|at| self.is_right(&witness, **at)).count();
                if score == near.len() {
                    return Some(witness);
                }
                if best.as_ref().is_none_or(|(most, _)| score > *most) {
                    best = Some((score, witness));
                }
            }
        }
        best.map(|(_, witness)| witness)
    }

    /// Extends a move at the point along each direction in turn, by steps of `divisor`.
    fn through(
        &mut self,
        run: &Run,
        at: Point,
        rule: usize,
        values: &[i64],
        divisor: i64,
    ) -> Witness {
        let witness = |slopes: &[Vec<i64>; 3]| {
            let numerator = |(index, value): (usize, &i64)| {
                let [k, x, both] = slopes.each_ref().map(|slope| slope[index]);
                [k, x, both - x, divisor * value - k * at[0] - x * at[1] - (both - x) * at[2]]
            };
            Witness {
                rule,
                numerators: values.iter().enumerate().map(numerator).collect(),
                divisor,
            }
        };
        let mut slopes = [(); 3].map(|()| vec![0; values.len()]);
        for (axis, direction) in DIRECTIONS.into_iter().enumerate() {
            let line = (1..=SPREAD).map(|steps| along(at, direction, steps * divisor));
            let line: Vec<Point> = line.take_while(|point| run.holds(*point)).collect();
            let labels = line.first().map(|next| self.labels(*next)).unwrap_or_default();
            let mut most = 0;
            for (_, next) in labels.into_iter().filter(|(other, _)| *other == rule) {
                let mut tried = slopes.clone();
                tried[axis] = next.iter().zip(values).map(|(a, b)| a - b).collect();
                let tried_move = witness(&tried);
                let score = line.iter().filter(|point| self.is_right(&tried_move, **point)).count();
                if score > most {
                    (most, slopes) = (score, tried);
                }
            }
        }
        if run.way != SPLIT {
            slopes[2] = slopes[1].clone();
        }
        witness(&slopes)
    }

    /// Some moves of the rules that do what the point says, each as its rule and its values.
    fn labels(&mut self, point: Point) -> Vec<(usize, Vec<i64>)> {
        let (mut labels, left) = (Vec::new(), left_at(point));
        let listed = self.referee.expand(&lone_heap(point.iter().sum::<i64>().into()), |step| {
            if labels.len() < MOST_LABELS && step.next.values == left {
                // Small enough that no product with a point overflows.
                let small = |value: &Int| value.to_i64().filter(|_| value.bits() < 32);
                let values: Option<Vec<i64>> = step.values.iter().map(small).collect();
                labels.extend(values.map(|values| (step.rule, values)));
            }
        });
        listed.map_or(Vec::new(), |_| labels)
    }

    fn is_right(&mut self, witness: &Witness, point: Point) -> bool {
        let heap = Int::from(point.iter().sum::<i64>());
        witness.values(point).is_some_and(|values| {
            let label = Label { rule: witness.rule, values, heap: Some(heap.clone()) };
            let next = self.referee.play(&lone_heap(heap), &label);
            matches!(next, Ok(Some(next)) if next.values == left_at(point))
        })
    }
}

impl Run {
    fn holds(&self, [k, x, y]: Point) -> bool {
        let way = [CLEAR, TAKE, SPLIT][left_at([k, x, y]).len()];
        way == self.way && usize::try_from(k).is_ok_and(|k| self.amounts.contains(&k))
    }
}

/// None of these makes the smaller heap the larger.
const DIRECTIONS: [Point; 3] = [[1, 0, 0], [0, 1, 0], [0, 1, 1]];

fn along(point: Point, direction: Point, steps: i64) -> Point {
    [0, 1, 2].map(|axis| point[axis] + steps * direction[axis])
}

fn near(run: &Run, point: Point) -> Vec<Point> {
    let spread = |points: Vec<Point>, direction: Point| {
        let line = |at: Point| (0..SPREAD).map(move |steps| along(at, direction, steps));
        points.into_iter().flat_map(line).filter(|at| run.holds(*at)).collect()
    };
    DIRECTIONS.into_iter().fold(vec![point], spread)
}

fn left_at([_, x, y]: Point) -> Vec<Int> {
    [x, y].into_iter().filter(|size| *size > 0).map(Int::from).collect()
}
