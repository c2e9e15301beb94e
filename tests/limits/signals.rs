//! Ctrl-C and its like.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use nix::sys::signal::Signal::{self, SIGCONT, SIGHUP, SIGINT, SIGSTOP, SIGTERM};
use nix::sys::signal::kill;
use nix::sys::wait::{Id, WaitPidFlag, waitid};
use nix::unistd::Pid;

use super::PROVE;
use crate::common::Scratch;

/// Starts a command whose signals act as they do at a prompt, whatever the test itself ignores.
fn start(command: &[&str]) -> Child {
    let mut child = Command::new("env");
    child.arg("--default-signal=INT,TERM,HUP").args(command);
    child.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn id(child: &Child) -> Pid {
    Pid::from_raw(child.id().try_into().unwrap())
}

fn send(child: &Child, signal: Signal) {
    kill(id(child), signal).unwrap();
}

#[test]
fn a_signal_during_a_write_leaves_a_whole_file_and_no_draft() {
    let (inputs, outputs) = (Scratch::new(), Scratch::new());
    let rules = format!("game \"{}\"\npile n\n", "x".repeat(900_000));
    let game = inputs.file("long.game", &rules);
    let has_draft = || fs::read_dir(outputs.folder()).unwrap().count() > 1;
    // Whether the program could be frozen while its draft was there.
    let interrupt = |signal| {
        let mut child =
            start(&[PROVE, &game, "--force", "-o", &outputs.file("out.game", "earlier")]);
        while !has_draft() {
            if child.try_wait().unwrap().is_some() {
                return false;
            }
        }
        send(&child, SIGSTOP);
        let stopped = WaitPidFlag::WSTOPPED | WaitPidFlag::WEXITED | WaitPidFlag::WNOWAIT;
        waitid(Id::Pid(id(&child)), stopped).unwrap();
        let caught = has_draft();
        send(&child, signal);
        send(&child, SIGCONT);
        assert_eq!(child.wait_with_output().unwrap().stderr, b"");
        assert!(!has_draft() && outputs.read("out.game") == rules, "{signal}");
        caught
    };
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        assert!((0..500).any(|_| interrupt(signal)), "the write was never seen");
    }
}

#[test]
fn a_signal_ends_a_program_that_waits_for_input_or_for_its_reader() {
    let endless = [PROVE, "table", "--over", "n=1..10^18", "--format", "csv"];
    for command in [&[PROVE, "play"][..], &endless] {
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            let mut child = start(command);
            let _open = child.stdin.take();
            child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
            send(&child, signal);
            assert_eq!(child.wait().unwrap().signal(), Some(signal as i32));
            assert_eq!(std::io::read_to_string(child.stderr.take().unwrap()).unwrap(), "");
        }
    }
}

#[test]
fn a_signal_ends_a_long_table_and_leaves_its_file_as_it_was() {
    let scratch = Scratch::new();
    let file = scratch.file("table.csv", "earlier");
    let mut child = start(&[PROVE, "table", "--over", "n=1..10^18", "-o", &file]);
    let is_writing = || {
        let open = fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap();
        open.filter_map(|it| fs::read_link(it.ok()?.path()).ok())
            .any(|it| it.starts_with(scratch.folder()))
    };
    while !is_writing() {
        assert!(
            !fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap().contains(") Z ")
        );
    }
    send(&child, SIGINT);
    assert_eq!(child.wait().unwrap().signal(), Some(SIGINT as i32));
    assert_eq!(scratch.read("table.csv"), "earlier");
    assert_eq!(fs::read_dir(scratch.folder()).unwrap().count(), 1);
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let mut child = start(&["nohup", PROVE, "play"]);
    let _open = child.stdin.take();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    send(&child, SIGHUP);
    send(&child, SIGTERM);
    assert_eq!(child.wait().unwrap().signal(), Some(SIGTERM as i32));
}

#[test]
fn ctrl_c_erases_the_progress_line() {
    // The certificate never arrives, and `script` gives the program a terminal.
    let scratch = Scratch::new();
    let pipe = scratch.path("late.json");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let command = format!("exec '{PROVE}' check '{pipe}'");
    let mut child = start(&["TERM=xterm", "script", "-qec", &command, "/dev/null"]);
    let (mut keys, mut screen) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let mut shown = Vec::new();
    while !shown.ends_with(b"working...") {
        assert_ne!(screen.read_until(b'.', &mut shown).unwrap(), 0);
    }
    keys.write_all(b"\x03").unwrap();
    let rest = std::io::read_to_string(screen).unwrap();
    let (_, left) = rest.rsplit_once("\r\x1b[2K").expect("the line is erased");
    assert!(!left.contains("working"), "{rest:?}");
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
