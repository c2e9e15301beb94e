//! The starts, endings and moves of a game, as statements about any position.

use super::logic::{Meaning, Prop, Sum, Terms};
use super::lower::{Lowering, State, beyond, is};
use super::row::Row;
use crate::game::{Constant, Effect, Move, Outcome, Variable};
use crate::term::{Cond, Input, Local, Name, Node, Num, Operator, Set, Typed};
use crate::{Failure, Game, Inapplicable, Limits};

type Result<T> = std::result::Result<T, Failure>;

/// How many members of its source are tried, to show that a number is in `{f(v) for v in S}`.
const TRIED: i32 = 4;

/// A move, with a value or a variable for each choice.
#[derive(Clone, Debug)]
pub struct Step {
    pub rule: usize,
    pub values: Vec<Sum>,
    /// The names that can be used of it, with their values: its choices, then any `v` of a `{f(v) for v in S}`.
    pub locals: Vec<(Name, Sum)>,
    pub legal: Prop,
    /// With heaps, its slots are the heaps that are left in place of the chosen one. With any number of
    /// piles, they are the index and the new size of each pile that is assigned.
    pub after: State,
    /// The rules are not in error in it.
    pub is_sound: Prop,
}

/// What the `end` rules say of a position, and what it would mean to have no move there.
pub struct Ends {
    pub over: Prop,
    /// It is over, and the player who would move next has lost.
    pub lost: Prop,
    pub won: Prop,
    pub stuck_loses: Prop,
    pub stuck_wins: Prop,
    pub is_sound: Prop,
}

pub struct Start {
    pub state: State,
    /// `assume` allows it.
    pub is_allowed: Prop,
    pub is_sound: Prop,
}

