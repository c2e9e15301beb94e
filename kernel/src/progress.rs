//! Lets a caller watch long work on this thread, and stop it.
//!
//! To stop work is to take its budget away: from then on every [`poll`] fails as the limit on moves
//! does. So stopping can do nothing that a small limit could not, and never leads to acceptance.

use std::cell::Cell;
use std::ops::ControlFlow;

use crate::{Exceeded, Limit};

/// About a millisecond of work.
const STEPS_BETWEEN_REPORTS: u64 = 1 << 16;

/// How far the work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done, such as "checking the certificate".
    pub stage: &'static str,
    /// The positions done so far, in a stage that counts them.
    pub count: Option<u64>,
}

/// The watcher asked to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

enum Watcher {
    Nobody,
    Callback(Box<dyn FnMut(Progress) -> ControlFlow<()>>),
    Stopped,
}

const BEGINNING: Progress = Progress { stage: "", count: None };

thread_local! {
    static WATCHER: Cell<Watcher> = const { Cell::new(Watcher::Nobody) };
    static PROGRESS: Cell<Progress> = const { Cell::new(BEGINNING) };
    static STEPS_LEFT: Cell<u64> = const { Cell::new(0) };
}

/// Does the work, and calls `callback` at each new stage and now and then within one. If that
/// breaks, the work ends soon, and whatever it returns is dropped.
pub fn watch<T>(
    callback: impl FnMut(Progress) -> ControlFlow<()> + 'static,
    work: impl FnOnce() -> T,
) -> Result<T, Stopped> {
    /// Puts the outer watcher back, even if the work panics.
    struct Outer(Watcher, Progress);
    impl Drop for Outer {
        fn drop(&mut self) {
            WATCHER.set(std::mem::replace(&mut self.0, Watcher::Nobody));
            PROGRESS.set(self.1);
            STEPS_LEFT.set(0);
        }
    }
    let watcher = Watcher::Callback(Box::new(callback));
    let _outer = Outer(WATCHER.replace(watcher), PROGRESS.replace(BEGINNING));
    STEPS_LEFT.set(0);
    let result = work();
    match WATCHER.replace(Watcher::Nobody) {
        Watcher::Stopped => Err(Stopped),
        _ => Ok(result),
    }
}

/// Begins a stage, and reports it at once. A request to stop takes effect at the next [`poll`].
pub fn stage(stage: &'static str) {
    PROGRESS.set(Progress { stage, count: None });
    let _ = report();
}

/// Notes, for the next report, how many positions of a stage are done, and polls for one step.
#[inline]
pub fn count(stage: &'static str, done: usize) -> Result<(), Exceeded> {
    PROGRESS.set(Progress { stage, count: done.try_into().ok() });
    poll(1)
}

/// Notes that about this many steps were taken. It is cheap enough for any loop, and the referee
/// and every [`Meter`](crate::Meter) call it. It fails once the watcher has asked to stop.
#[inline]
pub fn poll(steps: u64) -> Result<(), Exceeded> {
    let left = STEPS_LEFT.get().saturating_sub(steps);
    STEPS_LEFT.set(left);
    if left == 0 { report() } else { Ok(()) }
}

#[cold]
fn report() -> Result<(), Exceeded> {
    // The callback is taken out while it runs, so it may itself call on the kernel.
    let mut watcher = WATCHER.replace(Watcher::Nobody);
    if let Watcher::Callback(callback) = &mut watcher
        && callback(PROGRESS.get()).is_break()
    {
        watcher = Watcher::Stopped;
    }
    let stopped = matches!(watcher, Watcher::Stopped);
    WATCHER.set(watcher);
    STEPS_LEFT.set(if stopped { 0 } else { STEPS_BETWEEN_REPORTS });
    if stopped { Err(Exceeded { limit: Limit::Moves, allowed: 0 }) } else { Ok(()) }
}
