//! Follows a person's linear strategy from every start, with automata.
//!
//! It works backwards from the positions where the strategy fails at once, one move at a time. If
//! that reaches the start, it has found the shortest play that breaks the strategy. If it comes to a
//! stop first, the positions that are left over are a safe set for the checker.

use std::collections::BTreeSet;
use std::sync::Arc;

use kernel::automata::decide::Decider;
use kernel::automata::dfa::Dfa;
use kernel::automata::formula::Formula;
use kernel::automata::moves::Transition;
use kernel::automata::symbolic::{Case, only, some_case, when};
use kernel::certificate::Proof;
use kernel::kinds::automatic::Sets;
use kernel::kinds::automatic::certificate::Automatic;
use kernel::kinds::automatic::space::Space;
use kernel::{Checked, Failure, Game, Label, Play, Player, Position, Referee, Span, Value};

use super::argument::Argument;
use super::frame::Frame;
use super::{AUTOMATON_SIZE, AUTOMATON_STEPS, certificate, described, with_effort};
use crate::opening::labels;
use crate::read::Strategy;
use crate::solve::{Request, certify, unsolved};
use crate::strategy::follow::Survey;

/// How many moves back it works before it gives up.
const MOST_MOVES: usize = 400;

/// For each mode, a set with the opponent to move and one with the claimed winner to move.
type Sides<T> = Vec<[T; 2]>;

struct Surveyor<'a> {
    frame: &'a Frame<'a>,
    argument: &'a Argument,
    strategy: &'a Strategy,
    space: Space,
    decider: Decider,
}

pub fn survey(
    game: &Game,
    strategy: &Strategy,
    start: &Position,
    request: &Request,
) -> Result<Survey, Failure> {
    let limits = with_effort(&request.limits, 4 * AUTOMATON_STEPS, AUTOMATON_SIZE);
    let frame = Frame::new(game, &limits)?;
    let argument = frame.argument(&mut Decider::new(frame.space.numeration, &limits))?;
    let mut failure = unsolved("the strategy is not linear");
    for &numeration in &frame.numerations {
        let (space, decider) =
            (Space { numeration, ..frame.space.clone() }, Decider::new(numeration, &limits));
        let surveyor = Surveyor { frame: &frame, argument: &argument, strategy, space, decider };
        match surveyor.run(start, &Request { limits, ..request.clone() }) {
            // The lines may need another numeration.
            Err(other @ Failure::Rejected(_)) => failure = other,
            outcome => return outcome,
        }
    }
    Err(failure)
}

