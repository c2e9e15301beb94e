//! The values of a move's last variable. What does not depend on the heap is worked out once.

use crate::game::Move;
use crate::term::{Cond, Input, Node, Num, Operator, Set};
use crate::{Evaluator, Int, Limits};

pub enum Choices<'a> {
    Range(i64, i64),
    /// In increasing order.
    Listed(&'a [i64]),
}

#[derive(Clone)]
pub enum Source<'g> {
    /// The move has no variable.
    Once,
    Range(&'g Num, &'g Num),
    Sieved(&'g Num, &'g Num, Sieve<'g>),
    Listed {
        set: &'g Set,
        is_constant: bool,
        members: Option<Vec<i64>>,
    },
}

/// What the numbers from `begin` up to `end` map to, where they pass the tests.
#[derive(Clone)]
pub struct Sieve<'g> {
    /// These three read the last local and nothing else. The `guards` are put to the image.
    filter: Option<&'g Cond>,
    image: Option<&'g Num>,
    guards: Vec<&'g Cond>,
    begin: i64,
    end: i64,
    /// The numbers that passed, and their images. Both increase.
    passed: Vec<i64>,
    images: Vec<i64>,
    limits: Limits,
}

impl<'g> Source<'g> {
    /// With the parts of the guard that are still to be tested.
    pub fn new(rule: &'g Move, limits: &Limits) -> (Source<'g>, Vec<&'g Cond>) {
        let all = match &rule.guard {
            Some(Cond::And(parts)) => Vec::from_iter(parts),
            guard => Vec::from_iter(guard),
        };
        let Some((choice, set)) = rule.choices.last() else { return (Source::Once, all) };
        let is_alone = |node: Node| !node.reads(|input| input != Input::Local(choice.index));
        let (range, image, filter) = match set {
            Set::Comprehension { value, variable, source, filter }
                if variable.index == choice.index
                    && is_alone(Node::Num(value))
                    && filter.as_ref().is_none_or(|filter| is_alone(Node::Cond(filter))) =>
            {
                (&**source, Some(&**value), filter.as_deref())
            }
            _ => (set, None, None),
        };
        let is_constant = !Node::Set(set).reads(|_| true);
        let (Set::Range(low, high), false) = (range, is_constant && image.is_some()) else {
            return (Source::Listed { set, is_constant, members: None }, all);
        };
        // A test may go first only where it hides no error in the tests that it passes.
        let mut may_go_first = true;
        let (guards, rest): (Vec<_>, _) = all.into_iter().partition(|guard| {
            let is_straight = is_straight(guard);
            may_go_first &= is_straight || is_alone(Node::Cond(guard));
            may_go_first && !is_straight
        });
        if guards.is_empty() && image.is_none() {
            return (Source::Range(low, high), rest);
        }
        let (begin, end, passed, images) = Default::default();
        let sieve = Sieve { filter, image, guards, begin, end, passed, images, limits: *limits };
        (Source::Sieved(low, high, sieve), rest)
    }

    /// How many numbers it holds.
    pub fn len(&self) -> usize {
        match self {
            Source::Sieved(.., sieve) => 2 * sieve.images.len(),
            Source::Listed { members: Some(members), .. } => members.len(),
            _ => 0,
        }
    }

    /// The earlier variables of the move must be bound. `None` on any error.
    pub fn choices(&mut self, evaluator: &mut Evaluator) -> Option<Choices<'_>> {
        let mut small = |bound| evaluator.number(bound).ok()?.to_i64();
        Some(match self {
            Source::Once => Choices::Range(0, 0),
            Source::Range(low, high) => Choices::Range(small(low)?, small(high)?),
            Source::Sieved(low, high, sieve) => {
                Choices::Listed(sieve.between(small(low)?, small(high)?, evaluator)?)
            }
            Source::Listed { set, is_constant, members } => {
                if members.is_none() || !*is_constant {
                    let mut all = Vec::new();
                    evaluator.members(set, &mut all).ok()?;
                    let mut all = all.iter().map(Int::to_i64).collect::<Option<Vec<_>>>()?;
                    all.sort_unstable();
                    all.dedup();
                    *members = Some(all);
                }
                Choices::Listed(members.as_ref()?)
            }
        })
    }
}

impl Sieve<'_> {
    fn between(&mut self, low: i64, high: i64, evaluator: &mut Evaluator) -> Option<&[i64]> {
        if !(self.begin..=self.end).contains(&low) {
            (self.begin, self.end, self.passed, self.images) = (low, low, Vec::new(), Vec::new());
        }
        while self.end <= high {
            let next = self.end.checked_add(1)?;
            evaluator.charge(1).ok()?;
            evaluator.locals.push(self.end.into());
            let image = self.image_of_last(evaluator)?;
            evaluator.locals.pop();
            if let Some(image) = image {
                self.images.last().is_none_or(|last| *last < image).then_some(())?;
                self.limits.allow_table(self.images.len(), 32).ok()?;
                self.passed.push(self.end);
                self.images.push(image);
            }
            self.end = next;
        }
        let from = self.passed.partition_point(|number| *number < low);
        Some(&self.images[from..][..self.passed[from..].partition_point(|number| *number <= high)])
    }

    /// `Some(None)` if a test fails.
    fn image_of_last(&self, evaluator: &mut Evaluator) -> Option<Option<i64>> {
        if !self.filter.map_or(Ok(true), |filter| evaluator.truth(filter)).ok()? {
            return Some(None);
        }
        if let Some(image) = self.image {
            *evaluator.locals.last_mut()? = evaluator.number(image).ok()?;
        }
        for guard in &self.guards {
            if !evaluator.truth(guard).ok()? {
                return Some(None);
            }
        }
        evaluator.locals.last()?.to_i64().map(Some)
    }
}

/// Whether the condition is linear, so that it cuts a range into few pieces and is never in error.
fn is_straight(condition: &Cond) -> bool {
    Node::Cond(condition).descendants().all(|node| match node {
        Node::Num(Num::Binary(Operator::Multiply, a, b, _)) => {
            [a, b].iter().any(|factor| matches!(***factor, Num::Literal(..)))
        }
        Node::Num(Num::Binary(operator, ..)) => {
            matches!(operator, Operator::Add | Operator::Subtract)
        }
        Node::Num(number) => matches!(number, Num::Literal(..) | Num::Variable(..) | Num::Local(_)),
        Node::Cond(condition) => !matches!(condition, Cond::Test(..) | Cond::Quantified { .. }),
        Node::Set(set) => matches!(set, Set::Range(..)),
    })
}
