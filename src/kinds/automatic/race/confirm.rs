//! Decides that the table of a race is true of positions of every size.

use std::collections::BTreeSet;

use kernel::automata::decide::Decider;
use kernel::automata::formula::{Formula, Linear};
use kernel::automata::moves::Transition;
use kernel::term::Comparison::AtLeast;
use kernel::{Failure, Limits};

use super::{Entry, REACH, Race, Step};

impl Race<'_> {
    /// Play never gets further than `REACH` beyond the goal, so nothing is asked of what lies there.
    pub(super) fn is_confirmed(&self) -> Result<bool, Failure> {
        let mut decider = Decider::new(self.facts.space.numeration, &Limits::default());
        for (mode, sets) in self.facts.sets.iter().enumerate() {
            let mut groups: Vec<(Option<&Entry>, Vec<i64>)> = Vec::new();
            for distance in -REACH..self.threshold + self.period {
                let entry = self.entry((mode, distance));
                match groups.iter_mut().find(|(other, _)| *other == entry) {
                    Some((_, distances)) => distances.push(distance),
                    None => groups.push((entry, vec![distance])),
                }
            }
            for (entry, distances) in groups {
                let differs = entry.map_or(Formula::Constant(true), |it| self.differs(mode, it));
                let fails = Formula::all([sets.claims(tracks()), self.at(&distances), differs]);
                if decider.example(0..2, &fails)?.is_some() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// That the distance is one of these, each of which stands for its residue past the threshold.
    fn at(&self, distances: &[i64]) -> Formula {
        let distance = Linear::var(0).plus(-1, &Linear::var(1));
        let (small, large) =
            distances.split_at(distances.partition_point(|it| *it < self.threshold));
        let within = |of: &Linear, all: &[i64]| {
            Formula::any(all.chunk_by(|one, next| one + 1 == *next).map(|run| {
                of.between(&Linear::constant(run[0]), &Linear::constant(run[run.len() - 1]))
            }))
        };
        let reduced = distance.plus(-self.period, &Linear::var(2));
        let repeated = within(&reduced, large).for_some(&BTreeSet::from([2]));
        let is_large = distance.compare(AtLeast, &Linear::constant(self.threshold));
        within(&distance, small).or(&is_large.and(&repeated))
    }

    /// That a position of this mode has another value, or other moves, than the entry.
    fn differs(&self, mode: usize, entry: &Entry) -> Formula {
        let rules = &self.facts.rules[mode];
        let is = |step: &Step, made: &Transition| {
            let values = made.values.iter().zip(&step.label.values);
            let values = values.map(|(made, value)| made.equals(&Linear::constant(value.clone())));
            let arrives = self.facts.space.within(&made.next, rules.next_turn, |mode, tracks| {
                let total = tracks[1].equals(&Linear::var(1).shifted(step.length));
                Formula::Constant(mode == step.mode).and(&total)
            });
            Formula::all(values.chain([Formula::Constant(made.rule == step.label.rule), arrives]))
        };
        let unlisted = rules
            .some_move(|made| Formula::any(entry.steps.iter().map(|step| is(step, made))).not());
        let missing = entry.steps.iter().map(|step| rules.some_move(|made| is(step, made)).not());
        let value =
            self.facts.sets[mode].loses(tracks()).differs_from(&Formula::Constant(entry.is_lost));
        Formula::any(missing.chain([unlisted, value]))
    }
}

fn tracks() -> Vec<Linear> {
    vec![Linear::var(0), Linear::var(1)]
}
