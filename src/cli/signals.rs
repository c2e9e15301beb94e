//! Lets Ctrl-C and its like end the program only where they leave nothing behind.

use std::sync::{Mutex, MutexGuard, PoisonError};

static POSTPONED: Mutex<()> = Mutex::new(());

/// While the result lives, a signal waits.
pub fn postpone() -> MutexGuard<'static, ()> {
    POSTPONED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sends the signals to a thread of their own. It must come before any other thread, since those
/// inherit what is blocked. No handler is set, so a signal that `nohup` ignores stays ignored, and
/// the shell sees which one ended the program. A run that leaves no trace is spared the thread.
#[cfg(unix)]
pub fn watch(may_leave_a_trace: bool) {
    use nix::sys::signal::Signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use nix::sys::signal::{SigSet, raise};

    let endings = SIGINT | SIGTERM | SIGHUP | SIGQUIT;
    // Without SIGXFSZ, a write past `ulimit -f` fails as it does on a full disk.
    let _ = SigSet::from(SIGXFSZ).thread_block();
    if !may_leave_a_trace {
        return;
    }
    let _ = endings.thread_block();
    let pass_on = move || {
        while let Ok(signal) = endings.wait() {
            let _no_new_draft = postpone();
            super::meter::aside_at_once(|| {
                let _ = SigSet::from(signal).thread_unblock().and_then(|()| raise(signal));
                let _ = endings.thread_block();
            });
        }
    };
    if std::thread::Builder::new().spawn(pass_on).is_err() {
        let _ = endings.thread_unblock();
    }
}