impl Surveyor<'_> {
    fn run(mut self, start: &Position, request: &Request) -> Result<Survey, Failure> {
        let mut used = BTreeSet::new();
        let modes = 0..self.frame.rules.len();
        let safe: Vec<Arc<Dfa>> = modes
            .clone()
            .map(|mode| self.may_be_left(mode, &mut used))
            .collect::<Result<_, _>>()?;
        let (mut options, mut failing): (Sides<Vec<Case<Transition>>>, Sides<Arc<Dfa>>) =
            (Vec::new(), Vec::new());
        for mode in modes.clone() {
            let rules = &self.frame.rules[mode];
            let ours = self.our_moves(mode, &safe, &mut used)?;
            let can_move = self
                .set(mode, &rules.some_move(|_| Formula::Constant(true)))
                .map(|it| Formula::of(&it))?;
            let stranded = can_move.and(&some_case(&ours, |_| Formula::Constant(true)).not());
            let theirs_fail = rules.over(&can_move, |value| value != Value::Loss);
            let ours_fail = rules.over(&can_move, |value| value != Value::Win).or(&stranded);
            failing.push([self.set(mode, &theirs_fail)?, self.set(mode, &ours_fail)?]);
            options.push([rules.moves.clone(), ours]);
        }
        let (start_mode, numbers) =
            self.space.locate(start).ok_or_else(|| unsolved("the start is in no mode"))?;
        let side = usize::from(self.strategy.claim == Player::First);
        let mut stages = vec![failing];
        while let Some(last) = stages.last().filter(|_| stages.len() <= MOST_MOVES) {
            if last[start_mode][side].accepts(self.space.numeration, &numbers) {
                return self.descend(start, side, &options, &stages).map(Survey::Broken);
            }
            let mut wider = Vec::new();
            for mode in modes.clone() {
                let [theirs, ours] = [0, 1].map(|side| {
                    let reaches = some_case(&options[mode][side], |step| {
                        self.leads_into(mode, step, last, 1 - side)
                    });
                    self.set(mode, &reaches.or(&Formula::of(&last[mode][side])))
                });
                wider.push([theirs?, ours?]);
            }
            if wider == *last {
                return Ok(Survey::Holds(
                    self.certify(&wider, &safe, start, request)?.into(),
                    used,
                ));
            }
            stages.push(wider);
        }
        Err(unsolved("the positions where the strategy fails did not settle"))
    }

    /// The automaton of a set, within the invariant.
    fn set(&mut self, mode: usize, formula: &Formula) -> Result<Arc<Dfa>, Failure> {
        let inside = self.argument.invariant.here(self.frame, mode);
        self.decider.over(self.frame.tracks(), &inside.and(formula)).map(Arc::new)
    }

    /// In a game that tells the players apart, a mode belongs to one of them.
    fn is_possible(&self, mode: usize, ours: bool) -> bool {
        !self.frame.game.is_partisan() || ours == (self.space.modes[mode].1 == self.strategy.claim)
    }

    fn leads_into(
        &self,
        mode: usize,
        step: &Transition,
        sets: &Sides<Arc<Dfa>>,
        side: usize,
    ) -> Formula {
        let turn = self.frame.rules[mode].next_turn;
        self.space
            .within(&step.next, turn, |next, tracks| Formula::accepts(&sets[next][side], tracks))
    }

    /// Notes that a line applies, if it does anywhere. An error in one is left to the plain walk.
    fn applies(
        &mut self,
        mode: usize,
        holds: &Formula,
        faults: Vec<Formula>,
    ) -> Result<bool, Failure> {
        if !self.set(mode, &Formula::any(faults))?.is_empty() {
            return Err(unsolved("a line of the strategy can be in error"));
        }
        Ok(!self.set(mode, holds)?.is_empty())
    }

    /// The positions that are safe, or that win at once.
    fn may_be_left(
        &mut self,
        mode: usize,
        used: &mut BTreeSet<usize>,
    ) -> Result<Arc<Dfa>, Failure> {
        let (frame, strategy) = (self.frame, self.strategy);
        let can_move = frame.rules[mode].some_move(|_| Formula::Constant(true));
        let mut sets = vec![
            Formula::Constant(strategy.safe.is_empty()),
            frame.rules[mode].over(&can_move, |value| value == Value::Loss),
        ];
        let lines = if self.is_possible(mode, false) { &strategy.safe[..] } else { &[] };
        for (condition, span) in lines {
            let mut symbolic = self.space.at(frame.game, mode, &self.decider.builder.limits);
            symbolic.turn = strategy.claim.other();
            let holds = symbolic.condition(condition)?;
            used.extend(self.applies(mode, &holds, symbolic.faults)?.then_some(span.start));
            sets.push(holds);
        }
        self.set(mode, &Formula::any(sets))
    }

    /// The moves that the claimed winner may make.
    fn our_moves(
        &mut self,
        mode: usize,
        safe: &[Arc<Dfa>],
        used: &mut BTreeSet<usize>,
    ) -> Result<Vec<Case<Transition>>, Failure> {
        let (frame, strategy, rules) = (self.frame, self.strategy, &self.frame.rules[mode]);
        if !self.is_possible(mode, true) {
            return Ok(Vec::new());
        }
        let mut symbolic = self.space.at(frame.game, mode, &self.decider.builder.limits);
        symbolic.turn = strategy.claim;
        let mut undecided =
            Formula::of(&self.set(mode, &rules.some_move(|_| Formula::Constant(true)))?);
        let mut moves = Vec::new();
        for (play, span) in &strategy.plays {
            let holds = symbolic.each(when(undecided.clone(), ()), |symbolic, ()| {
                play.condition
                    .as_ref()
                    .map_or(Ok(Formula::Constant(true)), |it| symbolic.condition(it))
                    .map(only)
            })?;
            let decides = Formula::of(&self.set(mode, &some_case(&holds, Formula::clone))?);
            let bare = [Play { condition: None, ..play.clone() }];
            moves.extend(
                symbolic
                    .each(when(decides.clone(), ()), |symbolic, ()| symbolic.prescribed(&bare))?,
            );
            used.extend(
                self.applies(mode, &decides, std::mem::take(&mut symbolic.faults))?
                    .then_some(span.start),
            );
            undecided = Formula::of(&self.set(mode, &undecided.and(&decides.not()))?);
        }
        let free = rules.moves.iter().filter(|_| !strategy.safe.is_empty());
        moves.extend(free.map(|step| Case { guard: step.guard.and(&undecided), ..step.clone() }));
        for step in &mut moves {
            let is_safe = self.space.within(&step.value.next, rules.next_turn, |next, tracks| {
                Formula::accepts(&safe[next], tracks)
            });
            step.guard = step.guard.and(&is_safe);
        }
        Ok(moves)
    }

    /// The play from the start, which is in the last stage, down through all the stages.
    fn descend(
        &mut self,
        start: &Position,
        mut side: usize,
        options: &Sides<Vec<Case<Transition>>>,
        stages: &[Sides<Arc<Dfa>>],
    ) -> Result<Vec<Label>, Failure> {
        let lost_track = || unsolved("the play that breaks the strategy was not found again");
        let mut referee = Referee::new(self.frame.game, &self.decider.builder.limits);
        let (mut position, mut labels) = (start.clone(), Vec::new());
        for stage in stages.iter().rev().skip(1) {
            let (mode, numbers) = self.space.locate(&position).ok_or_else(lost_track)?;
            let found = options[mode][side].iter().find_map(|step| {
                let leads_on = step.guard.and(&self.leads_into(mode, &step.value, stage, 1 - side));
                labels::of_case(&mut self.decider, step, &leads_on, &numbers, 1)
                    .map(|mut labels| labels.pop())
                    .transpose()
            });
            let label = found.ok_or_else(lost_track)??;
            position = referee.play(&position, &label)?.ok_or_else(lost_track)?;
            labels.push(label);
            side = 1 - side;
        }
        Ok(labels)
    }

    /// The positions where the strategy does not fail, as a checked certificate, in the author's
    /// words where the checker accepts those.
    fn certify(
        &mut self,
        failing: &Sides<Arc<Dfa>>,
        safe: &[Arc<Dfa>],
        start: &Position,
        request: &Request,
    ) -> Result<Checked, Failure> {
        let (game, mut all) = (self.frame.game, Vec::new());
        let unsafe_start = self.strategy.claim == Player::Second
            && self.space.locate(start).is_some_and(|(mode, numbers)| {
                !safe[mode].accepts(self.space.numeration, &numbers)
            });
        for (mode, sides) in failing.iter().enumerate() {
            let [left, ours] = [false, true].map(|ours| {
                Formula::Constant(self.is_possible(mode, ours))
                    .and(&Formula::of(&sides[usize::from(ours)]).not())
            });
            let losing = self.set(
                mode,
                &if unsafe_start { left } else { left.and(&Formula::of(&safe[mode])) },
            )?;
            let invariant = Some(self.set(mode, &ours.or(&Formula::of(&losing)))?);
            all.push(Sets { invariant, losing, rank: self.argument.ranks[mode].clone() });
        }
        let bare =
            Automatic { complete: false, ..certificate(self.frame, self.space.numeration, &all) };
        let checked = described(certify(game, Proof::Automatic(bare.into()), request)?, request);
        let Proof::Automatic(found) = &checked.certificate().proof else { return Ok(checked) };
        let text =
            |span: &Span, keyword: usize| self.strategy.line(*span).1[keyword..].trim().to_string();
        let mut own = Automatic::clone(found);
        let conditions = Vec::from_iter(
            self.strategy.safe.iter().map(|(condition, _)| format!("({condition})")),
        );
        own.description.losing =
            (!conditions.is_empty()).then(|| conditions.join(" or ")).or(own.description.losing);
        if !self.strategy.plays.is_empty() {
            own.description.moves =
                self.strategy.plays.iter().map(|(_, span)| text(span, "play".len())).collect();
        }
        Ok(certify(game, Proof::Automatic(own.into()), request).unwrap_or(checked))
    }
}
