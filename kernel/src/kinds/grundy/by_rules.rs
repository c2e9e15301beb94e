//! Checks nim values against the moves of the rules, whatever they are.

use std::cmp::Ordering;

use super::Facts;
use super::options::{Options, Table};
use crate::kinds::parallel;
use crate::{Failure, Flaw, Game, Inapplicable, Limits, WrongValue};

const HEAPS_IN_A_BLOCK: usize = 256;

/// Checks the heaps below `count`, which is positive.
pub fn check(game: &Game, facts: &Facts, count: usize, limits: &Limits) -> Result<(), Failure> {
    let reject = |heap: usize, flaw: Flaw| flaw.at(format!("heap {heap}"));
    let mut table = Table::default();
    for heap in 0..count {
        table.push(facts.nim_value(&heap.into()).ok_or_else(|| reject(heap, Flaw::Missing))?);
    }
    // The largest heap sieves the choices for all blocks. If it fails, it will in its turn too.
    let mut sieved = Options::new(game, limits);
    if count > HEAPS_IN_A_BLOCK && sieved.least_excluded(count - 1, &table).is_err() {
        sieved = Options::new(game, limits);
    }
    parallel::every_block(0..count, HEAPS_IN_A_BLOCK, limits, |heaps| {
        let mut options = sieved.clone();
        for heap in heaps {
            let least = options.least_excluded(heap, &table)?.map_err(|growth| {
                let why = Inapplicable::DoesNotShrink(game.label_text(&growth));
                reject(heap, Flaw::Inapplicable(why))
            })?;
            match least.cmp(&table.values()[heap].into()) {
                Ordering::Less => return Err(reject(heap, WrongValue::MissesSmaller.into())),
                Ordering::Greater => return Err(reject(heap, WrongValue::ReachesItself.into())),
                Ordering::Equal => {}
            }
        }
        Ok(options.work() - sieved.work() + sieved.weight())
    })
}
