//! The checker for a game with scores, by a finite list of positions.
//!
//! Soundness. Every move from a listed position leads to a listed one of lower rank, so play ends.
//! A move is worth its gain less the lead of what it leaves. No move is worth more than the row's
//! lead, so by induction on the rank the opponent can hold the mover to it; and some move is worth
//! as much, so the mover can secure it. The totals are those of the first such move and what follows.

pub mod certificate;
mod table;

use super::parallel;
use crate::theorem::Theorem;
use crate::{
    Failure, Flaw, Game, Int, Label, Limits, Meter, Position, Referee, Value, Winner, WrongValue,
};
use certificate::Scores;

pub use table::{Entry, Facts};

const ROWS_IN_A_BLOCK: usize = 2048;

pub(super) fn check(game: &Game, scores: &Scores, limits: &Limits) -> Result<Facts, Failure> {
    let facts = Facts::read(game, scores, limits)?;
    if facts.entries.is_empty() {
        return Err(Flaw::NoClaims.at("the positions"));
    }
    parallel::every_block(0..facts.entries.len(), ROWS_IN_A_BLOCK, limits, |block| {
        let (mut referee, mut searches) = (Referee::new(game, limits), Meter::new(limits));
        let (mut position, mut key) = (Position::default(), Vec::new());
        for row in block {
            facts.position(row, &mut position);
            let (entry, cost) = (&facts.entries[row], facts.index.cost());
            let (lead, mut totals, mut failure) = (entry.lead(), None, None);
            let end = referee.expand(&position, |step| {
                if cost > 0
                    && let Err(exceeded) = searches.spend(cost)
                {
                    failure.get_or_insert(exceeded.into());
                    return;
                }
                let flaw = match facts.index.find(step.next, &mut key).map(|it| &facts.entries[it])
                {
                    None => Flaw::Missing,
                    Some(left) if left.rank >= entry.rank => Flaw::RankDoesNotFall,
                    Some(left) => {
                        let worth = step.gain - &left.lead();
                        if worth == lead && totals.is_none() {
                            totals = Some([step.gain + &left.totals[1], left.totals[0].clone()]);
                        }
                        if worth <= lead {
                            return;
                        }
                        WrongValue::MoveGains.into()
                    }
                };
                failure.get_or_insert_with(|| {
                    flaw.at(super::finite::move_text(game, &position, &step.label(), step.next))
                });
            })?;
            failure.map_or(Ok(()), Err)?;
            let wrong = match (end, totals) {
                (Some(_), _) if entry.totals.iter().all(Int::is_zero) => continue,
                (Some(_), _) => WrongValue::PointsAfterTheEnd,
                (None, None) => WrongValue::LeadNotReached,
                (None, Some(totals)) if totals == entry.totals => continue,
                (None, Some(_)) => WrongValue::OtherTotals,
            };
            return Err(wrong.at(game.position_text(&position)));
        }
        Ok(referee.work().saturating_add(searches.spent))
    })?;
    Ok(facts)
}

/// What it is worth to end the game so far ahead.
pub fn value_of(lead: &Int) -> Value {
    match lead {
        _ if lead.is_positive() => Value::Win,
        _ if lead.is_negative() => Value::Loss,
        _ => Value::Draw,
    }
}

/// A move from a listed position.
pub struct Choice {
    pub label: Label,
    pub gain: Int,
    pub left: Position,
    /// The gain, less the lead of what is left.
    pub worth: Int,
}

impl Facts {
    /// Every legal move, in the order of the rules.
    pub fn choices(&self, game: &Game, position: &Position) -> Result<Vec<Choice>, Failure> {
        let mut choices = Vec::new();
        Referee::new(game, &self.limits).expand(position, |step| {
            choices.push(self.entry(step.next).map(|left| Choice {
                label: step.label(),
                gain: step.gain.clone(),
                left: step.next.clone(),
                worth: step.gain - &left.lead(),
            }));
        })?;
        choices.into_iter().collect::<Option<_>>().ok_or_else(|| Flaw::Missing.at("a move"))
    }

    /// The first of the moves that are worth most, unless the game is over.
    pub fn best(&self, game: &Game, position: &Position) -> Result<Option<Choice>, Failure> {
        let choices = self.choices(game, position)?.into_iter();
        Ok(choices.reduce(|best, next| if next.worth > best.worth { next } else { best }))
    }
}

impl Theorem for Facts {
    fn settles_all_starts(&self) -> bool {
        false
    }

    fn claims(&self, _: &Game) -> Vec<String> {
        vec![format!("The lead of each of the {} listed positions is exact.", self.entries.len())]
    }

    fn winner(&self, position: &Position) -> Option<Winner> {
        Some(Winner::of_start(value_of(&self.entry(position)?.lead())))
    }

    fn totals(&self, position: &Position) -> Option<[Int; 2]> {
        Some(self.entry(position)?.totals.clone())
    }

    fn opening(&self, game: &Game, start: &Position) -> Result<Option<Label>, Failure> {
        let best = self.best(game, start)?;
        Ok(best.filter(|best| !best.worth.is_negative()).map(|best| best.label))
    }
}
