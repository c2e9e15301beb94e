//! The obligations of one mode. Each is a set of positions that must be empty.

use std::sync::Arc;

use super::Description;
use super::read::Sets;
use super::space::{ModeRules, Space, falls};
use crate::automata::decide::Decider;
use crate::automata::formula::{Formula, Linear};
use crate::automata::moves::Transition;
use crate::automata::symbolic::some_case;
use crate::term::Cond;
use crate::{Failure, Flaw, Game, Part, Value, WrongValue};

pub struct Obligations<'a> {
    pub game: &'a Game,
    pub space: &'a Space,
    pub sets: &'a [Sets],
    pub complete: bool,
    pub mode: usize,
    pub rules: &'a ModeRules,
    pub decider: &'a mut Decider,
}

impl Obligations<'_> {
    pub fn check(&mut self, description: &Description) -> Result<(), Failure> {
        let (rules, here) = (self.rules, &self.sets[self.mode]);
        let (claimed, lost) = (here.claims(self.tracks()), here.loses(self.tracks()));
        let won = self.worked_out(&claimed.and(&lost.not()))?;
        self.never(&lost.and(&claimed.not()), WrongValue::LosingOutsideInvariant)?;
        self.never(&claimed.and(&rules.faults), Flaw::RulesInError)?;

        // The opponent of a one-sided strategy moves only from losing positions.
        let roaming = if self.complete { &claimed } else { &lost };
        let escapes = rules.some_move(|step| self.leads_to(step, Sets::claims).not());
        self.never(&roaming.and(&escapes), WrongValue::LeavesInvariant)?;

        let can_move = self.worked_out(&rules.some_move(|_| Formula::Constant(true)))?;
        let bounded = Formula::all(here.rank.iter().map(Linear::is_natural));
        self.never(
            &Formula::all([claimed.clone(), can_move.clone(), bounded.not()]),
            Flaw::NegativeRank,
        )?;
        self.never(
            &roaming.and(&rules.some_move(|step| self.falls(step).not())),
            Flaw::RankDoesNotFall,
        )?;

        self.never(
            &lost.and(&rules.over(&can_move, |value| value != Value::Loss)),
            WrongValue::OtherResult,
        )?;
        self.never(
            &won.and(&rules.over(&can_move, |value| value != Value::Win)),
            WrongValue::OtherResult,
        )?;

        let to_lost = self.worked_out(&rules.some_move(|step| self.leads_to(step, Sets::loses)))?;
        self.never(&lost.and(&to_lost), WrongValue::LosingButWins)?;
        let can_win = if self.complete { to_lost } else { rules.some_move(|step| self.wins(step)) };
        let to_win = won.and(&can_move);
        self.never(&to_win.and(&can_win.not()), WrongValue::WinningWithoutMove)?;

        if let Some(condition) = &description.invariant {
            self.described(condition, &Formula::Constant(true), &claimed, Part::Invariant)?;
        }
        if let Some(condition) = &description.losing {
            self.described(condition, &claimed, &lost, Part::LosingPositions)?;
        }
        if !description.moves.is_empty() {
            let limits = &self.decider.builder.limits;
            let mut symbolic = self.space.at(self.game, self.mode, limits);
            let steps = symbolic.prescribed(&description.moves)?;
            self.space.allow_within(
                steps.iter().map(|it| &it.value.next),
                here.rank.len(),
                limits,
            )?;
            let plays_well = some_case(&steps, |step| self.wins(step));
            let fails = plays_well.not().or(&Formula::any(symbolic.faults));
            self.never(&to_win.and(&fails), Flaw::Misdescribed(Part::WinningMove))?;
        }
        Ok(())
    }

    /// Within `scope`, the condition is not in error and holds exactly on `set`.
    fn described(
        &mut self,
        condition: &Cond,
        scope: &Formula,
        set: &Formula,
        part: Part,
    ) -> Result<(), Failure> {
        let mut symbolic = self.space.at(self.game, self.mode, &self.decider.builder.limits);
        let holds = symbolic.condition(condition)?;
        let differs = self.worked_out(&holds)?.differs_from(set).or(&Formula::any(symbolic.faults));
        self.never(&scope.and(&differs), Flaw::Misdescribed(part))
    }

    fn tracks(&self) -> Vec<Linear> {
        (0..self.space.tracks.len()).map(Linear::var).collect()
    }

    fn leads_to(&self, step: &Transition, set: fn(&Sets, Vec<Linear>) -> Formula) -> Formula {
        self.space
            .within(&step.next, self.rules.next_turn, |mode, tracks| set(&self.sets[mode], tracks))
    }

    fn falls(&self, step: &Transition) -> Formula {
        self.space.within(&step.next, self.rules.next_turn, |mode, tracks| {
            falls(&self.sets[self.mode].rank, &self.sets[mode].rank, &tracks)
        })
    }

    /// In a complete certificate every move lowers the rank, which is shown apart.
    fn wins(&self, step: &Transition) -> Formula {
        let progress = if self.complete { Formula::Constant(true) } else { self.falls(step) };
        self.leads_to(step, Sets::loses).and(&progress)
    }

    /// The same formula as one automaton, to be used more than once.
    fn worked_out(&mut self, formula: &Formula) -> Result<Formula, Failure> {
        Ok(Formula::of(&Arc::new(self.decider.automaton(formula)?)))
    }

    fn never(&mut self, formula: &Formula, flaw: impl Into<Flaw>) -> Result<(), Failure> {
        match self.decider.example(0..self.space.tracks.len(), formula)? {
            None => Ok(()),
            Some(numbers) => Err(flaw
                .into()
                .at(self.game.position_text(&self.space.position(self.mode, &numbers)))),
        }
    }
}
