//! Scripts that were tampered with must fail. Each edit changes only numbers, so the text still
//! parses, and `accepted.rs` shows that it checks without the edit.

use super::accepted::{IN_MARKS, IN_STEPS};
use super::assistant::Assistant;

#[track_caller]
pub fn fails_after(assistant: Assistant, script: &str, old: &str, new: &str) {
    let edited = script.replace(old, new);
    assert!(edited != script, "the script lacks `{old}`");
    let run = assistant.check(&edited);
    println!("{run}");
    assert_eq!(run.code, 1, "{run}");
    match assistant {
        // Lean goes on after an error, and marks all that rests on it.
        Assistant::Lean => {
            let mut answers = run.stdout.split("'claims_hold' depends on axioms").skip(1);
            assert!(answers.any(|axioms| axioms.contains("sorryAx")), "{run}");
        }
        Assistant::Coq => {
            assert!(run.stderr.contains("Error:") && !run.stderr.contains("Syntax"), "{run}");
        }
    }
}

/// 2002 is a multiple of 13, and so lost.
pub fn false_claim_about_the_start(assistant: Assistant) {
    fails_after(assistant, assistant.emit(IN_STEPS, "").success(), "2000", "2002");
}

/// The lost sizes are 0, 11 and 22 modulo 32.
pub fn false_claim_about_all_sizes(assistant: Assistant) {
    let (old, new) = assistant.spell(("% 32 = 22", "% 32 = 23"), ("mod 32 = 22", "mod 32 = 23"));
    fails_after(assistant, assistant.emit(IN_MARKS, "").success(), old, new);
}

/// From 4 more than a multiple of 13, taking 3 leaves a position that the opponent wins.
pub fn corrupted_reply(assistant: Assistant) {
    fails_after(assistant, assistant.emit(IN_STEPS, "").success(), "take 4)", "take 3)");
}

pub fn corrupted_marks(assistant: Assistant) {
    let run = assistant.emit(IN_MARKS, "");
    let mut words = run.success().split(|c: char| !c.is_ascii_alphanumeric());
    let packed = words.find(|word| word.starts_with("0x") && word.len() > 12).unwrap();
    fails_after(assistant, run.success(), packed, &format!("0x{}", "5".repeat(packed.len() - 2)));
}
