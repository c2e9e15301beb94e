//! One-pile games as plain data, which print as rules and are played without the product.

use std::fmt;

use super::brute::{self, Options, Solved, Worth};

#[derive(Clone, Debug)]
pub enum Num {
    Const(i64),
    Pile,
    /// The variable `k` of a move.
    Choice,
    /// The memory with this index, named `m0`, `m1` and so on.
    Memory(usize),
    /// One of `+ - * / %`, `min` and `max`.
    Binary(&'static str, Box<Num>, Box<Num>),
    Abs(Box<Num>),
    If(Box<Cond>, Box<Num>, Box<Num>),
}

#[derive(Clone, Debug)]
pub enum Cond {
    /// One of `== != < <= > >=`.
    Compare(&'static str, Num, Num),
    Between(Num, Num, Num),
    FirstToMove,
    Not(Box<Cond>),
    And(Box<Cond>, Box<Cond>),
    Or(Box<Cond>, Box<Cond>),
}

#[derive(Clone, Debug)]
pub struct Move {
    pub name: String,
    /// The ends of the range of `k`.
    pub choices: (Num, Num),
    pub guard: Option<Cond>,
    pub taken: Num,
    pub remembered: Vec<(usize, Num)>,
}

#[derive(Clone, Debug)]
pub struct Game {
    /// The greatest value and the start of each memory.
    pub memory: Vec<(i64, Num)>,
    pub assumption: Option<Cond>,
    pub moves: Vec<Move>,
    /// Results are held as they are written: `next wins`, `draw`.
    pub endings: Vec<(Cond, &'static str)>,
    pub stuck: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub size: i64,
    pub memory: Vec<i64>,
    pub first_to_move: bool,
}

impl Num {
    pub fn with(self, operator: &'static str, right: Num) -> Num {
        Num::Binary(operator, Box::new(self), Box::new(right))
    }

    fn at(&self, position: &Position, k: i64) -> i64 {
        match self {
            Num::Const(value) => *value,
            Num::Pile => position.size,
            Num::Choice => k,
            Num::Memory(index) => position.memory[*index],
            Num::Abs(inner) => inner.at(position, k).abs(),
            Num::If(test, yes, no) => if test.at(position, k) { yes } else { no }.at(position, k),
            Num::Binary(operator, a, b) => {
                let (a, b) = (a.at(position, k), b.at(position, k));
                match *operator {
                    "+" => a + b,
                    "-" => a - b,
                    "*" => a * b,
                    "/" => a.div_euclid(b),
                    "%" => a.rem_euclid(b),
                    "min" => a.min(b),
                    "max" => a.max(b),
                    other => panic!("{other} is not an operator"),
                }
            }
        }
    }
}

impl Cond {
    fn at(&self, position: &Position, k: i64) -> bool {
        let number = |number: &Num| number.at(position, k);
        match self {
            Cond::Between(value, low, high) => {
                (number(low)..=number(high)).contains(&number(value))
            }
            Cond::FirstToMove => position.first_to_move,
            Cond::Not(inner) => !inner.at(position, k),
            Cond::And(a, b) => a.at(position, k) && b.at(position, k),
            Cond::Or(a, b) => a.at(position, k) || b.at(position, k),
            Cond::Compare(comparison, a, b) => match *comparison {
                "==" => number(a) == number(b),
                "!=" => number(a) != number(b),
                "<" => number(a) < number(b),
                "<=" => number(a) <= number(b),
                ">" => number(a) > number(b),
                ">=" => number(a) >= number(b),
                other => panic!("{other} is not a comparison"),
            },
        }
    }
}

impl Move {
    /// `name k in low..high: n -= k`.
    pub fn taking(name: &str, low: i64, high: i64) -> Move {
        let choices = (Num::Const(low), Num::Const(high));
        Move { name: name.into(), choices, guard: None, taken: Num::Choice, remembered: Vec::new() }
    }

    /// A move that takes nothing, and can be made once. The memory records that it was.
    pub fn single_pass(memory: usize) -> Move {
        let guard = Some(Cond::Compare("==", Num::Memory(memory), Num::Const(0)));
        Move { guard, remembered: vec![(memory, Num::Const(1))], ..Move::taking("pass", 0, 0) }
    }

