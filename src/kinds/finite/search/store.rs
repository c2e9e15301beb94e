//! Numbers the positions of a large graph, packing each into as few bits as have been needed so far.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use indexmap::IndexSet;
use kernel::{Int, Player, Position};
use rayon::slice::ParallelSliceMut;
use rustc_hash::FxBuildHasher;

use crate::solve::retrograde::Id;

/// Keys of up to this many bits are looked up directly, with no hashing.
const DIRECT_BITS: u32 = 25;

/// With more positions than this, fields are widened ahead of need.
const REPACKED_CHEAPLY: usize = 10_000;

/// Numbers from here on are coded by their place in a side table.
const LARGE: u64 = 1 << 62;

#[derive(Clone, Copy)]
struct Field {
    word: usize,
    shift: u32,
    bits: u32,
}

/// The slots and then the turn, the first in the highest bits, so that keys sort as positions do.
#[derive(Clone)]
struct Layout {
    fields: Vec<Field>,
    words: usize,
    bits: u32,
}

enum Lookup {
    /// One more than the id, or 0.
    Direct(Vec<Id>),
    Hashed(HashTable<Id>),
}

pub struct Store {
    layout: Layout,
    heaps: bool,
    keys: Vec<u64>,
    len: usize,
    lookup: Lookup,
    large: IndexSet<Int, FxBuildHasher>,
    large_bytes: usize,
    key: Vec<u64>,
}

impl Layout {
    fn new(widths: &[u32]) -> Layout {
        let bits: u32 = widths.iter().sum();
        let (mut word, mut free) = (0, bits.min(64));
        let field = |&bits: &u32| {
            if bits > free {
                (word, free) = (word + 1, 64);
            }
            free -= bits;
            Field { word, shift: free % 64, bits }
        };
        let fields = widths.iter().map(field).collect();
        Layout { fields, words: word + 1, bits }
    }

    fn codes<'a>(&'a self, key: &'a [u64]) -> impl Iterator<Item = u64> + 'a {
        self.fields.iter().map(|field| key[field.word] >> field.shift & ((1 << field.bits) - 1))
    }
}

