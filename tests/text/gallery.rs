//! The gallery in `proofs/` is what the program writes today, and every certificate in it holds.
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{Scratch, case_path, prove, prove_check};

fn gallery() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("proofs")
}

fn games() -> Vec<String> {
    let entries = fs::read_dir(gallery()).unwrap().map(Result::unwrap);
    let folders = entries.filter(|entry| entry.path().is_dir());
    let mut names: Vec<_> = folders.map(|entry| entry.file_name().into_string().unwrap()).collect();
    names.sort();
    assert!(names.iter().any(|name| name == "no-repeats"), "the gallery was not found");
    names
}

fn assert_current(rules: &str, format: &str, file: &str) {
    let run = prove(&[rules, "--emit", format]);
    if std::env::var("UPDATE_GALLERY").is_ok_and(|value| value == "1") {
        fs::write(file, run.success()).unwrap();
    }
    let stored = fs::read_to_string(file).unwrap_or_default();
    assert_eq!(stored, run.success(), "{file} is stale; UPDATE_GALLERY=1 rewrites it");
}

#[test]
fn every_proof_is_current_and_every_certificate_holds() {
    for game in games() {
        let path = |file: &str| gallery().join(&game).join(file).to_str().unwrap().to_string();
        let (rules, certificate) = (path("rules.game"), path("certificate.json"));
        assert_current(&rules, "certificate", &certificate);
        assert_current(&rules, "markdown", &path("proof.md"));
        let checked = prove_check(&[&certificate, "--game", &rules]);
        assert!(checked.success().starts_with("Accepted"), "{checked}");
        let retold = prove(&["check", &certificate, "--emit", "markdown"]);
        assert_eq!(retold.success(), fs::read_to_string(path("proof.md")).unwrap(), "{game}");
    }
}

/// `tests/scripts` has the assistants check what the program writes for this game.
#[test]
fn the_default_games_scripts_are_current() {
    let path = |file: &str| gallery().join("no-repeats").join(file).to_str().unwrap().to_string();
    assert_current(&path("rules.game"), "lean", &path("proof.lean"));
    assert_current(&path("rules.game"), "coq", &path("proof.v"));
}

#[test]
fn the_readme_shows_real_output() {
    let path = |file: &str| gallery().join("no-repeats").join(file).to_str().unwrap().to_string();
    assert_current(&path("rules.game"), "svg", &path("picture.svg"));
    let quoted = include_str!("../../README.md").lines().filter_map(|line| line.strip_prefix('>'));
    let quoted = Vec::from_iter(quoted.map(str::trim_start)).join("\n");
    assert!(quoted.contains("**Theorem.**"), "{quoted}");
    assert!(prove(&["--n", "2000", "--emit", "markdown"]).success().contains(&quoted), "{quoted}");
}

#[test]
fn the_index_links_every_proof() {
    let index = fs::read_to_string(gallery().join("README.md")).unwrap();
    for game in games() {
        assert!(index.contains(&format!("({game}/proof.md)")), "the index lacks {game}");
    }
}

#[test]
fn the_published_solution_holds() {
    let file = gallery().join("no-repeats/scholes.strategy");
    let check = |format| {
        prove(&["check", file.to_str().unwrap(), "--game", "no-repeats", "--emit", format])
    };
    let verdict = check("json").json();
    assert_eq!((&verdict["winner"], &verdict["opening"]), (&"first".into(), &"take 4".into()));
    assert_eq!(verdict["classes"], 4);
    assert!(check("dot").success().contains("digraph"));
    let proof = check("markdown").success().to_string();
    assert!(proof.contains("every opening and reply below was filled in"), "{proof}");
    assert!(proof.contains(&fs::read_to_string(&file).unwrap()), "{proof}");
}

#[test]
fn only_the_replies_that_no_line_gives_are_marked() {
    let scratch = Scratch::new();
    let proof = |plays: &str| {
        let file =
            scratch.file("a.strategy", format!("claim second wins\nsafe if n % 4 == 0\n{plays}"));
        prove(&["check", &file, "--take", "1..3", "--n", "20", "--emit", "markdown"])
            .success()
            .to_string()
    };
    let part = proof("play take 3 if n % 4 == 3");
    assert!(part.contains("take 1 †") && part.contains("take 2 †"), "{part}");
    assert!(part.contains("marked †") && !part.contains("take 3 †"), "{part}");
    // A line for some sizes does not cover a row for all of them.
    let bounded = proof("play take n % 4 if n < 100");
    assert!(bounded.contains("filled in: no `play` line"), "{bounded}");
    let whole = prove(&[
        "check",
        &case_path("strategies/four-kinds-with-replies.strategy"),
        "--emit",
        "markdown",
    ]);
    assert!(
        whole.success().contains("Each reply below comes from") && !whole.stdout.contains('†'),
        "{whole}"
    );
}

#[test]
fn the_tutorial_shows_real_output() {
    let scratch = follow(include_str!("../../docs/tutorial.md"));
    assert!(scratch.read("jar.md").contains('†'));
    assert!(scratch.read("jar.lean").contains("Win (start 20)"));
}

#[test]
fn the_recipes_show_real_output() {
    follow(include_str!("../../docs/recipes.md"));
}

/// Saves the files of a page, and holds each command to the output that is shown.
fn follow(page: &str) -> Scratch {
    let (scratch, parts) = (Scratch::new(), Vec::from_iter(page.split("```")));
    let mut commands = 0;
    for pair in parts.chunks_exact(2) {
        let (language, body) = pair[1].split_once('\n').unwrap();
        if let Some((_, name)) = pair[0].rsplit_once("Save this as `") {
            scratch.file(name.trim_end().trim_end_matches("`:"), body);
        } else if language == "console" {
            for session in body.split("$ prove ").skip(1) {
                let (line, shown) = session.split_once('\n').unwrap();
                let mut command = Command::new(env!("CARGO_BIN_EXE_prove"));
                let words = line.split('"').enumerate().flat_map(|(at, part)| match at % 2 {
                    0 => part.split_whitespace().collect(),
                    _ => vec![part],
                });
                let output = command.args(words).current_dir(scratch.folder()).output().unwrap();
                assert_eq!(
                    output.status.code(),
                    Some(shown.contains("The strategy fails").into()),
                    "{line}"
                );
                assert_eq!(
                    String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
                    shown
                );
                commands += 1;
            }
        }
    }
    assert_eq!(commands, page.matches("$ prove").count());
    scratch
}
