//! Chooses the kinds of safe position that a strategy for a race needs, and no others.

use std::ops::Range;

use kernel::{Label, Position};

use super::{Race, Spot, Step};
use crate::document::blocks::Topic;
use crate::english::words::letter;

/// The most rows of the case table that are printed unasked.
const LONG_TABLE: usize = 150;

/// Lost spots at the distance `least`, and if it `repeats`, at every period beyond.
#[derive(Clone, Debug)]
pub struct Kind {
    pub least: i64,
    pub repeats: bool,
    /// `None` for every mode.
    pub mode: Option<usize>,
}

pub struct Plan<'a> {
    pub(super) race: Race<'a>,
    pub(super) kinds: Vec<Kind>,
    /// From this distance on, a move and its reply stay where everything repeats.
    pub(super) large: i64,
}

impl<'a> Race<'a> {
    /// `None` if the table would be too long to read, or has no residues to tell apart.
    pub fn plan(self, all_cases: bool) -> Option<Plan<'a>> {
        let entries = self.entries.iter().flatten().flatten();
        let longest = entries.flat_map(|entry| &entry.steps).map(|step| step.length).max()?;
        let mut plan = Plan { kinds: Vec::new(), large: self.threshold + 2 * longest, race: self };
        plan.gather();
        plan.prune();
        let rows: usize = plan.kinds.iter().map(|kind| plan.cases(kind).len()).sum();
        (rows > 0 && plan.race.period > 1 && (all_cases || rows <= LONG_TABLE)).then_some(plan)
    }
}

