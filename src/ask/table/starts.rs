//! The starts that the ranges give to one game.

use kernel::game::Variable;
use kernel::{Diagnostic, Failure, Game, Int, Limit, Limits, Position, Referee, Remedy};

use super::ranges::{Interval, Range, combinations};
use crate::ask::write::Key;

pub struct Starts {
    /// The values of each pile or heap, by slot.
    pub sizes: Vec<Interval>,
    /// What each range over piles covers, in the order of the ranges.
    parts: Vec<Part>,
}

struct Part {
    slots: std::ops::Range<usize>,
    is_list: bool,
}

/// The piles as they were ranged, and the position that they make.
pub struct Start {
    pub sizes: Vec<Int>,
    pub position: Position,
}

impl Starts {
    /// `None` if no pile has a start or a range.
    pub fn new(game: &Game, ranges: &[Range]) -> Result<Option<Starts>, Failure> {
        let mut sizes = Vec::new();
        for pile in game.piles.iter().chain(&game.heaps) {
            let given = |offset| pile.start_values.get(offset).map(Interval::only);
            sizes.extend((0..width(pile)).map(given));
        }
        let mut parts: Vec<Part> = Vec::new();
        for range in ranges.iter().filter(|range| !range.is_param) {
            let part = Part::named(&range.name, game)?;
            if parts.iter().any(|other| other.slots.clone().any(|it| part.slots.contains(&it))) {
                return Err(Failure::malformed(format!("`{}` is ranged twice", range.name)));
            }
            sizes[part.slots.clone()].fill(Some(range.values.clone()));
            parts.push(part);
        }
        match sizes.iter().position(Option::is_none) {
            None => Ok(Some(Starts { sizes: sizes.into_iter().flatten().collect(), parts })),
            Some(_) if sizes.iter().all(Option::is_none) => Ok(None),
            Some(slot) => Err(missing(&game.slot_names()[slot])),
        }
    }

    /// The slots that are ranged, in the order of the ranges.
    pub fn ranged_slots(&self) -> Vec<usize> {
        self.parts.iter().flat_map(|part| part.slots.clone()).collect()
    }

    pub fn ranges(&self) -> Vec<std::ops::RangeInclusive<Int>> {
        self.sizes.iter().map(|it| it.low.clone()..=it.high.clone()).collect()
    }

    /// How many starts there are, with those that `assume` excludes.
    pub fn count(&self) -> Int {
        self.sizes.iter().fold(Int::ONE, |count, interval| &count * &interval.count())
    }

    /// The starts that `assume` allows. The last range varies fastest.
    pub fn admitted<'a>(
        &'a self,
        game: &'a Game,
        limits: &'a Limits,
    ) -> impl Iterator<Item = Result<Start, Failure>> + 'a {
        let slots = self.ranged_slots();
        let intervals = slots.iter().map(|slot| self.sizes[*slot].clone()).collect();
        let mut sizes: Vec<Int> = self.sizes.iter().map(|it| it.low.clone()).collect();
        let (mut referee, mut skipped) = (Referee::new(game, limits), 0_u64);
        let mut admit = move |values: Vec<Int>| {
            slots.iter().zip(values).for_each(|(slot, value)| sizes[*slot] = value);
            let position = referee.start(&sizes)?;
            // A huge range may hold no further start.
            skipped = if position.is_some() { 0 } else { skipped + 1 };
            limits.allow(Limit::Positions, skipped)?;
            Ok(position.map(|position| Start { sizes: sizes.clone(), position }))
        };
        combinations(intervals).filter_map(move |values| admit(values).transpose())
    }

    /// The value of each range over piles at a start.
    pub fn keys<'a>(&'a self, sizes: &'a [Int]) -> impl Iterator<Item = Key> + 'a {
        self.parts.iter().map(|part| match &sizes[part.slots.clone()] {
            [size] if !part.is_list => Key::Number(size.clone()),
            sizes => Key::List(sizes.to_vec()),
        })
    }
}

impl Part {
    fn named(name: &str, game: &Game) -> Result<Part, Failure> {
        if let Some(pile) = game.piles.iter().chain(&game.heaps).find(|it| *it.name == *name) {
            let slots = pile.slot..pile.slot + width(pile);
            return Ok(Part { is_list: pile.indices.is_some() || slots.len() > 1, slots });
        }
        let slot = game.slot_names().iter().position(|element| element == name);
        let slot = slot.ok_or_else(|| Failure::malformed(format!("there is no pile `{name}`")))?;
        Ok(Part { slots: slot..slot + 1, is_list: false })
    }
}

/// The number of elements of a pile, or of heaps in the start; one heap if there is no start.
fn width(pile: &Variable) -> usize {
    pile.width().max(pile.start_values.len())
}

/// The error for a pile that has neither a start nor a range.
pub fn missing(name: &str) -> Failure {
    let error = Diagnostic::new(format!("`{name}` has no start"));
    error.help("or give it a range, such as 0..20").remedy(Remedy::GiveStart).into()
}
