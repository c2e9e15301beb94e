//! Totals over a range of any length, where the answers repeat along the one ranged pile.
//!
//! On each class of sizes modulo the period and the divisors in the question, every number in it is
//! a polynomial. Comparisons of linear ones change once, so a class falls into a few stretches, and
//! the sum over a stretch follows from its first few terms.

use kernel::term::{Cond, Function, Node, Num, Operator, Set, pairs};
use kernel::{Failure, Int, Referee, Span};

use super::query::{LEAD, LENGTH, Query};
use super::sheet::Answers;
use super::starts::{Start, Starts};
use crate::ask::write::Counts;

const MOST_DEGREE: usize = 12;
const MOST_CLASSES: usize = 2_000_000;

#[derive(Default)]
struct Shape {
    /// The product of the divisors.
    modulus: usize,
    /// Linear numbers, whose signs decide the conditions.
    gaps: Vec<Num>,
}

impl Shape {
    /// The degree of a number on each stretch, if it is a polynomial there.
    fn degree(&mut self, number: &Num) -> Option<usize> {
        let constant = |number: &Num| match number {
            Num::Literal(value, _) => value.to_usize(),
            _ => None,
        };
        let degree = match number {
            _ if !Node::Num(number).reads_slot(|_| true) => 0,
            Num::Variable(..) => 1,
            Num::Call(Function::Negate, all, _) => self.degree(&all[0])?,
            Num::Binary(Operator::Add | Operator::Subtract, a, b, _) => {
                self.degree(a)?.max(self.degree(b)?)
            }
            Num::Binary(Operator::Multiply, a, b, _) => self.degree(a)? + self.degree(b)?,
            Num::Binary(Operator::Power, a, b, _) => self.degree(a)?.checked_mul(constant(b)?)?,
            Num::Binary(operator, a, b, _) => {
                self.modulus = self.modulus.checked_mul(constant(b).filter(|it| *it > 0)?)?;
                self.degree(a)? * usize::from(*operator == Operator::Divide)
            }
            _ => return None,
        };
        (degree <= MOST_DEGREE).then_some(degree)
    }

    fn compare(&mut self, a: &Num, b: &Num) -> Option<()> {
        let gap =
            Num::Binary(Operator::Subtract, a.clone().into(), b.clone().into(), Span::default());
        match self.degree(&gap)? {
            0 => {}
            1 => self.gaps.push(gap),
            _ => return None,
        }
        Some(())
    }

    fn condition(&mut self, condition: &Cond) -> Option<()> {
        match condition {
            _ if !Node::Cond(condition).reads_slot(|_| true) => Some(()),
            Cond::Compare(first, links) => {
                pairs(first, links).try_for_each(|(a, _, b)| self.compare(a, b))
            }
            Cond::In(value, set) => self.member(value, set),
            Cond::Not(inner) => self.condition(inner),
            Cond::And(parts) | Cond::Or(parts) => {
                parts.iter().try_for_each(|it| self.condition(it))
            }
            _ => None,
        }
    }

    fn member(&mut self, value: &Num, set: &Set) -> Option<()> {
        match set {
            Set::One(member) => self.compare(value, member),
            Set::Range(low, high) => self.compare(value, low).and(self.compare(value, high)),
            Set::List(items) => items.iter().try_for_each(|item| self.member(value, item)),
            _ => None,
        }
    }
}

struct Series<'a, 'b> {
    answers: &'a mut Answers<'b>,
    query: &'a mut Query,
    referee: Referee<'b>,
    counts: Counts,
}

