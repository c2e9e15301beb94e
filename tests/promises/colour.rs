//! Only `--help` is coloured, only on a terminal, and never under `NO_COLOR`.

// The pseudo-terminal comes from util-linux.
#![cfg(target_os = "linux")]

use super::shell::bash;
use crate::common::Scratch;

const ESCAPE: char = '\u{1b}';
const ERASE_LINE: &str = "\u{1b}[2K";

/// What a colour terminal is sent by a command, whatever its exit code.
fn on_a_terminal(command: &str) -> String {
    let script = format!("TERM=xterm-256color script -qc '{command}' /dev/null");
    bash(&Scratch::new(), &script).success().replace("\r\n", "\n")
}

fn without_colour(text: &str) -> String {
    let mut pieces = text.split(ESCAPE);
    let first = pieces.next().unwrap().to_string();
    pieces.fold(first, |plain, piece| plain + piece.split_once('m').unwrap().1)
}

#[test]
fn help_is_coloured_on_a_terminal_unless_no_color_is_set() {
    for help in ["prove --help", "prove check -h"] {
        let piped = bash(&Scratch::new(), &format!("TERM=xterm-256color {help}"));
        let plain = piped.success();
        assert!(plain.contains("Usage: prove") && !plain.contains(ESCAPE), "{plain:?}");
        assert_eq!(on_a_terminal(&format!("NO_COLOR=1 {help}")), plain);
        // By the convention, an empty value counts as none.
        for setting in ["", "NO_COLOR="] {
            let coloured = on_a_terminal(&format!("{setting} {help}"));
            assert!(coloured.contains("\u{1b}[32m"), "{coloured:?}");
            assert_eq!(without_colour(&coloured), plain);
        }
    }
}

#[test]
fn nothing_else_is_coloured_under_no_color() {
    for (command, expected) in [
        ("prove --n 2000", "first player wins"),
        ("prove --no-such-flag", "error: unexpected argument"),
        ("prove --n x", "error: "),
        ("prove table --over n=1..3", "winner"),
        ("echo hint | prove play --take 1..3 --n 3", "take 3"),
        ("prove play --take 1..3 --n 3 --as second", "I win"),
        ("prove-check --help", "Usage: prove-check"),
        // A certificate that arrives late brings up the progress meter.
        ("(sleep 2; prove --emit certificate) | prove check -", "working..."),
    ] {
        let shown = on_a_terminal(&format!("export NO_COLOR=1; {command}")).replace(ERASE_LINE, "");
        assert!(shown.contains(expected) && !shown.contains(ESCAPE), "{command}: {shown:?}");
    }
}
