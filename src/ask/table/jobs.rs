//! Runs jobs on all cores, and hands their results over in order.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use kernel::progress;

/// How long to wait for a job before the watcher, who may stop the work, is asked again.
const PATIENCE: Duration = Duration::from_millis(50);

/// Only a few jobs run ahead of the reader, so the inputs may be endless. Nothing waits for a job
/// whose result is no longer wanted.
pub fn in_order<I: Send + 'static, O: Send + 'static>(
    mut inputs: impl Iterator<Item = I>,
    job: impl Fn(I) -> O + Send + Sync + 'static,
) -> impl Iterator<Item = O> {
    let job = Arc::new(job);
    let mut pending = VecDeque::new();
    std::iter::from_fn(move || {
        if cfg!(target_family = "wasm") {
            return inputs.next().map(&*job);
        }
        for input in inputs.by_ref().take(2 * rayon::current_num_threads() - pending.len()) {
            let (job, (sender, receiver)) = (Arc::clone(&job), mpsc::channel());
            rayon::spawn_fifo(move || drop(sender.send(job(input))));
            pending.push_back(receiver);
        }
        let result = pending.pop_front()?;
        loop {
            match result.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Timeout) => progress::poll(u64::MAX).ok()?,
                result => return Some(result.expect("a job that panics ends the program")),
            }
        }
    })
}
