//! The goals for any number of piles, where totals over all of them tell the safe positions.
//!
//! A total is the sum or the nim-sum of one share for each pile, and a share depends only on that
//! pile's index and size. Each total is an unknown, and only this is assumed of it:
//!
//! 1. A move assigns distinct piles, so it takes their old shares out and puts their new ones in.
//! 2. Shares are natural numbers, so the totals of any collection of piles are. The plan's facts hold
//!    of no piles, and still hold when any pile is added, so they too hold of every collection. Both
//!    are used of all piles, before and after a move, and of those that it leaves alone.
//! 3. A sum above 0 has a share above 0. A nim-sum above 0 has a share with a 1 at the place of its
//!    leading binary digit, and the nim-sum of the two is less than that share. The total's *witness*
//!    is the index of such a pile, and is any number if the total is 0.
//!
//! The goals are then those at the top of `mod.rs`, for all positions, with every unsafe one answered.
//! The measure is one more sum, which every move lowers. Nothing assumes that there is a pile.

use super::goals::{Goal, Purpose};
use super::logic::{Meaning, Op, Prop, Sum};
use super::lower::{Lowering, State, beyond};
use super::plan::Totals;
use super::row::{Share, View, is_nim_sum};
use super::rules::Step;
use crate::term::{Cond, Function, Name, Node, Num};
use crate::{Failure, Play};

type Result<T> = std::result::Result<T, Failure>;

/// The values of the totals over the piles that a move leaves alone, and over all piles after it.
pub struct Change {
    pub rest: Vec<Sum>,
    pub after: Vec<Sum>,
}

