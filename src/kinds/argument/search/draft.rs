//! A part of an argument as it is being written, and the proofs of its goals.

use std::cmp::Reverse;

use kernel::kinds::argument::certificate::{Citations, Part};
use kernel::kinds::argument::goals::{Goal, Purpose};
use kernel::kinds::argument::logic::Prop;
use kernel::kinds::argument::lower::{Lowering, State};
use kernel::kinds::argument::plan::{Claim, Plan};
use kernel::term::Name;
use kernel::{Limits, Play};
use rustc_hash::FxHashMap;

use super::cite::{Instance, cite};
use super::describe::Describer;
use super::points::Points;
use super::replies::{Candidate, best, worth};
use super::sample::Sample;
use crate::kinds::argument::reason::{follows, simplified};
use crate::kinds::argument::spell;
use crate::kinds::argument::symmetry::{agree, symmetries};
use crate::strategy::write::play_text;

const MOST_REPLIES: usize = 24;
/// How many moves are given a guard before one is chosen, and how many may fail to be proved.
const RIVALS: usize = 5;
const MOST_FAILURES: usize = 12;
const GUARD_COST: usize = 11;

pub struct Draft<'g> {
    pub lowering: Lowering<'g>,
    pub part: Part,
    pub limits: Limits,
    /// The last goal that could not be proved.
    pub obstacle: Option<Goal>,
    proofs: FxHashMap<[Prop; 3], Option<Vec<Instance>>>,
}

/// What replies are chosen from, and for.
pub struct Task<'a> {
    pub sample: &'a Sample,
    pub describer: &'a Describer,
    pub candidates: &'a [Candidate],
    /// Where some reply must apply, and where one that applies must work.
    pub needed: &'a Points,
    pub domain: &'a Points,
}

