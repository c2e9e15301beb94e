//! What a person's strategy means at one position, and what following it from all starts can find.

use std::collections::BTreeSet;

use kernel::{
    Checked, Error, Evaluator, Exceeded, Failure, Game, Label, Limit, Limits, Position, Referee,
    Value,
};

use crate::read::Strategy;
use crate::solve::cube::cube;

/// How many choices of a move are tried, where there are too many to list.
const SMALL_MOVES: usize = 500;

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

/// What following a strategy from all starts at once says of the given one.
pub enum Survey {
    /// With where the lines that apply begin.
    Holds(Box<Checked>, BTreeSet<usize>),
    /// It holds for small starts, but this sentence says what could not be proved for all.
    Unproved(String),
    /// It fails by this play.
    Broken(Vec<Label>),
    /// It fails from every large size with the start's residue modulo `period`, as from `alike`.
    FailsLike { alike: usize, period: usize },
}

/// The moves that play may go on with; none where the claimed winner has won.
pub type Options = Result<Vec<(Label, Position)>, Fault>;

pub struct Follower<'a> {
    pub game: &'a Game,
    pub strategy: &'a Strategy,
    pub referee: Referee<'a>,
    evaluator: Evaluator,
    limits: Limits,
    /// The steps of the referees that have been replaced.
    earlier_work: u64,
    /// Where the lines that have applied so far begin.
    pub used: BTreeSet<usize>,
}

impl<'a> Follower<'a> {
    pub fn new(game: &'a Game, strategy: &'a Strategy, limits: &Limits) -> Follower<'a> {
        let (referee, evaluator) =
            (Referee::new(game, limits), Evaluator::new(&strategy.source, limits));
        Follower {
            game,
            strategy,
            referee,
            evaluator,
            limits: *limits,
            earlier_work: 0,
            used: BTreeSet::new(),
        }
    }

    pub fn work(&self) -> u64 {
        self.earlier_work.saturating_add(self.referee.work()).saturating_add(self.evaluator.work())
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
        // Where the lines leave no choice, the moves need not be listed, and may be too many.
        let chooses = match &prescribed {
            Some(Ok(line)) => line.is_none() && !self.strategy.safe.is_empty(),
            _ => true,
        };
        let (moves, result) = if chooses {
            let (moves, end) = self.referee.moves(position)?;
            (moves, end.map(|end| end.value))
        } else {
            (Vec::new(), self.result(position)?)
        };
        if let Some(value) = result {
            return Ok(match if ours { value } else { value.reversed() } {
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
    pub fn may_leave(&mut self, position: &Position) -> Result<bool, Failure> {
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
        Ok(self.result(position)? == Some(Value::Loss))
    }

    /// The result for the player to move, if the game is over.
    fn result(&mut self, position: &Position) -> Result<Option<Value>, Failure> {
        let (mut can_move, before) = (false, self.referee.work());
        match self.referee.expand(position, |_| can_move = true) {
            // All of too many choices may be illegal, so only a legal one shows that play goes on.
            Err(error)
                if matches!(*error, Error::Limit(Exceeded { limit: Limit::Choices, .. }))
                    && (can_move || self.has_small_move(position)) =>
            {
                // The referee has counted the choices that it refused to list, and is spent.
                let listed = if can_move { self.limits.choices } else { SMALL_MOVES as u64 };
                self.earlier_work = self.earlier_work.saturating_add(before).saturating_add(listed);
                self.referee = Referee::new(self.game, &self.limits);
                Ok(None)
            }
            end => Ok(end?.map(|end| end.value)),
        }
    }

    fn has_small_move(&self, position: &Position) -> bool {
        let mut referee = Referee::new(self.game, &self.limits);
        self.game.moves.iter().enumerate().any(|(rule, it)| {
            cube(it.choices.len().min(10), SMALL_MOVES).any(|values| {
                let label = Label { rule, values, heap: None };
                label.values.len() == it.choices.len()
                    && matches!(referee.play(position, &label), Ok(Some(_)))
            })
        })
    }

    fn locate(&self, mut error: Box<Error>, position: &Position) -> Failure {
        if let Error::Rules(diagnostic) = &mut *error {
            diagnostic.help =
                Some(format!("this happens at the position {}", self.game.position_text(position)));
        }
        error.into()
    }
}