impl Lowering<'_> {
    pub fn unknowns(&mut self, plan: &Totals) -> Vec<Sum> {
        plan.totals.iter().map(|(total, _)| self.unknown(total)).collect()
    }

    pub fn witnesses(&mut self, plan: &Totals) -> Vec<(Name, Sum)> {
        let names = plan.totals.iter().map(|(_, name)| name).enumerate();
        names
            .map(|(at, it)| (it.clone(), self.terms.atom(Meaning::Local(it.clone(), at))))
            .collect()
    }

    /// A condition that reads the piles only through the totals, where those have these values.
    pub fn of_totals(&mut self, condition: &Cond, values: &[Sum]) -> Result<Prop> {
        let outer = self.row()?.totals.clone();
        self.terms.pay(values.iter().map(Sum::size).sum())?;
        self.row()?.totals.iter_mut().zip(values).for_each(|(it, value)| it.1 = value.clone());
        let result = self.viewing(View::Totals, |me| me.condition(condition, &State::of(vec![])));
        self.row()?.totals = outer;
        result
    }

    fn facts(&mut self, plan: &Totals, values: &[Sum]) -> Result<Prop> {
        self.in_turn(true, &plan.facts, |me, fact| me.of_totals(fact, values))
    }

    /// What holds of the totals of any collection of piles.
    fn is_collection(&mut self, plan: &Totals, values: &[Sum]) -> Result<Prop> {
        Ok(Prop::all(values.iter().map(Sum::is_natural)).and(&self.facts(plan, values)?))
    }

    /// The shares of the piles that a step assigns, before it and after it.
    pub fn shares(&mut self, total: &Num, step: &Step) -> Result<[Vec<Share>; 2]> {
        let (mut old, mut new) = (Vec::new(), Vec::new());
        for assigned in step.after.slots.chunks(2) {
            let size = self.pile(&assigned[0]);
            old.push(self.share(total, &assigned[0], &size)?);
            new.push(self.share(total, &assigned[0], &assigned[1])?);
        }
        Ok([old, new])
    }

    pub fn change(&mut self, plan: &Totals, step: &Step) -> Result<Change> {
        let mut change = Change { rest: Vec::new(), after: Vec::new() };
        for (total, _) in &plan.totals {
            let (value, [old, new]) = (self.unknown(total), self.shares(total, step)?);
            change.rest.push(self.changed(total, &value, &old, &[])?);
            change.after.push(self.changed(total, &value, &old, &new)?);
        }
        Ok(change)
    }

    /// What is known of the totals around a step, and that it leaves a safe position.
    fn outcome(&mut self, plan: &Totals, step: &Step) -> Result<(Prop, Prop)> {
        let Change { rest, after } = self.change(plan, step)?;
        // The other piles are a collection whether or not the move is legal, and may show that it is.
        let indices = Vec::from_iter(step.after.slots.iter().step_by(2).cloned());
        let has_rest = Prop::any([step.legal.clone(), self.are_distinct_piles(&indices)?]);
        let known = has_rest.implies(&self.is_collection(plan, &rest)?);
        let known = known.and(&step.legal.implies(&self.is_collection(plan, &after)?));
        Ok((known, self.of_totals(&plan.safe, &after)?))
    }

    /// What is known of a total's witness, if the total is not 0.
    pub fn is_witness(&mut self, total: &Num, index: &Sum) -> Result<Prop> {
        let (value, size) = (self.unknown(total), self.pile(index));
        let (counts, amount) = self.share(total, index, &size)?;
        let mut least = Sum::from(0);
        if is_nim_sum(total) {
            least = self.terms.apply(Op::Call(Function::Xor), vec![amount.clone(), value]);
        }
        Ok(Prop::all([self.is_index(index)?, counts, least.is_natural(), least.below(&amount)]))
    }

    /// What is known of the witnesses that these plays read.
    fn witnessed(&mut self, plan: &Totals, plays: &[Play]) -> Result<Prop> {
        let mut known = Vec::new();
        for (at, (_, index)) in self.witnesses(plan).iter().enumerate() {
            if plays
                .iter()
                .flat_map(Play::expressions)
                .any(|it| it.reads_local(|local| local == at))
            {
                let total = &plan.totals[at].0;
                let is_witness = self.is_witness(total, index)?;
                known.push(Sum::from(1).at_most(&self.unknown(total)).implies(&is_witness));
            }
        }
        Ok(Prop::all(known))
    }

    pub(super) fn goals_of_row(
        &mut self,
        when: Option<&Cond>,
        plan: &Totals,
        replies: &[Play],
    ) -> Result<Vec<Goal>> {
        let (values, witnesses) = (self.unknowns(plan), self.witnesses(plan));
        let texts = plan.totals.iter().map(|(total, _)| Name::from(total.to_string()));
        self.row()?.totals = texts.zip(values.clone()).collect();
        let (at, mut goals) = (State::of(Vec::new()), Vec::new());
        let mut add =
            |me: &mut Self, purpose, known: &Prop, given, claim, locals: &[(Name, Sum)]| {
                let goal =
                    Goal { purpose, known: known.clone(), given, claim, locals: locals.to_vec() };
                me.terms
                    .pay(known.size() + goal.given.size() + goal.claim.size() + locals.len())?;
                goals.push(goal);
                Ok::<(), Failure>(())
            };

        // The first witness stands for any index here, as nothing is assumed of it.
        let (index, start) = (&witnesses[0].1, self.start()?);
        let ((when, is_index), has_value) =
            self.soundly(|me| Ok((me.optional(when, &at)?, me.is_index(index)?)))?;
        let (safe, is_defined) = self.soundly(|me| me.of_totals(&plan.safe, &values))?;
        let are_natural = Prop::all(values.iter().map(Sum::is_natural));
        let known = self.natural_params().and(&when);
        let claim = start.is_sound.and(&start.is_allowed.implies(&has_value.and(&is_defined)));
        add(self, Purpose::Start, &known, are_natural, claim, &[])?;

        let (known, size) = (known.and(&self.assumed_of_params()?), self.pile(index));
        let (mut claim, mut grown) = (Vec::new(), Vec::new());
        for total in plan.totals.iter().map(|it| &it.0).chain([&plan.measure]) {
            let (share, is_sound) = self.soundly(|me| me.share(total, index, &size))?;
            claim.extend([is_sound, share.0.implies(&share.1.is_natural())]);
            let value = self.unknown(total);
            grown.push(self.changed(total, &value, &[], &[share])?);
        }
        add(self, Purpose::Shares, &known, is_index.clone(), Prop::all(claim), &witnesses)?;
        let claim = self.facts(plan, &vec![0.into(); values.len()])?;
        add(self, Purpose::NoPiles, &known, true.into(), claim, &[])?;
        let known = known.and(&self.is_collection(plan, &values)?);
        let claim = self.facts(plan, &grown)?;
        add(self, Purpose::OneMore, &known, is_index, claim, &witnesses)?;

        let (ends, answered) = (self.ends(&at)?, safe.negated());
        let results = safe.implies(&ends.lost).and(&answered.implies(&ends.won));
        let claim = ends.is_sound.and(&ends.over.implies(&results));
        add(self, Purpose::End, &known, true.into(), claim, &[])?;
        let known = known.and(&ends.over.negated());
        let stuck = plan.stuck.as_ref().map(|it| self.of_totals(it, &values)).transpose()?;
        if is_nim_sum(&plan.measure) {
            return Err(beyond(Node::Num(&plan.measure)));
        }
        for (step, any) in self.steps(&at)?.iter().enumerate() {
            let Step { legal, locals, is_sound, .. } = any;
            add(self, Purpose::Sound { step }, &known, true.into(), is_sound.clone(), locals)?;
            let [old, new] = self.shares(&plan.measure, any)?;
            let claim = self.changed(&plan.measure, &0.into(), &old, &new)?.below(&0.into());
            add(self, Purpose::Falls { step }, &known, legal.clone(), claim, locals)?;
            let (moved, is_safe) = self.outcome(plan, any)?;
            let (purpose, moved) = (Purpose::Away { class: 0, step }, legal.and(&moved));
            add(self, purpose, &known, safe.and(&moved), is_safe.negated(), locals)?;
            if let Some(stuck) = &stuck {
                let given = Prop::all([answered.clone(), stuck.clone(), moved]);
                add(self, Purpose::Stuck { step }, &known, given, false.into(), locals)?;
            }
        }

        let at = State { locals: witnesses.iter().map(|it| it.1.clone()).collect(), ..at };
        let mut cases = Vec::from_iter(stuck.map(|stuck| stuck.and(&ends.stuck_wins)));
        for (reply, play) in replies.iter().enumerate() {
            let (applies, step) = self.reply(play, &at)?;
            let (moved, is_safe) = self.outcome(plan, &step)?;
            let witnessed = self.witnessed(plan, std::slice::from_ref(play))?;
            let given = [answered.clone(), witnessed, applies.clone(), moved];
            let claim = step.legal.and(&is_safe);
            add(self, Purpose::Reply { reply }, &known, Prop::all(given), claim, &witnesses)?;
            cases.push(applies);
        }
        let given = answered.and(&self.witnessed(plan, replies)?);
        add(self, Purpose::Cover, &known, given, Prop::any(cases), &witnesses)?;
        let can_move = self.in_turn(false, &plan.exits, |me, exit| {
            me.reply(exit, &at).map(|(applies, step)| applies.and(&step.legal))
        })?;
        let given =
            Prop::all([safe, ends.stuck_loses.negated(), self.witnessed(plan, &plan.exits)?]);
        add(self, Purpose::Exit, &known, given, can_move, &witnesses)?;
        Ok(goals)
    }
}

impl Play {
    pub fn expressions(&self) -> impl Iterator<Item = Node<'_>> {
        self.values.iter().map(Node::Num).chain(self.condition.iter().map(Node::Cond))
    }
}
