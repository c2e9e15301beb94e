//! The claims of a periodic strategy or table.

use kernel::certificate::Side;
use kernel::kinds::periodic::certificate::Strategy;
use kernel::kinds::periodic::{Evidence, Facts, Place, Standing};
use kernel::{Checked, Error, Position, Referee, Value};

use super::truth::Truth;
use super::{explore, horizon, require_least, value_of};
use crate::limits;

pub fn compare<'c>(checked: &'c Checked, facts: &Facts) -> Truth<'c> {
    let (game, winners) = (checked.game(), &facts.winners);
    let mut referee = Referee::new(game, &limits());
    let end = horizon(game).max(2 * facts.window.end().min(200));
    let starts = (0..end).map_while(|size| match referee.start(&[size.into()]) {
        Err(error) if matches!(*error, Error::Rules(_)) => panic!("accepted, but {error:?}"),
        start => start.ok(),
    });
    let starts = Vec::from_iter(starts);
    let truth = explore(checked, starts.iter().flatten().cloned());
    for (size, start) in starts.iter().enumerate() {
        match (winners.at(&size.into()), start) {
            (Standing::Settled(winner), Some(start)) => {
                truth.require_value(value_of(winner), "the winner", start);
            }
            (Standing::Unsettled, Some(_)) => assert!(!checked.settles_all_starts()),
            (Standing::Excluded, None) => {}
            (standing, _) => panic!("the start {size} is not {standing:?} in\n{game}"),
        }
    }
    require_least(winners.period, winners.preperiod, |size| winners.at(&size.into()));
    truth.positions().iter().for_each(|position| truth.require_no_error(position));
    match &facts.evidence {
        Evidence::Strategy(strategy) => {
            claims(&truth, checked, strategy, &starts);
            classes(&truth, facts, strategy);
        }
        Evidence::Table(table) => truth.positions().iter().for_each(|position| {
            truth.require_value(
                facts.value_at(table, place(facts, position)),
                "the table",
                position,
            );
        }),
    }
    truth
}

fn claims(truth: &Truth, checked: &Checked, strategy: &Strategy, starts: &[Option<Position>]) {
    for claim in &strategy.claims {
        let goal = Value::from(claim.goal);
        for claimed in &claim.starts {
            let opening = claimed.opening.as_ref().and_then(|it| checked.game().parse_label(it));
            let sizes = claimed.sizes.below(starts.len(), strategy.period);
            for start in sizes.filter_map(|size| starts[size].as_ref()) {
                if claim.player == Side::Second {
                    truth.require_within(Value::Loss, goal.reversed(), "a claim", start);
                    continue;
                }
                truth.require_within(goal, Value::Win, "a claim", start);
                if truth.has_moves(start) {
                    truth.require_good_move(opening.as_ref().unwrap(), goal, start);
                }
            }
        }
    }
}

fn classes(truth: &Truth, facts: &Facts, strategy: &Strategy) {
    for position in truth.positions() {
        if let Some(class) = facts.class_of(place(facts, position)) {
            let most = Value::from(strategy.classes[class].goal).reversed();
            truth.require_within(Value::Loss, most, "a safe class", position);
        }
    }
}

fn place(facts: &Facts, position: &Position) -> Place {
    let state = facts.arena.state_of(position).unwrap();
    Place { size: facts.window.fold(&position.values[0]), state }
}
