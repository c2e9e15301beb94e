//! Every command has examples in its `--help`, and every one of them runs.

use super::shell::bash;
use crate::common::{Scratch, prove, prove_check};

/// The first column of the lines under a heading.
fn section<'a>(help: &'a str, heading: &str) -> Vec<&'a str> {
    let lines = help.lines().skip_while(|line| *line != heading).skip(1);
    let lines = lines.take_while(|line| !line.is_empty());
    let found: Vec<_> = lines.map(|line| line.trim().split("  ").next().unwrap()).collect();
    assert!(!found.is_empty(), "there is nothing under {heading} in\n{help}");
    found
}

#[test]
fn every_example_runs() {
    let folder = Scratch::new();
    folder.file("my.game", include_str!("../frozen/0.1/no-repeats.game"));
    folder.file("my.strategy", include_str!("../frozen/0.1/no-repeats.strategy"));
    let main = prove(&["--help"]);
    let commands = section(main.success(), "Commands:");
    let others =
        commands.iter().filter(|it| **it != "help").map(|command| prove(&[command, "--help"]));
    // The first page's examples write the certificate that later ones read.
    for page in [main.clone()].into_iter().chain(others).chain([prove_check(&["--help"])]) {
        for example in section(page.success(), "Examples:") {
            bash(&folder, example).success();
        }
    }
    for written in ["my.json", "my.lean", "my-own.game", "certificate.schema.json", "_prove"] {
        assert!(!folder.read(written).is_empty(), "{written}");
    }
}

#[test]
fn help_is_a_command_too() {
    assert_eq!(prove(&["help"]).success(), prove(&["--help"]).success());
    assert_eq!(prove(&["help", "table"]).success(), prove(&["table", "--help"]).success());
}

#[test]
fn both_programs_give_their_version() {
    let version = env!("CARGO_PKG_VERSION");
    for flag in ["--version", "-V"] {
        assert_eq!(prove(&[flag]).success(), format!("prove {version}\n"));
        assert_eq!(prove_check(&[flag]).success(), format!("prove-check {version}\n"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn help_that_cannot_be_written_is_an_error() {
    for command in ["--help", "--version", "schema", "completions bash"] {
        bash(&Scratch::new(), &format!("prove {command} > /dev/full"))
            .fails(2, "cannot write to standard output");
    }
}
