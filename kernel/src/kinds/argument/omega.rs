//! Whether linear equations and inequalities have a solution in integers, by Pugh's Omega test.
//!
//! Only the answer "none" is trusted. It comes from adding multiples of rows, rounding after a
//! division, changing variables one to one, and splitting into cases that leave no solution out.

use num_integer::Integer;

use crate::{Exceeded, Meter};

/// The most rows that an elimination may leave.
const MOST_ROWS: usize = 2_000;

/// The assumptions that a row follows from, one to a bit.
pub type Reasons = u128;

/// `factors[0] + factors[1] * x1 + …` is at least 0, or is 0. All rows are equally long.
#[derive(Clone, Debug)]
pub struct Row {
    pub factors: Vec<i64>,
    pub is_equation: bool,
    pub reasons: Reasons,
}

pub enum Answer {
    /// A value for each column, which is 1 for the constants.
    Solution(Vec<i64>),
    None(Reasons),
}

/// Why there is no answer.
#[derive(Clone, Copy, Debug)]
pub enum Undecided {
    TooLarge,
    Limit(Exceeded),
}

type Result<T> = std::result::Result<T, Undecided>;

impl From<Exceeded> for Undecided {
    fn from(exceeded: Exceeded) -> Undecided {
        Undecided::Limit(exceeded)
    }
}

/// No number comes near the end of its type, so each can be negated, and a few can be added.
pub fn small(value: i128) -> Result<i64> {
    i64::try_from(value).ok().filter(|it| it.unsigned_abs() < 1 << 56).ok_or(Undecided::TooLarge)
}

impl Row {
    /// `i * self + j * other`, of the same sort as this row.
    fn combined(&self, i: i64, j: i64, other: &Row) -> Result<Row> {
        let mix = |(a, b): (&i64, &i64)| {
            small(i128::from(i) * i128::from(*a) + i128::from(j) * i128::from(*b))
        };
        let factors = self.factors.iter().zip(&other.factors).map(mix).collect::<Result<_>>()?;
        Ok(Row { factors, is_equation: self.is_equation, reasons: self.reasons | other.reasons })
    }

    /// Its value without one column.
    fn rest(&self, column: usize, values: &[i64]) -> Result<i64> {
        let terms = self.factors.iter().zip(values).enumerate().filter(|(at, _)| *at != column);
        small(terms.map(|(_, (a, x))| i128::from(*a) * i128::from(*x)).sum())
    }
}

pub fn solve(mut rows: Vec<Row>, width: usize, meter: &mut Meter) -> Result<Answer> {
    let least = |row: &Row| {
        let columns = (1..width).filter(|column| row.factors[*column] != 0);
        columns.map(|column| (row.factors[column].abs(), column)).min()
    };
    let mut changes = Vec::new();
    loop {
        meter.spend(1 + rows.len() * width)?;
        rows = match tidied(rows) {
            Ok(rows) => rows,
            Err(reasons) => return Ok(Answer::None(reasons)),
        };
        let equations = rows.iter().enumerate().filter(|(_, row)| row.is_equation);
        let Some(((size, column), at)) =
            equations.filter_map(|(at, row)| Some((least(row)?, at))).min()
        else {
            break;
        };
        // `change` says what the variable is. With a factor of 1 that is the equation itself. Otherwise
        // it is a new variable less whole multiples of the others, which lowers the equation's factors.
        let pivot = rows[at].factors[column];
        let mut change =
            Row { reasons: if size == 1 { rows[at].reasons } else { 0 }, ..rows[at].clone() };
        change.factors.iter_mut().for_each(|factor| *factor = Integer::div_floor(factor, &pivot));
        change.factors[column] = i64::from(size == 1);
        for row in rows.iter_mut().filter(|row| row.factors[column] != 0) {
            *row = row.combined(1, -row.factors[column], &change)?;
        }
        changes.push((column, change));
    }
    let mut answer = eliminate(rows, width, meter)?;
    if let Answer::Solution(values) = &mut answer {
        for (column, change) in changes.into_iter().rev() {
            values[column] = small((values[column] - change.rest(column, values)?).into())?;
        }
    }
    Ok(answer)
}

