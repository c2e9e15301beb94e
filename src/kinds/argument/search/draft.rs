//! A part of an argument as it is being written, and the proofs of its goals.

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
use super::guard;
use super::points::Points;
use super::replies::{Candidate, best, worth};
use super::sample::Sample;
use crate::kinds::argument::reason::follows;
use crate::kinds::argument::spell;
use crate::kinds::argument::symmetry::{agree, symmetries};
use crate::strategy::write::play_text;

const MOST_REPLIES: usize = 24;
/// How many moves are given a guard before one is chosen, and how many may fail to be proved.
const RIVALS: usize = 5;
const MOST_FAILURES: usize = 6;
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
    fn where_it_works(&mut self, task: &Task, candidate: &Candidate) -> Option<String> {
        let play = &candidate.text;
        let others = std::mem::replace(&mut self.part.replies, vec![play.to_string()]);
        let plan = self.plan();
        self.part.replies = others;
        let goal = self
            .lowering
            .goals(&plan?)
            .ok()?
            .into_iter()
            .find(|it| matches!(it.purpose, Purpose::Reply { .. }))?;
        let works = candidate.works.and(task.domain);
        let guard = guard::where_it_works(
            &mut self.lowering,
            &goal.claim,
            task.sample,
            &works,
            task.domain,
        );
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
            Claim::Heaps { .. } | Claim::Totals(_) => Vec::new(),
        };
        let (mut left, mut failed, mut failures) = (task.needed.clone(), Vec::new(), 0);
        for reply in &self.plan()?.replies {
            left = left.without(&task.reach(reply));
        }
        while !left.is_empty() {
            let reply = match is_guarded {
                true => self.best_guarded(task, &left, &failed)?,
                false => self.where_it_works(task, best(task.candidates, &left, 1).pop()?)?,
            };
            let (images, before) = (self.images(&reply, &symmetries)?, left.count());
            let texts = images.iter().map(|image| play_text(self.lowering.game, image));
            let texts = Vec::from_iter(texts);
            if !self.is_proved(&reply) {
                failed.extend(texts);
                failures += 1;
                if failures > MOST_FAILURES || !is_guarded {
                    return None;
                }
                continue;
            }
            self.part.replies.extend(texts);
            left = images.iter().fold(left, |left, image| left.without(&task.reach(image)));
            if left.count() == before || self.part.replies.len() > MOST_REPLIES {
                return None;
            }
        }
        Some(())
    }

    /// The move and guard that cover most of what is left for their length, apart from those that have failed.
    fn best_guarded(&self, task: &Task, left: &Points, failed: &[String]) -> Option<String> {
        let (count, mut found) = (left.count(), None::<(i64, String)>);
        for candidate in best(task.candidates, left, RIVALS + failed.len()) {
            let (good, bad) = (candidate.works.and(left), task.domain.without(&candidate.works));
            let is_beaten = |worth: i64, found: &Option<(i64, String)>| {
                found.as_ref().is_some_and(|it| it.0 >= worth)
            };
            if is_beaten(
                worth(good.count(), count, candidate.cost + 4 * usize::from(!bad.is_empty())),
                &found,
            ) {
                continue;
            }
            // A guard that loses most of what the move can do is luck.
            let cubes = task.describer.cubes(&good, &bad, GUARD_COST);
            for cube in
                cubes.iter().take(3).filter(|it| 3 * it.points.shared(&good) >= good.count())
            {
                let guard = task.describer.text(cube, false);
                let text = if guard.is_empty() {
                    candidate.text.clone()
                } else {
                    format!("{} if {guard}", candidate.text)
                };
                let text = play_text(self.lowering.game, &self.read(&text)?);
                let worth = worth(cube.points.shared(&good), count, candidate.cost + cube.cost);
                if !failed.contains(&text) && !is_beaten(worth, &found) {
                    found = Some((worth, text));
                }
            }
        }
        found.map(|(_, text)| text)
    }

    /// Drops replies that the others make needless, but keeps the first few. Neighbours that cover
    /// equally many points are images of each other, and go or stay together.
    pub fn drop_spare_replies(&mut self, task: &Task, kept: usize) {
        let Some(plan) = self.plan() else { return };
        let mut reaches =
            Vec::from_iter(plan.replies.iter().map(|it| task.reach(it).and(task.needed)));
        let mut first = kept;
        while first < reaches.len() {
            let alike = reaches[first..]
                .iter()
                .take_while(|it| it.count() == reaches[first].count())
                .count();
            let others = reaches[..first].iter().chain(&reaches[first + alike..]);
            if others.fold(task.needed.clone(), |left, it| left.without(it)).is_empty() {
                reaches.drain(first..first + alike);
                self.part.replies.drain(first..first + alike);
            } else {
                first += alike;
            }
        }
    }
}

impl Task<'_> {
    fn reach(&self, reply: &Play) -> Points {
        reply.condition.as_ref().map_or(self.domain.clone(), |it| self.sample.holds(it))
    }
}
