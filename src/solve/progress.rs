//! What the solver is doing, for another thread to show.

use std::sync::{Arc, Mutex, PoisonError};

/// A stage of the work and, where it counts them, the positions done so far.
pub type Status = (&'static str, Option<usize>);

#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Mutex<Status>>);

impl Progress {
    pub fn stage(&self, stage: &'static str) {
        self.set((stage, None));
    }

    /// Cheap enough to call for every position.
    #[inline]
    pub fn count(&self, stage: &'static str, done: usize) {
        if done.is_multiple_of(1024) {
            self.set((stage, Some(done)));
        }
    }

    pub fn status(&self) -> Status {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set(&self, status: Status) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = status;
    }
}