impl<'g> Lowering<'g> {
    /// The game's params with no value are those named `free`, and those defined from them.
    pub fn new(game: &'g Game, free: &[Name], limits: &Limits) -> Result<Lowering<'g>> {
        let (terms, params, path, needs) = (Terms::new(limits), Vec::new(), Vec::new(), Vec::new());
        let mut lowering =
            Lowering { game, terms, limits: *limits, params, path, needs, row: None };
        for (index, param) in game.params.iter().enumerate() {
            let value = match (&param.value, &param.definition) {
                (Some(Constant::Number(value)), _) => value.clone().into(),
                (None, Typed::Num(_)) if free.contains(&param.name) => {
                    lowering.terms.atom(Meaning::Param(index))
                }
                (None, Typed::Num(definition)) => {
                    lowering.number(definition, &State::of(Vec::new()))?
                }
                _ if free.contains(&param.name) => {
                    return Err(Inapplicable::NotFree(param.name.to_string()).into());
                }
                _ => 0.into(),
            };
            lowering.params.push(value);
        }
        let is_open = |input| matches!(input, Input::Param(it) if game.params[it].value.is_none());
        let bounds = game.variables().filter_map(|it| it.indices.as_ref()).map(|it| &it.written);
        match bounds.flat_map(|(low, high)| [low, high]).find(|it| Node::Num(it).reads(is_open)) {
            Some(bound) => match Row::of(game) {
                None => Err(Inapplicable::NotFree(bound.to_string()).into()),
                row => Ok(Lowering { row, ..lowering }),
            },
            None => Ok(lowering),
        }
    }

    /// Lowers something, and says when that is free of errors.
    pub fn soundly<T>(&mut self, lower: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, Prop)> {
        let outer = std::mem::take(&mut self.needs);
        let result = lower(self);
        let needs = Prop::all(std::mem::replace(&mut self.needs, outer));
        Ok((result?, needs))
    }

    /// Any position; with heaps, any heap.
    pub fn anywhere(&mut self) -> State {
        let count = self.game.variables().chain(&self.game.heaps).map(Variable::width).sum();
        let count = if self.has_row() { 0 } else { count };
        let mut state =
            State::of((0..count).map(|slot| self.terms.atom(Meaning::Slot(slot))).collect());
        if self.game.is_partisan() {
            state.turn = self.terms.atom(Meaning::Turn);
        }
        state
    }

    /// The free params are natural numbers.
    pub fn natural_params(&self) -> Prop {
        let is_free = |sum: &&Sum| {
            sum.as_atom().is_some_and(|it| matches!(self.terms.meaning(it), Meaning::Param(_)))
        };
        Prop::all(self.params.iter().filter(is_free).map(Sum::is_natural))
    }

    /// What `assume` says of the params alone.
    pub fn assumed_of_params(&mut self) -> Result<Prop> {
        self.in_turn(true, self.game.assumed_of_params(), |me, it| {
            me.condition(it, &State::of(Vec::new()))
        })
    }

    /// Its piles are natural numbers, and its memory is in range.
    pub fn is_position(&mut self, at: &State) -> Result<Prop> {
        let mut bounds = Vec::new();
        for variable in self.game.variables().chain(&self.game.heaps) {
            for value in at.slots.get(variable.slots()).unwrap_or_default() {
                bounds.push(self.admits(variable, value)?);
            }
        }
        Ok(Prop::all(bounds))
    }

    fn admits(&mut self, variable: &Variable, value: &Sum) -> Result<Prop> {
        let Some(range) = &variable.range else { return Ok(value.is_natural()) };
        let (low, high) = range.written.clone();
        self.contains(&Set::Range(low.into(), high.into()), value, &State::of(Vec::new()))
    }

    /// Any start. As in the referee, assumptions about the piles come before the memory is filled in.
    pub fn start(&mut self) -> Result<Start> {
        let (game, mut state) = (self.game, State::of(self.anywhere().slots));
        let piles = game.pile_slots();
        state.slots.truncate(if game.heaps.is_some() { 1 } else { piles });
        let assumed = |with_memory: bool| {
            let all = game.assumptions.iter().map(|(condition, _)| condition);
            all.filter(move |it| Node::Cond(it).reads_slot(|slot| slot >= piles) == with_memory)
        };
        let (is_allowed, is_sound) = self.soundly(|me| {
            let early = me.in_turn(true, assumed(false), |me, it| me.condition(it, &state))?;
            me.under(early.clone(), |me| {
                for param in game.params.iter().filter(|it| it.value.is_none()) {
                    match &param.definition {
                        Typed::Num(definition) => _ = me.number(definition, &state)?,
                        Typed::Set(definition) => {
                            me.offers(definition, &0.into(), &state, Some(&mut Vec::new()))?;
                        }
                        Typed::Cond(_) => {}
                    }
                }
                for memory in &game.memory {
                    for start in memory.start.iter().cycle().take(memory.width()) {
                        let value = me.number(start, &state)?;
                        let is_in_range = me.admits(memory, &value)?;
                        me.require(is_in_range)?;
                        state.slots.push(value);
                    }
                }
                Ok(early.and(&me.in_turn(true, assumed(true), |me, it| me.condition(it, &state))?))
            })
        })?;
        Ok(Start { state, is_allowed, is_sound })
    }

    pub fn ends(&mut self, at: &State) -> Result<Ends> {
        let gives = |outcome: Outcome, wins: bool| match outcome {
            Outcome::Wins(player) => at.is_turn_of(if wins { player } else { player.other() }),
            _ => (outcome == if wins { Outcome::NextWins } else { Outcome::PreviousWins }).into(),
        };
        let (mut lost, mut won, mut earlier) = (Vec::new(), Vec::new(), Vec::new());
        let (over, is_sound) = self.soundly(|me| {
            me.in_turn(false, &me.game.endings, |me, ending| {
                let holds = me.condition(&ending.condition, at)?;
                let decides = me.paid(Prop::any(earlier.clone()).negated().and(&holds))?;
                lost.push(decides.and(&gives(ending.outcome, false)));
                won.push(decides.and(&gives(ending.outcome, true)));
                earlier.push(holds.clone());
                Ok(holds)
            })
        })?;
        let (stuck_loses, stuck_wins) =
            (gives(self.game.stuck, false), gives(self.game.stuck, true));
        Ok(Ends {
            over,
            lost: Prop::any(lost),
            won: Prop::any(won),
            stuck_loses,
            stuck_wins,
            is_sound,
        })
    }

    /// Steps such that every move from a position that is not over is one of them.
    pub fn steps(&mut self, at: &State) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        for rule in 0..self.game.moves.len() {
            self.spell_out(rule, &State { locals: Vec::new(), ..at.clone() }, &mut steps)?;
        }
        steps.retain(|step| !(step.legal.is(false) && step.is_sound.is(true)));
        Ok(steps)
    }

