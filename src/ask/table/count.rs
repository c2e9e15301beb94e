//! How many of the kept starts each player takes, and the totals over them.

use kernel::{Failure, Int, Winner};

use super::query::{LEAD, LENGTH, NIM, Query};
use super::series;
use super::sheet::Answers;
use super::starts::{Start, Starts};
use crate::ask::write::Counts;
use crate::kinds::Selection;

/// A range with more starts than this is worth a theorem's short cut.
const MANY: i64 = 100_000;

pub fn count(answers: &mut Answers, starts: &Starts, query: &mut Query) -> Result<Counts, Failure> {
    let (sizes, limits) = (starts.ranges(), answers.limits);
    let mut counts = Counts::default();
    let has_own_winners = !answers.is_after_worst();
    if has_own_winners && query.nodes().next().is_none() {
        if let Some(tally) = answers.solved.count(&sizes, limits)? {
            tally.iter().for_each(|(winner, count)| counts.add(*winner, count));
            return Ok(counts);
        }
    } else if has_own_winners && starts.count() > MANY.into() {
        if let Some(counts) = series::totals(answers, starts, query)? {
            return Ok(counts);
        }
        if let Some(counts) = by_theorem(answers, starts, query)? {
            return Ok(counts);
        }
    }
    let (checked, solved) = (answers.solved.checked(), answers.solved);
    let needs_lost = has_own_winners && query.needs_second();
    let lost = needs_lost.then(|| solved.lost_starts(&sizes, limits)).flatten();
    let all: Box<dyn Iterator<Item = Result<Start, Failure>>> = match lost {
        Some(lost) => Box::new(lost.map(|position| {
            Ok(Start { sizes: position.values[..sizes.len()].to_vec(), position })
        })),
        None => {
            limits.allow(kernel::Limit::Moves, starts.count().to_big())?;
            Box::new(starts.admitted(checked.game(), limits))
        }
    };
    for start in all {
        let start = start?;
        let answer = answers.at(&start)?;
        if query.keeps(&start, &answer)? {
            counts.add(answer.winner, &Int::ONE);
            for which in 0..3 {
                query.total(which)?.into_iter().for_each(|value| counts.total(which, value));
            }
        }
    }
    Ok(counts)
}

fn by_theorem(
    answers: &Answers,
    starts: &Starts,
    query: &Query,
) -> Result<Option<Counts>, Failure> {
    if [LENGTH, NIM, LEAD].into_iter().any(|field| query.reads(field)) {
        return Ok(None);
    }
    let (mut counts, sizes) = (Counts::default(), starts.ranges());
    for winner in [Winner::First, Winner::Second, Winner::Draw] {
        let (filter, locals) = (query.filter.as_ref(), &Query::locals(winner));
        let selection = Selection { sizes: &sizes, winner, filter, locals, totals: &query.totals };
        let Some((count, totals)) = answers.solved.totals_over(&selection, answers.limits) else {
            return Ok(None);
        };
        counts.add(winner, &count);
        for (which, total) in totals.into_iter().enumerate() {
            total.into_iter().for_each(|value| counts.total(which, value));
        }
    }
    Ok(Some(counts))
}