impl Plan<'_> {
    fn modes(&self, mode: Option<usize>) -> Range<usize> {
        mode.map_or(0..self.race.entries.len(), |mode| mode..mode + 1)
    }

    /// Every lost spot goes into a kind, the widest first.
    fn gather(&mut self) {
        let (threshold, period) = (self.race.threshold, self.race.period);
        for repeats in [true, false] {
            for mode in [None].into_iter().chain(self.modes(None).map(Some)) {
                for distance in if repeats { threshold..threshold + period } else { 0..threshold } {
                    let spots = |distance| {
                        let spots = self.modes(mode).map(move |mode| (mode, distance));
                        spots.filter(|spot| self.race.entry(*spot).is_some())
                    };
                    let is_lost = |distance: &i64| spots(*distance).all(|it| self.race.is_lost(it));
                    if is_lost(&distance) && spots(distance).any(|it| self.kind_of(it).is_none()) {
                        let earlier = (0..).map(|periods| distance - periods * period);
                        let least =
                            earlier.take_while(|it| repeats && *it >= 0 && is_lost(it)).last();
                        self.kinds.push(Kind { least: least.unwrap_or(distance), repeats, mode });
                    }
                }
            }
        }
    }

    /// Drops each kind, the narrowest first, with all that rely on it, if the starts can spare them.
    fn prune(&mut self) {
        for doomed in self.kinds.clone().iter().rev() {
            let before = self.kinds.clone();
            self.kinds.retain(|kind| {
                (kind.least, kind.repeats, kind.mode) != (doomed.least, doomed.repeats, doomed.mode)
            });
            while let Some(open) = self.kinds.iter().position(|kind| !self.is_closed(kind)) {
                self.kinds.remove(open);
            }
            let is_served = |start| match self.race.is_lost(start) {
                true => self.is_goal(start),
                false => self.is_answered(start),
            };
            if !self.starts().all(is_served) {
                self.kinds = before;
            }
        }
        let period = self.race.period;
        self.kinds.sort_by_key(|kind| (!kind.repeats, kind.least % period, kind.least, kind.mode));
    }

    fn is_closed(&self, kind: &Kind) -> bool {
        let holds =
            |spot| self.race.steps(spot).iter().all(|step| self.is_answered(step.from(spot)));
        self.members(kind).into_iter().all(holds)
    }

    /// Whether we have won at this winning spot, or have a move that keeps to the plan.
    fn is_answered(&self, spot: Spot) -> bool {
        self.race.steps(spot).is_empty() || self.reply(spot).is_some()
    }

    /// Whether the spot is safe, or the game is over and lost for the player to move.
    fn is_goal(&self, spot: Spot) -> bool {
        self.kind_of(spot).is_some() || self.race.is_lost(spot) && self.race.steps(spot).is_empty()
    }

    pub(super) fn reply(&self, spot: Spot) -> Option<&Step> {
        self.race.steps(spot).iter().find(|step| self.is_goal(step.from(spot)))
    }

    /// The reply from a large spot, if it is legal at this one too and leaves the same kind.
    pub(super) fn usual_reply(&self, spot: Spot, usual: Spot) -> Option<&Step> {
        self.reply(usual).filter(|step| {
            let kind = self.kind_of(step.from(spot));
            self.race.steps(spot).contains(step)
                && kind.is_some()
                && kind == self.kind_of(step.from(usual))
        })
    }

    /// The row for a move from a kind, which has left this spot.
    pub(super) fn case(&self, kind: usize, step: &Step, left: Spot) -> Topic {
        let reply = self.reply(left).map(|reply| reply.label.clone());
        Topic::Case { kind: letter(kind), size: None, played: step.label.clone(), reply }
    }

    /// The move that the tables give at a position, and the rows that would give it: as a reply to
    /// the move `before`, or as an opening.
    pub fn advice(
        &self,
        position: &Position,
        before: Option<(&Position, &Label)>,
    ) -> Option<(Label, Option<Topic>)> {
        let spot = self.race.spot(position)?;
        let usual = self.usual(spot);
        let Some(reply) = self.usual_reply(spot, usual) else {
            return Some((self.reply(spot)?.label.clone(), None));
        };
        let topic = match before {
            Some((from, played)) => self.race.spot(from).and_then(|from| {
                let step = self.race.steps(from).iter().find(|step| step.label == *played)?;
                Some(self.case(self.kind_of(from)?, step, usual))
            }),
            None => spot.1.rem_euclid(self.race.period).try_into().ok().map(Topic::StartResidue),
        };
        Some((reply.label.clone(), topic))
    }

    pub(super) fn kind_of(&self, (mode, distance): Spot) -> Option<usize> {
        self.kinds.iter().position(|kind| {
            let beyond = distance - kind.least;
            kind.mode.is_none_or(|only| only == mode)
                && (beyond == 0 || kind.repeats && beyond > 0 && beyond % self.race.period == 0)
        })
    }

    /// The spots of a kind, up to the first large distance.
    pub(super) fn members(&self, kind: &Kind) -> Vec<Spot> {
        let end = if kind.repeats { self.large + self.race.period } else { kind.least + 1 };
        let distances = (kind.least..end).filter(|it| (it - kind.least) % self.race.period == 0);
        let spots = distances.flat_map(|it| self.modes(kind.mode).map(move |mode| (mode, it)));
        spots.filter(|spot| self.race.entry(*spot).is_some()).collect()
    }

    /// The small starts, and a large one for each residue.
    pub(super) fn starts(&self) -> impl Iterator<Item = Spot> {
        let race = &self.race;
        (-race.start_total..self.large + race.period)
            .filter(|distance| {
                *distance >= self.large || race.is_start(distance + race.start_total)
            })
            .map(|distance| (race.start_mode, distance))
            .filter(|spot| race.entry(*spot).is_some())
    }

    /// The large spot with the same mode and residue.
    pub(super) fn usual(&self, (mode, distance): Spot) -> Spot {
        (mode, self.large + (distance - self.large).rem_euclid(self.race.period))
    }

    /// The opponent's moves from the large spots of a kind; those that modes share come once.
    pub(super) fn cases(&self, kind: &Kind) -> Vec<(Spot, &Step)> {
        let mut cases: Vec<(Spot, &Step)> = Vec::new();
        for spot in self.members(kind).into_iter().filter(|(_, distance)| *distance >= self.large) {
            for step in self.race.steps(spot) {
                if cases.iter().all(|(_, other)| *other != step) {
                    cases.push((spot, step));
                }
            }
        }
        cases.sort_by_key(|(_, step)| &step.label);
        cases
    }
}
