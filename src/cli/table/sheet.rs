//! One game of a table, with its params fixed: one checked solution for all of its starts.

use super::ranges::Range;
use super::starts::{Start, Starts};
use crate::check::{Checked, Facts, Failure, grundy};
use crate::emit::table::Answer;
use crate::rules::expr::Node;
use crate::rules::{Evaluator, Game, Int, Limits, Player, Position};
use crate::solve::{Method, Request, Solution, solve_all_starts, solve_completely, solve_starts};

const MOST_OPENINGS: usize = 1000;
/// Up to this heap, working out every value is quicker than a search for a period that may fail.
const SMALL_HEAP: i64 = 100_000;
/// Past this heap, a short search for a period among so many heaps is worth trying first.
const SHORT_SEARCH: u64 = 10_000;

pub struct Sheet {
    pub checked: Checked,
    /// `None` for a game without a start, of which only the period is asked.
    pub starts: Option<Starts>,
    pub repetition: Option<(usize, usize)>,
    /// The nim values, where `checked` is a graph for the sake of its lengths.
    nim_values: Option<Checked>,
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
            let repetition = checked.repetition();
            return Ok(Some(Sheet { checked, starts: None, repetition, nim_values: None }));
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
        let sweeps = ranges.iter().any(|range| range.is_param);
        let has_nim_values = grundy::objection(&game).is_none();
        let mut nim_values = match has_nim_values {
            true => value_heaps(&game, &starts, sweeps, request)?,
            false => None,
        };
        let checked = match nim_values.take_if(|_| !lengths) {
            Some(checked) => checked,
            None => {
                let method = (lengths || has_nim_values).then_some(Method::Finite);
                solve_completely(&game, &positions, &Request { method, ..request.clone() })?.checked
            }
        };
        // The graph that gives the lengths says nothing of a period.
        let repetition = if lengths && sweeps && !has_nim_values {
            if_found(solve_all_starts(&game, None, request))?.and_then(|it| it.repetition())
        } else {
            nim_values.as_ref().unwrap_or(&checked).repetition()
        };
        Ok(Some(Sheet { checked, starts: Some(starts), repetition, nim_values }))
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
            nim: match self.nim_values.as_ref().unwrap_or(checked).facts() {
                Facts::Grundy(facts) => facts.nim_sum(&position.values),
                _ => None,
            },
        })
    }
}

/// Nim values for every heap of the starts, by a period or one by one, if either can be had.
fn value_heaps(
    game: &Game,
    starts: &Starts,
    wants_period: bool,
    request: &Request,
) -> Result<Option<Checked>, Failure> {
    let request = Request { method: Some(Method::Grundy), ..request.clone() };
    let largest = starts.sizes.iter().map(|size| size.high.clone()).fold(Int::ONE, Int::max);
    if !wants_period && largest > SHORT_SEARCH.into() {
        let positions = request.limits.positions.min(SHORT_SEARCH);
        let short = Request { limits: Limits { positions, ..request.limits }, ..request.clone() };
        if let Some(checked) = if_found(solve_all_starts(game, None, &short))? {
            return Ok(Some(checked));
        }
    }
    let by_period = || if_found(solve_all_starts(game, None, &request));
    let one_by_one = || {
        let heap = Position { values: vec![largest.clone()], turn: Player::First };
        if_found(solve_starts(game, &|| Box::new([Ok(heap.clone())].into_iter()), &request))
    };
    if wants_period || largest > SMALL_HEAP.into() {
        by_period().transpose().or_else(|| one_by_one().transpose()).transpose()
    } else {
        one_by_one().transpose().or_else(|| by_period().transpose()).transpose()
    }
}

/// A search may come to nothing, but a certificate that was rejected must be heard of.
fn if_found(outcome: Result<Solution, Failure>) -> Result<Option<Checked>, Failure> {
    match outcome {
        Err(failure @ Failure::Rejected(_)) => Err(failure),
        outcome => Ok(outcome.ok().map(|solution| solution.checked)),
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
