//! What a strategy means at one position.

use std::collections::BTreeSet;

use crate::check::Failure;
use crate::rules::{
    Error, Evaluator, Exceeded, Game, Label, Limit, Limits, Position, Referee, Strategy, Value,
};

/// Why a strategy fails at a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    NoSafeReply,
    Illegal(Label),
    /// The prescribed move, and what it leaves.
    Unsafe(Label, Position),
    NoLine,
    OpponentWins,
    Drawn,
    /// The position has occurred before, after this many moves.
    Endless(usize),
}

/// The moves that play may go on with; none where the claimed winner has won.
pub type Options = Result<Vec<(Label, Position)>, Fault>;

pub struct Follower<'a> {
    pub game: &'a Game,
    pub strategy: &'a Strategy,
    pub referee: Referee<'a>,
    evaluator: Evaluator,
    /// Where the lines that have applied so far begin.
    pub used: BTreeSet<usize>,
}

impl<'a> Follower<'a> {
    pub fn new(game: &'a Game, strategy: &'a Strategy, limits: &Limits) -> Follower<'a> {
        let (referee, evaluator) =
            (Referee::new(game, limits), Evaluator::new(&strategy.source, limits));
        Follower { game, strategy, referee, evaluator, used: BTreeSet::new() }
    }

    /// `ours` says whether the claimed winner is to move.
    pub fn options(&mut self, position: &Position, ours: bool) -> Result<Options, Failure> {
        let prescribed = if ours && self.referee.ending(position)?.is_none() {
            Some(self.prescribed(position))
        } else {
            None
        };
        // A legal prescribed move settles the matter, however many other moves there are.
        if let Some(Ok(Some((label, line)))) = &prescribed
            && let Some(next) = self.referee.play(position, label)?
        {
            self.used.insert(*line);
            let (label, may_leave) = (label.clone(), self.may_leave(&next)?);
            return Ok(if may_leave {
                Ok(vec![(label, next)])
            } else {
                Err(Fault::Unsafe(label, next))
            });
        }
        let (moves, end) = self.referee.moves(position)?;
        if let Some(end) = end {
            return Ok(match if ours { end.value } else { end.value.reversed() } {
                Value::Win => Ok(Vec::new()),
                Value::Draw => Err(Fault::Drawn),
                Value::Loss => Err(Fault::OpponentWins),
            });
        }
        Ok(match prescribed.transpose()? {
            None => Ok(moves),
            Some(Some((label, line))) => {
                self.used.insert(line);
                Err(Fault::Illegal(label))
            }
            Some(None) if self.strategy.safe.is_empty() => Err(Fault::NoLine),
            Some(None) => {
                let mut safe = Vec::new();
                for (label, next) in moves {
                    safe.extend(self.may_leave(&next)?.then_some((label, next)));
                }
                if safe.is_empty() { Err(Fault::NoSafeReply) } else { Ok(safe) }
            }
        })
    }

    /// Whether the claimed winner may make this legal move.
    pub fn allows(
        &mut self,
        position: &Position,
        label: &Label,
        next: &Position,
    ) -> Result<bool, Failure> {
        let free = !self.strategy.safe.is_empty();
        Ok(self.prescribed(position)?.map_or(free, |(prescribed, _)| prescribed == *label)
            && self.may_leave(next)?)
    }

    /// The move of the first line that applies, and where that line begins.
    pub fn prescribed(&mut self, position: &Position) -> Result<Option<(Label, usize)>, Failure> {
        let Follower { strategy, evaluator, .. } = self;
        let mut search = || {
            let Some((play, span)) = strategy.play_at(position, evaluator)? else {
                return Ok(None);
            };
            let values =
                play.values.iter().map(|it| evaluator.number(it)).collect::<Result<_, _>>()?;
            Ok(Some((Label { rule: play.rule, values, heap: None }, span.start)))
        };
        search().map_err(|error| self.locate(error, position))
    }

    /// Whether the position is safe, or wins at once. Without `safe` lines, any may be left.
    fn may_leave(&mut self, position: &Position) -> Result<bool, Failure> {
        let (strategy, mut safe) = (self.strategy, self.strategy.safe.is_empty());
        self.evaluator.enter(&position.values, strategy.claim.other())?;
        for (condition, span) in &strategy.safe {
            if self.evaluator.truth(condition).map_err(|error| self.locate(error, position))? {
                self.used.insert(span.start);
                safe = true;
            }
        }
        if safe {
            return Ok(true);
        }
        match self.referee.expand(position, |_| {}) {
            // So many choices mean that the game goes on, unless not one is legal.
            Err(error)
                if matches!(*error, Error::Limit(Exceeded { limit: Limit::Choices, .. })) =>
            {
                Ok(false)
            }
            end => Ok(end?.is_some_and(|end| end.value == Value::Loss)),
        }
    }

    fn locate(&self, mut error: Box<Error>, position: &Position) -> Failure {
        if let Error::Rules(diagnostic) = &mut *error {
            diagnostic.help =
                Some(format!("this happens at the position {}", self.game.position_text(position)));
        }
        error.into()
    }
}