impl<'g> Draft<'g> {
    pub fn new(lowering: Lowering<'g>, limits: &Limits) -> Draft<'g> {
        Draft {
            lowering,
            part: Part::default(),
            limits: *limits,
            obstacle: None,
            proofs: FxHashMap::default(),
        }
    }

    pub fn plan(&self) -> Option<Plan> {
        Plan::read(&self.part, self.lowering.game, &self.limits).ok()
    }

    /// A condition as the rules language prints it.
    pub fn tidy(&self, text: &str) -> Option<String> {
        Some(self.lowering.game.read_condition(text, &self.limits).ok()?.to_string())
    }

    /// The citations for the goals with these purposes, if all can be proved.
    pub fn prove(&mut self, is_wanted: impl Fn(Purpose) -> bool) -> Option<Vec<Citations>> {
        let mut steps = Vec::new();
        for goal in
            self.lowering.goals(&self.plan()?).ok()?.into_iter().filter(|it| is_wanted(it.purpose))
        {
            let key = [goal.known.clone(), goal.given.clone(), goal.claim.clone()];
            let Some(instances) =
                self.proofs.entry(key).or_insert_with(|| cite(&mut self.lowering, &goal))
            else {
                self.obstacle = Some(goal);
                return None;
            };
            let by = Vec::from_iter(instances.iter().map(|it| it.text(&self.lowering)));
            steps
                .extend((!by.is_empty()).then(|| Citations { goal: goal.purpose.to_string(), by }));
        }
        Some(steps)
    }

    /// Makes a change, if every goal then still follows from the lemmas that it cites now.
    pub fn try_change(&mut self, change: impl FnOnce(&mut Part)) -> Option<()> {
        let (before, old) = (self.part.clone(), self.lowering.goals(&self.plan()?).ok()?);
        let cited = |goal: &Goal| {
            self.proofs.get(&[goal.known.clone(), goal.given.clone(), goal.claim.clone()])?.clone()
        };
        let cited = old.iter().map(cited).collect::<Option<Vec<_>>>()?;
        change(&mut self.part);
        let new = self
            .plan()
            .and_then(|plan| self.lowering.goals(&plan).ok())
            .filter(|it| it.len() == old.len());
        let kept = new.into_iter().flatten().zip(cited).map_while(|(goal, instances)| {
            let facts = Vec::from_iter(
                [&goal.known, &goal.given].into_iter().chain(instances.iter().map(|it| &it.fact)),
            );
            follows(&mut self.lowering.terms, &facts, &goal.claim).then(|| {
                (
                    [goal.known.clone(), goal.given.clone(), goal.claim.clone()],
                    Some(instances.clone()),
                )
            })
        });
        let kept = Vec::from_iter(kept);
        if kept.len() < old.len() {
            self.part = before;
            return None;
        }
        self.proofs.extend(kept);
        Some(())
    }

    pub fn finish(&mut self) -> Option<Part> {
        Some(Part { steps: self.prove(|_| true)?, ..self.part.clone() })
    }

    fn read(&self, reply: &str) -> Option<Play> {
        let locals = Vec::from_iter(self.part.heaps.iter().map(|it| Name::from(&*it.smaller)));
        self.lowering.game.read_play_with(reply, &locals, &self.limits).ok()
    }

    fn is_proved(&mut self, reply: &str) -> bool {
        let others = std::mem::replace(&mut self.part.replies, vec![reply.to_string()]);
        let is_proved = self.prove(|purpose| matches!(purpose, Purpose::Reply { .. })).is_some();
        self.part.replies = others;
        is_proved
    }

    /// The move, under the condition that it works.
    pub fn where_it_works(&mut self, play: &str) -> Option<String> {
        let others = std::mem::replace(&mut self.part.replies, vec![play.to_string()]);
        let plan = self.plan();
        self.part.replies = others;
        let goal = self
            .lowering
            .goals(&plan?)
            .ok()?
            .into_iter()
            .find(|it| matches!(it.purpose, Purpose::Reply { .. }))?;
        let guard = simplified(&mut self.lowering.terms, &[&goal.known], &goal.claim);
        Some(format!("{play} if {}", spell::condition(&self.lowering, &guard)))
    }

    /// The reply, and what it becomes when the piles are renamed.
    fn images(
        &mut self,
        reply: &str,
        symmetries: &[crate::kinds::argument::symmetry::Symmetry],
    ) -> Option<Vec<Play>> {
        let (reply, at): (Play, State) = (self.read(reply)?, self.lowering.anywhere());
        let (steps, known) = (self.lowering.steps(&at).ok()?, self.lowering.is_position(&at).ok()?);
        let mut images = vec![reply.clone()];
        for symmetry in symmetries.iter().skip(1) {
            let image = symmetry.image(&mut self.lowering, &steps, &reply)?;
            let (guard, step) = self.lowering.reply(&image, &at).ok()?;
            let is_known = images.iter().any(|other| {
                self.lowering.reply(other, &at).is_ok_and(|(other_guard, other)| {
                    other.after.slots == step.after.slots
                        && agree(&mut self.lowering, &known, &guard, &other_guard)
                })
            });
            images.extend((!is_known).then_some(image));
        }
        Some(images)
    }

    /// Adds replies until one applies wherever one is needed. With `is_guarded`, each gets a short
    /// guard that is proved to be enough; otherwise its guard is that it works.
    pub fn choose_replies(&mut self, task: &Task, is_guarded: bool) -> Option<()> {
        let symmetries = match self.plan()?.claim {
            Claim::Positions(positions) => symmetries(&mut self.lowering, &positions).ok()?,
            Claim::Heaps { .. } => Vec::new(),
        };
        let (mut left, mut failed) = (task.needed.clone(), Vec::new());
        let applies = |reply: &Play| {
            reply.condition.as_ref().map_or(task.domain.clone(), |it| task.sample.holds(it))
        };
        for reply in &self.plan()?.replies {
            left = left.without(&applies(reply));
        }
        while !left.is_empty() {
            let (count, mut options) = (left.count(), Vec::new());
            for candidate in
                best(task.candidates, &left, if is_guarded { RIVALS + failed.len() } else { 1 })
            {
                if !is_guarded {
                    options.push((0, self.where_it_works(&candidate.text)?));
                    continue;
                }
                let (good, bad) =
                    (candidate.works.and(&left), task.domain.without(&candidate.works));
                if options.iter().any(|(it, text)| {
                    *it >= worth(good.count(), count, candidate.cost + 2) && !failed.contains(text)
                }) {
                    continue;
                }
                for cube in task.describer.cubes(&good, &bad, GUARD_COST).iter().take(2) {
                    let guard = task.describer.text(cube, false);
                    let text = if guard.is_empty() {
                        candidate.text.clone()
                    } else {
                        format!("{} if {guard}", candidate.text)
                    };
                    options.push((
                        worth(cube.points.shared(&good), count, candidate.cost + cube.cost / 2),
                        text,
                    ));
                }
            }
            options.retain(|(_, text)| !failed.contains(text));
            options.sort_by_key(|(worth, _)| Reverse(*worth));
            let (_, reply) = options.into_iter().next()?;
            if !self.is_proved(&reply) {
                if std::env::var("DBG").is_ok() {
                    eprintln!("failed {reply}");
                }
                failed.push(reply);
                if failed.len() > MOST_FAILURES || !is_guarded {
                    return None;
                }
                continue;
            }
            for image in self.images(&reply, &symmetries)? {
                left = left.without(&applies(&image));
                self.part.replies.push(play_text(self.lowering.game, &image));
            }
            if left.count() == count || self.part.replies.len() > MOST_REPLIES {
                return None;
            }
        }
        Some(())
    }
}
