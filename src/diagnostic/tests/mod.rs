//! Errors in rules, as their author sees them.

mod drawing;
mod hints;
mod slips;

use kernel::{Diagnostic, Failure, Game, Limits};

use super::{draw, explain};

fn game(text: &str) -> Game {
    Game::read(text, &Limits::default()).unwrap()
}

/// The error in the rules, which is not a limit.
fn fault(text: &str) -> Diagnostic {
    let failure = Failure::from(Game::read(text, &Limits::default()).unwrap_err());
    assert_eq!(failure.exit_code(), 2, "{failure}");
    explain(&failure)
}

fn underlined(diagnostic: &Diagnostic) -> &str {
    let (source, span) = diagnostic.place.as_ref().expect("a place");
    &source[span.start..span.end]
}

/// Each case is a text, what is underlined, and a part of the message or help.
fn assert_refused(prelude: &str, cases: &[(&str, &str, &str)]) {
    for (text, place, advice) in cases {
        let diagnostic = fault(&format!("{prelude}{text}"));
        let words = format!("{diagnostic}; {:?}", diagnostic.help);
        assert_eq!(underlined(&diagnostic), *place, "{}", draw(&diagnostic));
        assert!(words.contains(advice), "no {advice:?} in\n{}", draw(&diagnostic));
    }
}