    /// A choice that picks an element, or a factor, from a fixed list is taken value by value.
    fn spell_out(&mut self, rule: usize, at: &State, steps: &mut Vec<Step>) -> Result<()> {
        let definition = &self.game.moves[rule];
        let Some((variable, set)) = definition.choices.get(at.locals.len()) else {
            return self.step(rule, at, true).map(|step| steps.push(step));
        };
        let (listed, is_sound) = self.soundly(|me| me.members(set, at))?;
        let listed = listed.filter(|all| {
            let is_fixed = all.iter().all(|(_, member)| member.as_constant().is_some());
            is_fixed && is_sound.is(true) && is_not_linear(definition, variable)
        });
        let mut values = match listed {
            Some(all) => all.into_iter().map(|(_, member)| member).collect(),
            None => vec![self.terms.atom(Meaning::Local(variable.name.clone(), variable.index))],
        };
        values.sort();
        values.dedup();
        values.iter().try_for_each(|value| {
            let at = self.bind(at, variable, value)?;
            self.spell_out(rule, &at, steps)
        })
    }

    /// The move with these values. Where its `legal` holds it is legal, but not always the reverse.
    pub fn play(&mut self, rule: usize, values: Vec<Sum>, at: &State) -> Result<Step> {
        self.step(rule, &State { locals: values, ..at.clone() }, false)
    }

    /// The choices are the locals of `at`. With `is_any`, the step may have variables of its own,
    /// and the move is legal exactly if `legal` holds for some values of them.
    fn step(&mut self, rule: usize, at: &State, is_any: bool) -> Result<Step> {
        let definition = &self.game.moves[rule];
        self.terms.pay(at.size())?;
        let names = definition.choices.iter().map(|(variable, _)| variable.name.clone());
        let mut locals: Vec<(Name, Sum)> = names.zip(at.locals.clone()).collect();
        let ((legal, after), is_sound) = self.soundly(|me| {
            let offered = me.in_turn(true, &definition.choices, |me, (variable, set)| {
                me.offers(set, &at.locals[variable.index], at, is_any.then_some(&mut locals))
            })?;
            let guard =
                me.under(offered.clone(), |me| me.optional(definition.guard.as_ref(), at))?;
            let allowed = offered.and(&guard);
            let (fits, after) = me.under(allowed.clone(), |me| me.effects(definition, at))?;
            Ok((allowed.and(&fits), after))
        })?;
        Ok(Step { rule, values: at.locals.clone(), locals, legal, after, is_sound })
    }

