//! A race up to a goal by bounded steps, as a table in the distance that is left.
//!
//! The table is read off sample positions. It is used only once the checker's decision procedure has
//! confirmed that every position, of any size, has the value and the moves of its entry.

mod condition;
mod confirm;
mod countdown;

use kernel::automata::formula::Linear;
use kernel::kinds::automatic::Facts;
use kernel::{Game, Int, Label, Limits, Player, Position, Referee, Value};

use crate::document::blocks::Text;
use crate::kinds::periodic::explain::SizeSet;

pub use condition::losing_in_race;
pub use countdown::Countdown;

/// The longest step, which is also how far the goal may be overshot.
const REACH: i64 = 100;
/// The distances that are sampled lie below this, and a period must show itself three times.
const HORIZON: i64 = 400;
const MOST_MODES: usize = 24;

/// A mode, and the distance to the goal.
type Spot = (usize, i64);

/// What all positions at one spot have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Entry {
    is_lost: bool,
    steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Step {
    label: Label,
    length: i64,
    /// The mode that it leads to.
    mode: usize,
}

/// The goal is the only pile, and so track 0. The total is track 1.
pub struct Race<'a> {
    game: &'a Game,
    facts: &'a Facts,
    start_mode: usize,
    start_total: i64,
    /// By mode, and by distance from `-REACH` on. `None` is outside the invariant.
    entries: Vec<Vec<Option<Entry>>>,
    /// The entries repeat from this distance on.
    threshold: i64,
    period: i64,
}

impl<'a> Race<'a> {
    pub fn recognise(game: &'a Game, facts: &'a Facts) -> Option<Race<'a>> {
        let (space, limits) = (&facts.space, Limits::default());
        let mut moves = facts.rules.iter().flat_map(|rules| &rules.moves);
        let fits = facts.complete
            && (game.pile_slots(), space.tracks.len()) == (1, 2)
            && space.modes.len() <= MOST_MODES
            && moves.all(|step| step.value.next[0] == Linear::var(0));
        let starts = fits.then(|| space.at_start(game, &limits).starts())?.ok()?;
        let [start] = starts.as_slice() else { return None };
        let memory = start.value[1..].iter().map(|value| value.as_constant().cloned());
        let values = [Some(Int::ZERO)].into_iter().chain(memory).collect::<Option<_>>()?;
        let (start_mode, numbers) = space.locate(&Position { values, turn: Player::First })?;
        let start_total = numbers[1].to_i64().filter(|total| *total <= REACH)?;
        let mut race =
            Race { game, facts, start_mode, start_total, entries: vec![], threshold: 0, period: 1 };
        let mut referee = Referee::new(game, &limits);
        for mode in 0..space.modes.len() {
            let row = (-REACH..HORIZON).map(|distance| race.sample(&mut referee, (mode, distance)));
            race.entries.push(row.collect::<Option<_>>()?);
        }
        (race.threshold, race.period) = race.repetition()?;
        race.is_confirmed().ok()?.then_some(race)
    }

    /// The outer `None` says that this is no race.
    fn sample(&self, referee: &mut Referee, (mode, distance): Spot) -> Option<Option<Entry>> {
        // An invariant may tie the total to the distance, or allow a mode only at the start.
        let totals = (REACH..2 * REACH).chain([self.start_total]);
        let found = totals.filter(|total| total + distance >= 0).find_map(|total| {
            let position =
                self.facts.space.position(mode, &[total + distance, total].map(Int::from));
            Some((total, self.facts.value(&position)?, position))
        });
        let Some((total, value, position)) = found else { return Some(None) };
        let step = |(label, next): (Label, Position)| {
            let (mode, numbers) = self.facts.space.locate(&next)?;
            let length = numbers[1].to_i64()? - total;
            (distance >= 0 && (1..=REACH).contains(&length)).then_some(Step { label, length, mode })
        };
        let steps =
            referee.moves(&position).ok()?.0.into_iter().map(step).collect::<Option<_>>()?;
        Some(Some(Entry { is_lost: value == Value::Loss, steps }))
    }

    /// The threshold and the least period of the samples.
    fn repetition(&self) -> Option<(i64, i64)> {
        (1..HORIZON / 3).find_map(|period| {
            let differs = |distance: &i64| {
                self.entries
                    .iter()
                    .any(|row| row[index(*distance)] != row[index(distance + period)])
            };
            let threshold = (0..HORIZON - period).rev().find(differs).map_or(0, |last| last + 1);
            (threshold + 3 * period <= HORIZON && threshold < HORIZON / 2)
                .then_some((threshold, period))
        })
    }

    fn entry(&self, (mode, distance): Spot) -> Option<&Entry> {
        let beyond = distance - self.threshold;
        let sampled = if beyond < 0 { distance } else { self.threshold + beyond % self.period };
        self.entries[mode][index(sampled)].as_ref()
    }

    fn spot(&self, position: &Position) -> Option<Spot> {
        let (mode, numbers) = self.facts.space.locate(position)?;
        Some((mode, (&numbers[0] - &numbers[1]).to_i64().filter(|distance| *distance >= -REACH)?))
    }

    fn is_lost(&self, spot: Spot) -> bool {
        self.entry(spot).is_some_and(|entry| entry.is_lost)
    }

    /// Whether `assume` allows this goal.
    fn is_start(&self, goal: i64) -> bool {
        let starts = &self.facts.starts;
        [&starts.first_wins, &starts.second_wins]
            .iter()
            .any(|dfa| dfa.accepts(self.facts.space.numeration, &[goal.into()]))
    }

    /// The goals for which the second player wins, as a condition.
    pub fn losing_starts(&self) -> Option<Text> {
        let from = self.threshold + self.start_total;
        let loses = |goal: usize| {
            let goal =
                i64::try_from(goal).ok().filter(|goal| *goal >= from || self.is_start(*goal))?;
            Some(self.is_lost((self.start_mode, goal - self.start_total)))
        };
        let goals = SizeSet::new(from.try_into().ok()?, self.period.try_into().ok()?, loses);
        goals.is_readable().then(|| goals.condition(&self.game.slot_names()[0]))
    }
}

/// Where the entry for a distance is kept.
fn index(distance: i64) -> usize {
    usize::try_from(distance + REACH).unwrap_or(0)
}
