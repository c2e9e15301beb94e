//! One game of a table, with its params fixed: one checked solution for all of its starts.

use kernel::kinds::grundy;
use kernel::term::Node;
use kernel::{
    Checked, Evaluator, Failure, Game, Int, Label, Limit, Limits, Position, Referee, Value, Winner,
};

use super::nim::{self, NimValues};
use super::ranges::Range;
use super::starts::{Start, Starts};
use crate::ask::write::Answer;
use crate::kinds::{Solved, solved};
use crate::solve::{self, Aim, Detail, Method, Obstacle, Positions, Request, solve_starts};

const MOST_OPENINGS: usize = 1000;
/// The most positions in a second try at a graph that had no end.
const RACE_POSITIONS: u64 = 300_000;
/// The steps that go into nim values on piles which nobody has asked for.
const NIM_STEPS: u64 = 2_000_000;

pub struct Sheet {
    pub checked: Checked,
    /// `None` for a game without a start, of which only the period is asked.
    pub starts: Option<Starts>,
    pub repetition: Option<(usize, usize)>,
    /// Whether a longer search might find the period that was asked for.
    pub is_cut_short: bool,
    /// The nim values, where `checked` is a graph for the sake of its lengths.
    nim_values: Option<Checked>,
}

impl Sheet {
    /// `None` if `assume` excludes every start.
    pub fn solve(
        game: Game,
        ranges: &[Range],
        lengths: bool,
        request: &Request,
    ) -> Result<Option<Sheet>, Failure> {
        let limits = &request.limits;
        if excludes_its_params(&game, limits)? {
            return Ok(None);
        }
        let starts = Starts::new(&game, ranges)?;
        let Some(starts) = starts else {
            let checked = solve_starts(&game, None, Aim::Theorem, request)?.checked;
            let repetition = solved(&checked).repetition();
            return Ok(Some(Sheet {
                checked,
                starts: None,
                repetition,
                is_cut_short: false,
                nim_values: None,
            }));
        };
        let count = starts.count();
        let is_few = limits.allow(Limit::Positions, count.to_big());
        if is_few.is_ok() && starts.admitted(&game, limits).next().transpose()?.is_none() {
            return Ok(None);
        }
        if lengths {
            is_few?;
        }
        let each =
            || -> Positions { Box::new(starts.admitted(&game, limits).map(|it| Ok(it?.position))) };
        let given = solve::Starts { count, sizes: starts.ranges(), each: Box::new(each) };
        let solve = |aim, method| {
            let request =
                Request { method, detail: Detail::Complete, listed: lengths, ..request.clone() };
            solve_starts(&game, Some(&given), aim, &request)
        };
        // Only the graph has the lengths, and it says nothing of a period or of nim values.
        let sweeps = ranges.iter().any(|range| range.is_param);
        let has_nim_values = grundy::objection(&game).is_none();
        // In a race, one pile may grow for ever while another stays at 0, if nobody takes the win.
        let until_won = |failure| {
            let limits = Limits { positions: limits.positions.min(RACE_POSITIONS), ..*limits };
            let (method, detail) = (Some(Method::Finite), Detail::Complete);
            let request = Request {
                method,
                detail,
                limits,
                listed: true,
                stops_at_wins: true,
                ..request.clone()
            };
            let is_race = !game.endings.is_empty() && !matches!(failure, Failure::Malformed(_));
            let solution =
                is_race.then(|| solve_starts(&game, Some(&given), Aim::Starts, &request).ok());
            solution.flatten().ok_or(failure)
        };
        let graph = lengths
            .then(|| solve(Aim::Starts, Some(Method::Finite)).or_else(until_won))
            .transpose()?;
        let values = match (graph.is_some(), sweeps) {
            (_, true) => Some(solve(Aim::Theorem, request.method)?),
            (true, false) if !has_nim_values && request.method.is_none() => None,
            (_, false) => Some(solve(Aim::Starts, request.method)?),
        };
        drop(given);
        let repetition = values.as_ref().and_then(|it| solved(&it.checked).repetition());
        let is_cut_short = sweeps
            && values.as_ref().is_some_and(|it| {
                matches!(it.obstacle, Some(Obstacle::CutShort | Obstacle::Irregular))
            });
        let mut solutions = graph.into_iter().chain(values).map(|it| it.checked);
        let checked = solutions.next().expect("one of the two was solved");
        Ok(Some(Sheet {
            checked,
            starts: Some(starts),
            repetition,
            is_cut_short,
            nim_values: solutions.next(),
        }))
    }

