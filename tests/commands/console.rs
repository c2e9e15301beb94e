//! What surrounds an answer: built-in games, notes, progress and limits.

use std::fs;
use std::process::Command;

use crate::common::{Run, Scratch, game_path, prove, prove_with_input, run};

const PROVE: &str = env!("CARGO_BIN_EXE_prove");

fn line(arguments: &str) -> Run {
    prove(&arguments.split_whitespace().collect::<Vec<_>>())
}

#[test]
fn the_examples_are_the_gallery() {
    let gallery = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/proofs")).unwrap();
    let mut names = Vec::new();
    for folder in gallery.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()) {
        let name = folder.file_name().unwrap().to_str().unwrap().to_string();
        let rules = fs::read_to_string(folder.join("rules.game")).unwrap();
        assert_eq!(prove(&["examples", &name]).success(), rules);
        let certificate = folder.join("certificate.json");
        prove(&["check", certificate.to_str().unwrap(), "--game", &name]).success();
        names.push(name);
    }
    names.sort();
    let list = line("examples");
    let listed: Vec<_> = list.success().lines().filter_map(|row| row.split(' ').next()).collect();
    assert_eq!(listed, names);
}

#[test]
fn an_unknown_name_suggests_the_nearest() {
    for command in ["examples one-pas", "one-pas", "play onepass"] {
        line(command).fails(2, "did you mean `one-pass`?");
    }
    assert!(!line("zzz").fails(2, "`prove examples` lists").stderr.contains("did you mean"));
}

#[test]
fn a_file_wins_over_a_built_in_game_but_a_folder_does_not() {
    let scratch = Scratch::new();
    scratch.file("waiting", "pile mine = 1\n");
    fs::create_dir(scratch.path("one-pass")).unwrap();
    for (name, expected) in [("waiting", "pile mine"), ("one-pass", "One pass")] {
        let mut command = Command::new(PROVE);
        let output = command.args([name, "--emit", "rules"]).current_dir(scratch.folder()).output();
        assert!(String::from_utf8(output.unwrap().stdout).unwrap().contains(expected), "{name}");
    }
}

#[test]
fn settling_only_the_start_is_noted_once() {
    let game = game_path("subtract-a-square");
    let auto = line(&format!("{game} --n 20 --emit json"));
    assert_eq!(auto.json()["scope"], "start");
    assert!(auto.stderr.starts_with("note: only this start is settled: "), "{auto}");
    assert_eq!(auto.stderr.lines().count(), 1, "{auto}");
    assert_eq!(line(&format!("{game} --n 20 --emit json --method finite")).stderr, "");
    assert_eq!(line("--emit json").stderr, "");
}

#[test]
fn nim_values_give_way_to_a_finite_graph_for_a_script() {
    // No script sees through the primes to the octal code, and the heaps are too large to list.
    let rules = "heaps n = 9000, 8999\n\
                 move cut k in 1..2, a in 0..n - k if is_prime(k): leave a, n - k - a";
    let certificate =
        prove_with_input(&["-", "--emit", "certificate"], rules).success().to_string();
    // The limit admits the nim values but not the graph, which shows that the graph is built.
    let check = ["check", "-", "--emit", "coq", "--max-positions", "2000"];
    let solved = prove_with_input(&["-", "--emit", "lean", "--max-positions", "2000"], rules);
    for run in [solved, prove_with_input(&check, &certificate)] {
        run.fails(3, "the script proves only this start").fails(3, "--max-positions");
    }
    let mut startless: serde_json::Value = serde_json::from_str(&certificate).unwrap();
    for rule in startless["rules"].as_array_mut().unwrap() {
        if rule.as_str().unwrap().starts_with("heaps") {
            *rule = "heaps n".into();
        }
    }
    prove_with_input(&check, startless.to_string())
        .fails(2, "size of a heap; and the game has no start");
}

#[test]
fn each_limit_stops_the_solver_and_the_checker_and_can_be_raised() {
    let rules =
        "pile a = 300\npile b = 200\npile c = 10^30\nmove a k in 1..3: a -= k\nmove b: b -= 1";
    let solve: &[&str] = &["-", "--method", "finite", "--emit", "certificate"];
    let certificate = prove_with_input(solve, rules).success().to_string();
    for (flag, low, enough) in [
        ("--max-positions", "100", "10^6"),
        ("--max-moves", "1000", "10^8"),
        ("--max-choices", "2", "100"),
        ("--max-digits", "30", "31"),
        ("--max-memory", "1", "500"),
    ] {
        for (command, input) in [(solve, rules), (&["check", "-"], &certificate)] {
            let with = |value| prove_with_input(&[command, &[flag, value]].concat(), input);
            with(low).fails(3, &format!("{flag} raises it"));
            with(enough).success();
        }
    }
}

#[test]
fn endless_and_enormous_games_reach_a_default_limit() {
    let wide = "pile n = 10^18\nmove take k in 1..n: n -= k";
    prove_with_input(&["-", "--method", "finite"], wide).fails(3, "--max-choices raises it");
    let growing = "pile n = 2\nmove square: n = n * n";
    prove_with_input(&["-"], growing).fails(3, "--max-digits raises it");
}

/// Runs a shell command under a pseudo-terminal, unless `script` from util-linux is missing.
fn on_a_terminal(command: &str, input: &str) -> Option<String> {
    let version = Command::new("script").arg("--version").output();
    if !version.is_ok_and(|it| String::from_utf8_lossy(&it.stdout).contains("util-linux")) {
        eprintln!("skipped: `script` from util-linux is not installed");
        return None;
    }
    let args = ["TERM=xterm", "script", "-qec", command, "/dev/null"];
    Some(run("env", &args, input.as_bytes()).success().to_string())
}

#[test]
fn slow_work_shows_a_line_on_a_terminal_only_and_erases_it() {
    // A certificate that arrives late is slow work on a machine of any speed.
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/proofs/one-pass/certificate.json");
    let slow = format!("(sleep 3; cat '{file}') | '{PROVE}' check -");
    let Some(shown) = on_a_terminal(&slow, "") else { return };
    assert!(shown.starts_with("working...") && shown.contains("\r\x1b[2KAccepted"), "{shown:?}");
    assert_eq!(run("sh", &["-c", &slow], &[]).stderr, "");
}

#[test]
fn a_person_is_asked_for_a_side() {
    let command = format!("'{PROVE}' play --take 1..3 --n 3");
    let Some(shown) = on_a_terminal(&command, "maybe\nsecond\n") else { return };
    assert!(shown.contains("Type `first`, `second`") && shown.contains("I win"), "{shown}");
}
