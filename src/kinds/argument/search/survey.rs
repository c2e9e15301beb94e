//! Proves a person's own `safe` lines, or nim value, for every start.

use kernel::kinds::argument::certificate::Argument;
use kernel::kinds::argument::generalised;
use kernel::term::Num;
use kernel::{Checked, Evaluator, Failure, Game, Player, Position, Value, Winner};

use super::positions::Study;
use super::sample::Sample;
use super::{SMALL, certified, draft, heaps};
use crate::kinds::argument::explain::step_in_words;
use crate::read::Strategy;
use crate::solve::{Request, unsolved};
use crate::strategy::follow::Survey;
use crate::strategy::write::play_text;

/// `None` unless the lines give exactly the lost positions of a sample.
pub fn survey(
    game: &Game,
    strategy: &Strategy,
    start: &Position,
    request: &Request,
) -> Option<Survey> {
    if strategy.safe.is_empty() || game.is_partisan() || game.piles.is_empty() {
        return None;
    }
    let general = generalised(game, &[], &request.limits).ok()?;
    let mut draft = draft(&general, &[], &request.limits).ok()?;
    let sample = Sample::new(vec![game.clone()], SMALL, &draft.limits).ok()?;
    let safe = Vec::from_iter(strategy.safe.iter().map(|(it, _)| it.to_string()));
    let is_safe = strategy
        .safe
        .iter()
        .fold(sample.such_that(|_| false), |all, (it, _)| all.or(&sample.holds(it)));
    // A move that wins at once needs no line, but a line must not hold where it would lose at once.
    let lost = sample.such_that(|it| it.value == Some(Value::Loss));
    let needs_line = lost.and(&sample.such_that(|it| it.end.is_none_or(|end| end.stuck)));
    if is_safe.shared(&sample.such_that(|it| it.value == Some(Value::Win))) > 0
        || !needs_line.without(&is_safe).is_empty()
    {
        return None;
    }
    // The first `play` line that applies is the one that is followed.
    let (mut given, mut earlier) = (Vec::new(), Vec::new());
    for (play, _) in &strategy.plays {
        let own = play.condition.as_ref().map_or("0 == 0".into(), |it| format!("({it})"));
        let condition = [&earlier[..], std::slice::from_ref(&own)].concat().join(" and ");
        let condition = (play.condition.is_some() || !earlier.is_empty()).then(|| {
            game.read_condition(condition.trim_end_matches(" and 0 == 0"), &request.limits)
        });
        given.push(play_text(
            game,
            &kernel::Play { condition: condition.transpose().ok()?, ..play.clone() },
        ));
        earlier.push(format!("not {own}"));
    }
    let Some(part) = Study::new(&general, &sample).argue(&mut draft, &safe, &given, true) else {
        let goal = draft.obstacle.take()?;
        let step = step_in_words(&draft.lowering, &goal);
        return Some(Survey::Unproved(format!(
            "The lines are right wherever no pile is above {}, but this step was not proved for every size: {step}",
            sample.side
        )));
    };
    let kept = part.positions.as_ref()?.safe.iter().filter(|it| safe.contains(it)).count();
    (kept == safe.len()).then_some(())?;
    // The author may make any safe move, so every move must bring the end nearer.
    part.positions.as_ref().filter(|it| !it.rounds)?;
    let checked =
        certified(game, Argument { for_all: Vec::new(), parts: vec![part] }, request).ok()?;
    let claimed = if strategy.claim == Player::First { Winner::First } else { Winner::Second };
    // A line that the sample never needs may still be needed beyond it.
    let all =
        strategy.safe.iter().map(|it| it.1.start).chain(strategy.plays.iter().map(|it| it.1.start));
    (checked.verdict()?.start == *start && checked.winner() == Some(claimed))
        .then(|| Survey::Holds(checked.into(), all.collect()))
}

/// The argument that this is the nim value of every heap, or a sentence on the least heap for which it is not.
pub fn stated_value(
    game: &Game,
    value: &Num,
    source: &Strategy,
    request: &Request,
) -> Result<Result<Checked, String>, Failure> {
    let general = generalised(game, &[], &request.limits)?;
    let mut draft = draft(&general, &[], &request.limits)?;
    let real = heaps::values(game, &draft)
        .ok_or_else(|| unsolved("heaps have nim values only if every move leaves smaller ones"))?;
    let mut evaluator = Evaluator::new(&source.source, &request.limits);
    for (heap, real) in real.iter().enumerate() {
        evaluator.enter(&[heap.into()], Player::First)?;
        let stated = evaluator.number(value)?;
        if stated != (*real).into() {
            return Ok(Err(format!("A heap of {heap} has the nim value {real}, not {stated}.")));
        }
    }
    let Some(part) =
        heaps::argue(&mut draft, vec![game.clone()], Some(value.to_string()), &mut Vec::new())
    else {
        let step = draft
            .obstacle
            .take()
            .map(|goal| format!(": {}", step_in_words(&draft.lowering, &goal)));
        let right = format!("the value is right for every heap up to {}", real.len() - 1);
        return Err(unsolved(format!(
            "{right}, but a step was not proved for every size{}",
            step.unwrap_or_default()
        )));
    };
    certified(game, Argument { for_all: Vec::new(), parts: vec![part] }, request).map(Ok)
}