    pub fn answers<'a>(
        &'a self,
        solved: &'a dyn Solved,
        wanted: Wanted,
        limits: &'a Limits,
    ) -> Answers<'a> {
        let game = self.checked.game();
        let glance = Limits { moves: limits.moves.min(NIM_STEPS), ..*limits };
        let on_piles = (wanted.nim != Nim::No && nim::applies(game)).then(|| {
            NimValues::new(game, if wanted.nim == Nim::Needed { limits } else { &glance })
        });
        let on_heaps = self.nim_values.as_ref().map(crate::kinds::solved);
        Answers { solved, limits, wanted, on_heaps, on_piles }
    }
}

/// What an answer has beside the winner.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub length: bool,
    pub nim: Nim,
    /// The answer is for the first player's worst first move.
    pub worst: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Nim {
    No,
    IfQuick,
    Needed,
}

pub struct Answers<'a> {
    pub solved: &'a dyn Solved,
    pub limits: &'a Limits,
    wanted: Wanted,
    on_heaps: Option<Box<dyn Solved + 'a>>,
    on_piles: Option<NimValues<'a>>,
}

impl Answers<'_> {
    pub fn is_after_worst(&self) -> bool {
        self.wanted.worst
    }

    /// Whether the nim values repeat as the winners do.
    pub fn repeats(&self) -> bool {
        self.on_piles.is_none()
    }

    /// It has no openings yet, unless they are the worst ones.
    pub fn at(&mut self, Start { position, .. }: &Start) -> Result<Answer, Failure> {
        let solved = self.solved;
        let mut answer = Answer {
            winner: solved.winner_from(position)?,
            openings: Vec::new(),
            more: false,
            length: if self.wanted.length { solved.length(position)? } else { None },
            lead: solved.lead(position),
            totals: solved.totals(position),
            nim: self.nim_value(position)?,
        };
        if self.wanted.worst {
            self.blunder(position, &mut answer)?;
        }
        Ok(answer)
    }

    pub fn add_openings(&self, start: &Start, answer: &mut Answer) -> Result<(), Failure> {
        if !self.wanted.worst {
            let labels =
                self.solved.winning_moves(&start.position, MOST_OPENINGS + 1, self.limits)?;
            self.list(&labels, answer);
            answer.more |= self.solved.may_omit_moves(&start.position, self.limits);
        }
        Ok(())
    }

    fn list(&self, labels: &[Label], answer: &mut Answer) {
        let text = |label| self.solved.checked().game().label_text(label);
        answer.openings = labels.iter().take(MOST_OPENINGS).map(text).collect();
        answer.more = labels.len() > MOST_OPENINGS;
    }

    fn nim_value(&mut self, position: &Position) -> Result<Option<Int>, Failure> {
        let value = match self.on_piles.as_mut().map(|values| values.of(position)) {
            _ if self.wanted.nim == Nim::No => return Ok(None),
            None => self.on_heaps.as_deref().unwrap_or(self.solved).nim_value(position),
            Some(Ok(value)) => Some(value.into()),
            Some(Err(failure)) if self.wanted.nim == Nim::Needed => return Err(failure),
            Some(Err(_)) => {
                self.on_piles = None;
                None
            }
        };
        if value.is_none() && self.wanted.nim == Nim::Needed {
            return Err(solve::unsolved(
                "the method that settled these starts gives no nim values",
            ));
        }
        Ok(value)
    }

    /// The worst move loses soonest, or else draws, or else wins latest.
    fn blunder(&self, position: &Position, answer: &mut Answer) -> Result<(), Failure> {
        let (moves, _) = Referee::new(self.solved.checked().game(), self.limits).moves(position)?;
        let mut rated = Vec::new();
        for (label, next) in moves {
            let (value, length) =
                (self.solved.known_value(&next)?.reversed(), self.solved.length(&next)?);
            let merit = i64::from(length.unwrap_or(0)) * if value == Value::Win { -1 } else { 1 };
            rated.push(((value, merit, length), label));
        }
        if let Some(worst @ (value, _, length)) = rated.iter().map(|it| it.0).min() {
            (answer.winner, answer.length) = (Winner::of_start(value), length.map(|it| it + 1));
            let labels = rated.into_iter().filter(|it| it.0 == worst).map(|it| it.1);
            self.list(&Vec::from_iter(labels), answer);
        }
        Ok(())
    }
}

/// Whether the assumptions about params alone that come first rule the game out.
fn excludes_its_params(game: &Game, limits: &Limits) -> Result<bool, Failure> {
    let mut evaluator = Evaluator::new(&game.source, limits);
    let conditions = game.assumptions.iter().map(|(condition, _)| condition);
    for condition in conditions.take_while(|it| !Node::Cond(it).reads_slot(|_| true)) {
        if !evaluator.truth(condition)? {
            return Ok(true);
        }
    }
    Ok(false)
}
