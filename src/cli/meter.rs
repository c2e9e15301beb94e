//! Shows on a terminal how far long work has come.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use laststone::{Note, Progress};

use super::console;

/// Work that is over sooner shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);

/// A process has one standard error, and so at most one line on it.
static LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Does the work, while its stage and count stand on one line of standard error, if that is a terminal.
pub fn during<T>(work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let latest = Arc::new(Mutex::new(None));
    let (shown, (running, ended)) = (Arc::clone(&latest), mpsc::channel::<()>());
    // The work may wait for input, so another thread keeps the time. It can do without one.
    let painter = thread::Builder::new().spawn(move || {
        let mut wait = DELAY;
        while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
            let plain = ProgressStyle::with_template("{msg}").expect("the template is fixed");
            let message = words(*lock(&shown));
            lock(&LINE)
                .get_or_insert_with(|| ProgressBar::no_length().with_style(plain))
                .set_message(message);
            wait = REFRESH;
        }
        aside(|| ());
    });
    let remember = move |progress| {
        *lock(&latest) = Some(progress);
        ControlFlow::Continue(())
    };
    let result = laststone::watch(remember, work).expect("the watcher never stops the work");
    drop(running);
    let _ = painter.map(thread::JoinHandle::join);
    result
}

fn words(progress: Option<Progress>) -> String {
    match progress {
        None | Some(Progress { stage: "", .. }) => "working...".to_string(),
        Some(Progress { stage, count: None, .. }) => format!("{stage}..."),
        Some(Progress { stage, count: Some(done), .. }) => format!("{stage}... {done}"),
    }
}

/// Erases the line and holds it back, so that something else can be printed while work goes on.
fn aside<T>(print: impl FnOnce() -> T) -> T {
    let mut line = lock(&LINE);
    line.take().iter().for_each(ProgressBar::finish_and_clear);
    print()
}

/// Like [`aside`], but waits only briefly for other output, which may be stuck in a full pipe.
#[cfg(unix)]
pub fn aside_at_once(act: impl FnOnce()) {
    let attempt = |_| LINE.try_lock().inspect_err(|_| thread::sleep(REFRESH / 10)).ok();
    let mut line = (0..50).find_map(attempt);
    line.iter_mut().filter_map(|line| line.take()).for_each(|bar| bar.finish_and_clear());
    act();
}

pub fn note(note: &Note) {
    aside(|| console::remark(&format!("note: {}", note.advised(console::advice))));
}

/// Output that is written [`aside`].
pub struct Aside<W>(pub W);

impl<W: Write> Write for Aside<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        aside(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        aside(|| self.0.flush())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
