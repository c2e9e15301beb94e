//! One game of a table, with its params fixed: one checked solution for all of its starts.

use kernel::kinds::grundy;
use kernel::term::Node;
use kernel::{Checked, Evaluator, Failure, Game, Limit, Limits};

use super::ranges::Range;
use super::starts::{Start, Starts};
use crate::ask::write::Answer;
use crate::kinds::{Solved, solved};
use crate::solve::{self, Aim, Detail, Method, Obstacle, Positions, Request, solve_starts};

const MOST_OPENINGS: usize = 1000;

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
        let graph = lengths.then(|| solve(Aim::Starts, Some(Method::Finite))).transpose()?;
        let values = match (graph.is_some(), sweeps) {
            (_, true) => Some(solve(Aim::Theorem, request.method)?),
            (true, false) if !has_nim_values && request.method.is_none() => None,
            (_, false) => Some(solve(Aim::Starts, request.method)?),
        };
        drop(given);
        let repetition = values.as_ref().and_then(|it| solved(&it.checked).repetition());
        let is_cut_short = sweeps
            && values.as_ref().is_some_and(|it| matches!(it.obstacle, Some(Obstacle::CutShort)));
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

    pub fn answer(
        &self,
        Start { position, .. }: &Start,
        solved: &dyn Solved,
        openings: Option<&Limits>,
        length: bool,
    ) -> Result<Answer, Failure> {
        let checked = &self.checked;
        let labels =
            openings.map(|limits| solved.winning_moves(position, MOST_OPENINGS + 1, limits));
        let labels = labels.transpose()?.unwrap_or_default();
        let listed = labels.iter().take(MOST_OPENINGS);
        Ok(Answer {
            winner: solved.winner_from(position)?,
            openings: listed.map(|label| checked.game().label_text(label)).collect(),
            more: labels.len() > MOST_OPENINGS
                || openings.is_some_and(|limits| solved.may_omit_moves(position, limits)),
            length: if length { solved.length(position)? } else { None },
            nim: match &self.nim_values {
                Some(checked) => crate::kinds::solved(checked).nim_value(position),
                None => solved.nim_value(position),
            },
        })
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