impl Store {
    pub fn new(heaps: bool) -> Store {
        Store {
            layout: Layout::new(&[0]),
            heaps,
            keys: Vec::new(),
            len: 0,
            lookup: Lookup::Direct(vec![0]),
            large: IndexSet::default(),
            large_bytes: 0,
            key: vec![0],
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        8 * self.keys.len() + 10 * self.len + self.large_bytes
    }

    /// The id of a position. A new one gets the next id.
    #[inline(always)]
    pub fn number(&mut self, position: &Position) -> Id {
        if let Lookup::Direct(ids) = &self.lookup
            && let Some(key) = self.short_key(position)
            && let Some(id) = ids[key as usize].checked_sub(1)
        {
            return id;
        }
        self.number_slowly(position)
    }

    /// The ids of the positions that differ from `base` as these places of the columns say.
    pub fn number_all(
        &mut self,
        base: &Position,
        changes: &[(usize, Vec<i64>)],
        places: Range<usize>,
        ids: &mut Vec<Id>,
    ) {
        ids.clear();
        match (&self.lookup, self.direct_keys(base, changes, places.clone())) {
            (Lookup::Direct(known), Some(keys)) => {
                ids.extend(keys.iter().map(|key| known[*key as usize].wrapping_sub(1)));
            }
            _ => ids.resize(places.len(), Id::MAX),
        }
        if ids.contains(&Id::MAX) {
            let mut next = base.clone();
            for (id, place) in ids.iter_mut().zip(places).filter(|(id, _)| **id == Id::MAX) {
                for (slot, column) in changes {
                    next.values[*slot] = Int::from(column[place]);
                }
                *id = self.number(&next);
            }
        }
    }

    /// The keys of those positions, if all of them can be looked up directly.
    fn direct_keys(
        &self,
        base: &Position,
        changes: &[(usize, Vec<i64>)],
        places: Range<usize>,
    ) -> Option<Vec<u64>> {
        matches!(self.lookup, Lookup::Direct(_)).then_some(())?;
        let mut keys = vec![self.short_key(base)?; places.len()];
        for (slot, column) in changes {
            let Field { shift, bits, .. } = self.layout.fields[*slot];
            let (others, mut all) = (!(((1 << bits) - 1) << shift), 0);
            for (key, value) in keys.iter_mut().zip(&column[places.clone()]) {
                all |= *value as u64;
                *key = *key & others | (*value as u64) << shift;
            }
            (all >> bits == 0).then_some(())?;
        }
        Some(keys)
    }

    /// The key, for a layout of one word, if the position fits it.
    #[inline(always)]
    fn short_key(&self, position: &Position) -> Option<u64> {
        let (turn, slots) = self.layout.fields.split_last()?;
        let mut key = u64::from(position.turn == Player::Second);
        let mut excess = key >> turn.bits | u64::from(position.values.len() > slots.len());
        for (field, value) in slots.iter().zip(&position.values) {
            let code = value.to_i64()? as u64;
            excess |= code >> field.bits;
            key |= code << field.shift;
        }
        (excess == 0).then_some(key)
    }

    #[inline(never)]
    fn number_slowly(&mut self, position: &Position) -> Id {
        while !self.pack(position) {
            self.widen(position);
        }
        let (words, keys, new) = (self.layout.words, &self.keys, self.len as Id);
        let key_of = |id: &Id| &keys[*id as usize * words..][..words];
        let id = match &mut self.lookup {
            Lookup::Direct(ids) => {
                let entry = &mut ids[self.key[0] as usize];
                if *entry == 0 {
                    *entry = new + 1;
                }
                *entry - 1
            }
            Lookup::Hashed(table) => {
                let entry = table.entry(
                    hash(&self.key),
                    |id| key_of(id).iter().eq(&self.key),
                    |id| hash(key_of(id)),
                );
                *entry.or_insert(new).get()
            }
        };
        if id == new {
            self.keys.extend_from_slice(&self.key);
            self.len += 1;
        }
        id
    }

    #[inline(always)]
    fn code(&mut self, value: &Int) -> u64 {
        let small = value.to_i64().map(|value| value as u64).filter(|code| *code < LARGE);
        small.unwrap_or_else(|| self.large_code(value))
    }

    #[cold]
    fn large_code(&mut self, value: &Int) -> u64 {
        let (index, new) = self.large.insert_full(value.clone());
        self.large_bytes += usize::from(new) * (100 + value.bits() as usize / 8);
        LARGE + index as u64
    }

    /// Fills `self.key`, and returns whether the position fits the layout.
    fn pack(&mut self, position: &Position) -> bool {
        let slots = self.layout.fields.len() - 1;
        if position.values.len() > slots {
            return false;
        }
        self.key.fill(0);
        let mut excess = 0;
        for (slot, value) in position.values.iter().enumerate() {
            let (code, field) = (self.code(value), self.layout.fields[slot]);
            self.key[field.word] |= code << field.shift;
            excess |= code >> field.bits;
        }
        let (turn, field) = (u64::from(position.turn == Player::Second), self.layout.fields[slots]);
        self.key[field.word] |= turn << field.shift;
        excess | turn >> field.bits == 0
    }

    /// Makes room for the position, and packs all the others again.
    fn widen(&mut self, position: &Position) {
        let mut widths: Vec<u32> = self.layout.fields.iter().map(|field| field.bits).collect();
        let turn = widths.pop().max(Some(u32::from(position.turn == Player::Second)));
        let old_slots = widths.len();
        if position.values.len() > old_slots {
            // Heaps come one by one, so room is made for many at a time.
            let slots = position.values.len() + if self.heaps { old_slots / 2 } else { 0 };
            widths.resize(slots, u32::from(self.heaps));
        }
        for (width, value) in widths.iter_mut().zip(&position.values) {
            *width = (64 - self.code(value).leading_zeros()).max(*width);
        }
        if self.heaps && self.len > REPACKED_CHEAPLY && widths.len() > 4 {
            // However these stones are split later, the kth largest heap holds at most a kth.
            let total =
                position.values.iter().fold(0_u64, |sum, heap| sum.saturating_add(self.code(heap)));
            let widest = widths[0];
            for (width, rank) in widths.iter_mut().zip(1..) {
                *width = (64 - (total / rank).leading_zeros()).min(widest).max(*width);
            }
        }
        widths.extend(turn);
        let layout = Layout::new(&widths);
        let mut keys = vec![0; self.len * layout.words];
        for (old, new) in self.keys.chunks(self.layout.words).zip(keys.chunks_mut(layout.words)) {
            for (slot, code) in self.layout.codes(old).enumerate() {
                let field = layout.fields[if slot == old_slots { widths.len() - 1 } else { slot }];
                new[field.word] |= code << field.shift;
            }
        }
        self.install(layout, keys);
    }

    /// Numbers the positions afresh in their order, so that a sweep finds neighbours close together
    /// in memory. `held` are brought up to date, and all other ids are void.
    pub fn renumber(&mut self, held: &mut [Id]) {
        let mut order: Vec<Id> = (0..self.len as Id).collect();
        self.sort(&mut order);
        let mut renamed = vec![0; self.len];
        order.iter().zip(0..).for_each(|(old, new)| renamed[*old as usize] = new);
        held.iter_mut().for_each(|id| *id = renamed[*id as usize]);
        self.install(self.layout.clone(), self.keys_of(&order));
    }

    fn install(&mut self, layout: Layout, keys: Vec<u64>) {
        let numbered = keys.chunks(layout.words).zip(0..);
        self.lookup = if layout.bits <= DIRECT_BITS {
            let mut ids = vec![0; 1 << layout.bits];
            numbered.for_each(|(key, id)| ids[key[0] as usize] = id + 1);
            Lookup::Direct(ids)
        } else {
            let mut table = HashTable::with_capacity(self.len);
            let rehash = |id: &Id| hash(&keys[*id as usize * layout.words..][..layout.words]);
            numbered.for_each(|(key, id)| _ = table.insert_unique(hash(key), id, rehash));
            Lookup::Hashed(table)
        };
        (self.key, self.keys, self.layout) = (vec![0; layout.words], keys, layout);
    }

    fn key_of(&self, id: Id) -> &[u64] {
        &self.keys[id as usize * self.layout.words..][..self.layout.words]
    }

    /// The keys of these positions, one after another and all of one length.
    pub fn keys_of(&self, ids: &[Id]) -> Vec<u64> {
        ids.iter().flat_map(|id| self.key_of(*id)).copied().collect()
    }

    /// Writes the position with this id over `position`.
    pub fn read(&self, id: Id, position: &mut Position) {
        self.unpack(self.key_of(id), position);
    }

    pub fn unpack(&self, key: &[u64], position: &mut Position) {
        let value = |code: u64| match code.checked_sub(LARGE) {
            Some(index) => self.large[index as usize].clone(),
            None => Int::from(code as i64),
        };
        position.values.clear();
        position.values.extend(self.layout.codes(key).map(value));
        let second = position.values.pop() == Some(Int::ONE);
        position.turn = if second { Player::Second } else { Player::First };
        if self.heaps {
            position.values.retain(Int::is_positive);
        }
    }

    /// Puts ids in the order of their positions.
    pub fn sort(&self, ids: &mut [Id]) {
        match &self.lookup {
            _ if !self.large.is_empty() => ids.sort_by_cached_key(|id| {
                let mut position = Position::default();
                self.read(*id, &mut position);
                position
            }),
            Lookup::Direct(direct) if ids.len() > direct.len() / 64 => {
                let mut wanted = vec![false; self.len + 1];
                ids.iter().for_each(|id| wanted[*id as usize + 1] = true);
                let in_order = direct.iter().filter(|entry| wanted[**entry as usize]);
                ids.iter_mut().zip(in_order).for_each(|(id, entry)| *id = entry - 1);
            }
            _ => ids.par_sort_unstable_by_key(|id| self.key_of(*id)),
        }
    }

    /// Whether `first` sorts before `second`, near enough to choose a direction by.
    pub fn precedes(&self, first: Id, second: Id) -> bool {
        self.key_of(first) < self.key_of(second)
    }
}

fn hash(key: &[u64]) -> u64 {
    FxBuildHasher.hash_one(key)
}
