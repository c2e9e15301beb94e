//! Small positions of a game, for several values of its free params, solved by brute force.

use kernel::term::{Cond, Num};
use kernel::{End, Evaluator, Failure, Game, Int, Limit, Limits, Position, Referee, Value};
use rustc_hash::FxHashMap;

use super::points::Points;
use crate::solve::cube::shell;
use crate::solve::retrograde::{self, Id, Score, UNDECIDED};

/// The most values that a move may choose, and the largest number in a sample.
pub const MOST_CHOICES: usize = 4;
const LARGEST: i64 = 1 << 24;

/// How large a sample may be.
#[derive(Clone, Copy)]
pub struct Size {
    pub side: usize,
    pub points: usize,
    pub moves: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Edge {
    pub rule: usize,
    pub values: [i32; MOST_CHOICES],
    pub to: usize,
}

#[derive(Clone)]
pub struct Point {
    /// Which of the sample's games it is in.
    pub game: usize,
    pub position: Position,
    /// The values of the variables that a reply may read beside the position.
    pub locals: Vec<Int>,
    pub is_start: bool,
    pub end: Option<End>,
    pub moves: Vec<Edge>,
    /// `None` if it is drawn, or too near the edge of the sample to tell.
    pub value: Option<Value>,
}

pub struct Sample {
    /// The game, for each choice of the free params.
    pub games: Vec<Game>,
    pub points: Vec<Point>,
    /// All starts with no pile larger than this are in it.
    pub side: usize,
    pub limits: Limits,
}

pub fn narrow(value: &Int) -> Option<i32> {
    value.to_i64().filter(|it| it.abs() < LARGEST).map(|it| it as i32)
}

impl Point {
    pub fn new(game: usize, position: Position) -> Point {
        Point {
            game,
            position,
            locals: Vec::new(),
            is_start: false,
            end: None,
            moves: Vec::new(),
            value: None,
        }
    }
}

impl Edge {
    pub fn new(rule: usize, values: &[Int], to: usize) -> Option<Edge> {
        let mut edge = Edge { rule, values: [0; MOST_CHOICES], to };
        for (index, value) in values.iter().enumerate() {
            *edge.values.get_mut(index)? = narrow(value)?;
        }
        Some(edge)
    }
}

impl Sample {
    pub fn new(games: Vec<Game>, size: Size, limits: &Limits) -> Result<Sample, Failure> {
        let limits = Limits { choices: limits.choices.min(100_000), ..*limits };
        let share =
            Size { points: size.points / games.len(), moves: size.moves / games.len(), ..size };
        let (mut points, mut side) = (Vec::new(), size.side);
        for (index, game) in games.iter().enumerate() {
            side = side.min(explore(game, index, share, &limits, &mut points)?);
        }
        limits.allow(Limit::Positions, points.len())?;
        let score = |point: &Point| {
            point.end.map_or(UNDECIDED, |end| Score { value: end.value, length: 0 })
        };
        let moves = |id: Id| points[id as usize].moves.iter().map(|edge| edge.to as Id);
        let scores = retrograde::solve(moves, points.iter().map(score).collect());
        for (point, score) in points.iter_mut().zip(scores) {
            point.value = Some(score.value).filter(|value| *value != Value::Draw);
        }
        Ok(Sample { games, points, side, limits })
    }

    /// Its starts alone, without their moves.
    pub fn starts(&self) -> Sample {
        let starts = self.points.iter().filter(|it| it.is_start && it.value.is_some());
        let points = starts.map(|it| Point {
            moves: Vec::new(),
            position: it.position.clone(),
            locals: Vec::new(),
            ..*it
        });
        Sample { games: self.games.clone(), points: points.collect(), ..*self }
    }

    pub fn such_that(&self, test: impl Fn(&Point) -> bool) -> Points {
        self.points.iter().map(test).collect()
    }

    /// `None` if it is in error, or too large, at some point.
    pub fn values(&self, number: &Num) -> Option<Vec<i32>> {
        let bound =
            Vec::from_iter(self.games.iter().map(|game| number.clone().bound(&game.params)));
        self.each(|evaluator, game| narrow(&evaluator.number(&bound[game]).ok()?)).collect()
    }

    /// It does not hold where it is in error.
    pub fn holds(&self, condition: &Cond) -> Points {
        let bound =
            Vec::from_iter(self.games.iter().map(|game| condition.clone().bound(&game.params)));
        self.each(|evaluator, game| evaluator.truth(&bound[game]).ok())
            .map(|it| it == Some(true))
            .collect()
    }

    fn each<T>(
        &self,
        mut evaluate: impl FnMut(&mut Evaluator, usize) -> Option<T>,
    ) -> impl Iterator<Item = Option<T>> {
        let mut evaluator = Evaluator::new(&"".into(), &self.limits);
        self.points.iter().map(move |point| {
            evaluator.enter(&point.position.values, point.position.turn).ok()?;
            evaluator.locals.clone_from(&point.locals);
            evaluate(&mut evaluator, point.game)
        })
    }
}

/// Adds ever larger starts, with all that they reach nearby, until the sample is full. It returns
/// the largest pile up to which all starts are in.
fn explore(
    game: &Game,
    index: usize,
    size: Size,
    limits: &Limits,
    points: &mut Vec<Point>,
) -> Result<usize, Failure> {
    let (mut referee, mut numbers) = (Referee::new(game, limits), FxHashMap::default());
    let (first, mut moves, mut waiting) = (points.len(), 0, Vec::new());
    let mut number = |position: &Position, points: &mut Vec<Point>, waiting: &mut Vec<usize>| {
        numbers.get(position).copied().unwrap_or_else(|| {
            numbers.insert(position.clone(), points.len());
            waiting.push(points.len());
            points.push(Point::new(index, position.clone()));
            points.len() - 1
        })
    };
    for side in 0..=size.side {
        for (tried, sizes) in shell(game.pile_slots(), side).enumerate() {
            if tried > 4 * size.points {
                return Ok(side.saturating_sub(1));
            }
            if let Some(start) = referee.start(&sizes)? {
                let start = number(&start, points, &mut waiting);
                points[start].is_start = true;
            }
        }
        let (near, mut far) = (Int::from(3 * side * game.pile_slots() + 100), Vec::new());
        while let Some(at) = waiting.pop() {
            if points.len() - first > 2 * size.points
                || moves > 2 * size.moves
                || referee.work() > 40 * size.moves as u64
            {
                return Ok(side.saturating_sub(1));
            }
            let position = points[at].position.clone();
            if position.values.iter().any(|it| it.abs() > near)
                && referee.ending(&position)?.is_none()
            {
                far.push(at);
                continue;
            }
            let mut edges = Vec::new();
            points[at].end = referee.expand(&position, |step| {
                edges.push(Edge::new(
                    step.rule,
                    step.values,
                    number(step.next, points, &mut waiting),
                ));
            })?;
            moves += edges.len();
            points[at].moves = edges.into_iter().collect::<Option<_>>().unwrap_or_default();
        }
        waiting = far;
        if points.len() - first > size.points
            || moves > size.moves
            || referee.work() > 20 * size.moves as u64
        {
            return Ok(side);
        }
    }
    Ok(size.side)
}