    fn play(&self, position: &Position, k: i64) -> Option<(String, Position)> {
        let size = position.size - self.taken.at(position, k);
        if size < 0 || self.guard.as_ref().is_some_and(|guard| !guard.at(position, k)) {
            return None;
        }
        let mut memory = position.memory.clone();
        for (index, value) in &self.remembered {
            memory[*index] = value.at(position, k);
        }
        let next = Position { size, memory, first_to_move: !position.first_to_move };
        Some((format!("{} {k}", self.name), next))
    }
}

impl Game {
    /// Normal play, with no memory.
    pub fn of(moves: Vec<Move>) -> Game {
        let (memory, endings) = (Vec::new(), Vec::new());
        Game { memory, assumption: None, moves, endings, stuck: "previous wins" }
    }

    /// `None` if the assumption excludes the size.
    pub fn start(&self, size: i64) -> Option<Position> {
        let mut start = Position { size, memory: Vec::new(), first_to_move: true };
        for (_, value) in &self.memory {
            start.memory.push(value.at(&start, 0));
        }
        self.assumption.as_ref().is_none_or(|assumed| assumed.at(&start, 0)).then_some(start)
    }

    /// Solves every start below `end`.
    pub fn solve(&self, end: i64) -> Solved<Position> {
        brute::solve((0..end).filter_map(|size| self.start(size)), |at| self.options(at))
    }

    fn options(&self, position: &Position) -> Options<Position> {
        let over = |result| Options::Over(Worth::of_result(result, position.first_to_move));
        if let Some((_, result)) = self.endings.iter().find(|(test, _)| test.at(position, 0)) {
            return over(result);
        }
        let mut moves = Vec::new();
        for rule in &self.moves {
            let choices = rule.choices.0.at(position, 0)..=rule.choices.1.at(position, 0);
            moves.extend(choices.filter_map(|k| rule.play(position, k)));
        }
        if moves.is_empty() { over(self.stuck) } else { Options::Moves(moves) }
    }
}

impl fmt::Display for Num {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Num::Const(value) => write!(f, "{value}"),
            Num::Pile => write!(f, "n"),
            Num::Choice => write!(f, "k"),
            Num::Memory(index) => write!(f, "m{index}"),
            Num::Binary(name @ ("min" | "max"), a, b) => write!(f, "{name}({a}, {b})"),
            Num::Binary(operator, a, b) => write!(f, "({a} {operator} {b})"),
            Num::Abs(inner) => write!(f, "abs({inner})"),
            Num::If(test, yes, no) => write!(f, "(if {test} then {yes} else {no})"),
        }
    }
}

impl fmt::Display for Cond {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cond::Compare(comparison, a, b) => write!(f, "{a} {comparison} {b}"),
            Cond::Between(value, low, high) => write!(f, "{value} in {low}..{high}"),
            Cond::FirstToMove => write!(f, "turn == first"),
            Cond::Not(inner) => write!(f, "not ({inner})"),
            Cond::And(a, b) => write!(f, "({a} and {b})"),
            Cond::Or(a, b) => write!(f, "({a} or {b})"),
        }
    }
}

/// The rules, with no start.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "pile n")?;
        for (index, (greatest, start)) in self.memory.iter().enumerate() {
            writeln!(f, "memory m{index} in 0..{greatest} = {start}")?;
        }
        self.assumption.iter().try_for_each(|assumed| writeln!(f, "assume {assumed}"))?;
        for Move { name, choices: (low, high), guard, taken, remembered } in &self.moves {
            write!(f, "move {name} k in {low}..{high}")?;
            guard.iter().try_for_each(|guard| write!(f, " if {guard}"))?;
            write!(f, ": n -= {taken}")?;
            remembered.iter().try_for_each(|(index, value)| write!(f, ", m{index} = {value}"))?;
            writeln!(f)?;
        }
        self.endings
            .iter()
            .try_for_each(|(test, result)| writeln!(f, "end if {test}: {result}"))?;
        writeln!(f, "stuck: {}", self.stuck)
    }
}