/// `None` if the question is not of that shape, or the range is so short that it does not matter.
pub fn totals(
    answers: &mut Answers,
    starts: &Starts,
    query: &mut Query,
) -> Result<Option<Counts>, Failure> {
    let game = answers.solved.checked().game();
    let ([sizes], Some((period, preperiod))) = (&starts.sizes[..], answers.solved.repetition())
    else {
        return Ok(None);
    };
    let reads_memory = query.nodes().any(|node| node.reads_slot(|slot| slot > 0));
    let mut shape = Shape { modulus: period, gaps: Vec::new() };
    let mut conditions = game.assumptions.iter().map(|(it, _)| it).chain(&query.filter);
    let degrees = conditions.try_for_each(|it| shape.condition(it)).and_then(|()| {
        query.totals.iter().map(|it| it.as_ref().map_or(Some(0), |it| shape.degree(it))).collect()
    });
    let Some::<Vec<usize>>(degrees) = degrees else { return Ok(None) };
    let assumes_memory =
        game.assumptions.iter().any(|(it, _)| Node::Cond(it).reads_slot(|it| it > 0));
    if reads_memory
        || assumes_memory
        || !answers.repeats()
        || query.reads(LENGTH)
        || query.reads(LEAD)
        || degrees[1].max(degrees[2]) > 1
        || shape.modulus > MOST_CLASSES
        || sizes.count() < Int::from(preperiod + 16 * shape.modulus)
    {
        return Ok(None);
    }
    let (referee, counts) = (Referee::new(game, answers.limits), Counts::default());
    let mut series = Series { answers, query, referee, counts };
    let (step, mut size) = (Int::from(shape.modulus), sizes.low.clone());
    while size < Int::from(preperiod.max(1)) {
        series.stretch(&size, &step, &Int::ONE, 0)?;
        size = &size + &Int::ONE;
    }
    for first in (0..shape.modulus).map(|offset| &size + &offset.into()) {
        let len = &(&sizes.high - &first).quotient(&step).expect("it is positive") + &Int::ONE;
        let mut cuts = vec![Int::ZERO, len.clone()];
        for gap in &shape.gaps {
            let [Some(here), Some(next)] =
                [first.clone(), &first + &step].map(|it| series.at(&it, gap))
            else {
                return Ok(None);
            };
            let slope = &next - &here;
            let root = if slope.is_negative() {
                here.quotient(&-&slope)
            } else {
                (-&here).quotient(&slope)
            };
            cuts.extend(root.into_iter().flat_map(|root| [&root + &Int::ONE, root]));
        }
        cuts.retain(|cut| !cut.is_negative() && *cut <= len);
        cuts.sort();
        cuts.dedup();
        for ends in cuts.windows(2) {
            series.stretch(
                &(&first + &(&ends[0] * &step)),
                &step,
                &(&ends[1] - &ends[0]),
                degrees[0],
            )?;
        }
    }
    Ok(Some(series.counts))
}

impl Series<'_, '_> {
    /// The answer at a size, if `assume` allows it and the question keeps it.
    fn kept(&mut self, size: &Int) -> Result<Option<kernel::Winner>, Failure> {
        let sizes = vec![size.clone()];
        let Some(position) = self.referee.start(&sizes)? else { return Ok(None) };
        let start = Start { sizes, position };
        let answer = self.answers.at(&start)?;
        Ok(self.query.keeps(&start, &answer)?.then_some(answer.winner))
    }

    /// A number that reads the pile. The fields are those of the size's class, where it has any.
    fn at(&mut self, size: &Int, number: &Num) -> Option<Int> {
        let position = kernel::Position { values: vec![size.clone()], ..Default::default() };
        let start = self.referee.start(&position.values).ok()?;
        let sizes = position.values.clone();
        match start {
            Some(position) => {
                let start = Start { sizes, position };
                self.query.keeps(&start, &self.answers.at(&start).ok()?).ok()?;
            }
            None if Node::Num(number).reads_local(|_| true) => return None,
            None => self.query.enter(&sizes).ok()?,
        }
        self.query.number(number)
    }

    /// Adds `len` sizes, which are all kept or all dropped.
    fn stretch(
        &mut self,
        first: &Int,
        step: &Int,
        len: &Int,
        degree: usize,
    ) -> Result<(), Failure> {
        let Some(winner) = self.kept(first)? else { return Ok(()) };
        self.counts.add(winner, len);
        let mut differences = Vec::new();
        for index in (0..=degree).map(Int::from).take_while(|index| index < len) {
            self.kept(&(first + &(&index * step)))?;
            differences.extend(self.query.total(0)?);
        }
        // Newton's formula: each difference counts as often as a binomial coefficient says.
        let mut binomial = Int::ONE;
        for order in 0..differences.len() {
            binomial = (&binomial * &(len - &order.into()))
                .quotient(&(order + 1).into())
                .expect("it is positive");
            self.counts.total(0, &binomial * &differences[0]);
            differences = differences.windows(2).map(|pair| &pair[1] - &pair[0]).collect();
        }
        for size in [first.clone(), first + &(&(len - &Int::ONE) * step)] {
            self.kept(&size)?;
            for extreme in 1..3 {
                self.query
                    .total(extreme)?
                    .into_iter()
                    .for_each(|it| self.counts.total(extreme, it));
            }
        }
        Ok(())
    }
}