/// Divides each row by its common factor, keeps the strongest of parallel ones, and joins opposite
/// ones. The error is for a contradiction.
fn tidied(mut rows: Vec<Row>) -> std::result::Result<Vec<Row>, Reasons> {
    for row in &mut rows {
        let common =
            row.factors[1..].iter().fold(0, |all, it| if all == 1 { 1 } else { it.gcd(&all) });
        let constant = row.factors[0];
        let is_possible = match (row.is_equation, common) {
            (true, 0) => constant == 0,
            (true, _) => constant % common == 0,
            (false, _) => common != 0 || constant >= 0,
        };
        if !is_possible {
            return Err(row.reasons);
        }
        if common > 1 {
            row.factors.iter_mut().for_each(|it| *it = Integer::div_floor(it, &common));
        }
    }
    rows.retain(|row| row.factors[1..].iter().any(|it| *it != 0));
    if rows.iter().any(|row| row.is_equation) {
        return Ok(rows);
    }
    let strength = |row: &Row| (row.factors[0], row.reasons);
    rows.sort_by(|a, b| (&a.factors[1..], strength(a)).cmp(&(&b.factors[1..], strength(b))));
    rows.dedup_by(|weaker, kept| weaker.factors[1..] == kept.factors[1..]);
    for at in 0..rows.len() {
        let opposite = || rows[at].factors[1..].iter().map(|it| -it);
        let found = rows.binary_search_by(|row| row.factors[1..].iter().copied().cmp(opposite()));
        let Ok(other) = found else { continue };
        let reasons = rows[at].reasons | rows[other].reasons;
        match rows[at].factors[0] + rows[other].factors[0] {
            ..0 => return Err(reasons),
            0 => (rows[at].is_equation, rows[at].reasons) = (true, reasons),
            _ => {}
        }
    }
    Ok(rows)
}

/// Removes a variable from inequalities.
fn eliminate(rows: Vec<Row>, width: usize, meter: &mut Meter) -> Result<Answer> {
    let cost = |column: usize| {
        let (mut counts, mut largest) = ([0_usize; 2], [0; 2]);
        for factor in rows.iter().map(|row| row.factors[column]).filter(|it| *it != 0) {
            let side = usize::from(factor < 0);
            (counts[side], largest[side]) = (counts[side] + 1, factor.abs().max(largest[side]));
        }
        (counts != [0; 2])
            .then(|| (largest[0].min(largest[1]).max(1), counts[0] * counts[1], column))
    };
    let Some((_, pairs, column)) = (1..width).filter_map(cost).min() else {
        return Ok(Answer::Solution((0..width).map(|column| i64::from(column == 0)).collect()));
    };
    if pairs + rows.len() > MOST_ROWS {
        return Err(Undecided::TooLarge);
    }
    let side = |sign: i64| rows.iter().filter(move |row| row.factors[column].signum() == sign);
    // Each lower bound is at most each upper one. In the dark shadow an integer surely lies between.
    let mut shadow = |is_dark: bool| -> Result<Answer> {
        let mut rest: Vec<Row> = side(0).cloned().collect();
        for (lower, upper) in side(1).flat_map(|lower| side(-1).map(move |upper| (lower, upper))) {
            let (a, b) = (lower.factors[column], -upper.factors[column]);
            let mut row = lower.combined(b, a, upper)?;
            let room = if is_dark { i128::from(a - 1) * i128::from(b - 1) } else { 0 };
            row.factors[0] = small(i128::from(row.factors[0]) - room)?;
            rest.push(row);
        }
        solve(rest, width, meter)
    };
    let extend = |mut values: Vec<i64>| -> Result<Option<Answer>> {
        let (mut low, mut high) = (i64::MIN, i64::MAX);
        for row in side(1).chain(side(-1)) {
            let factor = row.factors[column];
            let bound = Integer::div_floor(&row.rest(column, &values)?, &factor.abs());
            if factor > 0 { low = low.max(-bound) } else { high = high.min(bound) }
        }
        values[column] = 0.max(low).min(high);
        Ok((low <= high).then_some(Answer::Solution(values)))
    };
    match shadow(false)? {
        Answer::Solution(values) => {
            if let Some(solution) = extend(values)? {
                return Ok(solution);
            }
        }
        none => return Ok(none),
    }
    let mut reasons = match shadow(true)? {
        Answer::Solution(values) => return extend(values)?.ok_or(Undecided::TooLarge),
        Answer::None(reasons) => side(1).chain(side(-1)).fold(reasons, |all, it| all | it.reasons),
    };
    // A solution outside the dark shadow lies less than its factor above some lower bound.
    for lower in side(1) {
        for slack in 0..lower.factors[column] - 1 {
            let mut close = Row { is_equation: true, ..lower.clone() };
            close.factors[0] -= slack;
            match solve(rows.iter().cloned().chain([close]).collect(), width, meter)? {
                Answer::None(more) => reasons |= more,
                solution => return Ok(solution),
            }
        }
    }
    Ok(Answer::None(reasons))
}
