//! The library behind one JSON request and one JSON answer, as `site/src/protocol.ts` describes
//! them. This file is the border with `site/src/engine.ts`.

#![cfg(target_family = "wasm")]

mod answer;
mod problem;
mod request;

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;

use laststone::{Error, Progress, watch};
use serde_json::json;

#[expect(unsafe_code, reason = "the host only reads the bytes that it is shown")]
mod host {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn answer(text: *const u8, length: usize);
        pub safe fn panicked(text: *const u8, length: usize);
        /// A count below 0 stands for none.
        pub safe fn progress(stage: *const u8, length: usize, count: f64);
    }
}

thread_local! {
    static REQUEST: Cell<Vec<u8>> = Cell::default();
    static ENGINE: RefCell<answer::Engine> = RefCell::default();
}

/// Makes room for the host to write a request in.
#[expect(unsafe_code, reason = "the host calls it by name")]
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    let mut bytes = vec![0; length];
    let address = bytes.as_mut_ptr();
    REQUEST.set(bytes);
    address
}

/// Answers the request that was written. After a trap, the instance must not be used again.
#[expect(unsafe_code, reason = "the host calls it by name")]
#[unsafe(no_mangle)]
pub extern "C" fn run() {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        host::panicked(text.as_ptr(), text.len());
    }));
    let request = serde_json::from_slice(&REQUEST.take());
    let answer = match request {
        Ok(request) => watch(report, || ENGINE.with_borrow_mut(|engine| engine.answer(request)))
            .expect("the host stops work by ending the worker"),
        Err(why) => {
            let error = Error::new(format!("the request is malformed: {why}"));
            json!({ "error": problem::problem(&error, &[]) })
        }
    };
    let text = answer.to_string();
    host::answer(text.as_ptr(), text.len());
}

/// The host has the clock, and passes on only a few reports a second.
fn report(Progress { stage, count, .. }: Progress) -> ControlFlow<()> {
    host::progress(stage.as_ptr(), stage.len(), count.map_or(-1.0, |count| count as f64));
    ControlFlow::Continue(())
}
