//! What a certificate says of a position, as terms.

use kernel::automata::formula::Linear;
use kernel::kinds::automatic::Facts;
use kernel::term::{Comparison, Cond, Operator};
use kernel::{Int, Play, Player};

use super::Index;
use super::fragment::{self, Fragment, tidied};
use crate::script::model::Model;
use crate::script::starts::element_names;
use crate::script::term::Term;

pub fn is_natural(term: Term) -> Term {
    Term::number(0).compare(Comparison::AtMost, term)
}

/// A position, as a term for each slot and one for the player to move.
pub struct Scope<'a> {
    pub model: &'a Model<'a>,
    pub facts: &'a Facts,
    pub slots: Vec<Term>,
    pub turn: Term,
    /// The variables that are constant within a mode.
    pub known: Vec<String>,
}

impl<'a> Scope<'a> {
    /// The position that has a variable for each slot.
    pub fn new(model: &'a Model, facts: &'a Facts) -> Scope<'a> {
        let text = model.game.to_string();
        let names =
            model.game.variables().zip(&model.fields).flat_map(|(variable, field)| match variable
                .indices
            {
                Some(_) => element_names(model, variable, &field.name, &text),
                None => vec![field.name.clone()],
            });
        let names = Vec::from_iter(names);
        let fixed = facts.space.fixed.iter().map(|slot| names[*slot].clone());
        let known = fixed.chain(["turn".to_string()]).collect();
        let slots = names.into_iter().map(Term::Variable).collect();
        Scope { model, facts, slots, turn: Term::Variable("turn".to_string()), known }
    }

    pub fn condition(&self, condition: &Cond) -> Term {
        tidied(self.model.at_slots(&self.slots).condition(condition), &self.turn)
    }

    fn values(&self, play: &Play) -> Vec<Term> {
        let translator = self.model.at_slots(&self.slots);
        play.values.iter().map(|value| tidied(translator.number(value), &self.turn)).collect()
    }

    pub fn action(&self, play: &Play) -> Term {
        Term::Construct(self.model.actions[play.rule].name.clone(), self.values(play))
    }

    /// Whether the move is linear, and has a number for each variable that is an index.
    pub fn can_use(&self, play: &Play, indices: &[Index]) -> bool {
        let fits = |(name, value): (&String, Term)| match indices.iter().any(|it| it.0 == *name) {
            true => fragment::value(&value).is_some(),
            false => Fragment::holds(&self.known, &value),
        };
        self.model.actions[play.rule].variables.iter().zip(self.values(play)).all(fits)
            && play.condition.iter().all(|it| Fragment::holds(&self.known, &self.condition(it)))
    }

    pub fn first_that_applies(&self, lines: &[Play]) -> Term {
        lines.iter().rfold(Term::List(Vec::new()), |otherwise, line| {
            let this = Term::List(vec![self.action(line)]);
            match &line.condition {
                Some(condition) => self.condition(condition).choose(this, otherwise),
                None => this,
            }
        })
    }

    pub fn mode(&self, mode: usize) -> (Vec<Term>, Player) {
        let ((memory, turn), mut slots) = (&self.facts.space.modes[mode], self.slots.clone());
        for (slot, value) in self.facts.space.fixed.iter().zip(memory) {
            slots[*slot] = Term::Number(value.clone());
        }
        (slots, *turn)
    }

    fn is_in_mode(&self, mode: usize) -> Term {
        let (values, turn) = self.mode(mode);
        let memory =
            self.facts.space.fixed.iter().map(|at| (&self.slots[*at], values[*at].clone()));
        let turn = self.model.game.is_partisan().then(|| (&self.turn, Term::constructor(turn)));
        let equations = memory.chain(turn).map(|(a, b)| a.clone().compare(Comparison::Equal, b));
        Term::And(equations.collect())
    }

    pub fn in_play(&self) -> Vec<Term> {
        let Facts { space, description, .. } = self.facts;
        let modes = Term::Or((0..space.modes.len()).map(|mode| self.is_in_mode(mode)).collect());
        let modes = (!space.fixed.is_empty() || self.model.game.is_partisan()).then_some(modes);
        let naturals = space.tracks.iter().map(|slot| is_natural(self.slots[*slot].clone()));
        let invariant = description.invariant.iter().map(|it| self.condition(it));
        modes.into_iter().chain(naturals).chain(invariant).collect()
    }

    /// One part of the rank, with an `if` for each further form that it takes in some modes.
    pub fn rank(&self, part: usize) -> Term {
        let mut forms: Vec<(&Linear, Vec<Term>)> = Vec::new();
        for (mode, sets) in self.facts.sets.iter().enumerate() {
            match forms.iter_mut().find(|(form, _)| **form == sets.rank[part]) {
                Some((_, modes)) => modes.push(self.is_in_mode(mode)),
                None => forms.push((&sets.rank[part], vec![self.is_in_mode(mode)])),
            }
        }
        forms.sort_by_key(|(_, modes)| modes.len());
        let commonest = forms.pop().map_or(Term::number(0), |(form, _)| self.sum(form));
        let choose = |rest, (form, modes)| Term::Or(modes).choose(self.sum(form), rest);
        forms.into_iter().rfold(commonest, choose)
    }

    fn sum(&self, form: &Linear) -> Term {
        let multiples = form.terms.iter().map(|(track, factor)| {
            let slot = self.slots[self.facts.space.tracks[*track]].clone();
            let scaled = Term::Number(factor.abs()).arithmetic(Operator::Multiply, slot.clone());
            (factor.is_negative(), if factor.abs() == Int::ONE { slot } else { scaled })
        });
        let constant = (form.constant.is_negative(), Term::Number(form.constant.abs()));
        let mut terms = Vec::from_iter(multiples.chain([constant]));
        terms.sort_by_key(|(is_negative, _)| *is_negative);
        let signed = |is_negative| if is_negative { Operator::Subtract } else { Operator::Add };
        let sum =
            terms.into_iter().fold(None, |sum: Option<Term>, (is_negative, term)| match sum {
                None if !is_negative => Some(term),
                _ => Some(sum.unwrap_or(Term::number(0)).arithmetic(signed(is_negative), term)),
            });
        tidied(sum.unwrap_or(Term::number(0)), &self.turn)
    }
}
