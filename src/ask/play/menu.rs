//! The legal moves of a position, or a sample of them, and how they are shown.

use kernel::term::{Num, Set};
use kernel::{End, Error, Evaluator, Failure, Game, Int, Label, Limits, Position, Referee};

/// The most choices that are run through in order to list the moves.
const MOST_CHOICES: u64 = 100_000;
/// A sample tries this many values from each end of a set, and this many moves of each rule.
const NEAR_THE_ENDS: usize = 4;
const MOST_TRIED: usize = 1_000;
/// The most moves, or ranges of moves, that are shown.
const MOST_SHOWN: usize = 12;

pub struct Survey {
    pub end: Option<End>,
    /// At least one, unless the game is over.
    pub moves: Vec<(Label, Position)>,
    /// Whether these are only some of the moves.
    is_sample: bool,
}

pub fn survey(game: &Game, position: &Position, limits: &Limits) -> Result<Survey, Failure> {
    let modest = Limits { choices: limits.choices.min(MOST_CHOICES), ..*limits };
    let (moves, end) = match Referee::new(game, &modest).moves(position) {
        Err(error) if matches!(*error, Error::Limit(_)) => {
            let moves = sample(game, position, &modest);
            if !moves.is_empty() {
                return Ok(Survey { end: None, moves, is_sample: true });
            }
            Referee::new(game, limits).moves(position)?
        }
        all => all?,
    };
    Ok(Survey { end, moves, is_sample: false })
}

/// Legal moves whose values lie near the ends of their sets, which may be huge.
fn sample(game: &Game, position: &Position, limits: &Limits) -> Vec<(Label, Position)> {
    let mut moves = Vec::new();
    for heap in heaps(game, position) {
        for (rule, definition) in game.moves.iter().enumerate() {
            let mut labels = vec![Label { rule, values: Vec::new(), heap: heap.clone() }];
            for (_, set) in &definition.choices {
                let extend = |label: &Label| {
                    let mut evaluator = evaluator(game, position, label, limits);
                    let values = outermost(set, &mut evaluator).unwrap_or_default();
                    let with = |value| [label.values.as_slice(), &[value]].concat();
                    let longer = |value| Label { values: with(value), ..label.clone() };
                    values.into_iter().map(longer).collect::<Vec<_>>()
                };
                labels = labels.iter().flat_map(extend).take(MOST_TRIED).collect();
            }
            moves.extend(labels.into_iter().filter_map(|label| {
                let next = Referee::new(game, limits).play(position, &label).ok()??;
                Some((label, next))
            }));
        }
    }
    moves
}

/// Some members from both ends of a set, in order. `None` if it cannot be evaluated.
fn outermost(set: &Set, evaluator: &mut Evaluator) -> Option<Vec<Int>> {
    let mut values = Vec::new();
    match set {
        Set::Range(low, high) => values = ends(low, high, evaluator)?,
        Set::List(items) => {
            for item in items {
                values.extend(outermost(item, evaluator)?);
            }
        }
        Set::If(test, yes, no) => {
            return outermost(if evaluator.truth(test).ok()? { yes } else { no }, evaluator);
        }
        _ => evaluator.members(set, &mut values).ok()?,
    }
    values.sort_unstable();
    values.dedup();
    if values.len() > 2 * NEAR_THE_ENDS {
        values.drain(NEAR_THE_ENDS..values.len() - NEAR_THE_ENDS);
    }
    Some(values)
}

fn ends(low: &Num, high: &Num, evaluator: &mut Evaluator) -> Option<Vec<Int>> {
    let (low, high) = (evaluator.number(low).ok()?, evaluator.number(high).ok()?);
    let near = (0..NEAR_THE_ENDS).map(Int::from).flat_map(|step| [&low + &step, &high - &step]);
    Some(near.filter(|value| (&low..=&high).contains(&value)).collect())
}

/// What a label may name as its heap: each size once, or nothing in a game of piles.
pub fn heaps(game: &Game, position: &Position) -> Vec<Option<Int>> {
    if game.heaps.is_none() {
        return vec![None];
    }
    let mut sizes: Vec<_> = position.values.iter().cloned().map(Some).collect();
    sizes.dedup();
    sizes
}

/// An evaluator that sees the position as the move does, with the label's values bound.
pub fn evaluator(game: &Game, position: &Position, label: &Label, limits: &Limits) -> Evaluator {
    let mut evaluator = Evaluator::new(&game.source, limits);
    evaluator.values = label.heap.clone().map_or_else(|| position.values.clone(), |it| vec![it]);
    evaluator.turn = position.turn;
    evaluator.locals.clone_from(&label.values);
    evaluator
}

/// `take 1..3, take 5, pass`.
pub fn text(game: &Game, survey: &Survey) -> String {
    let runs = survey.moves.chunk_by(|(one, _), (next, _)| follows(one, next));
    let (mut entries, mut shown) = (Vec::new(), 0);
    for run in runs.take(MOST_SHOWN) {
        let (first, last) = (&run[0].0, &run[run.len() - 1].0);
        let mut entry = game.label_text(&Label { heap: None, ..first.clone() });
        entry.extend(last.values.last().filter(|_| run.len() > 1).map(|end| format!("..{end}")));
        entry.extend(first.heap.iter().map(|size| format!(" from {size}")));
        entries.push(entry);
        shown += run.len();
    }
    match survey.moves.len() - shown {
        _ if survey.is_sample => {
            format!("too many to try them all; some are {}", entries.join(", "))
        }
        0 => entries.join(", "),
        more => format!("{} and {more} more", entries.join(", ")),
    }
}

/// Whether the second move is the first with its last value one higher.
fn follows(one: &Label, next: &Label) -> bool {
    let (Some((last, rest)), Some((next_last, next_rest))) =
        (one.values.split_last(), next.values.split_last())
    else {
        return false;
    };
    (one.rule, &one.heap, rest) == (next.rule, &next.heap, next_rest)
        && last + &Int::ONE == *next_last
}
