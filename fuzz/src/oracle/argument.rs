//! The values and the theorem of an argument, also for other values of its free params.

use kernel::kinds::argument::Facts;
use kernel::kinds::argument::plan::{Claim, Plan};
use kernel::{Checked, Evaluator, Game, Position, Referee, Value};

use super::truth::{Truth, start};
use super::{explore, horizon};
use crate::limits;

pub fn compare<'c>(checked: &'c Checked, facts: &Facts) -> Truth<'c> {
    let game = checked.game();
    let truth = explore(checked, starts(game));
    for position in truth.positions().iter().filter(|_| facts.own.is_some()) {
        truth.require_no_error(position);
        if let Ok(Some(value)) = facts.value(position) {
            truth.require_value(value, "the argument's value", position);
        }
    }
    let others = (0..4).filter(|_| !facts.free.is_empty());
    let others = Vec::from_iter(others.filter_map(|value| with_params(game, facts, value)));
    for game in others.iter().chain(facts.own.as_ref().map(|_| game)) {
        truth.compared.set(truth.compared.get() + compare_theorems(game, facts));
    }
    truth
}

/// Small starts, with the small ones first. Heaps come three at a time.
fn starts(game: &Game) -> Vec<Position> {
    let count = if game.heaps.is_some() { 3 } else { game.pile_slots() };
    let base = if count == 1 { horizon(game) } else { 6 };
    let sizes = |index: usize| {
        let rests = std::iter::successors(Some(index), |rest| Some(rest / base));
        Vec::from_iter(rests.map(|rest| rest % base).take(count))
    };
    let mut referee = Referee::new(game, &limits());
    let total = [1, base, base * base].get(count).copied().unwrap_or(216);
    (0..total).filter_map(|index| start(&mut referee, &sizes(index))).collect()
}

/// The game in which the free params count up from this value.
fn with_params(game: &Game, facts: &Facts, least: usize) -> Option<Game> {
    let line = |line: &str| {
        let is_set = |name| line.starts_with(&format!("param {name} = "));
        match facts.free.iter().position(is_set) {
            Some(index) => format!("param {} = {}\n", facts.free[index], least + index),
            None => format!("{line}\n"),
        }
    };
    Game::read(&String::from_iter(game.to_string().lines().map(line)), &limits()).ok()
}

fn compare_theorems(game: &Game, facts: &Facts) -> usize {
    let (starts, mut evaluator) = (starts(game), Evaluator::new(&game.source, &limits()));
    let truth = Truth::new(game, starts.clone());
    for Plan { when, claim, .. } in facts.plans.iter().map(|plan| plan.bound(game)) {
        let applies = when.is_none_or(|when| evaluator.truth(&when).unwrap_or(false));
        let (true, Claim::Positions(positions)) = (applies, claim) else { continue };
        for start in &starts {
            let entered = evaluator.enter(&start.values, start.turn);
            if let Ok(is_lost) = entered.and_then(|()| evaluator.truth(&positions.theorem)) {
                let value = if is_lost { Value::Loss } else { Value::Win };
                truth.require_value(value, "the theorem", start);
            }
        }
        truth.positions().iter().for_each(|position| truth.require_no_error(position));
    }
    truth.compared.get()
}
