//! Runs independent blocks of a check on all cores, with the outcome that one core would have.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use crate::{Failure, Limit, Limits, progress};

/// Cuts `items` into blocks of `length`, and succeeds only if `check` succeeds on every one. Each
/// returns the steps that it took, and together they stay within the limit on moves.
pub fn every_block(
    items: Range<usize>,
    length: usize,
    limits: &Limits,
    check: impl Fn(Range<usize>) -> Result<u64, Failure> + Sync,
) -> Result<(), Failure> {
    let blocks = items.len().div_ceil(length);
    let check = |block: usize| {
        let first = items.start + block * length;
        let steps = check(first..first + length.min(items.end - first))?;
        progress::poll(steps)?;
        Ok::<u64, Failure>(steps)
    };
    let (next, spent, stop) = (AtomicUsize::new(0), AtomicU64::new(0), AtomicBool::new(false));
    let results = Mutex::new(Vec::new());
    let work = || {
        while !stop.load(Relaxed) {
            let block = next.fetch_add(1, Relaxed);
            if block >= blocks {
                break;
            }
            let result = check(block);
            let done =
                result.as_ref().map(|work| spent.fetch_add(*work, Relaxed).saturating_add(*work));
            if !done.is_ok_and(|total| total <= limits.moves) {
                stop.store(true, Relaxed);
            }
            results.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).push((block, result));
        }
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| {
        for _ in 1..cores.min(blocks) {
            // If no thread can be had, as in a browser, this one does the work alone.
            let _ = std::thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, work);
        }
        work();
    });
    // Blocks are begun in order, so all before a failure have finished, and the first is the same
    // however the threads ran.
    let mut results = results.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner());
    results.sort_unstable_by_key(|(block, _)| *block);
    let (finished, mut total) = (results.len(), 0_u64);
    for (_, result) in results {
        total = total.saturating_add(result?);
        limits.allow(Limit::Moves, total)?;
    }
    if finished == blocks { Ok(()) } else { Err(limits.exceeded(Limit::Moves).into()) }
}