    fn offers(
        &mut self,
        set: &Set,
        value: &Sum,
        at: &State,
        locals: Option<&mut Vec<(Name, Sum)>>,
    ) -> Result<Prop> {
        let (image, variable, source, filter) = match self.definition(set) {
            Set::Comprehension { value, variable, source, filter }
                if !is(value, variable) && self.soundly(|me| me.members(set, at))?.0.is_none() =>
            {
                (value, variable, source, filter)
            }
            _ => return self.contains(set, value, at),
        };
        let mut members = Vec::from_iter((0..TRIED).map(Sum::from));
        if let Some(locals) = locals {
            if locals.iter().any(|(name, _)| *name == variable.name) {
                return Err(beyond(Node::Set(set)));
            }
            members = vec![self.terms.atom(Meaning::Local(variable.name.clone(), locals.len()))];
            locals.push((variable.name.clone(), members[0].clone()));
        }
        let mut ways = Vec::new();
        for member in members {
            let is_in = self.contains(source, &member, at)?;
            let inner = self.bind(at, variable, &member)?;
            let is_kept =
                is_in.and(&self.under(is_in.clone(), |me| me.optional(filter.as_deref(), &inner))?);
            ways.push(
                is_kept.and(
                    &value.equals(&self.under(is_kept.clone(), |me| me.number(image, &inner))?),
                ),
            );
        }
        Ok(Prop::any(ways))
    }

    /// That no pile goes below 0, and what is left.
    fn effects(&mut self, rule: &Move, at: &State) -> Result<(Prop, State)> {
        if self.has_row() {
            return self.effects_in_row(rule, at);
        }
        let turn = if self.game.is_partisan() { Sum::from(1).minus(&at.turn) } else { 0.into() };
        let mut after = State { slots: at.slots.clone(), turn, locals: Vec::new() };
        let mut assigned = Vec::new();
        for effect in &rule.effects {
            let mut values = self.numbers(&effect.results(), at)?;
            match effect {
                Effect::Assign { target, span, .. } if self.game.heaps.is_none() => {
                    if let Some(slot) = self.slot(&target.read(*span), at)? {
                        after.slots[slot] = values.remove(0);
                        assigned.push(slot);
                    }
                }
                _ => return Ok((Prop::all(values.iter().map(Sum::is_natural)), State::of(values))),
            }
        }
        let piles = assigned.iter().filter(|slot| **slot < self.game.pile_slots());
        let fits = Prop::all(piles.map(|slot| after.slots[*slot].is_natural()));
        for (count, slot) in assigned.iter().enumerate() {
            let mut is_sound = Prop::from(!assigned[..count].contains(slot));
            if let Some(memory) = self.game.memory.iter().find(|it| it.slots().contains(slot)) {
                is_sound = is_sound.and(&self.admits(memory, &after.slots[*slot])?);
            }
            self.require(fits.implies(&is_sound))?;
        }
        Ok((fits, after))
    }
}

/// Whether the move uses a variable as an index, or in a product, a quotient or a power.
fn is_not_linear(rule: &Move, variable: &Local) -> bool {
    let reads = |node: &Num| Node::Num(node).reads_local(|index| index == variable.index);
    let varies = |node: &Num| Node::Num(node).reads(|_| true);
    let effects = Vec::from_iter(rule.effects.iter().flat_map(|effect| match effect {
        Effect::Assign { target, span, .. } => {
            [effect.results(), vec![target.read(*span)]].concat()
        }
        Effect::Leave(sizes) => sizes.clone(),
    }));
    let all = rule.expressions().into_iter().chain(effects.iter().map(Node::Num));
    all.flat_map(Node::descendants).any(|node| match node {
        Node::Num(Num::Element(_, index, _)) => reads(index),
        Node::Num(Num::Binary(Operator::Multiply, a, b, _)) => {
            reads(a) && varies(b) || reads(b) && varies(a)
        }
        Node::Num(Num::Binary(
            Operator::Divide | Operator::Remainder | Operator::Power,
            _,
            b,
            _,
        )) => reads(b),
        _ => false,
    })
}

impl Game {
    /// The parts of `assume` lines that read no pile and no memory.
    pub fn assumed_of_params(&self) -> impl Iterator<Item = &Cond> {
        let parts = self.assumptions.iter().flat_map(|(condition, _)| match condition {
            Cond::And(parts) => parts.as_slice(),
            whole => std::slice::from_ref(whole),
        });
        parts.filter(|part| !Node::Cond(part).reads_slot(|_| true))
    }
}
