//! Writes a solved graph as a certificate: all of it, or only what the strategy can reach.

use std::fmt::Write;
use std::sync::Arc;

use kernel::kinds::finite::certificate::{Finite, Rows, Status};
use kernel::{Failure, Game, Int, Label, Limit, Limits, Position, Referee, Value};
use rayon::prelude::*;

use super::Moves;
use super::explore::Explorer;
use super::store::Store;
use crate::solve::retrograde::{Id, Score};

const ROWS_IN_A_CHUNK: usize = 4096;
const CHUNKS_AT_ONCE: usize = 32;

/// What a row must show: that the mover gets at least the position's value, or at most that.
#[derive(Clone, Copy, Default)]
struct Duty {
    at_least: bool,
    at_most: bool,
    /// With stored edges, one more than the place of the chosen move among them; or 0.
    choice: u32,
}

struct Writer<'a> {
    game: &'a Game,
    limits: &'a Limits,
    store: &'a Store,
    scores: &'a [Score],
    duties: &'a [Duty],
    chosen: Option<&'a super::sweep::Choices>,
}

/// With `roots`, only what is needed to settle those.
pub fn write(
    mut explorer: Explorer,
    scores: &[Score],
    moves: Moves,
    roots: Option<&[Id]>,
) -> Result<Finite, Failure> {
    let all: Vec<Id> = (0..scores.len() as Id).filter(|_| roots.is_none()).collect();
    let duties =
        assign_duties(&mut explorer, scores, &moves, roots.unwrap_or(&all), roots.is_some())?;
    let chosen = if let Moves::Chosen(choices) = moves { Some(choices) } else { None };
    let listed = |id: &Id| duties[*id as usize].at_least || duties[*id as usize].at_most;
    let mut ids: Vec<Id> = (0..scores.len() as Id).filter(listed).collect();
    explorer.store.sort(&mut ids);
    let (game, limits, store) = (explorer.game, &explorer.request.limits, &explorer.store);
    let writer = Writer { game, limits, store, scores, duties: &duties, chosen: chosen.as_ref() };
    let mut text = String::new();
    for batch in ids.chunks(ROWS_IN_A_CHUNK * CHUNKS_AT_ONCE) {
        let chunks: Vec<_> =
            batch.par_chunks(ROWS_IN_A_CHUNK).map(|ids| writer.rows(ids)).collect();
        chunks.into_iter().try_for_each(|chunk| chunk.map(|chunk| text.push_str(&chunk)))?;
        limits.allow(Limit::Megabytes, text.len() / 1_000_000)?;
    }
    Ok(Finite {
        complete: roots.is_none(),
        stops_at_wins: explorer.request.stops_at_wins,
        positions: Rows::Text(Arc::new(text)),
    })
}

/// Follows the strategy: one move where the mover must get the value, and every move where the
/// mover must get no more. With `follow` off, the roots are all positions already.
fn assign_duties(
    explorer: &mut Explorer,
    scores: &[Score],
    moves: &Moves,
    roots: &[Id],
    follow: bool,
) -> Result<Vec<Duty>, Failure> {
    let mut duties = vec![Duty::default(); scores.len()];
    let mut waiting = Vec::new();
    for (root, at_least) in roots.iter().flat_map(|root| [(*root, true), (*root, false)]) {
        waiting.push((root, at_least));
        while let Some((id, at_least)) = waiting.pop() {
            let (duty, score) = (&mut duties[id as usize], scores[id as usize]);
            // A win has only a lower bound to show, and a loss only an upper one.
            let at_least = score.value == Value::Win || (at_least && score.value == Value::Draw);
            if std::mem::replace(
                if at_least { &mut duty.at_least } else { &mut duty.at_most },
                true,
            ) {
                continue;
            }
            let mut reach = |target: Id| waiting.extend(follow.then_some((target, !at_least)));
            match (moves, at_least) {
                (Moves::Stored(edges), true) => {
                    if let Some((place, target)) = choose(edges.from(id), score, scores, &duties) {
                        duties[id as usize].choice = place + 1;
                        reach(target);
                    }
                }
                (Moves::Chosen(choices), true) => {
                    choices.of(id).into_iter().for_each(|(to, _)| reach(to))
                }
                (_, false) if !follow => {}
                (Moves::Stored(edges), false) => {
                    edges.from(id).iter().for_each(|target| reach(*target))
                }
                (Moves::Chosen(_), false) => {
                    let open = |target: Id| !duties[target as usize].at_least;
                    explorer.expand(id, |targets, _| {
                        targets.iter().copied().filter(|to| open(*to)).for_each(&mut reach)
                    })?;
                }
            }
        }
    }
    Ok(duties)
}

