//! Packs a position of piles and memory into one word, a key. Keys sort as their positions do.

use std::ops::{Range, RangeInclusive};

use crate::{Game, Int, Player, Position};

/// Where one slot lies in a key. It holds the value less `low`, which is at most `most`.
#[derive(Clone, Copy, Debug)]
struct Field {
    low: i64,
    most: u64,
    shift: u32,
    mask: u64,
}

#[derive(Clone, Debug)]
pub struct Layout {
    fields: Vec<Field>,
    /// The bit that is set when the second player is to move: the lowest, or none.
    pub(super) turn: u64,
    /// The fields whose bits can spell more than they may hold.
    partial: Vec<Field>,
    bits: u32,
}

impl Layout {
    /// A key has no more bits than this, which leaves room beside it in a table.
    pub const BITS: u32 = 61;

    /// For positions whose slots keep to these ranges. `None` if they need too many bits, or are
    /// not positions of the game.
    pub fn new(game: &Game, ranges: &[RangeInclusive<i64>]) -> Option<Layout> {
        let variables = Vec::from_iter(game.variables().flat_map(|it| it.slots().map(move |_| it)));
        (game.heaps.is_none() && variables.len() == ranges.len()).then_some(())?;
        let partisan = game.is_partisan();
        let (mut bits, mut fields) = (u32::from(partisan), Vec::new());
        for (variable, range) in variables.iter().zip(ranges).rev() {
            let (low, high) = (*range.start(), *range.end());
            let most = u64::try_from(high.checked_sub(low)?).ok()?;
            let (shift, width) = (bits, u64::BITS - most.leading_zeros());
            bits += width;
            let admitted = variable.admits(&low.into()) && variable.admits(&high.into());
            (admitted && bits <= Layout::BITS).then_some(())?;
            fields.push(Field { low, most, shift, mask: ((1 << width) - 1) << shift });
        }
        fields.reverse();
        let partial = fields.iter().filter(|it| it.most << it.shift != it.mask).copied().collect();
        Some(Layout { fields, turn: partisan.into(), partial, bits })
    }

    /// Whether this is the key of some position.
    pub fn holds(&self, key: u64) -> bool {
        key >> self.bits == 0
            && self.partial.iter().all(|it| (key & it.mask) >> it.shift <= it.most)
    }

    /// `None` if the position does not fit.
    pub fn pack(&self, position: &Position) -> Option<u64> {
        let mut key = u64::from(position.turn == Player::Second);
        (key <= self.turn && position.values.len() == self.fields.len()).then_some(())?;
        for (field, value) in self.fields.iter().zip(&position.values) {
            let offset = u64::try_from(value.to_i64()?.checked_sub(field.low)?).ok()?;
            key |= (offset <= field.most).then(|| offset << field.shift)?;
        }
        Some(key)
    }

    /// Writes the position of a key that the layout holds over `position`.
    pub fn unpack(&self, key: u64, position: &mut Position) {
        let value = |it: &Field| it.low.saturating_add_unsigned((key & it.mask) >> it.shift);
        position.values.clear();
        position.values.extend(self.fields.iter().map(value).map(Int::from));
        position.turn = if key & self.turn == 0 { Player::First } else { Player::Second };
    }

    /// The bits of these slots.
    pub fn mask(&self, slots: Range<usize>) -> u64 {
        self.fields[slots].iter().fold(0, |mask, field| mask | field.mask)
    }
}
