//! The certificate's sets and ranks as formulas about a position, and what must hold of them.
//!
//! Each formula is built once: for the script's definitions, about `p`, and written out in full for
//! the prover. The shapes of `keeps_lost` and `keeps_won` are those of `play.lean`.

use kernel::Player;
use kernel::automata::dfa::Dfa;
use kernel::automata::formula::Linear;
use kernel::kinds::automatic::Facts;
use kernel::term::{Comparison, Operator};

use super::formulas::Prover;
use super::machine::Machine;
use crate::script::model::{Model, Sort};
use crate::script::term::Term;

/// A position as the value of each field.
pub type Fields = Vec<(String, Term)>;

pub struct Marks<'a> {
    pub model: &'a Model<'a>,
    pub facts: &'a Facts,
    /// By mode, the names of its invariant and of its losing set.
    automata: Vec<(Option<String>, String)>,
}

/// That an automaton accepts these variables.
pub fn accepts(automaton: &str, variables: &[String]) -> Term {
    let variables = Term::List(variables.iter().cloned().map(Term::Variable).collect());
    Term::apply(&format!("{automaton}.Accepts"), [Term::apply("theSystem", []), variables])
}

fn equal(a: Term, b: Term) -> Term {
    a.compare(Comparison::Equal, b)
}

