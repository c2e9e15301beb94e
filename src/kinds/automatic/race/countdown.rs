//! A race as a game on one pile, which the periodic search solves.
//!
//! The total stands still, and each move lowers the goal by what it would have added. A pile cannot
//! be negative, so the total stands at `zero`, which leaves room to overshoot.

use kernel::game::{Bounds, Effect, Target};
use kernel::kinds::periodic::certificate::{Sizes, Strategy};
use kernel::kinds::periodic::{self, Edge, Evidence, Options, Place};
use kernel::term::{Num, Operator};
use kernel::{Checked, Facts, Game, Int, Limits, Value, comma_separated};

use super::{REACH, Race, Step};
use crate::kinds::Method;
use crate::solve::Request;
use crate::solve::budget::Budget;

/// The most cases of a strategy that is printed unasked.
const CASES: usize = 200;
/// How many values of `zero` are tried. The period of the rules may be a multiple of the race's.
const TRIES: usize = 4;

/// A checked strategy for a game whose positions have just the moves and ends of the race's.
pub struct Countdown {
    checked: Checked,
    /// The slot of the total.
    pub total: usize,
    /// The size of the pile at distance 0. It is a multiple of the period, so residues agree.
    pub zero: usize,
    pub start_total: Int,
}

impl Countdown {
    pub fn strategy(&self) -> Option<(&periodic::Facts, &Strategy)> {
        let Facts::Periodic(facts) = self.checked.facts() else { return None };
        let Evidence::Strategy(strategy) = &facts.evidence else { return None };
        Some((facts, strategy))
    }
}

impl Race<'_> {
    /// `None` if the strategy would be too long to read, or has no general case.
    pub fn countdown(&self, all_cases: bool) -> Option<Countdown> {
        let (least, period) = (usize::try_from(self.depth()).ok()?, self.period.try_into().ok()?);
        let budget = if all_cases { Budget::FULL } else { Budget::MOMENT };
        let (total, request) = (self.facts.space.tracks[1], Request::default());
        for zero in (least.next_multiple_of(period)..).step_by(period).take(TRIES) {
            let game = self.on_one_pile(zero.try_into().ok()?)?;
            let mut search = Method::Periodic.for_all_starts(&game, None, true, &request)?;
            let checked = search.run(budget, &mut Vec::new()).ok()??;
            let found = Countdown { checked, total, zero, start_total: self.start_total.into() };
            let (facts, strategy) = found.strategy()?;
            if zero.is_multiple_of(facts.window.period) && self.is_played_in(facts, zero) {
                let general =
                    strategy.classes.iter().filter(|it| matches!(it.sizes, Sizes::Residue { .. }));
                let cases: usize = general.map(|class| class.cases.len()).sum();
                return (cases > 0 && (all_cases || cases <= CASES)).then_some(found);
            }
        }
        None
    }

    /// How far beyond the goal a start or a move can be.
    fn depth(&self) -> i64 {
        let modes = 0..self.entries.len();
        let spots = modes.flat_map(|mode| (0..REACH).map(move |distance| (mode, distance)));
        let overshoots = spots.flat_map(|spot| {
            let steps = self.entry(spot).into_iter().flat_map(|entry| &entry.steps);
            steps.map(move |step| step.length - spot.1)
        });
        overshoots.fold(self.start_total, i64::max)
    }

    fn on_one_pile(&self, zero: i64) -> Option<Game> {
        let (mut game, slot) = (self.game.clone(), self.facts.space.tracks[1]);
        let (goal, still) = (game.piles[0].name.clone(), Num::from(Int::from(zero)));
        game.piles[0].start.clear();
        game.assumptions.clear();
        let total = game.memory.iter_mut().find(|memory| memory.slot == slot)?;
        let written = (still.clone(), still.clone());
        total.range = Some(Bounds { written, low: zero.into(), high: zero.into() });
        total.start = vec![still.clone()];
        for effect in game.moves.iter_mut().flat_map(|rule| &mut rule.effects) {
            if let Effect::Assign { target, operator, value, span } = effect
                && target.first_slot() == slot
            {
                let from_still = |operator, value| {
                    Num::Binary(operator, Box::new(still.clone()), Box::new(value), *span)
                };
                let new = operator.map_or(value.clone(), |it| from_still(it, value.clone()));
                *value = from_still(Operator::Subtract, new);
                (*target, *operator) = (Target::Variable(goal.clone(), 0), Some(Operator::Add));
            }
        }
        let text = format!("{game}assume {}", self.starts(&goal, zero));
        Game::read(&text, &Limits::default()).ok()
    }

    /// A condition on the pile that every start of the race meets.
    fn starts(&self, pile: &str, zero: i64) -> String {
        let (large, period) = (self.threshold, self.period);
        let small = (-self.start_total..large).filter(|it| self.is_start(it + self.start_total));
        let small = small.map(|distance| format!("{pile} == {}", distance + zero));
        let residues =
            (large..large + period).filter(|it| self.entry((self.start_mode, *it)).is_some());
        let residues = comma_separated(residues.map(|distance| distance % period));
        let large = format!("{pile} >= {} and {pile} % {period} in {{{residues}}}", large + zero);
        Vec::from_iter(small.chain([large])).join(" or ")
    }

    /// Whether every position of the arena has the moves, or the end, of its entry. The entries
    /// must repeat wherever the arena does, so that its rows stand for all.
    fn is_played_in(&self, facts: &periodic::Facts, zero: usize) -> bool {
        let arena = &facts.arena;
        let agrees = |(place, options): (Place, &Options)| {
            let entry = self.entry(self.spot(&arena.position(place))?)?;
            let is_listed = |edge: &Edge| {
                let (mode, _) = self.spot(&arena.position(place.after(edge)))?;
                let (label, length) = (arena.label(edge.label).clone(), edge.step.try_into().ok()?);
                Some(entry.steps.contains(&Step { label, length, mode }))
            };
            Some(match options {
                Options::Over(end) => {
                    let value = if entry.is_lost { Value::Loss } else { Value::Win };
                    entry.steps.is_empty() && end.value == value
                }
                Options::Moves(edges) => {
                    edges.len() == entry.steps.len()
                        && edges.iter().all(|it| is_listed(it) == Some(true))
                }
            })
        };
        // This is what the condition on the starts brings about.
        let repeats = Int::from(arena.threshold) >= &Int::from(zero) + &self.threshold.into()
            && i64::try_from(arena.modulus).is_ok_and(|modulus| modulus % self.period == 0);
        let mut places =
            (0..arena.threshold + arena.modulus).flat_map(|size| arena.positions(size));
        repeats && places.all(|it| agrees(it) == Some(true))
    }
}
