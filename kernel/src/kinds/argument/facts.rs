//! What an accepted argument establishes, and what that says of a position.

use super::plan::{Claim, Plan, Positions, Totals};
use crate::game::Outcome;
use crate::term::{Cond, Name, Num};
use crate::theorem::Theorem;
use crate::{
    Error, Evaluator, Failure, Game, Int, Limits, Player, Position, Result, Value, Winner,
};

#[derive(Debug)]
pub struct Facts {
    /// The game with its free params as symbols, which the plans read.
    pub general: Game,
    pub free: Vec<Name>,
    pub plans: Vec<Plan>,
    /// Whether the plans cover all natural values of the free params that `assume` allows, and
    /// their own values too if it allows those.
    pub is_whole: bool,
    /// The plan for the params' own values, if there is one, with those values in it.
    pub own: Option<Plan>,
    limits: Limits,
}

impl Facts {
    pub(super) fn new(
        game: &Game,
        general: Game,
        free: Vec<Name>,
        plans: Vec<Plan>,
        is_whole: bool,
        limits: &Limits,
    ) -> std::result::Result<Facts, Failure> {
        let mut evaluator = Evaluator::new(&game.source, limits);
        let values = game.params.iter().enumerate().filter(|(_, param)| free.contains(&param.name));
        let mut values =
            values.map(|(index, param)| Num::Param(param.name.clone(), index).bound(&game.params));
        let are_natural = values.all(|it| evaluator.number(&it).is_ok_and(|it| !it.is_negative()));
        let mut holds = |it: &Cond| unless_in_error(evaluator.truth(it)).map(|it| it == Some(true));
        let mut is_allowed = true;
        for condition in game.assumed_of_params() {
            is_allowed &= holds(condition)?;
        }
        let mut own = None;
        for plan in plans.iter().filter(|_| is_allowed && are_natural).map(|it| it.bound(game)) {
            if own.is_none() && plan.when.as_ref().map_or(Ok(true), &mut holds)? {
                own = Some(plan);
            }
        }
        let is_whole = is_whole && (own.is_some() || !is_allowed);
        Ok(Facts { general, free, plans, is_whole, own, limits: *limits })
    }

    /// What a position of the game is worth to the player to move, if the argument says.
    pub fn value(&self, position: &Position) -> Result<Option<Value>> {
        unless_in_error(self.evaluate(position)).map(Option::flatten)
    }

    fn evaluate(&self, position: &Position) -> Result<Option<Value>> {
        let positions = match self.own.as_ref().map(|plan| &plan.claim) {
            None => return Ok(None),
            Some(Claim::Positions(positions)) => positions,
            Some(Claim::Totals(it)) => {
                let mut evaluator = Evaluator::new(&self.general.source, &self.limits);
                evaluator.enter(&position.values, Player::First)?;
                return Ok(Some(if evaluator.truth(&it.safe)? { Value::Loss } else { Value::Win }));
            }
            Some(Claim::Heaps { value, .. }) => {
                let values = self.nim_values(value, &position.values)?;
                let total =
                    values.iter().fold(Int::ZERO, |total, it| total.xor(it).unwrap_or(total));
                let is_turned = self.general.stuck == Outcome::NextWins
                    && values.iter().all(|it| *it <= Int::ONE);
                return Ok(Some(if total.is_zero() != is_turned {
                    Value::Loss
                } else {
                    Value::Win
                }));
            }
        };
        let mut evaluator = Evaluator::new(&self.general.source, &self.limits);
        evaluator.enter(&position.values, position.turn)?;
        let mut holds =
            |condition: Option<&Cond>| condition.map_or(Ok(true), |it| evaluator.truth(it));
        if !holds(positions.invariant.as_ref())? {
            return Ok(None);
        }
        for class in &positions.safe {
            if holds(Some(class))? {
                return Ok(Some(Value::Loss));
            }
        }
        Ok(holds(positions.answered.as_ref())?.then_some(Value::Win))
    }

    pub fn nim_values(&self, value: &Num, heaps: &[Int]) -> Result<Vec<Int>> {
        let mut evaluator = Evaluator::new(&self.general.source, &self.limits);
        let of = |heap: &Int| {
            evaluator.enter(std::slice::from_ref(heap), Player::First)?;
            evaluator.number(value)
        };
        heaps.iter().map(of).collect()
    }
}

/// Where an expression of the argument has no value it says nothing, and the rules are not to blame.
fn unless_in_error<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if matches!(*error, Error::Rules(_)) => Ok(None),
        other => other.map(Some),
    }
}

impl Plan {
    /// With the values that this game gives to its params.
    pub fn bound(&self, game: &Game) -> Plan {
        let mut plan = self.clone();
        let (mut conditions, mut numbers) = (Vec::from_iter(&mut plan.when), Vec::new());
        let mut plays = Vec::from_iter(&mut plan.replies);
        match &mut plan.claim {
            Claim::Heaps { value, .. } => numbers.push(value),
            Claim::Totals(it) => {
                conditions.extend(it.facts.iter_mut().chain(&mut it.stuck).chain([&mut it.safe]));
                numbers.extend(it.totals.iter_mut().map(|it| &mut it.0).chain([&mut it.measure]));
                plays.extend(&mut it.exits);
            }
            Claim::Positions(it) => {
                conditions.extend(
                    [&mut it.invariant, &mut it.answered, &mut it.stuck].into_iter().flatten(),
                );
                conditions.extend(it.safe.iter_mut().chain([&mut it.theorem]));
                numbers.push(&mut it.measure);
                plays.extend(&mut it.exits);
            }
        }
        for play in plays {
            conditions.extend(&mut play.condition);
            numbers.extend(&mut play.values);
        }
        conditions.into_iter().for_each(|it| *it = it.clone().bound(&game.params));
        numbers.into_iter().for_each(|it| *it = it.clone().bound(&game.params));
        plan
    }
}

impl Theorem for Facts {
    fn settles_all_starts(&self) -> bool {
        self.is_whole
    }

    fn claims(&self, game: &Game) -> Vec<String> {
        let mut claims = Vec::new();
        if !self.free.is_empty() {
            let names = self.free.join(", ");
            claims.push(format!("For all natural numbers {names} that `assume` allows:"));
        }
        for plan in &self.plans {
            let the = plan.when.as_ref().map_or("The".into(), |when| format!("If `{when}`, the"));
            claims.push(match &plan.claim {
                Claim::Positions(Positions { theorem, .. }) | Claim::Totals(Totals { safe: theorem, .. }) => {
                    format!("{the} second player wins when `{theorem}`, and the first player otherwise.")
                }
                Claim::Heaps { value, .. } => {
                    let turned = ", but the other way round if no value is over 1";
                    format!(
                        "{the} nim value of a heap is `{value}`. The second player wins when the nim-sum of the values is 0, and the first player otherwise{}.",
                        if game.stuck == Outcome::NextWins { turned } else { "" }
                    )
                }
            });
        }
        if !self.is_whole {
            claims.push("Nothing is claimed for other values of the params.".into());
            if self.own.is_none() {
                claims.push("That leaves open the values that these rules give.".into());
            }
        }
        claims
    }

    fn winner(&self, position: &Position) -> Option<Winner> {
        self.value(position).ok()?.map(Winner::of_start)
    }

    fn can_judge(&self, position: &Position) -> Result<()> {
        self.value(position).map(drop)
    }
}