impl<'a> Marks<'a> {
    pub fn new(model: &'a Model, facts: &'a Facts, prover: &mut Prover) -> Marks<'a> {
        let mut name = |dfa: &Dfa| {
            let named = prover.steps.name(Machine::of(dfa, facts.space.numeration));
            prover.automata.push(named.clone());
            named.name
        };
        let automata =
            facts.sets.iter().map(|it| (it.invariant.as_deref().map(&mut name), name(&it.losing)));
        Marks { model, facts, automata: automata.collect() }
    }

    /// The position `p`.
    pub fn general(&self) -> Fields {
        self.model.fields.iter().map(|it| (it.name.clone(), Term::Field(it.name.clone()))).collect()
    }

    /// The position with these slots, which end with the turn where it matters.
    pub fn position(&self, slots: &[Term]) -> Fields {
        let values = self.model.at_slots(slots).variables.into_iter().map(|(_, value)| value);
        let names = self.model.fields.iter().map(|field| field.name.clone());
        names.zip(values.chain(slots.last().cloned())).collect()
    }

    /// The inverse of [`Marks::position`].
    pub fn slots(&self, position: &Fields) -> Vec<Term> {
        let widths = self.model.game.variables().map(|variable| variable.width()).chain([1]);
        let of_field =
            |((field, (_, value)), width): ((&crate::script::model::Field, &(_, Term)), usize)| {
                let slot = move |at| match field.sort {
                    Sort::List => Term::apply("itemAt", [value.clone(), Term::number(at)]),
                    _ => value.clone(),
                };
                (0..width).map(slot).collect::<Vec<_>>()
            };
        self.model.fields.iter().zip(position).zip(widths).flat_map(of_field).collect()
    }

    /// The slots that a mode fixes, the turn among them, each with its value.
    pub fn fixed(&self, mode: usize) -> Vec<(usize, Term)> {
        let (space, game) = (&self.facts.space, self.model.game);
        let (memory, turn): &(_, Player) = &space.modes[mode];
        let turn = game
            .is_partisan()
            .then(|| (game.slot_names().len(), Term::constructor(turn).reduced()));
        space
            .fixed
            .iter()
            .copied()
            .zip(memory.iter().cloned().map(Term::Number))
            .chain(turn)
            .collect()
    }

    fn in_mode(&self, mode: usize, slots: &[Term]) -> Vec<Term> {
        self.fixed(mode)
            .into_iter()
            .map(|(slot, value)| equal(slots[slot].clone(), value))
            .collect()
    }

    /// What the automata of a mode say of the numbers that they read, if they mark them so.
    pub fn reading(&self, mode: usize, lost: bool, tracks: &[String]) -> Term {
        let (invariant, losing) = &self.automata[mode];
        let losing =
            if lost { accepts(losing, tracks) } else { accepts(losing, tracks).negation() };
        Term::And(invariant.iter().map(|name| accepts(name, tracks)).chain([losing]).collect())
    }

    /// That the position with these slots is marked as lost, or else as won.
    pub fn marked(&self, lost: bool, slots: &[Term]) -> Term {
        let tracks = &self.facts.space.tracks;
        let names = Vec::from_iter((0..tracks.len()).map(|track| format!("Y{track}")));
        let case = |mode| {
            let read = tracks.iter().zip(&names).rfold(
                self.reading(mode, lost, &names),
                |rest, (slot, name)| {
                    let number = Term::Natural(name.clone());
                    number
                        .clone()
                        .exists(Term::And(vec![equal(number, slots[*slot].clone()), rest]))
                },
            );
            Term::And(self.in_mode(mode, slots).into_iter().chain([read]).collect())
        };
        Term::Or((0..self.automata.len()).map(case).collect())
    }

    pub fn rank(&self, position: &Fields) -> Vec<Term> {
        let (slots, sets) = (self.slots(position), &self.facts.sets);
        let sum = |linear: &Linear| {
            linear.terms.iter().fold(
                Term::Number(linear.constant.clone()),
                |sum, (track, factor)| {
                    let number = slots[self.facts.space.tracks[*track]].clone();
                    sum.arithmetic(
                        Operator::Add,
                        Term::Number(factor.clone()).arithmetic(Operator::Multiply, number),
                    )
                },
            )
        };
        let part = |part: usize| {
            let usual = &sets[0].rank[part];
            let others = sets.iter().enumerate().filter(|(_, it)| it.rank[part] != *usual);
            others.fold(sum(usual), |otherwise, (mode, it)| {
                Term::And(self.in_mode(mode, &slots)).choose(sum(&it.rank[part]), otherwise)
            })
        };
        (0..sets[0].rank.len()).map(part).collect()
    }

    fn lower(&self, after: &Fields, before: &Fields) -> Term {
        let parts = self.rank(after).into_iter().zip(self.rank(before));
        parts.rfold(Term::Or(Vec::new()), |later, (after, before)| {
            let falls = after.clone().compare(Comparison::Less, before.clone());
            let stays = Term::And(vec![equal(after, before.clone()), later]);
            Term::And(vec![
                Term::number(0).compare(Comparison::AtMost, before),
                Term::Or(vec![falls, stays]),
            ])
        })
    }

    /// That some legal move leaves a position with the property. Each variable comes just before
    /// the condition that keeps it in its set.
    pub fn some_move(&self, position: &Fields, property: impl Fn(&Fields) -> Term) -> Term {
        let actions = self.model.actions.iter().map(|action| {
            let (Term::And(legal), Term::Record(after)) =
                (action.legal.at(position), action.after.at(position))
            else {
                unreachable!("`legal` is a conjunction, and `after` a position")
            };
            let (sets, others) = legal.split_at(action.variables.len());
            let rest = Term::And(others.iter().cloned().chain([property(&after)]).collect());
            action.variables.iter().zip(sets).rfold(rest, |rest, (variable, set)| {
                Term::Variable(variable.clone()).exists(Term::And(vec![set.clone(), rest]))
            })
        });
        Term::Or(actions.chain([Term::Or(Vec::new())]).collect())
    }

    /// `KeepsLost` or `KeepsWon`, written out.
    pub fn keeps(&self, lost: bool, position: &Fields) -> Term {
        let result = Term::constructor(if lost { "previousWins" } else { "nextWins" });
        let ends = |how: Term| equal(self.model.ending.at(position), how);
        let is_stuck_so = equal(self.model.stuck.at(position), result.clone());
        let can_move = self.some_move(position, |_| Term::And(Vec::new()));
        let play = if lost {
            let escapes = self.some_move(position, |after| {
                Term::And(vec![self.lower(after, position), self.marked(false, &self.slots(after))])
                    .negation()
            });
            Term::And(vec![Term::Or(vec![is_stuck_so, can_move]), escapes.negation()])
        } else {
            let wins = self.some_move(position, |after| {
                Term::And(vec![self.marked(true, &self.slots(after)), self.lower(after, position)])
            });
            Term::Or(vec![Term::And(vec![is_stuck_so, can_move.negation()]), wins])
        };
        let goes_on = Term::And(vec![ends(Term::apply("noResult", [])), play]);
        Term::Or(vec![ends(Term::apply("endsIn", [result])), goes_on])
    }
}
