//! Closed pipes, full disks and paths that cannot be written.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use super::{PROVE, PROVE_CHECK, in_shell};
use crate::common::{Scratch, prove};

const CERTIFICATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/proofs/nim/certificate.json");
const STRATEGY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/proofs/no-repeats/scholes.strategy");

const COMMANDS: &[&[&str]] = &[
    &[PROVE],
    &[PROVE, "--help"],
    &[PROVE, "examples"],
    &[PROVE, "check", CERTIFICATE],
    &[PROVE, "check", STRATEGY],
    &[PROVE, "table", "--over", "n=1..9"],
    &[PROVE, "table", "--over", "n=1..9", "--format", "csv"],
    &[PROVE, "table", "--over", "n=1..9", "--format", "jsonl"],
    &[PROVE, "table", "--over", "n=1..9", "--count"],
    &[PROVE, "play"],
    &[PROVE_CHECK, CERTIFICATE],
];

fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

#[test]
fn every_command_reports_a_full_disk() {
    for command in COMMANDS {
        let run = in_shell("exec \"$@\" >/dev/full", command);
        run.fails(2, "error: cannot write to standard output: No space left");
        assert_eq!(run.stderr.lines().count(), 1, "{run}");
    }
    prove(&["-o", "/dev/full"]).fails(2, "cannot write /dev/full: No space left");
}

#[test]
fn every_command_is_quiet_about_a_closed_pipe() {
    for command in COMMANDS {
        let run = Command::new(command[0]).args(&command[1..]).stdout(closed_pipe()).output();
        let run = run.unwrap();
        assert_eq!((run.status.code(), &*run.stderr), (Some(0), &[][..]), "{command:?}");
    }
}

#[test]
fn without_standard_error_the_exit_code_and_the_answer_remain() {
    let commands: [(&[&str], i32); 5] = [
        (&[PROVE, "--verbose"], 0),
        (&[PROVE, "check", CERTIFICATE, "--game", "wythoff"], 1),
        (&[PROVE, "--no-such-flag"], 2),
        (&[PROVE_CHECK], 2),
        (&[PROVE, "--max-moves", "1"], 3),
    ];
    for (command, code) in commands {
        let usual = in_shell("exec \"$@\"", command);
        assert_ne!(usual.stderr, "");
        for redirection in ["2>&-", "2>/dev/full"] {
            let run = in_shell(&format!("exec \"$@\" {redirection}"), command);
            assert_eq!((run.code, &run.stdout), (code, &usual.stdout), "{run}");
        }
        let piped = Command::new(command[0]).args(&command[1..]).stderr(closed_pipe()).output();
        assert_eq!(piped.unwrap().status.code(), Some(code), "{command:?}");
    }
}

#[test]
fn a_write_that_fails_half_way_leaves_the_folder_as_it_was() {
    let scratch = Scratch::new();
    for file in [scratch.file("old.lean", "earlier"), scratch.path("new.lean")] {
        let run = in_shell("ulimit -f 4 && exec \"$@\"", &[PROVE, "-o", &file]);
        run.fails(2, &format!("cannot write {file}: File too large"));
    }
    assert_eq!(scratch.read("old.lean"), "earlier");
    assert_eq!(fs::read_dir(scratch.folder()).unwrap().count(), 1);

    let script = format!("ulimit -f 4 && exec \"$@\" >'{}'", scratch.path("table"));
    in_shell(&script, &[PROVE, "table", "--over", "n=1..10^18", "--format", "csv"])
        .fails(2, "cannot write to standard output: File too large");
}

#[test]
fn a_read_only_file_and_a_path_through_a_file_are_refused() {
    let scratch = Scratch::new();
    let file = scratch.file("kept.md", "earlier");
    fs::set_permissions(&file, Permissions::from_mode(0o444)).unwrap();
    prove(&["-o", &file]).fails(2, "the file is read-only");
    prove(&["-o", &format!("{file}/proof.md")]).fails(2, "Not a directory");
    assert_eq!(scratch.read("kept.md"), "earlier");
    assert_eq!(fs::read_dir(scratch.folder()).unwrap().count(), 1);
}