/// A move that keeps the value and makes progress, into a position that is listed already if one is.
fn choose(targets: &[Id], score: Score, scores: &[Score], duties: &[Duty]) -> Option<(u32, Id)> {
    let keeps = |(_, target): &(u32, Id)| {
        let left = scores[*target as usize];
        left.value.reversed() == score.value
            && (score.value == Value::Draw || left.length < score.length)
    };
    (0..)
        .zip(targets.iter().copied())
        .filter(keeps)
        .min_by_key(|(_, target)| !duties[*target as usize].at_most)
}

impl Writer<'_> {
    fn rows(&self, ids: &[Id]) -> Result<String, Failure> {
        let (mut referee, partisan) =
            (Referee::new(self.game, self.limits), self.game.is_partisan());
        let (mut text, mut position) = (String::new(), Position::default());
        let mut label = Label { rule: 0, values: Vec::new(), heap: None };
        // These lie far apart. Fetched in loops of their own, many are on their way at once.
        let facts: Vec<(Score, Duty)> =
            ids.iter().map(|id| (self.scores[*id as usize], self.duties[*id as usize])).collect();
        let keys = self.store.keys_of(ids);
        for ((&id, (score, duty)), key) in
            ids.iter().zip(facts).zip(keys.chunks(keys.len() / ids.len()))
        {
            self.store.unpack(key, &mut position);
            for (slot, value) in position.values.iter().enumerate() {
                text.push_str(if slot > 0 { " " } else { "" });
                push_number(&mut text, value);
            }
            if partisan {
                _ = write!(
                    text,
                    "{}{}",
                    if position.values.is_empty() { "" } else { " " },
                    position.turn
                );
            }
            let status = match (score.value, duty.at_least, duty.at_most) {
                (Value::Win, ..) => Status::Won,
                (Value::Loss, ..) => Status::Lost,
                (Value::Draw, true, true) => Status::Drawn,
                (Value::Draw, true, false) => Status::NotLost,
                (Value::Draw, false, _) => Status::NotWon,
            };
            text.extend([": ", status.words()]);
            if score.value != Value::Draw {
                text.push_str(" in ");
                push_number(&mut text, &Int::from(i64::from(score.length)));
            }
            let mut choice =
                self.chosen.filter(|_| duty.at_least).and_then(|chosen| Some(chosen.of(id)?.1));
            if duty.choice > 0 {
                let mut place = 0;
                referee.expand(&position, |step| {
                    place += 1;
                    if place == duty.choice {
                        (label.rule, label.heap) = (step.rule, step.heap.cloned());
                        step.values.clone_into(&mut label.values);
                    }
                })?;
                choice = Some(&label);
            }
            if let Some(label) = choice {
                text.push_str(" by ");
                self.game.write_label(label, &mut text);
            }
            text.push('\n');
        }
        Ok(text)
    }
}

fn push_number(text: &mut String, value: &Int) {
    match value.to_i64() {
        Some(small) => text.push_str(itoa::Buffer::new().format(small)),
        None => _ = write!(text, "{value}"),
    }
}
