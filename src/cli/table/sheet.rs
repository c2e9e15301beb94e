//! One game of a table, with its params fixed: one checked solution for all of its starts.

use super::ranges::Range;
use super::starts::{Start, Starts};
use crate::check::{Checked, Failure};
use crate::emit::table::Answer;
use crate::rules::expr::Node;
use crate::rules::{Evaluator, Game, Limits, Position};
use crate::solve::{Method, Request, solve_all_starts, solve_completely};

const MOST_OPENINGS: usize = 1000;

pub struct Sheet {
    pub checked: Checked,
    /// `None` for a game without a start, of which only the period is asked.
    pub starts: Option<Starts>,
    pub repetition: Option<(usize, usize)>,
}

impl Sheet {
    /// `None` if `assume` excludes every start.
    pub fn solve(
        mut game: Game,
        ranges: &[Range],
        lengths: bool,
        request: &Request,
    ) -> Result<Option<Sheet>, Failure> {
        let limits = &request.limits;
        if excludes_its_params(&game, limits)? {
            return Ok(None);
        }
        let starts = Starts::new(&game, ranges)?;
        // The game's own start may be huge, or excluded, and is not asked about unless in range.
        for pile in game.piles.iter_mut().chain(&mut game.heaps) {
            pile.start.clear();
            pile.start_values.clear();
        }
        let Some(starts) = starts else {
            let checked = solve_all_starts(&game, None, request)?.checked;
            return Ok(Some(Sheet { repetition: checked.repetition(), checked, starts: None }));
        };
        let few = starts.require_few(limits);
        if few.is_ok() && starts.admitted(&game, limits).next().transpose()?.is_none() {
            return Ok(None);
        }
        let positions = || -> Box<dyn Iterator<Item = Result<Position, Failure>>> {
            match &few {
                Ok(()) => Box::new(starts.admitted(&game, limits).map(|it| Ok(it?.position))),
                Err(failure) => Box::new([Err(failure.clone())].into_iter()),
            }
        };
        let method = lengths.then_some(Method::Finite);
        let checked =
            solve_completely(&game, &positions, &Request { method, ..request.clone() })?.checked;
        // The graph that gives the lengths says nothing of a period.
        let repetition = if lengths && ranges.iter().any(|range| range.is_param) {
            match solve_all_starts(&game, None, request) {
                Err(failure @ Failure::Rejected(_)) => return Err(failure),
                solution => solution.ok().and_then(|solution| solution.checked.repetition()),
            }
        } else {
            checked.repetition()
        };
        Ok(Some(Sheet { checked, starts: Some(starts), repetition }))
    }

    pub fn answer(
        &self,
        Start { position, .. }: &Start,
        openings: bool,
        length: bool,
        limits: &Limits,
    ) -> Result<Answer, Failure> {
        let checked = &self.checked;
        let labels = openings.then(|| checked.winning_moves(position, MOST_OPENINGS + 1, limits));
        let labels = labels.transpose()?.unwrap_or_default();
        let listed = labels.iter().take(MOST_OPENINGS);
        Ok(Answer {
            winner: checked.winner_from(position)?,
            openings: listed.map(|label| checked.game().label_text(label)).collect(),
            more: labels.len() > MOST_OPENINGS,
            length: if length { checked.length(position)? } else { None },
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
