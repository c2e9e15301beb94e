//! Watching and stopping work.

use std::cell::RefCell;
use std::ops::ControlFlow::{Break, Continue};
use std::rc::Rc;

use crate::certificate::Certificate;
use crate::progress::{self, Progress, Stopped, watch};
use crate::{Failure, Limits, Meter, check};

#[test]
fn a_watcher_hears_each_stage_and_some_counts() {
    let heard = Rc::new(RefCell::new(Vec::new()));
    let notes = Rc::clone(&heard);
    let note = move |Progress { stage, count }| {
        notes.borrow_mut().push((stage, count));
        Continue(())
    };
    let counted = watch(note, || {
        progress::stage("reading");
        (1..=200_000).try_for_each(|done| progress::count("counting", done))
    });
    assert_eq!(counted, Ok(Ok(())));
    let counts = [65_536, 131_072, 196_608].map(|done| ("counting", Some(done)));
    assert_eq!(*heard.borrow(), [&[("reading", None)], &counts[..]].concat());
}

#[test]
fn stopping_lasts_as_long_as_the_watch() {
    let mut answers = [Continue(()), Break(())].into_iter();
    let spend = |steps: u64| Meter::new(&Limits::default()).spend(steps).is_ok();
    let work = || {
        assert_eq!([1, 1, 1_000_000, 1, 0].map(spend), [true, true, false, false, false]);
        assert_eq!(watch(|_| Continue(()), || spend(1)), Ok(true));
        assert!(!spend(1));
    };
    assert_eq!(watch(move |_| answers.next().unwrap(), work), Err(Stopped));
    assert!(spend(1_000_000));
}

#[test]
fn a_check_that_is_stopped_accepts_nothing() {
    let even = r#"{"accepting": [0], "next": [[0, 1], [0, 1]]}"#;
    let automatic = format!(
        r#""automatic": {{"numeration": "base 2", "modes": [{{"losing": {even}, "rank": [[1, 0]]}}]}}"#
    );
    let table = r#""periodic-table":
        {"threshold": 0, "period": 2, "columns": [{"lost": ["8000000000000000"]}]}"#;
    for (holder, proof) in [
        ("pile", r#""finite": {"positions": ["0: lost in 0"]}"#),
        ("pile", table),
        ("pile", &automatic),
        ("heaps", r#""grundy": {"octal": "0.3", "period": 2, "values": ["0 1"]}"#),
    ] {
        let text = format!(
            r#"{{"format": "prove-certificate", "version": 1,
            "rules": ["{holder} n", "move take: n -= 1"], "proof": {{{proof}}}}}"#
        );
        let run = || check(Certificate::read(&text).unwrap(), None, &Limits::default());
        run().unwrap();
        let stopped = watch(|_| Break(()), || assert!(matches!(run(), Err(Failure::Limit(_)))));
        assert_eq!(stopped, Err(Stopped));
    }
}
