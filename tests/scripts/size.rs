//! The limit on the size of a script. No assistant is run.

use super::assistant::Assistant;
use crate::common::Scratch;

/// Its period is 394,814.
const LONG_PERIOD: [&str; 2] = ["--take", "6,23,27,44,50"];

#[test]
fn a_script_too_large_to_check_is_refused() {
    for assistant in [Assistant::Lean, Assistant::Coq] {
        let scratch = Scratch::new();
        let file = scratch.file("proof", "as it was");
        let run = assistant.emit(&[&LONG_PERIOD[..], &["-o", &file]].concat(), "");
        run.fails(3, "too large to check").fails(3, "--any-size");
        assert_eq!(run.stdout, "");
        assert_eq!(scratch.read("proof"), "as it was");
    }
}

/// Coq has no proof for all starts here, and this start has 10^10 moves below it.
#[test]
fn a_start_too_large_to_fall_back_on_is_given_up_early() {
    let run = Assistant::Coq.emit(&["at-most-half", "--method", "automatic", "--n", "200000"], "");
    run.fails(3, "the graph of this start takes over 20000000 steps").fails(3, "--any-size");
}

#[test]
fn any_size_writes_it_all_the_same() {
    for assistant in [Assistant::Lean, Assistant::Coq] {
        let run = assistant.emit(&[&LONG_PERIOD[..], &["--any-size"]].concat(), "");
        let claim = assistant.spell("n % 394814", "n mod 394814");
        assert!(run.success().contains(claim), "{run}");
    }
}
